/* An item is one number: some bits of a record's key, above the record's place. The bits are the highest in
 * which the keys differ. Items are sorted by radix, and each group that ties is sorted again by the bits that
 * follow. */
#include "core/base/record_sort.h"

#include "core/base/byte_order.h"
#include "core/base/load_first.h"
#include "core/base/number.h"

enum { FEW_ITEMS = 24, MAX_DIGIT_BITS = 11, MAX_PASSES = 4, WORD = sizeof(uint64_t) };

typedef struct {
    const sort_record *records;
    const uint64_t *heads;
    unsigned place_bits;
    uint64_t place_mask;
    uint32_t (*counts)[1 << MAX_DIGIT_BITS];
} sorting;

static unsigned bit_width(uint64_t number) {
    return 64 - (unsigned)__builtin_clzll(number | 1);
}

/* The key's eight bytes from `depth` on, padded with zeros. */
static inline uint64_t key_word(const sort_record *record, size_t depth) {
    static const uint64_t kept[WORD + 1] = {0,
                                            UINT64_MAX << 56,
                                            UINT64_MAX << 48,
                                            UINT64_MAX << 40,
                                            UINT64_MAX << 32,
                                            UINT64_MAX << 24,
                                            UINT64_MAX << 16,
                                            UINT64_MAX << 8,
                                            UINT64_MAX};
    return big_endian_word(record->key + depth) & kept[MIN(record->key_size - depth, WORD)];
}

void record_sorter_add(record_sorter *self, const sort_record *records, size_t count) {
    if (!buffer_reserve(&self->heads, count * WORD))
        return;
    uint64_t *restrict heads = (uint64_t *)(void *)buffer_end(&self->heads);
    for (size_t i = 0; i < count; i++)
        heads[i] = key_word(&records[i], 0);
    self->heads.size += count * WORD;
    buffer_append(&self->records, records, count * sizeof *records);
}

static void insertion_sort(uint64_t *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint64_t moved = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1] > moved; place--)
            items[place] = items[place - 1];
        items[place] = moved;
    }
}

static void scatter(const uint64_t *restrict from, uint64_t *restrict to, size_t count,
                    uint32_t *restrict next, unsigned shift, uint64_t mask) {
    enum { TOGETHER = 6 };
    size_t done = 0;
    for (; done + TOGETHER <= count; done += TOGETHER) {
        uint64_t items[TOGETHER];
        uint32_t places[TOGETHER];
        for (size_t i = 0; i < TOGETHER; i++)
            items[i] = from[done + i];
        for (size_t i = 0; i < TOGETHER; i++)
            places[i] = next[items[i] >> shift & mask]++;
        LOADS_END_HERE();
        for (size_t i = 0; i < TOGETHER; i++)
            to[places[i]] = items[i];
    }
    for (; done < count; done++)
        to[next[from[done] >> shift & mask]++] = from[done];
}

static inline __attribute__((always_inline)) void
count_digits(const sorting *self, const uint64_t *items, size_t count, unsigned passes, unsigned digit_bits) {
    uint64_t mask = (UINT64_C(1) << digit_bits) - 1;
    uint32_t(*counts)[1 << MAX_DIGIT_BITS] = self->counts;
    unsigned place_bits = self->place_bits;
    for (size_t i = 0; i < count; i++) {
        uint64_t digits = items[i] >> place_bits;
        for (unsigned pass = 0; pass < passes; pass++, digits >>= digit_bits)
            counts[pass][digits & mask]++;
    }
}

static void radix_sort(const sorting *self, uint64_t *items, uint64_t *spare, size_t count, unsigned passes,
                       unsigned digit_bits) {
    for (unsigned pass = 0; pass < passes; pass++)
        memset(self->counts[pass], 0, sizeof(uint32_t) << digit_bits);
    if (passes == MAX_PASSES)
        count_digits(self, items, count, MAX_PASSES, digit_bits);
    else
        count_digits(self, items, count, passes, digit_bits);
    for (unsigned pass = 0; pass < passes; pass++) {
        uint32_t *next = self->counts[pass];
        for (uint32_t digit = 0, start = 0; digit < 1U << digit_bits; digit++) {
            uint32_t size = next[digit];
            next[digit] = start;
            start += size;
        }
        scatter(pass % 2 ? spare : items, pass % 2 ? items : spare, count, next,
                self->place_bits + pass * digit_bits, (UINT64_C(1) << digit_bits) - 1);
    }
    if (passes % 2 == 1)
        memcpy(items, spare, count * sizeof *items);
}

typedef struct {
    uint64_t lowest;
    uint64_t highest;
    uint64_t differing; /* the bits in which any two do */
} word_range;

static inline word_range load_words(const sorting *self, const uint64_t *restrict items,
                                    uint64_t *restrict words, size_t count, size_t depth) {
    word_range found = {UINT64_MAX, 0, 0};
    uint64_t in_all = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        size_t place = items[i] & self->place_mask;
        uint64_t word = words[i] = depth == 0 ? self->heads[place] : key_word(&self->records[place], depth);
        found = (word_range){MIN(found.lowest, word), MAX(found.highest, word), found.differing | word};
        in_all &= word;
    }
    found.differing ^= in_all;
    return found;
}

/* Sorts by as many of the words' bits as is worth while. Returns whether that was all that differ. */
static bool sort_by_words(const sorting *self, uint64_t *restrict items, uint64_t *restrict words,
                          size_t count, word_range spread) {
    unsigned width = bit_width(spread.highest - spread.lowest);
    unsigned wanted = width - (unsigned)__builtin_ctzll(spread.differing);
    unsigned widest_digit = MIN(bit_width(count), MAX_DIGIT_BITS);
    unsigned bits = MIN(wanted, 64 - self->place_bits);
    bits = count > FEW_ITEMS ? MIN(bits, MAX_PASSES * widest_digit) : bits;
    for (size_t i = 0; i < count; i++)
        items[i] =
            (words[i] - spread.lowest) >> (width - bits) << self->place_bits | (items[i] & self->place_mask);
    unsigned passes = (bits + widest_digit - 1) / widest_digit;
    if (count > FEW_ITEMS)
        radix_sort(self, items, words, count, passes, (bits + passes - 1) / passes);
    else
        insertion_sort(items, count);
    return bits == wanted;
}

/* The items' keys are equal in their first `depth` bytes, and their places are rising. */
static void sort_ties(const sorting *self, uint64_t *items, uint64_t *spare, size_t count, size_t depth) {
    word_range spread = {0};
    if (depth == 0 && (spread = load_words(self, items, spare, count, 0)).differing == 0)
        depth = WORD;
    while (spread.differing == 0) {
        /* If one key has ended, so have all, as none is the start of another. */
        if (depth >= self->records[items[0] & self->place_mask].key_size)
            return;
        spread = load_words(self, items, spare, count, depth);
        depth += spread.differing == 0 ? WORD : 0;
    }
    depth += sort_by_words(self, items, spare, count, spread) ? WORD : 0;
    uint64_t place_mask = self->place_mask;
    for (size_t start = 0; start + 1 < count; start++) {
        if ((items[start] ^ items[start + 1]) > place_mask)
            continue;
        size_t end = start + 2;
        while (end < count && (items[start] ^ items[end]) <= place_mask)
            end++;
        sort_ties(self, items + start, spare + start, end - start, depth);
        start = end - 1;
    }
}

bool record_sorter_sort(record_sorter *self, tilesift_error *error) {
    size_t count = record_sorter_count(self);
    sorting state = {BUFFER_ITEMS(sort_record, &self->records), BUFFER_ITEMS(uint64_t, &self->heads),
                     bit_width(count), 0, NULL};
    if (self->records.failed || self->heads.failed || count > UINT32_MAX ||
        !buffer_reserve(&self->order, count * WORD) || !buffer_reserve(&self->spare, count * WORD) ||
        !buffer_reserve(&self->counts, MAX_PASSES * sizeof *state.counts))
        return error_memory(error);
    state.place_mask = (UINT64_C(1) << state.place_bits) - 1;
    state.counts = (void *)self->counts.data;
    uint64_t *items = BUFFER_ITEMS(uint64_t, &self->order);
    for (size_t i = 0; i < count; i++)
        items[i] = i;
    if (count > 1)
        sort_ties(&state, items, BUFFER_ITEMS(uint64_t, &self->spare), count, 0);
    self->place_mask = state.place_mask;
    return true;
}

void record_sorter_free(record_sorter *self) {
    buffer_free(&self->records);
    buffer_free(&self->heads);
    buffer_free(&self->order);
    buffer_free(&self->spare);
    buffer_free(&self->counts);
}
