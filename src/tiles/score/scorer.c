#include "tiles/score/scorer.h"

#include <stdlib.h>

#include "core/base/number.h"
#include "tiles/score/kernel_tables.h"
#include "tiles/sets/pattern.h"

static bool replace_bag(tilesift_scorer *self, const char *rack, tilesift_error *error) {
    static const pattern_form form = {"--rack", ELEMENT_ANY_TILE, "AEINRS?"};
    buffer tiles = {0};
    bool valid = pattern_parse_some(&self->speller, text_of(rack), &form, &tiles, error);
    self->set.blanks = (uint16_t)pattern_count(&tiles, ELEMENT_ANY_TILE);
    for (size_t id = 0; id < self->set.size; id++)
        self->set.tiles[id].count = 0;
    for (const pattern_element *at = pattern_begin(&tiles); at < pattern_end(&tiles); at++)
        if (at->kind == ELEMENT_TILE)
            self->set.tiles[tile_class_first(&at->tiles) - 1].count++;
    buffer_free(&tiles);
    return valid;
}

static bool check_figures(const tilesift_scorer_rules *rules, tilesift_error *error) {
    return number_check(rules->min_length, 1, MAX_WORD_LENGTH, "--min-length", error) &&
           number_check(rules->max_length, 1, MAX_WORD_LENGTH, "--max-length", error) &&
           (rules->blanks == -1 || number_check(rules->blanks, 0, TILE_MAX_FIGURE, "--blanks", error)) &&
           (rules->min_length <= rules->max_length ||
            error_argument(error, "--min-length %d is above --max-length %d; change one", rules->min_length,
                           rules->max_length));
}

static bool build(tilesift_scorer *self, const tilesift_scorer_rules *rules, tilesift_error *error) {
    if (!check_figures(rules, error) || !isa_choose(rules->kernel, &self->isa, error) ||
        !tile_set_load(&self->set, rules->tiles, error) ||
        !speller_init(&self->speller, &self->set, !rules->no_fold, error) ||
        (rules->rack != NULL && !replace_bag(self, rules->rack, error)))
        return false;
    if (rules->blanks >= 0)
        self->set.blanks = (uint16_t)rules->blanks;
    self->min_length = (unsigned)rules->min_length;
    self->max_length = (unsigned)rules->max_length;
    unsigned max_points = self->set.blank_points;
    for (size_t id = 0; id < self->set.size; id++)
        max_points = MAX(max_points, self->set.tiles[id].points);
    self->highest_score = max_points * self->max_length;
    self->tiles_name = strdup(rules->tiles ? rules->tiles : "english");
    self->tiles_file = tile_set_file(self->tiles_name);
    return (self->tiles_name != NULL && tile_names_init(&self->names, &self->set) &&
            binomials_init(&self->binomials, &self->set) && kernel_tables_build(&self->tables, self)) ||
           error_memory(error);
}

tilesift_status tilesift_scorer_new(const tilesift_scorer_rules *rules, tilesift_scorer **scorer,
                                    tilesift_error *error) {
    static const tilesift_scorer_rules defaults = TILESIFT_SCORER_RULES_INIT;
    *scorer = aligned_calloc(1, sizeof **scorer);
    if ((*scorer != NULL || error_memory(error)) && build(*scorer, rules ? rules : &defaults, error))
        return TILESIFT_OK;
    tilesift_scorer_free(*scorer);
    *scorer = NULL;
    return error->status;
}

void tilesift_scorer_free(tilesift_scorer *scorer) {
    if (scorer == NULL)
        return;
    speller_free(&scorer->speller);
    kernel_tables_free(&scorer->tables);
    free(scorer->binomials.terms);
    free(scorer->tiles_name);
    free(scorer);
}

const char *tilesift_scorer_kernel(const tilesift_scorer *scorer) {
    return isa_name(scorer->isa);
}
