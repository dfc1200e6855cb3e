/* Open addressing. A slot holds the top bits of a member's hash above its offset, so that a miss rarely has
 * to look at the member. */
#include "base/text_set.h"

#include <stdlib.h>

#include "base/hash.h"

#define OFFSET_MASK ((UINT64_C(1) << 44) - 1)

/* The member's slot, or the empty one where it belongs. */
static uint64_t *find_slot(const text_set *self, text member, uint64_t *tag) {
    uint64_t hash = hash_mix(hash_add(HASH_START, member));
    *tag = hash & ~OFFSET_MASK;
    for (size_t place = (size_t)hash;; place++) {
        uint64_t *slot = &self->slots[place & (self->slot_count - 1)];
        if (*slot == 0 || ((*slot & ~OFFSET_MASK) == *tag &&
                           text_equals(text_set_member(self, (size_t)(*slot & OFFSET_MASK)), member)))
            return slot;
    }
}

static bool grow(text_set *self) {
    size_t count = self->slot_count > 0 ? 2 * self->slot_count : 1024;
    uint64_t *slots = calloc(count, sizeof *slots);
    if (slots == NULL)
        return false;
    free(self->slots);
    self->slots = slots;
    self->slot_count = count;
    for (size_t offset = sizeof(uint32_t); offset <= self->members.size;
         offset += text_set_member(self, offset).size + sizeof(uint32_t)) {
        uint64_t tag = 0;
        uint64_t *slot = find_slot(self, text_set_member(self, offset), &tag);
        *slot = tag | offset;
    }
    return true;
}

size_t text_set_add(text_set *self, text member, bool *added) {
    uint32_t size = (uint32_t)member.size;
    *added = false;
    if (!buffer_reserve(&self->members, sizeof size + size) ||
        (3 * self->count >= 2 * self->slot_count && !grow(self))) {
        self->members.failed = true;
        return 0;
    }
    uint64_t tag = 0;
    uint64_t *slot = find_slot(self, member, &tag);
    if (*slot == 0) {
        buffer_append(&self->members, &size, sizeof size);
        *slot = tag | self->members.size;
        buffer_append_text(&self->members, member);
        self->count++;
        *added = true;
    }
    return (size_t)(*slot & OFFSET_MASK);
}

bool text_set_has(const text_set *self, text member) {
    uint64_t tag = 0;
    return self->count > 0 && *find_slot(self, member, &tag) != 0;
}

void text_set_free(text_set *self) {
    buffer_free(&self->members);
    free(self->slots);
    *self = (text_set){0};
}
