/* Compiled once for each instruction set. */
#include "lists/scan.h"

#include "simd/vector.h"

enum { USUAL_LINES_PER_WORD = 8 };

/* Without a CR, every line starts one byte after the end of the last. */
static void find_starts(slice *self, const char *bytes, bool any_return) {
    size_t count = self->count;
    self->start[0] = 0;
    for (size_t i = 0; i < count; i++)
        self->start[i + 1] = self->end[i] + 1;
    for (size_t i = 0; any_return && i < count; i++)
        self->start[i + 1] += memcmp(bytes + self->end[i], "\r\n", 2) == 0;
}

static void split_lines(slice *self, text rest) {
    mask returns = vector_greater(vector_splat(0), vector_splat(0));
    size_t count = 0;
    for (uint32_t at = 0; at < rest.size && count < SLICE_ENTRIES; at += WORD_BITS) {
        uint64_t ends = 0;
        UNROLLED
        for (size_t lane = 0; lane < WORD_BITS; lane += VECTOR_LANES) {
            const char *here = rest.data + at + lane;
            mask line_feed = vector_equal(vector_load(here), vector_splat('\n'));
            mask carriage_return = vector_equal(vector_load(here), vector_splat('\r'));
            mask lone_feed = mask_without(line_feed, vector_equal(vector_load(here - 1), vector_splat('\r')));
            returns = mask_or(returns, carriage_return);
            ends |= mask_bits(mask_or(lone_feed, carriage_return)) << lane;
        }
        count += bits_to_places(ends, at, self->end + count, USUAL_LINES_PER_WORD);
    }
    self->count = count < SLICE_ENTRIES ? count : SLICE_ENTRIES;
    find_starts(self, rest.data, mask_bits(returns) != 0);
    self->bytes = text_first(rest, self->start[self->count]);
    uint32_t first_line = self->block->tally.lines + 1;
    for (uint32_t i = 0; i < SLICE_ENTRIES; i++)
        self->line[i] = first_line + i;
}

const scanner VECTOR_SYMBOL(scanner) = {split_lines};
