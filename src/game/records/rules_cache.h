/* Reading a record together with the rules that it is to be read by. Those of many records are loaded once.
 */
#pragma once

#include <pthread.h>

#include "game/model/rules.h"

/* Threads may share one. */
typedef struct {
    tilesift_game_rules given;
    bool needs_lexicon;
    bool needs_alphagrams;
    game_strategy usual_strategy; /* with a lexicon, unless another is given */
    const char *outputs[2];       /* which no input may be; each may be NULL */
    pthread_mutex_t lock;
    buffer entries;
} rules_cache;

/* Nothing is loaded yet. It borrows what `given` points to. */
void rules_cache_init(rules_cache *self, const tilesift_game_rules *given, bool needs_lexicon,
                      const char *output);
void rules_cache_free(rules_cache *self);

/* Zeroed, it is ready to be filled, also again. */
typedef struct {
    const char *name;
    buffer stored;           /* the caller fills these two */
    buffer content;          /* in UTF-8 */
    const game_rules *rules; /* the cache's */
    bool options_are_wrong;  /* after a failure: so no other record would do better */
} record_file;

/* Whether a file in UTF-8 is meant as that, and not as a record. */
bool is_saved_game(text content);

bool record_file_decode(record_file *self, rules_cache *cache, const monitor *watcher, tilesift_error *error);
void record_file_free(record_file *self);
