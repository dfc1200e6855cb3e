/* Compiled once for each instruction set. */
#include "lists/scan.h"

#include "lists/fields.h"
#include "simd/places.h"

enum { USUAL_LINES_PER_WORD = 8 };

/* A line end is held as the start of its word of bytes plus a place in that word. One vector store writes the
 * first for a whole word, and one vector pass adds them, which saves an addition for each line. */
typedef uint32_t word_starts
    __attribute__((vector_size(sizeof(uint32_t) * USUAL_LINES_PER_WORD), aligned(4), may_alias));

/* Marks each line end among MASK_BITS bytes: by its LF in a CRLF list, and otherwise by its first byte.
 * `strays` gains the bytes that do not fit the style. */
VECTOR_INLINE uint64_t find_line_ends(const char *bytes, line_end_style style, mask *strays) {
    uint64_t ends = 0;
    UNROLLED
    for (size_t lane = 0; lane < MASK_BITS; lane += VECTOR_LANES) {
        const char *here = bytes + lane;
        mask end = vector_equal(vector_load(here), vector_splat('\n'));
        mask carriage_return = vector_equal(vector_load(here), vector_splat('\r'));
        mask after_return = vector_equal(vector_load(here - 1), vector_splat('\r'));
        if (style == LINE_ENDS_MIXED)
            end = mask_or(mask_without(end, after_return), carriage_return);
        else
            *strays =
                mask_or(*strays, style == LINE_ENDS_LF ? carriage_return : mask_differ(end, after_return));
        ends |= mask_bits(end) << lane;
    }
    return ends;
}

/* Returns false if it met a line end of another style. */
VECTOR_INLINE bool find_lines(slice *self, text rest, line_end_style style) {
    mask strays = vector_greater(vector_splat(0), vector_splat(0));
    const place_table *table = place_table_get();
    LINE_ALIGNED uint8_t places[SLICE_CAPACITY];
    size_t found = 0;
    word_starts here = {0};
    /* The search runs ahead, so that its loads need not wait for the stores of the words before. */
    uint64_t next = find_line_ends(rest.data, style, &strays);
    uint64_t after = find_line_ends(rest.data + MASK_BITS, style, &strays);
    for (const char *word = rest.data; word < text_end(rest) && found < SLICE_ENTRIES; word += MASK_BITS) {
        uint64_t ends = next;
        next = after;
        after = find_line_ends(word + 2 * (size_t)MASK_BITS, style, &strays);
        size_t added = bits_to_bytes(ends, table, places + found);
        *(word_starts *)(self->end + found) = here;
        if (__builtin_expect(added > USUAL_LINES_PER_WORD, 0))
            for (size_t i = USUAL_LINES_PER_WORD; i < added; i += USUAL_LINES_PER_WORD)
                *(word_starts *)(self->end + found + i) = here;
        found += added;
        here += MASK_BITS;
    }
    if (mask_bits(strays) != 0)
        return false;
    size_t count = self->count = found < SLICE_ENTRIES ? found : SLICE_ENTRIES;
    self->start[0] = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t marked = self->end[i] + places[i];
        self->end[i] = marked - (style == LINE_ENDS_CRLF);
        self->start[i + 1] = marked + 1;
    }
    for (size_t i = 0; style == LINE_ENDS_MIXED && i < count; i++)
        self->start[i + 1] += memcmp(rest.data + self->end[i], "\r\n", 2) == 0;
    return true;
}

static void split_lines(slice *self, text rest) {
    if (self->line_ends == LINE_ENDS_LF && !find_lines(self, rest, LINE_ENDS_LF))
        self->line_ends = LINE_ENDS_CRLF;
    if (self->line_ends == LINE_ENDS_CRLF && !find_lines(self, rest, LINE_ENDS_CRLF))
        self->line_ends = LINE_ENDS_MIXED;
    if (self->line_ends == LINE_ENDS_MIXED)
        find_lines(self, rest, LINE_ENDS_MIXED);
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
