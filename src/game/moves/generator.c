#include "game/moves/searches.h"

#include "game/model/leaves.h"

void move_generator_free(move_generator *self) {
    buffer_free(&self->map.openings);
    for (size_t i = 0; i < MAX_RACK_SIZE; i++)
        buffer_free(&self->stems[i]);
    buffer_free(&self->gaps);
    buffer_free(&self->spans);
    buffer_free(&self->kept);
    move_list_free(&self->found);
}

leave_value value_of_leave(const move_query *query, const rack *kept) {
    return leaves_count(query) ? leaves_find(query->leaves, kept) : 0;
}

static bool value_subsets(move_generator *self, const move_query *query) {
    size_t count = (size_t)1 << query->in_hand->size;
    self->max_kept = 0;
    if (!leaves_count(query))
        return true;
    if (!buffer_reserve(&self->kept, count * sizeof(leave_value)))
        return false;
    leave_value *values = BUFFER_ITEMS(leave_value, &self->kept);
    leaves_find_subsets(query->leaves, query->in_hand, values);
    leave_value highest = 0;
    for (size_t mask = 0; mask + 1 < count; mask++)
        highest = MAX(highest, values[mask]);
    self->max_kept = highest;
    self->effort += count;
    return true;
}

/* Adds each distinct exchange that takes more tiles than `members`, from place `first` on. */
static void add_exchanges(move_generator *self, const move_query *query, unsigned members, size_t first,
                          move *swap) {
    const rack *in_hand = query->in_hand;
    for (size_t i = first; i < in_hand->size && self->found.min_equity <= self->max_kept / PER_POINT; i++) {
        if (i > first && in_hand->pieces[i] == in_hand->pieces[i - 1])
            continue;
        swap->pieces[swap->length++] = in_hand->pieces[i];
        move_list_add(&self->found, swap, value_without(self, query, members | 1U << i));
        add_exchanges(self, query, members | 1U << i, i + 1, swap);
        swap->length--;
    }
}

bool generate_moves(move_generator *self, const move_query *query, size_t max_moves, const monitor *watcher,
                    tilesift_error *error) {
    const game_rules *rules = query->rules;
    move_list_start(&self->found, &rules->alphabet.set, query->board, query->in_hand->size, max_moves,
                    watcher);
    self->found.keeps_ties = self->keeps_ties;
    anchor_map_update(&self->map, rules, query->board, query->in_hand);
    bool searched =
        value_subsets(self, query) &&
        (table_search_suits(query, max_moves) ? search_table(self, query) : search_graph(self, query));
    /* Exchanges come last, since a placement most often rules them all out. */
    if (searched && query->leaves != NULL && query->in_bag >= rules->rack_size)
        add_exchanges(self, query, 0, 0, &(move){.kind = MOVE_EXCHANGE});
    bool done = (searched || error_memory(error)) && move_list_finish(&self->found, error);
    /* Buffers remember a lack of memory, and the next call should get to try again. */
    if (!done)
        move_generator_free(self);
    return done;
}

bool generate_best(move_generator *self, const move_query *query, ranked_move *best, const monitor *watcher,
                   tilesift_error *error) {
    if (!generate_moves(self, query, 1, watcher, error))
        return false;
    *best = self->found.count > 0 ? move_list_at(&self->found, 0)
                                  : (ranked_move){{.kind = MOVE_PASS}, value_of_leave(query, query->in_hand)};
    return true;
}
