/* The forms of one stem, each once. Unlike a text_set it is emptied at no cost, and its text suits a block.
 */
#pragma once

#include <stdint.h>

#include "core/base/buffer.h"

/* Zeroed, it is ready to be cleared. */
typedef struct {
    buffer lines; /* a line end follows each form; `failed` if memory ran out */
    buffer ends;  /* uint32_t: where those line ends are */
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
    self->lines.size = self->ends.size = 0;
    self->round++;
}

/* `form` is padded as a buffer is. */
void form_list_add(form_list *self, text form);
void form_list_free(form_list *self);
