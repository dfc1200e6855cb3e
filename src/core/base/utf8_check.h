/* The error for text that is not UTF-8, where no option can name its encoding. */
#pragma once

#include "core/base/error.h"
#include "core/base/text.h"

#define ICONV_COMMAND "`iconv -f %s -t UTF-8 FILE`"

/* `used` starts on `line`. The error names the line of the fault, and gives the iconv command. */
bool utf8_check(text used, const char *file, uint64_t line, tilesift_error *error);
