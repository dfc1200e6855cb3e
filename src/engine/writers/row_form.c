#include "engine/writers/row_form.h"

#include "core/base/number.h"
#include "core/base/utf8.h"
#include "engine/columns/table.h"
#include "engine/writers/typed_cells.h"

void row_form_add_field(row_form *self, schema_field added) {
    buffer name = {0};
    escape_controls(&name, text_of(added.name), true);
    buffer_append_byte(&name, '\0');
    added.name = name.failed ? NULL : arena_copy(&self->storage, buffer_text(&name));
    buffer_free(&name);
    self->fields.failed |= added.name == NULL;
    buffer_append(&self->fields, &added, sizeof added);
}

void row_form_add(row_form *self, const char *heading, field_type type) {
    row_form_add_field(self, (schema_field){heading, type, false, MARK_UNKNOWN});
}

void row_form_add_column(row_form *self, const char *heading, const column *shown,
                         const tilesift_scorer *scorer) {
    static const field_type of_cells[] = {
        [CELLS_INTEGER] = FIELD_INTEGER, [CELLS_REAL] = FIELD_REAL, [CELLS_TEXT] = FIELD_TEXT};
    field_type type = shown->type == COLUMN_NUMBER ? FIELD_NUMBER : FIELD_TEXT;
    if (shown->type == COLUMN_FIELD && dialect_has_types(&self->dialect))
        type = of_cells[shown->field.type];
    if (shown == &combinations_column && combinations_can_be_huge(&scorer->set, scorer->max_length))
        type = FIELD_DIGITS;
    decimal_mark mark = field_mark_in(&shown->field, shown->field.has_own_numbers);
    row_form_add_field(self, (schema_field){heading, type, shown->type == COLUMN_FIELD,
                                            mark == MARK_UNKNOWN ? MARK_LONE_COMMA : mark});
}

static const char *quote_for(const schema_field *field) {
    return field->type == FIELD_TEXT ? "\"" : "";
}

/* Every row of an array starts with a comma, and the output makes the first one a bracket. */
static const char *json_row_start(const report_dialect *dialect) {
    return dialect->form == REPORT_JSON ? ",\n{" : "{";
}

static const char *json_row_end(const report_dialect *dialect) {
    return dialect->form == REPORT_JSON ? "}" : "}\n";
}

static void append_key(const row_form *self, size_t place, buffer *out) {
    buffer_printf(out, "%s\"", place > 0 ? "," : json_row_start(&self->dialect));
    escape_json(out, text_of(self->layout.fields[place].name), false);
    buffer_append_string(out, "\":");
}

static void append_gap(const row_form *self, size_t place, buffer *out) {
    const report_dialect *dialect = &self->dialect;
    const schema_field *fields = self->layout.fields;
    bool is_end = place == self->layout.count;
    if (dialect->form == REPORT_CELLS) {
        buffer_append(out, &(char){CELL_END}, place > 0 && !field_has_numbers(fields[place - 1].type));
    } else if (!dialect_is_json(dialect)) {
        if (place > 0)
            buffer_append_string(out, !is_end ? dialect->csv.delimiter : dialect->excel ? "\r\n" : "\n");
    } else {
        buffer_append_string(out, place > 0 ? quote_for(&fields[place - 1]) : "");
        if (!is_end)
            append_key(self, place, out);
        buffer_append_string(out, is_end ? json_row_end(dialect) : quote_for(&fields[place]));
    }
}

bool row_form_complete(row_form *self, tilesift_error *error) {
    self->layout =
        (record_layout){BUFFER_ITEMS(schema_field, &self->fields), BUFFER_COUNT(schema_field, &self->fields)};
    self->gaps = arena_take(&self->storage, (self->layout.count + 1) * sizeof *self->gaps);
    bool made = self->gaps != NULL && !self->fields.failed;
    buffer gap = {0};
    for (size_t place = 0; made && place <= self->layout.count; place++, gap.size = 0) {
        append_gap(self, place, &gap);
        self->gaps[place] = (text){arena_copy(&self->storage, buffer_text(&gap)), gap.size};
        made = self->gaps[place].data != NULL && !gap.failed;
    }
    buffer_free(&gap);
    return made || error_memory(error);
}

bool row_form_complete_table(row_form *self, const char *what, tilesift_error *error) {
    return self->dialect.form != REPORT_WORDS
               ? row_form_complete(self, error)
               : error_argument(error, "--to words cannot show %s; give --to csv", what);
}

void row_form_free(row_form *self) {
    buffer_free(&self->fields);
    arena_free(&self->storage);
}

void row_form_append_start(const row_form *self, buffer *out) {
    const report_dialect *dialect = &self->dialect;
    buffer_append_string(out, dialect->excel ? UTF8_BOM : "");
    for (size_t place = 0; dialect->has_header && dialect->form == REPORT_CSV && place < self->layout.count;
         place++) {
        escape_csv_field(out, text_of(self->layout.fields[place].name), &dialect->csv);
        buffer_append_text(out, self->gaps[place + 1]);
    }
}

static inline void end_cell(const row_form *self, size_t place, buffer *out) {
    buffer_append_padded(out, self->gaps[place + 1], CELL_PADDING);
}

static inline void start_cell(const row_form *self, size_t place, buffer *out) {
    if (place == 0)
        buffer_append_padded(out, self->gaps[0], CELL_PADDING);
}

void row_form_append_text(const row_form *self, size_t place, text value, buffer *out) {
    const report_dialect *dialect = &self->dialect;
    const schema_field *field = &self->layout.fields[place];
    start_cell(self, place, out);
    if (dialect->form == REPORT_CELLS && field_has_numbers(field->type)) {
        uint64_t bits = typed_cell_bits(value, field->type, field->mark);
        buffer_append(out, &bits, sizeof bits);
    } else if (dialect_is_json(dialect) && field->type != FIELD_TEXT) {
        typed_cell_append_json(value, field->type, field->mark, out);
    } else {
        dialect_append_text(dialect, field->is_from_input, value, out);
    }
    end_cell(self, place, out);
}

void row_form_append_number(const row_form *self, size_t place, uint64_t number, buffer *out) {
    start_cell(self, place, out);
    if (self->dialect.form == REPORT_CELLS && field_has_numbers(self->layout.fields[place].type))
        buffer_append(out, &number, sizeof number);
    else if (number == NUMBER_NONE)
        buffer_append_string(out, dialect_is_json(&self->dialect) ? "null" : "");
    else if (buffer_reserve(out, NUMBER_MAX_DIGITS))
        out->size += number_print(number, buffer_end(out));
    end_cell(self, place, out);
}

void row_form_append_null_row(const row_form *self, buffer *out) {
    for (size_t place = 0; place < self->layout.count; place++) {
        if (dialect_is_json(&self->dialect)) {
            append_key(self, place, out);
            buffer_printf(out, "null%s", place + 1 < self->layout.count ? "" : json_row_end(&self->dialect));
        } else {
            buffer_append_string(out,
                                 self->layout.count == 1 && self->dialect.form == REPORT_CSV ? "\"\"" : "");
            row_form_append_text(self, place, text_of(""), out);
        }
    }
}
