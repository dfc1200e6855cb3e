/* Turning a choice that is not settled into an error. Each offer is tried on the sample, for its first
 * entries. */
#pragma once

#include "reader/model/sample.h"

/* These return false. */
bool question_ask(const list_sample *sample, const reading_choice *choice, tilesift_error *error);
/* For a sample, from the start of its file, that looks like `encoding` with no byte-order mark. */
bool question_ask_for_utf16(const list_sample *sample, const char *encoding, tilesift_error *error);
