/* Compiled once for each instruction set. */
#include "lists/scan.h"

#include "lists/fields.h"
#include "simd/vector.h"

enum { USUAL_LINES_PER_WORD = 8 };

/* Line ends, each as the start of its word of bytes plus a place in that word. One vector store writes the
 * first for a whole word, and one vector pass adds them, which saves an addition for each line. */
typedef struct {
    uint32_t *word_start;
    uint8_t place[SLICE_CAPACITY];
    size_t count;
} found_ends;

VECTOR_INLINE void add_ends(found_ends *found, uint64_t bits, uint32_t word_start) {
    typedef uint32_t batch
        __attribute__((vector_size(sizeof(uint32_t) * USUAL_LINES_PER_WORD), aligned(4), may_alias));
    size_t at = found->count;
    found->count += bits_count(bits);
    do {
        *(batch *)(found->word_start + at) = (batch){0} + word_start;
        UNROLLED
        for (size_t i = 0; i < USUAL_LINES_PER_WORD; i++, bits &= bits - 1)
            /* Volatile, since merging these into one store is slower than making each. */
            *(volatile uint8_t *)&found->place[at + i] = (uint8_t)bits_lowest(bits);
        at += USUAL_LINES_PER_WORD;
    } while (__builtin_expect(bits != 0, 0));
}

/* The first byte of each line end among WORD_BITS bytes. */
VECTOR_INLINE uint64_t find_line_ends(const char *bytes, bool has_returns, mask *returns) {
    uint64_t ends = 0;
    UNROLLED
    for (size_t lane = 0; lane < WORD_BITS; lane += VECTOR_LANES) {
        const char *here = bytes + lane;
        mask end = vector_equal(vector_load(here), vector_splat('\n'));
        mask carriage_return = vector_equal(vector_load(here), vector_splat('\r'));
        if (has_returns)
            end = mask_or(mask_without(end, vector_equal(vector_load(here - 1), vector_splat('\r'))),
                          carriage_return);
        else
            *returns = mask_or(*returns, carriage_return);
        ends |= mask_bits(end) << lane;
    }
    return ends;
}

/* Returns false if it met a CR that it was told not to expect. */
VECTOR_INLINE bool find_lines(slice *self, text rest, bool has_returns) {
    mask returns = vector_greater(vector_splat(0), vector_splat(0));
    found_ends found;
    found.word_start = self->end;
    found.count = 0;
    /* The search runs a word ahead, so that its loads need not wait for the stores of the word before. */
    uint64_t ahead = find_line_ends(rest.data, has_returns, &returns);
    for (size_t at = 0; at < rest.size && found.count < SLICE_ENTRIES; at += WORD_BITS) {
        uint64_t ends = ahead;
        ahead = find_line_ends(rest.data + at + WORD_BITS, has_returns, &returns);
        add_ends(&found, ends, (uint32_t)at);
    }
    if (mask_bits(returns) != 0)
        return false;
    size_t count = self->count = found.count < SLICE_ENTRIES ? found.count : SLICE_ENTRIES;
    self->start[0] = 0;
    for (size_t i = 0; i < count; i++) {
        self->end[i] += found.place[i];
        self->start[i + 1] = self->end[i] + 1;
    }
    for (size_t i = 0; has_returns && i < count; i++)
        self->start[i + 1] += memcmp(rest.data + self->end[i], "\r\n", 2) == 0;
    return true;
}

static void split_lines(slice *self, text rest) {
    self->has_returns = self->has_returns || !find_lines(self, rest, false);
    if (self->has_returns)
        find_lines(self, rest, true);
    self->bytes = text_first(rest, self->start[self->count]);
}

/* The first separator from `at` on, or `end`. */
VECTOR_INLINE uint32_t find_separator(const char *bytes, uint32_t at, uint32_t end, vector separator) {
    uint64_t found = mask_bits(vector_equal(vector_load(bytes + at), separator));
    while (__builtin_expect(found == 0, 0)) {
        at += VECTOR_LANES;
        if (at >= end)
            return end;
        found = mask_bits(vector_equal(vector_load(bytes + at), separator));
    }
    at += bits_lowest(found);
    return at < end ? at : end;
}

static void select_column(slice *self) {
    const char *bytes = self->bytes.data;
    const vector separator = vector_splat((uint8_t)self->block->layout.separator);
    size_t count = self->count;
    bool may_have_comments = text_contains(self->bytes, '#');
    for (size_t i = 0; may_have_comments && i < count; i++)
        fields_drop_comment(self, i);
    for (size_t passed = 0; passed < self->block->layout.field && passed < LIST_LINE_LIMIT; passed++) {
        for (size_t i = 0; i < count; i++) {
            uint32_t at = find_separator(bytes, self->start[i], self->end[i], separator);
            self->start[i] = at + (at < self->end[i]);
        }
    }
    for (size_t i = 0; i < count; i++)
        self->end[i] = find_separator(bytes, self->start[i], self->end[i], separator);
}

/* Settles a short line of two fields with one space between, or the first field of a longer one. */
VECTOR_INLINE bool select_simply(slice *self, size_t index, size_t field, bool phrases) {
    enum { WIDTH = 32 };
    const char *line = self->bytes.data + self->start[index];
    uint32_t size = self->end[index] - self->start[index];
    uint64_t blanks = 0;
    uint64_t digits = 0;
    UNROLLED
    for (size_t lane = 0; lane < WIDTH; lane += VECTOR_LANES) {
        vector bytes = vector_load(line + lane);
        blanks |= mask_bits(mask_or(vector_equal(bytes, vector_splat(' ')),
                                    vector_equal(bytes, vector_splat('\t'))))
                  << lane;
        digits |= mask_bits(mask_without(vector_greater(bytes, vector_splat('0' - 1)),
                                         vector_greater(bytes, vector_splat('9'))))
                  << lane;
    }
    uint64_t inside = (UINT64_C(1) << (size < WIDTH ? size : WIDTH)) - 1;
    blanks &= inside;
    uint64_t before = (blanks & -blanks) - 1;
    uint64_t others = inside & ~digits & ~blanks;
    bool two_fields = (size <= WIDTH) & ((blanks & (blanks - 1)) == 0) & ((blanks & ~(inside >> 1)) == 0);
    bool simple = field == 0 ? !phrases || two_fields & ((others & ~before) == 0)
                             : (field == 1) & two_fields & ((others & before) == 0);
    if (!(simple & (blanks != 0) & (before != 0) & (line[0] != '#')))
        return false;
    if (field == 0)
        self->end[index] = self->start[index] + bits_lowest(blanks);
    else
        self->start[index] += bits_lowest(blanks) + 1;
    return true;
}

static void select_spaced(slice *self) {
    list_layout layout = self->block->layout;
    for (size_t i = 0, count = self->count; i < count; i++)
        if (!select_simply(self, i, layout.field, layout.phrases))
            fields_select_spaced(self, i);
}

const scanner VECTOR_SYMBOL(scanner) = {split_lines, select_column, select_spaced};
