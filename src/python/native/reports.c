/* Running a report on lists, on words or on a finished table: into a file, or as a stream for Python or
 * another library to read.
 */
#include "python/native/call.h"

#include "engine/run/table_run.h"
#include "engine/run/word_run.h"
#include "tilesift/arrow.h"

typedef struct {
    library_call call;
    shared_scorer *scorer;
    string_arrays *words;         /* NULL if the report is on the call's operands */
    table_request table;          /* without types, unless the report is on that */
    struct ArrowArrayStream rows; /* the library's stream, which borrows the rest */
    tilesift_error raised;        /* by a warning, while another library was reading */
} report;

static void report_free(report *self) {
    if (self->rows.release != NULL)
        self->rows.release(&self->rows);
    string_arrays_release(self->words);
    shared_scorer_release(self->scorer);
    call_free(&self->call);
    free(self);
}

/* From (types, cells). */
static bool take_table(report *self, PyObject *pair) {
    const char *types = NULL;
    const char *cells = NULL;
    arguments *given = &self->call.given;
    if (!PyArg_ParseTuple(pair, "sy", &types, &cells))
        return false;
    self->table = (table_request){arena_copy(&given->arrays, (text){types, strlen(types) + 1}),
                                  {arena_copy(&given->arrays, text_of(cells)), strlen(cells)},
                                  &given->batch,
                                  &given->run};
    return (self->table.types != NULL && self->table.cells.data != NULL) || (PyErr_NoMemory(), false);
}

/* From (command, scorer, paths or words or table, options, tables). NULL after raising an exception. */
static report *report_new(PyObject *given) {
    const char *command_name = NULL;
    PyObject *capsule = NULL;
    PyObject *source = NULL;
    PyObject *options = NULL;
    PyObject *tables = NULL;
    if (!PyArg_ParseTuple(given, "sOOOO", &command_name, &capsule, &source, &options, &tables))
        return NULL;
    shared_scorer *scorer = PyCapsule_GetPointer(capsule, SCORER_CAPSULE);
    report *self = scorer != NULL ? calloc(1, sizeof *self) : NULL;
    if (self == NULL)
        return scorer != NULL ? (PyErr_NoMemory(), NULL) : NULL;
    self->scorer = scorer;
    atomic_fetch_add(&scorer->users, 1);
    if (PyCapsule_IsValid(source, WORDS_CAPSULE))
        self->words = string_arrays_share(PyCapsule_GetPointer(source, WORDS_CAPSULE));
    if (call_init(&self->call, command_name, PyList_Check(source) ? source : NULL, options) &&
        (!PyTuple_Check(source) || take_table(self, source)) && call_take_tables(&self->call, tables))
        return self;
    report_free(self);
    return NULL;
}

static bool start_on_words(report *self, tilesift_error *error) {
    const arguments *given = &self->call.given;
    word_request request = {self->scorer->scorer, self->words, &given->batch, &given->run};
    return given->output != NULL ? word_run_write(&request, error)
                                 : word_run_stream(&request, &self->rows, error);
}

static bool start_on_table(report *self, tilesift_error *error) {
    return self->call.given.output != NULL ? table_run_write(&self->table, error)
                                           : table_run_stream(&self->table, &self->rows, error);
}

static tilesift_status write_on_lists(report *self, tilesift_error *error) {
    arguments *given = &self->call.given;
    const command *chosen = self->call.chosen;
    const tilesift_scorer *scorer = self->scorer->scorer;
    const char *const *paths = given->operands;
    if (chosen == &stats_command) {
        given->batch.report = NULL;
        *(given->letters ? &given->summary.letters : &given->summary.groups) = given->output;
    }
    if (chosen == &score_command || chosen == &stats_command)
        return tilesift_score_lists(scorer, paths, given->operand_count, &given->batch, &given->run, error);
    tilesift_status status =
        chosen == &diff_command
            ? tilesift_diff_lists(scorer, paths[0], paths[1], &given->batch, &given->run, error)
            : tilesift_check_lists(scorer, paths, given->operand_count, given->ignore, given->sorted,
                                   &given->batch, &given->run, error);
    /* That only says that the report has rows. */
    return status == TILESIFT_NEGATIVE ? TILESIFT_OK : status;
}

static tilesift_status open_on_lists(report *self, tilesift_error *error) {
    const arguments *given = &self->call.given;
    const command *chosen = self->call.chosen;
    const tilesift_scorer *scorer = self->scorer->scorer;
    const char *const *paths = given->operands;
    if (chosen == &diff_command)
        return tilesift_stream_diff(scorer, paths[0], paths[1], &given->batch, &given->run, &self->rows,
                                    error);
    if (chosen == &check_command)
        return tilesift_stream_check(scorer, paths, given->operand_count, given->ignore, given->sorted,
                                     &given->batch, &given->run, &self->rows, error);
    return (chosen == &score_command ? tilesift_stream_lists
            : given->letters         ? tilesift_stream_letters
                             : tilesift_stream_groups)(scorer, paths, given->operand_count, &given->batch,
                                                       &given->run, &self->rows, error);
}

static bool start_on_lists(report *self, tilesift_error *error) {
    return (self->call.given.output != NULL ? write_on_lists : open_on_lists)(self, error) == TILESIFT_OK;
}

/* Writes it if it has an output, and otherwise opens its stream. */
static bool report_start(report *self) {
    self->call.given.batch.report = self->call.given.output;
    tilesift_error error;
    PyThreadState *thread = PyEval_SaveThread();
    bool done = (self->words != NULL         ? start_on_words
                 : self->table.types != NULL ? start_on_table
                                             : start_on_lists)(self, &error);
    PyEval_RestoreThread(thread);
    return call_finish(&self->call, done ? NULL : error.message);
}

PyObject *native_write(PyObject *module, PyObject *given) {
    (void)module;
    report *self = report_new(given);
    if (self == NULL)
        return NULL;
    bool done = report_start(self);
    report_free(self);
    return done ? Py_NewRef(Py_None) : NULL;
}

static int next_without_gil(report *self, struct ArrowArray *out) {
    PyThreadState *thread = PyEval_SaveThread();
    int fault = self->rows.get_next(&self->rows, out);
    PyEval_RestoreThread(thread);
    return fault;
}

/* Another library calls the stream's functions, on any thread, with or without the GIL. */

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
    report *self = stream->private_data;
    return self->rows.get_schema(&self->rows, out);
}

/* The reader gets an error in place of Python's exception. Ctrl-C is also raised after that. */
static int fail_for_exception(report *self, struct ArrowArray *out) {
    if (out->release != NULL)
        out->release(out);
    if (self->call.was_interrupted) {
        self->call.was_interrupted = false;
        raise_current_exception_later();
        return ECANCELED;
    }
    take_current_exception(&self->raised);
    return EINVAL;
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *out) {
    report *self = stream->private_data;
    if (self->raised.status != TILESIFT_OK)
        return EINVAL;
    if (PyGILState_GetThisThreadState() == NULL) {
        int fault = self->rows.get_next(&self->rows, out);
        mailbox_deliver_later(&self->call.notices);
        return fault;
    }
    /* Some readers keep the GIL while they wait, and only taking it tells which. */
    PyGILState_STATE state = PyGILState_Ensure();
    int fault = next_without_gil(self, out);
    if (!call_finish(&self->call, NULL))
        fault = fail_for_exception(self, out);
    PyGILState_Release(state);
    return fault;
}

static const char *get_last_error(struct ArrowArrayStream *stream) {
    report *self = stream->private_data;
    return self->raised.status != TILESIFT_OK ? self->raised.message : self->rows.get_last_error(&self->rows);
}

static void release(struct ArrowArrayStream *stream) {
    report_free(stream->private_data);
    stream->release = NULL;
}

PyObject *native_open(PyObject *module, PyObject *given) {
    (void)module;
    report *self = report_new(given);
    if (self == NULL)
        return NULL;
    if (report_start(self))
        return wrap_stream(&(struct ArrowArrayStream){get_schema, get_next, get_last_error, release, self});
    report_free(self);
    return NULL;
}

/* Of a capsule from native_open that no one else has seen. */
static report *report_in(PyObject *capsule) {
    struct ArrowArrayStream *stream = PyCapsule_GetPointer(capsule, STREAM_CAPSULE);
    return stream != NULL ? stream->private_data : NULL;
}

PyObject *native_schema(PyObject *module, PyObject *capsule) {
    (void)module;
    report *self = report_in(capsule);
    struct ArrowSchema schema;
    if (self == NULL)
        return NULL;
    return self->rows.get_schema(&self->rows, &schema) == 0 ? wrap_schema(&schema) : PyErr_NoMemory();
}

PyObject *native_next_batch(PyObject *module, PyObject *capsule) {
    (void)module;
    report *self = report_in(capsule);
    struct ArrowArray batch;
    if (self == NULL)
        return NULL;
    int fault = next_without_gil(self, &batch);
    if (call_finish(&self->call, fault != 0 ? self->rows.get_last_error(&self->rows) : NULL))
        return batch.release != NULL ? wrap_array(&batch) : Py_NewRef(Py_None);
    if (batch.release != NULL)
        batch.release(&batch);
    return NULL;
}
