#include "io/arrow/arrow_table.h"

#include <stdlib.h>

static bool fail_with_stream(const tilesift_table *self, struct ArrowArrayStream *stream, int fault,
                             tilesift_error *error) {
    const char *message = stream->get_last_error(stream);
    return error_input(error, self->name, 0, "%s", message != NULL ? message : strerror(fault));
}

static bool read_schema(tilesift_table *self, struct ArrowArrayStream *stream, tilesift_error *error) {
    struct ArrowSchema schema;
    int fault = stream->get_schema(stream, &schema);
    if (fault != 0)
        return fail_with_stream(self, stream, fault, error);
    self->schema = schema;
    if (strcmp(schema.format, "+s") != 0)
        return error_argument(error,
                              "%s: a table's batches must be Arrow structs, and these have the format '%s'",
                              self->name, schema.format);
    if (!arrow_type_parse(&self->row, &self->schema, &self->storage))
        return error_memory(error);
    /* A column of an unknown type does no harm until it is used. */
    self->row.layout = LAYOUT_STRUCT;
    return true;
}

static bool is_well_formed(const tilesift_table *self, const struct ArrowArray *batch) {
    bool fits = arrow_type_fits(&self->row, batch);
    for (int64_t i = 0; fits && i < batch->n_children; i++)
        fits = batch->children[i]->length >= batch->offset + batch->length;
    return fits;
}

static bool read_batches(tilesift_table *self, struct ArrowArrayStream *stream, tilesift_error *error) {
    while (buffer_reserve(&self->batches, sizeof(table_batch))) {
        table_batch batch = {.first_row = self->row_count};
        int fault = stream->get_next(stream, &batch.array);
        if (fault != 0 || batch.array.release == NULL)
            return fault == 0 || fail_with_stream(self, stream, fault, error);
        buffer_append(&self->batches, &batch, sizeof batch);
        if (!is_well_formed(self, &batch.array))
            return error_argument(error, "%s: batch %zu does not match the table's schema", self->name,
                                  arrow_table_batch_count(self));
        self->row_count += (uint64_t)batch.array.length;
    }
    return error_memory(error);
}

static bool read_table(struct ArrowArrayStream *stream, const char *name, tilesift_table **made,
                       tilesift_error *error) {
    if (name == NULL || name[0] == '\0' || strcmp(name, "-") == 0)
        return error_argument(error, "a table needs a name other than -, by which paths can refer to it");
    tilesift_table *self = *made = calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error);
    atomic_init(&self->users, 1);
    self->name = arena_copy(&self->storage, (text){name, strlen(name) + 1});
    return (self->name != NULL || error_memory(error)) && read_schema(self, stream, error) &&
           read_batches(self, stream, error);
}

tilesift_status tilesift_table_new(struct ArrowArrayStream *stream, const char *name, tilesift_table **table,
                                   tilesift_error *error) {
    *table = NULL;
    if (stream->release == NULL)
        return error_status(error_argument(error, "the table's stream is released, so it cannot be read"),
                            error);
    bool is_read = read_table(stream, name, table, error);
    stream->release(stream);
    if (!is_read) {
        tilesift_table_free(*table);
        *table = NULL;
    }
    return error_status(is_read, error);
}

void tilesift_table_free(tilesift_table *table) {
    if (table == NULL || atomic_fetch_sub(&table->users, 1) > 1)
        return;
    for (size_t i = 0; i < arrow_table_batch_count(table); i++) {
        struct ArrowArray *array = &BUFFER_ITEMS(table_batch, &table->batches)[i].array;
        array->release(array);
    }
    if (table->schema.release != NULL)
        table->schema.release(&table->schema);
    buffer_free(&table->batches);
    arena_free(&table->storage);
    free(table);
}

tilesift_table *arrow_table_share(tilesift_table *self) {
    atomic_fetch_add(&self->users, 1);
    return self;
}

const tilesift_table *arrow_table_named(const tilesift_table *const *tables, const char *path) {
    for (; tables != NULL && *tables != NULL; tables++)
        if (strcmp((*tables)->name, path) == 0)
            return *tables;
    return NULL;
}

size_t arrow_table_find_batch(const tilesift_table *self, uint64_t row, size_t likeliest) {
    const table_batch *batches = arrow_table_batch(self, 0);
    size_t low = 0;
    size_t high = arrow_table_batch_count(self);
    if (likeliest < high && row >= batches[likeliest].first_row &&
        row - batches[likeliest].first_row < (uint64_t)batches[likeliest].array.length)
        return likeliest;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(batches[middle].first_row <= row ? &low : &high) = middle;
    }
    return low;
}
