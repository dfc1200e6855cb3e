/* Strings in memory, by their numbers. */
#pragma once

#include "core/base/buffer.h"

/* Zeroed, it is empty. */
typedef struct {
    buffer bytes; /* end to end */
    buffer ends;  /* uint32_t */
} string_list;

static inline size_t string_list_count(const string_list *self) {
    return BUFFER_COUNT(uint32_t, &self->ends);
}

/* The bytes added since the last call become a string. */
static inline void string_list_end(string_list *self) {
    buffer_append(&self->ends, &(uint32_t){(uint32_t)self->bytes.size}, sizeof(uint32_t));
}

static inline text string_list_at(const string_list *self, size_t index) {
    const uint32_t *ends = BUFFER_ITEMS(uint32_t, &self->ends);
    return text_from(text_first(buffer_text(&self->bytes), ends[index]), index > 0 ? ends[index - 1] : 0);
}

static inline void string_list_free(string_list *self) {
    buffer_free(&self->bytes);
    buffer_free(&self->ends);
}
