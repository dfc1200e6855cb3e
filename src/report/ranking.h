/* --sort and --top. Workers give each row a key of bytes that sorts as wanted; in input order the rows are
 * then stored, and with --top thinned out whenever twice too many have gathered. */
#pragma once

#include "codecs/sink.h"
#include "report/rows.h"

typedef enum { SORT_SCORE, SORT_LENGTH, SORT_COMBINATIONS, SORT_WORD, SORT_ALPHAGRAM } sort_order;

extern const char *const sort_names[];

typedef struct {
    bool active;
    sort_order order;
    size_t limit; /* SIZE_MAX without --top */
    /* A key whose first eight bytes come after these is too late for the top. Workers may read an old
     * value, which only lets more rows through. */
    _Atomic uint64_t cutoff;
    buffer records; /* each a record_sizes, a key and a row */
    buffer items;
} ranking;

bool ranking_init(ranking *self, const tilesift_batch_options *options, tilesift_error *error);
void ranking_free(ranking *self);

/* Appends a record for each entry of a judged slice that may make the report. Any thread may call it. */
void ranking_offer(const ranking *self, const row_format *format, scorer_space *space, row_source *source,
                   buffer *records);
/* Takes the records of each block in turn. */
bool ranking_add(ranking *self, const buffer *records, tilesift_error *error);

/* Rewords an error of TILESIFT_NO_MEMORY, wherever in the run it arose, to give the way out. */
void ranking_explain_memory(const ranking *self, tilesift_error *error);

/* Writes the rows in order, and adds their number to *rows. */
bool ranking_write(ranking *self, sink *out, unsigned threads, monitor *watcher, uint64_t *rows,
                   tilesift_error *error);
