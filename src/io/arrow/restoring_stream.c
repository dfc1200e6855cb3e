#include "io/arrow/restoring_stream.h"

#include <errno.h>
#include <stdlib.h>

#include "io/arrow/gather.h"
#include "io/arrow/owned_array.h"

typedef struct {
    const tilesift_table *table;
    size_t first_source; /* the batches of all the tables are the gatherers' sources */
} source_table;

typedef struct {
    struct ArrowArrayStream inner;
    source_table *tables;
    buffer picks;
    tilesift_error fault;
    size_t column_count;
    struct restoring {
        restored_column column;
        gatherer cells;
    } columns[];
} restoring_stream;

static int fault_number(const restoring_stream *self) {
    return self->fault.status == TILESIFT_NO_MEMORY ? ENOMEM : EINVAL;
}

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
    restoring_stream *self = stream->private_data;
    int fault = self->inner.get_schema(&self->inner, out);
    for (const struct restoring *at = self->columns; fault == 0 && at < self->columns + self->column_count;
         at++) {
        struct ArrowSchema *field = out->children[at->column.in_report];
        struct ArrowSchema places = *field;
        bool is_copied = schema_copy(at->cells.type->schema, places.name, at->column.in_tables, field);
        places.release(&places);
        /* Another of the tables may have nulls. */
        field->flags |= ARROW_FLAG_NULLABLE;
        if (!is_copied) {
            out->release(out);
            error_memory(&self->fault);
            fault = ENOMEM;
        }
    }
    return fault;
}

static bool restore(restoring_stream *self, struct restoring *column, struct ArrowArray *array) {
    const uint64_t *places = array->buffers[1];
    size_t count = (size_t)array->length;
    if (!buffer_reserve(&self->picks, count * sizeof(cell_pick)))
        return error_memory(&self->fault);
    cell_pick *picks = BUFFER_ITEMS(cell_pick, &self->picks);
    for (size_t i = 0, batch = 0; i < count; i++) {
        const source_table *source = &self->tables[places[i] >> ROW_PLACE_BITS];
        uint64_t row = places[i] & (row_place(1, 0) - 1);
        batch = arrow_table_find_batch(source->table, row, batch);
        picks[i] = (cell_pick){source->first_source + batch,
                               arrow_table_cell(source->table, batch, row, column->column.in_tables).place};
    }
    array->release(array);
    if (gatherer_take(&column->cells, picks, count, array, &self->fault))
        return true;
    return self->fault.status == TILESIFT_BAD_INPUT &&
           error_input(&self->fault, self->tables->table->name, 0, "column '%s' cannot be kept: %s",
                       arrow_type_name(column->cells.type), self->fault.message);
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *out) {
    restoring_stream *self = stream->private_data;
    *out = (struct ArrowArray){0};
    if (self->fault.status != TILESIFT_OK)
        return fault_number(self);
    int fault = self->inner.get_next(&self->inner, out);
    for (size_t i = 0; fault == 0 && out->release != NULL && i < self->column_count; i++) {
        if (!restore(self, &self->columns[i], out->children[self->columns[i].column.in_report])) {
            out->release(out);
            fault = fault_number(self);
        }
    }
    return fault;
}

static const char *get_last_error(struct ArrowArrayStream *stream) {
    restoring_stream *self = stream->private_data;
    return self->fault.status != TILESIFT_OK ? self->fault.message : self->inner.get_last_error(&self->inner);
}

static void release(struct ArrowArrayStream *stream) {
    restoring_stream *self = stream->private_data;
    self->inner.release(&self->inner);
    for (size_t i = 0; i < self->column_count; i++)
        gatherer_free(&self->columns[i].cells);
    buffer_free(&self->picks);
    free(self->tables);
    free(self);
    stream->release = NULL;
}

static bool add_column(restoring_stream *self, const tilesift_table *const *tables, size_t table_count,
                       restored_column column) {
    buffer sources = {0};
    for (size_t i = 0; i < table_count; i++) {
        self->tables[i] = (source_table){tables[i], BUFFER_COUNT(struct ArrowArray *, &sources)};
        for (size_t batch = 0; batch < arrow_table_batch_count(tables[i]); batch++)
            buffer_append(&sources, &arrow_table_batch(tables[i], batch)->array.children[column.in_tables],
                          sizeof(struct ArrowArray *));
    }
    struct restoring *added = &self->columns[self->column_count++];
    added->column = column;
    bool is_added =
        !sources.failed && gatherer_init(&added->cells, &tables[0]->row.children[column.in_tables],
                                         BUFFER_ITEMS(const struct ArrowArray *, &sources),
                                         BUFFER_COUNT(struct ArrowArray *, &sources));
    buffer_free(&sources);
    return is_added;
}

bool restoring_stream_wrap(struct ArrowArrayStream *stream, const tilesift_table *const *tables,
                           size_t table_count, const restored_column *columns, size_t column_count,
                           tilesift_error *error) {
    restoring_stream *self = calloc(1, sizeof *self + column_count * sizeof *self->columns);
    if (self != NULL) {
        self->inner = *stream;
        self->tables = calloc(table_count, sizeof *self->tables);
        *stream = (struct ArrowArrayStream){get_schema, get_next, get_last_error, release, self};
    }
    bool is_ready = self != NULL && self->tables != NULL;
    for (size_t i = 0; is_ready && i < column_count; i++)
        is_ready = add_column(self, tables, table_count, columns[i]);
    if (!is_ready)
        stream->release(stream);
    return is_ready || error_memory(error);
}

bool restored_field_origin(const struct ArrowSchema *field, size_t *column) {
    return schema_is_copy(field, column);
}
