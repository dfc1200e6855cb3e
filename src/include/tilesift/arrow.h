/* Reports as typed batches, through Arrow's C stream interface. It needs no Arrow library.
 *
 * A batch is a struct array with a child for each column. Numbers are int64, and null where a CSV cell would
 * be empty. Text is string, with no guard. `combinations` is text if the rules let it pass 63 bits. A field
 * is int64, double or string, by its type.
 *
 * - The caller owns the stream, the schemas and the batches, and releases each by its own callback, in any
 *   order and on any thread. One thread at a time may use a stream.
 * - Unlike other calls, a stream borrows the scorer, and whatever the paths and options point to, until it is
 *   released. A schema or a batch borrows none of those.
 * - The work starts at the first `get_next`, on threads of its own, and keeps a few batches ahead. Releasing
 *   the stream ends those threads, and waits for them.
 * - A fault that is found only then makes `get_next` fail, after the rows that came before it.
 *   `get_last_error` has the message.
 * - In the child of a fork, a stream that was started before can only be released. */
#ifndef TILESIFT_ARROW_H
#define TILESIFT_ARROW_H

#include "tilesift/batch.h"

/* Apache Arrow fixes these layouts, and the names of their guards. */
#ifndef ARROW_C_DATA_INTERFACE
#define ARROW_C_DATA_INTERFACE

#define ARROW_FLAG_DICTIONARY_ORDERED 1
#define ARROW_FLAG_NULLABLE 2
#define ARROW_FLAG_MAP_KEYS_SORTED 4

struct ArrowSchema {
    const char *format, *name, *metadata;
    int64_t flags, n_children;
    struct ArrowSchema **children, *dictionary;
    void (*release)(struct ArrowSchema *);
    void *private_data;
};

struct ArrowArray {
    int64_t length, null_count, offset, n_buffers, n_children;
    const void **buffers;
    struct ArrowArray **children, *dictionary;
    void (*release)(struct ArrowArray *);
    void *private_data;
};

#endif

#ifndef ARROW_C_STREAM_INTERFACE
#define ARROW_C_STREAM_INTERFACE

struct ArrowArrayStream {
    int (*get_schema)(struct ArrowArrayStream *, struct ArrowSchema *);
    int (*get_next)(struct ArrowArrayStream *, struct ArrowArray *);
    const char *(*get_last_error)(struct ArrowArrayStream *);
    void (*release)(struct ArrowArrayStream *);
    void *private_data;
};

#endif

/* The report that tilesift_score_lists would write. `options` may be NULL, and must name no `report`; those
 * that shape CSV have no effect. After a failure, the stream's `release` is NULL. */
TILESIFT_API tilesift_status tilesift_stream_lists(const tilesift_scorer *scorer, const char *const *paths,
                                                   size_t count, const tilesift_batch_options *options,
                                                   const tilesift_run_options *run,
                                                   struct ArrowArrayStream *stream, tilesift_error *error);

/* The same for the rows of tilesift_check_lists and tilesift_diff_lists. To have rows is no failure here. */
TILESIFT_API tilesift_status tilesift_stream_check(const tilesift_scorer *scorer, const char *const *paths,
                                                   size_t count, const char *ignore, bool sorted,
                                                   const tilesift_batch_options *options,
                                                   const tilesift_run_options *run,
                                                   struct ArrowArrayStream *stream, tilesift_error *error);
TILESIFT_API tilesift_status tilesift_stream_diff(const tilesift_scorer *scorer, const char *old_list,
                                                  const char *new_list, const tilesift_batch_options *options,
                                                  const tilesift_run_options *run,
                                                  struct ArrowArrayStream *stream, tilesift_error *error);

/* The same for what `stats --by` and `stats --letters` print. The first needs the option `by`. */
TILESIFT_API tilesift_status tilesift_stream_groups(const tilesift_scorer *scorer, const char *const *paths,
                                                    size_t count, const tilesift_batch_options *options,
                                                    const tilesift_run_options *run,
                                                    struct ArrowArrayStream *stream, tilesift_error *error);
TILESIFT_API tilesift_status tilesift_stream_letters(const tilesift_scorer *scorer, const char *const *paths,
                                                     size_t count, const tilesift_batch_options *options,
                                                     const tilesift_run_options *run,
                                                     struct ArrowArrayStream *stream, tilesift_error *error);

/* Reads a stream of valid struct arrays to its end, and releases it, even after a failure. The table holds
 * the batches until it is freed, and copies no cell. Threads may share it.
 *
 * In the option `tables`, it stands for the list whose path is `name`. Each row is an entry, and the columns
 * are its fields. A stream's report gives those their own types back, if all of its inputs are tables with
 * the same column in the same place, and the option `type` does not name it. Unions and runs cannot be read.
 */
TILESIFT_API tilesift_status tilesift_table_new(struct ArrowArrayStream *stream, const char *name,
                                                tilesift_table **table, tilesift_error *error);
/* Accepts NULL. */
TILESIFT_API void tilesift_table_free(tilesift_table *table);

/* Each member is the option of `tilesift score` that has its name; NULL leaves it out. */
typedef struct tilesift_word_options {
    const char *columns;
    const char *against;
} tilesift_word_options;

#define TILESIFT_WORD_OPTIONS_INIT TILESIFT_DEFAULTS(tilesift_word_options, TILESIFT_SET(columns, NULL))

/* A row for each item of `count` valid arrays, in order. Their `format` is Arrow's: "u", "U" or "vu" for
 * strings, or "n". A null gives a row of nulls, `word` is the item unchanged, and `line` its number from 1.
 * The call moves the arrays, even if it fails. They are released with the last of the stream and its batches,
 * which share their bytes. `options` may be NULL. */
TILESIFT_API tilesift_status tilesift_stream_words(const tilesift_scorer *scorer, const char *format,
                                                   struct ArrowArray *arrays, size_t count,
                                                   const tilesift_word_options *options,
                                                   const tilesift_run_options *run,
                                                   struct ArrowArrayStream *stream, tilesift_error *error);

#endif
