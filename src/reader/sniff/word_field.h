/* Finding the words among marks or pronunciations, in lines of three or more fields with spaces between. */
#pragma once

#include "reader/sniff/layout.h"

/* If what the guess would take is mostly not words, and some field mostly is, this takes that field. */
bool word_field_choose(layout_guess *guess, tilesift_error *error);
