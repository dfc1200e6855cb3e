/* The kernel's first pass, from text to one code a tile. Part of kernel.simd.c.
 *
 * Table shuffles turn characters into codes. Where two-byte characters are common, their second bytes are
 * squeezed out. Groups such as CH and L·L then merge into one code. */
#pragma once

#include "core/base/utf8.h"
#include "core/simd/vector.h"
#include "tiles/score/kernel.h"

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
    mask dropped = mask_and(after_lead, is_continuation(bytes));
    if (tables->sharp_s_code != CODE_DEFER) {
        mask second_s = mask_and(vector_equal(previous, vector_splat(SHARP_S_LEAD)),
                                 vector_equal(bytes, vector_splat(SHARP_S_SECOND)));
        codes = vector_or(codes, vector_keep(second_s, vector_splat(tables->sharp_s_code)));
        dropped = mask_without(dropped, second_s);
    }
    uint64_t kept = ~mask_bits(dropped) & ALL_LANES;
    vector_store_compressed(to, codes, kept, &tables->compress);
    return kept;
}

/* Returns the number of codes. */
static uint32_t encode_two_byte(const kernel_tables *restrict tables, text bytes, uint8_t *restrict codes,
                                squeezed_word *restrict words) {
    uint32_t written = 0;
    for (size_t at = 0; at <= bytes.size; at += MASK_BITS) {
        squeezed_word word = {.first = written};
        UNROLLED
        for (size_t lane = 0; lane < MASK_BITS; lane += VECTOR_LANES) {
            uint64_t kept = encode_two_byte_vector(tables, bytes.data + at + lane, codes + written);
            word.kept |= kept << lane;
            written += bits_count(kept);
        }
        *words++ = word;
    }
    return written;
}

/* Gives each group of letters that starts in this vector its tile's code, and returns the lanes to keep.
 * `covered` carries the lanes that a group takes from one vector into the next. */
VECTOR_INLINE uint64_t merge_groups_vector(const kernel_tables *tables, const uint8_t *here, uint8_t *to,
                                           uint64_t *covered) {
    vector letters[3] = {vector_load(here), vector_load(here + 1), vector_load(here + 2)};
    vector codes = letters[0];
    mask any = mask_none();
    mask of_three = mask_none();
    for (const letter_group *group = tables->groups; group < tables->groups + tables->group_count; group++) {
        mask found = mask_and(vector_equal(letters[0], vector_splat(group->codes[0])),
                              vector_equal(letters[1], vector_splat(group->codes[1])));
        if (group->size == 3) {
            found = mask_and(found, vector_equal(letters[2], vector_splat(group->codes[2])));
            of_three = mask_or(of_three, found);
        }
        any = mask_or(any, found);
        codes = vector_select(found, vector_splat(group->tile), codes);
    }
    uint64_t starts = mask_bits(any);
    uint64_t third = mask_bits(of_three);
    uint64_t dropped = *covered | starts << 1 | third << 2;
    /* Groups that overlap, as in LLL, must be taken from left to right. The general path does that. */
    if (__builtin_expect((dropped & starts) != 0, 0)) {
        if (*covered != 0)
            to[-1] = CODE_DEFER;
        codes = vector_splat(CODE_DEFER);
        dropped = 0;
    }
    *covered = starts >> (VECTOR_LANES - 1) | third >> (VECTOR_LANES - 2);
    vector_store_compressed(to, codes, ~dropped & ALL_LANES, &tables->compress);
    return ~dropped & ALL_LANES;
}

/* Works in place, and returns the number of codes that are left. */
static uint32_t merge_groups(const kernel_tables *restrict tables, uint8_t *codes, size_t size,
                             squeezed_word *restrict words) {
    uint32_t written = 0;
    uint64_t covered = 0;
    for (size_t at = 0; at < size; at += MASK_BITS) {
        squeezed_word word = {.first = written};
        UNROLLED
        for (size_t lane = 0; lane < MASK_BITS; lane += VECTOR_LANES) {
            uint64_t kept = merge_groups_vector(tables, codes + at + lane, codes + written, &covered);
            word.kept |= kept << lane;
            written += bits_count(kept);
        }
        *words++ = word;
    }
    return written;
}

VECTOR_INLINE uint32_t squeezed_place(const squeezed_word *words, uint32_t offset) {
    const squeezed_word *word = &words[offset / MASK_BITS];
    return word->first + bits_count(word->kept & ((1ULL << offset % MASK_BITS) - 1));
}

VECTOR_INLINE bool was_kept(const squeezed_word *words, uint32_t offset) {
    return words[offset / MASK_BITS].kept >> offset % MASK_BITS & 1;
}

/* Scoring a few accented entries again costs less than squeezing them all. The result is the same either way.
 * The sample is spread out, since a sorted list has its accents in clumps. */
static bool has_many_accents(text bytes) {
    enum { STRIDE = 8 * VECTOR_LANES, BYTES_PER_HIGH_BYTE = 150 };
    size_t high = 0;
    for (size_t at = 0; at < bytes.size; at += STRIDE)
        high += bits_count(mask_bits(vector_greater(vector_splat(0), vector_load(bytes.data + at))));
    return high * (STRIDE / VECTOR_LANES) * BYTES_PER_HIGH_BYTE > bytes.size;
}

/* Encodes one entry of a set with no groups of letters. Returns its length, or 0 if it needs the general
 * path.
 */
static size_t encode_one(const kernel_tables *tables, text entry, uint8_t *codes) {
    size_t length = 0;
    for (size_t at = 0; at < entry.size; at++, length++) {
        uint8_t byte = (uint8_t)entry.data[at];
        codes[length] = tables->ascii.single.plain[byte];
        for (size_t i = 0; byte >= 0x80 && i < tables->lead_count; i++)
            if (byte == tables->leads[i] && at + 1 < entry.size && utf8_is_continuation(entry.data[at + 1]))
                codes[length] = tables->after_lead[i].plain[entry.data[++at] & 0x3F];
        if (codes[length] < CODE_BAD)
            return 0;
        if (byte == SHARP_S_LEAD && (uint8_t)entry.data[at] == SHARP_S_SECOND &&
            tables->sharp_s_code != CODE_DEFER)
            codes[++length] = tables->sharp_s_code;
    }
    return length;
}

/* Entries as codes. */
typedef struct {
    uint8_t *codes;
    size_t size;
    text_spans *spans;
} coded_entries;

static bool encode(const kernel_tables *tables, entry_batch *batch, kernel_space *space,
                   coded_entries *coded) {
    text bytes = batch->bytes;
    if (!buffer_reserve(&space->codes, bytes.size + CACHE_LINE))
        return false;
    uint8_t *codes = BUFFER_ITEMS(uint8_t, &space->codes) + aligned_gap(space->codes.data);
    if (tables->group_count == 0 && !has_many_accents(bytes)) {
        encode_ascii(tables, bytes, codes);
        *coded = (coded_entries){codes, bytes.size, &batch->words};
        return true;
    }
    if (!buffer_reserve(&space->squeezed, (bytes.size / MASK_BITS + 1) * sizeof(squeezed_word)))
        return false;
    squeezed_word *words = BUFFER_ITEMS(squeezed_word, &space->squeezed);
    text_spans *spans = &space->spans;
    *coded = (coded_entries){codes, encode_two_byte(tables, bytes, codes, words), spans};
    for (size_t i = 0, count = batch->count; i < count; i++) {
        spans->start[i] = squeezed_place(words, batch->words.start[i]);
        spans->end[i] = squeezed_place(words, batch->words.end[i]);
    }
    if (tables->group_count == 0)
        return true;
    coded->size = merge_groups(tables, codes, coded->size, words);
    for (size_t i = 0, count = batch->count; i < count; i++) {
        /* A group may take in a table's separator. The entry is then made empty, which defers it. */
        bool whole = was_kept(words, spans->start[i]) & was_kept(words, spans->end[i]);
        uint32_t end = squeezed_place(words, spans->end[i]);
        spans->start[i] = squeezed_place(words, spans->start[i]);
        spans->end[i] = whole ? end : spans->start[i];
    }
    return true;
}
