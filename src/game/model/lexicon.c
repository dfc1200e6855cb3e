#include "game/model/lexicon.h"

#include <inttypes.h>

#include "core/base/hash.h"
#include "io/files/input_file.h"
#include "io/text/unicode.h"

typedef struct {
    lexicon *built;
    const speller *speller;
    size_t longest;
    bool lowercase_only;
    spelling spelled;
    buffer paths;
    uint64_t left_out;
} builder;

static bool add_entry(void *context, text entry, tilesift_error *error) {
    builder *self = context;
    if (self->lowercase_only && unicode_has_upper_case(entry))
        return true;
    self->built->checksum = hash_add(hash_add(self->built->checksum, entry), text_of("\n"));
    if (!speller_spell(self->speller, entry, &self->spelled) || self->spelled.tiles.size < 2 ||
        self->spelled.tiles.size > self->longest) {
        self->left_out++;
        return spelling_check(&self->spelled, error);
    }
    size_t length = self->spelled.tiles.size;
    if (self->paths.size > UINT32_MAX - length || !buffer_reserve(&self->paths, length + 1))
        return error_memory(error);
    for (size_t i = 0; i < length; i++)
        buffer_end(&self->paths)[i] = (char)(spelling_tiles(&self->spelled)[i] + 1);
    buffer_end(&self->paths)[length] = '\0';
    self->paths.size += length + 1;
    return true;
}

static bool build_graph(const builder *self, const char *name, tilesift_error *error) {
    if (self->paths.size == 0)
        return error_input(
            error, name, 0,
            "the lexicon has no word that these tiles spell and this board fits; check --tiles%s",
            self->lowercase_only ? " and --lowercase-only" : "");
    return word_graph_build(&self->built->graph, buffer_text(&self->paths), PATHS_OF_WORDS, error);
}

bool lexicon_build(lexicon *self, entry_source source, const speller *tiles, size_t longest,
                   const monitor *watcher, tilesift_error *error) {
    *self = (lexicon){.checksum = HASH_START};
    builder words = {
        .built = self, .speller = tiles, .longest = longest, .lowercase_only = source.lowercase_only};
    const char *name = input_name(source.path);
    bool loaded =
        source.visit(source.context, (entry_visitor){.take = add_entry, .context = &words}, error) &&
        build_graph(&words, name, error);
    if (loaded && words.left_out > 0)
        monitor_notice(watcher,
                       "note: %s: left out %" PRIu64 " %s that cannot be spelled or laid on this board", name,
                       words.left_out, words.left_out == 1 ? "entry" : "entries");
    spelling_free(&words.spelled);
    buffer_free(&words.paths);
    if (!loaded)
        lexicon_free(self);
    return loaded;
}

void lexicon_free(lexicon *self) {
    word_graph_free(&self->graph);
    alphagram_table_free(&self->alphagrams);
    *self = (lexicon){0};
}
