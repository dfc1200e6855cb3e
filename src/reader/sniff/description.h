/* Telling a person what was guessed. */
#pragma once

#include "reader/sniff/layout.h"

/* Empty for plain lines. `above` is what was skipped. */
void layout_describe(const layout_guess *self, text above, char note[LIST_NOTE_SIZE]);
