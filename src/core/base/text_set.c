/* Open addressing. A slot holds the top bits of a member's hash above its offset, so that a miss rarely has
 * to look at the member. */
#include "core/base/text_set.h"

#include <stdlib.h>

#include "core/base/huge_pages.h"
#include "core/base/number.h"
#include "core/base/xxhash.h"

#define OFFSET_MASK ((UINT64_C(1) << 44) - 1)

uint64_t text_set_hash(text member) {
    return XXH3_64bits(member.data, member.size);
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
    enum { MIN_SLOTS = 1024 };
    size_t count = MAX(2 * self->slot_count, MIN_SLOTS);
    uint64_t *slots = calloc(count, sizeof *slots);
    if (slots == NULL)
        return false;
    huge_pages_advise(slots, count * sizeof *slots);
    free(self->slots);
    self->slots = slots;
    self->slot_count = count;
    /* Some at a time, so that their slots are fetched together. */
    for (size_t offset = 0, left = self->count; left > 0;) {
        text_set_key keys[32];
        size_t taken = 0;
        for (; taken < COUNT_OF(keys) && left > 0 && text_set_next(self, &offset); taken++, left--) {
            keys[taken] = (text_set_key){offset, text_set_hash(text_set_member(self, offset))};
            __builtin_prefetch(slot_at(self, keys[taken].hash));
        }
        for (const text_set_key *key = keys; key < keys + taken; key++)
            *find_slot(self, text_set_member(self, key->end), key->hash) =
                (key->hash & ~OFFSET_MASK) | key->end;
    }
    return true;
}

size_t text_set_add_hashed(text_set *self, text member, uint64_t hash, bool *added) {
    uint32_t size = (uint32_t)member.size;
    *added = false;
    if (!buffer_reserve(&self->members, sizeof size + size + self->value_size) ||
        (3 * self->count >= 2 * self->slot_count && !grow(self))) {
        self->members.failed = true;
        return 0;
    }
    uint64_t *slot = find_slot(self, member, hash);
    if (*slot == 0) {
        buffer_append(&self->members, &size, sizeof size);
        *slot = (hash & ~OFFSET_MASK) | self->members.size;
        buffer_append_text(&self->members, member);
        memset(buffer_end(&self->members), 0, self->value_size);
        self->members.size += self->value_size;
        self->count++;
        *added = true;
    }
    return (size_t)(*slot & OFFSET_MASK);
}

size_t text_set_add(text_set *self, text member, bool *added) {
    return text_set_add_hashed(self, member, text_set_hash(member), added);
}

void text_set_prefetch(const text_set *self, const text_set_key *keys, size_t i, size_t count) {
    enum { MEMBER_LEAD = 8, SLOT_LEAD = 2 * MEMBER_LEAD };
    if (self->count == 0 || i + SLOT_LEAD >= count)
        return;
    /* The member is in the first slot that has its top bits, or nearly always so. */
    uint64_t hash = keys[i + MEMBER_LEAD].hash;
    uint64_t place = hash;
    while (*slot_at(self, place) != 0 && ((*slot_at(self, place) ^ hash) & ~OFFSET_MASK) != 0)
        place++;
    const char *member = self->members.data + (*slot_at(self, place) & OFFSET_MASK);
    __builtin_prefetch(slot_at(self, keys[i + SLOT_LEAD].hash));
    __builtin_prefetch(member);
    __builtin_prefetch(member + self->value_size + sizeof(uint64_t));
}

void text_set_add_all(text_set *self, const char *bytes, const text_set_key *keys, size_t count,
                      bool *added) {
    for (size_t i = 0, start = 0; i < count; start = keys[i++].end) {
        text_set_prefetch(self, keys, i, count);
        text_set_add_hashed(self, text_between(bytes + start, bytes + keys[i].end), keys[i].hash, &added[i]);
    }
}

size_t text_set_find(const text_set *self, text member) {
    return self->count > 0 ? (size_t)(*find_slot(self, member, text_set_hash(member)) & OFFSET_MASK) : 0;
}

void text_set_clear(text_set *self) {
    if (self->count > 0)
        memset(self->slots, 0, self->slot_count * sizeof *self->slots);
    self->members.size = self->count = 0;
}

void text_set_free(text_set *self) {
    buffer_free(&self->members);
    free(self->slots);
    *self = (text_set){0};
}
