/* How an entry came by its score, in words. */
#pragma once

#include "tiles/score/scorer.h"

/* Appends, say, "J 8 + A 1 + Z 10 + z 0 (blank)", or the reason for a rejection. `spelled` is as
 * scorer_judge left it, and is used as working space. */
void explain_verdict(const tilesift_scorer *scorer, text entry, verdict result, spelling *spelled,
                     buffer *out);
