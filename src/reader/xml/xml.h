/* XML. A reading's field is ELEMENT, @ATTRIBUTE or ELEMENT@ATTRIBUTE. */
#pragma once

#include "reader/model/format.h"

extern const format xml_format;

/* It also asks about HTML, which is not read. */
bool xml_propose(const list_sample *sample, reading_choice *choice);
