/* The functions of tilesift._native, which _native.pyi describes, and the handles that pass between them. */
#pragma once

/* One build serves every Python from 3.10 on. */
#define Py_LIMITED_API 0x030A0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdatomic.h>

#include "io/arrow/string_arrays.h"

/* The names of capsules. Arrow's PyCapsule interface fixes the last three. */
#define SCORER_CAPSULE "tilesift.scorer"
#define WORDS_CAPSULE "tilesift.words"
#define TABLE_CAPSULE "tilesift.table"
#define SCHEMA_CAPSULE "arrow_schema"
#define ARRAY_CAPSULE "arrow_array"
#define STREAM_CAPSULE "arrow_array_stream"

/* A stream may be released on a thread that must not wait for the GIL, so it holds no Python object. */
typedef struct {
    atomic_size_t users;
    tilesift_scorer *scorer;
} shared_scorer;

/* Accepts NULL. */
void shared_scorer_release(shared_scorer *self);

/* Each moves the struct into a new capsule, and releases it if that fails. */
PyObject *wrap_schema(struct ArrowSchema *moved);
PyObject *wrap_array(struct ArrowArray *moved);
PyObject *wrap_stream(struct ArrowArrayStream *moved);

typedef PyObject *native_function(PyObject *module, PyObject *given);

native_function native_options, native_is_own_column, native_run;
native_function native_new_scorer, native_score;
native_function native_pack_words, native_import_array, native_import_stream;
native_function native_pack_table, native_array_to_stream, native_import_table;
native_function native_can_be_read_again, native_check_not_input, native_write_whole;
native_function native_write, native_open, native_schema, native_next_batch;
native_function native_fields, native_rows;
