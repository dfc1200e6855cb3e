/* The tiles that can go before or after an entry, and the ends at which one can be taken off. */
#include "engine/columns/table.h"
#include "engine/lexicon/lookups.h"

static bool compute_hooks(const row_window *window, column_values *values, word_end end) {
    const hook_index *index = &window->batch->lexicon->index->hooks;
    const tile_key *keys = window->batch->keys;
    lexicon_look_up_hooks(window->batch);
    for (size_t i = 0; i < window->count; i++) {
        size_t row = window->rows[i];
        const uint8_t *found = lexicon_hooks_of(window->batch->lexicon, row);
        uint8_t hooks[TILE_SET_MAX_TILES];
        size_t count = keys[row].bytes[KEY_TAG] != TAG_NONE ? hooks_list(index, found, end, hooks) : 0;
        values->keys[i] = (tile_key){0};
        if (count == 0)
            continue;
        uint8_t *tiles = tile_key_prepare(&values->keys[i], count, &values->storage);
        if (tiles == NULL)
            return false;
        memcpy(tiles, hooks, count);
    }
    return true;
}

static bool compute_front(const row_window *window, column_values *values) {
    return compute_hooks(window, values, WORD_FRONT);
}

static bool compute_back(const row_window *window, column_values *values) {
    return compute_hooks(window, values, WORD_BACK);
}

/* The entry is a word without its first tile if its last is a back hook of the tiles between, and so on. */
static bool compute_inner(const row_window *window, column_values *values) {
    static const char names[][sizeof "front" + CELL_PADDING] = {"", "front", "back", "both"};
    static const uint8_t sizes[] = {0, sizeof "front" - 1, sizeof "back" - 1, sizeof "both" - 1};
    const hook_index *index = &window->batch->lexicon->index->hooks;
    const tile_key *keys = window->batch->keys;
    text middles[WINDOW_ROWS];
    const uint8_t *found[WINDOW_ROWS];
    for (size_t i = 0; i < window->count; i++) {
        text tiles = tile_key_content(&keys[window->rows[i]]);
        middles[i] = (text){tiles.data + 1, tiles.size >= 2 ? tiles.size - 2 : 0};
    }
    spelling_map_find(&index->remainders, middles, window->count, found);
    for (size_t i = 0; i < window->count; i++) {
        text tiles = tile_key_content(&keys[window->rows[i]]);
        size_t ends = 0;
        if (tiles.size >= 2)
            ends = hooks_have(index, found[i], WORD_BACK, (uint8_t)text_end(tiles)[-1]) +
                   2U * hooks_have(index, found[i], WORD_FRONT, (uint8_t)tiles.data[0]);
        cell_set(values->text, i, (text){names[ends], sizes[ends]});
    }
    memset(values->is_plain, true, window->count);
    return true;
}

#define HOOK_COLUMN(id, kind, function)                                                                      \
    const column id##_column = {                                                                             \
        .name = #id, .type = (kind), .needs = NEEDS_KEYS | NEEDS_HOOKS, .compute = (function)};

HOOK_COLUMN(front_hooks, COLUMN_TILES, compute_front)
HOOK_COLUMN(back_hooks, COLUMN_TILES, compute_back)
HOOK_COLUMN(inner_hooks, COLUMN_TEXT, compute_inner)
