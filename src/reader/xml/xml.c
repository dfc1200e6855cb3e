#include "reader/xml/xml.h"

#include <stdio.h>
#include <stdlib.h>

#include "reader/model/cells.h"
#include "reader/xml/walker.h"

typedef struct {
    const list_settings *settings;
    const char *field;
    text element; /* empty for any */
    const char *attribute;
    uint64_t lines_above;
    xml_walker *walker;
    text piece; /* what is left of it */
    bool is_last;
    list_block *block;
    uint64_t line; /* of the latest entry */
    bool is_guessed;
    size_t list_depth; /* of the entries, once two have stood side by side in a list */
    offer_examples examples;
} xml_parser;

static bool is_called(const char *name, text wanted) {
    return text_equals(text_of(name), wanted) || text_equals(text_of(xml_local_name(name)), wanted);
}

/* The guess was that one element has all the words. */
static bool check_other_element(const xml_parser *self, const xml_value *found, tilesift_error *error) {
    if (!self->is_guessed || found->depth != self->list_depth || !cell_is_word(found->value) ||
        (!found->is_repeat && heading_rank(self->element) > 0))
        return true;
    offer_examples other = {0};
    examples_add(&other, found->value);
    offers_ask(error, "the XML has words in '%s' too; which are to be read?", found->element);
    const text elements[] = {self->element, text_of(found->element), text_of("*")};
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        reading offered = READING_UNDECIDED;
        (void)snprintf(offered.field, sizeof offered.field, "%.*s%s", TEXT_SHOWN(elements[i]),
                       self->field + self->element.size);
        offers_add(error, self->settings, &offered, i == 1 ? &other : &self->examples);
    }
    return false;
}

static bool take(void *context, const xml_value *found, tilesift_error *error) {
    xml_parser *self = context;
    if (self->field[0] == '\0' || (found->attribute == NULL) != (self->attribute == NULL) ||
        (self->attribute != NULL && !is_called(found->attribute, text_of(self->attribute))))
        return true;
    if (!text_is_among(self->element, "|*") && !is_called(found->element, self->element))
        return check_other_element(self, found, error);
    if (found->flaw != NULL)
        return error_set(error, TILESIFT_BAD_INPUT, "%s", found->flaw);
    if (found->value.size == 0 && found->has_children)
        return true;
    /* An element ends after those of its name inside it, though it starts before them. */
    self->line = found->line > self->line ? found->line : self->line;
    self->list_depth = found->is_repeat && found->repetitions == 1 && self->examples.count == 1
                           ? found->depth
                           : self->list_depth;
    if (self->examples.count < EXAMPLE_COUNT)
        examples_add(&self->examples, found->value);
    list_block_add_entry(self->block, found->value, self->lines_above + self->line);
    return true;
}

static bool prepare(list_layout *layout, list_sample *sample, list_headings *headings,
                    tilesift_error *error) {
    (void)sample, (void)headings, (void)error;
    layout->counts_entries = true;
    return true;
}

static bool open_parser(const list_layout *layout, const list_settings *settings, void **state,
                        tilesift_error *error) {
    xml_parser *self = *state = calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error);
    const char *field = layout->reading.field;
    const char *mark = strchr(field, '@');
    *self = (xml_parser){settings,
                         field,
                         mark != NULL ? text_between(field, mark) : text_of(field),
                         .attribute = mark != NULL ? mark + 1 : NULL,
                         .piece = text_of(""),
                         .is_guessed = layout->is_guessed,
                         .lines_above = layout->reading.skip > 0 ? (uint64_t)layout->reading.skip : 0};
    self->walker = xml_walker_new(settings, layout->reading.encoding[0] != '\0', take, self);
    return self->walker != NULL || error_memory(error);
}

static void close_parser(void *state) {
    xml_parser *self = state;
    if (self != NULL)
        xml_walker_free(self->walker);
    free(self);
}

static bool fill(void *state, text_supply input, list_block *block, bool *has_ended, tilesift_error *error) {
    xml_parser *self = state;
    self->block = block;
    /* Empty entries do not fill the block's text. */
    while (!list_block_is_full(block) && list_block_row_count(block) < CHUNK_USUAL_SIZE) {
        if (self->piece.size == 0 && !input.next(input.context, &self->piece, &self->is_last, error))
            return false;
        text part = text_first(self->piece, XML_PIECE_SIZE);
        self->piece = text_from(self->piece, part.size);
        bool ends = self->is_last && self->piece.size == 0;
        if (!xml_walker_feed(self->walker, part, ends, error)) {
            block->fault_line = self->lines_above + xml_walker_line(self->walker);
            return false;
        }
        if (ends) {
            *has_ended = true;
            return self->examples.count > 0 ||
                   error_set(error, TILESIFT_BAD_INPUT,
                             "the XML has no text in '%s'; give %sfield as ELEMENT, @ATTRIBUTE or "
                             "ELEMENT@ATTRIBUTE, or leave it out",
                             self->field, list_option_prefix(self->settings));
        }
    }
    return true;
}

static const format_parser parser = {open_parser, fill, close_parser};

const format xml_format = {.description = "XML", .prepare = prepare, .parser = &parser};
