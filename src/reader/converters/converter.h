/* Turns a list whose entries are not on lines of their own into one whose entries are: JSON, JSON Lines,
 * source code, or a single line with commas. It holds only what the next item needs. */
#pragma once

#include "core/base/text_set.h"
#include "reader/sniff/input_warning.h"
#include "reader/sniff/layout.h"

enum { CONVERTER_ITEM_LIMIT = 16 << 20, CONVERTER_OBJECT_LIMIT = 64 << 20 };

typedef enum {
    CONVERTED,
    CONVERTER_NEEDS_MORE, /* of the input; nothing was taken */
    CONVERTER_ENDED,      /* whatever else the file holds is not part of the list */
    CONVERTER_FAILED
} converter_result;

typedef struct converter converter;
/* Takes an item off the front of *rest. After a failure, *rest starts at its place. */
typedef converter_result (*item_converter)(converter *self, text *rest, tilesift_error *error);

/* Zeroed, it can be freed. */
struct converter {
    const list_settings *settings;
    list_layout layout;
    buffer pending; /* the file's text, of which `used` is done with */
    size_t used;
    bool has_all; /* the file ends with `pending` */
    uint64_t lines_before;
    size_t limit; /* on what is pending and not used */
    input_warnings warnings;
    uint64_t fault_line;
    bool failure_has_place; /* it is the guess that failed */

    item_converter convert_item;
    buffer *out;
    buffer cell;
    buffer decoded;
    uint64_t items;

    /* Of JSON. */
    bool is_nested; /* the array is an object's only one */
    bool has_records;
    text_set keys;   /* of the object, or of the first record */
    buffer members;  /* object_member */
    buffer headings; /* size_t: where `keys` has each */
    buffer values;   /* written_cell: for each heading, in the present record */
    buffer sample;   /* the first records as CSV, for guessing */

    /* Of source code, and of a line with commas. */
    size_t depth;
    char previous_mark;
};

/* `body` is the file's text so far, after `lines_before` lines. */
void converter_start(converter *self, const layout_guess *guess, text body, uint64_t lines_before);
void converter_free(converter *self);

/* Finds what the list holds. If that is records, the guess is then of a table of their first few. */
converter_result converter_survey(converter *self, layout_guess *guess, tilesift_error *error);
/* Takes the complete guess, and makes its layout that of the lines to come. */
void converter_adopt(converter *self, layout_guess *guess);
/* Appends lines until there are `size` bytes of them. Errors have no place, but set fault_line. */
converter_result converter_run(converter *self, buffer *out, size_t size, tilesift_error *error);

/* Before more is appended to `pending`: drops what is used, and says how large it should grow. Fails if the
 * next item is over the limit. */
bool converter_make_room(converter *self, size_t *wanted, tilesift_error *error);

/* For the converters of items. */
uint64_t converter_line_at(const converter *self, const char *place);
void converter_warn(converter *self, input_warning kind, const char *place);
