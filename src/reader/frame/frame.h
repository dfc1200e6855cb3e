/* A caller's Arrow table as a format. A block holds only its words. The other cells stay in the table until a
 * batch's rows are selected, and any thread then reads them there. */
#pragma once

#include "io/arrow/arrow_table.h"
#include "reader/model/format.h"

extern const format frame_format;

/* Fills the layout's column, and the headings. It may ask which column has the words. */
bool frame_prepare(const tilesift_table *table, const list_settings *settings, list_layout *layout,
                   list_headings *headings, tilesift_error *error);
/* Once the layout has its kept fields. The format's parser closes *state. */
bool frame_open(const list_layout *layout, void **state, tilesift_error *error);

/* For a run whose inputs are all tables. Fails if an option says how to read a file. */
bool frame_refuse_file_options(const list_settings *settings, tilesift_error *error);
