/* Compiled once for each instruction set. Copying rows is bound by loads and stores, so a vector pass first
 * works out each row's sizes and tail. */
#include "report/plain_rows.h"

#include "simd/vector.h"

enum { NARROW_COPY = 16, WIDE_COPY = 32, LONGEST_COPY = 64, SIZE_CAP = LONGEST_COPY + 1 };

/* Tails are found by an offset in a unit that an address can be scaled by. */
enum { TAIL_UNIT = 8, TOGETHER = sizeof(uint64_t) };

typedef struct {
    LINE_ALIGNED uint16_t tail[SLICE_ENTRIES];
    uint8_t word_size[SLICE_CAPACITY]; /* capped */
    uint8_t row_size[SLICE_CAPACITY];
} row_plans;

static void plan_rows(const row_tails *tails, const scorer_space *space, row_plans *restrict plans) {
    uint8_t least_ok = (uint8_t)(tails->marks + tails->has_score + tails->has_blanks +
                                 (tails->has_status ? (int)strlen("ok") : 0));
    uint8_t least_rejected = (uint8_t)(tails->marks + (tails->has_status ? strlen("bad_char") : 0));
    /* A score above either limit adds a byte, as does that status. Without its column, none is in reach. */
    int16_t one_digit = tails->has_score ? 9 : INT16_MAX;
    int16_t two_digits = tails->has_score ? 99 : INT16_MAX;
    int8_t longest_status = tails->has_status ? OUTCOME_TOO_SHORT : -1;
    for (size_t i = 0, count = space->entries.count; i < count; i++) {
        uint32_t whole = verdict_bits(&space->kernel.verdicts[i]);
        int16_t score = (int16_t)bits_score(whole);
        int8_t outcome = (int8_t)bits_outcome(whole);
        uint32_t size = space->entries.end[i] - space->entries.start[i];
        uint8_t capped = (uint8_t)(size < SIZE_CAP ? size : SIZE_CAP);
        uint8_t tail = outcome >= OUTCOME_OK ? least_ok : least_rejected;
        plans->tail[i] = (uint16_t)((score * (1 << TAILS_OUTCOME_BITS) + outcome) * (TAIL_WIDTH / TAIL_UNIT));
        plans->word_size[i] = capped;
        plans->row_size[i] = (uint8_t)(capped + tail + (score > one_digit) + (score > two_digits) +
                                       (outcome == longest_status));
    }
}

/* Takes the next of eight bytes that were loaded as one number. */
VECTOR_INLINE size_t take_byte(uint64_t *bytes) {
    bool little = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    size_t byte = (uint8_t)(little ? *bytes : *bytes >> 56);
    *bytes = little ? *bytes >> 8 : *bytes << 8;
    return byte;
}

/* Copies `count` rows, at most eight, and returns how many it did before one that is very long or refined.
 * Their sizes are loaded first: many cloud CPUs are set not to load ahead of a store to an unknown address,
 * and each row would then wait for the one before. */
VECTOR_INLINE size_t copy_few_rows(const char *bytes, const uint32_t *start, const char *tails,
                                   const row_plans *plans, size_t first, size_t count, size_t usual_copy,
                                   char **to) {
    uint64_t word_sizes;
    uint64_t row_sizes;
    memcpy(&word_sizes, plans->word_size + first, sizeof word_sizes);
    memcpy(&row_sizes, plans->row_size + first, sizeof row_sizes);
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        size_t size = take_byte(&word_sizes);
        if (__builtin_expect(size <= usual_copy, 1))
            memcpy(*to, bytes + start[first + i], usual_copy);
        else if (size <= LONGEST_COPY)
            memcpy(*to, bytes + start[first + i], LONGEST_COPY);
        else
            return i;
        memcpy(*to + size, tails + (size_t)plans->tail[first + i] * TAIL_UNIT, TAIL_WIDTH);
        *to += take_byte(&row_sizes);
    }
    return count;
}

/* Returns the entry that it stopped at. */
VECTOR_INLINE size_t copy_rows(const row_tails *tails, const slice *entries, const row_plans *plans,
                               size_t index, size_t usual_copy, buffer *out) {
    const char *bytes = entries->bytes.data;
    const char *tail_bytes = tails->items[0];
    char *to = buffer_end(out);
    size_t count = entries->count;
    for (size_t done = TOGETHER; done == TOGETHER && index + TOGETHER <= count; index += done)
        done = copy_few_rows(bytes, entries->start, tail_bytes, plans, index, TOGETHER, usual_copy, &to);
    while (index < count &&
           copy_few_rows(bytes, entries->start, tail_bytes, plans, index, 1, usual_copy, &to))
        index++;
    out->size = (size_t)(to - out->data);
    return index;
}

static void write_rows(const row_tails *tails, const csv_dialect *dialect, const scorer_space *space,
                       buffer *out) {
    enum { NARROW_MEAN_LINE = 12 };
    const slice *entries = &space->entries;
    row_plans plans;
    plan_rows(tails, space, &plans);
    bool narrow = entries->bytes.size <= entries->count * NARROW_MEAN_LINE;
    for (size_t i = 0; buffer_reserve(out, entries->bytes.size + entries->count * TAIL_WIDTH); i++) {
        i = narrow ? copy_rows(tails, entries, &plans, i, NARROW_COPY, out)
                   : copy_rows(tails, entries, &plans, i, WIDE_COPY, out);
        if (i >= entries->count)
            return;
        escape_csv(out, slice_entry(entries, i), dialect);
        buffer_append(out, tails->items[plans.tail[i] / (TAIL_WIDTH / TAIL_UNIT)],
                      (size_t)plans.row_size[i] - SIZE_CAP);
    }
}

const plain_row_writer VECTOR_SYMBOL(plain_row_writer) = {write_rows};
