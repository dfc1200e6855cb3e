/* Rules made ready for use, and the general path that scores whatever a kernel defers. */
#pragma once

#include "tiles/score/combinations.h"
#include "tiles/score/kernel.h"
#include "tiles/sets/speller.h"
#include "tiles/sets/tile_names.h"

struct tilesift_scorer {
    tile_set set; /* with the counts of the rack and the blanks that were asked for */
    speller speller;
    tile_names names;
    unsigned min_length;
    unsigned max_length;
    unsigned highest_score; /* that any entry can have */
    char *tiles_name;
    const char *tiles_file; /* the same, or NULL if the set is built in */
    isa isa;
    kernel_tables tables;
    binomials binomials;
};

/* One thread's working space. Zeroed, it is ready. */
typedef struct {
    kernel_space kernel;
    spelling spelled;
    buffer copied_words; /* for those in memory that cannot be read where they lie */
} scorer_space;

void scorer_space_free(scorer_space *self);

/* The general path: scores one trimmed entry, and leaves its tiles in `spelled`. Check that for lack of
 * memory.
 */
verdict scorer_judge(const tilesift_scorer *self, text entry, spelling *spelled);

/* The same for a row. It fills the same arrays as the kernel, so that no later step knows which entries came
 * this way. Returns false if memory ran out. */
bool scorer_judge_row(const tilesift_scorer *self, text entry, entry_batch *batch, size_t row, bool with_key,
                      spelling *spelled);

static inline const kernel *scorer_kernel(const tilesift_scorer *self) {
    return ISA_CHOOSE(kernel, self->isa);
}
