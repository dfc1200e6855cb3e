/* A report's batches as Python's named tuples. */
#include "python/native/native.h"

#include "core/base/number.h"
#include "io/arrow/cell_text.h"
#include "io/arrow/restoring_stream.h"

PyObject *native_fields(PyObject *module, PyObject *capsule) {
    (void)module;
    const struct ArrowSchema *schema = PyCapsule_GetPointer(capsule, SCHEMA_CAPSULE);
    PyObject *fields = schema != NULL ? PyList_New((Py_ssize_t)schema->n_children) : NULL;
    for (Py_ssize_t i = 0; fields != NULL && i < schema->n_children; i++) {
        const struct ArrowSchema *field = schema->children[i];
        size_t origin = 0;
        PyObject *described = Py_BuildValue(
            "ssN", field->name, field->dictionary != NULL ? "dictionary" : field->format,
            restored_field_origin(field, &origin) ? PyLong_FromSize_t(origin) : Py_NewRef(Py_None));
        if (described == NULL || PyList_SetItem(fields, i, described) != 0)
            Py_CLEAR(fields);
    }
    return fields;
}

/* `convert` makes Python's dates, times and decimals. */
static PyObject *value_of(arrow_cell cell, PyObject *convert);

static PyObject *list_of(arrow_cell cell, PyObject *convert) {
    size_t first = 0;
    size_t count = arrow_cell_items(cell, &first);
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list != NULL && i < count; i++) {
        PyObject *item = value_of(arrow_cell_child(cell, 0, first + i), convert);
        if (item == NULL || PyList_SetItem(list, (Py_ssize_t)i, item) != 0)
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *dict_of(arrow_cell cell, PyObject *convert) {
    PyObject *dict = PyDict_New();
    for (size_t i = 0; dict != NULL && i < cell.type->child_count; i++) {
        PyObject *member = value_of(arrow_cell_child(cell, i, cell.place), convert);
        if (member == NULL ||
            PyDict_SetItemString(dict, arrow_type_name(&cell.type->children[i]), member) != 0)
            Py_CLEAR(dict);
        Py_DecRef(member);
    }
    return dict;
}

static PyObject *decimal_of(arrow_cell cell, PyObject *convert) {
    buffer scratch = {0};
    text digits = arrow_cell_text(cell, &scratch);
    PyObject *value = scratch.failed ? PyErr_NoMemory()
                                     : PyObject_CallFunction(convert, "ss#", cell.type->schema->format,
                                                             digits.data, (Py_ssize_t)digits.size);
    buffer_free(&scratch);
    return value;
}

static PyObject *string_of(text bytes, bool is_text) {
    return is_text ? PyUnicode_DecodeUTF8(bytes.data, (Py_ssize_t)bytes.size, "replace")
                   : PyBytes_FromStringAndSize(bytes.data, (Py_ssize_t)bytes.size);
}

static PyObject *value_of(arrow_cell cell, PyObject *convert) {
    if (!arrow_cell_decode(&cell))
        return Py_NewRef(Py_None);
    if (cell.type->layout == LAYOUT_BITS)
        return PyBool_FromLong((long)arrow_cell_integer(cell));
    if (cell.type->layout >= LAYOUT_LIST)
        return (cell.type->layout == LAYOUT_STRUCT ? dict_of : list_of)(cell, convert);
    switch (cell.type->meaning) {
    case MEANS_BYTES:
    case MEANS_TEXT:
        return string_of(arrow_cell_bytes(cell), cell.type->meaning == MEANS_TEXT);
    case MEANS_SIGNED:
        return PyLong_FromLongLong(arrow_cell_integer(cell));
    case MEANS_UNSIGNED:
        return PyLong_FromUnsignedLongLong((uint64_t)arrow_cell_integer(cell));
    case MEANS_FLOAT:
        return PyFloat_FromDouble(arrow_cell_float(cell));
    case MEANS_DECIMAL:
        return decimal_of(cell, convert);
    default:
        return PyObject_CallFunction(convert, "sL", cell.type->schema->format,
                                     (long long)arrow_cell_integer(cell));
    }
}

typedef struct {
    arrow_type row;
    const struct ArrowArray *batch;
    PyTypeObject *row_class;
    PyObject *convert;
} row_source;

/* Of an array that we made, whose format is "u". */
static text text_at(const struct ArrowArray *column, size_t row) {
    const int32_t *offsets = column->buffers[1];
    const char *bytes = column->buffers[2];
    return text_between(bytes + offsets[row], bytes + offsets[row + 1]);
}

/* `values` is a tuple that holds the row before, unless this `is_first`. Text that repeats, as a status or a
 * file's name does, stays the same object. The types of our own columns take a short cut. */
static bool fill_values(PyObject *values, const row_source *source, size_t row, bool is_first) {
    for (size_t i = 0; i < source->row.child_count; i++) {
        const arrow_type *type = &source->row.children[i];
        const struct ArrowArray *column = source->batch->children[i];
        arrow_cell cell = {type, column, row};
        PyObject *value = NULL;
        if (arrow_cell_is_null(cell)) {
            value = Py_NewRef(Py_None);
        } else if (type->layout == LAYOUT_FIXED && type->meaning == MEANS_SIGNED &&
                   type->width == sizeof(int64_t)) {
            value = PyLong_FromLongLong(((const int64_t *)column->buffers[1])[row]);
        } else if (type->meaning == MEANS_TEXT && type->width == sizeof(int32_t)) {
            if (!is_first && !arrow_cell_is_null((arrow_cell){type, column, row - 1}) &&
                text_equals(text_at(column, row), text_at(column, row - 1)))
                continue;
            value = string_of(text_at(column, row), true);
        } else {
            value = value_of(cell, source->convert);
        }
        if (value == NULL || PyTuple_SetItem(values, (Py_ssize_t)i, value) != 0)
            return false;
    }
    return true;
}

static bool holds_containers(const arrow_type *row) {
    for (size_t i = 0; i < row->child_count; i++)
        if (arrow_type_decoded(&row->children[i])->layout >= LAYOUT_LIST)
            return true;
    return false;
}

/* Each row is tuple.__new__(type, values), and `packed` is the tuple of that one argument. */
static bool fill_rows(PyObject *rows, PyObject *packed, const row_source *source, size_t first) {
    newfunc new_tuple = (newfunc)PyType_GetSlot(&PyTuple_Type, Py_tp_new);
    PyObject *values = PyTuple_GetItem(packed, 0);
    bool may_be_in_cycle = holds_containers(&source->row);
    for (Py_ssize_t i = 0, count = PyList_Size(rows); i < count; i++) {
        PyObject *row = fill_values(values, source, first + (size_t)i, i == 0)
                            ? new_tuple(source->row_class, packed, NULL)
                            : NULL;
        if (row == NULL)
            return false;
        /* The collector would spend more time on millions of rows than we do. */
        if (!may_be_in_cycle)
            PyObject_GC_UnTrack(row);
        if (PyList_SetItem(rows, i, row) != 0)
            return false;
    }
    return true;
}

PyObject *native_rows(PyObject *module, PyObject *given) {
    enum { MAX_ROWS = 1024 }; /* so that they are still in the cache when they are used */
    (void)module;
    PyObject *capsules[2];
    row_source source = {0};
    long long first = 0;
    if (!PyArg_ParseTuple(given, "OOO!LO", &capsules[0], &capsules[1], &PyType_Type, &source.row_class,
                          &first, &source.convert))
        return NULL;
    const struct ArrowSchema *schema = PyCapsule_GetPointer(capsules[0], SCHEMA_CAPSULE);
    if (schema == NULL || (source.batch = PyCapsule_GetPointer(capsules[1], ARRAY_CAPSULE)) == NULL)
        return NULL;
    arena storage = {0};
    PyObject *packed = arrow_type_parse(&source.row, schema, &storage)
                           ? Py_BuildValue("(N)", PyTuple_New((Py_ssize_t)schema->n_children))
                           : PyErr_NoMemory();
    PyObject *rows =
        packed != NULL ? PyList_New((Py_ssize_t)MIN(source.batch->length - first, MAX_ROWS)) : NULL;
    if (rows != NULL && !fill_rows(rows, packed, &source, (size_t)first))
        Py_CLEAR(rows);
    Py_DecRef(packed);
    arena_free(&storage);
    return rows;
}
