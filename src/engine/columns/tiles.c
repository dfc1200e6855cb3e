/* An entry's tiles as they are laid, with the blanks marked. */
#include "core/base/number.h"
#include "engine/columns/table.h"

enum { TOGETHER = 64 };

static bool compute(const row_window *window, column_values *values) {
    verdict spare[WINDOW_ROWS];
    const verdict *verdicts = row_window_verdicts(window, spare);
    const tile_key *keys = window->batch->keys;
    const uint16_t *rows = window->rows;
    tile_key *restrict laid = values->keys;
    static const tile_key kept[] = {{.halves = {0, 0}}, {.halves = {UINT64_MAX, UINT64_MAX}}};
    for (size_t first = 0, count = window->count; first < count; first += TOGETHER) {
        uint64_t with_blanks = 0;
        for (size_t i = MIN(count, first + TOGETHER); i-- > first;) {
            const tile_key *mask = &kept[verdict_is_ok(verdicts[i])];
            tile_key key = keys[rows[i]];
            laid[i] =
                (tile_key){.halves = {key.halves[0] & mask->halves[0], key.halves[1] & mask->halves[1]}};
            with_blanks = 2 * with_blanks + (verdicts[i].outcome > OUTCOME_OK);
        }
        for (; with_blanks != 0; with_blanks &= with_blanks - 1) {
            size_t i = first + (size_t)__builtin_ctzll(with_blanks);
            tile_id ids[MAX_WORD_LENGTH];
            values->blanked[values->blanked_count].place = i;
            values->blanked[values->blanked_count++].tiles =
                tile_set_draw(&window->scorer->set, ids, tile_key_to_ids(&laid[i], ids));
        }
    }
    return true;
}

const column tiles_column = {.name = "tiles", .type = COLUMN_TILES, .needs = NEEDS_KEYS, .compute = compute};
