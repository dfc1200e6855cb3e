/* Open addressing. A slot holds a round above a form's index, and is free in any other round. */
#include "reader/hunspell/form_list.h"

#include <stdlib.h>

#include "core/base/number.h"
#include "core/base/xxhash.h"

enum { MIN_SLOTS = 1024, USUAL_FORM = 32 };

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
    for (size_t i = 0; i < form_list_count(self); i++)
        *find_slot(self, form_list_at(self, i)) = (uint64_t)self->round << 32 | i;
    return true;
}

void form_list_add(form_list *self, text form) {
    self->lines.failed |= (2 * form_list_count(self) >= self->slot_count && !grow(self)) ||
                          !buffer_reserve(&self->ends, sizeof(uint32_t));
    if (!buffer_reserve(&self->lines, form.size + 1))
        return;
    uint64_t *slot = find_slot(self, form);
    if (*slot >> 32 == self->round)
        return;
    *slot = (uint64_t)self->round << 32 | form_list_count(self);
    buffer_append_padded(&self->lines, form, USUAL_FORM);
    uint32_t end = (uint32_t)self->lines.size;
    self->lines.data[self->lines.size++] = '\n';
    buffer_append(&self->ends, &end, sizeof end);
}

void form_list_free(form_list *self) {
    buffer_free(&self->lines);
    buffer_free(&self->ends);
    free(self->slots);
}
