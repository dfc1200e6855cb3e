/* The module tilesift._native. It has no state, and only the package calls it. */
#include "python/native/native.h"

static PyObject *native_version(PyObject *module, PyObject *nothing) {
    (void)module;
    (void)nothing;
    return PyUnicode_FromString(tilesift_version());
}

#define FUNCTION(name, flags)                                                                                \
    { #name, native_##name, flags, NULL }

static PyMethodDef functions[] = {
    FUNCTION(version, METH_NOARGS),
    FUNCTION(options, METH_VARARGS),
    FUNCTION(is_own_column, METH_O),
    FUNCTION(run, METH_VARARGS),
    FUNCTION(new_scorer, METH_O),
    FUNCTION(score, METH_VARARGS),
    FUNCTION(pack_words, METH_O),
    FUNCTION(import_array, METH_VARARGS),
    FUNCTION(import_stream, METH_O),
    FUNCTION(can_be_read_again, METH_O),
    FUNCTION(write, METH_VARARGS),
    FUNCTION(open, METH_VARARGS),
    FUNCTION(schema, METH_O),
    FUNCTION(next_batch, METH_O),
    FUNCTION(fields, METH_O),
    FUNCTION(rows, METH_VARARGS),
    FUNCTION(pack_table, METH_VARARGS),
    FUNCTION(array_to_stream, METH_VARARGS),
    FUNCTION(import_table, METH_VARARGS),
    FUNCTION(check_not_input, METH_VARARGS),
    FUNCTION(write_whole, METH_VARARGS),
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "tilesift._native", .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void);
PyMODINIT_FUNC PyInit__native(void) {
    return PyModuleDef_Init(&definition);
}
