/* Which fields the options may mean. That must be known before the list is opened, and its headings after. */
#pragma once

#include "engine/columns/catalog.h"
#include "tilesift/batch.h"

/* Fills `named`, with every name that is no built-in column's. `leading` is as for catalog_init. */
void kept_fields_note_names(kept_fields *self, const tilesift_batch_options *options, const column *leading);

/* The characters that an operator of --where starts with. */
#define CONDITION_SIGNS "=~<>!"
