#include "reader/converters/converter.h"

#include "core/base/number.h"
#include "reader/converters/json_list.h"
#include "reader/converters/literals.h"

void converter_free(converter *self) {
    buffer *held[] = {&self->pending,  &self->cell,   &self->decoded, &self->members,
                      &self->headings, &self->values, &self->sample};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        buffer_free(held[i]);
    text_set_free(&self->keys);
    *self = (converter){0};
}

void converter_start(converter *self, const layout_guess *guess, text body, uint64_t lines_before) {
    converter_free(self);
    *self = (converter){.settings = guess->settings,
                        .layout = guess->layout,
                        .lines_before = lines_before,
                        .limit = CONVERTER_ITEM_LIMIT,
                        .previous_mark = '\n'};
    /* Places are offsets from its data, so it needs some even for an empty list. */
    buffer_reserve(&self->pending, 0);
    buffer_append_text(&self->pending, body);
}

uint64_t converter_line_at(const converter *self, const char *place) {
    return self->lines_before + 1 +
           text_count_line_ends(text_between(buffer_text(&self->pending).data, place));
}

void converter_warn(converter *self, input_warning kind, const char *place) {
    if (self->warnings.line[kind] == 0)
        input_warnings_add(&self->warnings, kind, converter_line_at(self, place));
}

static text unused_text(const converter *self) {
    text rest = text_from(buffer_text(&self->pending), self->used);
    rest.size -= text_ends_with(rest, "\x1A");
    return rest;
}

static converter_result conclude(converter *self, converter_result result, text rest, tilesift_error *error) {
    if (self->pending.failed || self->cell.failed || self->decoded.failed || self->members.failed ||
        self->headings.failed || self->values.failed || self->sample.failed || self->keys.members.failed) {
        error_memory(error);
        return CONVERTER_FAILED;
    }
    if (result == CONVERTER_FAILED)
        self->fault_line = converter_line_at(self, rest.data);
    return result;
}

converter_result converter_survey(converter *self, layout_guess *guess, tilesift_error *error) {
    text rest = unused_text(self);
    converter_result result = CONVERTED;
    if (self->layout.original == ORIGINAL_SOURCE_CODE)
        self->convert_item = literals_take_from_source_code;
    else if (self->layout.original == ORIGINAL_COMMA_LINE)
        self->convert_item = literals_take_from_comma_line;
    else if (!self->pending.failed)
        result = json_list_survey(self, guess, &rest, error);
    return conclude(self, result, rest, error);
}

void converter_adopt(converter *self, layout_guess *guess) {
    guess->layout.kind = LAYOUT_CONVERTED;
    guess->layout.separator = 0;
    guess->layout.has_numbers = false;
    guess->layout.header = (header_hash){0};
    self->layout = guess->layout;
}

converter_result converter_run(converter *self, buffer *out, size_t size, tilesift_error *error) {
    text rest = unused_text(self);
    converter_result result = self->convert_item != NULL ? CONVERTED : CONVERTER_ENDED;
    self->out = out;
    for (size_t full = out->size + size; result == CONVERTED && out->size < full && !out->failed;)
        result = self->convert_item(self, &rest, error);
    self->used = (size_t)(rest.data - buffer_text(&self->pending).data);
    if (result == CONVERTER_ENDED) {
        self->convert_item = NULL;
        self->used = self->pending.size;
    }
    return buffer_check(out, error) ? conclude(self, result, rest, error) : CONVERTER_FAILED;
}

bool converter_make_room(converter *self, size_t *wanted, tilesift_error *error) {
    self->lines_before += text_count_line_ends(text_first(buffer_text(&self->pending), self->used));
    buffer_consume(&self->pending, self->used);
    self->used = 0;
    /* Each try scans the item from its start, so doubling keeps the cost in proportion to its size. */
    *wanted = MIN(2 * self->pending.size, self->limit + 2) + 1;
    if (self->pending.size <= self->limit + 2)
        return true;
    text all = buffer_text(&self->pending);
    self->fault_line =
        converter_line_at(self, all.data + MIN(strspn(buffer_string(&self->pending), " \t\r\n,"), all.size));
    return self->limit == CONVERTER_OBJECT_LIMIT
               ? error_set(error, TILESIFT_BAD_INPUT,
                           "the JSON object is over 64 MiB; turn it into lines, as with jq -r 'keys[]'")
               : error_set(error, TILESIFT_BAD_INPUT,
                           "a record or string is longer than 16 MiB, or is not closed; check the file");
}
