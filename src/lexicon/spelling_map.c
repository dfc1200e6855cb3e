/* Open addressing. No tile is 0, so a slot that starts with one is empty. The tables are far larger than the
 * caches, so the first slots of all the spellings are fetched before any is compared. */
#include "lexicon/spelling_map.h"

#include "base/aligned.h"
#include "base/huge_pages.h"
#include "lexicon/key_hash.h"

bool spelling_map_reserve(spelling_map *self, size_t length, size_t most, size_t value_size,
                          tilesift_error *error) {
    spelling_table *table = &self->by_length[length];
    size_t slot_count = most + most / 3 + 1;
    size_t slot_size = length + value_size;
    /* The spare slots let a wide load start in the last one. */
    table->slots = slot_count <= UINT32_MAX ? calloc(slot_count + KEY_WIDTH, slot_size) : NULL;
    if (table->slots == NULL)
        return error_memory(error);
    huge_pages_advise(table->slots, slot_count * slot_size);
    table->slot_count = slot_count;
    table->slot_size = slot_size;
    return true;
}

void spelling_map_free(spelling_map *self) {
    for (size_t length = 0; length <= LONGEST_WORD; length++)
        free(self->by_length[length].slots);
}

/* NULL where there is no table. */
static inline void find_first_slots(const spelling_map *self, const text *spellings, size_t count,
                                    uint8_t **slots) {
    for (size_t i = 0; i < count; i++) {
        slots[i] = NULL;
        if (spellings[i].size > LONGEST_WORD || self->by_length[spellings[i].size].slots == NULL)
            continue;
        const spelling_table *table = &self->by_length[spellings[i].size];
        tile_key key = tile_key_of(spellings[i]);
        slots[i] = table->slots + ((key_hash(&key) >> 32) * table->slot_count >> 32) * table->slot_size;
        __builtin_prefetch(slots[i], 0, SECOND_LEVEL);
        __builtin_prefetch(slots[i] + CACHE_LINE - 1, 0, SECOND_LEVEL);
    }
}

/* The slot that has the spelling, or else the empty one where it belongs. */
static inline uint8_t *probe(const spelling_map *self, text spelling, uint8_t *slot) {
    const spelling_table *table = &self->by_length[spelling.size];
    const uint8_t *end = table->slots + table->slot_count * table->slot_size;
    while (!((*slot == 0) | tiles_equal(spelling, slot))) {
        slot += table->slot_size;
        slot = slot == end ? table->slots : slot;
    }
    return slot;
}

void spelling_map_add(spelling_map *self, const text *spellings, size_t count, uint8_t **values) {
    find_first_slots(self, spellings, count, values);
    for (size_t i = 0; i < count; i++) {
        uint8_t *slot = probe(self, spellings[i], values[i]);
        memcpy(slot, spellings[i].data, spellings[i].size);
        values[i] = slot + spellings[i].size;
    }
}

void spelling_map_find(const spelling_map *self, const text *spellings, size_t count,
                       const uint8_t **values) {
    static const uint8_t no_value[LARGEST_MAP_VALUE + KEY_WIDTH];
    uint8_t *slots[SPELLINGS_AT_ONCE];
    find_first_slots(self, spellings, count, slots);
    for (size_t i = 0; i < count; i++)
        values[i] = slots[i] != NULL ? probe(self, spellings[i], slots[i]) + spellings[i].size : no_value;
}
