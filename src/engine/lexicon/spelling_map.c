/* Open addressing. No tile is 0, so a slot that starts with one is empty. The tables are far larger than the
 * caches, so slots are fetched a few spellings ahead. */
#include "engine/lexicon/spelling_map.h"

#include "core/base/aligned.h"
#include "core/base/huge_pages.h"
#include "core/base/number.h"
#include "engine/lexicon/key_hash.h"

enum { LEAD = 16, MAX_EXTRA_SLOTS = 1 << 15 };

/* Empty slots end a search sooner, and a small table can afford more of them. */
static size_t count_slots(size_t most) {
    return most + most / 3 + MIN(3 * most, MAX_EXTRA_SLOTS) + 1;
}

size_t spelling_table_size(size_t length, size_t most, size_t value_size) {
    return count_slots(most) * (length + value_size);
}

bool spelling_map_reserve(spelling_map *self, size_t length, size_t most, size_t value_size,
                          tilesift_error *error) {
    spelling_table *table = &self->by_length[length];
    size_t slot_count = count_slots(most);
    size_t slot_size = length + value_size;
    /* The spare slots let a wide load start in the last one. */
    table->slots = slot_count <= UINT32_MAX ? calloc(slot_count + KEY_WIDTH, slot_size) : NULL;
    if (table->slots == NULL)
        return error_memory(error);
    huge_pages_advise(table->slots, slot_count * slot_size);
    /* A page that was read first would be mapped to shared zeros, and then again by the first write. */
    for (size_t at = 0; at < slot_count * slot_size; at += SMALL_PAGE)
        ((volatile uint8_t *)table->slots)[at] = 0;
    table->slot_count = slot_count;
    table->slot_size = slot_size;
    return true;
}

void spelling_map_free(spelling_map *self) {
    for (size_t length = 0; length <= MAX_WORD_LENGTH; length++)
        free(self->by_length[length].slots);
}

/* NULL where there is no table. */
static inline uint8_t *fetch_first_slot(const spelling_map *self, text spelling) {
    if (spelling.size > MAX_WORD_LENGTH || self->by_length[spelling.size].slots == NULL)
        return NULL;
    const spelling_table *table = &self->by_length[spelling.size];
    tile_key key = tile_key_of(spelling);
    uint8_t *slot = table->slots + ((key_hash(&key) >> 32) * table->slot_count >> 32) * table->slot_size;
    __builtin_prefetch(slot, 0, PREFETCH_TO_L2);
    __builtin_prefetch(slot + CACHE_LINE, 0, PREFETCH_TO_L2);
    return slot;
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
    for (size_t ahead = 0; ahead < count + LEAD; ahead++) {
        if (ahead < count)
            values[ahead] = fetch_first_slot(self, spellings[ahead]);
        if (ahead < LEAD)
            continue;
        text spelling = spellings[ahead - LEAD];
        uint8_t *slot = probe(self, spelling, values[ahead - LEAD]);
        memcpy(slot, spelling.data, spelling.size);
        values[ahead - LEAD] = slot + spelling.size;
    }
}

void spelling_map_find(const spelling_map *self, const text *spellings, size_t count,
                       const uint8_t **values) {
    static const uint8_t no_value[MAX_MAP_VALUE + KEY_WIDTH];
    uint8_t *slots[SPELLINGS_AT_ONCE];
    for (size_t ahead = 0; ahead < count + LEAD; ahead++) {
        if (ahead < count)
            slots[ahead] = fetch_first_slot(self, spellings[ahead]);
        if (ahead < LEAD)
            continue;
        size_t i = ahead - LEAD;
        values[i] = slots[i] != NULL ? probe(self, spellings[i], slots[i]) + spellings[i].size : no_value;
    }
}

size_t spelling_map_find_rows(const spelling_map *self, const entry_batch *batch, size_t first,
                              const uint8_t **values) {
    size_t count = MIN(batch->selected.count - first, SPELLINGS_AT_ONCE);
    text spellings[SPELLINGS_AT_ONCE];
    for (size_t i = 0; i < count; i++)
        spellings[i] = tile_key_content(&batch->keys[batch->selected.rows[first + i]]);
    spelling_map_find(self, spellings, count, values);
    return count;
}
