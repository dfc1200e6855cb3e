/* A set of tiles with their counts and points, and its file format. */
#pragma once

#include "core/base/buffer.h"

enum {
    TILE_SET_MAX_TILES = 250,
    TILE_MAX_FIGURE = 1000, /* counts and points */
    TILE_NAME_CAPACITY = 48,
    TILE_ALSO_CAPACITY = 256
};

/* A tile's place in its set, which is alphabet order. */
typedef uint8_t tile_id;

typedef struct {
    char name[TILE_NAME_CAPACITY];  /* upper case */
    char lower[TILE_NAME_CAPACITY]; /* how a blank is written; `name` if it has no case of its own */
    char also[TILE_ALSO_CAPACITY];  /* other spellings, separated by spaces */
    bool is_long;                   /* more than one character */
    uint16_t count;
    uint16_t points;
} tile;

/* Plain data, which may be copied. */
typedef struct {
    size_t size;
    uint16_t blanks;
    uint16_t blank_points;
    bool turkish_case; /* the capital of i is İ */
    tile tiles[TILE_SET_MAX_TILES];
} tile_set;

/* `name` is a built-in set or a path. NULL is English. */
bool tile_set_load(tile_set *self, const char *name, tilesift_error *error);
/* `name`, or NULL if it is that of a built-in set. */
const char *tile_set_file(const char *name);
bool tile_set_parse(tile_set *self, text content, const char *file, tilesift_error *error);
/* Chooses each tile's `lower` anew. Without `turkish_case`, i goes to whichever of I and İ comes first. */
void tile_set_choose_lower_case(tile_set *self, bool turkish_case);
/* Appends a file that parses to the same set. */
void tile_set_write(const tile_set *self, buffer *out);

/* The tiles in the bag, blanks included. */
size_t tile_set_total(const tile_set *self);
/* Draws up to 64 tiles from the bag in turn. Returns a bit for each that has run out, and so takes a blank.
 */
uint64_t tile_set_draw(const tile_set *self, const tile_id *tiles, size_t count);
/* Appends a tile as it is written on a board: A, [CH], and a blank as a, [ch] or, with no case, [?']. */
void tile_set_append_tile(const tile_set *self, tile_id id, bool blank, buffer *out);
