#include "report/unique.h"

void unique_marks_reset(unique_marks *self) {
    self->keys.size = self->ends.size = self->is_first.size = self->applied = 0;
}

void unique_marks_free(unique_marks *self) {
    buffer_free(&self->keys);
    buffer_free(&self->ends);
    buffer_free(&self->is_first);
}

bool unique_list_keys(unique_marks *self, const tilesift_scorer *scorer, scorer_space *space,
                      tilesift_error *error) {
    for (size_t i = 0; i < space->entries.count; i++) {
        entry_view entry = entry_at(scorer, space, i);
        filter_append_key(&entry, &self->keys);
        buffer_append(&self->ends, &self->keys.size, sizeof(size_t));
    }
    return buffer_check(&self->keys, error) && buffer_check(&self->ends, error) &&
           spelling_check(&space->spelled, error);
}

bool unique_look_up(unique_marks *self, text_set *seen, tilesift_error *error) {
    for (size_t i = 0, start = 0; i < BUFFER_COUNT(size_t, &self->ends); i++) {
        size_t end = BUFFER_ITEMS(size_t, &self->ends)[i];
        bool added = false;
        text_set_add(seen, text_from(text_first(buffer_text(&self->keys), end), start), &added);
        buffer_append(&self->is_first, &added, sizeof added);
        start = end;
    }
    if (seen->members.failed)
        return error_set(error, TILESIFT_NO_MEMORY,
                         "out of memory for --unique; filter the list first, or use `sort -u`");
    return buffer_check(&self->is_first, error);
}

void unique_drop_repeats(unique_marks *self, scorer_space *space) {
    size_t kept = 0;
    for (size_t i = 0; i < space->entries.count; i++)
        if (BUFFER_ITEMS(bool, &self->is_first)[self->applied++])
            scorer_space_move(space, kept++, i);
    space->entries.count = kept;
}
