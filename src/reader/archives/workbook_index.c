#include "reader/archives/workbook_index.h"

#include <inttypes.h>

#include "core/base/number.h"
#include "io/text/unicode.h"

enum { LONGEST_LIST_OF_NAMES = 300 };

typedef struct {
    uint64_t number; /* 0 until it is found */
    buffer name;
    buffer relationship;
} sheet_match;

typedef struct {
    workbook_index *index;
    const char *wanted;
    uint64_t wanted_number;
    uint64_t count;
    buffer names;
    sheet_match by_number;
    sheet_match by_name;
} sheet_search;

static void record_match(sheet_match *match, uint64_t number, const char **attributes) {
    match->number = number;
    buffer_append_string(&match->name, xml_attribute(attributes, "name"));
    buffer_append_string(&match->relationship, xml_attribute(attributes, "id"));
}

static void see_sheet(void *context, const char *element, const char **attributes) {
    sheet_search *self = context;
    if (strcmp(element, "sheet") != 0)
        return;
    text name = text_of(xml_attribute(attributes, "name"));
    if (++self->count == self->wanted_number)
        record_match(&self->by_number, self->count, attributes);
    if (self->by_name.number == 0 && unicode_equals_ignore_case(name, text_of(self->wanted)))
        record_match(&self->by_name, self->count, attributes);
    if (self->names.size < LONGEST_LIST_OF_NAMES)
        buffer_printf(&self->names, "%s%.*s", self->count > 1 ? ", " : "", TEXT_SHOWN(name));
}

/* A number above the count of sheets, such as 2024, is tried as a name. */
static sheet_match *chosen(sheet_search *self) {
    return self->by_number.number > 0 ? &self->by_number : &self->by_name;
}

static void see_relationship(void *context, const char *element, const char **attributes) {
    sheet_search *self = context;
    const char *target = xml_attribute(attributes, "Target");
    bool is_sheet =
        text_equals(text_of(xml_attribute(attributes, "Id")), buffer_text(&chosen(self)->relationship));
    if (strcmp(element, "Relationship") != 0 ||
        !(is_sheet || text_ends_with(text_of(xml_attribute(attributes, "Type")), "/sharedStrings")))
        return;
    buffer *member = is_sheet ? &self->index->sheet_member : &self->index->strings_member;
    member->size = 0;
    buffer_printf(member, "%s%s", *target == '/' ? "" : "xl/", target + (*target == '/'));
}

static bool parse_member(input_file *zip, const char *member, xml_handlers handlers, tilesift_error *error) {
    xml_part part = {0};
    bool read = xml_part_parse(&part, zip, member, handlers, error);
    xml_part_close(&part);
    return read;
}

static bool search(sheet_search *self, input_file *zip, tilesift_error *error) {
    if (!parse_member(zip, "xl/workbook.xml", (xml_handlers){.start = see_sheet, .context = self}, error))
        return false;
    sheet_match *found = chosen(self);
    if (self->count == 0)
        return error_set(
            error, TILESIFT_BAD_INPUT,
            "this is an Office file such as docx or xlsb, not an xlsx workbook; save it as text or CSV, or "
            "use `pandoc -t plain FILE | tilesift score`");
    if (found->number == 0)
        return error_set(error, TILESIFT_BAD_INPUT,
                         "there is no sheet '%s'; give --sheet a number up to %" PRIu64 ", or one of: %s",
                         self->wanted, self->count, buffer_string(&self->names));
    workbook_index *index = self->index;
    buffer_printf(&index->description, "sheet %" PRIu64 " of %" PRIu64 " ('%.*s')", found->number,
                  self->count, TEXT_SHOWN(text_first(buffer_text(&found->name), 40)));
    return buffer_check(&found->relationship, error) &&
           parse_member(zip, "xl/_rels/workbook.xml.rels",
                        (xml_handlers){.start = see_relationship, .context = self}, error) &&
           buffer_check(&index->sheet_member, error) && buffer_check(&index->strings_member, error);
}

bool workbook_index_read(workbook_index *self, input_file *zip, const char *sheet, tilesift_error *error) {
    sheet_search state = {.index = self, .wanted = sheet != NULL ? sheet : "1"};
    if (!number_parse(text_of(state.wanted), UINT64_MAX, &state.wanted_number))
        state.wanted_number = 0;
    bool found = search(&state, zip, error);
    buffer *held[] = {&state.names, &state.by_number.name, &state.by_number.relationship, &state.by_name.name,
                      &state.by_name.relationship};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        buffer_free(held[i]);
    return found;
}

void workbook_index_free(workbook_index *self) {
    buffer_free(&self->sheet_member);
    buffer_free(&self->strings_member);
    buffer_free(&self->description);
}
