#include "engine/fields/join_rows.h"

#include "io/text/unicode.h"

void join_rows_clear(join_rows *self) {
    arena_reset(&self->records);
    text_set_clear(&self->variants);
    self->variant_entries.size = 0;
}

void join_rows_free(join_rows *self) {
    arena_free(&self->records);
    text_set_free(&self->variants);
    buffer_free(&self->variant_entries);
    buffer_free(&self->composed[0]);
    buffer_free(&self->composed[1]);
}

/* An accent is the same text whether or not it was saved apart from its letter. */
static text compose(text word, buffer *scratch) {
    scratch->size = 0;
    return text_is_ascii(word) || !unicode_append_normalised(scratch, word, NULL) ? word
                                                                                  : buffer_text(scratch);
}

bool join_rows_keep(join_rows *self, const tile_key *key, const char *record, uint64_t *value) {
    void *address = value;
    if (*value != 0) {
        text word = compose(joined_record_cell(record, 0), &self->composed[0]);
        text first = compose(joined_record_cell(join_rows_first(*value), 0), &self->composed[1]);
        if (self->composed[0].failed || self->composed[1].failed)
            return false;
        if (text_equals(word, first))
            return true;
        bool is_new = false;
        self->variants.value_size = sizeof *value;
        size_t offset = text_set_add(&self->variants, word, &is_new);
        if (!is_new)
            return offset > 0;
        *value |= HAS_VARIANTS;
        key_entry_append(&self->variant_entries, key, MARK_NO_ROW, joined_record_whole(record));
        address = text_set_value(&self->variants, offset);
    }
    uint64_t copy = (uintptr_t)arena_copy(&self->records, joined_record_whole(record));
    memcpy(address, &copy, sizeof copy);
    return copy != 0 && !self->variant_entries.failed;
}

static const char *variant_at(const join_rows *self, size_t offset) {
    uint64_t address;
    memcpy(&address, text_set_value(&self->variants, offset), sizeof address);
    return join_rows_first(address);
}

const char *join_rows_choose(const join_rows *self, uint64_t value, text word, buffer *scratch) {
    size_t offset = value & HAS_VARIANTS ? text_set_find(&self->variants, compose(word, scratch)) : 0;
    return offset > 0 ? variant_at(self, offset) : join_rows_first(value);
}

size_t join_rows_memory_used(const join_rows *self) {
    return self->records.taken + text_set_memory_used(&self->variants) + self->variant_entries.size;
}
