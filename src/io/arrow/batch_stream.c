#include "io/arrow/batch_stream.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/parallel/waiting.h"

enum { QUEUE_SIZE = 4, ENOUGH_ROWS = 4096 };

struct batch_stream {
    batch_producer producer;
    record_batch *gathered; /* the producer's */

    /* The reader's. */
    pid_t process; /* in which the thread was started; or 0 */
    pthread_t thread;
    bool is_running;
    const char *message;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    record_batch *queue[QUEUE_SIZE];
    uint64_t put;
    uint64_t taken;
    bool is_dropped;
    bool has_ended;
    tilesift_error outcome; /* once it has */
};

bool batch_stream_put(batch_stream *self, record_batch *batch, tilesift_error *error) {
    bool is_wanted = record_batch_seal(batch, error);
    pthread_mutex_lock(&self->lock);
    while (!self->is_dropped && self->put - self->taken == QUEUE_SIZE)
        pthread_cond_wait(&self->changed, &self->lock);
    is_wanted = is_wanted && (!self->is_dropped || error_set(error, TILESIFT_CANCELLED, "interrupted"));
    if (is_wanted)
        self->queue[self->put++ % QUEUE_SIZE] = batch;
    pthread_mutex_unlock(&self->lock);
    pthread_cond_broadcast(&self->changed);
    if (!is_wanted)
        record_batch_free(batch);
    return is_wanted;
}

static bool put_gathered(batch_stream *self, tilesift_error *error) {
    record_batch *batch = self->gathered;
    if (batch == NULL || batch->rows == 0)
        return true;
    self->gathered = NULL;
    return batch_stream_put(self, batch, error);
}

bool batch_stream_gather(batch_stream *self, record_batch *batch, bool urgent, tilesift_error *error) {
    bool is_large = batch->rows >= ENOUGH_ROWS;
    if (!record_batch_seal(batch, error) || (is_large && !put_gathered(self, error))) {
        record_batch_free(batch);
        return false;
    }
    if (is_large)
        return batch_stream_put(self, batch, error);
    /* The batch itself has room for far more rows than it holds. */
    if (self->gathered == NULL)
        self->gathered = record_batch_new(self->producer.layout, 0);
    if (self->gathered != NULL)
        record_batch_append(self->gathered, batch);
    record_batch_free(batch);
    if (self->gathered == NULL)
        return error_memory(error);
    return !(urgent || self->gathered->rows >= ENOUGH_ROWS) || put_gathered(self, error);
}

static void *produce(void *context) {
    batch_stream *self = context;
    tilesift_error outcome;
    if (self->producer.produce(self->producer.context, self, &outcome))
        outcome.status = TILESIFT_OK;
    /* The rows before a fault are given too. If they cannot be, that fault comes first. */
    (void)put_gathered(self, &outcome);
    pthread_mutex_lock(&self->lock);
    self->outcome = outcome;
    self->has_ended = true;
    pthread_mutex_unlock(&self->lock);
    pthread_cond_broadcast(&self->changed);
    return NULL;
}

static bool is_of_another_process(const batch_stream *self) {
    return self->process != 0 && self->process != getpid();
}

/* Ends the thread, and forgets what it has made. */
static void stop(batch_stream *self) {
    atomic_store(&self->producer.monitor->abandoned, true);
    pthread_mutex_lock(&self->lock);
    self->is_dropped = true;
    pthread_mutex_unlock(&self->lock);
    pthread_cond_broadcast(&self->changed);
    if (self->is_running)
        pthread_join(self->thread, NULL);
    self->is_running = false;
    while (self->taken < self->put)
        record_batch_free(self->queue[self->taken++ % QUEUE_SIZE]);
}

/* NULL once the thread has ended. */
static record_batch *take(batch_stream *self) {
    record_batch *batch = NULL;
    for (bool has_ended = !self->is_running; batch == NULL && !has_ended;) {
        if (monitor_cancelled(self->producer.monitor)) {
            stop(self);
            error_fill(&self->outcome, TILESIFT_CANCELLED, "interrupted");
            return NULL;
        }
        pthread_mutex_lock(&self->lock);
        if (self->taken == self->put && !self->has_ended)
            wait_with_timeout(&self->changed, &self->lock);
        if (self->taken < self->put)
            batch = self->queue[self->taken++ % QUEUE_SIZE];
        has_ended = self->has_ended;
        pthread_mutex_unlock(&self->lock);
    }
    pthread_cond_broadcast(&self->changed);
    if (batch == NULL)
        stop(self);
    return batch;
}

static int as_errno(tilesift_status status) {
    return status == TILESIFT_NO_MEMORY      ? ENOMEM
           : status == TILESIFT_CANCELLED    ? ECANCELED
           : status == TILESIFT_SYSTEM_ERROR ? EIO
                                             : EINVAL;
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *out) {
    batch_stream *self = stream->private_data;
    *out = (struct ArrowArray){0};
    if (is_of_another_process(self)) {
        self->message = "the report was begun before this process was forked; begin it again";
        return EINVAL;
    }
    if (self->process == 0) {
        self->process = getpid();
        self->is_running = threads_can_exit() && pthread_create(&self->thread, NULL, produce, self) == 0;
        if (!self->is_running)
            error_fill(&self->outcome, TILESIFT_SYSTEM_ERROR,
                       "cannot start a thread; see `ulimit -u` and -v");
    }
    record_batch *batch = take(self);
    if (batch != NULL)
        record_batch_export(batch, out);
    if (batch != NULL || self->outcome.status == TILESIFT_OK)
        return 0;
    self->message = self->outcome.message;
    return as_errno(self->outcome.status);
}

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
    batch_stream *self = stream->private_data;
    if (record_layout_export(self->producer.layout, out))
        return 0;
    self->message = OUT_OF_MEMORY;
    return ENOMEM;
}

static const char *get_last_error(struct ArrowArrayStream *stream) {
    return ((const batch_stream *)stream->private_data)->message;
}

static void release(struct ArrowArrayStream *stream) {
    batch_stream *self = stream->private_data;
    stream->release = NULL;
    /* Its threads are not here, and may have left anything half done. */
    if (is_of_another_process(self))
        return;
    stop(self);
    record_batch_free(self->gathered);
    self->producer.release(self->producer.context);
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

bool batch_stream_open(const batch_producer *producer, struct ArrowArrayStream *out, tilesift_error *error) {
    batch_stream *self = malloc(sizeof *self);
    if (self == NULL) {
        producer->release(producer->context);
        return error_memory(error);
    }
    *self = (batch_stream){
        .producer = *producer, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    *out = (struct ArrowArrayStream){get_schema, get_next, get_last_error, release, self};
    return true;
}
