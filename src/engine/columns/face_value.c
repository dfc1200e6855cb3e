/* An entry's points if no tile ran out. */
#include "engine/columns/table.h"

static bool compute(const row_window *window, column_values *values) {
    uint16_t points[TILE_SET_MAX_TILES + 1] = {0};
    for (size_t id = 0; id < window->scorer->set.size; id++)
        points[id + 1] = window->scorer->set.tiles[id].points;
    for (size_t i = 0; i < window->count; i++) {
        const tile_key *key = &window->batch->keys[window->rows[i]];
        uint32_t sum = 0;
        if (tile_key_is_long(key))
            for (size_t place = 0; place < key->apart.size; place++)
                sum += points[(uint8_t)key->apart.data[place]];
        else /* The padding adds nothing, and a fixed count needs no branch. */
#pragma GCC unroll 15
            for (size_t place = 0; place < KEY_MAX_SHORT; place++)
                sum += points[key->bytes[place]];
        values->numbers[i] = number_if(key->bytes[KEY_TAG] != TAG_NONE, sum);
    }
    return true;
}

const column face_value_column = {
    .name = "face_value", .type = COLUMN_NUMBER, .needs = NEEDS_KEYS, .compute = compute};
