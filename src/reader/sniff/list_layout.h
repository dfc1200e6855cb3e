/* What the user says about a list, and the layout that is then found in it. */
#pragma once

#include "core/simd/isa.h"
#include "io/tables/record.h"
#include "io/text/encoding.h"
#include "reader/sniff/header_hash.h"
#include "tiles/sets/speller.h"

enum { LIST_NOTE_SIZE = 256, LIST_LINE_LIMIT = RECORD_LIMIT, LIST_HEAD_SIZE = 64 << 10 };

typedef enum {
    FORMAT_AUTO,
    FORMAT_LINES,
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_SPACES,
    FORMAT_HUNSPELL,
    FORMAT_JSON,
    FORMAT_JSONL,
    FORMAT_STRINGS
} list_format;

extern const char *const list_format_names[];

/* Zeroed but for its speller, everything is guessed. */
typedef struct {
    list_format format;
    const char *field; /* a number from 1, or a column's name; may be NULL */
    bool exact_skip;   /* skip `skip` lines, and guess no title or header */
    uint64_t skip;
    bool keep_comments;
    const char *encoding;      /* may be NULL */
    const code_page *fallback; /* for lines that are not UTF-8; NULL leaves them as they are */
    struct kept_fields *kept;  /* NULL if no field is kept */
    const char *extract;       /* these three are the options, and may be NULL */
    const char *member;
    const char *sheet;
    /* Its entries are numbers. They are in the column headed score, if there is one, and else whole lines. */
    bool holds_scores;
    bool is_side_list; /* an option names it, so the --list- options apply */
    /* For a game that 1.0.0 saved: none of the guesses that came later, which can change a list's entries. */
    bool reads_as_first_release;
    const speller *speller; /* NULL if it holds scores */
    isa isa;
} list_settings;

/* For messages: what goes before format, field and encoding. */
static inline const char *list_option_prefix(const list_settings *settings) {
    return settings->is_side_list ? "--list-" : "--";
}

static inline const char *list_layout_options(const list_settings *settings) {
    return settings->is_side_list ? "--list-field and --list-format" : "--field and --format";
}

typedef enum {
    LAYOUT_LINES,
    LAYOUT_QUOTED, /* lines, each in double quotes */
    LAYOUT_TABLE,
    LAYOUT_SPACES,
    LAYOUT_HUNSPELL,
    LAYOUT_EXTRACTED,
    LAYOUT_CONVERTED /* the reader has turned it into quoted lines, one an item */
} layout_kind;

/* What a list was before that. */
typedef enum {
    ORIGINAL_LINES,
    ORIGINAL_JSON_ARRAY,
    ORIGINAL_JSON_KEYS,
    ORIGINAL_JSON_LINES,
    ORIGINAL_SOURCE_CODE,
    ORIGINAL_COMMA_LINE
} original_form;

enum { MAX_KEPT_FIELDS = 1000, FIELD_ABSENT = UINT16_MAX };

/* Where one file has the kept fields. Fields count from 0. */
typedef struct {
    size_t count;
    uint16_t numbers[MAX_KEPT_FIELDS]; /* rising; FIELD_ABSENT for one that the file lacks */
    uint16_t slot_of[MAX_KEPT_FIELDS]; /* each kept field's place in `numbers` */
    size_t first_unkept;               /* text from this field on gets a warning; or SIZE_MAX */
    size_t extra_field;                /* a field, from 1, that the first file has no column for; or 0 */
} field_places;

typedef struct {
    layout_kind kind;
    char separator;       /* of a table, else 0 */
    size_t field;         /* of a table or of spaces, from 0 */
    bool phrases;         /* with spaces, the entry runs from its field to the next number */
    bool fenced;          /* it is in a Markdown fence, whose end is no entry */
    bool has_numbers;     /* so a last row may be their total */
    bool has_bare_quotes; /* so no quoted field takes in another line */
    bool is_sheet;        /* so no quote is a stray one */
    size_t usual_width;   /* of a table's rows */
    header_hash header;
    original_form original;
    /* With spaces, the number of fields if each is one word but the last, which is the rest of the line. With
     * 0, a field is a number, or the words between two. */
    size_t fixed_fields;
    field_places kept;
} list_layout;

/* What record_next needs to find where a record ends. */
static inline char layout_record_separator(const list_layout *self) {
    return (char)(self->has_bare_quotes ? 0 : self->separator);
}
