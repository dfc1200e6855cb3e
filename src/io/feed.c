#include "io/feed.h"

#include <stdlib.h>

#include "io/source.h"

struct feed {
    feed_plan plan;
    size_t next_path;
    bool reading;
    input_file file;
    source decoder;
};

bool feed_open(const feed_plan *plan, feed **opened, tilesift_error *error) {
    *opened = calloc(1, sizeof **opened);
    if (*opened == NULL)
        return error_memory(error);
    (*opened)->plan = *plan;
    return true;
}

void feed_close(feed *self) {
    if (self == NULL)
        return;
    input_file_close(&self->file);
    source_free(&self->decoder);
    free(self);
}

bool feed_next(feed *self, chunk *into, feed_step *step, tilesift_error *error) {
    *step = (feed_step){0};
    if (!chunk_reset(into, self->plan.chunk_size))
        return error_memory(error);
    if (!self->reading) {
        input_file_close(&self->file);
        if (!input_file_open(&self->file, self->plan.paths[self->next_path++], self->plan.monitor, error))
            return false;
        source_start(&self->decoder, &self->file, 0, SOURCE_TO_END);
    }
    uint64_t before = source_position(&self->decoder);
    bool filled = source_fill(&self->decoder, &into->bytes, self->plan.chunk_size, &step->ends_file, error);
    step->stored_bytes = source_position(&self->decoder) - before;
    self->reading = !step->ends_file;
    step->streaming = self->reading && self->file.compression != COMPRESSION_NONE;
    return filled;
}
