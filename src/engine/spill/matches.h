/* What can be found out about rows by bringing their spellings together. */
#pragma once

#include "engine/spill/partitions.h"
#include "engine/spill/row_notes.h"

typedef enum {
    /* Notes a row whose spelling came before in its list. The note is the first one's extra bytes, which are
       eight or none. */
    MATCH_REPEATS,
    /* The same where the extra bytes are a sort key, and the row that sorts first gets no note. */
    MATCH_RANKED_REPEATS,
    /* The entries with no row come first. Notes a row whose spelling they have. */
    MATCH_LISTED,
    /* The same where their extra bytes are joined records, and a row's are its word. The note is its record.
     */
    MATCH_JOINED,
    /* Notes the first row of a spelling that only one of two lists has. */
    MATCH_DIFFERENCES
} match_kind;

/* Ends the partitions, and adds the notes. */
bool matches_note(match_kind kind, partitions *entries, row_notes *notes, tilesift_error *error);
