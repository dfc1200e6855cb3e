/* The trie of stems is walked once for 64 entries. A word of bits follows the walk, with one for each entry
 * that holds the tiles so far, and a subtree is skipped when none is left. */
#include "engine/select/tile_filter.h"
#include "tiles/batch/key_vectors.h"

/* more_than[t][n] has a bit for each entry with more than n copies of tile t. A tile is counted when the walk
 * first needs it. */
typedef struct {
    vector tiles[MASK_BITS / VECTOR_LANES][KEY_WIDTH];
    const entry_batch *batch;
    const uint16_t *rows;
    uint64_t long_ones;
    uint8_t known[TILE_SET_MAX_TILES + 1]; /* how many of a tile's words are */
    uint8_t left[TILE_SET_MAX_TILES + 1]
                [MASK_BITS]; /* MAX_WORD_LENGTH less an entry's copies, and at least 0 */
    uint64_t more_than[TILE_SET_MAX_TILES + 1][MAX_WORD_LENGTH];
} census;

static void count_tile(census *self, uint8_t kind) {
    for (size_t part = 0; part < MASK_BITS / VECTOR_LANES; part++)
        vector_store(self->left[kind] + part * VECTOR_LANES,
                     keys_subtract_copies(vector_splat(MAX_WORD_LENGTH), self->tiles[part], kind));
    for (uint64_t lanes = self->long_ones; lanes != 0; lanes &= lanes - 1) {
        text tiles = tile_key_content(&self->batch->keys[self->rows[bits_lowest(lanes)]]);
        size_t copies = 0;
        for (size_t at = 0; at < tiles.size; at += VECTOR_LANES)
            copies += bits_count(mask_bits(vector_equal(vector_load(tiles.data + at), vector_splat(kind))) &
                                 lanes_in_use(tiles.size - at));
        self->left[kind][bits_lowest(lanes)] = (uint8_t)(MAX_WORD_LENGTH - MIN(copies, MAX_WORD_LENGTH));
    }
}

static void learn(census *self, uint8_t kind, uint8_t copies) {
    if (self->known[kind] == 0)
        count_tile(self, kind);
    for (; self->known[kind] < copies; self->known[kind]++) {
        uint64_t holders = 0;
        for (size_t lane = 0; lane < MASK_BITS; lane += VECTOR_LANES)
            holders |= mask_bits(vector_greater(vector_splat((uint8_t)(MAX_WORD_LENGTH - self->known[kind])),
                                                vector_load(self->left[kind] + lane)))
                       << lane;
        self->more_than[kind][self->known[kind]] = holders;
    }
}

/* Returns those of `wanted` that hold some stem. */
static uint64_t walk(const tile_filter *filter, census *entries, uint64_t wanted) {
    const stem_node *nodes = BUFFER_ITEMS(stem_node, &filter->items);
    uint64_t holders[MAX_WORD_LENGTH + 1];
    uint64_t open = holders[0] = wanted;
    for (size_t at = 0, end = BUFFER_COUNT(stem_node, &filter->items); at < end && open != 0;) {
        stem_node node = nodes[at];
        if (__builtin_expect(entries->known[node.tile] < node.copies, 0))
            learn(entries, node.tile, node.copies);
        uint64_t here = holders[node.depth] & entries->more_than[node.tile][node.copies - 1] & open;
        holders[node.depth + 1] = here;
        open &= ~(node.ends_stem ? here : 0);
        at = here != 0 ? at + 1 : node.after_subtree;
    }
    return wanted & ~open;
}

static void test(const tile_filter *filter, const entry_batch *batch, bool *passes) {
    census entries;
    entries.batch = batch;
    for (size_t first = 0, count = batch->selected.count; first < count; first += MASK_BITS) {
        uint64_t in_use = UINT64_MAX >> (MASK_BITS - MIN(count - first, MASK_BITS));
        entries.rows = batch->selected.rows + first;
        entries.long_ones = 0;
        memset(entries.known, 0, sizeof entries.known);
        for (size_t lane = 0; lane < MASK_BITS; lane += VECTOR_LANES) {
            keys_load_selected(entries.tiles[lane / VECTOR_LANES], batch, first + lane);
            entries.long_ones |= keys_long_lanes(entries.tiles[lane / VECTOR_LANES]) << lane & in_use;
        }
        uint64_t passing = walk(filter, &entries, in_use);
        for (size_t lane = 0; lane < MASK_BITS; lane++)
            passes[first + lane] = passing >> lane & 1;
    }
}

const tile_tester VECTOR_SYMBOL(stems_tester) = {test};
