/* Line ends are found 64 bytes at a time. Their places come from a table by 16 bits, or with AVX-512 from
 * one compress. A block is taken to be all LF or all CRLF until it shows otherwise. */
#include "reader/lines/scan.h"

#include "core/base/number.h"
#include "core/simd/places.h"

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
VECTOR_INLINE bool find_lines(entry_batch *batch, text rest, line_end_style style) {
    mask strays = mask_none();
    const place_table *table = place_table_get();
    LINE_ALIGNED uint8_t places[BATCH_CAPACITY];
    size_t found = 0;
    word_starts here = {0};
    /* The search runs ahead, so that its loads need not wait for the stores of the words before. */
    uint64_t next = find_line_ends(rest.data, style, &strays);
    uint64_t after = find_line_ends(rest.data + MASK_BITS, style, &strays);
    for (const char *word = rest.data; word < text_end(rest) && found < BATCH_ENTRIES; word += MASK_BITS) {
        uint64_t ends = next;
        next = after;
        after = find_line_ends(word + 2 * (size_t)MASK_BITS, style, &strays);
        size_t added = bits_to_bytes(ends, table, places + found);
        *(word_starts *)(batch->words.end + found) = here;
        if (__builtin_expect(added > USUAL_LINES_PER_WORD, 0))
            for (size_t i = USUAL_LINES_PER_WORD; i < added; i += USUAL_LINES_PER_WORD)
                *(word_starts *)(batch->words.end + found + i) = here;
        found += added;
        here += MASK_BITS;
    }
    if (mask_bits(strays) != 0)
        return false;
    size_t count = batch->count = found < BATCH_ENTRIES ? found : BATCH_ENTRIES;
    batch->words.start[0] = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t marked = batch->words.end[i] + places[i];
        batch->words.end[i] = marked - (style == LINE_ENDS_CRLF);
        batch->words.start[i + 1] = marked + 1;
    }
    for (size_t i = 0; style == LINE_ENDS_MIXED && i < count; i++)
        batch->words.start[i + 1] += memcmp(rest.data + batch->words.end[i], "\r\n", 2) == 0;
    return true;
}

static size_t split_lines(entry_batch *batch, text rest, line_end_style *style) {
    if (*style == LINE_ENDS_LF && !find_lines(batch, rest, LINE_ENDS_LF))
        *style = LINE_ENDS_CRLF;
    if (*style == LINE_ENDS_CRLF && !find_lines(batch, rest, LINE_ENDS_CRLF))
        *style = LINE_ENDS_MIXED;
    if (*style == LINE_ENDS_MIXED)
        find_lines(batch, rest, LINE_ENDS_MIXED);
    return batch->words.start[batch->count];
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

static void select_column(separated_rows rows, size_t column, text_spans *words) {
    const char *bytes = rows.bytes;
    const vector separator = vector_splat((uint8_t)rows.separator);
    size_t count = rows.count;
    for (size_t passed = 0; passed < column && passed < LIST_LINE_LIMIT; passed++) {
        for (size_t i = 0; i < count; i++) {
            uint32_t at = find_separator(bytes, words->start[i], words->end[i], separator);
            words->start[i] = at + (at < words->end[i]);
        }
    }
    for (size_t i = 0; i < count; i++)
        words->end[i] = find_separator(bytes, words->start[i], words->end[i], separator);
}

/* Handles a short line of two fields with one space between, or the first field of a longer one. */
VECTOR_INLINE bool select_simply(entry_batch *batch, size_t row, size_t field, bool phrases) {
    enum { WIDTH = 32 };
    const char *line = batch->bytes.data + batch->words.start[row];
    uint32_t size = batch->words.end[row] - batch->words.start[row];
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
        batch->words.end[row] = batch->words.start[row] + bits_lowest(blanks);
    else
        batch->words.start[row] += bits_lowest(blanks) + 1;
    return true;
}

static size_t select_spaced(entry_batch *batch, size_t field, bool is_phrase, uint16_t *others) {
    size_t found = 0;
    for (size_t i = 0, count = batch->count; i < count; i++)
        if (!select_simply(batch, i, field, is_phrase))
            others[found++] = (uint16_t)i;
    return found;
}

/* Letters, digits, the full stop and the slash. */
VECTOR_INLINE mask commonest_bytes(vector bytes) {
    return mask_or(vector_within(vector_or(bytes, vector_splat('a' - 'A')), 'a', 'z'),
                   vector_within(bytes, '.', '9'));
}

/* Also allows & ' ( ) and, but not where they need trimming or a guard, spaces and hyphens. */
static bool is_surely_plain(text cell) {
    uint64_t unusual = cell.data[0] == ' ' || cell.data[0] == '-' || cell.data[cell.size - 1] == ' ';
    for (size_t at = 0; at < cell.size; at += VECTOR_LANES) {
        vector bytes = vector_load(cell.data + at);
        mask marks = mask_or(vector_within(bytes, '&', ')'), mask_or(vector_equal(bytes, vector_splat(' ')),
                                                                     vector_equal(bytes, vector_splat('-'))));
        unusual |= ~mask_bits(mask_or(commonest_bytes(bytes), marks)) & lanes_in_use(cell.size - at);
    }
    return unusual == 0;
}

static bool take_field(separated_rows rows, const uint32_t *restrict ends, uint32_t *restrict cursors,
                       text_spans *restrict field) {
    const char *bytes = rows.bytes;
    const char separator = rows.separator;
    size_t count = rows.count;
    /* Mostly, the first byte of another kind is the field's end, and then the field is plain too. */
    bool all_common = mask_bits(commonest_bytes(vector_splat((uint8_t)separator))) == 0;
    size_t row = 0;
    for (; all_common && row < count; row++) {
        uint32_t end =
            cursors[row] +
            bits_lowest(~(mask_bits(commonest_bytes(vector_load(bytes + cursors[row]))) & INT64_MAX));
        field->end[row] = end;
        if (__builtin_expect(end != ends[row] && bytes[end] != separator, 0))
            break;
    }
    all_common = row == count;
    for (; row < count; row++)
        field->end[row] = find_separator(bytes, cursors[row], ends[row], vector_splat((uint8_t)separator));
    for (row = 0; row < count; row++) {
        field->start[row] = cursors[row];
        cursors[row] = field->end[row] + (field->end[row] != ends[row]);
    }
    return all_common;
}

static size_t find_unusual(const entry_batch *batch, const text_spans *field, uint16_t *rows) {
    const char *bytes = batch->bytes.data;
    size_t found = 0;
    for (size_t i = 0, count = batch->selected.count; i < count; i++) {
        size_t row = batch->selected.rows[i];
        text cell = {bytes + field->start[row], field->end[row] - field->start[row]};
        uint64_t common = mask_bits(commonest_bytes(vector_load(cell.data))) & INT64_MAX;
        if (__builtin_expect(bits_lowest(~common) < cell.size, 0) && !is_surely_plain(cell))
            rows[found++] = (uint16_t)row;
    }
    return found;
}

static size_t count_lines(text bytes) {
    size_t count = 0;
    size_t done = bytes.size > 0;
    for (; done + MASK_BITS <= bytes.size; done += MASK_BITS)
        count += bits_count(find_line_ends(bytes.data + done, LINE_ENDS_MIXED, NULL));
    for (; done < bytes.size; done++)
        count += bytes.data[done] == '\r' || (bytes.data[done] == '\n' && bytes.data[done - 1] != '\r');
    return count + (bytes.size > 0 && ascii_is_line_end(bytes.data[0]));
}

/* Few places have the right first, middle and last bytes, so only those are compared in full. */
static size_t find_text(text bytes, text wanted) {
    const size_t places[] = {0, wanted.size / 2, wanted.size - 1};
    const vector expected[] = {vector_splat((uint8_t)wanted.data[places[0]]),
                               vector_splat((uint8_t)wanted.data[places[1]]),
                               vector_splat((uint8_t)wanted.data[places[2]])};
    for (size_t done = 0; done < bytes.size; done += VECTOR_LANES) {
        uint64_t likely = UINT64_MAX;
        UNROLLED
        for (size_t i = 0; i < COUNT_OF(places); i++)
            likely &= mask_bits(vector_equal(vector_load(bytes.data + done + places[i]), expected[i]));
        for (; __builtin_expect(likely != 0, 0); likely &= likely - 1)
            if (memcmp(bytes.data + done + bits_lowest(likely), wanted.data, wanted.size) == 0)
                return MIN(done + bits_lowest(likely), bytes.size);
    }
    return bytes.size;
}

const scanner VECTOR_SYMBOL(scanner) = {split_lines,  select_column, select_spaced, take_field,
                                        find_unusual, count_lines,   find_text};
