/* The largest bipartite matching of a pattern's elements to an entry's tiles, by augmenting paths. Counts
 * have turned most entries away by now. */
#include "engine/select/tile_filter.h"

typedef struct {
    const pattern_element *elements;
    size_t element_count;
    uint8_t kinds[TILE_SET_MAX_TILES]; /* the entry's different tiles */
    size_t kind_count;
    uint32_t free_copies[TILE_SET_MAX_TILES + 1];
    uint8_t given[MAX_ELEMENTS]; /* each element's tile, or 0 */
    tile_class visited;
} matching;

static bool find_tile(matching *self, size_t element) {
    for (const uint8_t *kind = self->kinds; kind < self->kinds + self->kind_count; kind++) {
        if (!tile_class_has(&self->elements[element].tiles, *kind) || tile_class_has(&self->visited, *kind))
            continue;
        tile_class_add(&self->visited, *kind);
        bool found = self->free_copies[*kind] > 0;
        self->free_copies[*kind] -= found;
        for (size_t other = 0; !found && other < self->element_count; other++)
            found = self->given[other] == *kind && find_tile(self, other);
        if (found) {
            self->given[element] = *kind;
            return true;
        }
    }
    return false;
}

/* `free_copies` is zeros before and after. */
static size_t count_pairs(matching *self, text tiles) {
    self->kind_count = 0;
    for (const uint8_t *at = (const uint8_t *)tiles.data; at < (const uint8_t *)text_end(tiles); at++)
        if (self->free_copies[*at]++ == 0)
            self->kinds[self->kind_count++] = *at;
    memset(self->given, 0, self->element_count);
    size_t pairs = 0;
    for (size_t element = 0; element < self->element_count; element++) {
        memset(self->visited.bits, 0, sizeof self->visited.bits);
        pairs += find_tile(self, element);
    }
    for (size_t i = 0; i < self->kind_count; i++)
        self->free_copies[self->kinds[i]] = 0;
    return pairs;
}

static void test(const tile_filter *filter, const entry_batch *batch, bool *passes) {
    matching self = {.elements = pattern_begin(&filter->items),
                     .element_count = BUFFER_COUNT(pattern_element, &filter->items)};
    for (size_t i = 0; i < batch->selected.count; i++) {
        text tiles = tile_key_content(&batch->keys[batch->selected.rows[i]]);
        size_t pairs = count_pairs(&self, tiles);
        passes[i] =
            filter->kind == BY_FILLING ? pairs == self.element_count : tiles.size - pairs <= filter->spare;
    }
}

const tile_tester matching_tester = {test};
