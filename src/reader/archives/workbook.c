#include "reader/archives/workbook.h"

#include <stdlib.h>

#include "core/base/number.h"
#include "core/base/utf8.h"
#include "io/codecs/decoder.h"
#include "io/tables/record.h"
#include "reader/archives/workbook_index.h"

enum { MAX_COLUMNS = 16384, MAX_ROWS = 1 << 20, LONGEST_ROW = RECORD_LIMIT, STRINGS_LIMIT = 64 << 20 };

#define DAMAGED                                                                                              \
    "the workbook is damaged, as it refers to a row, cell or string that cannot be; " DECODER_REMEDY
#define LONG_ROW "a row holds more than 64 KiB; remove its longest cells"

typedef enum { CELL_AS_WRITTEN, CELL_SHARED_STRING, CELL_BOOLEAN } cell_type;

struct workbook {
    workbook_index index;
    xml_part part;
    buffer strings; /* the shared ones, end to end */
    buffer ends;    /* uint32_t */

    bool takes_characters;
    bool in_reading_aid; /* such as the kana above a Japanese word */
    buffer value;
    cell_type type;
    size_t column;      /* of the present cell, from 1 */
    size_t last_column; /* that the row has text in */
    buffer row;
    uint64_t rows;
    buffer *out;
};

static void take_characters(void *context, text piece) {
    workbook *self = context;
    /* One byte past the limit is enough to refuse a row that uses the value. */
    if (self->takes_characters)
        buffer_append_text(&self->value, text_first(piece, LONGEST_ROW + 1 - self->value.size));
}

static void follow_text(workbook *self, const char *element, bool starts) {
    if (strcmp(element, "rPh") == 0)
        self->in_reading_aid = starts;
    self->takes_characters =
        starts && !self->in_reading_aid && (strcmp(element, "t") == 0 || strcmp(element, "v") == 0);
}

static void start_in_strings(void *context, const char *element, const char **attributes) {
    (void)attributes;
    follow_text(context, element, true);
}

static void end_in_strings(void *context, const char *element) {
    workbook *self = context;
    follow_text(self, element, false);
    if (strcmp(element, "si") != 0)
        return;
    buffer_append_text(&self->strings, buffer_text(&self->value));
    buffer_append(&self->ends, &(uint32_t){(uint32_t)self->strings.size}, sizeof(uint32_t));
    self->value.size = 0;
    if (self->strings.size + self->ends.size > STRINGS_LIMIT)
        xml_part_refuse(&self->part, "the workbook has over 64 MiB of distinct text; save the sheet as CSV");
}

static void start_row(workbook *self, const char *written) {
    uint64_t number = self->rows + 1;
    if (*written != '\0' &&
        !(number_parse(text_of(written), MAX(MAX_ROWS, number), &number) && number > self->rows)) {
        xml_part_refuse(&self->part, DAMAGED);
        return;
    }
    buffer_append_repeated(self->out, "\n", (size_t)(number - self->rows - 1));
    self->rows = number;
    self->row.size = self->column = 0;
    self->last_column = 1;
}

static void start_cell(workbook *self, const char **attributes) {
    size_t column = 0;
    for (const char *at = xml_attribute(attributes, "r"); ascii_is_letter(*at) && column <= MAX_COLUMNS; at++)
        column = column * 26 + (size_t)(ascii_upper(*at) - 'A' + 1);
    column = column > 0 ? column : self->column + 1;
    if (column <= self->column || column > MAX_COLUMNS)
        xml_part_refuse(&self->part, DAMAGED);
    const char *type = xml_attribute(attributes, "t");
    self->type = strcmp(type, "s") == 0   ? CELL_SHARED_STRING
                 : strcmp(type, "b") == 0 ? CELL_BOOLEAN
                                          : CELL_AS_WRITTEN;
    self->column = column;
    self->value.size = 0;
}

static void start_in_sheet(void *context, const char *element, const char **attributes) {
    follow_text(context, element, true);
    if (strcmp(element, "c") == 0)
        start_cell(context, attributes);
    else if (strcmp(element, "row") == 0)
        start_row(context, xml_attribute(attributes, "r"));
}

static text cell_text(workbook *self) {
    text value = buffer_text(&self->value);
    if (value.size == 0 || self->type == CELL_AS_WRITTEN)
        return value;
    /* A spreadsheet turns the words true and false into these. */
    if (self->type == CELL_BOOLEAN)
        return text_of(text_is_among(value, "1|true") ? "TRUE" : "FALSE");
    uint64_t index = 0;
    if (!number_parse(text_trim(value), UINT32_MAX, &index) || index >= BUFFER_COUNT(uint32_t, &self->ends)) {
        xml_part_refuse(&self->part, DAMAGED);
        return text_of("");
    }
    const uint32_t *ends = BUFFER_ITEMS(uint32_t, &self->ends);
    return text_from(text_first(buffer_text(&self->strings), ends[index]), index > 0 ? ends[index - 1] : 0);
}

/* A character that XML cannot hold is written as _x000D_. Quotes are doubled. */
static void append_unescaped(buffer *out, text value) {
    enum { ESCAPE_SIZE = sizeof "_x000D_" - 1 };
    for (size_t i = 0; i < value.size; i++) {
        text rest = text_from(value, i);
        uint32_t character = 0;
        if (rest.data[0] == '_' && rest.size >= ESCAPE_SIZE && rest.data[1] == 'x' &&
            rest.data[ESCAPE_SIZE - 1] == '_' && hexadecimal_parse((text){rest.data + 2, 4}, &character)) {
            buffer_append_character(out,
                                    utf8_is_surrogate(character) ? UTF8_REPLACEMENT : (int32_t)character);
            i += ESCAPE_SIZE - 1;
        } else {
            buffer_append_byte(out, rest.data[0]);
        }
        if (rest.data[0] == '"' || character == '"')
            buffer_append_byte(out, '"');
    }
}

static void end_cell(workbook *self) {
    text value = cell_text(self);
    if (value.size == 0)
        return;
    buffer_append_repeated(&self->row, ",", self->column - MIN(self->last_column, self->column));
    self->last_column = self->column;
    /* Bare, a first cell such as #1 would make a comment of its row. */
    bool is_plain = !text_starts_with(text_trim(value), "#");
    for (size_t i = 0; i < value.size; i++)
        is_plain &= value.data[i] != ',' && value.data[i] != '"' && value.data[i] != '_' &&
                    !ascii_is_line_end(value.data[i]);
    if (is_plain) {
        buffer_append_text(&self->row, value);
    } else {
        buffer_append_byte(&self->row, '"');
        append_unescaped(&self->row, value);
        buffer_append_byte(&self->row, '"');
    }
    if (self->row.size > LONGEST_ROW)
        xml_part_refuse(&self->part, LONG_ROW);
}

static void end_in_sheet(void *context, const char *element) {
    workbook *self = context;
    follow_text(self, element, false);
    if (strcmp(element, "c") == 0) {
        end_cell(self);
    } else if (strcmp(element, "row") == 0) {
        text row = buffer_text(&self->row);
        bool is_comment =
            self->last_column == 1 && text_starts_with(row, "\"#") && text_count_line_ends(row) == 0;
        buffer_append_text(self->out, is_comment ? (text){row.data + 1, row.size - 2} : row);
        buffer_append_byte(self->out, '\n');
        self->row.size = 0;
    }
}

static bool read_strings(workbook *self, input_file *zip, tilesift_error *error) {
    xml_handlers handlers = {start_in_strings, end_in_strings, take_characters, self};
    const char *member = buffer_string(&self->index.strings_member);
    bool read =
        xml_part_parse(&self->part, zip, *member != '\0' ? member : "xl/sharedStrings.xml", handlers, error);
    return read && buffer_check(&self->strings, error) && buffer_check(&self->ends, error);
}

bool workbook_open(input_file *zip, const char *sheet, workbook **opened, tilesift_error *error) {
    workbook *self = *opened = calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error);
    xml_handlers handlers = {start_in_sheet, end_in_sheet, take_characters, self};
    return workbook_index_read(&self->index, zip, sheet, error) && read_strings(self, zip, error) &&
           xml_part_open(&self->part, zip, buffer_string(&self->index.sheet_member), handlers, error) &&
           (!self->part.ended ||
            error_set(error, TILESIFT_BAD_INPUT, "the workbook lacks its %s; " DECODER_REMEDY,
                      workbook_describe(self)));
}

void workbook_close(workbook *self) {
    if (self == NULL)
        return;
    workbook_index_free(&self->index);
    xml_part_close(&self->part);
    buffer_free(&self->strings);
    buffer_free(&self->ends);
    buffer_free(&self->value);
    buffer_free(&self->row);
    free(self);
}

const char *workbook_describe(workbook *self) {
    return buffer_string(&self->index.description);
}

bool workbook_read(workbook *self, buffer *out, size_t size, bool *ended, tilesift_error *error) {
    self->out = out;
    for (size_t full = out->size + size; out->size < full && !self->part.ended && !out->failed;)
        if (!xml_part_advance(&self->part, error))
            return false;
    *ended = self->part.ended;
    return buffer_check(&self->value, error) && buffer_check(&self->row, error) && buffer_check(out, error);
}
