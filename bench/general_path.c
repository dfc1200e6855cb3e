#include "general_path.h"

#include "core/base/escape.h"
#include "tiles/score/scorer.h"

bool general_path_judge(const tilesift_scorer *scorer, const char *lines, size_t size, entry_visitor visit,
                        void *context) {
    buffer cell = {0};
    spelling spelled = {0};
    tilesift_error ignored;
    bool has_memory = true;
    text rest = {lines, size};
    for (text line; has_memory && text_next_line(&rest, &line);) {
        verdict result = scorer_judge(scorer, line, &spelled);
        cell.size = 0;
        escape_csv(&cell, line, CSV_STANDARD);
        judged_entry entry = {.verdict = {outcome_status(result.outcome), result.score,
                                          (int)verdict_blanks(result), result.length},
                              .cell = buffer_string(&cell),
                              .tiles = spelling_tiles(&spelled),
                              .tile_count = result.outcome == OUTCOME_BAD_CHAR ? 0 : spelled.tiles.size};
        has_memory = !cell.failed && spelling_check(&spelled, &ignored);
        if (has_memory)
            visit(context, &entry);
    }
    spelling_free(&spelled);
    buffer_free(&cell);
    return has_memory;
}

uint64_t general_path_combinations(const tilesift_scorer *scorer, const uint8_t *tiles, size_t count) {
    limb number[BIG_MAX_LIMBS];
    char from_one[MAX_WORD_LENGTH] = {0};
    for (size_t i = 0; i < count; i++)
        from_one[i] = (char)(tiles[i] + 1);
    tile_key key = tile_key_of((text){from_one, count});
    return big_capped(number, count_combinations(&scorer->binomials, &scorer->set, &key, number));
}

uint64_t general_path_blanks(const tilesift_scorer *scorer, const uint8_t *tiles, size_t count) {
    return tile_set_draw(&scorer->set, tiles, count);
}
