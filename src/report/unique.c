#include "report/unique.h"

void unique_marks_reset(unique_marks *self) {
    self->spellings.size = self->keys.size = self->is_first.size = self->applied = 0;
}

void unique_marks_free(unique_marks *self) {
    buffer_free(&self->spellings);
    buffer_free(&self->keys);
    buffer_free(&self->is_first);
}

bool unique_list_keys(unique_marks *self, const tilesift_scorer *scorer, scorer_space *space,
                      tilesift_error *error) {
    for (size_t i = 0; i < space->entries.count; i++) {
        entry_view entry = entry_at(scorer, space, i);
        size_t start = self->spellings.size;
        filter_append_key(&entry, &self->spellings);
        text_set_key key = {self->spellings.size,
                            text_set_hash(text_from(buffer_text(&self->spellings), start))};
        buffer_append(&self->keys, &key, sizeof key);
    }
    return buffer_check(&self->spellings, error) && buffer_check(&self->keys, error) &&
           spelling_check(&space->spelled, error);
}

bool unique_look_up(unique_marks *self, text_set *seen, tilesift_error *error) {
    size_t count = BUFFER_COUNT(text_set_key, &self->keys);
    if (!buffer_reserve(&self->is_first, count * sizeof(bool)))
        return error_memory(error);
    text_set_add_all(seen, self->spellings.data, BUFFER_ITEMS(text_set_key, &self->keys), count,
                     BUFFER_ITEMS(bool, &self->is_first));
    self->is_first.size = count * sizeof(bool);
    return !seen->members.failed ||
           error_set(error, TILESIFT_NO_MEMORY,
                     "out of memory for --unique; filter the list first, or use `sort -u`");
}

void unique_drop_repeats(unique_marks *self, scorer_space *space) {
    size_t kept = 0;
    for (size_t i = 0; i < space->entries.count; i++)
        if (BUFFER_ITEMS(bool, &self->is_first)[self->applied++])
            scorer_space_move(space, kept++, i);
    space->entries.count = kept;
}
