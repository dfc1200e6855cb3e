/* Vector code looks most keys up. The long ones, and those that must be added, are taken one by one. */
#include "engine/lexicon/word_set.h"

#include "core/base/huge_pages.h"
#include "core/base/number.h"
#include "engine/lexicon/buckets.h"

enum { MAX_USED_SLOTS = 3, MIN_BUCKET_BITS = 6 };

word_set *word_set_new(unsigned threads, isa which) {
    word_set *self = aligned_calloc(1, sizeof *self);
    if (self != NULL) {
        self->isa = which;
        self->part_count = MIN(threads, WORD_SET_MAX_PARTS);
    }
    return self;
}

void word_set_free(word_set *self) {
    for (size_t part = 0; self != NULL && part < self->part_count; part++) {
        free(self->parts[part].allocation);
        arena_free(&self->parts[part].long_keys);
    }
    free(self);
}

/* NULL if the bucket lacks the key. */
static const tile_key *find_slot(const key_bucket *bucket, const tile_key *key) {
    for (const tile_key *slot = bucket->slots; slot < bucket->slots + BUCKET_SLOTS; slot++)
        if (slot->halves[1] == key->halves[1] &&
            (tile_key_is_long(key) ? memcmp(slot->apart.data, key->apart.data, key->apart.size) == 0
                                   : slot->halves[0] == key->halves[0]))
            return slot;
    return NULL;
}

static inline uint64_t *value_of(const word_set_part *self, const tile_key *slot) {
    return self->values + (slot - self->buckets->slots);
}

static inline bool holds(const key_bucket *bucket, const tile_key *key) {
    if (__builtin_expect(tile_key_is_long(key), 0))
        return find_slot(bucket, key) != NULL;
    bool found = false;
#pragma GCC unroll 4
    for (const tile_key *slot = bucket->slots; slot < bucket->slots + BUCKET_SLOTS; slot++)
        found |= ((slot->halves[0] ^ key->halves[0]) | (slot->halves[1] ^ key->halves[1])) == 0;
    return found;
}

/* Returns whether the part has the key. If not, *bucket is where it belongs. */
static inline bool find(const word_set_part *self, const tile_key *key, uint64_t hash, key_bucket **bucket) {
    *bucket = first_bucket(self, hash);
    bool found = holds(*bucket, key);
    while (__builtin_expect(!found & bucket_is_full(*bucket), 0)) {
        *bucket = next_bucket(self, *bucket);
        found = holds(*bucket, key);
    }
    return found;
}

static inline const tile_key *put(key_bucket *bucket, const tile_key *key) {
    size_t used = 0;
    for (size_t slot = 0; slot + 1 < BUCKET_SLOTS; slot++)
        used += bucket->slots[slot].bytes[KEY_TAG] != TAG_NONE;
    bucket->slots[used] = *key;
    return &bucket->slots[used];
}

/* The high bits of a hash choose its bucket, so both tables are gone through in order. */
static bool move_keys(const word_set_part *from, word_set_part *to, const monitor *watcher,
                      tilesift_error *error) {
    enum { BUCKETS_PER_CHECK = 1 << 16 };
    for (size_t i = 0; from->buckets != NULL && i < (size_t)1 << from->bucket_bits; i++) {
        if (i % BUCKETS_PER_CHECK == 0 && monitor_cancelled(watcher))
            return monitor_check(watcher, error);
        const tile_key *slots = from->buckets[i].slots;
        for (const tile_key *key = slots; key < slots + BUCKET_SLOTS && key->bytes[KEY_TAG] != TAG_NONE;
             key++) {
            key_bucket *bucket = first_bucket(to, key_hash(key));
            while (bucket_is_full(bucket))
                bucket = next_bucket(to, bucket);
            const tile_key *moved = put(bucket, key);
            if (to->values != NULL)
                *value_of(to, moved) = *value_of(from, key);
        }
    }
    return true;
}

static bool make_room(word_set_part *self, size_t more, bool keeps_values, const monitor *watcher,
                      tilesift_error *error) {
    enum { QUICK_GROWTH_BITS = 18 };
    word_set_part grown = *self;
    grown.bucket_bits = MAX(self->bucket_bits, MIN_BUCKET_BITS);
    /* While it is small, a table grows fourfold, so that its keys move less often. */
    while (((size_t)MAX_USED_SLOTS << grown.bucket_bits) < self->count + more)
        grown.bucket_bits += grown.bucket_bits < QUICK_GROWTH_BITS ? 2 : 1;
    if (grown.bucket_bits == self->bucket_bits)
        return true;
    size_t size = sizeof(key_bucket) << grown.bucket_bits;
    size_t alignment = size >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    size_t values_size = keeps_values ? size / sizeof(tile_key) * sizeof *grown.values : 0;
    grown.allocation = size > 0 ? calloc(1, size + values_size + alignment) : NULL;
    if (grown.allocation == NULL)
        return error_memory(error);
    grown.buckets =
        (key_bucket *)(void *)((char *)grown.allocation + -(uintptr_t)grown.allocation % alignment);
    grown.values = keeps_values ? (uint64_t *)(void *)((char *)grown.buckets + size) : NULL;
    huge_pages_advise(grown.buckets, size + values_size);
    bool moved = move_keys(self, &grown, watcher, error);
    free(moved ? self->allocation : grown.allocation);
    if (moved)
        *self = grown;
    return moved;
}

bool word_set_add(word_set *self, size_t part, key_list *list, const monitor *watcher,
                  tilesift_error *error) {
    word_set_part *own = &self->parts[part];
    const uint64_t *hashes = BUFFER_ITEMS(uint64_t, &list->hashes);
    if (!make_room(own, list->first[part + 1] - list->first[part], self->keeps_values, watcher, error))
        return false;
    for (size_t first = list->first[part]; first < list->first[part + 1]; first += PROBED_TOGETHER) {
        uint32_t unsure[UNSURE_CAPACITY];
        size_t count = ISA_CHOOSE(bucket_prober, self->isa)
                           ->probe(self, list, first, list->first[part + 1], false, true, unsure);
        for (const uint32_t *i = unsure; i < unsure + count; i++) {
            tile_key key = BUFFER_ITEMS(tile_key, &list->keys)[*i];
            key_bucket *bucket;
            if (find(own, &key, hashes[*i], &bucket)) {
                BUFFER_ITEMS(bool, &list->answers)[*i] = false;
                continue;
            }
            if (tile_key_is_long(&key) &&
                (key.apart.data = arena_copy(&own->long_keys, tile_key_content(&key))) == NULL)
                return error_memory(error);
            put(bucket, &key);
            own->count++;
        }
    }
    return true;
}

void word_set_find_values(const word_set *self, const key_list *list, const uint32_t *places, size_t count,
                          uint64_t **found) {
    for (size_t i = 0; i < count; i++) {
        const tile_key *key = BUFFER_ITEMS(tile_key, &list->keys) + places[i];
        uint64_t hash = BUFFER_ITEMS(uint64_t, &list->hashes)[places[i]];
        const word_set_part *part = part_of(self, hash);
        key_bucket *bucket;
        find(part, key, hash, &bucket);
        size_t slot = 0;
        if (tile_key_is_long(key))
            slot = (size_t)(find_slot(bucket, key) - bucket->slots);
        for (size_t other = 1; other < BUCKET_SLOTS; other++)
            slot |= other & -(size_t)(((bucket->slots[other].halves[0] ^ key->halves[0]) |
                                       (bucket->slots[other].halves[1] ^ key->halves[1])) == 0);
        __builtin_prefetch(found[i] = value_of(part, bucket->slots + slot));
    }
}

size_t word_set_find_next_values(const word_set *self, const key_list *list, size_t first, size_t end,
                                 uint64_t *found[VALUES_AT_ONCE]) {
    uint32_t places[VALUES_AT_ONCE];
    size_t count = MIN(end - first, VALUES_AT_ONCE);
    for (size_t i = 0; i < count; i++)
        places[i] = (uint32_t)(first + i);
    word_set_find_values(self, list, places, count, found);
    return count;
}

void word_set_keep_first_values(word_set *self, size_t part, key_list *list) {
    uint64_t *values = BUFFER_ITEMS(uint64_t, &list->values);
    for (size_t first = list->first[part], end = list->first[part + 1], count; first < end; first += count) {
        uint64_t *found[VALUES_AT_ONCE];
        count = word_set_find_next_values(self, list, first, end, found);
        for (size_t i = 0; i < count; i++)
            if (BUFFER_ITEMS(bool, &list->answers)[first + i])
                *found[i] = values[first + i];
            else
                values[first + i] = *found[i];
    }
}

bool word_set_is_empty(const word_set *self) {
    size_t count = 0;
    for (size_t part = 0; part < self->part_count; part++)
        count += self->parts[part].count;
    return count == 0;
}

void word_set_each(const word_set *self, void (*visit)(void *context, const tile_key *key), void *context) {
    enum { GATHERED = 256 };
    for (const word_set_part *part = self->parts; part < self->parts + self->part_count; part++) {
        const tile_key *slots = (const tile_key *)(void *)part->buckets;
        size_t slot_count = slots != NULL ? (size_t)BUCKET_SLOTS << part->bucket_bits : 0;
        /* Gathering them first spares a branch on each slot, which could not be predicted. */
        for (size_t first = 0; first < slot_count; first += GATHERED) {
            const tile_key *used[GATHERED];
            size_t count = 0;
            for (size_t slot = first; slot < MIN(first + GATHERED, slot_count); slot++) {
                used[count] = &slots[slot];
                count += slots[slot].bytes[KEY_TAG] != TAG_NONE;
            }
            for (size_t i = 0; i < count; i++)
                visit(context, used[i]);
        }
    }
}

void word_set_look_up(const word_set *self, bool wanted, key_list *list) {
    const tile_key *keys = BUFFER_ITEMS(tile_key, &list->keys);
    const uint64_t *hashes = BUFFER_ITEMS(uint64_t, &list->hashes);
    bool *answers = BUFFER_ITEMS(bool, &list->answers);
    for (size_t first = 0; first < list->count; first += PROBED_TOGETHER) {
        uint32_t unsure[UNSURE_CAPACITY];
        size_t count = ISA_CHOOSE(bucket_prober, self->isa)
                           ->probe(self, list, first, list->count, wanted, false, unsure);
        key_bucket *bucket;
        for (const uint32_t *i = unsure; i < unsure + count; i++)
            answers[*i] = wanted == find(part_of(self, hashes[*i]), &keys[*i], hashes[*i], &bucket);
    }
}
