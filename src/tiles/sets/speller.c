#include "tiles/sets/speller.h"

#include <stdlib.h>

#include "core/base/utf8.h"
#include "io/text/unicode.h"

static int compare_characters(const void *left, const void *right) {
    return *(const int32_t *)left - *(const int32_t *)right;
}

static int compare_spellings(const void *left_item, const void *right_item) {
    const tile_spelling *left = left_item;
    const tile_spelling *right = right_item;
    return left->symbols[0] != right->symbols[0] ? left->symbols[0] - right->symbols[0]
                                                 : right->size - left->size;
}

static bool add_symbol(const speller *self, int32_t character, folding *result) {
    const int32_t *all = BUFFER_ITEMS(int32_t, &self->characters);
    const int32_t *found =
        bsearch(&character, all, BUFFER_COUNT(int32_t, &self->characters), sizeof *all, compare_characters);
    if (found != NULL)
        result->symbols[result->count++] = (symbol)(found - all);
    return found != NULL;
}

static folding fold_character(const speller *self, int32_t character) {
    folding result = {0};
    for (;;) {
        int32_t upper = self->turkish_case && character == 'i' ? CAPITAL_DOTTED_I : unicode_upper(character);
        if (add_symbol(self, character, &result) || add_symbol(self, upper, &result))
            return result;
        int32_t simpler = unicode_base_letter(unicode_narrow(character));
        if (!self->fold || simpler == character)
            break;
        character = simpler;
    }
    const char *letters = self->fold ? unicode_ligature(character) : NULL;
    result.unspellable = letters == NULL && !(self->fold && unicode_is_mark(character));
    for (; letters != NULL && *letters != '\0'; letters++)
        result.unspellable |= !add_symbol(self, *letters, &result);
    return result;
}

static void for_each_spelling(speller *self, const tile_set *set, void (*visit)(speller *, text, tile_id)) {
    for (size_t id = 0; id < set->size; id++) {
        visit(self, text_of(set->tiles[id].name), (tile_id)id);
        text rest = text_of(set->tiles[id].also);
        for (text other; text_next_word(&rest, &other);)
            visit(self, other, (tile_id)id);
    }
}

static void collect_characters(speller *self, text written, tile_id id) {
    (void)id;
    for (const char *at = written.data; at < text_end(written);) {
        int32_t character = utf8_next(&at, text_end(written));
        buffer_append(&self->characters, &character, sizeof character);
    }
}

static void add_spelling(speller *self, text written, tile_id id) {
    tile_spelling added = {.symbols = (const symbol *)(void *)buffer_end(&self->symbols), .tile = id};
    for (const char *at = written.data; at < text_end(written); added.size++) {
        folding own = {0};
        add_symbol(self, utf8_next(&at, text_end(written)), &own);
        buffer_append(&self->symbols, own.symbols, sizeof(symbol));
    }
    buffer_append(&self->spellings, &added, sizeof added);
}

static void sort_and_drop_repeats(buffer *characters) {
    int32_t *items = BUFFER_ITEMS(int32_t, characters);
    size_t kept = 0;
    qsort(items, BUFFER_COUNT(int32_t, characters), sizeof *items, compare_characters);
    for (size_t i = 0; i < BUFFER_COUNT(int32_t, characters); i++)
        if (kept == 0 || items[kept - 1] != items[i])
            items[kept++] = items[i];
    characters->size = kept * sizeof *items;
}

static void index_spellings(speller *self) {
    tile_spelling *spellings = BUFFER_ITEMS(tile_spelling, &self->spellings);
    size_t count = BUFFER_COUNT(tile_spelling, &self->spellings);
    qsort(spellings, count, sizeof *spellings, compare_spellings);
    uint32_t place = 0;
    for (size_t first = 0; first <= BUFFER_COUNT(int32_t, &self->characters); first++) {
        while (place < count && spellings[place].symbols[0] < first)
            place++;
        buffer_append(&self->first, &place, sizeof place);
    }
}

static tile_id find_lone_tile(const speller *self, const folding *folded) {
    if (!folded->stable || folded->unspellable || folded->count != 1)
        return NO_LONE_TILE;
    const uint32_t *first = BUFFER_ITEMS(uint32_t, &self->first) + folded->symbols[0];
    const tile_spelling *longest = BUFFER_ITEMS(tile_spelling, &self->spellings) + first[0];
    return first[0] < first[1] && longest->size == 1 ? longest->tile : NO_LONE_TILE;
}

bool speller_init(speller *self, const tile_set *set, bool fold, tilesift_error *error) {
    *self = (speller){.tile_count = set->size, .fold = fold, .turkish_case = set->turkish_case};
    for (size_t id = 0; id < set->size; id++)
        memcpy(self->names[id], set->tiles[id].name, TILE_NAME_CAPACITY);
    for_each_spelling(self, set, collect_characters);
    /* The spellings point into `symbols`, so it must not move. */
    if (!buffer_reserve(&self->characters, 0) || !buffer_reserve(&self->symbols, self->characters.size))
        return error_memory(error);
    sort_and_drop_repeats(&self->characters);
    for_each_spelling(self, set, add_spelling);
    if (!buffer_reserve(&self->spellings, 0))
        return error_memory(error);
    index_spellings(self);
    if (!buffer_check(&self->first, error))
        return false;
    for (int32_t character = 0; character < SPELLER_CACHED; character++) {
        self->cached[character] = fold_character(self, character);
        self->cached[character].stable = unicode_is_stable(character);
        self->lone_tile[character] = find_lone_tile(self, &self->cached[character]);
    }
    return true;
}

void speller_free(speller *self) {
    buffer_free(&self->characters);
    buffer_free(&self->symbols);
    buffer_free(&self->spellings);
    buffer_free(&self->first);
}

typedef enum { FOLDED, UNSPELLABLE, NEEDS_NORMALISING } fold_result;

static symbol *put_folding(symbol *to, const folding *folded) {
    memcpy(to, folded->symbols, sizeof folded->symbols);
    return to + folded->count;
}

/* Nearly every entry is in NFC already, and of characters that the cache holds. */
static fold_result fold_directly(const speller *self, text entry, symbol **to) {
    bool unspellable = false;
    for (const char *at = entry.data, *end = text_end(entry); at < end;) {
        uint32_t character = (uint32_t)utf8_next(&at, end);
        if (character >= SPELLER_CACHED || !self->cached[character].stable)
            return NEEDS_NORMALISING;
        unspellable |= self->cached[character].unspellable;
        *to = put_folding(*to, &self->cached[character]);
    }
    return unspellable ? UNSPELLABLE : FOLDED;
}

static folding folding_of(const speller *self, int32_t character) {
    return character < SPELLER_CACHED ? self->cached[character] : fold_character(self, character);
}

static fold_result fold_normalised(const speller *self, text entry, buffer *characters, symbol **to) {
    if (!unicode_normalise(entry, characters))
        return UNSPELLABLE;
    for (size_t i = 0; i < BUFFER_COUNT(int32_t, characters); i++) {
        int32_t character = BUFFER_ITEMS(int32_t, characters)[i];
        folding folded = folding_of(self, character);
        if (folded.unspellable)
            return UNSPELLABLE;
        *to = put_folding(*to, &folded);
    }
    return FOLDED;
}

static const tile_spelling *longest_spelling(const speller *self, const symbol *at, const symbol *end) {
    const tile_spelling *spellings = BUFFER_ITEMS(tile_spelling, &self->spellings);
    const uint32_t *first = BUFFER_ITEMS(uint32_t, &self->first) + *at;
    for (const tile_spelling *candidate = spellings + first[0]; candidate < spellings + first[1]; candidate++)
        if (candidate->size == 1 || (candidate->size <= end - at &&
                                     memcmp(candidate->symbols, at, candidate->size * sizeof *at) == 0))
            return candidate;
    return NULL;
}

/* Most entries have one tile for each character, and take this one pass. */
static bool spell_lone_tiles(const speller *self, text entry, buffer *tiles) {
    tile_id *to = BUFFER_ITEMS(tile_id, tiles);
    for (const char *at = entry.data, *end = text_end(entry); at < end; to++) {
        uint32_t character = (uint32_t)utf8_next(&at, end);
        if (character >= SPELLER_CACHED || self->lone_tile[character] == NO_LONE_TILE)
            return false;
        *to = self->lone_tile[character];
    }
    tiles->size = (size_t)(to - BUFFER_ITEMS(tile_id, tiles));
    return true;
}

bool speller_spell(const speller *self, text entry, spelling *result) {
    /* No character gives more symbols than it has bytes; twice that leaves room for whole foldings. */
    size_t most = 2 * entry.size;
    result->tiles.size = 0;
    if (!buffer_reserve(&result->symbols, most * sizeof(symbol)) || !buffer_reserve(&result->tiles, most))
        return false;
    if (spell_lone_tiles(self, entry, &result->tiles))
        return true;
    symbol *start = BUFFER_ITEMS(symbol, &result->symbols);
    symbol *end = start;
    fold_result folded = fold_directly(self, entry, &end);
    if (folded == NEEDS_NORMALISING) {
        end = start;
        folded = fold_normalised(self, entry, &result->characters, &end);
    }
    if (folded != FOLDED)
        return false;
    tile_id *to = BUFFER_ITEMS(tile_id, &result->tiles);
    for (const symbol *at = start; at < end;) {
        const tile_spelling *match = longest_spelling(self, at, end);
        if (match == NULL)
            return false;
        *to++ = match->tile;
        at += match->size;
    }
    result->tiles.size = (size_t)(to - spelling_tiles(result));
    return true;
}

/* Most such entries have characters that are each a tile, and then one that no tile has. Returns 0 for
 * others. */
static int32_t find_after_lone_tiles(const speller *self, text entry) {
    for (const char *at = entry.data, *end = text_end(entry); at < end;) {
        uint32_t character = (uint32_t)utf8_next(&at, end);
        if (character >= SPELLER_CACHED)
            return 0;
        if (self->lone_tile[character] != NO_LONE_TILE)
            continue;
        /* A mark after it could join it. */
        bool stands_alone = self->cached[character].stable && (at == end || (uint8_t)*at < 0x80);
        return stands_alone && self->cached[character].unspellable ? (int32_t)character : 0;
    }
    return 0;
}

static text valid_start(text entry) {
    const char *end = entry.data;
    for (const char *at = end; at < text_end(entry) && utf8_next(&at, text_end(entry)) != UTF8_INVALID;)
        end = at;
    return text_between(entry.data, end);
}

int32_t speller_find_bad_character(const speller *self, text entry, spelling *space) {
    int32_t found = find_after_lone_tiles(self, entry);
    if (found != 0)
        return found;
    if (!buffer_reserve(&space->symbols, 2 * entry.size * sizeof(symbol)) ||
        !unicode_normalise(valid_start(entry), &space->characters))
        return UTF8_REPLACEMENT;
    const int32_t *characters = BUFFER_ITEMS(int32_t, &space->characters);
    size_t count = BUFFER_COUNT(int32_t, &space->characters);
    symbol *start = BUFFER_ITEMS(symbol, &space->symbols);
    symbol *end = start;
    for (size_t i = 0; i < count && !folding_of(self, characters[i]).unspellable; i++)
        end = put_folding(end, (folding[]){folding_of(self, characters[i])});
    /* Spelling may stop sooner, at a letter that the set has only within a longer tile. */
    const symbol *stop = start;
    for (const tile_spelling *match; stop < end && (match = longest_spelling(self, stop, end)) != NULL;)
        stop += match->size;
    for (size_t i = 0; i < count; i++) {
        folding folded = folding_of(self, characters[i]);
        start += folded.count;
        if (folded.unspellable || start > stop)
            return characters[i];
    }
    return UTF8_REPLACEMENT;
}

void spelling_free(spelling *self) {
    buffer_free(&self->tiles);
    buffer_free(&self->characters);
    buffer_free(&self->symbols);
}
