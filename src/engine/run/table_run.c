#include "engine/run/table_run.h"

#include <stdlib.h>

#include "engine/writers/report_output.h"

typedef struct {
    text rest; /* of the cells */
    monitor monitor;
    row_form form;
    report_output output;
} table_run;

static text take_cell(table_run *self) {
    return memchr(self->rest.data, CELL_END, self->rest.size) != NULL ? cells_take(&self->rest, FIELD_TEXT)
                                                                      : (self->rest = text_of(""));
}

static void release(void *context) {
    table_run *self = context;
    report_output_close(&self->output);
    row_form_free(&self->form);
    free(self);
}

/* NULL after a failure. */
static table_run *plan_run(const table_request *request, bool is_stream, tilesift_error *error) {
    table_run *self = calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error), NULL;
    self->rest = request->cells;
    buffer heading = {0};
    for (const char *type = request->types; *type != '\0'; type++, heading.size = 0) {
        buffer_append_text(&heading, take_cell(self));
        /* As a field's, a negative number needs no guard. */
        row_form_add_field(&self->form, (schema_field){.name = buffer_string(&heading),
                                                       .type = *type == 'i'   ? FIELD_INTEGER
                                                               : *type == 'r' ? FIELD_REAL
                                                                              : FIELD_TEXT,
                                                       .is_from_input = true});
    }
    bool is_ready =
        buffer_check(&heading, error) && monitor_init(&self->monitor, request->run, error) &&
        (is_stream ? dialect_init_for_arrow(&self->form.dialect, request->options, error)
                   : dialect_init(&self->form.dialect, request->options, request->options->report, error)) &&
        row_form_complete_table(&self->form, "this table", error);
    buffer_free(&heading);
    if (is_ready)
        return self;
    release(self);
    return NULL;
}

static bool write_rows(table_run *self, tilesift_error *error) {
    enum { WRITE_SIZE = 256 << 10 };
    buffer rows = {0};
    bool written = true;
    row_form_append_start(&self->form, &rows);
    for (uint64_t count = 1; written && self->rest.size > 0; count++) {
        for (size_t place = 0; place < self->form.layout.count; place++)
            row_form_append_text(&self->form, place, take_cell(self), &rows);
        written = report_output_check_size(&self->output, count, error);
        if (written && rows.size >= WRITE_SIZE) {
            written = sink_write(self->output.rows, &rows, error) && monitor_check(&self->monitor, error);
            rows.size = 0;
        }
    }
    written = written && sink_write(self->output.rows, &rows, error);
    buffer_free(&rows);
    return written && report_output_finish(&self->output, error) &&
           report_output_commit(&self->output, error);
}

bool table_run_write(const table_request *request, tilesift_error *error) {
    table_run *self = plan_run(request, false, error);
    if (self == NULL)
        return false;
    bool done = report_output_open(&self->output, &self->form,
                                   &(sink_plan){.path = request->options->report, .monitor = &self->monitor},
                                   error) &&
                write_rows(self, error);
    release(self);
    return done;
}

static bool produce(void *context, batch_stream *stream, tilesift_error *error) {
    table_run *self = context;
    return report_output_open_stream(&self->output, &self->form, stream, error) && write_rows(self, error);
}

bool table_run_stream(const table_request *request, struct ArrowArrayStream *stream, tilesift_error *error) {
    table_run *self = plan_run(request, true, error);
    return self != NULL &&
           batch_stream_open(&(batch_producer){self, &self->form.layout, &self->monitor, produce, release},
                             stream, error);
}
