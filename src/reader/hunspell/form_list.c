/* Open addressing. A slot holds a round above a form's index, and is free in any other round. */
#include "reader/hunspell/form_list.h"

#include <stdlib.h>

#include "core/base/number.h"
#include "core/base/xxhash.h"

enum { MIN_SLOTS = 1024 };
_Static_assert(2 * MAX_UNCHECKED_FORMS < MIN_SLOTS, "one doubling must make room");

static inline uint64_t *find_slot(const form_list *self, text form) {
    for (uint64_t place = XXH3_64bits(form.data, form.size);; place++) {
        uint64_t *slot = &self->slots[place & (self->slot_count - 1)];
        if (*slot >> 32 != self->round || text_equals(form_list_at(self, (uint32_t)*slot), form))
            return slot;
    }
}

static bool grow(form_list *self) {
    size_t count = MAX(2 * self->slot_count, MIN_SLOTS);
    uint64_t *slots = calloc(count, sizeof *slots);
    if (slots == NULL)
        return false;
    free(self->slots);
    self->slots = slots;
    self->slot_count = count;
    for (size_t i = 0; i < self->checked; i++)
        *find_slot(self, form_list_at(self, i)) = (uint64_t)self->round << 32 | i;
    return true;
}

void form_list_drop_repeats(form_list *self) {
    size_t count = form_list_count(self);
    self->lines.failed |= self->ends.failed || (2 * count >= self->slot_count && !grow(self));
    if (self->lines.failed)
        return;
    uint32_t *ends = BUFFER_ITEMS(uint32_t, &self->ends);
    size_t kept = self->checked;
    uint32_t to = kept > 0 ? ends[kept - 1] + 1 : 0;
    for (size_t i = kept, from = to; i < count; i++) {
        text form = {self->lines.data + from, ends[i] - from};
        uint64_t *slot = find_slot(self, form);
        from += form.size + 1;
        if (*slot >> 32 == self->round)
            continue;
        *slot = (uint64_t)self->round << 32 | kept;
        if (kept < i)
            memmove(self->lines.data + to, form.data, form.size + 1);
        ends[kept++] = to + (uint32_t)form.size;
        to += (uint32_t)form.size + 1;
    }
    self->checked = kept;
    self->ends.size = kept * sizeof *ends;
    self->lines.size = to;
}

void form_list_free(form_list *self) {
    buffer_free(&self->lines);
    buffer_free(&self->ends);
    free(self->slots);
}
