#include "writers/tile_cells.h"

#include "base/number.h"

/* Characters of three bytes or more include the full-width forms that start a formula. */
static bool is_plain_name(text name) {
    for (size_t i = 0; i < name.size; i++) {
        uint8_t byte = (uint8_t)name.data[i];
        if (byte >= 0xE0 || (byte < 0x80 && !text_is_plain_ascii((text){name.data + i, 1})))
            return false;
    }
    return true;
}

static void add_to_tables(tile_printer *self, size_t tile, bool is_long) {
    const tile_text *name = &self->texts[false][tile];
    bool is_simple = name->is_plain && !is_long;
    self->first_bytes.plain[tile] = is_simple ? (uint8_t)name->bytes[0] : TILE_NOT_SIMPLE;
    self->second_bytes.plain[tile] = is_simple ? (uint8_t)name->bytes[1] : 0;
    self->has_two_byte_tiles |= is_simple && name->size > 1;
    self->has_other_tiles |= !is_simple;
}

bool tile_printer_init(tile_printer *self, const tilesift_scorer *scorer) {
    const tile_set *set = &scorer->set;
    buffer name = {0};
    for (size_t id = 0; id < set->size; id++) {
        for (size_t blank = 0; blank < 2; blank++) {
            tile_text *written = &self->texts[blank][id + 1];
            name.size = 0;
            tile_set_append_tile(set, (tile_id)id, blank, &name);
            memcpy(written->bytes, buffer_text(&name).data, name.size);
            written->size = (uint8_t)name.size;
            written->is_plain = is_plain_name(buffer_text(&name));
            self->longest = MAX(self->longest, name.size);
        }
        add_to_tables(self, id + 1, set->tiles[id].is_long);
    }
    self->fits_tables = set->size < (size_t)TILE_TABLE_ROWS * TABLE_ROW;
    self->compress = &scorer->tables.compress;
    byte_table_finish(&self->first_bytes, TILE_TABLE_ROWS * TABLE_ROW);
    byte_table_finish(&self->second_bytes, TILE_TABLE_ROWS * TABLE_ROW);
    bool made = !name.failed;
    buffer_free(&name);
    return made;
}

static bool print_tile_by_tile(const tile_printer *self, column_values *values, size_t i, uint64_t blanks) {
    enum { USUAL_WIDTH = 8 };
    text tiles = tile_key_content(&values->keys[i]);
    char *start = arena_take(&values->storage, tiles.size * self->longest + USUAL_WIDTH);
    char *to = start;
    bool is_plain = true;
    for (size_t place = 0; start != NULL && place < tiles.size; place++, blanks >>= 1) {
        const tile_text *name = &self->texts[blanks & 1][(uint8_t)tiles.data[place]];
        memcpy(to, name->bytes, USUAL_WIDTH);
        if (name->size > USUAL_WIDTH)
            memcpy(to, name->bytes, name->size);
        to += name->size;
        is_plain &= name->is_plain;
    }
    cell_set(values->text, i, text_between(start, to));
    values->is_plain[i] = is_plain;
    return start != NULL;
}

/* Where every tile has taken one byte, and the blanks will too, only those bytes need change. */
static bool mark_blanks(const tile_printer *self, column_values *values, size_t i, uint64_t blanks) {
    text tiles = tile_key_content(&values->keys[i]);
    char *printed = (char *)values->text->data[i];
    for (uint64_t left = blanks; left != 0; left &= left - 1) {
        size_t place = (size_t)__builtin_ctzll(left);
        const tile_text *name = &self->texts[true][(uint8_t)tiles.data[place]];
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
