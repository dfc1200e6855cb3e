/* One sort does it all. A word's sort key is its combinations, its alphagram and its tiles. */
#include "lexicon/anagrams.h"

#include "base/record_sort.h"
#include "batch/alphagrams.h"

typedef struct {
    anagram_index *index;
    word_list *words;
    const tilesift_scorer *scorer;
} builder;

/* The working space for one length. */
typedef struct {
    const builder *shared;
    size_t length;
    record_sorter sorter;
    arena sort_keys;
    arena long_alphagrams;
    buffer alphagrams; /* of the sets, end to end */
    buffer set_starts; /* uint32_t */
} ranking;

/* Bits are inverted, so that the most come first. A huge number starts with its size in limbs, marked so that
 * it comes before all others. Returns the bytes written. */
static size_t encode_combinations(const tilesift_scorer *scorer, const tile_key *word, uint64_t number,
                                  char *to) {
    if (number != COMBINATIONS_HUGE) {
        big_endian_store(to, ~number);
        return sizeof number;
    }
    limb draws[BIG_MOST_LIMBS];
    size_t limbs = count_combinations(&scorer->binomials, &scorer->set, word, draws);
    big_endian_store(to, INT64_MAX - limbs);
    for (size_t i = 1; i <= limbs; i++)
        big_endian_store(to + i * sizeof number, ~(uint64_t)draws[limbs - i]);
    return (limbs + 1) * sizeof number;
}

static bool add_records(ranking *self, size_t first, size_t count) {
    const tilesift_scorer *scorer = self->shared->scorer;
    size_t length = self->length;
    uint16_t rows[SPELLINGS_AT_ONCE];
    tile_key words[SPELLINGS_AT_ONCE];
    tile_key alphagrams[SPELLINGS_AT_ONCE];
    uint64_t combinations[SPELLINGS_AT_ONCE];
    sort_record records[SPELLINGS_AT_ONCE];
    for (uint16_t i = 0; i < SPELLINGS_AT_ONCE; i++) {
        rows[i] = i;
        words[i] =
            i < count ? tile_key_of(word_list_word(self->shared->words, length, first + i)) : (tile_key){0};
    }
    arena_reset(&self->long_alphagrams);
    bool any_huge = ISA_CHOOSE(combinations_counter, scorer->isa)
                        ->count(&scorer->binomials, &scorer->set, words, rows, rows, count, combinations);
    size_t number_size = (any_huge ? BIG_MOST_LIMBS + 1 : 1) * sizeof(uint64_t);
    char *to = arena_take(&self->sort_keys, count * (number_size + 2 * length) + KEY_WIDTH);
    if (to == NULL || !ISA_CHOOSE(alphagram_maker, scorer->isa)
                           ->make(words, rows, count, alphagrams, &self->long_alphagrams))
        return false;
    for (size_t i = 0; i < count; i++) {
        records[i] = (sort_record){.key = to};
        to += encode_combinations(scorer, &words[i], combinations[i], to);
        to = tiles_copy(to, tile_key_content(&alphagrams[i]));
        to = tiles_copy(to, tile_key_content(&words[i]));
        records[i].key_size = (uint32_t)(to - records[i].key);
    }
    record_sorter_add(&self->sorter, records, count);
    return true;
}

/* Writes the words back in order, and notes where sets and ties start. */
static bool take_sorted_words(ranking *self, uint32_t count) {
    enum { LEAD = 16 };
    size_t length = self->length;
    buffer *tie_ends = &self->shared->index->tie_ends[length];
    char *to = self->shared->words->by_length[length].data;
    text last_number = {0};
    text last_alphagram = {0};
    for (uint32_t place = 0; place < count; place++) {
        if (count - place > 2 * LEAD) {
            __builtin_prefetch(record_sorter_at(&self->sorter, place + 2 * LEAD));
            __builtin_prefetch(record_sorter_at(&self->sorter, place + LEAD)->key);
        }
        const sort_record *record = record_sorter_at(&self->sorter, place);
        text number = {record->key, record->key_size - 2 * length};
        text alphagram = {text_end(number), length};
        to = tiles_copy(to, (text){text_end(alphagram), length});
        if (place > 0 && tiles_equal(alphagram, last_alphagram.data))
            continue;
        if (number.size != last_number.size || !tiles_equal(number, last_number.data))
            buffer_append(tie_ends, &place, sizeof place);
        buffer_append(&self->set_starts, &place, sizeof place);
        buffer_append_padded(&self->alphagrams, alphagram, KEY_WIDTH);
        last_number = number;
        last_alphagram = alphagram;
    }
    buffer_append(tie_ends, &count, sizeof count);
    buffer_append(&self->set_starts, &count, sizeof count);
    return !tie_ends->failed && !self->set_starts.failed && !self->alphagrams.failed;
}

static bool map_sets(const ranking *self, tilesift_error *error) {
    spelling_map *sets = &self->shared->index->sets;
    const uint32_t *starts = BUFFER_ITEMS(uint32_t, &self->set_starts);
    size_t set_count = self->alphagrams.size / self->length;
    /* Sets are looked up far more often than hooks are added, so they get more room than they need. */
    if (!spelling_map_reserve(sets, self->length, set_count + set_count / 4, sizeof(anagram_set), error))
        return false;
    for (size_t first = 0; first < set_count; first += SPELLINGS_AT_ONCE) {
        size_t count = MIN(set_count - first, SPELLINGS_AT_ONCE);
        text alphagrams[SPELLINGS_AT_ONCE];
        uint8_t *values[SPELLINGS_AT_ONCE];
        for (size_t i = 0; i < count; i++)
            alphagrams[i] = (text){self->alphagrams.data + (first + i) * self->length, self->length};
        spelling_map_add(sets, alphagrams, count, values);
        for (size_t i = 0, set = first; i < count; i++, set++)
            memcpy(values[i], &(anagram_set){starts[set], starts[set + 1] - starts[set], (uint32_t)set + 1},
                   sizeof(anagram_set));
    }
    return true;
}

static bool sort_words(ranking *self, tilesift_error *error) {
    size_t count = word_list_count(self->shared->words, self->length);
    for (size_t first = 0; first < count; first += SPELLINGS_AT_ONCE)
        if (!add_records(self, first, MIN(count - first, SPELLINGS_AT_ONCE)))
            return error_memory(error);
    return record_sorter_sort(&self->sorter, error) &&
           (take_sorted_words(self, (uint32_t)count) || error_memory(error));
}

static bool add_length(void *context, size_t length, tilesift_error *error) {
    ranking self = {.shared = context, .length = length};
    bool sorted = sort_words(&self, error);
    record_sorter_free(&self.sorter);
    arena_free(&self.sort_keys);
    arena_free(&self.long_alphagrams);
    bool done = sorted && map_sets(&self, error);
    buffer_free(&self.alphagrams);
    buffer_free(&self.set_starts);
    return done;
}

bool anagram_index_build(anagram_index *self, word_list *words, const index_plan *plan,
                         tilesift_error *error) {
    return word_list_each_length(words, plan, add_length, &(builder){self, words, plan->scorer}, error);
}

void anagram_index_free(anagram_index *self) {
    spelling_map_free(&self->sets);
    for (size_t length = 1; length <= LONGEST_WORD; length++)
        buffer_free(&self->tie_ends[length]);
}

range anagram_index_find_tie(const anagram_index *self, size_t length, uint64_t rank) {
    const uint32_t *before = BUFFER_ITEMS(uint32_t, &self->tie_ends[length]);
    for (size_t left = BUFFER_COUNT(uint32_t, &self->tie_ends[length]); left > 1; left -= left / 2)
        before += before[left / 2] < rank ? left / 2 : 0;
    return (range){before[0] + 1U, before[1]};
}
