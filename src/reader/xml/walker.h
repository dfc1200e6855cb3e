/* Goes through XML with expat, in bounded memory, and hands over the text of each element and attribute. */
#pragma once

#include "reader/model/reading.h"

enum { XML_PIECE_SIZE = 64 << 10, XML_MAX_DEPTH = 128 };

typedef struct {
    const char *element;
    const char *attribute; /* NULL for the element's text */
    /* Trimmed. An element's is its own, and that of marks of style in it such as <b>; its spaces are
     * collapsed. */
    text value;
    const char *flaw; /* if not NULL, why the value is not whole */
    bool has_children;
    unsigned repetitions; /* how many of it and the elements around it follow a sibling of their name */
    uint64_t line;        /* from 1 */
    size_t depth;
    bool is_repeat; /* it follows a sibling of its name */
} xml_value;

typedef struct xml_walker xml_walker;

/* `take` may fail, with the error that the walk was given. The settings are borrowed. NULL if memory ran out.
 */
xml_walker *xml_walker_new(const list_settings *settings, bool is_decoded,
                           bool (*take)(void *context, const xml_value *value, tilesift_error *error),
                           void *context);
void xml_walker_free(xml_walker *self);
/* A piece has at most XML_PIECE_SIZE bytes. An error has no place; xml_walker_line gives it. */
bool xml_walker_feed(xml_walker *self, text piece, bool is_last, tilesift_error *error);
uint64_t xml_walker_line(const xml_walker *self);

const char *xml_local_name(const char *name);
