/* The keys of many entries, hashed and ready for a word set. Entries that are spelled alike get equal keys.
 * One that cannot be spelled goes by its text, in any case. */
#pragma once

#include "tiles/batch/entry_batch.h"

enum { WORD_SET_MAX_PARTS = 16 };

/* Zeroed, it is empty. */
typedef struct {
    size_t count;
    buffer keys;           /* tile_key */
    buffer hashes;         /* uint64_t */
    buffer answers;        /* bool, filled by the set */
    buffer values;         /* uint64_t, only for a set that keeps them; filled once the list is divided */
    buffer found_values;   /* uint64_t *: where such a set has each key's */
    uint64_t stored_bytes; /* of the block that the keys are from */
    arena long_keys;
    buffer scratch;

    /* Once it is divided, part p has the keys from first[p] to before first[p + 1]. */
    size_t parts;
    size_t first[WORD_SET_MAX_PARTS + 1];
    buffer places; /* uint32_t: where each key went, if there are several parts */
    buffer spare_keys;
    buffer spare_hashes;
} key_list;

void key_list_clear(key_list *self);
void key_list_free(key_list *self);

/* Makes room for more keys. Returns false if memory ran out. */
bool key_list_reserve(key_list *self, size_t more);
/* Appends a key for each selected row. `row_keys` are the batch's keys, or others for its rows. The list
 * depends on neither after. */
bool key_list_add(key_list *self, const entry_batch *batch, const tile_key *row_keys, tilesift_error *error);
/* Groups the keys by the part of a set that each belongs to. */
bool key_list_divide(key_list *self, size_t parts, tilesift_error *error);

/* Where the key is that was added after `earlier` others. */
static inline size_t key_list_place(const key_list *self, size_t earlier) {
    return self->parts > 1 ? BUFFER_ITEMS(uint32_t, &self->places)[earlier] : earlier;
}

/* Keeps the rows whose answers are true. Their keys were added after `first` others. */
void key_list_narrow(const key_list *self, size_t first, selection *selected);
