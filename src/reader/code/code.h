/* The lists of strings in source code. A reading's field is the name of a list, the key of objects, or the
 * number of a column of rows; with none, every list is read. */
#pragma once

#include "reader/model/format.h"

#define CODE_SEVERAL_LISTS "the code has several lists; which is to be read?"

extern const format code_format;

bool code_propose(const list_sample *sample, reading_choice *choice);
