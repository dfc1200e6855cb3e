/* The GADDAG has a path for each prefix of each word: the prefix reversed, a separator, and the rest of the
 * word. What follows the separator is in the DAWG already. So only the distinct prefixes are sorted, each
 * with a link into the DAWG, and they are several times fewer.
 *
 * Both graphs are built in a part for each first tile, on any thread, and the parts are joined in order. */
#include "tiles/graphs/kwg_writer.h"

#include <stdlib.h>

#include "io/codecs/jobs.h"
#include "io/codecs/little_endian.h"

typedef struct {
    uint16_t tile;
    bool has_paths;
    word_graph graph;
} graph_part;

typedef struct {
    kwg_writer *writer;
    word_graph *whole;
    path_kind kind;
    uint16_t next_tile;
    word_edge first_edges[TILE_SET_MAX_TILES];
    size_t first_count;
} joining;

static bool check_size(size_t nodes, tilesift_error *error) {
    return nodes <= KWG_MAX_NODES ||
           error_set(error, TILESIFT_BAD_INPUT,
                     "the word graph needs at least %zu nodes, and a .kwg can hold %d; take fewer words, or "
                     "lower --max-length",
                     nodes, KWG_MAX_NODES);
}

static bool choose_part(void *context, void *job, bool *last, tilesift_error *error) {
    joining *self = context;
    graph_part *part = job;
    const buffer *paths = &self->writer->paths[self->next_tile];
    *part = (graph_part){.tile = self->next_tile++, .has_paths = paths->size > 0};
    *last = self->next_tile == TILE_SET_MAX_TILES;
    return buffer_check(paths, error);
}

static bool build_part(void *context, void *job, unsigned worker, buffer *out, tilesift_error *error) {
    (void)worker;
    (void)out;
    const joining *self = context;
    graph_part *part = job;
    buffer *paths = &self->writer->paths[part->tile];
    bool built = !part->has_paths || word_graph_build(&part->graph, buffer_text(paths), self->kind, error);
    buffer_free(paths);
    return built;
}

static void release_part(void *job) {
    word_graph_free(&((graph_part *)job)->graph);
}

static bool join_part(void *context, void *job, const sink_block *written, tilesift_error *error) {
    (void)written;
    joining *self = context;
    graph_part *part = job;
    if (!part->has_paths)
        return true;
    /* Each node takes a place in the file at least, so a list that is far too large fails early. */
    bool joined =
        word_graph_absorb(self->whole, &part->graph, error) && check_size(self->whole->nodes.count, error);
    part->graph.root.tile = part->tile;
    self->first_edges[self->first_count++] = part->graph.root;
    release_part(part);
    return joined;
}

/* Moves the writer's paths into `whole`, as those of its new root. */
static bool add_paths(kwg_writer *self, path_kind kind, word_graph *whole, unsigned threads, monitor *watcher,
                      tilesift_error *error) {
    joining state = {.writer = self, .whole = whole, .kind = kind};
    job_plan plan = {&state,    sizeof(graph_part), choose_part, build_part,
                     join_part, release_part,       threads,     watcher,
                     false};
    return jobs_write(&plan, NULL, error) &&
           word_graph_set_root(whole, state.first_edges, state.first_count, error);
}

/* Adds each prefix that goes through `edge`. The tiles before it are in `earlier`, as a path of `size` bytes:
 * reversed, with its zero, and with room in front. */
static void add_prefixes(kwg_writer *self, const word_graph *dawg, const word_edge *edge, char *earlier,
                         size_t size) {
    buffer *paths = &self->paths[edge->tile];
    buffer_append(paths, earlier, size);
    buffer_append(paths, &(uint32_t){word_graph_link(edge)}, sizeof(uint32_t));
    earlier[-1] = (char)(edge->tile + 1);
    for (edge_range edges = word_graph_edges_after(dawg, edge); edges.first < edges.end; edges.first++)
        add_prefixes(self, dawg, edges.first, earlier - 1, size + 1);
}

static bool add_all_prefixes(kwg_writer *self, const word_graph *dawg, const monitor *watcher,
                             tilesift_error *error) {
    char path[KWG_MAX_DEPTH] = {0};
    for (edge_range edges = word_graph_edges_after(dawg, &dawg->root); edges.first < edges.end;
         edges.first++) {
        if (!monitor_check(watcher, error))
            return false;
        add_prefixes(self, dawg, edges.first, &path[KWG_MAX_DEPTH - 1], 1);
    }
    return true;
}

/* Where a node's edges go in the file. */
typedef struct {
    uint32_t host; /* a node whose last edges they are, or 0 */
    uint32_t index;
    uint32_t first_tiles; /* tile_bit of each edge that leads here and is the first of its node */
} placement;

/* No node takes fewer bytes than this, so each gets its own placement. */
enum { NODE_SPACING = sizeof(uint32_t) + sizeof(word_edge) };

static uint32_t edge_count(const word_graph *graph, uint32_t node) {
    return (uint32_t)(text_set_member(&graph->nodes, node).size / sizeof(word_edge));
}

/* The node that has just these edges, or 0. Most searches end at the first test, and spare a cache miss. */
static uint32_t find_node(const word_graph *graph, const placement *places, edge_range edges) {
    text wanted = text_between((const char *)edges.first, (const char *)edges.end);
    return places[edges.first->next / NODE_SPACING].first_tiles & tile_bit(edges.first->tile)
               ? (uint32_t)text_set_find(&graph->nodes, wanted)
               : 0;
}

/* The earliest host wins, which keeps most of the DAWG together at the start of the file. */
static void find_hosts(const word_graph *graph, placement *places) {
    for (uint32_t node = 0; (node = word_graph_next_node(graph, node)) != 0;) {
        const word_edge *first = word_graph_edges(graph, node).first;
        places[first->next / NODE_SPACING].first_tiles |= tile_bit(first->tile);
    }
    for (uint32_t node = 0; (node = word_graph_next_node(graph, node)) != 0;) {
        /* The longest is enough, since any shorter tail is also that node's. */
        uint32_t guest = 0;
        for (edge_range tail = word_graph_edges(graph, node); guest == 0 && ++tail.first < tail.end;)
            guest = find_node(graph, places, tail);
        if (guest != 0 && places[guest / NODE_SPACING].host == 0)
            places[guest / NODE_SPACING].host = node;
    }
}

static uint32_t index_of(const word_graph *graph, const placement *places, uint32_t node) {
    uint32_t host = node;
    while (places[host / NODE_SPACING].host != 0)
        host = places[host / NODE_SPACING].host;
    return places[host / NODE_SPACING].index + edge_count(graph, host) - edge_count(graph, node);
}

static uint32_t encode(const word_graph *graph, const placement *places, const word_edge *edge) {
    uint32_t tile = edge->tile == GADDAG_SEPARATOR ? 0 : edge->tile + 1U;
    return tile << KWG_TILE_SHIFT | (edge_ends_word(edge) ? KWG_ENDS_WORD : 0) |
           (edge->next != 0 ? index_of(graph, places, edge->next) : 0);
}

static bool lay_out(const word_graph *graph, word_edge dawg_root, placement *places, buffer *out,
                    tilesift_error *error) {
    find_hosts(graph, places);
    uint32_t size = KWG_ROOTS;
    for (uint32_t node = 0; (node = word_graph_next_node(graph, node)) != 0;) {
        places[node / NODE_SPACING].index = size;
        size += places[node / NODE_SPACING].host == 0 ? edge_count(graph, node) : 0;
    }
    if (!check_size(size, error))
        return false;
    little_endian_append(out, KWG_LAST_SIBLING | kwg_children(encode(graph, places, &dawg_root)));
    little_endian_append(out, KWG_LAST_SIBLING | kwg_children(encode(graph, places, &graph->root)));
    for (uint32_t node = 0; (node = word_graph_next_node(graph, node)) != 0;)
        for (edge_range edges = word_graph_edges(graph, node);
             places[node / NODE_SPACING].host == 0 && edges.first < edges.end; edges.first++)
            little_endian_append(out, encode(graph, places, edges.first) |
                                          (edges.first + 1 == edges.end ? KWG_LAST_SIBLING : 0));
    return buffer_check(out, error);
}

bool kwg_writer_finish(kwg_writer *self, unsigned threads, monitor *watcher, buffer *out,
                       tilesift_error *error) {
    word_graph graph = {0};
    bool built = add_paths(self, PATHS_OF_WORDS, &graph, threads, watcher, error);
    word_edge dawg_root = graph.root;
    built = built && add_all_prefixes(self, &graph, watcher, error) &&
            add_paths(self, PATHS_WITH_LINKS, &graph, threads, watcher, error);
    placement *places = built ? calloc(graph.nodes.members.size / NODE_SPACING + 1, sizeof *places) : NULL;
    bool done =
        built && (places != NULL ? lay_out(&graph, dawg_root, places, out, error) : error_memory(error));
    free(places);
    word_graph_free(&graph);
    kwg_writer_free(self);
    return done;
}

void kwg_writer_free(kwg_writer *self) {
    for (size_t tile = 0; tile < TILE_SET_MAX_TILES; tile++)
        buffer_free(&self->paths[tile]);
    self->word_count = 0;
}
