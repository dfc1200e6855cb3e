/* Checks zstd frames, as they are decoded, against the seek table that follows them. A file that lacks a
 * whole frame is still valid zstd, and zstd's own seekable writer keeps its checksums in the table alone. */
#pragma once

#include "io/codecs/seek_table.h"

enum { VERIFIER_HEADER_SIZE = 32 };

/* Zeroed, it is ready. */
typedef struct {
    buffer frames;      /* frame_sizes: the latest of those since the last table or mark */
    uint64_t count;     /* of all of those */
    bool expects_table; /* they began with the mark of a packed list */
    /* Of the present frame. */
    uint64_t stored;
    uint64_t decoded;
    uint8_t header[VERIFIER_HEADER_SIZE];
    buffer tail;  /* its last bytes: a checksum, or a table's entries */
    void *hasher; /* of its content, if it has no checksum of its own */
} frame_verifier;

void frame_verifier_reset(frame_verifier *self);
void frame_verifier_free(frame_verifier *self);

/* Takes what one step of the decoder used and gave. Errors have no place. */
bool frame_verifier_add(frame_verifier *self, text stored, text decoded, bool ends_frame,
                        tilesift_error *error);
/* At the end of a file. */
bool frame_verifier_check_end(const frame_verifier *self, tilesift_error *error);
/* At the end of a stretch that should be `count` frames of the table, from `first` on. */
bool frame_verifier_check_stretch(const frame_verifier *self, const seek_table *table, const input_file *file,
                                  uint32_t first, uint32_t count, tilesift_error *error);
