/* The formats with a line for each entry, and no separator. */
#pragma once

#include "reader/model/format.h"

/* Each line whole; and inside its bullet, number or quotes. */
extern const format lines_format, items_format;
/* A phrase beside numbers; a word before two spaces; and one of the fields that spaces separate. */
extern const format phrases_format, definitions_format, spaces_format;
/* Every word of a line. */
extern const format words_format;

bool items_propose(const list_sample *whole, reading_choice *choice);
bool phrases_propose(const list_sample *whole, reading_choice *choice);
bool definitions_propose(const list_sample *whole, reading_choice *choice);
bool spaces_propose(const list_sample *whole, reading_choice *choice);
bool words_propose(const list_sample *whole, reading_choice *choice);
/* Words with comments after them. */
bool comments_propose(const list_sample *sample, reading_choice *choice);
/* It takes what no other format has, and asks unless the lines are words or short phrases. */
bool lines_propose(const list_sample *whole, reading_choice *choice);

/* What these share, also with tables. */
size_t lines_cut(cut_state *state, list_block *block, const list_settings *settings, bool must_index);
/* Makes the first lines of `rest` the batch's words, and tallies them. They are looked for in `structure`,
 * which is `rest` or a masked copy of it. */
void lines_split(record_splitter *self, text rest, const char *structure);
/* Whether an empty line comes next, and not because the whole list is double-spaced. */
bool lines_are_set_apart(text after);
/* Names the one field after the entry's. */
void headings_add_after_entry(list_headings *headings, const list_layout *layout, const char *name);
