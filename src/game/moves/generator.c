#include "game/moves/searches.h"

#include "game/model/leaves.h"

void move_generator_free(move_generator *self) {
    buffer_free(&self->map.openings);
    for (size_t i = 0; i < MAX_RACK_SIZE; i++)
        buffer_free(&self->stems[i]);
    buffer_free(&self->spans);
    move_list_free(&self->found);
}

leave_value value_of_leave(const move_query *query, const rack *kept) {
    return query->in_bag > 0 && game_rules_have_leaves(query->rules)
               ? leaves_find(&query->rules->leaves, kept)
               : 0;
}

/* Adds each distinct exchange that takes more tiles from place `first` of those kept. */
static void add_exchanges(move_list *found, const move_query *query, const rack *kept, size_t first,
                          move *swap) {
    for (size_t i = first; i < kept->size && found->min_equity < INT64_MAX; i++) {
        if (i > first && kept->pieces[i] == kept->pieces[i - 1])
            continue;
        rack fewer = *kept;
        rack_take(&fewer, swap->pieces[swap->length++] = kept->pieces[i]);
        move_list_add(found, swap, value_of_leave(query, &fewer));
        add_exchanges(found, query, &fewer, i, swap);
        swap->length--;
    }
}

bool generate_moves(move_generator *self, const move_query *query, size_t max_moves, const monitor *watcher,
                    tilesift_error *error) {
    const game_rules *rules = query->rules;
    move_list_start(&self->found, &rules->alphabet.set, query->board, query->in_hand->size, max_moves,
                    watcher);
    anchor_map_update(&self->map, rules, query->board, query->in_hand);
    if (game_rules_have_leaves(rules) && query->in_bag >= rules->rack_size)
        add_exchanges(&self->found, query, query->in_hand, 0, &(move){.kind = MOVE_EXCHANGE});
    bool done =
        ((table_search_suits(query, max_moves) ? search_table(self, query) : search_graph(self, query)) ||
         error_memory(error)) &&
        move_list_finish(&self->found, error);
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
