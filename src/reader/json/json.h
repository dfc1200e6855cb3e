/* JSON and JSON Lines. The entries are the values at a path, or the keys of the objects there. */
#pragma once

#include "reader/model/format.h"

extern const format json_format;
/* An object of columns that share their keys, as pandas writes it. It is held whole. */
extern const format json_columns_format;

enum { JSON_MAX_HELD_SIZE = 64 << 20 };

bool json_propose(const list_sample *sample, reading_choice *choice);
/* Offers the paths at which the sample has words, the fullest first. */
void json_offer_paths(const list_sample *sample, list_format format, reading_choice *choice);

/* Adds a key as it is written, unless it is there already, and returns its place. */
size_t json_add_heading(list_headings *headings, text key);
