#include "reader/hunspell/length_bound.h"

#include <stdlib.h>

#include "core/base/number.h"
#include "core/base/utf8.h"
#include "io/text/unicode.h"

static bool symbol_follows_another(const speller *tiles, symbol wanted) {
    const tile_spelling *spellings = BUFFER_ITEMS(tile_spelling, &tiles->spellings);
    for (size_t i = 0; i < BUFFER_COUNT(tile_spelling, &tiles->spellings); i++)
        for (size_t place = 1; place < spellings[i].size; place++)
            if (spellings[i].symbols[place] == wanted)
                return true;
    return false;
}

/* Those that are trimmed, join the one before, or may be replaced by OCONV. */
static void find_characters_without_tiles(length_bound *self, const speller *tiles,
                                          const conversion *output) {
    self->trusts_other_characters = true;
    for (size_t i = 0; i < BUFFER_COUNT(int32_t, &tiles->characters); i++)
        self->trusts_other_characters &= !symbol_follows_another(tiles, (symbol)i);
    for (size_t character = 0; character < SPELLER_CACHED; character++) {
        const folding *folded = &tiles->cached[character];
        self->may_be_no_tile[character] =
            character == ' ' || character == '\t' || character == 0xA0 || !folded->stable ||
            (!folded->unspellable &&
             (folded->count == 0 || symbol_follows_another(tiles, folded->symbols[0])));
    }
    for (size_t member = 0; text_set_next(&output->patterns, &member);) {
        text pattern = text_set_member(&output->patterns, member);
        for (const char *at = pattern.data; at < text_end(pattern);) {
            int32_t character = utf8_next(&at, text_end(pattern));
            if (character >= 0 && character < SPELLER_CACHED)
                self->may_be_no_tile[character] = true;
            self->trusts_other_characters &= character < SPELLER_CACHED;
        }
    }
}

int64_t length_bound_of(const length_bound *self, text word) {
    enum { BYTE_ORDER_MARK = 0xFEFF };
    int64_t length = 0;
    for (const char *at = word.data; self->longest > 0 && at < text_end(word);) {
        int32_t character = utf8_next(&at, text_end(word));
        if (character >= SPELLER_CACHED)
            length += self->trusts_other_characters && character != BYTE_ORDER_MARK &&
                      unicode_is_stable(character) && !unicode_is_mark(character);
        else
            length += character >= 0 && !self->may_be_no_tile[character];
    }
    return length;
}

bool length_bound_init(length_bound *self, const rule_index *index, const speller *tiles, uint64_t longest,
                       tilesift_error *error) {
    const affix_table *table = index->table;
    size_t count = BUFFER_COUNT(affix_rule, &table->rules);
    if (longest == 0 || longest > INT32_MAX)
        return true;
    self->longest = (int64_t)longest;
    self->growths = calloc(count + 1, sizeof *self->growths);
    self->least_growths = calloc(count + 1, sizeof *self->least_growths);
    if (self->growths == NULL || self->least_growths == NULL)
        return error_memory(error);
    find_characters_without_tiles(self, tiles, &table->output);
    bool has_continuations = false;
    for (size_t i = 0; i < count; i++) {
        const affix_rule *rule = affixes_rule(table, i);
        uint32_t root = rule_index_root(index, rule->side, rule->flag);
        bool is_first = rule_index_at(index, rule_index_all(index, root).first) == i;
        int32_t growth = self->growths[i] =
            (int32_t)(length_bound_of(self, rule->add) - length_bound_of(self, rule->strip));
        self->least_growths[root] = is_first ? growth : MIN(self->least_growths[root], growth);
        self->most_shrinking[rule->side] = MIN(self->most_shrinking[rule->side], growth);
        has_continuations |= rule->continuations.count > 0;
    }
    if (!has_continuations)
        self->most_shrinking[table->twofold_side] = 0;
    return true;
}

void length_bound_free(length_bound *self) {
    free(self->growths);
    free(self->least_growths);
}
