/* Sorted alphagrams list their trie in preorder: each adds a node for every tile that the one before it
 * lacks. */
#include "engine/select/stem_trie.h"

#include <inttypes.h>

#include "core/base/record_sort.h"
#include "io/files/input_file.h"

typedef struct {
    uint8_t order[TILE_SET_MAX_TILES + 1]; /* each tile's place from 1, the rarest first */
    uint8_t tile_at[TILE_SET_MAX_TILES + 1];
    record_sorter sorter;
    arena keys;
    uint64_t left_out;
    bool failed;
} builder;

/* A rare tile near the root ends the walk soonest. */
static void order_by_rarity(builder *self, const tile_set *set) {
    for (size_t id = 0; id < set->size; id++) {
        size_t place = 1;
        for (size_t other = 0; other < set->size; other++)
            place += set->tiles[other].count < set->tiles[id].count ||
                     (set->tiles[other].count == set->tiles[id].count && other < id);
        self->order[id + 1] = (uint8_t)place;
        self->tile_at[place] = (uint8_t)(id + 1);
    }
}

/* A stem's sort key is the places of its tiles, rising, and then a 0. */
static void add_stem(void *context, const tile_key *key, uint64_t value) {
    (void)value;
    builder *self = context;
    text tiles = tile_key_content(key);
    uint8_t tag = key->bytes[KEY_TAG];
    if ((tag >= TAG_SHORT_TEXT && tag != TAG_LONG_TILES) || tiles.size == 0 || tiles.size > MAX_WORD_LENGTH) {
        self->left_out++;
        return;
    }
    uint8_t *sorted = arena_take(&self->keys, tiles.size + 1);
    self->failed |= sorted == NULL;
    if (sorted == NULL)
        return;
    for (size_t i = 0; i < tiles.size; i++) {
        uint8_t added = self->order[(uint8_t)tiles.data[i]];
        size_t place = i;
        for (; place > 0 && sorted[place - 1] > added; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = added;
    }
    sorted[tiles.size] = 0;
    record_sorter_add(&self->sorter,
                      &(sort_record){.key = (const char *)sorted, .key_size = (uint32_t)tiles.size + 1}, 1);
}

static bool build_trie(const builder *self, buffer *nodes) {
    uint32_t path[MAX_WORD_LENGTH]; /* the nodes of `last` */
    text last = {"", 0};
    for (size_t rank = 0, count = record_sorter_count(&self->sorter); rank <= count; rank++) {
        text stem = rank < count ? text_of(record_sorter_at(&self->sorter, rank)->key) : text_of("");
        size_t shared = 0;
        while (shared < last.size && stem.data[shared] == last.data[shared])
            shared++;
        /* Whatever holds this one holds the last too. */
        if (shared == last.size && shared > 0)
            continue;
        if (!buffer_reserve(nodes, stem.size * sizeof(stem_node)) || nodes->size > UINT32_MAX)
            return false;
        stem_node *all = BUFFER_ITEMS(stem_node, nodes);
        for (size_t depth = shared; depth < last.size; depth++)
            all[path[depth]].after_subtree = (uint32_t)BUFFER_COUNT(stem_node, nodes);
        for (size_t depth = shared; depth < stem.size; depth++, nodes->size += sizeof(stem_node)) {
            bool repeats = depth > 0 && stem.data[depth] == stem.data[depth - 1];
            path[depth] = (uint32_t)BUFFER_COUNT(stem_node, nodes);
            all[path[depth]] = (stem_node){.tile = self->tile_at[(uint8_t)stem.data[depth]],
                                           .copies = (uint8_t)(repeats ? all[path[depth - 1]].copies + 1 : 1),
                                           .depth = (uint8_t)depth,
                                           .ends_stem = depth + 1 == stem.size};
        }
        last = stem;
    }
    return true;
}

bool stem_trie_load(tile_filter *filter, const load_plan *plan, const char *path, tilesift_error *error) {
    builder self = {0};
    word_set *stems = NULL;
    order_by_rarity(&self, &plan->scorer->set);
    bool done = word_set_load(plan, path, &stems, error);
    if (done) {
        word_set_each(stems, add_stem, &self);
        done =
            (!self.failed && record_sorter_sort(&self.sorter, error) && build_trie(&self, &filter->items)) ||
            error_memory(error);
    }
    if (done && self.left_out > 0)
        monitor_notice(
            plan->monitor,
            "warning: %s: --stems leaves out %" PRIu64
            " %s that cannot be spelled in 1 to %d tiles; write a stem as tiles alone, such as TISANE",
            input_name(path), self.left_out, self.left_out == 1 ? "entry" : "entries", MAX_WORD_LENGTH);
    word_set_free(stems);
    record_sorter_free(&self.sorter);
    arena_free(&self.keys);
    return done;
}
