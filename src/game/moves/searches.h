/* The two ways to find placements. Each adds them to the generator's list, and returns false if memory ran
 * out.
 */
#pragma once

#include "game/moves/generator.h"

bool search_graph(move_generator *space, const move_query *query);

/* Much quicker for the best few moves, but only for a rack that has few subsets and blanks. */
bool table_search_suits(const move_query *query, size_t max_moves);
bool search_table(move_generator *space, const move_query *query);
