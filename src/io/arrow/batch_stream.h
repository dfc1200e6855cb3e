/* Arrow's stream is pulled, and a run pushes. So the run gets a thread of its own, and a short queue. */
#pragma once

#include "core/base/monitor.h"
#include "io/arrow/record_batch.h"

typedef struct batch_stream batch_stream;

typedef struct {
    void *context;
    const record_layout *layout;
    monitor *monitor; /* it is marked as abandoned if the stream is dropped */
    bool (*produce)(void *context, batch_stream *stream, tilesift_error *error);
    void (*release)(void *context); /* on the thread that releases the stream */
} batch_producer;

/* The stream becomes the owner of the producer's context, which is released at once if this fails. */
bool batch_stream_open(const batch_producer *producer, struct ArrowArrayStream *out, tilesift_error *error);

/* Takes the batch, even if it fails, and waits until there is room for it. One thread at a time calls it. */
bool batch_stream_put(batch_stream *self, record_batch *batch, tilesift_error *error);
/* The same, but a batch of a few rows is joined with the next ones, unless it is `urgent`. */
bool batch_stream_gather(batch_stream *self, record_batch *batch, bool urgent, tilesift_error *error);
