/* Reading a list into a word set, through the kernel and on every thread. */
#pragma once

#include "lexicon/word_set.h"
#include "score/scorer.h"

/* The layout and encoding are guessed, as for any list. The caller frees *loaded, also after a failure. */
bool word_set_load(const tilesift_scorer *scorer, const char *path, unsigned threads, monitor *watcher,
                   word_set **loaded, tilesift_error *error);
