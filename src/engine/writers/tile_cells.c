#include "engine/writers/tile_cells.h"

static void add_to_tables(tile_printer *self, size_t tile, bool is_long) {
    const tile_text *name = &self->names->texts[false][tile];
    bool is_simple = name->is_plain && !is_long;
    self->first_bytes.plain[tile] = is_simple ? (uint8_t)name->bytes[0] : TILE_NOT_SIMPLE;
    self->second_bytes.plain[tile] = is_simple ? (uint8_t)name->bytes[1] : 0;
    self->has_two_byte_tiles |= is_simple && name->size > 1;
    self->has_other_tiles |= !is_simple;
}

void tile_printer_init(tile_printer *self, const tilesift_scorer *scorer) {
    const tile_set *set = &scorer->set;
    self->names = &scorer->names;
    for (size_t id = 0; id < set->size; id++)
        add_to_tables(self, id + 1, set->tiles[id].is_long);
    self->fits_tables = set->size < (size_t)TILE_TABLE_ROWS * TABLE_ROW;
    self->compress = &scorer->tables.compress;
    byte_table_finish(&self->first_bytes, TILE_TABLE_ROWS * TABLE_ROW);
    byte_table_finish(&self->second_bytes, TILE_TABLE_ROWS * TABLE_ROW);
}

static bool print_tile_by_tile(const tile_printer *self, column_values *values, size_t i, uint64_t blanks) {
    text tiles = tile_key_content(&values->keys[i]);
    char *start = arena_take(&values->storage, tiles.size * self->names->longest + TILE_NAMES_SLACK);
    if (start == NULL)
        return false;
    values->is_plain[i] = true;
    cell_set(values->text, i,
             text_between(start, tile_names_print(self->names, tiles, blanks, start, &values->is_plain[i])));
    return true;
}

/* Where every tile has taken one byte, and the blanks will too, only those bytes need change. */
static bool mark_blanks(const tile_printer *self, column_values *values, size_t i, uint64_t blanks) {
    text tiles = tile_key_content(&values->keys[i]);
    char *printed = (char *)values->text->data[i];
    for (uint64_t left = blanks; left != 0; left &= left - 1) {
        size_t place = (size_t)__builtin_ctzll(left);
        const tile_text *name = &self->names->texts[true][(uint8_t)tiles.data[place]];
        if (name->size != 1 || values->text->size[i] != tiles.size)
            return print_tile_by_tile(self, values, i, blanks);
        printed[place] = name->bytes[0];
    }
    return true;
}

bool tile_printer_print(const tile_printer *self, isa which, column_values *values, size_t count) {
    uint16_t others[WINDOW_ROWS];
    memset(values->is_plain, true, count);
    size_t other_count = self->fits_tables
                             ? ISA_CHOOSE(simple_tile_printer, which)->print(self, values, count, others)
                             : count;
    bool printed = other_count != SIZE_MAX;
    for (size_t i = 0; printed && i < other_count; i++)
        printed = print_tile_by_tile(self, values, self->fits_tables ? others[i] : i, 0);
    for (size_t i = 0; printed && i < values->blanked_count; i++)
        printed = mark_blanks(self, values, values->blanked[i].place, values->blanked[i].tiles);
    return printed;
}
