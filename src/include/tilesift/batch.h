/* Whole lists: reports and summaries, checks and differences, packs, and merging what shards wrote. */
#ifndef TILESIFT_BATCH_H
#define TILESIFT_BATCH_H

#include "tilesift/score.h"

/* Where to write a summary. Each path may be NULL. */
typedef struct tilesift_summary_outputs {
    const char *json;
    const char *text;    /* for a person to read */
    const char *html;    /* one self-contained page with charts */
    const char *letters; /* what `stats --letters` prints */
    const char *groups;  /* what `stats --by` prints; it goes with the option `by` */
    bool colour;         /* in the text */
} tilesift_summary_outputs;

#define TILESIFT_SUMMARY_OUTPUTS_INIT TILESIFT_DEFAULTS(tilesift_summary_outputs, TILESIFT_SET(json, NULL))

/* A list that is in memory. arrow.h makes one. */
typedef struct tilesift_table tilesift_table;

/* Beyond the first three, each member is the option of `tilesift score` that has its name, and takes the same
 * text. NULL, false and -1 leave an option out, so a zeroed struct is not the defaults. An array
 * has a value for each time that its option is given, and ends in NULL. */
typedef struct tilesift_batch_options {
    const char *report;                      /* where to write the report; NULL for none */
    const tilesift_summary_outputs *summary; /* may be NULL */
    /* Wherever a list's path is the name of one of these, that is read. It ends in NULL, and may be NULL. */
    const tilesift_table *const *tables;

    /* How to read the input. */
    const char *format;
    const char *field;
    const char *separator;
    const char *encoding;
    const char *extract;
    const char *member; /* a glob, or several with \n between them */
    const char *sheet;
    const char *affixes;
    const char *shard;
    int skip;
    int skip_last;
    bool keep_comments;

    /* Filters on entries. */
    bool lowercase_only;
    bool unique;
    const char *unique_by;
    const char *only;
    const char *score;
    const char *length;
    const char *const *where;

    /* Filters on tiles. */
    const char *const *matches; /* --match */
    const char *const *anagram;
    const char *const *subanagram;
    const char *const *has;
    const char *const *lacks;
    const char *const *count;
    const char *const *takes_prefix;
    const char *const *takes_suffix;

    /* Other lists, and how to read them. */
    const char *const *lexicons; /* --lexicon */
    const char *const *excludes; /* --exclude */
    const char *const *stems;
    const char *const *joins; /* --join */
    const char *against;
    const char *list_format;
    const char *list_field;
    const char *list_separator;
    const char *list_encoding;
    const char *list_extract;
    const char *list_member;
    const char *list_sheet;
    const char *list_affixes;
    int list_skip;
    int list_skip_last;
    bool list_keep_comments;

    /* The report's columns and rows. */
    const char *columns;
    const char *keep;
    const char *type;
    const char *decimal_mark;
    const char *list_decimal_mark;
    const char *sort;
    const char *memory;
    int top;
    bool strict;  /* after writing everything, return TILESIFT_NEGATIVE if an entry was rejected */
    bool partial; /* write `report`, or else the summary's `groups`, for tilesift_merge_reports */

    /* The report's form. */
    bool no_header;
    bool no_guard;
    bool excel;
    const char *to;
    const char *delimiter;

    /* How a summary counts. These are options of `tilesift stats`. */
    const char *weight;
    const char *by;
} tilesift_batch_options;

#define TILESIFT_BATCH_OPTIONS_INIT                                                                          \
    TILESIFT_DEFAULTS(tilesift_batch_options,                                                                \
                      TILESIFT_SET(skip, -1) TILESIFT_SET(skip_last, -1) TILESIFT_SET(list_skip, -1)         \
                          TILESIFT_SET(list_skip_last, -1) TILESIFT_SET(top, -1))

/* Scores the lists at `paths`, in order. With no report and no summary, it only checks them. */
TILESIFT_API tilesift_status tilesift_score_lists(const tilesift_scorer *scorer, const char *const *paths,
                                                  size_t count, const tilesift_batch_options *options,
                                                  const tilesift_run_options *run, tilesift_error *error);

/* Writes what `tilesift check` prints to the options' `report`, and is TILESIFT_NEGATIVE if that has a row.
 * Options that would shape a report or a summary are refused. `ignore` is the text of --ignore, or NULL.
 */
TILESIFT_API tilesift_status tilesift_check_lists(const tilesift_scorer *scorer, const char *const *paths,
                                                  size_t count, const char *ignore, bool sorted,
                                                  const tilesift_batch_options *options,
                                                  const tilesift_run_options *run, tilesift_error *error);

/* Writes what `tilesift diff` prints to the options' `report`, and is TILESIFT_NEGATIVE if the lists differ.
 * Options for an order, a shard or a summary are refused. */
TILESIFT_API tilesift_status tilesift_diff_lists(const tilesift_scorer *scorer, const char *old_list,
                                                 const char *new_list, const tilesift_batch_options *options,
                                                 const tilesift_run_options *run, tilesift_error *error);

/* Writes what `tilesift word` prints: a line for each word, with its score or "Invalid", and with `explain`
 * the reason. If the only word is "-", it answers each line of standard input as it arrives. */
TILESIFT_API tilesift_status tilesift_answer_words(const tilesift_scorer *scorer, const char *const *words,
                                                   size_t count, bool explain, const char *output,
                                                   const tilesift_run_options *run, tilesift_error *error);

/* The same, but a word is "Invalid" unless each of the options' `lexicons` has it. Of `options`, which may be
 * NULL, only those and the members that start with list_ count. */
TILESIFT_API tilesift_status
tilesift_answer_words_with_lexicons(const tilesift_scorer *scorer, const char *const *words, size_t count,
                                    bool explain, const tilesift_batch_options *options, const char *output,
                                    const tilesift_run_options *run, tilesift_error *error);

/* Rewrites a list in zstd's seekable format, so that threads and shards can decode its parts apart. */
TILESIFT_API tilesift_status tilesift_pack(const char *list, const char *output,
                                           const tilesift_run_options *run, tilesift_error *error);

/* Writes a list's words as a KWG word graph. Of `options`, which may be NULL, only those that say how to read
 * the input count. */
TILESIFT_API tilesift_status tilesift_pack_graph(const tilesift_scorer *scorer, const char *list,
                                                 const tilesift_batch_options *options, const char *output,
                                                 const tilesift_run_options *run, tilesift_error *error);

typedef struct tilesift_draft_rules {
    int size; /* of the bag, blanks included */
    int blanks;
    const char *alphabet; /* the tiles in order, such as "A B CH"; NULL is the list's letters */
} tilesift_draft_rules;

#define TILESIFT_DRAFT_RULES_INIT                                                                            \
    TILESIFT_DEFAULTS(tilesift_draft_rules, TILESIFT_SET(size, 100) TILESIFT_SET(blanks, 2))

/* Writes a tile set that suits a list. `rules` and `options` may be NULL. Of the options, only those that say
 * how to read the input count, with `lowercase_only`, `weight` and `decimal_mark`. */
TILESIFT_API tilesift_status tilesift_draft_tiles(const char *list, const tilesift_draft_rules *rules,
                                                  const tilesift_batch_options *options, const char *output,
                                                  const tilesift_run_options *run, tilesift_error *error);

/* Writes the summary of a whole run from the JSON summaries of all its shards, given in any order. With NULL
 * `outputs`, it only checks that they belong together. */
TILESIFT_API tilesift_status tilesift_merge(const char *const *paths, size_t count,
                                            const tilesift_summary_outputs *outputs, tilesift_error *error);

/* Writes the report or the groups of a whole run to the options' `report`, from the partial reports of all
 * its shards, given in any order. If the files are summaries, it writes the options' `summary` as
 * tilesift_merge does, so a caller need not know what a pipe holds. Of the other options, only `memory`
 * counts. */
TILESIFT_API tilesift_status tilesift_merge_reports(const char *const *paths, size_t count,
                                                    const tilesift_batch_options *options,
                                                    const tilesift_run_options *run, tilesift_error *error);

#endif
