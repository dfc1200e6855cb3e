/* Each turn of a record beside the best move. */
#pragma once

#include "game/moves/generator.h"
#include "game/records/record_run.h"
#include "game/records/replay.h"

typedef enum { BASIS_EQUITY, BASIS_ENDGAME, BASIS_ESTIMATE } loss_basis;

typedef struct {
    ranked_move best;
    equity loss;
    bool knows_loss;
    loss_basis basis;
    buffer line; /* endgame_move: an endgame's best line, or its first move */
} assessment;

/* Appends a CSV row for each turn whose rack is given, and perhaps the record's part of the page, which
 * `number` tells from the others'. */
bool analyse_record(replay *record, size_t number, bool with_page, move_generator *generator,
                    record_results *results, tilesift_error *error);
