/* An expat parser that holds no more than 16 MiB, whatever the document. */
#pragma once

#include <expat.h>

#include "core/base/text.h"

enum { CAPPED_PARSER_LIMIT = 16 << 20 };

/* Zeroed, it is closed. It must not move while it is open. */
typedef struct {
    XML_Parser expat; /* for setting handlers, and asking about errors and places */
    size_t held;
    bool met_limit; /* if so, XML_ERROR_NO_MEMORY is the document's fault */
} capped_parser;

/* A NULL encoding leaves it to the document. Fails only for lack of memory. */
bool capped_parser_open(capped_parser *self, const char *encoding);
void capped_parser_close(capped_parser *self);

/* In place of XML_Parse. */
enum XML_Status capped_parser_feed(capped_parser *self, text piece, bool is_last);
/* In place of XML_ResumeParser. */
enum XML_Status capped_parser_resume(capped_parser *self);
