/* Recognising files that are not text. */
#pragma once

#include "core/base/error.h"
#include "core/base/text.h"

/* Each fails with the format's name and a way to get text out of it. `head` is the start of the file. */

/* By signature, before any transcoding. */
bool binary_refuse_known(text head, const char *name, tilesift_error *error);
/* By the share of control bytes, after it. */
bool binary_refuse_unknown(text head, const char *name, tilesift_error *error);
