/* The entries of a block, two thousand or so at a time, so that every later pass finds them in
 * cache.
 *
 * Splitting only finds where entries lie. Most are then ready to use; the scoring kernel, which looks at
 * every byte anyway, names the rest, and slice_refine trims, decodes or skips those. */
#pragma once

#include "base/aligned.h"
#include "lists/list.h"

enum { SLICE_ENTRIES = 2048, SLICE_CAPACITY = SLICE_ENTRIES + 192 };

/* Set in the start of a refined entry, whose text then lies in `refined`. It makes end - start huge, so a
 * loop that checks for long entries needs no other check. */
#define SLICE_REFINED 0x80000000U

typedef enum { LINE_ENDS_LF, LINE_ENDS_CRLF, LINE_ENDS_MIXED } line_end_style;

typedef struct {
    list_block *block;
    const list_settings *settings;
    line_end_style line_ends; /* the next to try on this block */
    text bytes;               /* that the entries lie in */
    size_t count;
    LINE_ALIGNED uint32_t start[SLICE_CAPACITY];
    uint32_t end[SLICE_CAPACITY];
    uint32_t first_line;
    uint32_t line[SLICE_CAPACITY]; /* counted from first_line */
    bool lines_in_step;            /* line[i] is still i, so the next slice need not fill it */
    buffer refined;
    buffer unescaped;
    buffer decoded;
} slice;

/* Starts on a block, and resets its tally. */
void slice_begin(slice *self, list_block *block, const list_settings *settings);
/* Returns false at the end of the block, or at a fault that it has put in the block. */
bool slice_next(slice *self);
/* Returns false if there is no entry after all; the line is then tallied as skipped. */
bool slice_refine(slice *self, size_t index);

/* Ends the slice and the block at a record that is too long. */
void slice_fail_at(slice *self, const char *record);
/* Fails if refining ran out of memory. */
bool slice_check(const slice *self, tilesift_error *error);
void slice_free(slice *self);

static inline bool slice_is_refined(const slice *self, size_t index) {
    return (self->start[index] & SLICE_REFINED) != 0;
}

static inline text slice_entry(const slice *self, size_t index) {
    uint32_t start = self->start[index] & ~SLICE_REFINED;
    const char *base = slice_is_refined(self, index) ? self->refined.data : self->bytes.data;
    return (text){base + start, self->end[index] - start};
}

/* From 1, within the block. */
static inline uint32_t slice_line(const slice *self, size_t index) {
    return self->first_line + self->line[index];
}

static inline void slice_doubt(slice *self, size_t index, input_warning kind) {
    uint32_t *first = &self->block->tally.warning_line[kind];
    *first = *first > 0 ? *first : slice_line(self, index);
}

static inline void slice_move(slice *self, size_t to, size_t from) {
    self->start[to] = self->start[from];
    self->end[to] = self->end[from];
    self->line[to] = self->line[from];
    self->lines_in_step = false;
}

/* Trims an entry. If it is not UTF-8 and there is a fallback, decodes it into `decoded` first. */
text entry_clean(text entry, const code_page *fallback, buffer *decoded);
