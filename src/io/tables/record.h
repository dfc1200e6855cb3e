/* The records and fields of CSV and its kin, read tolerantly.
 *
 * A quote opens a field only at its start, after any blanks; elsewhere it is an ordinary character. A
 * quoted field may hold separators, line ends and doubled quotes. A line that starts with # and has no
 * separator holds no quotes.
 * Between tabs, a quote that is alone in its field, or is never closed, is text.
 */
#pragma once

#include "core/base/buffer.h"

enum { RECORD_LIMIT = 64 << 10 };

typedef struct {
    text content; /* without the outer quotes, but with inner ones still doubled */
    bool quoted;
} field;

typedef enum {
    FIELD_SEPARATED, /* another field follows */
    FIELD_ENDS_LINE,
    FIELD_ENDS_TEXT,
    FIELD_UNCLOSED /* the text ended inside quotes, or they closed on a later line with more of the field to
                      come */
} field_end;

/* Takes a field, and the separator or line end after it, off the front of *rest. */
field_end field_next(text *rest, char separator, field *taken);
/* Appends the field's value. */
void field_append(buffer *out, field value);

/* Appends a value as a quoted field, which field_next reads back. */
void field_append_quoted(buffer *out, text value);

/* Takes a record and its line end off the front of *rest. Returns how its last field ended. */
field_end record_next(text *rest, char separator, text *record);
size_t record_count_fields(text record, char separator);
/* An empty field if the record is too short. */
field record_field(text record, char separator, size_t column);

/* The size of the whole records at the start of `bytes`. A CR at the very end may be half of a CRLF, so it
 * ends none. With separator 0, records are plain lines. */
size_t records_whole_size(text bytes, char separator);
/* The same where nothing follows `bytes`. */
size_t records_whole_size_at_end(text bytes, char separator);

/* Reads a first line such as "sep=;", which spreadsheets write. Returns 0 if it is not one, or if its
 * separator is not ASCII. */
char record_declared_separator(text line);

static inline bool line_is_comment(text line) {
    return text_starts_with(text_trim(line), "#");
}

static inline bool line_is_fence(text line) {
    return text_starts_with(text_trim(line), "```") || text_starts_with(text_trim(line), "~~~");
}

/* In order of preference. */
#define TABLE_SEPARATORS "\t;,|"
