/* Rules made ready for use, and the general path that scores whatever a kernel defers. */
#pragma once

#include "io/encoding.h"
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
    isa isa;
    kernel_tables tables;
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

/* Fills space->kernel.verdicts for space->entries, and drops the lines that hold no entry. */
bool scorer_judge_slice(const tilesift_scorer *self, scorer_space *space, tilesift_error *error);
