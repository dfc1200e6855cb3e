#include "reader/workbook/workbook_index.h"

#include <inttypes.h>

#include "core/base/number.h"
#include "io/text/unicode.h"

enum { LONGEST_LIST_OF_NAMES = 300, LONGEST_LIST_OF_CHARTS = 16 << 10 };

typedef struct {
    uint64_t number; /* 0 until it is found */
    buffer name;
    buffer relationship;
} sheet_match;

typedef struct {
    workbook_index *index;
    xml_part part;
    buffer book_member;
    buffer relationships_member;
    buffer charts; /* the relationships of sheets that are not worksheets, each ended by a zero */
    const char *wanted;
    uint64_t wanted_number;
    uint64_t count;
    buffer names;
    sheet_match by_place;
    sheet_match by_name;
} sheet_search;

/* With its last slash. */
static text folder_of(text member) {
    while (member.size > 0 && member.data[member.size - 1] != '/')
        member.size--;
    return member;
}

/* A relationship's target starts from the folder of its source, unless it starts with a slash. */
static void resolve_target(buffer *member, text source, const char **attributes) {
    text rest = text_of(xml_attribute(attributes, "Target"));
    member->size = 0;
    if (!text_starts_with(rest, "/"))
        buffer_append_text(member, folder_of(source));
    for (text step; text_next_token(&rest, "/", &step);) {
        if (text_equals(step, text_of("..")) && member->size > 0) {
            member->size = folder_of(text_first(buffer_text(member), member->size - 1)).size;
        } else if (!text_is_among(step, ".|..")) {
            buffer_append_text(member, step);
            buffer_append_byte(member, '/');
        }
    }
    member->size -= member->size > 0;
}

static bool has_type(const char **attributes, const char *types) {
    text type = text_of(xml_attribute(attributes, "Type"));
    return text_is_among(text_from(type, folder_of(type).size), types);
}

static void see_book(void *context, const char *element, const char **attributes) {
    sheet_search *self = context;
    if (strcmp(element, "Relationship") == 0 && has_type(attributes, "officeDocument"))
        resolve_target(&self->book_member, text_of(""), attributes);
}

static void see_chart(void *context, const char *element, const char **attributes) {
    sheet_search *self = context;
    if (strcmp(element, "Relationship") != 0 ||
        !has_type(attributes, "chartsheet|dialogsheet|xlMacrosheet|xlIntlMacrosheet"))
        return;
    const char *id = xml_attribute(attributes, "Id");
    buffer_append(&self->charts, id, strlen(id) + 1);
    if (self->charts.size > LONGEST_LIST_OF_CHARTS)
        xml_part_refuse(&self->part, "the workbook has too many chart sheets; save the sheet as CSV");
}

static bool is_worksheet(const sheet_search *self, const char *relationship) {
    for (size_t at = 0; !self->charts.failed && at < self->charts.size;
         at += strlen(self->charts.data + at) + 1)
        if (strcmp(self->charts.data + at, relationship) == 0)
            return false;
    return true;
}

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
    self->count++;
    bool is_in_place = self->wanted != NULL ? self->count == self->wanted_number
                                            : self->by_place.number == 0 &&
                                                  !text_is_among(text_of(xml_attribute(attributes, "state")),
                                                                 "hidden|veryHidden") &&
                                                  is_worksheet(self, xml_attribute(attributes, "id"));
    if (is_in_place)
        record_match(&self->by_place, self->count, attributes);
    if (self->wanted != NULL && self->by_name.number == 0 &&
        unicode_equals_ignore_case(name, text_of(self->wanted)))
        record_match(&self->by_name, self->count, attributes);
    if (self->names.size < LONGEST_LIST_OF_NAMES)
        buffer_printf(&self->names, "%s%.*s", self->count > 1 ? ", " : "", TEXT_SHOWN(name));
}

/* A number above the count of sheets, such as 2024, is tried as a name. */
static sheet_match *chosen(sheet_search *self) {
    return self->by_place.number > 0 ? &self->by_place : &self->by_name;
}

static void see_relationship(void *context, const char *element, const char **attributes) {
    sheet_search *self = context;
    if (strcmp(element, "Relationship") != 0)
        return;
    if (text_equals(text_of(xml_attribute(attributes, "Id")), buffer_text(&chosen(self)->relationship)))
        resolve_target(&self->index->sheet_member, buffer_text(&self->book_member), attributes);
    else if (has_type(attributes, "sharedStrings"))
        resolve_target(&self->index->strings_member, buffer_text(&self->book_member), attributes);
}

static bool parse_member(sheet_search *self, input_file *zip, buffer *member,
                         void (*see)(void *, const char *, const char **), tilesift_error *error) {
    const char *name = buffer_string(member);
    return buffer_check(member, error) &&
           xml_part_parse(&self->part, zip, name, (xml_handlers){.start = see, .context = self}, error);
}

/* An Office file that does not name its main part is taken to have it in the usual place. */
static bool find_book(sheet_search *self, input_file *zip, tilesift_error *error) {
    xml_handlers handlers = {.start = see_book, .context = self};
    buffer_append_string(&self->book_member, "xl/workbook.xml");
    if (!xml_part_parse(&self->part, zip, "_rels/.rels", handlers, error) ||
        (!self->part.exists && !xml_part_open(&self->part, zip, "[Content_Types].xml", handlers, error)))
        return false;
    self->index->is_office_file = self->part.exists;
    return true;
}

static bool list_sheets(sheet_search *self, input_file *zip, tilesift_error *error) {
    text book = buffer_text(&self->book_member);
    text folder = folder_of(book);
    if (text_has_extension(book, ".bin")) /* an xlsb workbook, which is not XML */
        return true;
    buffer_append_text(&self->relationships_member, folder);
    buffer_append_string(&self->relationships_member, "_rels/");
    buffer_append_text(&self->relationships_member, text_from(book, folder.size));
    buffer_append_string(&self->relationships_member, ".rels");
    return parse_member(self, zip, &self->relationships_member, see_chart, error) &&
           buffer_check(&self->charts, error) &&
           parse_member(self, zip, &self->book_member, see_sheet, error);
}

static bool find_sheet(sheet_search *self, input_file *zip, tilesift_error *error) {
    sheet_match *found = chosen(self);
    if (self->count == 0)
        return error_set(
            error, TILESIFT_BAD_INPUT,
            "this is an Office file such as docx or xlsb, not an xlsx workbook; save it as text or CSV, or "
            "use `pandoc -t plain FILE | tilesift score`");
    if (found->number == 0 && self->wanted == NULL)
        return error_set(error, TILESIFT_BAD_INPUT,
                         "the workbook has no visible worksheet; give --sheet one of: %s",
                         buffer_string(&self->names));
    if (found->number == 0)
        return error_set(error, TILESIFT_BAD_INPUT,
                         "there is no sheet '%s'; give --sheet a number up to %" PRIu64 ", or one of: %s",
                         self->wanted, self->count, buffer_string(&self->names));
    workbook_index *index = self->index;
    buffer_printf(&index->description, "sheet %" PRIu64 " of %" PRIu64 " ('%.*s')", found->number,
                  self->count, TEXT_SHOWN(text_first(buffer_text(&found->name), 40)));
    if (!is_worksheet(self, buffer_string(&found->relationship)))
        return error_set(error, TILESIFT_BAD_INPUT, "%s is not a worksheet; give --sheet another of: %s",
                         buffer_string(&index->description), buffer_string(&self->names));
    return buffer_check(&found->relationship, error) &&
           parse_member(self, zip, &self->relationships_member, see_relationship, error) &&
           buffer_check(&index->sheet_member, error) && buffer_check(&index->strings_member, error);
}

bool workbook_index_read(workbook_index *self, input_file *zip, const char *sheet, tilesift_error *error) {
    sheet_search state = {.index = self, .wanted = sheet};
    if (sheet != NULL && !number_parse(text_of(sheet), UINT64_MAX, &state.wanted_number))
        state.wanted_number = 0;
    bool found =
        find_book(&state, zip, error) &&
        (!self->is_office_file || (list_sheets(&state, zip, error) && find_sheet(&state, zip, error)));
    xml_part_close(&state.part);
    buffer *held[] = {&state.book_member,  &state.relationships_member, &state.charts,
                      &state.names,        &state.by_place.name,        &state.by_place.relationship,
                      &state.by_name.name, &state.by_name.relationship};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        buffer_free(held[i]);
    return found;
}

void workbook_index_free(workbook_index *self) {
    buffer_free(&self->sheet_member);
    buffer_free(&self->strings_member);
    buffer_free(&self->description);
}
