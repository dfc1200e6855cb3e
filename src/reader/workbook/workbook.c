#include "reader/workbook/workbook.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/base/number.h"
#include "core/base/numeral.h"
#include "core/base/utf8.h"
#include "io/codecs/decoder.h"
#include "io/tables/record.h"
#include "reader/workbook/shared_strings.h"
#include "reader/workbook/workbook_index.h"

enum { MAX_COLUMNS = 16384, MAX_ROWS = 1 << 20, LONGEST_ROW = RECORD_LIMIT, STRINGS_LIMIT = 64 << 20 };

#define DAMAGED                                                                                              \
    "the workbook is damaged, as it refers to a row, cell or string that cannot be; " DECODER_REMEDY
#define LONG_ROW "a row holds more than 64 KiB; remove its longest cells"

typedef enum { CELL_AS_WRITTEN, CELL_SHARED_STRING, CELL_BOOLEAN, CELL_FORMULA_STRING } cell_type;

struct workbook {
    workbook_index index;
    xml_part part;
    shared_strings shared;
    tilesift_error fault; /* of keeping or finding one of those */

    bool takes_characters;
    bool in_reading_aid; /* such as the kana above a Japanese word */
    buffer value;
    cell_type type;
    bool has_formula;
    bool has_value;
    bool has_inline_string;
    size_t column; /* of the present cell, from 1 */

    bool in_row;
    uint64_t row_number;
    string_list row; /* up to the last cell with text */
    workbook_rows taker;
    bool allows_bare_formulas;
    bool has_enough;
    bool has_grouped_text[MAX_COLUMNS];
    buffer problem;
};

/* For a handler that has filled `fault`. */
static void stop_at_fault(workbook *self) {
    xml_part_refuse(&self->part, self->fault.message);
}

/* The parser would call any refusal the input's fault. */
static bool pass_on_fault(const workbook *self, tilesift_error *error) {
    if (self->fault.status != TILESIFT_OK)
        *error = self->fault;
    return false;
}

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
    if (!shared_strings_add(&self->shared, buffer_text(&self->value), &self->fault))
        stop_at_fault(self);
    self->value.size = 0;
    if (self->shared.size > STRINGS_LIMIT)
        xml_part_refuse(&self->part, "the workbook has over 64 MiB of distinct text; save the sheet as CSV");
}

static void start_row(workbook *self, const char *written) {
    uint64_t number = self->row_number + 1;
    if (self->in_row ||
        (*written != '\0' &&
         !(number_parse(text_of(written), MAX(MAX_ROWS, number), &number) && number > self->row_number))) {
        xml_part_refuse(&self->part, DAMAGED);
        return;
    }
    self->in_row = true;
    self->row_number = number;
    self->row.bytes.size = self->row.ends.size = self->column = 0;
}

static void start_cell(workbook *self, const char **attributes) {
    size_t column = 0;
    for (const char *at = xml_attribute(attributes, "r"); ascii_is_letter(*at) && column <= MAX_COLUMNS; at++)
        column = column * 26 + (size_t)(ascii_upper(*at) - 'A' + 1);
    column = column > 0 ? column : self->column + 1;
    if (!self->in_row || column <= self->column || column > MAX_COLUMNS)
        xml_part_refuse(&self->part, DAMAGED);
    const char *type = xml_attribute(attributes, "t");
    self->type = strcmp(type, "s") == 0     ? CELL_SHARED_STRING
                 : strcmp(type, "b") == 0   ? CELL_BOOLEAN
                 : strcmp(type, "str") == 0 ? CELL_FORMULA_STRING
                                            : CELL_AS_WRITTEN;
    self->has_formula = self->has_value = self->has_inline_string = false;
    self->column = column;
    self->value.size = 0;
}

static void start_in_sheet(void *context, const char *element, const char **attributes) {
    workbook *self = context;
    follow_text(self, element, true);
    if (strcmp(element, "c") == 0) {
        start_cell(self, attributes);
    } else if (strcmp(element, "v") == 0) {
        self->has_value = true;
        self->takes_characters &= !self->has_inline_string;
    } else if (strcmp(element, "is") == 0) {
        self->has_inline_string = true;
        self->value.size = 0;
    } else if (strcmp(element, "f") == 0) {
        self->has_formula = true;
    } else if (strcmp(element, "row") == 0) {
        start_row(self, xml_attribute(attributes, "r"));
    }
}

static text cell_text(workbook *self) {
    text value = buffer_text(&self->value);
    if (value.size == 0 || self->has_inline_string || self->type == CELL_AS_WRITTEN ||
        self->type == CELL_FORMULA_STRING)
        return value;
    /* A spreadsheet turns the words true and false into these. */
    if (self->type == CELL_BOOLEAN)
        return text_of(text_is_among(value, "1|true") ? "TRUE" : "FALSE");
    uint64_t index = 0;
    if (!number_parse(text_trim(value), UINT32_MAX, &index) || index >= self->shared.count) {
        xml_part_refuse(&self->part, DAMAGED);
        return text_of("");
    }
    if (shared_strings_find(&self->shared, (size_t)index, &value, &self->fault))
        return value;
    stop_at_fault(self);
    return text_of("");
}

/* What XML cannot hold is written in units of UTF-16, such as _x000D_. */
static bool take_escape(text *rest, uint32_t *unit) {
    enum { ESCAPE_SIZE = sizeof "_x000D_" - 1 };
    if (rest->size < ESCAPE_SIZE || !text_starts_with(*rest, "_x") || rest->data[ESCAPE_SIZE - 1] != '_' ||
        !hexadecimal_parse((text){rest->data + 2, 4}, unit))
        return false;
    *rest = text_from(*rest, ESCAPE_SIZE);
    return true;
}

static int32_t finish_surrogate_pair(uint32_t high, text *rest) {
    enum { FIRST_HIGH = 0xD800, FIRST_LOW = 0xDC00 };
    text after = *rest;
    uint32_t low = 0;
    if (high >= FIRST_LOW || !take_escape(&after, &low) || low < FIRST_LOW || !utf8_is_surrogate(low))
        return UTF8_REPLACEMENT;
    *rest = after;
    return (int32_t)(0x10000 + ((high - FIRST_HIGH) << 10) + (low - FIRST_LOW));
}

static void append_unescaped(buffer *out, text rest) {
    for (const char *mark; (mark = memchr(rest.data, '_', rest.size)) != NULL;) {
        buffer_append(out, rest.data, (size_t)(mark - rest.data));
        rest = text_from(rest, (size_t)(mark - rest.data));
        uint32_t unit = '_';
        if (!take_escape(&rest, &unit))
            rest = text_from(rest, 1);
        buffer_append_character(out,
                                utf8_is_surrogate(unit) ? finish_surrogate_pair(unit, &rest) : (int32_t)unit);
    }
    buffer_append_text(out, rest);
}

static void refuse_formula(workbook *self) {
    char letters[sizeof "XFD"] = "";
    char *first = letters + sizeof letters - 1;
    for (size_t column = self->column; column > 0; column = (column - 1) / 26)
        *--first = (char)('A' + (column - 1) % 26);
    buffer_printf(&self->problem,
                  "cell %s%" PRIu64
                  " has a formula with no stored value; open the workbook in a spreadsheet and save it",
                  first, self->row_number);
    xml_part_refuse(&self->part, buffer_string(&self->problem));
}

static void end_cell(workbook *self) {
    bool stores_empty_string =
        self->has_inline_string || (self->has_value && self->type == CELL_FORMULA_STRING);
    if (self->has_formula && self->value.size == 0 && !stores_empty_string && !self->allows_bare_formulas)
        refuse_formula(self);
    text value = cell_text(self);
    if (value.size == 0)
        return;
    if ((self->has_inline_string || self->type != CELL_AS_WRITTEN) && self->column - 1 < MAX_COLUMNS)
        self->has_grouped_text[self->column - 1] |=
            ascii_is_digit(text_end(value)[-1]) && numeral_may_be_grouped(value);
    for (size_t filled = string_list_count(&self->row); filled + 1 < self->column; filled++)
        string_list_end(&self->row);
    append_unescaped(&self->row.bytes, value);
    string_list_end(&self->row);
    /* Each cell after the first counts as a byte, as its separator does in a table. */
    if (MAX(value.size, self->row.bytes.size + string_list_count(&self->row) - 1) > LONGEST_ROW)
        xml_part_refuse(&self->part, LONG_ROW);
    self->value.size = 0;
}

static bool has_memory(const workbook *self) {
    return !self->value.failed && !self->row.bytes.failed && !self->row.ends.failed && !self->problem.failed;
}

static void end_row(workbook *self) {
    self->in_row = false;
    if (string_list_count(&self->row) == 0 || !has_memory(self))
        return;
    for (size_t i = 0; i < string_list_count(&self->row); i++)
        self->taker.add_cell(self->taker.context, string_list_at(&self->row, i));
    self->has_enough = !self->taker.end_row(self->taker.context, self->row_number);
    /* A few bytes of XML can stand for a row of 64 KiB, so the rest of the piece must wait. */
    if (self->has_enough)
        xml_part_pause(&self->part);
}

static void end_in_sheet(void *context, const char *element) {
    follow_text(context, element, false);
    if (strcmp(element, "c") == 0)
        end_cell(context);
    else if (strcmp(element, "row") == 0)
        end_row(context);
}

static bool read_strings(workbook *self, input_file *zip, tilesift_error *error) {
    xml_handlers handlers = {start_in_strings, end_in_strings, take_characters, self};
    const char *member = buffer_string(&self->index.strings_member);
    bool read =
        xml_part_parse(&self->part, zip, *member != '\0' ? member : "xl/sharedStrings.xml", handlers, error);
    return read || pass_on_fault(self, error);
}

bool workbook_open(input_file *zip, const char *sheet, workbook **opened, tilesift_error *error) {
    workbook *self = *opened = calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error);
    xml_handlers handlers = {start_in_sheet, end_in_sheet, take_characters, self};
    if (!workbook_index_read(&self->index, zip, sheet, error))
        return false;
    if (!self->index.is_office_file) {
        workbook_close(self);
        *opened = NULL;
        return true;
    }
    return read_strings(self, zip, error) &&
           xml_part_open(&self->part, zip, buffer_string(&self->index.sheet_member), handlers, error) &&
           (self->part.exists ||
            error_set(error, TILESIFT_BAD_INPUT, "the workbook lacks its %s; " DECODER_REMEDY,
                      workbook_describe(self)));
}

void workbook_close(workbook *self) {
    if (self == NULL)
        return;
    workbook_index_free(&self->index);
    xml_part_close(&self->part);
    shared_strings_free(&self->shared);
    string_list_free(&self->row);
    buffer_free(&self->value);
    buffer_free(&self->problem);
    free(self);
}

void workbook_allow_bare_formulas(workbook *self) {
    self->allows_bare_formulas = true;
}

const char *workbook_describe(workbook *self) {
    return buffer_string(&self->index.description);
}

bool workbook_read(workbook *self, workbook_rows rows, bool *ended, tilesift_error *error) {
    self->taker = rows;
    self->has_enough = false;
    bool read = true;
    while (read && !self->has_enough && !self->part.ended && has_memory(self))
        read = xml_part_advance(&self->part, error) || pass_on_fault(self, error);
    *ended = read && self->part.ended;
    return has_memory(self) ? read : error_memory(error);
}

uint64_t workbook_row_number(const workbook *self) {
    return self->row_number + !self->in_row;
}

bool workbook_has_grouped_text(const workbook *self, size_t column) {
    return column < MAX_COLUMNS && self->has_grouped_text[column];
}
