#include "support/arrow_reader.h"

#include <inttypes.h>

static bool is_null(const struct ArrowArray *column, int64_t row) {
    const uint8_t *validity = column->buffers[0];
    return validity != NULL && !(validity[row / 8] >> row % 8 & 1);
}

static void check_column(const struct ArrowSchema *field, const struct ArrowArray *column, int64_t rows) {
    bool is_text = strcmp(field->format, "u") == 0;
    require(is_text || strcmp(field->format, "l") == 0);
    require(column->length == rows && column->offset == 0 && column->n_buffers == 2 + is_text);
    require(column->buffers[1] != NULL && column->buffers[column->n_buffers - 1] != NULL);
    int64_t nulls = 0;
    for (int64_t row = 0; row < rows; row++)
        nulls += is_null(column, row);
    assert_int_equal(column->null_count, nulls);
    assert_true(nulls == 0 || (field->flags & ARROW_FLAG_NULLABLE));
}

static void print_text(const struct ArrowArray *column, int64_t row, const char *quote, FILE *out) {
    const int32_t *offsets = column->buffers[1];
    const char *bytes = column->buffers[2];
    require(offsets[row] <= offsets[row + 1]);
    (void)fputs(quote, out);
    for (const char *at = bytes + offsets[row]; at < bytes + offsets[row + 1]; at++)
        (void)(*at == '"' || *at == '\t' ? fputs(*at == '"' ? "\\\"" : "\\t", out) : fputc(*at, out));
    (void)fputs(quote, out);
}

static void print_row(const struct ArrowSchema *schema, const struct ArrowArray *batch, int64_t row,
                      FILE *out) {
    for (int64_t i = 0; i < schema->n_children; i++) {
        const struct ArrowSchema *field = schema->children[i];
        const struct ArrowArray *column = batch->children[i];
        (void)fprintf(out, "%c\"%s\":", i > 0 ? ',' : '{', field->name);
        if (is_null(column, row))
            (void)fputs("null", out);
        else if (field->format[0] == 'l')
            (void)fprintf(out, "%" PRId64, ((const int64_t *)column->buffers[1])[row]);
        else
            print_text(column, row, strcmp(field->name, "combinations") == 0 ? "" : "\"", out);
    }
    (void)fputs("}\n", out);
}

int arrow_print_rows(struct ArrowArrayStream *stream, FILE *out) {
    struct ArrowSchema schema;
    int fault = stream->get_schema(stream, &schema);
    if (fault != 0)
        return fault;
    assert_string_equal(schema.format, "+s");
    for (struct ArrowArray batch; (fault = stream->get_next(stream, &batch)) == 0 && batch.release != NULL;) {
        require(batch.length > 0 && batch.n_children == schema.n_children);
        for (int64_t i = 0; i < schema.n_children; i++)
            check_column(schema.children[i], batch.children[i], batch.length);
        for (int64_t row = 0; row < batch.length; row++)
            print_row(&schema, &batch, row, out);
        batch.release(&batch);
        assert_null(batch.release);
    }
    schema.release(&schema);
    assert_null(schema.release);
    return fault;
}

void arrow_read_rows(struct ArrowArrayStream *stream, buffer *rows) {
    char *printed = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&printed, &size);
    require(out != NULL);
    if (arrow_print_rows(stream, out) != 0)
        fail_msg("%s", stream->get_last_error(stream));
    assert_int_equal(fclose(out), 0);
    rows->size = 0;
    buffer_append(rows, printed, size);
    free(printed);
    stream->release(stream);
    assert_null(stream->release);
}
