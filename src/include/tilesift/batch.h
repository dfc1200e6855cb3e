/* Scoring whole lists into reports and summaries, packing lists, and merging the summaries of shards. */
#ifndef TILESIFT_BATCH_H
#define TILESIFT_BATCH_H

#include "tilesift/score.h"

/* Where to write a summary. Each path may be NULL. */
typedef struct tilesift_summary_outputs {
    size_t size;
    bool colour; /* in the text */
    const char *json;
    const char *text; /* for a person to read */
    const char *html; /* one self-contained page with charts */

    /* Since 1.1.0. */
    const char *letters; /* what `stats --letters` prints */
    const char *groups;  /* what `stats --by` prints; it goes with the option `by` */
} tilesift_summary_outputs;

#define TILESIFT_SUMMARY_OUTPUTS_INIT                                                                        \
    { sizeof(tilesift_summary_outputs), false, NULL, NULL, NULL, NULL, NULL }

/* Beyond the first two, each member is the option of `tilesift score` that has its name, and takes the same
 * text. NULL, false and -1 leave an option out. */
typedef struct tilesift_batch_options {
    size_t size;
    const char *report;                      /* where to write the report; NULL for none */
    const tilesift_summary_outputs *summary; /* may be NULL */

    int skip;
    int top;

    bool keep_comments;
    bool lowercase_only;
    bool unique;
    bool no_header;
    bool no_guard;
    bool excel;
    bool strict; /* after writing everything, return TILESIFT_NEGATIVE if an entry was rejected */

    const char *format;
    const char *field;
    const char *encoding;
    const char *shard;

    const char *only;
    const char *score;
    const char *length;
    const char *match;
    const char *lexicon;
    const char *exclude;

    const char *columns;
    const char *delimiter;
    const char *sort;

    /* Since 1.1.0. */
    const char *keep;
    const char *memory;
    const char *to;
    const char *extract;
    const char *member;
    const char *sheet;
    const char *list_format;
    const char *list_field;
    const char *list_encoding;
    const char *against;
    const char *unique_by;
    const char *weight; /* these two are options of `stats` */
    const char *by;

    /* The options that may be repeated. Each is an array of values that ends in NULL. The first three add to
     * `match`, `lexicon` and `exclude`. */
    const char *const *matches;
    const char *const *lexicons;
    const char *const *excludes;
    const char *const *anagram;
    const char *const *subanagram;
    const char *const *has;
    const char *const *lacks;
    const char *const *count;
    const char *const *stems;
    const char *const *takes_prefix;
    const char *const *takes_suffix;
    const char *const *where;
} tilesift_batch_options;

#define TILESIFT_BATCH_OPTIONS_INIT                                                                          \
    {                                                                                                        \
        sizeof(tilesift_batch_options), NULL, NULL, -1, -1, false, false, false, false, false, false, false, \
            NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,  \
            NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,  \
            NULL, NULL, NULL, NULL, NULL, NULL                                                               \
    }

/* Scores the lists at `paths`, in order. With no report and no summary, it only checks them. */
TILESIFT_API tilesift_status tilesift_score_lists(const tilesift_scorer *scorer, const char *const *paths,
                                                  size_t count, const tilesift_batch_options *options,
                                                  const tilesift_run_options *run, tilesift_error *error);

/* Rewrites a list in zstd's seekable format, so that threads and shards can decode its parts apart. */
TILESIFT_API tilesift_status tilesift_pack(const char *list, const char *output,
                                           const tilesift_run_options *run, tilesift_error *error);

/* Writes the summary of a whole run from the JSON summaries of all its shards, given in any order. With NULL
 * `outputs`, it only checks that they belong together. */
TILESIFT_API tilesift_status tilesift_merge(const char *const *paths, size_t count,
                                            const tilesift_summary_outputs *outputs, tilesift_error *error);

#endif
