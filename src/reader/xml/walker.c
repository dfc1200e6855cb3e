#include "reader/xml/walker.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/text_set.h"
#include "core/base/utf8.h"
#include "io/text/encoding.h"
#include "io/xml/capped_parser.h"
#include "reader/model/offers.h"

enum { EXPANSION_LIMIT = 8 << 20, LONGEST_DECLARATION = 256, VALUE_OVERHEAD = 16 };

#define LONG_TEXT "the text is longer than 64 KiB"
#define STYLES "b|i|u|em|strong|sub|sup|span|hi"

typedef struct {
    size_t start; /* of its text, in `texts` */
    const char *flaw;
    uint64_t line;
    uint64_t last_child; /* the hash of its name */
    unsigned repetitions;
    bool has_children;
} open_element;

struct xml_walker {
    const list_settings *settings;
    bool (*take)(void *context, const xml_value *value, tilesift_error *error);
    void *context;
    capped_parser parser;
    tilesift_error *error;
    bool has_failed;
    bool is_decoded;
    bool has_started;
    buffer head; /* until the declaration is known */
    uint64_t lines_above;
    transcoder decoder;
    buffer decoded;
    size_t expansion; /* what the present piece has given */
    open_element elements[XML_MAX_DEPTH + 1];
    size_t depth;
    buffer texts;
};

const char *xml_local_name(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon != NULL ? colon + 1 : name;
}

uint64_t xml_walker_line(const xml_walker *self) {
    return self->lines_above + XML_GetCurrentLineNumber(self->parser.expat);
}

static void stop(xml_walker *self) {
    self->has_failed = true;
    XML_StopParser(self->parser.expat, XML_FALSE);
}

static void refuse(xml_walker *self, const char *problem) {
    error_fill(self->error, TILESIFT_BAD_INPUT, "%s", problem);
    stop(self);
}

/* Entities and default attributes can make much of little. Returns whether to go on. */
static bool account_for(xml_walker *self, size_t size) {
    self->expansion += size;
    if (self->expansion > EXPANSION_LIMIT && !self->has_failed)
        refuse(self, "the XML's entities expand to too much text");
    return !self->has_failed;
}

static void hand_over(xml_walker *self, xml_value value) {
    value.value = text_trim(value.value);
    if (value.value.size > LIST_LINE_LIMIT) {
        value.flaw = LONG_TEXT;
        value.value.size = 0;
    }
    if (account_for(self, value.value.size + VALUE_OVERHEAD) &&
        !self->take(self->context, &value, self->error))
        stop(self);
}

static void start_element(void *context, const char *name, const char **attributes) {
    xml_walker *self = context;
    if (self->depth == XML_MAX_DEPTH && !self->has_failed)
        refuse(self, "the XML is nested more than 128 deep");
    if (self->has_failed)
        return;
    open_element *parent = &self->elements[self->depth++];
    uint64_t hash = text_set_hash(text_of(name));
    open_element opened = {.start = self->texts.size,
                           .line = xml_walker_line(self),
                           .repetitions = parent->repetitions + (parent->last_child == hash)};
    self->elements[self->depth] = opened;
    parent->last_child = hash;
    parent->has_children = true;
    for (; *attributes != NULL; attributes += 2)
        hand_over(self,
                  (xml_value){name, attributes[0], text_of(attributes[1]), .repetitions = opened.repetitions,
                              .line = opened.line, .depth = self->depth,
                              .is_repeat = opened.repetitions > parent->repetitions});
}

static void end_element(void *context, const char *name) {
    xml_walker *self = context;
    if (self->has_failed)
        return;
    const open_element *ended = &self->elements[self->depth];
    open_element *parent = &self->elements[--self->depth];
    hand_over(self, (xml_value){name, NULL, text_from(buffer_text(&self->texts), ended->start), ended->flaw,
                                ended->has_children, ended->repetitions, ended->line, self->depth + 1,
                                ended->repetitions > parent->repetitions});
    bool is_style = text_is_among(text_of(name), STYLES);
    bool fits = self->texts.size - parent->start <= LIST_LINE_LIMIT + 1;
    if (is_style && parent->flaw == NULL)
        parent->flaw = fits ? ended->flaw : LONG_TEXT;
    if (!is_style || !fits)
        self->texts.size = ended->start;
}

static void take_characters(void *context, const char *bytes, int size) {
    xml_walker *self = context;
    open_element *element = &self->elements[self->depth];
    if (!account_for(self, (size_t)size) || element->flaw != NULL ||
        !buffer_reserve(&self->texts, (size_t)size))
        return;
    for (int i = 0; i < size; i++) {
        bool is_space = ascii_is_blank(bytes[i]) || ascii_is_line_end(bytes[i]);
        if (!is_space || (self->texts.size > element->start && buffer_end(&self->texts)[-1] != ' '))
            self->texts.data[self->texts.size++] = (char)(is_space ? ' ' : bytes[i]);
    }
    if (self->texts.size - element->start > LIST_LINE_LIMIT + 1) {
        element->flaw = LONG_TEXT;
        self->texts.size = element->start;
    }
}

static void note_unread_entity(void *context, const char *name, int is_parameter) {
    (void)name, (void)is_parameter;
    xml_walker *self = context;
    self->elements[self->depth].flaw =
        "the text has an entity from another file, which is never read; expand it "
        "first, as with xmllint --noent --loaddtd";
}

static int pass_external_entity(XML_Parser parser, const char *context, const char *base, const char *system,
                                const char *public) {
    (void)context, (void)base, (void)public;
    note_unread_entity(XML_GetUserData(parser), system, 0);
    return XML_STATUS_OK;
}

xml_walker *xml_walker_new(const list_settings *settings, bool is_decoded,
                           bool (*take)(void *context, const xml_value *value, tilesift_error *error),
                           void *context) {
    xml_walker *self = calloc(1, sizeof *self);
    if (self == NULL)
        return NULL;
    *self = (xml_walker){.settings = settings, .is_decoded = is_decoded, .take = take, .context = context};
    if (!capped_parser_open(&self->parser, "UTF-8")) {
        xml_walker_free(self);
        return NULL;
    }
    XML_SetUserData(self->parser.expat, self);
    XML_SetElementHandler(self->parser.expat, start_element, end_element);
    XML_SetCharacterDataHandler(self->parser.expat, take_characters);
    XML_SetSkippedEntityHandler(self->parser.expat, note_unread_entity);
    XML_SetExternalEntityRefHandler(self->parser.expat, pass_external_entity);
    return self;
}

void xml_walker_free(xml_walker *self) {
    if (self == NULL)
        return;
    capped_parser_close(&self->parser);
    transcoder_close(&self->decoder);
    buffer_free(&self->head);
    buffer_free(&self->decoded);
    buffer_free(&self->texts);
    free(self);
}

/* iconv knows many more encodings than expat. If the declaration can be read as it stands, any UTF that it
 * names has been decoded already. */
static bool open_declared_encoding(xml_walker *self, text head, tilesift_error *error) {
    head = text_first(head, LONGEST_DECLARATION);
    const char *end = text_starts_with(head, "<?xml ") ? memchr(head.data, '>', head.size) : NULL;
    const char *key = end != NULL ? memmem(head.data, (size_t)(end - head.data), "encoding", 8) : NULL;
    text rest = key != NULL ? text_between(key + 8, end) : text_of("");
    text declared;
    if (self->is_decoded || !text_next_token(&rest, " =\"'", &declared) ||
        text_is_among(text_first(declared, 3), "utf|ucs|uni"))
        return true;
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", TEXT_SHOWN(declared));
    return transcoder_open(&self->decoder, name, text_of(""), error) ||
           error_set(error, TILESIFT_BAD_INPUT,
                     "the XML's encoding '%s' is not known; name another with %sencoding", name,
                     list_option_prefix(self->settings));
}

static bool explain_failure(const xml_walker *self, tilesift_error *error) {
    enum XML_Error code = XML_GetErrorCode(self->parser.expat);
    if (code == XML_ERROR_NO_MEMORY)
        return self->parser.met_limit ? error_set(error, TILESIFT_BAD_INPUT,
                                                  "the XML's tags, comments or names need more than 16 MiB")
                                      : error_memory(error);
    int offset = 0;
    int size = 0;
    const char *input = XML_GetInputContext(self->parser.expat, &offset, &size);
    const char *at = input != NULL && offset < size ? input + offset : NULL;
    if (code == XML_ERROR_INVALID_TOKEN && at != NULL && utf8_next(&at, input + size) == UTF8_INVALID) {
        const char *start = input + offset;
        while (start > input && ascii_is_letter(start[-1]))
            start--;
        while (at < input + size && (ascii_is_letter(*at) || (uint8_t)*at >= 0x80))
            at++;
        offers_ask_for_encoding(error, self->settings, text_between(start, at));
        return false;
    }
    return error_set(error, TILESIFT_BAD_INPUT,
                     "the XML is not well formed (%s); correct it, or use %sextract", XML_ErrorString(code),
                     list_option_prefix(self->settings));
}

bool xml_walker_feed(xml_walker *self, text piece, bool is_last, tilesift_error *error) {
    if (!self->has_started) {
        /* Files often have an empty line before the declaration, which expat forbids. */
        for (; self->head.size == 0 && piece.size > 0 && (uint8_t)piece.data[0] <= ' ';
             piece = text_from(piece, 1))
            self->lines_above += piece.data[0] == '\n';
        buffer_append_text(&self->head, piece);
        piece = buffer_text(&self->head);
        self->has_started = piece.size >= LONGEST_DECLARATION || text_contains(piece, '>') || is_last;
        if (!buffer_check(&self->head, error) ||
            (self->has_started && !open_declared_encoding(self, piece, error)))
            return false;
        if (!self->has_started)
            return true;
    }
    if (self->decoder.active) {
        self->decoded.size = 0;
        transcoder_convert(&self->decoder, piece, is_last, &self->decoded);
        piece = buffer_text(&self->decoded);
    }
    self->error = error;
    self->expansion = 0;
    bool is_parsed = capped_parser_feed(&self->parser, piece, is_last) == XML_STATUS_OK;
    return !self->has_failed && buffer_check(&self->decoded, error) && buffer_check(&self->texts, error) &&
           (is_parsed || explain_failure(self, error));
}
