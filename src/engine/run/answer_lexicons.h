/* The lexicons of `word`, which are asked about one word at a time. */
#pragma once

#include "engine/lexicon/word_set.h"
#include "tiles/score/scorer.h"
#include "tilesift/batch.h"

/* Zeroed, there are none. */
typedef struct {
    const tilesift_scorer *scorer;
    const char *const *paths; /* borrowed */
    word_set **sets;
    size_t count;
    entry_batch *batch; /* of one row */
    key_list keys;
    spelling spelled;
} answer_lexicons;

/* Refuses a lexicon that is the output, or shares a pipe with another or with the words. */
bool answer_lexicons_check_paths(const tilesift_batch_options *options, bool reads_input, const char *output,
                                 tilesift_error *error);
/* The caller frees it, also after a failure. */
bool answer_lexicons_load(answer_lexicons *self, const tilesift_scorer *scorer,
                          const tilesift_batch_options *options, monitor *watcher, tilesift_error *error);
void answer_lexicons_free(answer_lexicons *self);

/* Names the first lexicon that lacks a word which the tiles spell. If all have it, *lacking is left alone. */
bool answer_lexicons_find_lacking(answer_lexicons *self, text word, const char **lacking,
                                  tilesift_error *error);
