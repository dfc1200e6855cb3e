/* Reading a list into a word set, through the kernel and on every thread. */
#pragma once

#include "lexicon/word_set.h"
#include "score/scorer.h"

/* The caller frees *loaded, also after a failure. */
bool word_set_load(const tilesift_scorer *scorer, const char *path, const list_settings *settings,
                   unsigned threads, monitor *watcher, word_set **loaded, tilesift_error *error);
