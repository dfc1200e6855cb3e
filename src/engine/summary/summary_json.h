/* A summary as JSON, the form in which it is stored. */
#pragma once

#include "engine/summary/summary.h"
#include "io/json/json.h"

enum { SUMMARY_FORMAT = 1, SUMMARY_MAX_SCORE = MAX_WORD_LENGTH * TILE_MAX_FIGURE };

/* `shard` may be NULL. */
void summary_write_json(const summary *self, dom_value *shard, buffer *out);

/* Adds a stored summary to one with room for SUMMARY_MAX_SCORE. It refuses one whose figures disagree,
 * and borrows its weight's heading. */
bool summary_add_json(summary *self, const dom_value *document, const char *file, tilesift_error *error);
