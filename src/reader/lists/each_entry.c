#include "reader/lists/each_entry.h"

#include <stdlib.h>

#include "reader/lists/line_counter.h"
#include "reader/lists/splitter.h"

typedef struct {
    record_splitter splitter;
    entry_batch batch;
} splitting;

static bool handle_block(splitting *self, entry_handler handle, void *context, tilesift_error *error) {
    while (splitter_next(&self->splitter, &self->batch)) {
        for (size_t row = 0; row < self->batch.count; row++)
            if (splitter_clean_entry(&self->splitter, row) &&
                !handle(context, entry_batch_word(&self->batch, row), error))
                return error->status == TILESIFT_BAD_INPUT &&
                       error_at(error, self->batch.file,
                                self->batch.lines_before + entry_batch_line(&self->batch, row));
        if (!splitter_check(&self->splitter, error))
            return false;
    }
    return true;
}

bool list_each_entry(const char *path, list_settings settings, const monitor *watcher, entry_handler handle,
                     void *context, tilesift_error *error) {
    reader_plan plan = {
        .input = {&path, 1, CHUNK_USUAL_SIZE, watcher, 0, 0}, .settings = &settings, .counts_lines = true};
    line_counter counter = {.plan = &plan};
    list_reader reader = {0};
    list_block block = {0};
    splitting *entries = aligned_calloc(1, sizeof *entries);
    if (entries == NULL)
        return error_memory(error);
    bool read = isa_choose(NULL, &settings.isa, error) && list_reader_open(&reader, &plan, error);
    while (read && !block.last &&
           (read = monitor_check(watcher, error) && list_reader_next(&reader, &block, error))) {
        splitter_begin(&entries->splitter, &block, &settings);
        read = handle_block(entries, handle, context, error) && line_counter_add(&counter, &block, error);
    }
    list_block_free(&block);
    list_reader_close(&reader);
    splitter_free(&entries->splitter);
    entry_batch_free(&entries->batch);
    free(entries);
    return read;
}
