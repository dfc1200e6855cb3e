/* Scoring whole lists into reports and summaries. The manual describes each option under its own name. */
#ifndef TILESIFT_BATCH_H
#define TILESIFT_BATCH_H

#include "tilesift/score.h"

/* Where to write the summary of a run. Each path may be NULL. */
typedef struct tilesift_summary_outputs {
    size_t size;
    const char *json;
    const char *text; /* for a person to read */
    const char *html; /* one self-contained page with charts */
    bool colour;      /* in the text */
} tilesift_summary_outputs;

#define TILESIFT_SUMMARY_OUTPUTS_INIT                                                                        \
    { sizeof(tilesift_summary_outputs), NULL, NULL, NULL, false }

typedef struct tilesift_batch_options {
    size_t size;
    const char *report;                      /* where to write the CSV report; NULL for none */
    const tilesift_summary_outputs *summary; /* may be NULL */
    bool strict; /* after writing everything, return TILESIFT_NEGATIVE if an entry was rejected */

    /* Input */
    bool keep_comments;

    /* The report's form */
    bool no_header;
    bool no_guard;
} tilesift_batch_options;

#define TILESIFT_BATCH_OPTIONS_INIT                                                                          \
    { sizeof(tilesift_batch_options), NULL, NULL, false, false, false, false }

/* Scores the lists at `paths`, in order. They may be plain, zstd or gzip. */
TILESIFT_API tilesift_status tilesift_score_lists(const tilesift_scorer *scorer, const char *const *paths,
                                                  size_t count, const tilesift_batch_options *options,
                                                  const tilesift_run_options *run, tilesift_error *error);

#endif
