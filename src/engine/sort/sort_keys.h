/* --sort as normalised keys: a row's values become bytes that compare as the report should be ordered. No key
 * is the start of another, so the keys of several columns are simply joined. */
#pragma once

#include "core/base/byte_order.h"
#include "core/base/record_sort.h"
#include "engine/columns/catalog.h"

enum { MAX_SORT_COLUMNS = 64 };

typedef struct {
    const column *column;
    bool numbers_descend;
    bool text_descends; /* tiles too */
} sort_column;

typedef struct {
    const tilesift_scorer *scorer;
    sort_column columns[MAX_SORT_COLUMNS];
    size_t count;
    unsigned needs;
} sort_order;

/* By place in the selection. */
typedef struct {
    const char *data[BATCH_ENTRIES];
    uint32_t size[BATCH_ENTRIES];
} batch_keys;

/* One thread's working space. Zeroed, it is ready. */
typedef struct {
    column_values values;
    cells *parts;
    batch_keys keys;
    buffer joined;
    buffer joined_ends;
    arena joined_keys;
} sort_key_space;

/* Reads "KEY[:asc|:desc],...". */
bool sort_order_parse(sort_order *self, const tilesift_scorer *scorer, const column_catalog *catalog,
                      const char *typed, tilesift_error *error);
/* Whether entries that are spelled alike always tie; or with `by_alphagram`, those with the same tiles. */
bool sort_order_ties_repeats(const sort_order *self, bool by_alphagram);
/* Ends the keys that were made with it. */
void sort_key_space_clear(sort_key_space *self);
void sort_key_space_free(sort_key_space *self);

/* One column's part of the keys, for one window. They lie in values->storage. */
bool sort_column_encode(const sort_column *by, row_window window, column_values *values, cells *out);
enum { MAX_NUMBER_KEY = 1 + sizeof(uint64_t) };
/* The same for one number of a rising column. Returns the key's size. */
size_t sort_key_of_number(uint64_t number, char key[MAX_NUMBER_KEY]);
/* Fills space->keys for the selected rows. These three return false if memory ran out. */
bool sort_keys_make(const sort_order *self, const entry_batch *batch, sort_key_space *space);
/* Keeps the selected rows whose keys come before `cutoff`. */
bool sort_keys_narrow(const sort_order *self, text cutoff, entry_batch *batch, sort_key_space *space);

/* Eight bytes can be read from the start of each. */
static inline int sort_key_compare(text left, text right) {
    size_t size = left.size < right.size ? left.size : right.size;
    uint64_t words[] = {big_endian_word(left.data), big_endian_word(right.data)};
    /* A difference in the first bytes settles most, with no call. */
    if (words[0] != words[1] && (size_t)__builtin_clzll(words[0] ^ words[1]) / 8 < size)
        return words[0] < words[1] ? -1 : 1;
    return memcmp(left.data, right.data, size);
}
