/* Reading lists into word sets, through the kernel and on every thread. */
#pragma once

#include "engine/lexicon/word_set.h"
#include "reader/walk/walk.h"
#include "tiles/score/scorer.h"

/* For a set that keeps more of a list than its spellings. The first two steps run on any thread, and the last
 * in order for each part of the set. */
typedef struct {
    void *context;
    /* It may drop rows from the end of the selection. */
    bool (*take_batch)(void *context, const pipeline_job *job, record_splitter *splitter,
                       tilesift_error *error);
    bool (*end_block)(void *context, const pipeline_job *job, list_block *block, key_list *divided,
                      tilesift_error *error);
    bool (*keep_values)(void *context, const pipeline_job *job, word_set *set, key_list *added,
                        tilesift_error *error);
    /* If the set is poured out, these two take the place of the last step. The first stands for
     * word_set_pour. The second gives the extra bytes of a block's ith key. */
    bool (*pour)(void *context, const word_set *set, spool *out, tilesift_error *error);
    text (*extra_of)(void *context, const pipeline_job *job, const key_list *keys, size_t i);
} value_loader;

typedef struct {
    const tilesift_scorer *scorer;
    const list_settings *settings; /* for word_set_load */
    unsigned threads;
    monitor *monitor;
    bool warns_of_bad_chars; /* since the list is for its tiles, and such entries have none */
    bool only_words;         /* takes only the spellings of a length within the rules' limits */
    bool lowercase_only;
    _Atomic uint64_t *left_out; /* if not NULL, counts what `only_words` leaves out */
    const value_loader *values; /* may be NULL */
    bool saves_memory;
    size_t memory; /* for the set; 0 for no limit */
    /* A list that does not fit goes here as key entries, and has no set. If this is NULL, that is an error.
     */
    spool *overflow;
} load_plan;

static inline void load_plan_take_memory(load_plan *self, const word_set *loaded) {
    size_t used = loaded != NULL ? word_set_memory_used(loaded) : 0;
    if (self->memory > 0)
        self->memory = self->memory > used ? self->memory - used : 1;
}

/* Keeps the rows that `only_words` takes. */
void narrow_to_words(entry_batch *batch);
void narrow_to_lowercase(entry_batch *batch, isa which);

/* Reads a list that an option names. The caller frees *loaded, also after a failure. */
bool word_set_load(const load_plan *plan, const char *path, word_set **loaded, tilesift_error *error);

/* The same for an open reader. */
bool word_set_read(const load_plan *plan, list_reader *reader, word_set **loaded, tilesift_error *error);
/* The same without notes or warnings, which are left to the pass that writes the report. */
bool word_set_read_quietly(const load_plan *plan, list_reader *reader, word_set **loaded,
                           tilesift_error *error);
/* For a list that must stay in memory. */
bool error_lexicon_too_large(tilesift_error *error, const char *path);
