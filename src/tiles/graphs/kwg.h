/* KWG, the file in which wolges, MAGPIE and macondo keep a lexicon: little-endian 32-bit nodes, and no more.
 *
 * A node is an edge: a tile from 1, two flags, and the index of its first child, or 0. Siblings are
 * consecutive and rising, and a list of them may be the tail of another. The children of node 0 start the
 * DAWG. If node 1 has tile 0, its children start the GADDAG, in which tile 0 is the separator. */
#pragma once

#include <stdint.h>

#define KWG_EXTENSION ".kwg"

enum {
    KWG_TILE_SHIFT = 24,
    KWG_ENDS_WORD = 1 << 23,
    KWG_LAST_SIBLING = 1 << 22,
    KWG_MAX_NODES = 1 << 22,
    KWG_ROOTS = 2,
    KWG_MAX_DEPTH = 1000 /* not the format's limit, but it keeps any word within a line */
};

static inline unsigned kwg_tile(uint32_t node) {
    return node >> KWG_TILE_SHIFT;
}

static inline uint32_t kwg_children(uint32_t node) {
    return node % KWG_MAX_NODES;
}
