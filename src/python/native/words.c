/* Words from Python: its own strings are packed as an Arrow array, and Arrow arrays are taken as they are. */
#include "python/native/messages.h"

static void destroy_words(PyObject *capsule) {
    string_arrays_release(PyCapsule_GetPointer(capsule, WORDS_CAPSULE));
}

/* Moves the arrays. */
static PyObject *wrap_arrays(const char *format, struct ArrowArray *arrays, size_t count) {
    string_arrays *words = NULL;
    tilesift_error error;
    if (!string_arrays_new(format, arrays, count, &words, &error))
        return raise_error(error.message);
    PyObject *capsule = PyCapsule_New(words, WORDS_CAPSULE, destroy_words);
    if (capsule == NULL)
        string_arrays_release(words);
    return capsule;
}

/* As a large string array. */
typedef struct {
    buffer validity;
    buffer offsets;
    buffer bytes;
    const void *buffers[3];
} packed_words;

static void release_packed(struct ArrowArray *array) {
    packed_words *self = array->private_data;
    buffer_free(&self->validity);
    buffer_free(&self->offsets);
    buffer_free(&self->bytes);
    free(self);
    array->release = NULL;
}

/* Arrow's text is UTF-8, which has no lone surrogates. Each becomes U+FFFD. */
static bool append_with_surrogates(buffer *out, PyObject *word) {
    if (!PyErr_ExceptionMatches(PyExc_UnicodeEncodeError))
        return false;
    PyErr_Clear();
    for (Py_ssize_t i = 0, length = PyUnicode_GetLength(word); i < length; i++) {
        Py_UCS4 character = PyUnicode_ReadChar(word, i);
        buffer_append_character(out,
                                character >= 0xD800 && character <= 0xDFFF ? 0xFFFD : (int32_t)character);
    }
    return true;
}

static bool append_item(packed_words *self, struct ArrowArray *array, PyObject *item) {
    if (PyUnicode_CheckExact(item) || PyUnicode_Check(item)) {
        Py_ssize_t size = 0;
        const char *bytes = PyUnicode_AsUTF8AndSize(item, &size);
        if (bytes != NULL)
            buffer_append(&self->bytes, bytes, (size_t)size);
        else if (!append_with_surrogates(&self->bytes, item))
            return false;
    } else if (item != Py_None) {
        PyErr_Format(PyExc_TypeError, "each word must be a str or None, and the one at index %lld is of %R",
                     (long long)array->length, (PyObject *)Py_TYPE(item));
        return false;
    }
    if (array->length % 8 == 0)
        buffer_append_byte(&self->validity, 0);
    buffer_append(&self->offsets, &(int64_t){(int64_t)self->bytes.size}, sizeof(int64_t));
    if (self->validity.failed || self->offsets.failed || self->bytes.failed)
        return PyErr_NoMemory(), false;
    BUFFER_ITEMS(uint8_t, &self->validity)
    [array->length / 8] |= (uint8_t)((item != Py_None) << array->length % 8);
    array->null_count += item == Py_None;
    array->length++;
    return true;
}

static bool append_all(packed_words *self, struct ArrowArray *array, PyObject *iterator) {
    enum { ITEMS_BETWEEN_LOOKS = 1 << 16 };
    buffer_append(&self->offsets, &(int64_t){0}, sizeof(int64_t));
    for (PyObject *item; (item = PyIter_Next(iterator)) != NULL;) {
        bool appended = append_item(self, array, item);
        Py_DECREF(item);
        if (!appended || (array->length % ITEMS_BETWEEN_LOOKS == 0 && PyErr_CheckSignals() != 0))
            return false;
    }
    return !PyErr_Occurred();
}

PyObject *native_pack_words(PyObject *module, PyObject *iterator) {
    (void)module;
    packed_words *self = calloc(1, sizeof *self);
    if (self == NULL)
        return PyErr_NoMemory();
    struct ArrowArray array = {
        .n_buffers = 3, .buffers = self->buffers, .release = release_packed, .private_data = self};
    if (!append_all(self, &array, iterator)) {
        release_packed(&array);
        return NULL;
    }
    self->buffers[0] = self->validity.data;
    self->buffers[1] = self->offsets.data;
    self->buffers[2] = self->bytes.data;
    return wrap_arrays("U", &array, 1);
}

PyObject *native_import_array(PyObject *module, PyObject *given) {
    (void)module;
    PyObject *capsules[2];
    if (!PyArg_ParseTuple(given, "OO", &capsules[0], &capsules[1]))
        return NULL;
    const struct ArrowSchema *schema = PyCapsule_GetPointer(capsules[0], SCHEMA_CAPSULE);
    struct ArrowArray *array = schema != NULL ? PyCapsule_GetPointer(capsules[1], ARRAY_CAPSULE) : NULL;
    if (array == NULL)
        return NULL;
    return string_format_is_known(schema->format) ? wrap_arrays(schema->format, array, 1)
                                                  : Py_NewRef(Py_None);
}

static PyObject *raise_for_stream(struct ArrowArrayStream *stream, int fault) {
    const char *message = stream->get_last_error(stream);
    return raise_error(message != NULL ? message : strerror(fault));
}

static PyObject *drain(struct ArrowArrayStream *stream, const char *format) {
    buffer arrays = {0};
    struct ArrowArray array = {0};
    int fault = 0;
    PyThreadState *thread = PyEval_SaveThread();
    while (buffer_reserve(&arrays, sizeof array) && (fault = stream->get_next(stream, &array)) == 0 &&
           array.release != NULL)
        buffer_append(&arrays, &array, sizeof array);
    PyEval_RestoreThread(thread);
    PyObject *words = wrap_arrays(format, BUFFER_ITEMS(struct ArrowArray, &arrays),
                                  BUFFER_COUNT(struct ArrowArray, &arrays));
    if (words != NULL && (fault != 0 || arrays.failed)) {
        Py_DECREF(words);
        words = fault != 0 ? raise_for_stream(stream, fault) : PyErr_NoMemory();
    }
    buffer_free(&arrays);
    return words;
}

PyObject *native_import_stream(PyObject *module, PyObject *capsule) {
    (void)module;
    struct ArrowArrayStream *stream = PyCapsule_GetPointer(capsule, STREAM_CAPSULE);
    if (stream == NULL)
        return NULL;
    struct ArrowSchema schema;
    int fault = stream->get_schema(stream, &schema);
    if (fault != 0)
        return raise_for_stream(stream, fault);
    PyObject *words =
        string_format_is_known(schema.format) ? drain(stream, schema.format) : Py_NewRef(Py_None);
    schema.release(&schema);
    return words;
}
