#include "reader/workbook/shared_strings.h"

enum { MAX_IN_MEMORY = 8 << 20 };

typedef struct {
    uint32_t start;
    uint32_t size;
} string_place;

bool shared_strings_add(shared_strings *self, text value, tilesift_error *error) {
    self->count++;
    self->size += value.size + sizeof(uint32_t);
    if (self->size <= MAX_IN_MEMORY) {
        buffer_append_text(&self->first.bytes, value);
        string_list_end(&self->first);
        return buffer_check(&self->first.bytes, error) && buffer_check(&self->first.ends, error);
    }
    spool *bytes = &self->later_bytes;
    string_place place = {(uint32_t)(bytes->earlier.size + bytes->latest.size), (uint32_t)value.size};
    buffer_append_text(&bytes->latest, value);
    buffer_append(&self->later_places.latest, &place, sizeof place);
    return spool_settle(bytes, error) && spool_settle(&self->later_places, error);
}

bool shared_strings_find(shared_strings *self, size_t index, text *value, tilesift_error *error) {
    if (index < string_list_count(&self->first)) {
        *value = string_list_at(&self->first, index);
        return true;
    }
    string_place place;
    self->later_places.next = (index - string_list_count(&self->first)) * sizeof place;
    if (!spool_read(&self->later_places, &place, sizeof place, error))
        return false;
    self->later_bytes.next = place.start;
    self->found.size = 0;
    if (place.size > 0 && !spool_read_onto(&self->later_bytes, &self->found, place.size, error))
        return false;
    *value = buffer_text(&self->found);
    return true;
}

void shared_strings_free(shared_strings *self) {
    string_list_free(&self->first);
    spool_free(&self->later_bytes);
    spool_free(&self->later_places);
    buffer_free(&self->found);
}
