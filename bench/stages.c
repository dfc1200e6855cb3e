#include "stages.h"

#include <stdlib.h>

#include "codecs/prefetching_reader.h"
#include "report/rows.h"

enum { MOST_SLICES = 32 };

struct stages {
    const tilesift_scorer *scorer;
    list_settings settings;
    list_block block;
    row_format format;
    buffer rows;
    size_t count;
    scorer_space working;
    slice split[MOST_SLICES];
    scorer_space judged[MOST_SLICES];
};

static const kernel *const kernels[ISA_COUNT] = ISA_VARIANTS(kernel);

static bool prepare(stages *self, text lines) {
    tilesift_error error;
    if (!chunk_reset(&self->block.text, lines.size) ||
        !row_format_init(&self->format, self->scorer, &(tilesift_batch_options)TILESIFT_BATCH_OPTIONS_INIT,
                         &error))
        return false;
    memset(self->block.text.bytes.data, 0, self->block.text.bytes.capacity + BUFFER_PADDING);
    buffer_append_text(&self->block.text.bytes, lines);
    slice *entries = &self->working.entries;
    for (slice_begin(entries, &self->block, &self->settings); slice_next(entries); self->count++) {
        if (self->count == MOST_SLICES)
            return false;
        self->split[self->count] = self->judged[self->count].entries = *entries;
        if (!scorer_judge_slice(self->scorer, &self->judged[self->count], &error))
            return false;
    }
    return true;
}

stages *stages_new(const tilesift_scorer *scorer, const char *lines, size_t size) {
    stages *self = aligned_calloc(1, sizeof *self);
    if (self == NULL)
        return NULL;
    self->scorer = scorer;
    self->settings = (list_settings){.fallback = &scorer->fallback, .isa = scorer->isa};
    if (prepare(self, (text){lines, size}))
        return self;
    stages_free(self);
    return NULL;
}

void stages_free(stages *self) {
    if (self == NULL)
        return;
    for (size_t i = 0; i < MOST_SLICES; i++)
        scorer_space_free(&self->judged[i]);
    scorer_space_free(&self->working);
    buffer_free(&self->rows);
    buffer_free(&self->block.text.bytes);
    row_format_free(&self->format);
    free(self);
}

uint64_t stages_split(stages *self) {
    slice_begin(&self->working.entries, &self->block, &self->settings);
    while (slice_next(&self->working.entries))
        continue;
    return self->block.tally.lines;
}

void stages_score(stages *self) {
    for (size_t i = 0; i < self->count; i++)
        kernels[self->scorer->isa]->score(&self->scorer->tables, &self->split[i], &self->working.kernel);
}

bool stages_scored_right(stages *self) {
    const slice *last = &self->split[self->count - 1];
    const kernel_space *result = &self->working.kernel;
    size_t wrong = 0;
    for (size_t i = 0, next = 0; i < last->count; i++) {
        verdict wanted = scorer_judge(self->scorer, slice_entry(last, i), &self->working.spelled);
        if (next < result->deferred_count && result->deferred[next] == i)
            next++;
        else
            wrong +=
                wanted.score != result->verdicts[i].score || wanted.outcome != result->verdicts[i].outcome;
    }
    return wrong == 0 && result->deferred_count <= last->count / 2;
}

const char *stages_format(stages *self) {
    self->rows.size = 0;
    for (size_t i = 0; i < self->count; i++)
        rows_write(&self->format, &self->judged[i], &(row_source){0}, &self->rows);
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

char *stages_reference_report(const tilesift_scorer *scorer, const char *lines, size_t size) {
    buffer report = {0};
    spelling spelled = {0};
    text rest = {lines, size};
    for (text line; text_next_line(&rest, &line);) {
        verdict result = scorer_judge(scorer, line, &spelled);
        escape_csv(&report, line, CSV_STANDARD);
        if (verdict_is_ok(result))
            buffer_printf(&report, ",%u,%u,ok\n", result.score, verdict_blanks(result));
        else
            buffer_printf(&report, ",,,%s\n", word_statuses[outcome_status(result.outcome)].name);
    }
    spelling_free(&spelled);
    buffer_string(&report);
    return report.data;
}
