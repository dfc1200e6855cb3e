/* HTML and other markup that is not XML, for which a pattern is offered. */
#pragma once

#include "reader/model/sample.h"

/* Unless `is_sure`, it takes a sample only if elements with text come again in it. */
bool html_propose(const list_sample *sample, bool is_sure, reading_choice *choice);
