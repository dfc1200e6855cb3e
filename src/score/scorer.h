/* Rules made ready for use, and the general path that scores whatever a kernel defers. */
#pragma once

#include "encodings/encoding.h"
#include "score/combinations.h"
#include "score/kernel.h"
#include "tiles/speller.h"

struct tilesift_scorer {
    tile_set set; /* with the counts of the rack and the blanks that were asked for */
    speller speller;
    unsigned min_length;
    unsigned max_length;
    unsigned highest_score; /* that any entry can have */
    code_page fallback;
    char *tiles_name;
    const char *tiles_file; /* the same, or NULL if the set is built in */
    isa isa;
    kernel_tables tables;
    binomials binomials;
};

/* One thread's working space. Zeroed, it is ready. */
typedef struct {
    slice entries;
    kernel_space kernel;
    spelling spelled;
} scorer_space;

void scorer_space_free(scorer_space *self);

/* Scores one trimmed entry, and leaves its tiles in `spelled`. Check `spelled` for lack of memory. */
verdict scorer_judge(const tilesift_scorer *self, text entry, spelling *spelled);

/* The number of a judged slice's entries with an outcome below `limit`. */
uint32_t scorer_count_below(const tilesift_scorer *self, const scorer_space *space, uint8_t limit);
/* The key of each verdict of a judged slice, and whether any score is `floor` or more. */
void scorer_make_keys(const tilesift_scorer *self, const scorer_space *space, unsigned floor,
                      verdict_keys *made);

/* Moves an entry and its verdict towards the front of a judged slice. */
static inline void scorer_space_move(scorer_space *self, size_t to, size_t from) {
    slice_move(&self->entries, to, from);
    self->kernel.verdicts[to] = self->kernel.verdicts[from];
}

/* Fills space->kernel.verdicts for space->entries, and drops the lines that hold no entry. */
bool scorer_judge_slice(const tilesift_scorer *self, scorer_space *space, tilesift_error *error);
