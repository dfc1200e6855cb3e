/* A radix sort of the words visits the nodes of their trie from the leaves up. Storing each node only if it
 * is new gives the minimal graph in that same pass. */
#include "game/lexicon.h"

#include <inttypes.h>

#include "base/hash.h"
#include "files/input_file.h"
#include "lists/each_entry.h"

enum { WORD_END = 0, FEW_WORDS = 24 };

typedef struct {
    lexicon *built;
    const speller *speller;
    size_t longest;
    spelling spelled;
    buffer letters; /* each word as its tiles plus 1, and then WORD_END */
    buffer starts;  /* uint32_t */
    uint32_t *spare;
    uint64_t left_out;
} builder;

static bool add_entry(void *context, text entry, tilesift_error *error) {
    builder *self = context;
    self->built->checksum = hash_add(hash_add(self->built->checksum, entry), text_of("\n"));
    if (!speller_spell(self->speller, entry, &self->spelled) || self->spelled.tiles.size < 2 ||
        self->spelled.tiles.size > self->longest) {
        self->left_out++;
        return spelling_check(&self->spelled, error);
    }
    size_t length = self->spelled.tiles.size;
    if (self->letters.size > UINT32_MAX - length || !buffer_reserve(&self->letters, length + 1))
        return error_memory(error);
    buffer_append(&self->starts, &(uint32_t){(uint32_t)self->letters.size}, sizeof(uint32_t));
    for (size_t i = 0; i < length; i++)
        buffer_end(&self->letters)[i] = (char)(spelling_tiles(&self->spelled)[i] + 1);
    buffer_end(&self->letters)[length] = WORD_END;
    self->letters.size += length + 1;
    return buffer_check(&self->starts, error);
}

static void sort_by_letter(const builder *self, const uint8_t *letters, uint32_t *words, size_t count) {
    if (count <= FEW_WORDS) {
        for (size_t i = 1; i < count; i++) {
            uint32_t moved = words[i];
            size_t place = i;
            for (; place > 0 && letters[words[place - 1]] > letters[moved]; place--)
                words[place] = words[place - 1];
            words[place] = moved;
        }
        return;
    }
    uint32_t places[TILE_SET_MAX_TILES + 2] = {0};
    for (size_t i = 0; i < count; i++)
        places[letters[words[i]] + 1]++;
    for (size_t letter = 1; letter < COUNT_OF(places); letter++)
        places[letter] += places[letter - 1];
    for (size_t i = 0; i < count; i++)
        self->spare[places[letters[words[i]]]++] = words[i];
    memcpy(words, self->spare, count * sizeof *words);
}

/* Returns the edge that leads to words which share their first `depth` tiles, without its own tile. */
static word_edge build_node(builder *self, uint32_t *words, size_t count, size_t depth) {
    enum { FURTHEST = 1 << (LENGTH_BITS - 1) };
    const uint8_t *letters = (const uint8_t *)self->letters.data + depth;
    word_edge edges[TILE_SET_MAX_TILES];
    word_edge leading = {0};
    size_t edge_count = 0;
    sort_by_letter(self, letters, words, count);
    for (size_t start = 0, end = 0; start < count; start = end) {
        uint8_t letter = letters[words[start]];
        while (end < count && letters[words[end]] == letter)
            end++;
        if (letter == WORD_END) {
            leading.lengths |= 1;
            continue;
        }
        word_edge *edge = &edges[edge_count++];
        *edge = build_node(self, words + start, end - start, depth + 1);
        edge->tile = (uint16_t)(letter - 1);
        leading.next_tiles |= tile_bit(edge->tile);
        leading.lengths |= (uint16_t)(edge->lengths << 1 | (edge->lengths & FURTHEST));
    }
    bool added = false;
    if (edge_count > 0)
        leading.next = (uint32_t)text_set_add(
            &self->built->nodes, (text){(const char *)edges, edge_count * sizeof *edges}, &added);
    return leading;
}

static bool build_graph(builder *self, const char *name, tilesift_error *error) {
    if (self->starts.size == 0)
        return error_input(
            error, name, 0,
            "the lexicon has no word that these tiles spell and this board fits; check --tiles");
    buffer spare = {0};
    if (!buffer_reserve(&spare, self->starts.size))
        return error_memory(error);
    self->spare = BUFFER_ITEMS(uint32_t, &spare);
    self->built->root =
        build_node(self, BUFFER_ITEMS(uint32_t, &self->starts), BUFFER_COUNT(uint32_t, &self->starts), 0);
    buffer_free(&spare);
    return buffer_check(&self->built->nodes.members, error) &&
           (self->built->nodes.members.size <= UINT32_MAX || error_memory(error));
}

bool lexicon_load(lexicon *self, const char *path, const tile_set *set, list_settings settings,
                  size_t longest, const monitor *watcher, tilesift_error *error) {
    *self = (lexicon){.checksum = HASH_START};
    builder words = {.built = self, .speller = settings.speller, .longest = longest};
    code_page fallback;
    settings.fallback = settings.encoding == NULL ? &fallback : NULL;
    bool loaded = tile_set_choose_code_page(set, &fallback, error) &&
                  list_each_entry(path, settings, watcher, add_entry, &words, error) &&
                  build_graph(&words, input_name(path), error);
    if (loaded && words.left_out > 0)
        monitor_notice(watcher,
                       "note: %s: left out %" PRIu64 " %s that cannot be spelled or laid on this board",
                       input_name(path), words.left_out, words.left_out == 1 ? "entry" : "entries");
    spelling_free(&words.spelled);
    buffer_free(&words.letters);
    buffer_free(&words.starts);
    if (!loaded)
        lexicon_free(self);
    return loaded;
}

void lexicon_free(lexicon *self) {
    text_set_free(&self->nodes);
    *self = (lexicon){0};
}
