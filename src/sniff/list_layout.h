/* What the user says about a list, and the layout that is then found in it. */
#pragma once

#include "encodings/encoding.h"
#include "simd/isa.h"

enum { LIST_NOTE_SIZE = 256 };

typedef enum {
    FORMAT_AUTO,
    FORMAT_LINES,
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_SPACES,
    FORMAT_HUNSPELL,
    FORMAT_JSON
} list_format;

extern const char *const list_format_names[];

/* Zeroed, everything is guessed. */
typedef struct {
    list_format format;
    const char *field; /* a number from 1, or a column's name; may be NULL */
    bool exact_skip;   /* skip `skip` lines, and guess no title or header */
    uint64_t skip;
    bool keep_comments;
    const char *encoding;      /* may be NULL */
    const code_page *fallback; /* for lines that are not UTF-8; NULL leaves them as they are */
    struct kept_fields *kept;  /* NULL if no field is kept */
    isa isa;
} list_settings;

typedef enum {
    LAYOUT_LINES,
    LAYOUT_QUOTED, /* lines, each in double quotes */
    LAYOUT_TABLE,
    LAYOUT_SPACES,
    LAYOUT_HUNSPELL,
    LAYOUT_JSON /* the reader has turned it into quoted lines, one an item */
} layout_kind;

enum { MOST_KEPT_FIELDS = 1000, FIELD_ABSENT = UINT16_MAX };

/* Where one file has the kept fields. Fields count from 0. */
typedef struct {
    size_t count;
    uint16_t numbers[MOST_KEPT_FIELDS]; /* rising; FIELD_ABSENT for one that the file lacks */
    uint16_t slot_of[MOST_KEPT_FIELDS]; /* each kept field's place in `numbers` */
    size_t first_unkept;                /* text from this field on gets a warning; or SIZE_MAX */
    size_t misfit;                      /* a field, from 1, that the first file has no column for; or 0 */
} field_places;

typedef struct {
    layout_kind kind;
    char separator;   /* of a table, else 0 */
    size_t field;     /* of a table or of spaces, from 0 */
    bool phrases;     /* with spaces, the entry runs from its field to the next number */
    bool fenced;      /* it is in a Markdown fence, whose end is no entry */
    bool has_numbers; /* so a last row may be their total */
    bool has_values;  /* each JSON item has its value after it */
    /* With spaces, the number of fields if each is one word but the last, which is the rest of the line. With
     * 0, a field is a number, or the words between two. */
    size_t fixed_fields;
    field_places kept;
} list_layout;
