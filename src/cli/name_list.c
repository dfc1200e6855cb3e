#include "cli/name_list.h"

bool name_list_parse(name_list *self, const char *typed, tilesift_error *error) {
    if (typed == NULL)
        return true;
    /* With room for them all, the names stay where they are put. */
    if (!buffer_reserve(&self->characters, strlen(typed) + 1))
        return error_memory(error);
    text rest = text_of(typed);
    for (text name; text_next_item(&rest, ',', &name); self->count++) {
        const char *start = buffer_end(&self->characters);
        buffer_append_text(&self->characters, name);
        buffer_append_byte(&self->characters, '\0');
        buffer_append(&self->pointers, (const void *)&start, sizeof start);
    }
    self->names = BUFFER_ITEMS(const char *, &self->pointers);
    return buffer_check(&self->pointers, error);
}

void name_list_free(name_list *self) {
    buffer_free(&self->characters);
    buffer_free(&self->pointers);
}
