/* A minimal word graph: words share their endings as well as their starts. */
#pragma once

#include "core/base/text_set.h"
#include "tiles/sets/tile_set.h"

enum { LENGTH_BITS = 16, GADDAG_SEPARATOR = UINT8_MAX };

/* A tile, and what can follow it. The two masks let a search give up without visiting the next node. */
typedef struct {
    uint32_t next;       /* the node, or 0 */
    uint32_t next_tiles; /* tile_bit of each edge there */
    uint16_t lengths;    /* bit n: a word ends n tiles later. The top bit stands for all that are further */
    uint16_t tile;
} word_edge;

/* Zeroed, it has no words. */
typedef struct {
    text_set nodes; /* each is its edges: any separator, and then in tile order */
    word_edge root;
} word_graph;

/* Tiles beyond the 32nd share bits, so a match is only a maybe. */
static inline uint32_t tile_bit(unsigned id) {
    return 1U << id % 32;
}

static inline bool edge_ends_word(const word_edge *self) {
    return self->lengths & 1;
}

typedef struct {
    const word_edge *first;
    const word_edge *end;
} edge_range;

static inline edge_range word_graph_edges(const word_graph *self, uint32_t node) {
    text edges = text_set_member(&self->nodes, node);
    return (edge_range){(const word_edge *)(const void *)edges.data,
                        (const word_edge *)(const void *)text_end(edges)};
}

static inline edge_range word_graph_edges_after(const word_graph *self, const word_edge *edge) {
    return edge->next == 0 ? (edge_range){edge, edge} : word_graph_edges(self, edge->next);
}

/* NULL if no word goes on so, or if `edge` is NULL. */
static inline const word_edge *word_graph_follow(const word_graph *self, const word_edge *edge, unsigned id) {
    if (edge == NULL || !(edge->next_tiles & tile_bit(id)))
        return NULL;
    for (edge_range edges = word_graph_edges_after(self, edge); edges.first < edges.end; edges.first++)
        if (edges.first->tile == id)
            return edges.first;
    return NULL;
}

/* Steps through the nodes, from 0 and back to it. Each comes after those that it leads to. */
static inline uint32_t word_graph_next_node(const word_graph *self, uint32_t node) {
    size_t offset = node;
    return text_set_next(&self->nodes, &offset) ? (uint32_t)offset : 0;
}

/* Graphs are built from paths that lie end to end, in any order. A path is its tiles plus 1, and then a zero.
 */
typedef enum {
    PATHS_OF_WORDS,
    /* They are distinct, and each has a word_graph_link after its zero. */
    PATHS_WITH_LINKS
} path_kind;

/* In a GADDAG, a reversed prefix goes on as the prefix does in the DAWG, where its last edge is this. */
static inline uint32_t word_graph_link(const word_edge *edge) {
    return edge->next | edge_ends_word(edge); /* Nodes are multiples of 4. */
}

/* Fills an empty graph. A separator's node is then one of the graph that the links came from. */
bool word_graph_build(word_graph *self, text paths, path_kind kind, tilesift_error *error);

/* Adds the nodes of `part`, which is then fit only to be freed, but for its root, which leads into `self`. */
bool word_graph_absorb(word_graph *self, word_graph *part, tilesift_error *error);
/* Makes `root` lead to a node of these edges. */
bool word_graph_set_root(word_graph *self, const word_edge *edges, size_t count, tilesift_error *error);

static inline void word_graph_free(word_graph *self) {
    text_set_free(&self->nodes);
    *self = (word_graph){0};
}
