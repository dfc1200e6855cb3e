#include "core/base/number.h"
#include "core/simd/places.h"
#include "engine/lexicon/buckets.h"

/* A bit for each byte of the bucket that equals the key's. */
VECTOR_INLINE uint64_t compare_bucket(const key_bucket *bucket, const tile_key *key) {
    vector wanted = vector_repeat_row(key->bytes);
    uint64_t equal = 0;
    UNROLLED
    for (size_t at = 0; at < sizeof *bucket; at += VECTOR_LANES)
        equal |= mask_bits(vector_equal(vector_load((const char *)bucket + at), wanted)) << at;
    return equal;
}

/* The lowest bit that is set is the last of the slot whose 16 are all set, if there is one. */
VECTOR_INLINE uint64_t equal_slots(uint64_t equal) {
    const uint64_t lowest_bits = 0x0001000100010001;
    return (~equal - lowest_bits) & equal & lowest_bits << 15;
}

typedef struct {
    const word_set *set;
    const uint64_t *hashes;
    const tile_key *keys;
    bool *answers;
    bool wanted;
    key_bucket **buckets;
    uint64_t equal[PROBED_TOGETHER];
    uint8_t states[PROBED_TOGETHER];
} probing;

/* What is known of a key. look_further computes the first three, so their order matters. */
enum { FOUND, ABSENT, FURTHER_ON, LONG_KEY };

VECTOR_INLINE uint8_t state_after(uint8_t found, uint8_t last_tag) {
    return found ? FOUND : last_tag == TAG_NONE ? ABSENT : FURTHER_ON;
}

static void look_in_first_buckets(probing *self, size_t count) {
    const tile_key *keys = self->keys;
    bool *restrict answers = self->answers;
    uint8_t wanted = self->wanted;
    key_bucket *const *buckets = self->buckets;
    uint8_t last_tags[PROBED_TOGETHER];
    uint8_t own_tags[PROBED_TOGETHER];
    _Pragma("GCC unroll 2") for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(buckets[i + PROBE_LEAD], 0, PREFETCH_TO_L2);
        self->equal[i] = compare_bucket(buckets[i], &keys[i]);
        last_tags[i] = buckets[i]->slots[BUCKET_SLOTS - 1].bytes[KEY_TAG];
        own_tags[i] = keys[i].bytes[KEY_TAG];
    }
    for (size_t i = 0; i < count; i++) {
        uint8_t found = equal_slots(self->equal[i]) != 0;
        uint8_t state = state_after(found, last_tags[i]);
        answers[i] = found == wanted;
        self->states[i] = own_tags[i] >= TAG_LONG_TILES ? LONG_KEY : state;
    }
}

VECTOR_INLINE size_t list_in_state(const probing *self, size_t count, uint8_t state, uint32_t *listed) {
    enum { USUAL_PER_WORD = 6 };
    size_t found = 0;
    for (uint32_t first = 0; first < count; first += MASK_BITS) {
        uint64_t bits = 0;
        UNROLLED
        for (size_t lane = 0; lane < MASK_BITS; lane += VECTOR_LANES)
            bits |= mask_bits(vector_equal(vector_load(self->states + first + lane), vector_splat(state)))
                    << lane;
        found += bits_to_places(bits, first, listed + found, USUAL_PER_WORD);
    }
    return found;
}

/* Follows the keys whose buckets were full, a bucket at a time for all of them. */
static void look_further(probing *self, size_t count) {
    uint32_t listed[UNSURE_CAPACITY];
    for (size_t left = list_in_state(self, count, FURTHER_ON, listed); left > 0;) {
        key_bucket *buckets[PROBED_TOGETHER];
        uint64_t equal[PROBED_TOGETHER];
        uint8_t states[PROBED_TOGETHER];
        for (size_t j = 0; j < left; j++)
            __builtin_prefetch(buckets[j] = next_bucket(part_of(self->set, self->hashes[listed[j]]),
                                                        self->buckets[listed[j]]));
        for (size_t j = 0; j < left; j++) {
            equal[j] = compare_bucket(buckets[j], &self->keys[listed[j]]);
            uint8_t found = equal_slots(equal[j]) != 0;
            states[j] = (uint8_t)((ABSENT + bucket_is_full(buckets[j])) & (found - 1));
        }
        size_t still_left = 0;
        for (size_t j = 0; j < left; j++) {
            size_t i = listed[still_left] = listed[j];
            still_left += states[j] == FURTHER_ON;
            self->answers[i] = (states[j] == FOUND) == self->wanted;
            self->states[i] = states[j];
            self->buckets[i] = buckets[j];
            self->equal[i] = equal[j];
        }
        left = still_left;
    }
}

/* An absent key gets the value of a neighbour, which nobody reads. */
static void point_to_values(const probing *self, size_t count, uint64_t **found) {
    for (size_t i = 0; i < count; i++) {
        size_t slot = (size_t)__builtin_ctzll(equal_slots(self->equal[i]) | UINT64_C(1) << 63) / KEY_WIDTH;
        found[i] = value_of(part_of(self->set, self->hashes[i]), self->buckets[i]->slots + slot);
    }
}

static void probe(const word_set *set, key_list *list, size_t first, size_t end, bool wanted, bool adding,
                  probe_result *result) {
    probing self;
    size_t count = MIN(end - first, PROBED_TOGETHER);
    key_bucket **buckets = self.buckets = result->buckets;
    self.set = set;
    self.keys = BUFFER_ITEMS(tile_key, &list->keys) + first;
    self.answers = BUFFER_ITEMS(bool, &list->answers) + first;
    self.wanted = wanted;
    const uint64_t *hashes = self.hashes = BUFFER_ITEMS(uint64_t, &list->hashes) + first;
    size_t known = MIN(end - first, count + PROBE_LEAD);
    if (adding || set->part_count == 1) {
        const word_set_part only = *part_of(set, hashes[0]);
        for (size_t i = 0; i < known; i++)
            buckets[i] = first_bucket(&only, hashes[i]);
    } else {
        for (size_t i = 0; i < known; i++)
            buckets[i] = first_bucket(part_of(set, hashes[i]), hashes[i]);
    }
    for (size_t i = known; i < count + PROBE_LEAD; i++)
        buckets[i] = buckets[0];
    for (size_t i = 0; i < PROBE_LEAD; i++)
        __builtin_prefetch(buckets[i]);
    memset(self.states, FOUND, sizeof self.states);
    look_in_first_buckets(&self, count);
    result->unsure_count = list_in_state(&self, count, LONG_KEY, result->unsure);
    for (const uint32_t *i = result->unsure; i < result->unsure + result->unsure_count; i++) {
        const tile_key *slots = buckets[*i]->slots;
        size_t slot = 0;
        for (size_t other = 1; other < BUCKET_SLOTS; other++)
            slot |= other & -(size_t)(slots[other].halves[1] == self.keys[*i].halves[1]);
        __builtin_prefetch(slots[slot].halves[1] == self.keys[*i].halves[1]
                               ? slots[slot].apart.data
                               : (const char *)(buckets[*i] + 1));
    }
    look_further(&self, count);
    if (set->keeps_values)
        point_to_values(&self, count, BUFFER_ITEMS(uint64_t *, &list->found_values) + first);
    if (adding)
        result->unsure_count += list_in_state(&self, count, ABSENT, result->unsure + result->unsure_count);
}

const bucket_prober VECTOR_SYMBOL(bucket_prober) = {probe};
