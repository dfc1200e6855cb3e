/* A reading, made ready to split one list by. */
#pragma once

#include "reader/model/offers.h"

enum { MAX_KEPT_FIELDS = 1000, FIELD_ABSENT = UINT16_MAX };

/* The fields that a list has, and what they are called. Zeroed, it is empty. */
typedef struct {
    size_t count;      /* the most that the header or a row of the sample has; 0 for a list with neither */
    bool is_framed;    /* as in Markdown, the first and last fields are only what lies outside the bars */
    bool is_tentative; /* the names are from a line that --skip passed, so they count only if asked for */
    bool is_open;      /* as in JSON, later records may have other names */
    buffer names;      /* end to end */
    buffer ends;       /* size_t */
    bool is_text[MAX_KEPT_FIELDS + 1];          /* the format says so, whatever the cells look like */
    bool has_grouped_text[MAX_KEPT_FIELDS + 1]; /* the sample has 1.200 there as text, and not as a number */
} list_headings;

void headings_add(list_headings *self, text name);
void headings_mark_text(list_headings *self, size_t field);
/* For a cell that the format says is text. */
void headings_note_text(list_headings *self, size_t field, text cell);
bool headings_is_text(const list_headings *self, size_t field);
/* Empty if the field has none. */
text headings_name(const list_headings *self, size_t field);
/* In any case, unless one matches exactly; FIELD_ABSENT if there is none. */
size_t headings_find(const list_headings *self, text name);
uint64_t heading_hash(text name);
void headings_free(list_headings *self);

#define JOIN_LACKS_FIELD                                                                                     \
    "--join has no column for field '%.*s', which the first rows lack; give it to those too"

/* Where one list has the kept fields. Fields count from 0. */
typedef struct {
    size_t count;
    uint16_t numbers[MAX_KEPT_FIELDS];     /* rising; FIELD_ABSENT for one that the list lacks */
    uint16_t slot_of[MAX_KEPT_FIELDS];     /* each kept field's place in `numbers` */
    uint64_t name_hashes[MAX_KEPT_FIELDS]; /* by slot, for records that name their fields */
    size_t first_unkept; /* under --keep all, text from this field on is an error; or SIZE_MAX */
} field_places;

/* A fingerprint of a table's header, by which it is known again where files were joined. Zeroed, no row
 * matches it. */
typedef struct {
    uint64_t in_order;
    uint64_t in_any_order;
    size_t headings;
    char longest[16]; /* the start of that heading, which any such row holds */
    size_t longest_size;
} header_hash;

typedef struct {
    reading reading;
    const struct format *format;
    const struct tilesift_table *table; /* of a frame */
    bool is_chosen;                     /* in this run, and not when a game was saved */
    bool is_guessed; /* neither --format nor --field named it, so what would change the guess is an error */
    bool counts_entries;  /* in the column `line`, as they do not lie a line each */
    size_t column;        /* of the entry, from 0 */
    size_t width;         /* the usual number of fields; 0 if it varies */
    bool has_numbers;     /* so a last row may be their total */
    bool has_bare_quotes; /* between tabs, so no quoted field takes in another line */
    bool is_padded;       /* a space follows the separators */
    bool is_often_quoted; /* so a program wrote it, and no quote is a stray one */
    header_hash header;
    uint64_t rows_above;     /* the lines before a table's first row */
    uint64_t column_hash;    /* of the entry's heading */
    uint64_t hidden_fields;  /* a bit for each of the run's own columns that heads a field too */
    offer_examples examples; /* for a question that comes up later */
    field_places kept;
} list_layout;
