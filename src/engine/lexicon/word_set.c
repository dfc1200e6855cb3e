/* Vector code looks most keys up. The long ones, and those that must be added, are taken one by one. */
#include "engine/lexicon/word_set.h"

#include "core/base/huge_pages.h"
#include "core/base/number.h"
#include "engine/lexicon/buckets.h"

enum { MAX_USED_SLOTS = 3, MIN_BUCKETS = 64 };

static size_t bytes_per_bucket(const word_set *self) {
    return sizeof(key_bucket) + (self->keeps_values ? BUCKET_SLOTS * sizeof(uint64_t) : 0);
}

word_set *word_set_new(unsigned threads, isa which) {
    word_set *self = aligned_calloc(1, sizeof *self);
    if (self != NULL) {
        self->isa = which;
        self->memory = SIZE_MAX;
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

void word_set_clear(word_set *self) {
    for (word_set_part *part = self->parts; part < self->parts + self->part_count; part++) {
        if (part->count > 0)
            memset(part->buckets, 0, part->bucket_count * bytes_per_bucket(self));
        arena_reset(&part->long_keys);
        part->count = 0;
    }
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

static inline bool holds(const key_bucket *bucket, const tile_key *key) {
    if (__builtin_expect(tile_key_is_long(key), 0))
        return find_slot(bucket, key) != NULL;
    bool found = false;
#pragma GCC unroll 4
    for (const tile_key *slot = bucket->slots; slot < bucket->slots + BUCKET_SLOTS; slot++)
        found |= ((slot->halves[0] ^ key->halves[0]) | (slot->halves[1] ^ key->halves[1])) == 0;
    return found;
}

/* Returns whether the part has the key, from *bucket on. That is left where the key is, or belongs. */
static inline bool find(const word_set_part *self, const tile_key *key, key_bucket **bucket) {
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
static bool move_keys(const word_set *self, const word_set_part *from, word_set_part *to,
                      const monitor *watcher, tilesift_error *error) {
    enum { BUCKETS_PER_CHECK = 1 << 16, LEAD = 16 };
    for (size_t i = 0; i < from->bucket_count; i++) {
        if (i % BUCKETS_PER_CHECK == 0 && monitor_cancelled(watcher))
            return monitor_check(watcher, error);
        const tile_key *slots = from->buckets[i].slots;
        for (size_t slot = 0;
             from->long_keys.taken > 0 && i + LEAD < from->bucket_count && slot < BUCKET_SLOTS; slot++) {
            const tile_key *soon = &from->buckets[i + LEAD].slots[slot];
            __builtin_prefetch(tile_key_is_long(soon) ? soon->apart.data : (const char *)soon);
        }
        for (const tile_key *key = slots; key < slots + BUCKET_SLOTS && key->bytes[KEY_TAG] != TAG_NONE;
             key++) {
            key_bucket *bucket = first_bucket(to, key_hash(key) << self->shared_bits);
            while (bucket_is_full(bucket))
                bucket = next_bucket(to, bucket);
            const tile_key *moved = put(bucket, key);
            if (to->values != NULL)
                *value_of(to, moved) = *value_of(from, key);
        }
    }
    return true;
}

static size_t memory_of_part(const word_set *self, const word_set_part *part) {
    return part->bucket_count * bytes_per_bucket(self) + part->long_keys.taken + part->owner_bytes;
}

/* While a set fits a cache it grows fourfold. Then it grows to hold the keys that the rest of the list will
 * bring, if they keep coming at the latest rate. So its keys seldom move. */
static size_t choose_bucket_count(const word_set *self, const word_set_part *part) {
    enum { CACHED_BUCKETS = 1 << 18, MAX_GROWTH = 8 };
    size_t count = part->bucket_count;
    if (count < CACHED_BUCKETS / self->part_count)
        return MIN(MAX(4 * count, MIN_BUCKETS), CACHED_BUCKETS / self->part_count);
    if (self->list_bytes <= part->bytes_read || part->bytes_read == part->earlier_bytes_read)
        return 2 * count;
    double rate =
        (double)(part->count - part->earlier_count) / (double)(part->bytes_read - part->earlier_bytes_read);
    double keys = 1.1 * ((double)part->count + rate * (double)(self->list_bytes - part->bytes_read));
    return MAX((size_t)MIN(keys / MAX_USED_SLOTS, (double)(MAX_GROWTH * count)), count + count / 2);
}

static bool grow(const word_set *self, word_set_part *part, size_t bucket_count, const monitor *watcher,
                 tilesift_error *error) {
    word_set_part grown = *part;
    size_t size = bucket_count * bytes_per_bucket(self);
    size_t alignment = size >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    grown.allocation = bucket_count <= MIN(UINT32_MAX, SIZE_MAX / 2 / bytes_per_bucket(self))
                           ? calloc(1, size + alignment)
                           : NULL;
    if (grown.allocation == NULL)
        return error_memory(error);
    grown.bucket_count = bucket_count;
    grown.buckets =
        (key_bucket *)(void *)((char *)grown.allocation + -(uintptr_t)grown.allocation % alignment);
    grown.values = self->keeps_values ? (uint64_t *)(void *)(grown.buckets + bucket_count) : NULL;
    grown.earlier_count = part->count;
    grown.earlier_bytes_read = part->bytes_read;
    huge_pages_advise(grown.buckets, size);
    bool moved = move_keys(self, part, &grown, watcher, error);
    free(moved ? part->allocation : grown.allocation);
    if (moved)
        *part = grown;
    return moved;
}

static bool make_room(word_set *self, word_set_part *part, size_t more, const monitor *watcher,
                      tilesift_error *error) {
    size_t share = self->memory / self->part_count;
    size_t used = memory_of_part(self, part);
    size_t keys = part->count + more;
    if (used > share)
        atomic_store(&self->is_full, true);
    if (keys < MAX_USED_SLOTS * part->bucket_count)
        return true;
    /* The old table and the new are in memory together. */
    size_t affordable = (share - MIN(used, share)) / bytes_per_bucket(self);
    size_t fewest = (keys + keys / 4) / MAX_USED_SLOTS + 1;
    if (affordable < fewest) {
        atomic_store(&self->is_full, true);
        if (keys < BUCKET_SLOTS * part->bucket_count / 16 * 15)
            return true;
    }
    return grow(self, part, MAX(MIN(choose_bucket_count(self, part), affordable), fewest), watcher, error);
}

bool word_set_add(word_set *self, size_t part, key_list *list, const monitor *watcher,
                  tilesift_error *error) {
    word_set_part *own = &self->parts[part];
    size_t end = list->first[part + 1];
    if (!make_room(self, own, end - list->first[part], watcher, error))
        return false;
    own->bytes_read += list->stored_bytes;
    for (size_t first = list->first[part]; first < end; first += PROBED_TOGETHER) {
        const tile_key *keys = BUFFER_ITEMS(tile_key, &list->keys) + first;
        uint64_t **found_values =
            self->keeps_values ? BUFFER_ITEMS(uint64_t *, &list->found_values) + first : NULL;
        probe_result probed;
        ISA_CHOOSE(bucket_prober, self->isa)->probe(self, list, first, end, false, true, &probed);
        size_t added = 0;
        for (const uint32_t *i = probed.unsure, *last = i + probed.unsure_count; i < last; i++) {
            tile_key key = keys[*i];
            key_bucket *bucket = probed.buckets[*i];
            bool is_new = BUFFER_ITEMS(bool, &list->answers)[first + *i] = !find(own, &key, &bucket);
            if (is_new && tile_key_is_long(&key) &&
                (key.apart.data = arena_copy(&own->long_keys, tile_key_content(&key))) == NULL)
                return error_memory(error);
            const tile_key *slot = is_new ? put(bucket, &key) : find_slot(bucket, &key);
            if (found_values != NULL)
                found_values[*i] = value_of(own, slot);
            added += is_new;
        }
        own->count += added;
    }
    return true;
}

void word_set_keep_first_values(size_t part, key_list *list) {
    enum { LEAD = 32 };
    uint64_t *values = BUFFER_ITEMS(uint64_t, &list->values);
    uint64_t *const *found = BUFFER_ITEMS(uint64_t *, &list->found_values);
    for (size_t i = list->first[part], end = list->first[part + 1]; i < end; i++) {
        __builtin_prefetch(found[MIN(i + LEAD, end - 1)]);
        if (BUFFER_ITEMS(bool, &list->answers)[i])
            *found[i] = values[i];
        else
            values[i] = *found[i];
    }
}

size_t word_set_memory_used(const word_set *self) {
    size_t used = 0;
    for (size_t part = 0; part < self->part_count; part++)
        used += memory_of_part(self, &self->parts[part]);
    return used;
}

bool word_set_is_empty(const word_set *self) {
    size_t count = 0;
    for (size_t part = 0; part < self->part_count; part++)
        count += self->parts[part].count;
    return count == 0;
}

void word_set_each(const word_set *self, void (*visit)(void *context, const tile_key *key, uint64_t value),
                   void *context) {
    enum { GATHERED = 256 };
    for (const word_set_part *part = self->parts; part < self->parts + self->part_count; part++) {
        const tile_key *slots = (const tile_key *)(void *)part->buckets;
        size_t slot_count = BUCKET_SLOTS * part->bucket_count;
        /* Gathering them first spares a branch on each slot, which could not be predicted. */
        for (size_t first = 0; first < slot_count; first += GATHERED) {
            const tile_key *used[GATHERED];
            size_t count = 0;
            for (size_t slot = first; slot < MIN(first + GATHERED, slot_count); slot++) {
                used[count] = &slots[slot];
                count += slots[slot].bytes[KEY_TAG] != TAG_NONE;
            }
            for (size_t i = 0; i < count; i++)
                visit(context, used[i], self->keeps_values ? *value_of(part, used[i]) : 0);
        }
    }
}

typedef struct {
    text (*extra_of)(const uint64_t *value);
    spool *out;
    buffer chunk;
    tilesift_error *error;
    bool has_failed;
} pouring;

static void pour_chunk(pouring *self) {
    self->has_failed = self->has_failed || !buffer_check(&self->chunk, self->error) ||
                       !spool_add_chunk(self->out, buffer_text(&self->chunk), self->error);
    self->chunk.size = 0;
}

static void pour_key(void *context, const tile_key *key, uint64_t value) {
    pouring *self = context;
    const uint64_t padded[] = {value, 0};
    key_entry_append(&self->chunk, key, MARK_NO_ROW,
                     self->extra_of != NULL ? self->extra_of(padded) : (text){0});
    if (self->chunk.size >= SPOOL_CHUNK_SIZE)
        pour_chunk(self);
}

bool word_set_pour(const word_set *self, text (*extra_of)(const uint64_t *value), spool *out,
                   tilesift_error *error) {
    pouring state = {extra_of, out, {0}, error, false};
    word_set_each(self, pour_key, &state);
    pour_chunk(&state);
    buffer_free(&state.chunk);
    return !state.has_failed;
}

void word_set_look_up(const word_set *self, bool wanted, key_list *list) {
    const tile_key *keys = BUFFER_ITEMS(tile_key, &list->keys);
    const uint64_t *hashes = BUFFER_ITEMS(uint64_t, &list->hashes);
    bool *answers = BUFFER_ITEMS(bool, &list->answers);
    for (size_t first = 0; first < list->count; first += PROBED_TOGETHER) {
        probe_result probed;
        ISA_CHOOSE(bucket_prober, self->isa)->probe(self, list, first, list->count, wanted, false, &probed);
        for (size_t j = 0; j < probed.unsure_count; j++) {
            size_t i = first + probed.unsure[j];
            const word_set_part *part = part_of(self, hashes[i]);
            key_bucket *bucket = probed.buckets[i - first];
            bool found = find(part, &keys[i], &bucket);
            answers[i] = found == wanted;
            if (found && self->keeps_values)
                BUFFER_ITEMS(uint64_t *, &list->found_values)
            [i] = value_of(part, find_slot(bucket, &keys[i]));
        }
    }
}
