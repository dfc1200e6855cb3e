#include "engine/writers/report_output.h"

#include "core/base/number.h"
#include "engine/writers/arrow_writer.h"
#include "io/files/input_file.h"

/* A spreadsheet keeps 15 digits of a number, so a longer one stays text. */
static bool add_integer(sheet_writer *sheet, int64_t integer, tilesift_error *error) {
    const int64_t limit = INT64_C(1000000000000000);
    if (integer > -limit && integer < limit)
        return sheet_writer_add_number(sheet, (double)integer, error);
    char digits[1 + NUMBER_MAX_DIGITS] = "-";
    bool has_sign = integer < 0;
    size_t size = number_print(has_sign ? -(uint64_t)integer : (uint64_t)integer, digits + has_sign);
    return sheet_writer_add_text(sheet, (text){digits, has_sign + size}, error);
}

static bool add_to_sheet(sheet_writer *sheet, text cell, field_type type, tilesift_error *error) {
    union {
        uint64_t bits;
        int64_t integer;
        double real;
    } number = {0};
    if (!field_has_numbers(type))
        return type == FIELD_DIGITS && number_parse(cell, INT64_MAX, &number.bits)
                   ? add_integer(sheet, number.integer, error)
                   : sheet_writer_add_text(sheet, cell, error);
    memcpy(&number, cell.data, sizeof number);
    if (number.bits == (type == FIELD_NUMBER ? NUMBER_NONE : NULL_BITS))
        return sheet_writer_add_text(sheet, text_of(""), error);
    return type == FIELD_REAL ? sheet_writer_add_number(sheet, number.real, error)
                              : add_integer(sheet, number.integer, error);
}

static bool take_sheet_rows(void *context, text rows, tilesift_error *error) {
    const report_output *self = context;
    const record_layout *layout = &self->form->layout;
    while (rows.size > 0)
        for (const schema_field *field = layout->fields; field < layout->fields + layout->count; field++)
            if (!add_to_sheet(self->sheet, cells_take(&rows, field->type), field->type, error))
                return false;
    return monitor_check(self->monitor, error);
}

static bool open_workbook(report_output *self, const sink_plan *plan, tilesift_error *error) {
    const record_layout *layout = &self->form->layout;
    bool has_header = self->form->dialect.has_header;
    bool opened = sink_open(plan, &self->workbook_file, error) &&
                  sheet_writer_open(self->name, layout->count, has_header, &self->sheet, error);
    for (size_t i = 0; opened && has_header && i < layout->count; i++)
        opened = sheet_writer_add_text(self->sheet, text_of(layout->fields[i].name), error);
    return opened && sink_open_to_function(take_sheet_rows, self, &self->rows, error);
}

bool report_output_open(report_output *self, const row_form *form, const sink_plan *plan,
                        tilesift_error *error) {
    *self = (report_output){.form = form,
                            .name = plan->path == NULL || path_is_standard(plan->path) ? "standard output"
                                                                                       : plan->path,
                            .monitor = plan->monitor};
    if (form->dialect.is_workbook)
        return open_workbook(self, plan, error);
    if (!sink_open(plan, &self->rows, error))
        return false;
    if (form->dialect.form == REPORT_JSON)
        sink_replace_first_byte(self->rows, '[');
    return true;
}

static bool take_stream_rows(void *context, text rows, tilesift_error *error) {
    const report_output *self = context;
    if (rows.size == 0)
        return true;
    record_batch *batch = record_batch_new(&self->form->layout, 0);
    if (batch == NULL)
        return error_memory(error);
    record_batch_take_cells(batch, rows);
    return batch_stream_gather(self->stream, batch, false, error);
}

bool report_output_open_stream(report_output *self, const row_form *form, batch_stream *stream,
                               tilesift_error *error) {
    *self = (report_output){.form = form, .stream = stream};
    return sink_open_to_function(take_stream_rows, self, &self->rows, error);
}

void report_output_close(report_output *self) {
    sink_close(self->rows);
    sink_close(self->workbook_file);
    sheet_writer_close(self->sheet);
}

bool report_output_check_size(const report_output *self, uint64_t rows, tilesift_error *error) {
    const report_dialect *dialect = self->rows != NULL ? &self->form->dialect : &(report_dialect){0};
    return !(dialect->excel || dialect->is_workbook) || rows + dialect->has_header <= SHEET_MAX_ROWS ||
           error_argument(
               error,
               "%s: the report has more than the 1,048,576 rows that Excel holds; use --top, a filter "
               "or --shard, or %s",
               self->name, dialect->excel ? "leave out --excel" : "write CSV");
}

bool report_output_finish(report_output *self, tilesift_error *error) {
    if (self->sheet != NULL)
        return sheet_writer_finish(self->sheet, self->workbook_file, error);
    if (self->rows == NULL || self->form->dialect.form != REPORT_JSON)
        return true;
    buffer ending = {0};
    buffer_append_string(&ending, sink_is_empty(self->rows) ? "[]\n" : "\n]\n");
    bool written = sink_write(self->rows, &ending, error);
    buffer_free(&ending);
    return written;
}

bool report_output_commit(report_output *self, tilesift_error *error) {
    return self->rows == NULL || sink_commit(self->sheet != NULL ? self->workbook_file : self->rows, error);
}
