/* A radix sort of the paths visits the nodes of their trie from the leaves up. Storing each node only if it
 * is new gives the minimal graph in that same pass. */
#include "tiles/graphs/word_graph.h"

enum { PATH_END = 0, FEW_PATHS = 24 };

typedef struct {
    word_graph *graph;
    const uint8_t *letters;
    path_kind kind;
    uint32_t *spare;
} builder;

static bool check_memory(const word_graph *self, tilesift_error *error) {
    return (!self->nodes.members.failed && self->nodes.members.size <= UINT32_MAX) || error_memory(error);
}

static uint32_t add_node(word_graph *self, const word_edge *edges, size_t count) {
    bool added = false;
    return (uint32_t)text_set_add(&self->nodes, (text){(const char *)edges, count * sizeof *edges}, &added);
}

/* The edge that leads to a node of these edges, without its own tile. */
static inline word_edge lead_to(word_graph *self, const word_edge *edges, size_t count) {
    enum { FURTHEST = 1 << (LENGTH_BITS - 1) };
    word_edge leading = {.next = count > 0 ? add_node(self, edges, count) : 0};
    for (const word_edge *edge = edges; edge < edges + count; edge++) {
        leading.next_tiles |= tile_bit(edge->tile);
        leading.lengths |= (uint16_t)(edge->lengths << 1 | (edge->lengths & FURTHEST));
    }
    return leading;
}

static void sort_by_letter(const builder *self, const uint8_t *letters, uint32_t *paths, size_t count) {
    if (count <= FEW_PATHS) {
        for (size_t i = 1; i < count; i++) {
            uint32_t moved = paths[i];
            size_t place = i;
            for (; place > 0 && letters[paths[place - 1]] > letters[moved]; place--)
                paths[place] = paths[place - 1];
            paths[place] = moved;
        }
        return;
    }
    uint32_t places[TILE_SET_MAX_TILES + 2] = {0};
    for (size_t i = 0; i < count; i++)
        places[letters[paths[i]] + 1]++;
    for (size_t letter = 1; letter < COUNT_OF(places); letter++)
        places[letter] += places[letter - 1];
    for (size_t i = 0; i < count; i++)
        self->spare[places[letters[paths[i]]]++] = paths[i];
    memcpy(paths, self->spare, count * sizeof *paths);
}

/* Returns the edge that leads to paths which share their first `depth` tiles. */
static word_edge build_node(const builder *self, uint32_t *paths, size_t count, size_t depth) {
    const uint8_t *letters = self->letters + depth;
    word_edge edges[TILE_SET_MAX_TILES + 1];
    size_t edge_count = 0;
    bool ends_word = false;
    if (count > 1)
        sort_by_letter(self, letters, paths, count);
    for (size_t start = 0, end = 0; start < count; start = end) {
        uint8_t letter = letters[paths[start]];
        while (end < count && letters[paths[end]] == letter)
            end++;
        if (letter != PATH_END) {
            edges[edge_count] = build_node(self, paths + start, end - start, depth + 1);
            edges[edge_count++].tile = (uint16_t)(letter - 1);
            continue;
        }
        uint32_t link = 1;
        if (self->kind == PATHS_WITH_LINKS)
            memcpy(&link, &letters[paths[start] + 1], sizeof link);
        ends_word = link & 1;
        if (link > 1)
            edges[edge_count++] = (word_edge){.next = link & ~1U, .tile = GADDAG_SEPARATOR};
    }
    word_edge leading = lead_to(self->graph, edges, edge_count);
    leading.lengths |= ends_word;
    return leading;
}

bool word_graph_build(word_graph *self, text paths, path_kind kind, tilesift_error *error) {
    if (paths.size > UINT32_MAX)
        return error_memory(error);
    size_t after_tiles = kind == PATHS_WITH_LINKS ? 1 + sizeof(uint32_t) : 1;
    buffer starts = {0};
    buffer spare = {0};
    for (size_t start = 0; start < paths.size; start += strlen(paths.data + start) + after_tiles)
        buffer_append(&starts, &(uint32_t){(uint32_t)start}, sizeof(uint32_t));
    bool allocated = buffer_reserve(&starts, 0) && buffer_reserve(&spare, starts.size);
    builder state = {self, (const uint8_t *)paths.data, kind, BUFFER_ITEMS(uint32_t, &spare)};
    if (allocated)
        self->root = build_node(&state, BUFFER_ITEMS(uint32_t, &starts), BUFFER_COUNT(uint32_t, &starts), 0);
    buffer_free(&starts);
    buffer_free(&spare);
    return allocated ? check_memory(self, error) : error_memory(error);
}

/* Once a node has moved, its first edge says where to. */
static void follow_move(const word_graph *part, word_edge *edge) {
    if (edge->next != 0 && edge->tile != GADDAG_SEPARATOR)
        edge->next = word_graph_edges(part, edge->next).first->next;
}

bool word_graph_absorb(word_graph *self, word_graph *part, tilesift_error *error) {
    for (uint32_t node = 0; (node = word_graph_next_node(part, node)) != 0;) {
        word_edge *edges = (word_edge *)(void *)(part->nodes.members.data + node);
        size_t count = (size_t)(word_graph_edges(part, node).end - edges);
        for (size_t i = 0; i < count; i++)
            follow_move(part, &edges[i]);
        edges->next = add_node(self, edges, count);
    }
    follow_move(part, &part->root);
    return check_memory(self, error);
}

bool word_graph_set_root(word_graph *self, const word_edge *edges, size_t count, tilesift_error *error) {
    self->root = lead_to(self, edges, count);
    return check_memory(self, error);
}
