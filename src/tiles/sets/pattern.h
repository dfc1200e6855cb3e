/* Tiles as they are typed in a rack or a pattern: letters in any case, ? and * and {AEIOU}, with spaces or
 * [CH] to say where a tile ends. */
#pragma once

#include "tiles/sets/speller.h"
#include "tiles/sets/tile_class.h"

typedef enum {
    ELEMENT_TILE = 0,
    ELEMENT_ANY_TILE = 1,  /* ? */
    ELEMENT_ANY_TILES = 2, /* * */
    ELEMENT_CLASS = 4,     /* {AEIOU} */
    EVERY_ELEMENT = 7
} element_kind;

typedef struct {
    element_kind kind;
    tile_class tiles; /* that can stand here */
} pattern_element;

typedef struct {
    const char *option;
    unsigned allowed;    /* the kinds of element, as bits */
    const char *example; /* of a right value, for errors */
} pattern_form;

/* Appends a pattern_element for each that is typed. */
bool pattern_parse(const speller *tiles, text typed, const pattern_form *form, buffer *out,
                   tilesift_error *error);

enum { MAX_ELEMENTS = TILE_MAX_FIGURE };

/* The same into an empty buffer, but it wants 1 to MAX_ELEMENTS. */
bool pattern_parse_some(const speller *tiles, text typed, const pattern_form *form, buffer *out,
                        tilesift_error *error);

static inline const pattern_element *pattern_begin(const buffer *pattern) {
    return (const pattern_element *)(const void *)buffer_text(pattern).data;
}

static inline const pattern_element *pattern_end(const buffer *pattern) {
    return (const pattern_element *)(const void *)text_end(buffer_text(pattern));
}

/* The number of its elements of one kind. */
size_t pattern_count(const buffer *pattern, element_kind kind);
/* The tiles of `word` are as a key has them. */
bool pattern_matches(const buffer *pattern, text word);
