#include "tiles/sets/tile_set.h"

#include <stdio.h>

#include "core/base/embedded.h"
#include "core/base/escape.h"
#include "core/base/utf8.h"
#include "io/tables/table.h"
#include "io/text/text_file.h"
#include "io/text/unicode.h"
#include "tiles/sets/engine_tiles.h"

enum { COLUMN_TILE, COLUMN_COUNT, COLUMN_POINTS, COLUMN_LOWER, COLUMN_ALSO };

static bool has_spelling(const tile *self, text spelling) {
    text rest = text_of(self->also);
    for (text other; text_next_word(&rest, &other);)
        if (text_equals(other, spelling))
            return true;
    return text_equals(text_of(self->name), spelling);
}

/* Checks a spelling of the tile that is about to join `self`. */
static bool check_spelling(const tile_set *self, text spelling, tilesift_error *error) {
    for (const char *at = spelling.data; at < text_end(spelling);) {
        int32_t character = utf8_next(&at, text_end(spelling));
        if (utf8_sanitise(character) == UTF8_REPLACEMENT || character == 0xA0 ||
            (character < 0x80 && strchr(" \t?[]", character) != NULL))
            return error_set(error, TILESIFT_BAD_INPUT,
                             "'%.*s' cannot spell a tile; leave out spaces, control "
                             "characters, ? and square brackets",
                             TEXT_SHOWN(spelling));
    }
    for (size_t i = 0; i < self->size; i++)
        if (has_spelling(&self->tiles[i], spelling))
            return error_set(error, TILESIFT_BAD_INPUT,
                             "'%.*s' already spells the tile %s; list each tile and spelling once",
                             TEXT_SHOWN(spelling), self->tiles[i].name);
    return true;
}

static bool copy_normalised(char *to, size_t capacity, text value, int32_t (*change)(int32_t),
                            tilesift_error *error) {
    buffer normal = {0};
    bool valid = value.size <= 4 * capacity && unicode_append_normalised(&normal, value, change) &&
                 normal.size < capacity;
    if (valid)
        *(char *)mempcpy(to, buffer_text(&normal).data, normal.size) = '\0';
    else if (buffer_check(&normal, error))
        error_set(error, TILESIFT_BAD_INPUT, "'%.*s' takes over %zu bytes; shorten it", TEXT_SHOWN(value),
                  capacity - 1);
    buffer_free(&normal);
    return valid;
}

static bool read_figure(text cell, const char *column, uint16_t *figure, tilesift_error *error) {
    uint64_t number = 0;
    if (!table_number(cell, TILE_MAX_FIGURE, &number))
        return error_set(error, TILESIFT_BAD_INPUT,
                         "'%.*s' is no good as %s; give a whole number from 0 to %d", TEXT_SHOWN(cell),
                         column, TILE_MAX_FIGURE);
    *figure = (uint16_t)number;
    return true;
}

/* A lower case that the speller finds by itself is left out. As a spelling, c would keep Ch from being CH. */
static bool add_lower_as_spelling(tile *self, text cell, tilesift_error *error) {
    char lower[TILE_NAME_CAPACITY];
    if (!copy_normalised(lower, sizeof lower, cell, NULL, error))
        return false;
    if (lower[0] == '\0' || unicode_equals_ignore_case(text_of(lower), text_of(self->name)) ||
        has_spelling(self, text_of(lower)))
        return true;
    size_t used = strlen(self->also);
    size_t room = sizeof self->also - used;
    return (size_t)snprintf(self->also + used, room, "%s%s", used > 0 ? " " : "", lower) < room ||
           error_set(error, TILESIFT_BAD_INPUT, "the spellings of %s take over %zu bytes; remove some",
                     self->name, sizeof self->also - 1);
}

static bool add_tile(tile_set *self, const text *cells, tile added, tilesift_error *error) {
    if (self->size == TILE_SET_MAX_TILES)
        return error_set(error, TILESIFT_BAD_INPUT, "a set may have at most %d tiles; remove some",
                         TILE_SET_MAX_TILES);
    if (!copy_normalised(added.name, sizeof added.name, cells[COLUMN_TILE], unicode_upper, error) ||
        !copy_normalised(added.also, sizeof added.also, cells[COLUMN_ALSO], NULL, error) ||
        !add_lower_as_spelling(&added, cells[COLUMN_LOWER], error) ||
        !check_spelling(self, text_of(added.name), error))
        return false;
    if (added.name[0] == '\0')
        return error_set(error, TILESIFT_BAD_INPUT,
                         "the row has no tile; write its letters, or ? for the blank");
    text rest = text_of(added.also);
    for (text spelling; text_next_word(&rest, &spelling);)
        if (!check_spelling(self, spelling, error))
            return false;
    added.is_long = text_count_characters(text_of(added.name)) > 1;
    self->tiles[self->size++] = added;
    return true;
}

/* What must be known of a whole file to tell what a row is. */
typedef struct {
    uint64_t last_line;
    bool has_question_mark;
} file_survey;

/* Reads a copy of a table that has just been opened. */
static bool survey_rows(table rows, file_survey *found, tilesift_error *error) {
    table_step step;
    for (*found = (file_survey){0}; (step = table_next(&rows, error)) == TABLE_ROW_READ;
         found->last_line = rows.line)
        found->has_question_mark |= text_equals_ignore_case(rows.cells[COLUMN_TILE], "?");
    table_close(&rows);
    return step == TABLE_ENDED;
}

static bool add_row(tile_set *self, const text *cells, file_survey survey, bool *has_blank,
                    tilesift_error *error) {
    tile added = {0};
    if (!read_figure(cells[COLUMN_COUNT], "a count", &added.count, error) ||
        !read_figure(cells[COLUMN_POINTS], "points", &added.points, error))
        return false;
    bool names_the_blank =
        !survey.has_question_mark && added.points == 0 &&
        text_is_among(cells[COLUMN_TILE], "blank|blanks|blanco|blanko|joker|jokers|wildcard");
    if (!names_the_blank && !text_equals_ignore_case(cells[COLUMN_TILE], "?"))
        return add_tile(self, cells, added, error);
    if (*has_blank)
        return error_set(error, TILESIFT_BAD_INPUT, "the blank is listed twice; give it one row");
    *has_blank = true;
    self->blanks = added.count;
    self->blank_points = added.points;
    return true;
}

/* A spreadsheet's sum under the counts would otherwise become a long tile. At the foot of a whole alphabet it
 * may have any language's word for it, or none. */
static bool is_total_row(const tile_set *self, const text *cells, bool is_last) {
    enum { MIN_TILES = 5, MAX_USUAL_TILE_LENGTH = 3 };
    size_t length = text_count_characters(cells[COLUMN_TILE]);
    bool is_foot = is_last && self->size >= MIN_TILES && (length == 0 || length > MAX_USUAL_TILE_LENGTH);
    uint64_t count = 0;
    return (is_foot || text_is_among(cells[COLUMN_TILE], "total|sum")) &&
           table_number(cells[COLUMN_COUNT], UINT64_MAX, &count) && count == tile_set_total(self);
}

static bool add_rows(tile_set *self, table *rows, tilesift_error *error) {
    memset(self, 0, sizeof *self);
    file_survey survey;
    if (!survey_rows(*rows, &survey, error))
        return false;
    bool has_blank = false;
    table_step step;
    while ((step = table_next(rows, error)) == TABLE_ROW_READ)
        if (!is_total_row(self, rows->cells, rows->line == survey.last_line) &&
            !add_row(self, rows->cells, survey, &has_blank, error))
            return error_at(error, rows->name, rows->line);
    return step == TABLE_ENDED &&
           (self->size > 0 ||
            error_input(error, rows->name, 0, "the set has no tiles; add a row such as A,9,1"));
}

/* An engine's file is read through `translated`. Any other needs a header. */
static bool open_rows(table *rows, text content, const char *file, buffer *translated,
                      tilesift_error *error) {
    table_shape shape = {.names = {"tile", "count", "points", "lower", "also"}, .required = 3};
    if (table_open(rows, content, file, &shape, error))
        return true;
    shape.header_optional = true;
    return engine_tiles_translate(content, translated) && buffer_check(translated, error) &&
           table_open(rows, buffer_text(translated), file, &shape, error);
}

static const tile *find_by_name(const tile_set *self, const char *name) {
    for (const tile *at = self->tiles; at < self->tiles + self->size; at++)
        if (strcmp(at->name, name) == 0)
            return at;
    return NULL;
}

static bool needs_turkish_case(const tile_set *self) {
    const tile *dotless = find_by_name(self, "I");
    return dotless != NULL && find_by_name(self, "İ") != NULL && !has_spelling(dotless, text_of("i"));
}

bool tile_set_parse(tile_set *self, text content, const char *file, tilesift_error *error) {
    table rows = {0};
    buffer translated = {0};
    bool parsed = text_file_check_format(content, file, error) &&
                  open_rows(&rows, content, file, &translated, error) && add_rows(self, &rows, error);
    table_close(&rows);
    buffer_free(&translated);
    if (parsed) {
        self->turkish_case = needs_turkish_case(self);
        tile_set_choose_lower_case(self, self->turkish_case);
    }
    return parsed;
}

/* Returns false if it does not fit, as a small letter can take more bytes than its capital. */
static bool put_in_lower_case(tile *self, bool turkish_case) {
    size_t used = 0;
    for (const char *at = self->name, *end = at + strlen(at); at < end;) {
        int32_t character = utf8_next(&at, end);
        char small[UTF8_MAX_BYTES];
        size_t size =
            utf8_encode(turkish_case && character == 'I' ? SMALL_DOTLESS_I : unicode_lower(character), small);
        if (used + size >= sizeof self->lower)
            return false;
        memcpy(self->lower + used, small, size);
        used += size;
    }
    self->lower[used] = '\0';
    return true;
}

/* Whether a blank that is written in this tile's lower case would read back as another. */
static bool lower_case_is_taken(const tile_set *self, const tile *own, bool turkish_case) {
    for (const tile *other = self->tiles; other < self->tiles + self->size; other++)
        if ((other < own && strcmp(other->lower, own->lower) == 0) ||
            (other != own && turkish_case && has_spelling(other, text_of(own->lower))))
            return true;
    return false;
}

void tile_set_choose_lower_case(tile_set *self, bool turkish_case) {
    for (tile *at = self->tiles; at < self->tiles + self->size; at++)
        if (!put_in_lower_case(at, turkish_case) || lower_case_is_taken(self, at, turkish_case))
            memcpy(at->lower, at->name, sizeof at->lower);
}

bool tile_set_load(tile_set *self, const char *name, tilesift_error *error) {
    buffer content = {0};
    name = name ? name : "english";
    bool loaded = text_file_read_or_built_in(name, embedded_tilesets_names, embedded_tilesets_contents,
                                             "tile set", &content, error) &&
                  tile_set_parse(self, buffer_text(&content), name, error);
    buffer_free(&content);
    return loaded;
}

const char *tile_set_file(const char *name) {
    for (const char *const *built_in = embedded_tilesets_names; name != NULL && *built_in != NULL; built_in++)
        if (text_equals_ignore_case(text_of(name), *built_in))
            return NULL;
    return name;
}

void tile_set_write(const tile_set *self, buffer *out) {
    static const csv_dialect unguarded = {",", false};
    bool has_also = false;
    for (size_t i = 0; i < self->size; i++)
        has_also |= self->tiles[i].also[0] != '\0';
    buffer_printf(out, "tile,count,points%s\n", has_also ? ",also" : "");
    for (const tile *at = self->tiles; at < self->tiles + self->size; at++) {
        /* Bare, these would start a comment or a fence. */
        if (strchr("#`~", at->name[0]) != NULL && strchr(at->name, '"') == NULL)
            buffer_printf(out, "\"%s\"", at->name);
        else
            escape_csv(out, text_of(at->name), &unguarded);
        buffer_printf(out, ",%u,%u%s", at->count, at->points, has_also ? "," : "");
        escape_csv(out, text_of(at->also), &unguarded);
        buffer_append_byte(out, '\n');
    }
    buffer_printf(out, "?,%u,%u%s\n", self->blanks, self->blank_points, has_also ? "," : "");
}

size_t tile_set_total(const tile_set *self) {
    size_t total = self->blanks;
    for (size_t i = 0; i < self->size; i++)
        total += self->tiles[i].count;
    return total;
}

uint64_t tile_set_draw(const tile_set *self, const tile_id *tiles, size_t count) {
    uint8_t drawn[TILE_SET_MAX_TILES];
    uint64_t blanks = 0;
    for (size_t i = 0; i < count; i++)
        drawn[tiles[i]] = 0;
    for (size_t i = 0; i < count; i++)
        blanks |= (uint64_t)(drawn[tiles[i]]++ >= self->tiles[tiles[i]].count) << i;
    return blanks;
}

void tile_set_append_tile(const tile_set *self, tile_id id, bool blank, buffer *out) {
    const tile *shown = &self->tiles[id];
    if (!blank && !shown->is_long) {
        buffer_append_padded(out, (text){shown->name, utf8_size(shown->name[0])}, UTF8_MAX_BYTES);
        return;
    }
    bool caseless_blank = blank && strcmp(shown->name, shown->lower) == 0;
    bool bracketed = shown->is_long || caseless_blank;
    if (bracketed)
        buffer_append_string(out, caseless_blank ? "[?" : "[");
    buffer_append_string(out, blank ? shown->lower : shown->name);
    if (bracketed)
        buffer_append_byte(out, ']');
}
