#include "python/native/call.h"

#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "io/arrow/arrow_table.h"

const command *find_command(const char *path) {
    const command *chosen = &root_command;
    for (const char *word = path; *word != '\0'; word += *word == ' ') {
        text name = {word, strcspn(word, " ")};
        const command *const *at = chosen->subcommands;
        while (at != NULL && *at != NULL && !text_equals(text_of((*at)->name), name))
            at++;
        if (at == NULL || *at == NULL)
            return PyErr_Format(PyExc_KeyError, "there is no command '%s'", path), NULL;
        chosen = *at;
        word += name.size;
    }
    return chosen;
}

static void post_notice(void *context, const char *message) {
    mailbox_post(&((library_call *)context)->notices, message);
}

/* Python runs a signal's handler only on its main thread, so the others never wait for the GIL. */
static bool is_interrupted(void *context) {
    enum { NANOSECONDS_BETWEEN_LOOKS = 50000000 };
    library_call *self = context;
    if (PyGILState_GetThisThreadState() == NULL || syscall(SYS_gettid) != getpid())
        return false;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    int64_t now = time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
    if (!self->was_interrupted && now >= self->next_look) {
        PyGILState_STATE state = PyGILState_Ensure();
        self->was_interrupted = PyErr_CheckSignals() != 0;
        PyGILState_Release(state);
        self->next_look = now + NANOSECONDS_BETWEEN_LOOKS;
    }
    return self->was_interrupted;
}

static const char *copy_bytes(library_call *self, PyObject *bytes) {
    char *value = NULL;
    if (PyBytes_AsStringAndSize(bytes, &value, NULL) != 0)
        return NULL;
    const char *copy = arena_copy(&self->given.arrays, (text){value, strlen(value) + 1});
    return copy != NULL ? copy : (PyErr_NoMemory(), NULL);
}

static bool take_option(library_call *self, PyObject *pair) {
    const char *name = NULL;
    PyObject *bytes = NULL;
    const char *value = PyArg_ParseTuple(pair, "sS", &name, &bytes) ? copy_bytes(self, bytes) : NULL;
    if (value == NULL)
        return false;
    const option *listed[MAX_OPTIONS];
    tilesift_error error;
    for (size_t i = 0, count = command_options(self->chosen, listed); i < count; i++)
        if (strcmp(listed[i]->name, name) == 0)
            return arguments_store(&self->given, listed[i], value, &error) || raise_error(error.message);
    error_fill(&error, TILESIFT_BAD_ARGUMENT, "%s has no option --%s; leave it out", self->chosen->name,
               name);
    return raise_error(error.message);
}

bool call_init(library_call *self, const char *command_path, PyObject *operands, PyObject *options) {
    *self = (library_call){.chosen = find_command(command_path), .given = arguments_default()};
    arguments *given = &self->given;
    Py_ssize_t operand_count = operands != NULL ? PyList_Size(operands) : 0;
    Py_ssize_t option_count = PyList_Size(options);
    tilesift_error error;
    if (self->chosen == NULL || PyErr_Occurred())
        return false;
    if (!arguments_reserve(given, (size_t)(1 + operand_count + option_count), &error))
        return raise_error(error.message);
    for (Py_ssize_t i = 0; i < operand_count; i++)
        if ((given->operands[given->operand_count++] = copy_bytes(self, PyList_GetItem(operands, i))) == NULL)
            return false;
    for (Py_ssize_t i = 0; i < option_count; i++)
        if (!take_option(self, PyList_GetItem(options, i)))
            return false;
    given->run.context = self;
    given->run.notice = given->quiet ? NULL : post_notice;
    given->run.cancelled = is_interrupted;
    given->batch.summary = &given->summary;
    return true;
}

bool call_take_tables(library_call *self, PyObject *tables) {
    Py_ssize_t count = PySequence_Size(tables);
    if (count <= 0)
        return count == 0;
    if ((self->tables = calloc((size_t)count + 1, sizeof *self->tables)) == NULL)
        return PyErr_NoMemory(), false;
    self->given.batch.tables = (const tilesift_table *const *)self->tables;
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *capsule = PySequence_GetItem(tables, i);
        tilesift_table *table = capsule != NULL ? PyCapsule_GetPointer(capsule, TABLE_CAPSULE) : NULL;
        self->tables[i] = table != NULL ? arrow_table_share(table) : NULL;
        Py_DecRef(capsule);
        if (table == NULL)
            return false;
    }
    return true;
}

void call_free(library_call *self) {
    for (tilesift_table **table = self->tables; table != NULL && *table != NULL; table++)
        tilesift_table_free(*table);
    free(self->tables);
    mailbox_clear(&self->notices);
    arena_free(&self->given.arrays);
}

bool call_finish(library_call *self, const char *failure) {
    return !PyErr_Occurred() && mailbox_deliver(&self->notices) && (failure == NULL || raise_error(failure));
}
