/* Copying rows is bound by loads and stores, so a vector pass first
 * works out each row's sizes and tail. */
#include "engine/writers/tail_rows.h"

#include "core/base/byte_order.h"
#include "core/simd/vector.h"

enum { NARROW_COPY = 16, WIDE_COPY = 32, MAX_COPY_SIZE = 64, SIZE_CAP = MAX_COPY_SIZE + 1 };

/* Tails are found by an offset in a unit that an address can be scaled by. */
enum { TAIL_UNIT = 8, TOGETHER = sizeof(uint64_t) };

typedef struct {
    LINE_ALIGNED uint16_t tail[BATCH_ENTRIES];
    uint8_t word_size[BATCH_CAPACITY]; /* capped */
    uint8_t row_size[BATCH_CAPACITY];
} row_plans;

/* The selected rows, with no gaps between them. */
typedef struct {
    const char *bytes;
    const text_spans *words;
    const verdict *verdicts;
    size_t count;
} dense_rows;

static void plan_rows(const row_tails *tails, dense_rows rows, row_plans *restrict plans) {
    uint8_t least_ok = (uint8_t)(tails->marks + tails->has_score + tails->has_blanks +
                                 (tails->has_status ? (int)strlen("ok") : 0));
    uint8_t least_rejected = (uint8_t)(tails->marks + (tails->has_status ? strlen("bad_char") : 0));
    /* A score above either limit adds a byte, as does that status. Without its column, none is in reach. */
    int16_t one_digit = tails->has_score ? 9 : INT16_MAX;
    int16_t two_digits = tails->has_score ? 99 : INT16_MAX;
    int8_t longest_status = tails->has_status ? OUTCOME_TOO_SHORT : -1;
    for (size_t i = 0; i < rows.count; i++) {
        uint32_t whole = verdict_bits(&rows.verdicts[i]);
        int16_t score = (int16_t)bits_score(whole);
        int8_t outcome = (int8_t)bits_outcome(whole);
        uint32_t size = rows.words->end[i] - rows.words->start[i];
        uint8_t capped = (uint8_t)(size < SIZE_CAP ? size : SIZE_CAP);
        uint8_t tail = outcome >= OUTCOME_OK ? least_ok : least_rejected;
        plans->tail[i] = (uint16_t)((score * (1 << READY_OUTCOME_BITS) + outcome) * (TAIL_WIDTH / TAIL_UNIT));
        plans->word_size[i] = capped;
        plans->row_size[i] = (uint8_t)(capped + tail + (score > one_digit) + (score > two_digits) +
                                       (outcome == longest_status));
    }
}

/* Takes the next of eight bytes that were loaded as one number. */
VECTOR_INLINE size_t take_byte(uint64_t *bytes) {
    size_t byte = (uint8_t)*bytes;
    *bytes >>= 8;
    return byte;
}

/* Copies `count` rows, at most eight, and returns how many it did before one that is very long or cleaned.
 * Their sizes are loaded first, for the reason in base/load_first.h. */
VECTOR_INLINE size_t copy_few_rows(const char *bytes, const uint32_t *start, const char *tails,
                                   const row_plans *plans, size_t first, size_t count, size_t usual_copy,
                                   char **to) {
    uint64_t word_sizes = little_endian_word(plans->word_size + first);
    uint64_t row_sizes = little_endian_word(plans->row_size + first);
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        size_t size = take_byte(&word_sizes);
        if (__builtin_expect(size <= usual_copy, 1))
            memcpy(*to, bytes + start[first + i], usual_copy);
        else if (size <= MAX_COPY_SIZE)
            memcpy(*to, bytes + start[first + i], MAX_COPY_SIZE);
        else
            return i;
        memcpy(*to + size, tails + (size_t)plans->tail[first + i] * TAIL_UNIT, TAIL_WIDTH);
        *to += take_byte(&row_sizes);
    }
    return count;
}

/* Returns the entry that it stopped at. */
VECTOR_INLINE size_t copy_rows(const row_tails *tails, dense_rows rows, const row_plans *plans, size_t index,
                               size_t usual_copy, buffer *out) {
    const char *bytes = rows.bytes;
    const char *tail_bytes = tails->items;
    char *to = buffer_end(out);
    size_t count = rows.count;
    for (size_t done = TOGETHER; done == TOGETHER && index + TOGETHER <= count; index += done)
        done = copy_few_rows(bytes, rows.words->start, tail_bytes, plans, index, TOGETHER, usual_copy, &to);
    while (index < count &&
           copy_few_rows(bytes, rows.words->start, tail_bytes, plans, index, 1, usual_copy, &to))
        index++;
    out->size = (size_t)(to - out->data);
    return index;
}

static void append_ends(const row_plans *plans, size_t first, size_t end, size_t size_before, buffer *ends) {
    if (!buffer_reserve(ends, (end - first) * sizeof(uint32_t)))
        return;
    uint32_t *to = (uint32_t *)(void *)buffer_end(ends);
    _Pragma("GCC unroll 4") for (size_t i = first; i < end; i++) *to++ =
        (uint32_t)(size_before += plans->row_size[i]);
    ends->size += (end - first) * sizeof(uint32_t);
}

static void write_dense_rows(const row_tails *tails, const csv_dialect *dialect, const entry_batch *batch,
                             dense_rows rows, buffer *out, buffer *ends) {
    enum { NARROW_MEAN_LINE = 12 };
    row_plans plans;
    plan_rows(tails, rows, &plans);
    bool narrow = batch->bytes.size <= batch->count * NARROW_MEAN_LINE;
    for (size_t first = 0, i; buffer_reserve(out, batch->bytes.size + rows.count * TAIL_WIDTH);
         first = i + 1) {
        size_t size_before = out->size;
        i = narrow ? copy_rows(tails, rows, &plans, first, NARROW_COPY, out)
                   : copy_rows(tails, rows, &plans, first, WIDE_COPY, out);
        if (ends != NULL)
            append_ends(&plans, first, i, size_before, ends);
        if (i == rows.count)
            return;
        text word = entry_batch_text(batch, rows.words, i);
        /* Readers take an empty line for no row at all. */
        if (word.size == 0 && !(tails->has_score || tails->has_blanks || tails->has_status))
            buffer_append_string(out, "\"\"");
        escape_csv(out, word, dialect);
        buffer_append(out, tails->items + (size_t)plans.tail[i] * TAIL_UNIT,
                      (size_t)plans.row_size[i] - SIZE_CAP);
        if (ends != NULL)
            buffer_append(ends, &(uint32_t){(uint32_t)out->size}, sizeof(uint32_t));
    }
}

static void write_rows(const row_tails *tails, const csv_dialect *dialect, const entry_batch *batch,
                       buffer *out, buffer *ends) {
    text_spans words;
    verdict verdicts[BATCH_ENTRIES];
    dense_rows rows = {batch->bytes.data, entry_batch_selected_spans(batch, &batch->words, &words),
                       entry_batch_selected_verdicts(batch, verdicts), batch->selected.count};
    write_dense_rows(tails, dialect, batch, rows, out, ends);
}

const tail_writer VECTOR_SYMBOL(tail_writer) = {write_rows};
