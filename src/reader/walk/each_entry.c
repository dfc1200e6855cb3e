#include "reader/walk/each_entry.h"

#include "reader/walk/walk.h"

typedef struct {
    list_reader reader;
    list_walk walk;
    entry_visitor visitor;
    entry_batch batch;
} visit;

static bool visit_block(void *context, pipeline_job *job, tilesift_error *error) {
    visit *self = context;
    entry_batch *batch = &self->batch;
    record_splitter *splitter = list_walk_split(&self->walk, job);
    if (splitter->block->starts_list && self->visitor.readings != NULL)
        buffer_append(self->visitor.readings, &splitter->block->layout.reading, sizeof(reading));
    while (splitter_next(splitter, batch)) {
        for (size_t row = 0; row < batch->count; row++) {
            const char *place = entry_batch_word(batch, row).data;
            if (!splitter_clean_entry(splitter, row) ||
                self->visitor.take(self->visitor.context, entry_batch_word(batch, row), error))
                continue;
            if (error->status != TILESIFT_BAD_INPUT)
                return false;
            *splitter_stop(splitter, row, place) = *error;
        }
        if (!splitter_check(splitter, error))
            return false;
    }
    return splitter_check(splitter, error) &&
           (self->visitor.readings == NULL || buffer_check(self->visitor.readings, error));
}

bool list_each_entry(const char *path, const list_settings *settings, const monitor *watcher,
                     entry_visitor visitor, tilesift_error *error) {
    monitor own = {.options = watcher->options};
    reader_plan plan = {.input = {&path, 1, CHUNK_USUAL_SIZE, &own, 0, 0}, .settings = settings};
    visit *self = aligned_calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error);
    self->visitor = visitor;
    self->walk = (list_walk){.reader = &self->reader, .threads = 1, .monitor = &own, .context = self};
    pipeline stages = list_walk_plan(&self->walk);
    pipeline_add(&stages, visit_block, true, 1);
    bool is_read = list_reader_open(&self->reader, &plan, error) && list_walk_open(&self->walk, error) &&
                   list_walk_run(&self->walk, stages, error);
    list_walk_close(&self->walk);
    list_reader_close(&self->reader);
    entry_batch_free(&self->batch);
    free(self);
    return is_read;
}
