/* Which row of a table is its header, and which column holds its words. */
#pragma once

#include "reader/model/layout.h"
#include "reader/table/header.h"

/* Adds `base` with each skip, header and field that fits, and asks if there are several. */
void columns_propose(const grid *cells, table_habits habits, const list_sample *sample, reading base,
                     reading_choice *choice);

/* Fills in what a layout knows of a table, whose header, if the reading has one, is the grid's first row. */
bool columns_prepare(const grid *cells, const list_sample *sample, list_layout *layout,
                     list_headings *headings, tilesift_error *error);
