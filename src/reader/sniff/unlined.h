/* Recognising the lists whose entries are not on lines of their own. */
#pragma once

#include "reader/sniff/layout.h"

/* ORIGINAL_LINES if it is none of them. */
original_form unlined_form_of(const layout_guess *guess);
