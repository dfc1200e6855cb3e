/* The rows of `check`: what is wrong with the entries of a list. */
#pragma once

#include "engine/lexicon/key_list.h"
#include "engine/writers/row_form.h"
#include "reader/model/block.h"
#include "tiles/score/scorer.h"

typedef enum {
    PROBLEM_BAD_CHAR,
    PROBLEM_TOO_SHORT,
    PROBLEM_TOO_LONG,
    PROBLEM_DUPLICATE,
    PROBLEM_UNSORTED
} problem;

extern const char *const problem_names[];

/* A spellable entry that has outlived its batch. Zeroed, there is none. */
typedef struct {
    bool exists;
    buffer word;
    buffer tiles;
} held_entry;

/* What a block knows of the others. Zeroed, it is ready. */
typedef struct {
    const char *const *list_names; /* up to its own, which is the last */
    size_t list;                   /* the caller counts them */
    held_entry before;             /* the last before the block */
} block_context;

/* Zeroed, it looks for nothing. */
typedef struct {
    unsigned sought; /* a bit for each problem */
    row_form form;
    /* These belong to the stage that reads. The array is replaced as it grows, so that workers can go on with
     * an old one. */
    arena names;
    const char **list_names;
    size_t list_count;
    bool is_inside_list;
    /* This belongs to the stage that follows the order. */
    held_entry last;
} problem_finder;

/* One thread's working space. Zeroed, it is ready. */
typedef struct {
    spelling spelled;
    buffer detail;
} problem_space;

/* The batches of a block, once their keys have been looked up. */
typedef struct {
    entry_batch *const *batches;
    size_t batch_count;
    key_list *keys; /* NULL unless duplicates are sought */
    block_context *context;
} checked_block;

/* `ignored` is --ignore, and may be NULL. */
bool problem_finder_init(problem_finder *self, const char *ignored, bool sorted, tilesift_error *error);
bool problem_finder_choose_form(problem_finder *self, const report_dialect *dialect, tilesift_error *error);
void problem_finder_free(problem_finder *self);
void block_context_free(block_context *self);
void problem_space_free(problem_space *self);

static inline bool problem_is_sought(const problem_finder *self, problem kind) {
    return self->sought >> kind & 1;
}

/* Where an entry is: its list's number above its line. */
enum { LINE_BITS = 40 };

static inline uint64_t problem_place(const block_context *context, const entry_batch *batch, size_t row) {
    return (uint64_t)context->list << LINE_BITS | (batch->lines_before + entry_batch_line(batch, row));
}

/* The steps for a block, in this order. The first and the third take the blocks in input order. */
bool problems_name_list(problem_finder *self, const list_block *block, block_context *context,
                        tilesift_error *error);
/* Gives each key its place as a value, so that the set can say where a spelling came first. */
bool problems_mark_places(checked_block block, tilesift_error *error);
bool problems_follow_order(problem_finder *self, checked_block block, tilesift_error *error);
/* Appends the rows, and adds their number to *row_count. */
bool problems_write(const problem_finder *self, const tilesift_scorer *scorer, checked_block block,
                    problem_space *space, buffer *out, uint64_t *row_count, tilesift_error *error);
