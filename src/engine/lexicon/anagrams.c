/* The words of a length are first dealt into bands by the magnitude of their combinations, so that each band
 * can be sorted within the cache. A word's sort key is its combinations, its alphagram and its tiles. */
#include "engine/lexicon/anagrams.h"

#include "core/base/huge_pages.h"
#include "core/base/record_sort.h"
#include "tiles/batch/alphagrams.h"

enum { FRACTION_BITS = 4, BAND_COUNT = 64 << FRACTION_BITS };

typedef struct {
    anagram_index *index;
    word_list *words;
    const tilesift_scorer *scorer;
} builder;

/* The working space for one length. */
typedef struct {
    const builder *shared;
    size_t length;
    uint32_t set_count;
    uint32_t band_ends[BAND_COUNT];
    buffer bands; /* uint16_t, for each word */
    buffer dealt; /* the words, band by band */

    /* For one band at a time. */
    record_sorter sorter;
    arena sort_keys;
    buffer sets;       /* anagram_set */
    buffer alphagrams; /* text, for each set */

    /* For a few words at a time. */
    uint16_t rows[SPELLINGS_AT_ONCE];
    tile_key keys[SPELLINGS_AT_ONCE];
    uint64_t combinations[SPELLINGS_AT_ONCE];
} ranking;

/* Fills `keys` and `combinations` for the words that start at `words`. Returns whether any has a huge number.
 */
static bool take_words(ranking *self, const char *words, size_t count) {
    const tilesift_scorer *scorer = self->shared->scorer;
    for (size_t i = 0; i < count; i++)
        self->keys[i] = tile_key_of((text){words + i * self->length, self->length});
    return ISA_CHOOSE(combinations_counter, scorer->isa)
        ->count(&scorer->binomials, &scorer->set, self->keys, self->rows, self->rows, count,
                self->combinations);
}

/* The exponent and the first bits of the fraction, as in a float. The highest numbers come first. */
static uint16_t band_of(uint64_t combinations) {
    unsigned zeros = (unsigned)__builtin_clzll(combinations | 1);
    return (uint16_t)(zeros << FRACTION_BITS | ~(combinations << zeros << 1) >> (64 - FRACTION_BITS));
}

static bool deal_into_bands(ranking *self) {
    const buffer *words = &self->shared->words->by_length[self->length];
    size_t count = words->size / self->length;
    if (count > UINT32_MAX || !buffer_reserve(&self->bands, count * sizeof(uint16_t)) ||
        !buffer_reserve(&self->dealt, words->size))
        return false;
    huge_pages_advise(self->dealt.data, self->dealt.size = words->size);
    uint16_t *bands = BUFFER_ITEMS(uint16_t, &self->bands);
    uint32_t sizes[BAND_COUNT] = {0};
    for (size_t first = 0; first < count; first += SPELLINGS_AT_ONCE) {
        size_t taken = MIN(count - first, SPELLINGS_AT_ONCE);
        take_words(self, words->data + first * self->length, taken);
        for (size_t i = 0; i < taken; i++)
            sizes[bands[first + i] = band_of(self->combinations[i])]++;
    }
    for (size_t band = 1; band < BAND_COUNT; band++)
        self->band_ends[band] = self->band_ends[band - 1] + sizes[band - 1];
    for (size_t i = 0; i < count; i++)
        memcpy(self->dealt.data + self->band_ends[bands[i]]++ * self->length, words->data + i * self->length,
               self->length);
    return true;
}

/* Bits are inverted, so that the most come first. A huge number starts with its size in limbs, marked so that
 * it comes before all others. Returns the bytes written. */
static size_t encode_combinations(const tilesift_scorer *scorer, const tile_key *word, uint64_t number,
                                  char *to) {
    if (number != COMBINATIONS_HUGE) {
        big_endian_store(to, ~number);
        return sizeof number;
    }
    limb draws[BIG_MAX_LIMBS];
    size_t limbs = count_combinations(&scorer->binomials, &scorer->set, word, draws);
    big_endian_store(to, INT64_MAX - limbs);
    for (size_t i = 1; i <= limbs; i++)
        big_endian_store(to + i * sizeof number, ~(uint64_t)draws[limbs - i]);
    return (limbs + 1) * sizeof number;
}

static bool add_records(ranking *self, size_t first, size_t count) {
    const tilesift_scorer *scorer = self->shared->scorer;
    tile_key alphagrams[SPELLINGS_AT_ONCE];
    sort_record records[SPELLINGS_AT_ONCE];
    bool any_huge = take_words(self, self->dealt.data + first * self->length, count);
    size_t number_size = (any_huge ? BIG_MAX_LIMBS + 1 : 1) * sizeof(uint64_t);
    char *to = arena_take(&self->sort_keys, count * (number_size + 2 * self->length) + KEY_WIDTH);
    if (to == NULL || !ISA_CHOOSE(alphagram_maker, scorer->isa)
                           ->make(self->keys, self->rows, count, alphagrams, &self->sort_keys))
        return false;
    for (size_t i = 0; i < count; i++) {
        records[i] = (sort_record){.key = to};
        to += encode_combinations(scorer, &self->keys[i], self->combinations[i], to);
        to = tiles_copy(to, tile_key_content(&alphagrams[i]));
        to = tiles_copy(to, tile_key_content(&self->keys[i]));
        records[i].key_size = (uint32_t)(to - records[i].key);
    }
    record_sorter_add(&self->sorter, records, count);
    return true;
}

/* Writes a band's words back in order, and notes where its sets and ties start. */
static bool take_sorted_words(ranking *self, uint32_t first, uint32_t end) {
    size_t length = self->length;
    buffer *tie_ends = &self->shared->index->tie_ends[length];
    text last_number = {0};
    self->sets.size = self->alphagrams.size = 0;
    if (!buffer_reserve(&self->sets, (end - first) * sizeof(anagram_set)) ||
        !buffer_reserve(&self->alphagrams, (end - first) * sizeof(text)))
        return false;
    anagram_set *sets = BUFFER_ITEMS(anagram_set, &self->sets);
    text *alphagrams = BUFFER_ITEMS(text, &self->alphagrams);
    size_t count = 0;
    for (uint32_t place = first; place < end; place++) {
        const sort_record *record = record_sorter_at(&self->sorter, place - first);
        text number = {record->key, record->key_size - 2 * length};
        text alphagram = {text_end(number), length};
        memcpy(self->dealt.data + place * length, text_end(alphagram), length);
        if (place == first || number.size != last_number.size || !tiles_equal(number, last_number.data))
            buffer_append(tie_ends, &place, sizeof place);
        last_number = number;
        if (count == 0 || !tiles_equal(alphagram, alphagrams[count - 1].data)) {
            sets[count] =
                (anagram_set){place, 0, ++self->set_count, (uint32_t)BUFFER_COUNT(uint32_t, tie_ends) - 1};
            alphagrams[count++] = alphagram;
        }
        sets[count - 1].count++;
    }
    size_t *largest = &self->shared->index->largest_sets[length];
    for (size_t i = 0; i < count; i++)
        if (sets[i].count > *largest)
            *largest = sets[i].count;
    self->sets.size = count * sizeof *sets;
    return true;
}

static void map_sets(const ranking *self) {
    for (size_t first = 0, all = BUFFER_COUNT(anagram_set, &self->sets); first < all;
         first += SPELLINGS_AT_ONCE) {
        size_t count = MIN(all - first, SPELLINGS_AT_ONCE);
        uint8_t *values[SPELLINGS_AT_ONCE];
        spelling_map_add(&self->shared->index->sets, BUFFER_ITEMS(text, &self->alphagrams) + first, count,
                         values);
        for (size_t i = 0; i < count; i++)
            memcpy(values[i], BUFFER_ITEMS(anagram_set, &self->sets) + first + i, sizeof(anagram_set));
    }
}

static bool rank_band(ranking *self, uint32_t first, uint32_t end, tilesift_error *error) {
    record_sorter_clear(&self->sorter);
    arena_reset(&self->sort_keys);
    for (size_t place = first; place < end; place += SPELLINGS_AT_ONCE)
        if (!add_records(self, place, MIN(end - place, SPELLINGS_AT_ONCE)))
            return error_memory(error);
    if (!record_sorter_sort(&self->sorter, error) || !take_sorted_words(self, first, end))
        return error_memory(error);
    map_sets(self);
    return true;
}

static bool rank_words(ranking *self, tilesift_error *error) {
    buffer *tie_ends = &self->shared->index->tie_ends[self->length];
    if (!deal_into_bands(self))
        return error_memory(error);
    uint32_t count = self->band_ends[BAND_COUNT - 1];
    if (!spelling_map_reserve(&self->shared->index->sets, self->length, count, sizeof(anagram_set), error))
        return false;
    for (uint32_t band = 0, first = 0; band < BAND_COUNT; first = self->band_ends[band++])
        if (first < self->band_ends[band] && !rank_band(self, first, self->band_ends[band], error))
            return false;
    buffer_append(tie_ends, &count, sizeof count);
    buffer_swap(&self->dealt, &self->shared->words->by_length[self->length]);
    return buffer_check(tie_ends, error);
}

static bool add_length(void *context, size_t length, tilesift_error *error) {
    ranking self = {.shared = context, .length = length};
    for (size_t i = 0; i < SPELLINGS_AT_ONCE; i++)
        self.rows[i] = (uint16_t)i;
    bool done = rank_words(&self, error);
    buffer_free(&self.bands);
    buffer_free(&self.dealt);
    record_sorter_free(&self.sorter);
    arena_free(&self.sort_keys);
    buffer_free(&self.sets);
    buffer_free(&self.alphagrams);
    return done;
}

bool anagram_index_build(anagram_index *self, word_list *words, const index_plan *plan,
                         tilesift_error *error) {
    return word_list_each_length(words, plan, add_length, &(builder){self, words, plan->scorer}, error);
}

void anagram_index_free(anagram_index *self) {
    spelling_map_free(&self->sets);
    for (size_t length = 1; length <= MAX_WORD_LENGTH; length++)
        buffer_free(&self->tie_ends[length]);
}
