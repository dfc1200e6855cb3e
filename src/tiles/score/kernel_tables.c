#include "tiles/score/kernel_tables.h"

#include <stdlib.h>

#include "core/base/number.h"
#include "core/base/utf8.h"

typedef struct {
    kernel_tables *tables;
    const tile_set *set;
    const speller *speller;
    const tile_spelling *spellings;
    size_t spelling_count;
    /* Symbols are in code point order, so those of one or two bytes come first. */
    uint8_t symbol_code[SPELLER_CACHED];
    uint8_t tile_code[TILE_SET_MAX_TILES];
} builder;

/* Tiles that are alike to the kernel have the same number. */
static unsigned tile_likeness(const tile *self) {
    return (unsigned)(MIN(self->points, UINT8_MAX) << 8 | MIN(self->count, KERNEL_SCORED_TILES));
}

/* Puts tiles that are alike in one column of the table, so that its first row answers for all. Returns
 * whether the set fits, as nearly all do. */
static bool assign_tile_codes_by_column(builder *self, const tile_id *order) {
    unsigned column = 0;
    unsigned row = 1;
    for (size_t i = 0; i < self->set->size; i++, row++) {
        if (i > 0 && (row == TABLE_ROWS || tile_likeness(&self->set->tiles[order[i]]) !=
                                               tile_likeness(&self->set->tiles[order[i - 1]]))) {
            row = 1;
            if (++column == TABLE_ROW)
                return false;
        }
        self->tile_code[order[i]] = (uint8_t)(row * TABLE_ROW + column);
    }
    return true;
}

static void assign_tile_codes(builder *self) {
    tile_id order[TILE_SET_MAX_TILES];
    for (size_t id = 0; id < self->set->size; id++) {
        size_t place = id;
        for (; place > 0 &&
               tile_likeness(&self->set->tiles[order[place - 1]]) > tile_likeness(&self->set->tiles[id]);
             place--)
            order[place] = order[place - 1];
        order[place] = (tile_id)id;
    }
    self->tables->by_column = assign_tile_codes_by_column(self, order);
    for (size_t i = 0; !self->tables->by_column && i < self->set->size; i++)
        self->tile_code[order[i]] =
            CODE_FIRST_TILE + i < TABLE_SIZE ? (uint8_t)(CODE_FIRST_TILE + i) : CODE_DEFER;
}

static uint8_t code_of(const builder *self, symbol which) {
    return which < SPELLER_CACHED ? self->symbol_code[which] : CODE_DEFER;
}

static void set_code(builder *self, symbol which, uint8_t code) {
    if (which < SPELLER_CACHED)
        self->symbol_code[which] = code;
}

/* Of the spellings that start with a symbol, the shortest is the last. */
static const tile_spelling *spelling_of_one(const builder *self, symbol which) {
    const uint32_t *first = BUFFER_ITEMS(uint32_t, &self->speller->first) + which;
    return first[0] < first[1] && self->spellings[first[1] - 1].size == 1 ? &self->spellings[first[1] - 1]
                                                                          : NULL;
}

/* Marks the tiles with a spelling of one symbol that is also part of a longer spelling. */
static void find_tiles_in_groups(const builder *self, bool in_group[TILE_SET_MAX_TILES]) {
    for (const tile_spelling *at = self->spellings; at < self->spellings + self->spelling_count; at++) {
        for (size_t i = 0; i < at->size && at->size > 1; i++) {
            const tile_spelling *alone = spelling_of_one(self, at->symbols[i]);
            if (alone != NULL)
                in_group[alone->tile] = true;
        }
    }
}

/* A symbol gets a code if it spells a tile, or is early in a longer spelling without being a tile. Groups are
 * found by their codes, so a tile that can be part of one gives its code only to its own name. */
static void assign_symbol_codes(builder *self) {
    const tile_spelling *end = self->spellings + self->spelling_count;
    uint8_t next = CODE_FIRST_FREE;
    for (const tile_spelling *at = self->spellings; at < end; at++)
        for (size_t i = 0; i < MIN(at->size, 3U) && at->size > 1 && next < CODE_APOSTROPHE; i++)
            if (code_of(self, at->symbols[i]) == CODE_DEFER && spelling_of_one(self, at->symbols[i]) == NULL)
                set_code(self, at->symbols[i], next++);

    bool in_group[TILE_SET_MAX_TILES] = {0};
    find_tiles_in_groups(self, in_group);
    for (const tile_spelling *at = self->spellings; at < end; at++) {
        char written[UTF8_MAX_BYTES];
        size_t size = utf8_encode(BUFFER_ITEMS(int32_t, &self->speller->characters)[at->symbols[0]], written);
        bool is_name = text_equals((text){written, size}, text_of(self->set->tiles[at->tile].name));
        if (at->size == 1 && (is_name || !in_group[at->tile]))
            set_code(self, at->symbols[0], self->tile_code[at->tile]);
    }
}

static void add_group(builder *self, const tile_spelling *longer) {
    kernel_tables *tables = self->tables;
    letter_group group = {.size = (uint8_t)MIN(longer->size, sizeof group.codes)};
    group.tile = longer->size == group.size ? self->tile_code[longer->tile] : CODE_DEFER;
    for (size_t i = 0; i < group.size; i++) {
        group.codes[i] = code_of(self, longer->symbols[i]);
        if (group.codes[i] == CODE_DEFER) /* which defers any entry that could hold the group */
            return;
    }
    if (tables->group_count < KERNEL_MAX_GROUPS)
        tables->groups[tables->group_count++] = group;
    else
        set_code(self, longer->symbols[0], CODE_DEFER);
}

/* A later group overrides an earlier one that starts in the same place, so the longest go last. */
static void add_groups(builder *self) {
    enum { ANY_LONGER = 4 };
    for (size_t size = 2; size <= ANY_LONGER; size++)
        for (size_t i = 0; i < self->spelling_count; i++)
            if (MIN(self->spellings[i].size, (size_t)ANY_LONGER) == size)
                add_group(self, &self->spellings[i]);
}

/* Whether a character can stand anywhere in plain text. Its marks are among PLAIN_MARKS. */
static bool is_plain(int32_t character) {
    if (character >= 0x80)
        return character > 0xA0;
    return ascii_is_letter((char)character) || ascii_is_digit((char)character) ||
           (character != 0 && strchr("'./_&!()", character) != NULL);
}

static uint8_t character_code(const builder *self, int32_t character) {
    const folding *folded = &self->speller->cached[character];
    if (character == ' ' || character == '-')
        return folded->unspellable ? CODE_INNER : CODE_DEFER;
    if (!folded->stable || !is_plain(character))
        return CODE_DEFER;
    if (folded->unspellable)
        return character == '\'' ? CODE_APOSTROPHE : CODE_BAD;
    if (character == SHARP_S && folded->count == 2)
        self->tables->sharp_s_code = code_of(self, folded->symbols[0]);
    return folded->count == 1 || character == SHARP_S ? code_of(self, folded->symbols[0]) : CODE_DEFER;
}

static void add_lead(builder *self, int32_t character) {
    kernel_tables *tables = self->tables;
    uint8_t lead = (uint8_t)(0xC0 | character >> 6);
    if (character < 0x80 || character >= SPELLER_CACHED || tables->lead_count == KERNEL_MAX_LEADS ||
        memchr(tables->leads, lead, tables->lead_count) != NULL)
        return;
    byte_table *after = &tables->after_lead[tables->lead_count];
    for (int32_t second = 0; second < 64; second++)
        after->plain[second] = character_code(self, (character & ~63) | second);
    byte_table_finish(after, 64);
    tables->leads[tables->lead_count++] = lead;
}

static void fill_character_tables(builder *self) {
    for (int32_t character = 0; character < TABLE_SIZE; character++)
        self->tables->ascii.single.plain[character] = character_code(self, character);
    byte_table_finish(&self->tables->ascii.single, TABLE_SIZE);
    for (const tile *at = self->set->tiles; at < self->set->tiles + self->set->size; at++) {
        const char *cases[] = {at->lower, at->name};
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            for (const char *from = cases[i], *end = from + strlen(from); from < end;)
                add_lead(self, utf8_next(&from, end));
    }
    /* Lists in the Latin alphabet have accented words even if the tiles have none. */
    if (self->tables->ascii.single.plain['E'] >= CODE_FIRST_FREE)
        add_lead(self, 0xE9);
    compress_table_init(&self->tables->compress);
}

static void fill_tile_tables(const builder *self) {
    kernel_tables *tables = self->tables;
    for (size_t id = 0; id < self->set->size; id++) {
        if (self->tile_code[id] == CODE_DEFER)
            continue;
        tables->key_tiles.single.plain[self->tile_code[id]] = (uint8_t)(id + 1);
        unsigned code = tables->by_column ? self->tile_code[id] % (unsigned)TABLE_ROW : self->tile_code[id];
        tables->tiles.first.plain[code] = (uint8_t)MIN(self->set->tiles[id].count, KERNEL_SCORED_TILES);
        tables->tiles.second.plain[code] = (uint8_t)MIN(self->set->tiles[id].points, UINT8_MAX);
    }
    for (unsigned blanks = 0; blanks < TABLE_ROW; blanks++)
        tables->blank_points.plain[blanks] = (uint8_t)MIN(blanks * self->set->blank_points, UINT8_MAX);
    byte_table_finish(&tables->key_tiles.single, TABLE_SIZE);
    byte_table_finish(&tables->tiles.first, TABLE_SIZE);
    byte_table_finish(&tables->tiles.second, TABLE_SIZE);
    byte_table_finish(&tables->blank_points, TABLE_ROW);
    tables->blanks = (uint8_t)MIN(self->set->blanks, MAX_WORD_LENGTH);
}

bool kernel_tables_build(kernel_tables *tables, const tilesift_scorer *scorer) {
    tables->min_length = (uint8_t)scorer->min_length;
    tables->max_length = (uint8_t)scorer->max_length;
    builder self = {
        .tables = tables,
        .set = &scorer->set,
        .speller = &scorer->speller,
        .spellings = BUFFER_ITEMS(tile_spelling, &scorer->speller.spellings),
        .spelling_count = BUFFER_COUNT(tile_spelling, &scorer->speller.spellings),
    };
    for (size_t i = 0; i < COUNT_OF(tables->ordinals); i++)
        memset(tables->ordinals[i], (int)i + 1, sizeof tables->ordinals[i]);
    for (size_t length = 1; length <= KEY_MAX_SHORT; length++) {
        memset(tables->key_masks[length], UINT8_MAX, length);
        tables->key_masks[length][KEY_TAG] = (uint8_t)(TAG_SHORT_TILES + length);
    }
    assign_tile_codes(&self);
    assign_symbol_codes(&self);
    add_groups(&self);
    fill_character_tables(&self);
    fill_tile_tables(&self);
    return scorer->isa != ISA_PORTABLE ||
           (text_table_add_pairs(&tables->ascii) && text_table_add_pairs(&tables->key_tiles) &&
            twin_table_add_pairs(&tables->tiles, tables->by_column));
}

void kernel_tables_free(kernel_tables *tables) {
    free(tables->ascii.pairs);
    free(tables->key_tiles.pairs);
    free(tables->tiles.pairs);
}
