/* --join: the fields that other lists have for an entry.
 *
 * A list's spellings are a word set, as for --lexicon, and each leads to the first row that has it. The rare
 * later rows that write a spelling otherwise, as `Polish` does after `polish`, are found by their text. */
#pragma once

#include "core/base/text_set.h"
#include "engine/columns/catalog.h"
#include "engine/lexicon/load.h"

typedef struct {
    LINE_ALIGNED arena records;
    text_set variants; /* each with its record's address */
} join_part;

typedef struct {
    list_settings settings;
    list_reader reader;
    word_set *spellings;
    join_part parts[WORD_SET_MAX_PARTS];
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
/* Once the catalog knows which fields are used, and how. */
bool joins_load(joins *self, const column_catalog *columns, const load_plan *plan, tilesift_error *error);
void joins_free(joins *self);

/* Fills the `joined` that the batch has been lent. `keys` is working space. */
bool joins_look_up(const joins *self, entry_batch *batch, key_list *keys, tilesift_error *error);
