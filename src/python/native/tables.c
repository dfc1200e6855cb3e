/* Tables from Python: any Arrow stream or array, and a stream made of buffers, for pandas without pyarrow. */
#include "python/native/messages.h"

#include "io/arrow/owned_array.h"

static void destroy_table(PyObject *capsule) {
    tilesift_table_free(PyCapsule_GetPointer(capsule, TABLE_CAPSULE));
}

/* A stream that fails here will fail again, and then say why. */
static bool is_a_single_column(struct ArrowArrayStream *stream) {
    struct ArrowSchema schema;
    if (stream->release == NULL || stream->get_schema(stream, &schema) != 0)
        return false;
    bool is_column = strcmp(schema.format, "+s") != 0;
    schema.release(&schema);
    return is_column;
}

/* These four make a table of the stream of one column, which is their private data. */
static int get_column_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
    struct ArrowArrayStream *column = stream->private_data;
    struct ArrowSchema schema;
    int fault = column->get_schema(column, &schema);
    if (fault != 0)
        return fault;
    struct ArrowSchema field = schema;
    field.name = schema.name != NULL && schema.name[0] != '\0' ? schema.name : "word";
    struct ArrowSchema row = {.format = "+s", .n_children = 1, .children = (struct ArrowSchema *[]){&field}};
    fault = schema_copy(&row, "", 0, out) ? 0 : ENOMEM;
    if (fault != 0 && out->release != NULL)
        out->release(out);
    schema.release(&schema);
    return fault;
}

static int get_column_batch(struct ArrowArrayStream *stream, struct ArrowArray *out) {
    struct ArrowArrayStream *column = stream->private_data;
    struct ArrowArray array;
    *out = (struct ArrowArray){0};
    int fault = column->get_next(column, &array);
    if (fault != 0 || array.release == NULL)
        return fault;
    if (owned_array_start(out, 1, 1, false) == NULL) {
        if (out->release != NULL)
            out->release(out);
        array.release(&array);
        return ENOMEM;
    }
    out->length = array.length;
    *out->children[0] = array;
    return 0;
}

static const char *get_column_error(struct ArrowArrayStream *stream) {
    struct ArrowArrayStream *column = stream->private_data;
    return column->get_last_error(column);
}

static void release_column(struct ArrowArrayStream *stream) {
    struct ArrowArrayStream *column = stream->private_data;
    column->release(column);
    stream->release = NULL;
}

PyObject *native_import_table(PyObject *module, PyObject *given) {
    (void)module;
    PyObject *capsule = NULL;
    const char *name = NULL;
    struct ArrowArrayStream *stream =
        PyArg_ParseTuple(given, "Oy", &capsule, &name) ? PyCapsule_GetPointer(capsule, STREAM_CAPSULE) : NULL;
    if (stream == NULL)
        return NULL;
    struct ArrowArrayStream wrapped = {get_column_schema, get_column_batch, get_column_error, release_column,
                                       stream};
    if (is_a_single_column(stream))
        stream = &wrapped;
    tilesift_table *table = NULL;
    tilesift_error error;
    PyThreadState *thread = PyEval_SaveThread();
    tilesift_status status = tilesift_table_new(stream, name, &table, &error);
    PyEval_RestoreThread(thread);
    if (status != TILESIFT_OK)
        return PyErr_CheckSignals() != 0 ? NULL : raise_error(error.message);
    PyObject *handle = PyCapsule_New(table, TABLE_CAPSULE, destroy_table);
    if (handle == NULL)
        tilesift_table_free(table);
    return handle;
}

typedef struct {
    struct ArrowSchema schema;
    struct ArrowArray batch; /* released once it is taken */
} packed_table;

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
    if (schema_copy(&((packed_table *)stream->private_data)->schema, "", 0, out))
        return 0;
    if (out->release != NULL)
        out->release(out);
    return ENOMEM;
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *out) {
    packed_table *self = stream->private_data;
    *out = self->batch;
    self->batch.release = NULL;
    return 0;
}

static const char *get_last_error(struct ArrowArrayStream *stream) {
    (void)stream;
    return OUT_OF_MEMORY;
}

static void release(struct ArrowArrayStream *stream) {
    packed_table *self = stream->private_data;
    if (self->schema.release != NULL)
        self->schema.release(&self->schema);
    if (self->batch.release != NULL)
        self->batch.release(&self->batch);
    free(self);
    stream->release = NULL;
}

PyObject *native_array_to_stream(PyObject *module, PyObject *given) {
    (void)module;
    PyObject *capsules[2];
    if (!PyArg_ParseTuple(given, "OO", &capsules[0], &capsules[1]))
        return NULL;
    struct ArrowSchema *schema = PyCapsule_GetPointer(capsules[0], SCHEMA_CAPSULE);
    struct ArrowArray *array = schema != NULL ? PyCapsule_GetPointer(capsules[1], ARRAY_CAPSULE) : NULL;
    if (array == NULL)
        return NULL;
    if (schema->release == NULL || array->release == NULL)
        return raise_error("the array is released, so it cannot be read");
    packed_table *self = malloc(sizeof *self);
    if (self == NULL)
        return PyErr_NoMemory();
    *self = (packed_table){*schema, *array};
    schema->release = NULL;
    array->release = NULL;
    return wrap_stream(&(struct ArrowArrayStream){get_schema, get_next, get_last_error, release, self});
}

/* The field borrows its name and format from `described`. */
static bool pack_column(PyObject *described, int64_t length, struct ArrowSchema *field,
                        struct ArrowArray *array) {
    long long nulls = 0;
    PyObject *contents = NULL;
    *field = (struct ArrowSchema){.flags = ARROW_FLAG_NULLABLE};
    if (!PyArg_ParseTuple(described, "ssLO!", &field->name, &field->format, &nulls, &PyList_Type, &contents))
        return false;
    size_t count = (size_t)PyList_Size(contents);
    buffer *buffers = count <= MAX_OWNED_BUFFERS ? owned_array_start(array, count, 0, false) : NULL;
    for (size_t i = 0; buffers != NULL && i < count; i++) {
        char *bytes = NULL;
        Py_ssize_t size = 0;
        if (PyBytes_AsStringAndSize(PyList_GetItem(contents, (Py_ssize_t)i), &bytes, &size) != 0)
            return false;
        buffer_append(&buffers[i], bytes, (size_t)size);
    }
    array->length = length;
    array->null_count = nulls;
    return (buffers != NULL && owned_array_finish(array)) || PyErr_NoMemory();
}

static bool pack_columns(packed_table *self, PyObject *columns, int64_t length) {
    size_t count = (size_t)PyList_Size(columns);
    struct ArrowSchema *fields = calloc(count + 1, sizeof *fields);
    struct ArrowSchema row = {
        .format = "+s", .n_children = (int64_t)count, .children = calloc(count + 1, sizeof fields)};
    bool is_packed =
        fields != NULL && row.children != NULL && owned_array_start(&self->batch, 1, count, false) != NULL;
    if (!is_packed)
        PyErr_NoMemory();
    self->batch.length = length;
    for (size_t i = 0; is_packed && i < count; i++) {
        row.children[i] = &fields[i];
        is_packed =
            pack_column(PyList_GetItem(columns, (Py_ssize_t)i), length, &fields[i], self->batch.children[i]);
    }
    is_packed = is_packed && (schema_copy(&row, "", 0, &self->schema) || PyErr_NoMemory());
    free(row.children);
    free(fields);
    return is_packed;
}

PyObject *native_pack_table(PyObject *module, PyObject *given) {
    (void)module;
    PyObject *columns = NULL;
    long long length = 0;
    if (!PyArg_ParseTuple(given, "O!L", &PyList_Type, &columns, &length))
        return NULL;
    packed_table *self = calloc(1, sizeof *self);
    if (self == NULL)
        return PyErr_NoMemory();
    struct ArrowArrayStream stream = {get_schema, get_next, get_last_error, release, self};
    if (pack_columns(self, columns, length))
        return wrap_stream(&stream);
    release(&stream);
    return NULL;
}
