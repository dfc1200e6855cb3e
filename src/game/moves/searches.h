/* The two ways to find placements. Each adds them to the generator's list, and returns false if memory ran
 * out.
 */
#pragma once

#include "game/moves/generator.h"

/* Then the generator's `kept` is filled before a search. */
static inline bool leaves_count(const move_query *query) {
    return query->leaves != NULL && query->in_bag > 0;
}

/* The value of what stays when the rack's places in `members` go. */
static inline leave_value value_without(const move_generator *space, const move_query *query,
                                        unsigned members) {
    return BUFFER_ITEMS(leave_value, &space->kept)[((1U << query->in_hand->size) - 1) ^ members];
}

bool search_graph(move_generator *space, const move_query *query);

/* Much quicker for the best few moves, but only for a rack that has few subsets and blanks. */
bool table_search_suits(const move_query *query, size_t max_moves);
bool search_table(move_generator *space, const move_query *query);
