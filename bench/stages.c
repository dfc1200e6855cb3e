#include "stages.h"

#include <stdlib.h>

#include "engine/writers/row_writer.h"
#include "io/codecs/prefetching_reader.h"
#include "reader/lines/lines.h"
#include "reader/split/scored_batch.h"

enum { MAX_BATCHES = 32 };

struct stages {
    const tilesift_scorer *scorer;
    list_settings settings;
    list_block block;
    kept_fields no_fields;
    column_catalog columns;
    row_writer writer;
    buffer rows;
    size_t count;
    record_splitter splitter;
    scorer_space scoring;
    row_writer_space writing;
    entry_batch working;
    entry_batch split[MAX_BATCHES];
    entry_batch judged[MAX_BATCHES];
};

static bool prepare(stages *self, text lines) {
    tilesift_error error;
    if (!chunk_reset(&self->block.text, lines.size) ||
        !catalog_init(&self->columns, NULL, NULL, &self->no_fields, &error) ||
        !row_writer_init(&self->writer, self->scorer, &self->columns,
                         &(report_dialect){.form = REPORT_CSV, .csv = {",", true}}, &error))
        return false;
    memset(self->block.text.bytes.data, 0, self->block.text.bytes.capacity + BUFFER_PADDING);
    buffer_append_text(&self->block.text.bytes, lines);
    splitter_begin(&self->splitter, &self->block, &self->settings);
    for (; self->count < MAX_BATCHES && splitter_next(&self->splitter, &self->judged[self->count]);
         self->count++) {
        self->split[self->count] = self->judged[self->count];
        if (!scorer_judge_batch(self->scorer, &self->splitter, false, &self->scoring, &error))
            return false;
    }
    return self->count < MAX_BATCHES;
}

stages *stages_new(const tilesift_scorer *scorer, const char *lines, size_t size) {
    stages *self = aligned_calloc(1, sizeof *self);
    if (self == NULL)
        return NULL;
    self->scorer = scorer;
    self->settings = (list_settings){.isa = scorer->isa};
    self->block.layout.format = &lines_format;
    if (prepare(self, (text){lines, size}))
        return self;
    stages_free(self);
    return NULL;
}

void stages_free(stages *self) {
    if (self == NULL)
        return;
    for (size_t i = 0; i < MAX_BATCHES; i++)
        entry_batch_free(&self->judged[i]);
    splitter_free(&self->splitter);
    scorer_space_free(&self->scoring);
    row_writer_space_free(&self->writing);
    buffer_free(&self->rows);
    buffer_free(&self->block.text.bytes);
    row_writer_free(&self->writer);
    catalog_free(&self->columns);
    free(self);
}

uint64_t stages_split(stages *self) {
    splitter_begin(&self->splitter, &self->block, &self->settings);
    while (splitter_next(&self->splitter, &self->working))
        continue;
    return self->block.tally.lines;
}

void stages_score(stages *self) {
    for (size_t i = 0; i < self->count; i++)
        scorer_kernel(self->scorer)
            ->score(&self->scorer->tables, &self->split[i], false, &self->scoring.kernel);
}

bool stages_scored_right(stages *self) {
    const entry_batch *last = &self->split[self->count - 1];
    const kernel_space *result = &self->scoring.kernel;
    size_t wrong = 0;
    for (size_t i = 0, next = 0; i < last->count; i++) {
        verdict wanted = scorer_judge(self->scorer, entry_batch_word(last, i), &self->scoring.spelled);
        if (next < result->deferred_count && result->deferred[next] == i)
            next++;
        else
            wrong += wanted.score != last->verdicts[i].score || wanted.outcome != last->verdicts[i].outcome;
    }
    return wrong == 0 && result->deferred_count <= last->count / 2;
}

const char *stages_format(stages *self) {
    tilesift_error ignored;
    self->rows.size = 0;
    for (size_t i = 0; i < self->count; i++)
        row_writer_write(&self->writer, &self->judged[i], &self->writing, &self->rows, NULL, &ignored);
    return buffer_string(&self->rows);
}

uint64_t stages_decode(const char *path) {
    monitor silent = {0};
    prefetching_reader *input = NULL;
    chunk piece = {0};
    tilesift_error error;
    uint64_t size = 0;
    bool read = prefetching_reader_open(
        &(prefetch_plan){.paths = &path, .count = 1, .chunk_size = CHUNK_USUAL_SIZE, .monitor = &silent},
        &input, &error);
    for (chunk_info step = {0}; read && !step.ends_file; size += read ? chunk_text(&piece).size : 0)
        read = prefetching_reader_next(input, &piece, &step, &error);
    buffer_free(&piece.bytes);
    prefetching_reader_close(input);
    return read ? size : 0;
}
