/* The words that may be laid, as a minimised word graph: words share their endings as well as their starts.
 */
#pragma once

#include "base/monitor.h"
#include "base/text_set.h"
#include "sniff/list_layout.h"

enum { LENGTH_BITS = 16 };

/* A tile, and what can follow it. The two masks let a search give up without visiting the next node. */
typedef struct {
    uint32_t next;       /* the node, or 0 */
    uint32_t next_tiles; /* tile_bit of each edge there */
    uint16_t lengths;    /* bit n: a word ends n tiles later. The top bit stands for all that are further */
    uint16_t tile;
} word_edge;

/* Zeroed, it has no words. */
typedef struct {
    text_set nodes; /* each is its edges, in tile order */
    word_edge root;
    uint64_t checksum; /* of the entries as they were read */
} lexicon;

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

static inline edge_range lexicon_edges_after(const lexicon *self, const word_edge *edge) {
    if (edge->next == 0)
        return (edge_range){edge, edge};
    text node = text_set_member(&self->nodes, edge->next);
    return (edge_range){(const word_edge *)(const void *)node.data,
                        (const word_edge *)(const void *)text_end(node)};
}

/* NULL if no word goes on so, or if `edge` is NULL. */
static inline const word_edge *lexicon_follow(const lexicon *self, const word_edge *edge, unsigned id) {
    if (edge == NULL || !(edge->next_tiles & tile_bit(id)))
        return NULL;
    for (edge_range edges = lexicon_edges_after(self, edge); edges.first < edges.end; edges.first++)
        if (edges.first->tile == id)
            return edges.first;
    return NULL;
}

/* Reads any word list. A note counts the entries that cannot be spelled in 2 to `longest` tiles. */
bool lexicon_load(lexicon *self, const char *path, const tile_set *set, list_settings settings,
                  size_t longest, const monitor *watcher, tilesift_error *error);
void lexicon_free(lexicon *self);
