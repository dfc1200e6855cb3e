/* The forms of one stem, each once. Unlike a text_set it is emptied at no cost, and its text suits a block.
 */
#pragma once

#include <stdint.h>

#include "core/base/buffer.h"

enum { MAX_UNCHECKED_FORMS = 256, USUAL_FORM = 32 };

/* Zeroed, it is ready to be cleared. */
typedef struct {
    buffer lines;   /* a line end follows each form; `failed` if memory ran out */
    buffer ends;    /* uint32_t: where those line ends are */
    size_t checked; /* how many forms at the start are known to differ */
    uint64_t *slots;
    size_t slot_count;
    uint32_t round;
} form_list;

static inline size_t form_list_count(const form_list *self) {
    return BUFFER_COUNT(uint32_t, &self->ends);
}

static inline text form_list_at(const form_list *self, size_t index) {
    const uint32_t *ends = BUFFER_ITEMS(uint32_t, &self->ends);
    return text_between(self->lines.data + (index > 0 ? ends[index - 1] + 1 : 0),
                        self->lines.data + ends[index]);
}

/* The memory that the forms need. Each has two slots or more. */
static inline size_t form_list_size(const form_list *self) {
    return self->lines.size + self->ends.size + form_list_count(self) * 2 * sizeof *self->slots;
}

static inline void form_list_clear(form_list *self) {
    self->lines.size = self->ends.size = self->checked = 0;
    self->round++;
}

/* Call it after the last form. */
void form_list_drop_repeats(form_list *self);

/* `form` is padded as a buffer is. Repeats are found later, as the CPU would stall on hashing bytes that it
 * has just written. */
static inline void form_list_add(form_list *self, text form) {
    if (!buffer_reserve(&self->lines, form.size + 1))
        return;
    buffer_append_padded(&self->lines, form, USUAL_FORM);
    uint32_t end = (uint32_t)self->lines.size;
    self->lines.data[self->lines.size++] = '\n';
    buffer_append(&self->ends, &end, sizeof end);
    if (form_list_count(self) - self->checked == MAX_UNCHECKED_FORMS)
        form_list_drop_repeats(self);
}

void form_list_free(form_list *self);
