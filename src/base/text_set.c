/* Open addressing. A slot holds the top bits of a member's hash above its offset, so that a miss rarely has
 * to look at the member. */
#include "base/text_set.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/number.h"

#define OFFSET_MASK ((UINT64_C(1) << 44) - 1)

uint64_t text_set_hash(text member) {
    return hash_mix(hash_add(HASH_START, member));
}

static uint64_t *slot_at(const text_set *self, uint64_t place) {
    return &self->slots[place & (self->slot_count - 1)];
}

/* The member's slot, or the empty one where it belongs. */
static uint64_t *find_slot(const text_set *self, text member, uint64_t hash) {
    for (uint64_t place = hash;; place++) {
        uint64_t *slot = slot_at(self, place);
        if (*slot == 0 || (((*slot ^ hash) & ~OFFSET_MASK) == 0 &&
                           text_equals(text_set_member(self, (size_t)(*slot & OFFSET_MASK)), member)))
            return slot;
    }
}

static bool grow(text_set *self) {
    enum { FEWEST_SLOTS = 1024 };
    size_t count = MAX(2 * self->slot_count, FEWEST_SLOTS);
    uint64_t *slots = calloc(count, sizeof *slots);
    if (slots == NULL)
        return false;
    free(self->slots);
    self->slots = slots;
    self->slot_count = count;
    for (size_t offset = sizeof(uint32_t); offset <= self->members.size;
         offset += text_set_member(self, offset).size + sizeof(uint32_t)) {
        uint64_t hash = text_set_hash(text_set_member(self, offset));
        *find_slot(self, text_set_member(self, offset), hash) = (hash & ~OFFSET_MASK) | offset;
    }
    return true;
}

static size_t add_hashed(text_set *self, text member, uint64_t hash, bool *added) {
    uint32_t size = (uint32_t)member.size;
    *added = false;
    if (!buffer_reserve(&self->members, sizeof size + size) ||
        (3 * self->count >= 2 * self->slot_count && !grow(self))) {
        self->members.failed = true;
        return 0;
    }
    uint64_t *slot = find_slot(self, member, hash);
    if (*slot == 0) {
        buffer_append(&self->members, &size, sizeof size);
        *slot = (hash & ~OFFSET_MASK) | self->members.size;
        buffer_append_text(&self->members, member);
        self->count++;
        *added = true;
    }
    return (size_t)(*slot & OFFSET_MASK);
}

size_t text_set_add(text_set *self, text member, bool *added) {
    return add_hashed(self, member, text_set_hash(member), added);
}

void text_set_add_all(text_set *self, const char *bytes, const text_set_key *keys, size_t count,
                      bool *added) {
    enum { MEMBER_LEAD = 8, SLOT_LEAD = 2 * MEMBER_LEAD };
    for (size_t i = 0, start = 0; i < count; start = keys[i++].end) {
        if (self->count > 0 && i + SLOT_LEAD < count) {
            __builtin_prefetch(slot_at(self, keys[i + SLOT_LEAD].hash));
            __builtin_prefetch(self->members.data +
                               (*slot_at(self, keys[i + MEMBER_LEAD].hash) & OFFSET_MASK));
        }
        add_hashed(self, text_between(bytes + start, bytes + keys[i].end), keys[i].hash, &added[i]);
    }
}

bool text_set_has(const text_set *self, text member) {
    return self->count > 0 && *find_slot(self, member, text_set_hash(member)) != 0;
}

void text_set_free(text_set *self) {
    buffer_free(&self->members);
    free(self->slots);
    *self = (text_set){0};
}
