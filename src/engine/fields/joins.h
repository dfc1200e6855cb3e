/* --join: the fields that other lists have for an entry.
 *
 * A list's spellings are a word set, as for --lexicon, and each leads to its rows. */
#pragma once

#include "engine/columns/catalog.h"
#include "engine/fields/join_rows.h"
#include "engine/lexicon/load.h"

typedef struct {
    list_settings settings;
    list_reader reader;
    word_set *spellings; /* NULL if they did not fit; the list is then left to the run */
    spool overflow;
    size_t longest_record;
    join_rows parts[WORD_SET_MAX_PARTS];
} joined_list;

/* Zeroed, there are none. */
typedef struct {
    joined_list *lists;
    kept_fields *fields; /* of each */
    size_t count;
} joins;

/* Opens the lists, and learns their headings, which `input` is told of. `paths` ends in NULL. */
bool joins_open(joins *self, const char *const *paths, const load_plan *plan, kept_fields *input,
                tilesift_error *error);
/* Once the catalog knows which fields are used, and how. Takes what they use from plan->memory. */
bool joins_load(joins *self, const column_catalog *columns, load_plan *plan, tilesift_error *error);
void joins_free(joins *self);

/* For an entry that a list lacks. */
extern const char *const empty_joined_record;

/* Fills the `joined` that the batch has been lent. `keys` is working space. */
bool joins_look_up(const joins *self, entry_batch *batch, key_list *keys, tilesift_error *error);
