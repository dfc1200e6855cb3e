/* The analysis of games as one self-contained page. */
#pragma once

#include "game/records/analysis.h"

void analysis_page_start(buffer *out);
#define ANALYSIS_PAGE_END "</main></body></html>\n"

/* One game's part. Its summary comes first, and is known last. Zeroed but for `number`, it is ready. */
typedef struct {
    size_t number;
    buffer cards;
    buffer turns;
} game_review;

/* For the record's present turn. `found` is NULL if its rack is not given. */
void game_review_add_turn(game_review *self, const replay *record, const assessment *found);
/* Once the record is at its end. */
void game_review_write(game_review *self, const replay *record, buffer *out);
void game_review_free(game_review *self);
