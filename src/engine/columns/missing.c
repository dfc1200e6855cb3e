/* The tiles of an entry that the bag lacks, in the set's order. */
#include "engine/columns/table.h"

/* In an alphagram, a tile is missing if the bag's whole count of it comes just before. */
static bool keep_missing(const tile_set *set, tile_key *key, column_values *values) {
    text sorted = tile_key_content(key);
    if (!buffer_reserve(&values->scratch, sorted.size))
        return false;
    char *missing = values->scratch.data;
    size_t count = 0;
    for (size_t place = 0; place < sorted.size; place++) {
        size_t in_bag = set->tiles[(uint8_t)sorted.data[place] - 1].count;
        if (place >= in_bag && sorted.data[place - in_bag] == sorted.data[place])
            missing[count++] = sorted.data[place];
    }
    *key = (tile_key){0};
    uint8_t *tiles = count > 0 ? tile_key_prepare(key, count, &values->storage) : key->bytes;
    return tiles != NULL && memcpy(tiles, missing, count);
}

static bool compute(const row_window *window, column_values *values) {
    if (!alphagram_column.compute(window, values))
        return false;
    verdict spare[WINDOW_ROWS];
    const verdict *verdicts = row_window_verdicts(window, spare);
    for (size_t i = 0; i < window->count; i++) {
        unsigned outcome = verdicts[i].outcome;
        if (outcome == OUTCOME_OK || outcome == OUTCOME_BAD_CHAR)
            values->keys[i] = (tile_key){0};
        else if (!keep_missing(&window->scorer->set, &values->keys[i], values))
            return false;
    }
    return true;
}

const column missing_column = {
    .name = "missing", .type = COLUMN_TILES, .needs = NEEDS_KEYS, .compute = compute};
