/* The kernel's first pass, from text to one code a character. Part of kernel.c. */
#pragma once

#include "base/utf8.h"
#include "score/kernel.h"
#include "simd/vector.h"

enum { FIRST_PRINTABLE_ROW = ' ' / TABLE_ROW, CONTINUATION_ROWS = 64 / TABLE_ROW };

/* Every other byte becomes CODE_DEFER. */
static void encode_ascii(const kernel_tables *restrict tables, text bytes, uint8_t *restrict codes) {
    _Pragma("GCC unroll 2") for (size_t at = 0; at < bytes.size; at += VECTOR_LANES)
        vector_translate(&tables->ascii, FIRST_PRINTABLE_ROW, bytes.data + at, codes + at);
}

/* As signed bytes, 0x80 to 0xBF are the lowest. */
VECTOR_INLINE mask is_continuation(vector bytes) {
    return vector_greater(vector_splat(0xC0), bytes);
}

/* Writes the codes of a vector of text, and returns which bytes have one. */
VECTOR_INLINE uint64_t encode_two_byte_vector(const kernel_tables *tables, const char *here, uint8_t *to) {
    vector bytes = vector_load(here);
    vector next = vector_load(here + 1);
    vector previous = vector_load(here - 1);
    mask continued = is_continuation(next);
    vector second = vector_keep(continued, vector_add(next, vector_splat(0x80)));
    vector codes = vector_lookup(&tables->ascii.single, FIRST_PRINTABLE_ROW, TABLE_ROWS, bytes);
    for (size_t i = 0; i < tables->lead_count; i++) {
        mask led = mask_and(continued, vector_equal(bytes, vector_splat(tables->leads[i])));
        codes = vector_or(
            codes, vector_keep(led, vector_lookup(&tables->after_lead[i], 0, CONTINUATION_ROWS, second)));
    }
    mask after_lead = mask_without(vector_greater(vector_splat(0), previous), is_continuation(previous));
    uint64_t kept =
        ~mask_bits(mask_and(after_lead, is_continuation(bytes))) & (UINT64_MAX >> (MASK_BITS - VECTOR_LANES));
    vector_store_compressed(to, codes, kept, &tables->compress);
    return kept;
}

static void encode_two_byte(const kernel_tables *restrict tables, text bytes, uint8_t *restrict codes,
                            code_stretch *restrict stretches) {
    uint32_t written = 0;
    for (size_t at = 0; at <= bytes.size; at += MASK_BITS) {
        code_stretch stretch = {.first = written};
        UNROLLED
        for (size_t lane = 0; lane < MASK_BITS; lane += VECTOR_LANES) {
            uint64_t kept = encode_two_byte_vector(tables, bytes.data + at + lane, codes + written);
            stretch.kept |= kept << lane;
            written += bits_count(kept);
        }
        *stretches++ = stretch;
    }
}

VECTOR_INLINE uint32_t place_in_codes(const code_stretch *stretches, uint32_t offset) {
    const code_stretch *stretch = &stretches[offset / MASK_BITS];
    return stretch->first + bits_count(stretch->kept & ((1ULL << offset % MASK_BITS) - 1));
}

/* Deferring a few accented entries costs less than packing them all. The result is the same either way. */
static bool is_worth_packing(text bytes) {
    enum { SAMPLE = 512, FEWEST_HIGH_BYTES = 6 };
    uint32_t high = 0;
    for (size_t at = 0; at < SAMPLE && at < bytes.size; at += VECTOR_LANES)
        high += bits_count(mask_bits(vector_greater(vector_splat(0), vector_load(bytes.data + at))));
    return high >= FEWEST_HIGH_BYTES;
}

/* Encodes one short entry of a slice that was not packed. Returns its length, or 0 if it needs the general
 * path. */
static size_t encode_one(const kernel_tables *tables, text entry, uint8_t *codes) {
    size_t length = 0;
    for (size_t at = 0; at < entry.size; at++, length++) {
        uint8_t byte = (uint8_t)entry.data[at];
        codes[length] = tables->ascii.single.plain[byte];
        for (size_t i = 0; byte >= 0x80 && i < tables->lead_count; i++)
            if (byte == tables->leads[i] && utf8_is_continuation(entry.data[at + 1]))
                codes[length] = tables->after_lead[i].plain[entry.data[++at] & 0x3F];
        if (codes[length] < CODE_BAD)
            return 0;
    }
    return length;
}

/* Entries as codes. */
typedef struct {
    const uint8_t *codes;
    uint32_t *start;
    uint32_t *end;
} coded_entries;

static bool encode(const kernel_tables *tables, slice *entries, kernel_space *space, coded_entries *coded) {
    text bytes = entries->bytes;
    if (!buffer_reserve(&space->codes, bytes.size + CACHE_LINE))
        return false;
    uint8_t *codes = BUFFER_ITEMS(uint8_t, &space->codes) + aligned_gap(space->codes.data);
    if (!is_worth_packing(bytes)) {
        encode_ascii(tables, bytes, codes);
        *coded = (coded_entries){codes, entries->start, entries->end};
        return true;
    }
    if (!buffer_reserve(&space->stretches, (bytes.size / MASK_BITS + 1) * sizeof(code_stretch)))
        return false;
    code_stretch *stretches = BUFFER_ITEMS(code_stretch, &space->stretches);
    encode_two_byte(tables, bytes, codes, stretches);
    for (size_t i = 0, count = entries->count; i < count; i++) {
        space->start[i] = place_in_codes(stretches, entries->start[i]);
        space->end[i] = place_in_codes(stretches, entries->end[i]);
    }
    *coded = (coded_entries){codes, space->start, space->end};
    return true;
}
