/* A workbook's sheet as a format. Its state is made here, as it has no text to be parsed. */
#pragma once

#include "reader/model/format.h"
#include "reader/workbook/workbook.h"

extern const format sheet_format;

/* Reads the first rows, which are then the sample. The format's parser closes *state, even after a failure.
 */
bool sheet_open(workbook *book, const list_settings *settings, void **state, tilesift_error *error);
/* As a format_proposer. It gives each offer's examples too. */
void sheet_propose(const void *state, const list_sample *sample, reading_choice *choice,
                   offer_examples *examples);
bool sheet_prepare(void *state, list_layout *layout, const list_sample *sample, list_headings *headings,
                   tilesift_error *error);
