#include "reader/converters/json_list.h"

#include <inttypes.h>
#include <stdlib.h>

#include "io/tables/record.h"
#include "reader/converters/json_records.h"

/* Offsets into the set of keys, and into the pending text, which an object never outgrows. */
typedef struct {
    uint32_t key;
    uint32_t value;
    uint32_t value_size;
} object_member;

static text unscanned(const json_scanner *scanner) {
    return text_between(scanner->at, scanner->end);
}

/* Nothing may follow the list but the end of its fence. */
static converter_result check_end(const converter *self, json_scanner *scanner, text *rest,
                                  tilesift_error *error) {
    json_scanner_peek(scanner);
    text after = unscanned(scanner);
    if (after.size < strlen("```") && !self->has_all)
        return CONVERTER_NEEDS_MORE;
    if (after.size == 0 || (self->layout.fenced && line_is_fence(after)))
        return CONVERTER_ENDED;
    scanner->problem = "the end of the file was expected";
    return json_report_problem(scanner, rest, error);
}

/* *rest stays before the item unless it is taken. */
static converter_result convert_value(converter *self, json_scanner *scanner, text *rest,
                                      tilesift_error *error) {
    int first = json_scanner_peek(scanner);
    text item = unscanned(scanner);
    text value;
    converter_result result = CONVERTED;
    if (self->has_records && first == '{') {
        result = json_records_convert(self, scanner, error);
    } else if (json_scanner_take_value(scanner, &value) && !self->has_records && first == '"') {
        written_cell entry = json_cell_of(value);
        result = converted_line_write(self, &entry, 1, error);
    } else if (scanner->problem == NULL) {
        error_fill(error, TILESIFT_BAD_INPUT, "item %" PRIu64 " of the JSON%s is not %s; " JSON_LIST_REMEDY,
                   self->items + 1, self->layout.original == ORIGINAL_JSON_LINES ? "" : " array",
                   self->has_records ? "an object" : "a string");
        result = CONVERTER_FAILED;
    }
    if (scanner->problem != NULL)
        return json_report_problem(scanner, rest, error);
    *rest = result == CONVERTED ? unscanned(scanner) : item;
    return result;
}

static converter_result convert_array_item(converter *self, text *rest, tilesift_error *error) {
    json_scanner scanner = json_scanner_over(*rest, self->has_all);
    bool started = self->items > 0;
    if (json_scanner_next_item(&scanner, &started))
        return convert_value(self, &scanner, rest, error);
    if (scanner.problem != NULL)
        return json_report_problem(&scanner, rest, error);
    return self->is_nested ? CONVERTER_ENDED : check_end(self, &scanner, rest, error);
}

/* Files that were joined may each have a byte-order mark. */
static int peek_at_record(json_scanner *scanner) {
    if (json_scanner_peek(scanner) >= 0 && text_starts_with(unscanned(scanner), UTF8_BOM))
        scanner->at += strlen(UTF8_BOM);
    return json_scanner_peek(scanner);
}

static converter_result convert_record_line(converter *self, text *rest, tilesift_error *error) {
    json_scanner scanner = json_scanner_over(*rest, self->has_all);
    int first = peek_at_record(&scanner);
    if (unscanned(&scanner).size < strlen(UTF8_BOM) && !self->has_all)
        return CONVERTER_NEEDS_MORE;
    /* Empty lines are passed on, so that the others keep their numbers. */
    size_t line_ends = text_count_line_ends(text_between(rest->data, scanner.at));
    size_t start = self->out->size;
    buffer_append_repeated(self->out, "\n", line_ends - (line_ends > 0 && self->items > 0));
    converter_result result = first < 0 || first == '`' || first == '~'
                                  ? check_end(self, &scanner, rest, error)
                                  : convert_value(self, &scanner, rest, error);
    if (result == CONVERTER_NEEDS_MORE)
        self->out->size = start;
    return result;
}

static converter_result convert_member(converter *self, text *rest, tilesift_error *error) {
    if (self->items == BUFFER_COUNT(object_member, &self->members))
        return CONVERTER_ENDED;
    object_member member = BUFFER_ITEMS(object_member, &self->members)[self->items];
    text value = {self->pending.data + member.value, member.value_size};
    written_cell cells[] = {{text_set_member(&self->keys, member.key), false}, json_cell_of(value)};
    converter_result result = converted_line_write(self, cells, COUNT_OF(cells), error);
    if (result == CONVERTER_FAILED)
        *rest = value;
    return result;
}

static int compare_members(const void *left, const void *right) {
    uint32_t keys[] = {((const object_member *)left)->key, ((const object_member *)right)->key};
    return (keys[0] > keys[1]) - (keys[0] < keys[1]);
}

/* A key that is repeated keeps its first place and takes its last value. */
static void list_members(converter *self, text object) {
    json_scanner scanner = json_scanner_over(object, true);
    bool started = false;
    for (text key, value;
         json_scanner_next_member(&scanner, &started, &key, &value) && !self->members.failed;) {
        bool is_new = false;
        size_t offset =
            text_set_add(&self->keys, converter_read_cell(self, (written_cell){key, true}), &is_new);
        object_member member = {(uint32_t)offset, (uint32_t)(value.data - self->pending.data),
                                (uint32_t)value.size};
        if (is_new)
            buffer_append(&self->members, &member, sizeof member);
        else if (!self->keys.members.failed)
            *(object_member *)bsearch(&member, self->members.data,
                                      BUFFER_COUNT(object_member, &self->members), sizeof member,
                                      compare_members) = member;
    }
}

/* An object's only array, unless that holds a word's figures. Empty if there is none. */
static text find_only_array(text object) {
    json_scanner scanner = json_scanner_over(object, true);
    bool started = false;
    size_t members = 0;
    size_t arrays = 0;
    text found = {"", 0};
    for (text key, value; json_scanner_next_member(&scanner, &started, &key, &value); members++) {
        arrays += value.data[0] == '[';
        found = value.data[0] == '[' ? value : found;
    }
    if (arrays != 1)
        return text_of("");
    scanner = json_scanner_over(text_from(found, 1), true);
    int first = json_scanner_peek(&scanner);
    return first == '-' || ascii_is_digit((char)first) || (first == ']' && members > 1) ? text_of("") : found;
}

static bool refuse_field(const layout_guess *guess, tilesift_error *error) {
    return guess->settings->field == NULL ||
           error_input(error, guess->name, 0, "this JSON has no fields; leave out %sfield",
                       list_option_prefix(guess->settings));
}

/* The sample is the records that start in the head, so it does not depend on how much has been read. A fault
 * in a later one waits for its turn. */
static converter_result survey_items(converter *self, layout_guess *guess, text *rest,
                                     tilesift_error *error) {
    enum { LARGEST_SAMPLE = 1 << 20 };
    bool is_array = guess->layout.original != ORIGINAL_JSON_LINES;
    json_scanner scanner = json_scanner_over(*rest, self->has_all);
    bool started = false;
    self->sample.size = self->headings.size = 0;
    text_set_free(&self->keys);
    for (text record; (self->sample.size == 0 || scanner.at - rest->data < LIST_HEAD_SIZE) &&
                      self->sample.size < LARGEST_SAMPLE &&
                      (!is_array || json_scanner_next_item(&scanner, &started)) &&
                      peek_at_record(&scanner) == '{' && json_scanner_take_value(&scanner, &record);)
        json_records_add_to_sample(self, record);
    if (unscanned(&scanner).size < strlen(UTF8_BOM) && !self->has_all)
        return CONVERTER_NEEDS_MORE;
    if (scanner.problem != NULL && self->sample.size == 0)
        return json_report_problem(&scanner, rest, error);
    self->has_records = self->sample.size > 0;
    self->used = (size_t)(rest->data - self->pending.data);
    self->convert_item = is_array ? convert_array_item : convert_record_line;
    self->failure_has_place =
        !(self->has_records ? json_records_guess(self, guess, error) : refuse_field(guess, error));
    return self->failure_has_place ? CONVERTER_FAILED : CONVERTED;
}

static converter_result survey_object(converter *self, layout_guess *guess, text *rest,
                                      tilesift_error *error) {
    json_scanner scanner = json_scanner_over(*rest, self->has_all);
    text object;
    self->limit = CONVERTER_OBJECT_LIMIT;
    if (!json_scanner_take_value(&scanner, &object))
        return json_report_problem(&scanner, rest, error);
    if (peek_at_record(&scanner) == '{') {
        self->limit = CONVERTER_ITEM_LIMIT;
        guess->layout.original = ORIGINAL_JSON_LINES;
        return survey_items(self, guess, rest, error);
    }
    converter_result end = check_end(self, &scanner, rest, error);
    if (end != CONVERTER_ENDED)
        return end;
    text array = find_only_array(object);
    self->is_nested = array.size > 0;
    if (self->is_nested) {
        *rest = text_between(array.data, text_end(*rest));
        return survey_items(self, guess, rest, error);
    }
    guess->layout.original = ORIGINAL_JSON_KEYS;
    self->convert_item = convert_member;
    list_members(self, object);
    self->failure_has_place = !refuse_field(guess, error);
    return self->failure_has_place ? CONVERTER_FAILED : CONVERTED;
}

converter_result json_list_survey(converter *self, layout_guess *guess, text *rest, tilesift_error *error) {
    json_scanner scanner = json_scanner_over(*rest, self->has_all);
    int first = json_scanner_peek(&scanner);
    if (first == '[' || guess->layout.original == ORIGINAL_JSON_LINES)
        return survey_items(self, guess, rest, error);
    if (first == '{')
        return survey_object(self, guess, rest, error);
    text value;
    if (!json_scanner_take_value(&scanner, &value))
        return json_report_problem(&scanner, rest, error);
    error_fill(error, TILESIFT_BAD_INPUT, "the JSON is a single value; " JSON_LIST_REMEDY);
    return CONVERTER_FAILED;
}
