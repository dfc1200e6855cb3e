/* The table of formats, and the choice among them: a pure function from a sample to the readings that fit. */
#pragma once

#include "reader/model/format.h"

void readings_propose(const list_sample *sample, reading_choice *choice);

/* A layout with its reading and its format, and nothing else yet. */
void list_layout_start(list_layout *self, const reading *chosen, const list_settings *settings);
/* All of it, for text. The sample is moved to the first row. The caller frees the headings. */
bool list_layout_make(list_layout *self, const reading *chosen, list_sample *sample, list_headings *headings,
                      tilesift_error *error);

/* The note on how a list is read; empty for plain lines. `above` is what was skipped, and `sheet` is NULL or
 * names one. */
void list_layout_describe(const list_layout *self, const list_headings *headings, text above,
                          const char *sheet, char note[LIST_NOTE_SIZE]);
