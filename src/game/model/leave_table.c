#include "game/model/leave_table.h"

#include <stdlib.h>

enum { MAX_SLOTS = 1 << 23, MAX_QUICK_TILES = 8 };

static size_t choose_depth(size_t kinds, size_t rack_size, size_t *slots) {
    size_t depth = 0;
    for (*slots = 1; depth + 1 < rack_size; depth++) {
        size_t more = *slots * (kinds + depth + 1) / (depth + 1);
        if (more > MAX_SLOTS)
            break;
        *slots = more;
    }
    return depth;
}

bool leave_table_init(leave_table *self, const tile_set *set, size_t rack_size, tilesift_error *error) {
    size_t slots = 0;
    size_t kinds = set->size + 1;
    size_t depth = choose_depth(kinds, rack_size, &slots);
    *self = (leave_table){.kinds = kinds,
                          .depth = depth,
                          .slots = calloc(slots, sizeof *self->slots),
                          .offsets = calloc((depth + 1) * (kinds + 1), sizeof *self->offsets),
                          .longer.value_size = sizeof *self->slots};
    if (self->slots == NULL || self->offsets == NULL)
        return error_memory(error);
    for (size_t at = depth; at-- > 0;) {
        uint32_t *row = self->offsets + at * (kinds + 1);
        const uint32_t *next = row + kinds + 1;
        for (size_t kind = 0; kind < kinds; kind++)
            row[kind + 1] = row[kind] + 1 + next[kinds] - next[kind];
    }
    return true;
}

void leave_table_free(leave_table *self) {
    free(self->slots);
    free(self->offsets);
    text_set_free(&self->longer);
    *self = (leave_table){0};
}

/* How many slots further a leave is once `kind` follows `previous`, at the position `at`. */
static uint32_t step_of(const leave_table *self, size_t at, tile_kind previous, tile_kind kind) {
    const uint32_t *row = self->offsets + at * (self->kinds + 1);
    return 1 + row[kind] - row[previous];
}

static size_t slot_of(const leave_table *self, const tile_kind *kinds, size_t size) {
    size_t slot = 0;
    for (size_t i = 0; i < size; i++)
        slot += step_of(self, i, i > 0 ? kinds[i - 1] : 0, kinds[i]);
    return slot;
}

bool leave_table_add(leave_table *self, const tile_kind *kinds, size_t size, leave_value value,
                     tilesift_error *error) {
    void *slot = NULL;
    if (size <= self->depth) {
        slot = &self->slots[slot_of(self, kinds, size)];
    } else {
        size_t place = text_set_add(&self->longer, (text){(const char *)kinds, size}, &(bool){false});
        if (self->longer.members.failed)
            return error_memory(error);
        slot = text_set_value(&self->longer, place);
    }
    int32_t earlier = 0;
    int32_t stored = 2 * value + 1;
    memcpy(&earlier, slot, sizeof earlier);
    memcpy(slot, &stored, sizeof stored);
    self->count += earlier == 0;
    self->longest = MAX(self->longest, size);
    return earlier == 0 || earlier == stored ||
           error_set(error, TILESIFT_BAD_INPUT,
                     "these tiles are listed before, with another value; keep one, and check --tiles");
}

static leave_value value_in(int32_t slot) {
    return slot >> 1;
}

leave_value leave_table_find(const leave_table *self, const tile_kind *kinds, size_t size) {
    if (size <= self->depth)
        return value_in(self->slots[slot_of(self, kinds, size)]);
    int32_t slot = 0;
    size_t found =
        size <= self->longest ? text_set_find(&self->longer, (text){(const char *)kinds, size}) : 0;
    if (found != 0)
        memcpy(&slot, text_set_value(&self->longer, found), sizeof slot);
    return value_in(slot);
}

/* The slots come first, so that the cache misses of their loads overlap. */
static void find_subsets_in_slots(const leave_table *self, const tile_kind *kinds, size_t size,
                                  leave_value *values) {
    struct {
        uint32_t slot;
        uint8_t size;
        tile_kind last;
    } subsets[1 << MAX_QUICK_TILES] = {{0}};
    for (size_t i = 0; i < size; i++) {
        for (size_t rest = 0, bit = (size_t)1 << i; rest < bit; rest++) {
            subsets[bit + rest].slot =
                subsets[rest].slot + step_of(self, subsets[rest].size, subsets[rest].last, kinds[i]);
            subsets[bit + rest].size = (uint8_t)(subsets[rest].size + 1);
            subsets[bit + rest].last = kinds[i];
        }
    }
    for (size_t mask = 0; mask + 1 < (size_t)1 << size; mask++)
        values[mask] = value_in(self->slots[subsets[mask].slot]);
}

void leave_table_find_subsets(const leave_table *self, const tile_kind *kinds, size_t size,
                              leave_value *values) {
    if (size <= MAX_QUICK_TILES && size <= self->depth + 1) {
        find_subsets_in_slots(self, kinds, size, values);
        return;
    }
    for (unsigned mask = 0; mask + 1 < 1U << size; mask++) {
        tile_kind chosen[MAX_RACK_SIZE] = {0};
        size_t count = 0;
        for (unsigned rest = mask; rest != 0; rest &= rest - 1)
            chosen[count++] = kinds[__builtin_ctz(rest)];
        values[mask] = leave_table_find(self, chosen, count);
    }
}
