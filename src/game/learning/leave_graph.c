/* What can follow a leave depends only on its last kind, the copies left of that, and the room left. So the
 * graph is built from those states, with no need to list the leaves. */
#include "game/learning/leave_graph.h"

#include "core/base/text_set.h"
#include "tiles/graphs/kwg.h"

typedef struct {
    const tile_set *set;
    buffer *nodes;
    text_set states; /* both lead to the index of a first sibling */
    text_set lists;
} graph_builder;

static bool has_failed(const graph_builder *self) {
    return self->nodes->failed || self->states.members.failed || self->lists.members.failed;
}

static uint32_t index_at(const text_set *map, size_t place) {
    uint32_t index = 0;
    if (!map->members.failed)
        memcpy(&index, text_set_value(map, place), sizeof index);
    return index;
}

static void set_index(text_set *map, size_t place, uint32_t index) {
    if (!map->members.failed)
        memcpy(text_set_value(map, place), &index, sizeof index);
}

static uint32_t store_siblings(graph_builder *self, uint32_t *siblings, size_t count) {
    siblings[count - 1] |= KWG_LAST_SIBLING;
    text bytes = {(const char *)siblings, count * sizeof *siblings};
    bool is_new = false;
    size_t place = text_set_add(&self->lists, bytes, &is_new);
    if (is_new) {
        set_index(&self->lists, place, (uint32_t)BUFFER_COUNT(uint32_t, self->nodes));
        buffer_append_text(self->nodes, bytes);
    }
    return index_at(&self->lists, place);
}

/* The index of the tiles that can come next, or 0 if there are none. */
static uint32_t build_state(graph_builder *self, size_t room, size_t kind, size_t copies) {
    if (room == 0 || has_failed(self))
        return 0;
    const uint8_t state[] = {(uint8_t)room, (uint8_t)kind, (uint8_t)MIN(copies, room)};
    bool is_new = false;
    size_t place = text_set_add(&self->states, (text){(const char *)state, sizeof state}, &is_new);
    if (!is_new)
        return index_at(&self->states, place);
    uint32_t siblings[MAX_TILE_KINDS];
    size_t count = 0;
    for (size_t next = kind; next <= self->set->size; next++) {
        size_t left = next == kind ? copies : kind_copies(self->set, next);
        if (left > 0)
            siblings[count++] = (uint32_t)next << KWG_TILE_SHIFT | KWG_ENDS_WORD |
                                build_state(self, room - 1, next, left - 1);
    }
    set_index(&self->states, place, count > 0 ? store_siblings(self, siblings, count) : 0);
    return index_at(&self->states, place);
}

bool leave_graph_build(const tile_set *set, size_t longest, buffer *nodes, tilesift_error *error) {
    graph_builder self = {set, nodes, {.value_size = sizeof(uint32_t)}, {.value_size = sizeof(uint32_t)}};
    buffer_append(nodes, &(uint32_t){KWG_LAST_SIBLING}, sizeof(uint32_t));
    uint32_t first = build_state(&self, longest, 0, set->blanks);
    bool built = !has_failed(&self);
    if (built)
        BUFFER_ITEMS(uint32_t, nodes)[0] |= first;
    text_set_free(&self.states);
    text_set_free(&self.lists);
    return built || error_memory(error);
}
