/* Words from Python: its own strings and those of dictionaries are packed as an Arrow array, and other Arrow
 * arrays are taken as they are. */
#include "python/native/messages.h"

#include "io/arrow/arrow_cell.h"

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

/* Once its bytes are appended. */
static bool end_item(packed_words *self, struct ArrowArray *array, bool is_null) {
    if (array->length % 8 == 0)
        buffer_append_byte(&self->validity, 0);
    buffer_append(&self->offsets, &(int64_t){(int64_t)self->bytes.size}, sizeof(int64_t));
    if (self->validity.failed || self->offsets.failed || self->bytes.failed)
        return PyErr_NoMemory(), false;
    uint8_t *bits = BUFFER_ITEMS(uint8_t, &self->validity);
    bits[array->length / 8] |= (uint8_t)(!is_null << array->length % 8);
    array->null_count += is_null;
    array->length++;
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
    return end_item(self, array, item == Py_None);
}

static bool append_items(packed_words *self, struct ArrowArray *array, void *iterator) {
    enum { ITEMS_BETWEEN_LOOKS = 1 << 16 };
    for (PyObject *item; (item = PyIter_Next(iterator)) != NULL;) {
        bool appended = append_item(self, array, item);
        Py_DECREF(item);
        if (!appended || (array->length % ITEMS_BETWEEN_LOOKS == 0 && PyErr_CheckSignals() != 0))
            return false;
    }
    return !PyErr_Occurred();
}

typedef struct {
    arrow_type type;
    const struct ArrowArray *arrays;
    size_t count;
} encoded_words;

static bool append_decoded(packed_words *self, struct ArrowArray *array, void *source) {
    const encoded_words *words = source;
    for (const struct ArrowArray *at = words->arrays; at < words->arrays + words->count; at++) {
        if (!arrow_type_fits(&words->type, at))
            return raise_error("an array of the words does not match its schema");
        for (size_t i = 0; i < (size_t)at->length; i++) {
            arrow_cell cell = arrow_cell_at(&words->type, at, i);
            bool is_null = !arrow_cell_decode(&cell);
            if (!is_null)
                buffer_append_text(&self->bytes, arrow_cell_bytes(cell));
            if (!end_item(self, array, is_null))
                return false;
        }
    }
    return true;
}

static PyObject *pack(bool (*append)(packed_words *, struct ArrowArray *, void *), void *source) {
    packed_words *self = calloc(1, sizeof *self);
    if (self == NULL)
        return PyErr_NoMemory();
    struct ArrowArray array = {
        .n_buffers = 3, .buffers = self->buffers, .release = release_packed, .private_data = self};
    buffer_append(&self->offsets, &(int64_t){0}, sizeof(int64_t));
    if (!append(self, &array, source)) {
        release_packed(&array);
        return NULL;
    }
    self->buffers[0] = self->validity.data;
    self->buffers[1] = self->offsets.data;
    self->buffers[2] = self->bytes.data;
    return wrap_arrays("U", &array, 1);
}

PyObject *native_pack_words(PyObject *module, PyObject *iterator) {
    (void)module;
    return pack(append_items, iterator);
}

static bool is_of_strings(const struct ArrowSchema *schema) {
    return string_format_is_known((schema->dictionary != NULL ? schema->dictionary : schema)->format);
}

/* Moves the arrays. */
static PyObject *take_arrays(const struct ArrowSchema *schema, struct ArrowArray *arrays, size_t count) {
    if (schema->dictionary == NULL)
        return wrap_arrays(schema->format, arrays, count);
    arena storage = {0};
    encoded_words encoded = {.arrays = arrays, .count = count};
    PyObject *words = !arrow_type_parse(&encoded.type, schema, &storage) ? PyErr_NoMemory()
                      : encoded.type.layout == LAYOUT_DICTIONARY
                          ? pack(append_decoded, &encoded)
                          : raise_error("the indices of a dictionary of words must be integers");
    arena_free(&storage);
    for (size_t i = 0; i < count; i++)
        if (arrays[i].release != NULL)
            arrays[i].release(&arrays[i]);
    return words;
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
    return is_of_strings(schema) ? take_arrays(schema, array, 1) : Py_NewRef(Py_None);
}

static PyObject *raise_for_stream(struct ArrowArrayStream *stream, int fault) {
    const char *message = stream->get_last_error(stream);
    return raise_error(message != NULL ? message : strerror(fault));
}

static PyObject *drain(struct ArrowArrayStream *stream, const struct ArrowSchema *schema) {
    buffer arrays = {0};
    struct ArrowArray array = {0};
    int fault = 0;
    PyThreadState *thread = PyEval_SaveThread();
    while (buffer_reserve(&arrays, sizeof array) && (fault = stream->get_next(stream, &array)) == 0 &&
           array.release != NULL)
        buffer_append(&arrays, &array, sizeof array);
    PyEval_RestoreThread(thread);
    PyObject *words = take_arrays(schema, BUFFER_ITEMS(struct ArrowArray, &arrays),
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
    PyObject *words = is_of_strings(&schema) ? drain(stream, &schema) : Py_NewRef(Py_None);
    schema.release(&schema);
    return words;
}
