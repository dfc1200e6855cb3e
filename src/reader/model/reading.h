/* How to read a list, as a small value. Options make one, the chooser completes one, an offer prints one, and
 * a saved game stores one. */
#pragma once

#include "core/base/buffer.h"
#include "core/simd/isa.h"
#include "io/tables/record.h"

enum { LIST_LINE_LIMIT = RECORD_LIMIT, LIST_SAMPLE_SIZE = 64 << 10, MAX_SKIP_LAST = 1000 };

typedef enum {
    FORMAT_AUTO,
    FORMAT_LINES,
    FORMAT_ITEMS,
    FORMAT_PHRASES,
    FORMAT_DEFINITIONS,
    FORMAT_SPACES,
    FORMAT_WORDS,
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_HUNSPELL,
    FORMAT_STEMS,
    FORMAT_JSON,
    FORMAT_JSONL,
    FORMAT_KEYS,
    FORMAT_COLUMNS,
    FORMAT_XML,
    FORMAT_STRINGS,
    /* The file decides these, so they have no name. */
    FORMAT_SHEET,
    FORMAT_GRAPH,
    FORMAT_FRAME,
    FORMAT_COUNT
} list_format;

/* By format, up to the first that has no name; then NULL. */
extern const char *const list_format_names[];

/* In one that options made, what is 0, empty or -1 is left to the chooser. */
typedef struct {
    list_format format;
    char separator;    /* of a table, or of words */
    bool has_header;   /* the first row after the skipped lines names the fields */
    bool is_fenced;    /* as in Markdown, so a line such as ``` is no entry */
    int64_t skip;      /* lines at the top */
    int64_t skip_last; /* lines with text at the end */
    char encoding[40];
    char field[512];   /* a number from 1, a heading, or a path */
    char pattern[160]; /* one that the chooser made, which stands for --extract */
} reading;

#define READING_UNDECIDED ((reading){.skip = -1, .skip_last = -1})

/* These three cut a value that is too long, and return whether it fitted. */
bool reading_set_field(reading *self, text field);
bool reading_set_pattern(reading *self, text pattern);
bool reading_set_encoding(reading *self, const char *encoding);
/* `column` counts from 0. */
void reading_set_column(reading *self, size_t column);
/* Whether the field is a number. Gives it from 0. */
bool reading_has_column(const reading *self, size_t *column);
bool reading_equals(const reading *left, const reading *right);

/* The input options as they are typed. NULL and -1 leave one out. */
typedef struct {
    const char *format;
    const char *field;
    const char *separator;
    const char *encoding;
    const char *extract;
    const char *member;
    const char *sheet;
    const char *affixes;
    int skip;
    int skip_last;
    bool keep_comments;
} list_options;

#define LIST_OPTIONS_NONE ((list_options){.skip = -1, .skip_last = -1})

/* What --member, --sheet and --affixes have been used on. */
typedef struct {
    bool archive;
    bool workbook;
    bool dictionary;
} containers_met;

enum { MAX_OWN_COLUMNS = 64 };

/* The run's own columns, each of which hides a field of the same name. */
typedef struct {
    const char *const *names;             /* ends in NULL */
    const char *options[MAX_OWN_COLUMNS]; /* for each, one that has named it; or NULL */
} own_columns;

/* What holds for every list of a run. It borrows the options' text. */
typedef struct {
    reading given;
    const char *extract; /* these four may be NULL */
    const char *member;
    const char *sheet;
    const char *affixes;
    bool keep_comments;
    bool is_side_list; /* an option names it, so the --list- options apply */
    isa isa;

    /* The caller may set the rest. */
    const struct speller *speller; /* without one, a word graph is not read */
    uint64_t longest_wanted; /* in tiles, or 0; with the speller, a dictionary need not make longer forms */
    const struct tilesift_table *const *tables; /* as in the options of a run */
    struct kept_fields *kept;                   /* NULL if no field is kept */
    const own_columns *own;                     /* may be NULL */
    /* For entries that are not words, such as "total|sum": the column with one of these headings is read, or
     * else whole lines, and nothing is asked. */
    const char *headings;
    /* The readings of the first lists, which are then not chosen again. An archive has one for each member.
     */
    const reading *settled;
    size_t settled_count;
    /* If several walks share the options, they note their containers here, for list_settings_check_use.
     * Otherwise each walk checks for itself. */
    containers_met *containers;
} list_settings;

/* Fails if one of those three was given, and did nothing. */
bool list_settings_check_use(const list_settings *self, containers_met met, tilesift_error *error);

/* Whether the format itself says how a number is written. */
static inline bool reading_has_own_numbers(const reading *self) {
    return (self->format >= FORMAT_JSON && self->format <= FORMAT_COLUMNS) || self->format == FORMAT_SHEET;
}

/* NULL unless the entries are extracted. */
static inline const char *reading_pattern(const reading *self, const list_settings *settings) {
    return self->pattern[0] != '\0' ? self->pattern : settings->extract;
}

/* For messages: what goes before an option's name. */
static inline const char *list_option_prefix(const list_settings *self) {
    return self->is_side_list ? "--list-" : "--";
}
