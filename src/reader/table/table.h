/* Tables: CSV with any separator, and text with tabs. */
#pragma once

#include "reader/model/format.h"

extern const format table_format;

/* The first takes only what is surely a table, and the second what may be one. */
bool table_propose_if_sure(const list_sample *sample, reading_choice *choice);
bool table_propose(const list_sample *sample, reading_choice *choice);

bool table_prepare(list_layout *layout, list_sample *sample, list_headings *headings, tilesift_error *error);

/* What record_next needs to find where a record ends. */
static inline char table_record_separator(const list_layout *layout) {
    return (char)(layout->format != &table_format || layout->has_bare_quotes ? 0 : layout->reading.separator);
}

/* These look at a batch's whole records. The first blanks a header that comes again, where files were joined,
 * and asks about one in another order. The second asks about a quoted field that takes in rows. */
header_hash header_hash_of(text record, char separator);
void table_check_headers(record_splitter *self);
void table_check_quotes(record_splitter *self);

static inline bool table_may_offer_pattern(const list_layout *layout, const list_settings *settings) {
    return layout->is_guessed && settings->given.separator == 0;
}

/* Adds an offer to read each line as a row, unless the options rule that out. */
void table_offer_quotes_as_text(const list_block *block, const list_settings *settings,
                                tilesift_error *error);
