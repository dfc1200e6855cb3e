/* A group as the rows of a sort's record: its four figures, in seven bits a byte with the lowest first, and
 * then its value. Partial reports store these. */
#pragma once

#include "tiles/batch/tile_key.h"
#include "tiles/batch/verdict.h"

/* Packed, since in a table it follows a value's text. */
typedef struct __attribute__((packed, may_alias)) {
    uint64_t entries;
    uint64_t ok;
    uint64_t score_sum;
    uint64_t best_score;
} group_figures;

static inline group_figures group_figures_of(verdict result, uint64_t weight) {
    return (group_figures){weight, weight & -(uint64_t)verdict_is_ok(result), weight * result.score,
                           result.score};
}

static inline void group_figures_add(group_figures *self, group_figures more) {
    self->entries += more.entries;
    self->ok += more.ok;
    self->score_sum += more.score_sum;
    if (__builtin_expect(more.best_score > self->best_score, 0))
        self->best_score = more.best_score;
}

/* The room that a record needs beside its value. */
enum {
    FIGURE_COUNT = 4,
    MAX_FIGURE_SIZE = 10,
    GROUP_RECORD_OVERHEAD = FIGURE_COUNT * MAX_FIGURE_SIZE + KEY_WIDTH
};

static inline char *figure_write(uint64_t figure, char *to) {
    for (; __builtin_expect(figure >= 0x80, 0); figure >>= 7)
        *to++ = (char)(figure | 0x80);
    *to = (char)figure;
    return to + 1;
}

/* It reads 16 bytes even of a shorter value. Returns the end. */
static inline char *group_record_write(group_figures figures, text value, char *to) {
    to = figure_write(figures.ok, figure_write(figures.entries, to));
    return tiles_copy(figure_write(figures.best_score, figure_write(figures.score_sum, to)), value);
}

static inline void group_record_append(buffer *out, group_figures figures, text value) {
    if (buffer_reserve(out, value.size + GROUP_RECORD_OVERHEAD))
        out->size = (size_t)(group_record_write(figures, value, buffer_end(out)) - out->data);
}

static inline uint64_t figure_take(text *rest) {
    uint64_t figure = 0;
    for (unsigned shift = 0; rest->size > 0 && shift < 64; shift += 7) {
        uint8_t byte = (uint8_t)*rest->data;
        *rest = (text){rest->data + 1, rest->size - 1};
        figure |= (uint64_t)(byte & 0x7F) << shift;
        if (__builtin_expect(byte < 0x80, 1))
            break;
    }
    return figure;
}

/* Leaves the value in *record. */
static inline group_figures group_record_take_figures(text *record) {
    group_figures figures;
    figures.entries = figure_take(record);
    figures.ok = figure_take(record);
    figures.score_sum = figure_take(record);
    figures.best_score = figure_take(record);
    return figures;
}
