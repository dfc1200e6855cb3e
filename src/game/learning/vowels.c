/* Sukhotin's method: the next vowel is the tile with the most neighbours among the consonants, beyond those
 * among the vowels. */
#include "game/learning/vowels.h"

#include <stdlib.h>

/* By pair of tiles. Words that share a part of the graph count once there. */
static void count_neighbours(const word_graph *graph, size_t tiles, int64_t *counts) {
    for (uint32_t node = 0; (node = word_graph_next_node(graph, node)) != 0;) {
        for (edge_range edges = word_graph_edges(graph, node); edges.first < edges.end; edges.first++) {
            for (edge_range next = word_graph_edges_after(graph, edges.first); next.first < next.end;
                 next.first++) {
                counts[edges.first->tile * tiles + next.first->tile]++;
                counts[next.first->tile * tiles + edges.first->tile]++;
            }
        }
    }
}

bool vowels_find(const game_rules *rules, bool is_vowel[MAX_TILE_KINDS], tilesift_error *error) {
    size_t tiles = rules->alphabet.set.size;
    int64_t *counts = calloc(tiles * tiles, sizeof *counts);
    if (counts == NULL)
        return error_memory(error);
    count_neighbours(&rules->lexicon.graph, tiles, counts);
    memset(is_vowel, 0, MAX_TILE_KINDS * sizeof *is_vowel);
    for (bool has_found = true; has_found;) {
        size_t best = 0;
        int64_t best_surplus = 0;
        for (size_t id = 0; id < tiles; id++) {
            int64_t surplus = 0;
            for (size_t other = 0; other < tiles && !is_vowel[id + 1]; other++)
                surplus += other == id           ? 0
                           : is_vowel[other + 1] ? -counts[id * tiles + other]
                                                 : counts[id * tiles + other];
            best = surplus > best_surplus ? id : best;
            best_surplus = MAX(best_surplus, surplus);
        }
        has_found = best_surplus > 0;
        is_vowel[best + 1] |= has_found;
    }
    free(counts);
    return true;
}
