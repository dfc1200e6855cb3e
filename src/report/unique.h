/* --unique. Workers list a block's keys; in input order each is then looked up, and workers drop the repeats.
 */
#pragma once

#include "report/filter.h"

/* One block's. Zeroed, it is ready. */
typedef struct {
    buffer spellings; /* end to end */
    buffer keys;      /* text_set_key */
    buffer is_first;  /* bool */
    size_t applied;
} unique_marks;

void unique_marks_reset(unique_marks *self);
void unique_marks_free(unique_marks *self);

bool unique_list_keys(unique_marks *self, const tilesift_scorer *scorer, scorer_space *space,
                      tilesift_error *error);
bool unique_look_up(unique_marks *self, text_set *seen, tilesift_error *error);
/* Call for the same slices as unique_list_keys. */
void unique_drop_repeats(unique_marks *self, scorer_space *space);
