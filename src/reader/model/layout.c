#include "reader/model/layout.h"

#include "core/base/number.h"
#include "core/base/numeral.h"
#include "core/base/text_set.h"
#include "io/text/unicode.h"

static size_t count_named(const list_headings *self) {
    return BUFFER_COUNT(size_t, &self->ends);
}

void headings_add(list_headings *self, text name) {
    buffer_append_text(&self->names, text_trim(name));
    self->ends.failed |= self->names.failed;
    buffer_append(&self->ends, &self->names.size, sizeof self->names.size);
    self->count = MAX(self->count, count_named(self));
}

void headings_mark_text(list_headings *self, size_t field) {
    if (field < COUNT_OF(self->is_text))
        self->is_text[field] = true;
}

void headings_note_text(list_headings *self, size_t field, text cell) {
    if (field < COUNT_OF(self->has_grouped_text))
        self->has_grouped_text[field] |= numeral_may_be_grouped(text_trim(cell));
}

bool headings_is_text(const list_headings *self, size_t field) {
    return field < COUNT_OF(self->is_text) && self->is_text[field];
}

text headings_name(const list_headings *self, size_t field) {
    if (field >= count_named(self))
        return text_of("");
    const size_t *ends = BUFFER_ITEMS(size_t, &self->ends);
    return text_from(text_first(buffer_text(&self->names), ends[field]), field > 0 ? ends[field - 1] : 0);
}

size_t headings_find(const list_headings *self, text name) {
    size_t found = FIELD_ABSENT;
    for (size_t field = 0; name.size > 0 && field < MIN(count_named(self), FIELD_ABSENT); field++) {
        if (text_equals(headings_name(self, field), name))
            return field;
        if (found == FIELD_ABSENT && unicode_equals_ignore_case(headings_name(self, field), name))
            found = field;
    }
    return found;
}

uint64_t heading_hash(text name) {
    return text_set_hash(text_trim(name));
}

void headings_free(list_headings *self) {
    buffer_free(&self->names);
    buffer_free(&self->ends);
}
