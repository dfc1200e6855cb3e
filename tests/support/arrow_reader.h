/* A reader of Arrow streams that checks their layout. It shares no code with the library. */
#pragma once

#include <stdio.h>

#include "support/testing.h"
#include "tilesift/arrow.h"

/* Prints the rows as the oracle prints JSON Lines, and returns what the stream last did: 0 or an errno. */
int arrow_print_rows(struct ArrowArrayStream *stream, FILE *out);
/* The same into `rows`, for a stream that must not fail. It releases the stream. */
void arrow_read_rows(struct ArrowArrayStream *stream, buffer *rows);
