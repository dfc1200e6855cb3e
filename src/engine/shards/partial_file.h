/* The bytes of a partial report: a line of JSON, chunks of records, and an end mark, all under checksums.
 * docs/scaling.md has the format. */
#pragma once

#include "io/codecs/decompressor.h"
#include "io/codecs/sink.h"
#include "io/json/json.h"

#define PARTIAL_NAME "tilesift partial report"
enum { PARTIAL_FORMAT = 1 };

/* What the end mark says of all before it. */
typedef struct {
    uint64_t records;
    uint64_t checksum; /* the latest */
} partial_totals;

/* Zeroed, it is closed. */
typedef struct {
    const char *name;
    sink *out;
    buffer chunk; /* room for its heading, and then its records */
    partial_totals totals;
} partial_writer;

bool partial_writer_open(partial_writer *self, const sink_plan *plan, tilesift_error *error);
/* It takes over both members of the header, which are NULL if memory ran out. */
bool partial_writer_start(partial_writer *self, dom_value *identity, dom_value *report,
                          tilesift_error *error);
/* `context` is a partial_writer. */
bool partial_writer_add(void *context, text key, text rows, tilesift_error *error);
bool partial_writer_finish(partial_writer *self, tilesift_error *error);
void partial_writer_close(partial_writer *self);

/* It must not move once it is open. */
typedef struct {
    decoded_file input;
    buffer bytes; /* of which `used` are dealt with */
    size_t used;
    bool has_ended;
    partial_totals totals;
} partial_reader;

/* Opens any file. If it is no partial report, `bytes` has the start of it. The caller closes *opened, also
 * after a failure. */
bool partial_reader_open(const char *path, const monitor *watcher, partial_reader **opened, bool *is_partial,
                         tilesift_error *error);
/* The caller releases *header. */
bool partial_reader_start(partial_reader *self, dom_value **header, tilesift_error *error);
/* Gives whole records, which last until the next call. There are none once the end mark has been checked. */
bool partial_reader_next(partial_reader *self, text *records, tilesift_error *error);
/* Accepts NULL. */
void partial_reader_close(partial_reader *self);

bool partial_is_damaged(const char *name, tilesift_error *error);
