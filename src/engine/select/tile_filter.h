/* A filter on an entry's tiles alone. An entry that cannot be spelled passes none. */
#pragma once

#include "core/base/number.h"
#include "core/simd/isa.h"
#include "tiles/batch/entry_batch.h"
#include "tiles/sets/pattern.h"

/* What a filter's items are, and when an entry passes. */
typedef enum {
    BY_COUNTS,  /* count_limit: it is within them all */
    BY_PATTERN, /* pattern_element: it fits them in order */
    BY_SUPPLY,  /* count_limit: at most `spare` of its tiles are left when each has taken its highest count */
    BY_STEMS,   /* stem_node: it holds all the tiles on the way to one that ends a stem */
    /* pattern_element, for classes that overlap, where counts cannot tell which tile should go to which: */
    BY_FILLING, /* each can have a tile of its own */
    BY_SEATING  /* all but `spare` of its tiles can have one of their own */
} tile_filter_kind;

typedef struct {
    tile_class tiles;
    range count;
} count_limit;

/* The stems' alphagrams as a trie, in preorder. */
typedef struct {
    uint32_t after_subtree;
    uint8_t tile;
    uint8_t copies; /* of that tile on the way here, this one included */
    uint8_t depth;  /* from 0 */
    bool ends_stem;
} stem_node;

typedef struct {
    tile_filter_kind kind;
    buffer items;
    size_t spare;
} tile_filter;

/* Says in passes[i] whether the ith selected row stays. */
typedef struct {
    void (*test)(const tile_filter *filter, const entry_batch *batch, bool *passes);
} tile_tester;

ISA_DECLARE(tile_tester, counts_tester);
ISA_DECLARE(tile_tester, pattern_tester);
ISA_DECLARE(tile_tester, supply_tester);
ISA_DECLARE(tile_tester, stems_tester);
extern const tile_tester matching_tester;
