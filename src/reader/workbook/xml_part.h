/* One XML member of a zip file, parsed a piece at a time with expat. Names come without their prefixes. */
#pragma once

#include "io/codecs/unpacker.h"
#include "io/xml/capped_parser.h"

typedef struct {
    void (*start)(void *context, const char *element, const char **attributes);
    void (*end)(void *context, const char *element); /* may be NULL, like the next */
    void (*characters)(void *context, text piece);
    void *context;
} xml_handlers;

/* Zeroed, it is closed. It must not move while it is open. */
typedef struct {
    unpacker *zip;
    capped_parser parser;
    xml_handlers handlers;
    unsigned depth;
    size_t since_event; /* bytes */
    bool exists;
    bool is_paused;
    bool is_drained; /* the parser has had the last piece */
    bool ended;
    const char *problem;
} xml_part;

/* If the zip has no such member, the part has ended already. Errors have no place. */
bool xml_part_open(xml_part *self, input_file *zip, const char *member, xml_handlers handlers,
                   tilesift_error *error);
void xml_part_close(xml_part *self);

bool xml_part_advance(xml_part *self, tilesift_error *error);
/* Opens the part, and parses all of it. */
bool xml_part_parse(xml_part *self, input_file *zip, const char *member, xml_handlers handlers,
                    tilesift_error *error);
/* For a handler: makes xml_part_advance fail with this message. */
void xml_part_refuse(xml_part *self, const char *problem);
/* For a handler: makes xml_part_advance return without the rest of its piece. */
void xml_part_pause(xml_part *self);

/* "" if it is absent. */
const char *xml_attribute(const char **attributes, const char *name);
