/* Spelling text into tiles: normalise it, fold each character into the set's own, take the longest spellings.
 */
#pragma once

#include "tiles/sets/tile_set.h"

/* A character that occurs in the set's spellings, numbered in code point order. */
typedef uint16_t symbol;

enum { FOLD_MAX_SYMBOLS = 3, SPELLER_CACHED = 0x800, NO_LONE_TILE = UINT8_MAX };

/* What one character of an entry turns into. */
typedef struct {
    symbol symbols[FOLD_MAX_SYMBOLS];
    uint8_t count;
    bool unspellable : 1;
    bool stable : 1; /* normalising cannot change it */
} folding;

typedef struct {
    const symbol *symbols;
    uint16_t size;
    tile_id tile;
} tile_spelling;

typedef struct speller {
    size_t tile_count;
    char names[TILE_SET_MAX_TILES][TILE_NAME_CAPACITY];
    bool fold;
    bool turkish_case;
    buffer characters; /* int32_t, for each symbol */
    buffer symbols;    /* what the spellings point into */
    buffer spellings;  /* tile_spelling, by first symbol and then longest first */
    buffer first;      /* uint32_t, for each symbol and one more: where its spellings start */
    folding cached[SPELLER_CACHED];
    tile_id lone_tile[SPELLER_CACHED]; /* what a character is, if that does not depend on those after it */
} speller;

/* One thread's working space, and the result. Zeroed, it is ready. */
typedef struct {
    buffer tiles; /* tile_id */
    buffer characters;
    buffer symbols;
} spelling;

/* Without `fold`, only the case of a character may change. */
bool speller_init(speller *self, const tile_set *set, bool fold, tilesift_error *error);
void speller_free(speller *self);

/* Fills result->tiles. Returns false if the entry cannot be spelled, or if memory ran out. */
bool speller_spell(const speller *self, text entry, spelling *result);

/* The first character at which an entry that cannot be spelled goes wrong; U+FFFD for a byte that is not
 * UTF-8. `space` is overwritten, and must be checked for lack of memory. */
int32_t speller_find_bad_character(const speller *self, text entry, spelling *space);

static inline bool spelling_check(const spelling *self, tilesift_error *error) {
    return !(self->tiles.failed || self->characters.failed || self->symbols.failed) || error_memory(error);
}

static inline const tile_id *spelling_tiles(const spelling *self) {
    return BUFFER_ITEMS(const tile_id, &self->tiles);
}

void spelling_free(spelling *self);
