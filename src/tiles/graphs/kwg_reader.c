#include "tiles/graphs/kwg_reader.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/number.h"
#include "core/base/utf8.h"
#include "io/codecs/little_endian.h"

struct kwg_reader {
    const uint8_t *nodes;
    size_t node_count;
    const speller *speller;
    text names[TILE_SET_MAX_TILES + 1]; /* by the graph's numbers */
    unsigned highest_used;
    bool tiles_can_join;
    spelling spelled;

    /* The walk stands at node path[depth - 1], or has ended if `depth` is 0. */
    size_t depth;
    uint32_t path[KWG_MAX_DEPTH];
    tile_id tiles[KWG_MAX_DEPTH];
    size_t ends[KWG_MAX_DEPTH + 1]; /* of each tile's name in `word`, after a 0 */
    char word[(KWG_MAX_DEPTH + 1) * TILE_NAME_CAPACITY];
};

static uint32_t node_at(const kwg_reader *self, size_t index) {
    return little_endian_read(self->nodes + index * sizeof(uint32_t));
}

static void learn_names(kwg_reader *self) {
    const speller *tiles = self->speller;
    for (size_t id = 0; id < tiles->tile_count; id++) {
        text name = self->names[id + 1] = text_of(tiles->names[id]);
        int32_t first = utf8_next(&name.data, text_end(name));
        self->tiles_can_join |= first >= SPELLER_CACHED || tiles->lone_tile[first] != id;
    }
}

enum { UNSEEN = 0, ON_THE_PATH = UINT16_MAX };

typedef struct {
    kwg_reader *reader;
    uint16_t *heights; /* for each list that has been checked, by its first node: its longest path */
    unsigned lowest_tile;
} checker;

static bool damaged(size_t index, const char *problem, tilesift_error *error) {
    return error_set(error, TILESIFT_BAD_INPUT,
                     "the word graph is damaged: node %zu %s; fetch or make it again", index, problem);
}

static bool check_node(const checker *self, size_t index, bool is_first, tilesift_error *error) {
    kwg_reader *reader = self->reader;
    if (index == reader->node_count)
        return damaged(index - 1, "has siblings past the end of the file, which may be cut short", error);
    uint32_t node = node_at(reader, index);
    reader->highest_used = MAX(reader->highest_used, kwg_tile(node));
    if (kwg_tile(node) < self->lowest_tile)
        return damaged(index, "has no tile", error);
    if (!is_first && kwg_tile(node) <= kwg_tile(node_at(reader, index - 1)))
        return damaged(index, "is out of order among its siblings", error);
    /* With such nodes, a walk could go on for ever between two words. */
    return (node & KWG_ENDS_WORD) || kwg_children(node) != 0 || damaged(index, "leads to no word", error);
}

/* Checks all that lies below node `parent`, which is `depth` tiles from a root, and each list only once. */
static bool check_children(const checker *self, size_t parent, unsigned depth, unsigned *height,
                           tilesift_error *error) {
    size_t first = kwg_children(node_at(self->reader, parent));
    *height = 0;
    if (first == 0)
        return true;
    if (first >= self->reader->node_count)
        return damaged(parent, "points past the end of the file, which may be cut short", error);
    if (self->heights[first] == ON_THE_PATH)
        return damaged(parent, "closes a cycle", error);
    *height = self->heights[first];
    if (depth + MAX(*height, 1) > KWG_MAX_DEPTH)
        return damaged(parent, "is on a cycle, or on a path of over 1000 tiles", error);
    if (*height != UNSEEN)
        return true;
    self->heights[first] = ON_THE_PATH;
    for (size_t index = first; index == first || !(node_at(self->reader, index - 1) & KWG_LAST_SIBLING);
         index++) {
        unsigned below = 0;
        if (!check_node(self, index, index == first, error) ||
            !check_children(self, index, depth + 1, &below, error))
            return false;
        *height = MAX(*height, below + 1);
    }
    self->heights[first] = (uint16_t)*height;
    return true;
}

static bool is_root(const kwg_reader *self, size_t index) {
    return index < self->node_count &&
           node_at(self, index) - kwg_children(node_at(self, index)) == KWG_LAST_SIBLING;
}

static bool check_graph(kwg_reader *self, tilesift_error *error) {
    /* A file with only a DAWG has an ordinary node after the first. */
    bool has_gaddag = self->node_count > 1 && kwg_tile(node_at(self, 1)) == 0;
    uint16_t *heights = calloc(self->node_count, sizeof *heights);
    if (heights == NULL)
        return error_memory(error);
    unsigned longest[KWG_ROOTS] = {0};
    bool sound = check_children(&(checker){self, heights, 1}, 0, 0, &longest[0], error) &&
                 (!has_gaddag || check_children(&(checker){self, heights, 0}, 1, 0, &longest[1], error));
    free(heights);
    if (sound && longest[0] == 0 && longest[1] > 0)
        return error_set(error, TILESIFT_BAD_INPUT,
                         "the word graph has a GADDAG but no DAWG; make it again with both");
    return sound &&
           (self->highest_used <= self->speller->tile_count ||
            error_set(error, TILESIFT_BAD_INPUT,
                      "the word graph uses tile %u, but the set has only %zu; give the set that it was "
                      "made for with --tiles",
                      self->highest_used, self->speller->tile_count));
}

enum { MAX_WORDS = 1000000000 };

/* Counts the words below `parent` in a sound graph, up to one over the limit. `counts` has each list that has
 * been counted, by its first node; none is without a word. */
static uint32_t count_words(const kwg_reader *self, uint32_t parent, uint32_t *counts) {
    size_t first = kwg_children(parent);
    if (first == 0 || counts[first] != 0)
        return counts[first];
    uint64_t count = 0;
    uint32_t node = 0;
    for (size_t index = first; !(node & KWG_LAST_SIBLING); index++) {
        node = node_at(self, index);
        count += count_words(self, node, counts) + ((node & KWG_ENDS_WORD) != 0);
    }
    return counts[first] = (uint32_t)MIN(count, MAX_WORDS + 1);
}

static bool check_word_count(const kwg_reader *self, tilesift_error *error) {
    uint32_t *counts = calloc(self->node_count, sizeof *counts);
    if (counts == NULL)
        return error_memory(error);
    uint32_t count = count_words(self, node_at(self, 0), counts);
    free(counts);
    return count <= MAX_WORDS ||
           error_set(error, TILESIFT_BAD_INPUT,
                     "the word graph holds over a billion words; check that it is the lexicon you meant");
}

static bool check_file(const kwg_reader *self, size_t size, tilesift_error *error) {
    if (self->node_count > 0 && !is_root(self, 0))
        return error_set(error, TILESIFT_BAD_INPUT,
                         "this is not a word graph, though it is named " KWG_EXTENSION
                         "; rename it, or make one with `tilesift pack --to kwg`");
    if (size > KWG_MAX_BYTES)
        return error_set(error, TILESIFT_BAD_INPUT,
                         "the file is larger than a word graph can be, 16 MiB; check that it is one");
    return (size > 0 && size % sizeof(uint32_t) == 0) ||
           error_set(error, TILESIFT_BAD_INPUT, "the word graph is %s; fetch or make it again",
                     size == 0 ? "an empty file" : "cut short within a node");
}

bool kwg_reader_open(text file, const speller *tiles, kwg_reader **opened, tilesift_error *error) {
    kwg_reader *self = *opened = calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error);
    self->nodes = (const uint8_t *)file.data;
    self->node_count = file.size / sizeof(uint32_t);
    self->speller = tiles;
    learn_names(self);
    if (!check_file(self, file.size, error) || !check_graph(self, error) || !check_word_count(self, error))
        return false;
    self->path[0] = kwg_children(node_at(self, 0));
    self->depth = self->path[0] != 0;
    return true;
}

void kwg_reader_free(kwg_reader *self) {
    if (self != NULL)
        spelling_free(&self->spelled);
    free(self);
}

void kwg_reader_describe(const kwg_reader *self, char *note, size_t capacity) {
    unsigned last = MAX(self->highest_used, 1);
    (void)snprintf(note, capacity, "a word graph, with its tiles 1 to %u as %s to %s", last,
                   self->names[1].data, self->names[last].data);
}

static bool check_spelling(kwg_reader *self, text word, tilesift_error *error) {
    size_t length = speller_spell(self->speller, word, &self->spelled) ? self->spelled.tiles.size : 0;
    size_t same = 0;
    while (same < MIN(length, self->depth) && spelling_tiles(&self->spelled)[same] == self->tiles[same])
        same++;
    if (same == self->depth)
        return true;
    return spelling_check(&self->spelled, error) &&
           error_set(error, TILESIFT_BAD_INPUT,
                     "as text, the word %.*s would not be spelled with the graph's tiles, from %s on; give "
                     "the set that the graph was made for with --tiles",
                     TEXT_SHOWN(word), self->names[self->tiles[same] + 1].data);
}

/* Goes on to the first child, or else to the next sibling of the deepest node that has one. */
static void advance(kwg_reader *self, uint32_t node) {
    if (kwg_children(node) != 0) {
        self->path[self->depth++] = kwg_children(node);
        return;
    }
    while (self->depth > 0 && (node_at(self, self->path[self->depth - 1]++) & KWG_LAST_SIBLING))
        self->depth--;
}

bool kwg_reader_next(kwg_reader *self, text *word, tilesift_error *error) {
    while (self->depth > 0) {
        size_t place = self->depth - 1;
        uint32_t node = node_at(self, self->path[place]);
        text name = self->names[kwg_tile(node)];
        memcpy(self->word + self->ends[place], name.data, TILE_NAME_CAPACITY);
        self->tiles[place] = (tile_id)(kwg_tile(node) - 1);
        *word = (text){self->word, self->ends[place + 1] = self->ends[place] + name.size};
        if ((node & KWG_ENDS_WORD) && self->tiles_can_join && !check_spelling(self, *word, error))
            return false;
        advance(self, node);
        if (node & KWG_ENDS_WORD)
            return true;
    }
    *word = text_of("");
    return true;
}
