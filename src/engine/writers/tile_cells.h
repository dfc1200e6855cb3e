/* Printing a window of keys as the names of their tiles. */
#pragma once

#include "engine/columns/column.h"

/* A tile is simple if its name is plain, and one character of one or two bytes. */
enum { TILE_TABLE_ROWS = 4, TILE_NOT_SIMPLE = 0xFF };

/* Everything is indexed by a tile as a key has it. */
typedef struct {
    bool fits_tables;
    bool has_two_byte_tiles;
    bool has_other_tiles;
    byte_table first_bytes; /* or TILE_NOT_SIMPLE */
    byte_table second_bytes;
    const compress_table *compress;
    const tile_names *names;
} tile_printer;

/* `self` starts as zeros. */
void tile_printer_init(tile_printer *self, const tilesift_scorer *scorer);
/* Fills values->text and values->is_plain. Returns false if memory ran out. */
bool tile_printer_print(const tile_printer *self, isa which, column_values *values, size_t count);

typedef struct {
    /* Prints the keys whose tiles are simple, but for some long ones, and takes no account of blanks. Lists
     * the others in `others`, and returns how many; SIZE_MAX if memory ran out. */
    size_t (*print)(const tile_printer *self, column_values *values, size_t count, uint16_t *others);
} simple_tile_printer;

ISA_DECLARE(simple_tile_printer, simple_tile_printer);
