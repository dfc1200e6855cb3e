#include "reader/workbook/xml_part.h"

#include "io/codecs/decoder.h"

/* expat scans an unfinished tag again with each piece. A workbook stays far below both limits. */
enum { PIECE_SIZE = 8 << 10, DEEPEST = 64, LONGEST_TAG = 1 << 20 };

#define ODD_XML "the workbook's XML is unlike any that a spreadsheet writes; save it again, or as CSV"

static const char *without_prefix(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon != NULL ? colon + 1 : name;
}

const char *xml_attribute(const char **attributes, const char *name) {
    for (; *attributes != NULL; attributes += 2)
        if (strcmp(without_prefix(*attributes), name) == 0)
            return attributes[1];
    return "";
}

void xml_part_refuse(xml_part *self, const char *problem) {
    if (self->problem == NULL)
        self->problem = problem;
    XML_StopParser(self->parser.expat, XML_FALSE);
}

void xml_part_pause(xml_part *self) {
    XML_StopParser(self->parser.expat, XML_TRUE);
}

static void start_element(void *context, const char *name, const char **attributes) {
    xml_part *self = context;
    self->since_event = 0;
    if (++self->depth > DEEPEST)
        xml_part_refuse(self, ODD_XML);
    else if (self->problem == NULL)
        self->handlers.start(self->handlers.context, without_prefix(name), attributes);
}

static void end_element(void *context, const char *name) {
    xml_part *self = context;
    self->depth--;
    if (self->handlers.end != NULL && self->problem == NULL)
        self->handlers.end(self->handlers.context, without_prefix(name));
}

static void take_characters(void *context, const char *bytes, int size) {
    xml_part *self = context;
    self->since_event = 0;
    if (self->handlers.characters != NULL && self->problem == NULL)
        self->handlers.characters(self->handlers.context, (text){bytes, (size_t)size});
}

static void refuse_declarations(void *context, const char *name, const char *system, const char *public,
                                int has_subset) {
    (void)name, (void)system, (void)public, (void)has_subset;
    xml_part_refuse(context, ODD_XML);
}

bool xml_part_open(xml_part *self, input_file *zip, const char *member, xml_handlers handlers,
                   tilesift_error *error) {
    xml_part_close(self);
    *self = (xml_part){.handlers = handlers};
    if (!capped_parser_open(&self->parser, NULL))
        return error_memory(error);
    XML_SetUserData(self->parser.expat, self);
    XML_SetElementHandler(self->parser.expat, start_element, end_element);
    XML_SetCharacterDataHandler(self->parser.expat, take_characters);
    XML_SetStartDoctypeDeclHandler(self->parser.expat, refuse_declarations);
    const char *name = NULL;
    bool read = unpacker_open_zip_file(zip, &self->zip, error);
    while (read && (read = unpacker_next_member(self->zip, &name, error)) && name != NULL &&
           !text_equals_ignore_case(text_of(name), member))
        continue;
    self->exists = name != NULL;
    self->ended = !self->exists;
    return read;
}

void xml_part_close(xml_part *self) {
    unpacker_close(self->zip);
    capped_parser_close(&self->parser);
    *self = (xml_part){0};
}

static bool parse_piece(xml_part *self, enum XML_Status *status, tilesift_error *error) {
    char piece[PIECE_SIZE];
    size_t size = 0;
    if (!unpacker_read(self->zip, piece, sizeof piece, &size, error))
        return false;
    self->is_drained = size == 0;
    self->since_event += size;
    if (self->since_event > LONGEST_TAG)
        self->problem = ODD_XML;
    else
        *status = capped_parser_feed(&self->parser, (text){piece, size}, self->is_drained);
    return true;
}

bool xml_part_advance(xml_part *self, tilesift_error *error) {
    enum XML_Status status = XML_STATUS_ERROR;
    if (self->is_paused)
        status = capped_parser_resume(&self->parser);
    else if (!parse_piece(self, &status, error))
        return false;
    self->is_paused = status == XML_STATUS_SUSPENDED;
    self->ended = self->is_drained && !self->is_paused;
    if (status != XML_STATUS_ERROR)
        return true;
    if (self->problem != NULL)
        return error_set(error, TILESIFT_BAD_INPUT, "%s", self->problem);
    enum XML_Error cause = XML_GetErrorCode(self->parser.expat);
    if (cause == XML_ERROR_NO_MEMORY)
        return self->parser.met_limit ? error_set(error, TILESIFT_BAD_INPUT, ODD_XML) : error_memory(error);
    return error_set(error, TILESIFT_BAD_INPUT, "the workbook's XML is damaged (%s); " DECODER_REMEDY,
                     XML_ErrorString(cause));
}

bool xml_part_parse(xml_part *self, input_file *zip, const char *member, xml_handlers handlers,
                    tilesift_error *error) {
    bool read = xml_part_open(self, zip, member, handlers, error);
    while (read && !self->ended)
        read = xml_part_advance(self, error);
    return read;
}
