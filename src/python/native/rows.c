/* A report's batches as Python's named tuples. */
#include "python/native/native.h"

#include "core/base/number.h"

PyObject *native_fields(PyObject *module, PyObject *capsule) {
    (void)module;
    const struct ArrowSchema *schema = PyCapsule_GetPointer(capsule, SCHEMA_CAPSULE);
    PyObject *fields = schema != NULL ? PyList_New((Py_ssize_t)schema->n_children) : NULL;
    for (Py_ssize_t i = 0; fields != NULL && i < schema->n_children; i++) {
        const struct ArrowSchema *field = schema->children[i];
        bool is_text = field->format[0] == 'u';
        PyObject *described = Py_BuildValue("sO", field->name, is_text ? &PyUnicode_Type : &PyLong_Type);
        if (described == NULL || PyList_SetItem(fields, i, described) != 0)
            Py_CLEAR(fields);
    }
    return fields;
}

static text text_at(const struct ArrowArray *column, int64_t row) {
    const int32_t *offsets = column->buffers[1];
    const char *bytes = column->buffers[2];
    return text_between(bytes + offsets[row], bytes + offsets[row + 1]);
}

static bool is_null(const struct ArrowArray *column, int64_t row) {
    const uint8_t *validity = column->buffers[0];
    return validity != NULL && !(validity[row / 8] >> row % 8 & 1);
}

/* `values` is a tuple that holds the row before, unless this `is_first`. Text that repeats, as a status or a
 * file's name does, stays the same object. */
static bool fill_values(PyObject *values, const struct ArrowArray *batch, int64_t row, bool is_first) {
    for (Py_ssize_t i = 0; i < batch->n_children; i++) {
        const struct ArrowArray *column = batch->children[i];
        PyObject *value = NULL;
        if (is_null(column, row)) {
            value = Py_NewRef(Py_None);
        } else if (column->n_buffers == 2) {
            value = PyLong_FromLongLong(((const int64_t *)column->buffers[1])[row]);
        } else {
            text cell = text_at(column, row);
            if (!is_first && !is_null(column, row - 1) && text_equals(cell, text_at(column, row - 1)))
                continue;
            value = PyUnicode_DecodeUTF8(cell.data, (Py_ssize_t)cell.size, "replace");
        }
        if (value == NULL || PyTuple_SetItem(values, i, value) != 0)
            return false;
    }
    return true;
}

/* Each row is tuple.__new__(type, values), and `packed` is the tuple of that one argument. */
static bool fill_rows(PyObject *rows, PyTypeObject *type, PyObject *packed, const struct ArrowArray *batch,
                      int64_t first) {
    newfunc new_tuple = (newfunc)PyType_GetSlot(&PyTuple_Type, Py_tp_new);
    PyObject *values = PyTuple_GetItem(packed, 0);
    for (Py_ssize_t i = 0, count = PyList_Size(rows); i < count; i++) {
        PyObject *row = fill_values(values, batch, first + i, i == 0) ? new_tuple(type, packed, NULL) : NULL;
        if (row == NULL)
            return false;
        /* It can be in no cycle, and the collector would spend more time on millions of rows than we do. */
        PyObject_GC_UnTrack(row);
        if (PyList_SetItem(rows, i, row) != 0)
            return false;
    }
    return true;
}

PyObject *native_rows(PyObject *module, PyObject *given) {
    enum { MAX_ROWS = 1024 }; /* so that they are still in the cache when they are used */
    (void)module;
    PyObject *capsule = NULL;
    PyTypeObject *type = NULL;
    long long first = 0;
    if (!PyArg_ParseTuple(given, "OO!L", &capsule, &PyType_Type, &type, &first))
        return NULL;
    const struct ArrowArray *batch = PyCapsule_GetPointer(capsule, ARRAY_CAPSULE);
    PyObject *packed =
        batch != NULL ? Py_BuildValue("(N)", PyTuple_New((Py_ssize_t)batch->n_children)) : NULL;
    PyObject *rows = packed != NULL ? PyList_New((Py_ssize_t)MIN(batch->length - first, MAX_ROWS)) : NULL;
    if (rows != NULL && !fill_rows(rows, type, packed, batch, first))
        Py_CLEAR(rows);
    Py_DecRef(packed);
    return rows;
}
