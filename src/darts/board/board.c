#include "darts/board/board.h"

#include "core/base/names.h"
#include "core/base/number.h"
#include "core/base/utf8_check.h"
#include "io/tables/record.h"
#include "io/text/text_file.h"

static const char ring_letters[] = "?SDTQ";

const char *const dartboard_names[] = {"standard", "fat-bull", "quadro", "yorkshire", NULL};
static const struct {
    uint8_t rings;
    bool outer_bull;
} built_in[] = {{RING_TREBLE, true}, {RING_TREBLE, false}, {RING_QUADRUPLE, true}, {RING_DOUBLE, false}};

bool segment_parse(text name, segment *parsed) {
    static const struct {
        const char *name;
        uint8_t ring;
    } bulls[] = {{"BULL", RING_DOUBLE},  {"BULLSEYE", RING_DOUBLE}, {"DB", RING_DOUBLE},
                 {"DBULL", RING_DOUBLE}, {"50", RING_DOUBLE},       {"SB", RING_SINGLE},
                 {"SBULL", RING_SINGLE}, {"OB", RING_SINGLE}};
    for (size_t i = 0; i < COUNT_OF(bulls); i++) {
        *parsed = (segment){bulls[i].ring, BULL};
        if (text_equals_ignore_case(name, bulls[i].name))
            return true;
    }
    const char *letter =
        name.size > 0 ? memchr(ring_letters + 1, ascii_upper(name.data[0]), RING_QUADRUPLE) : NULL;
    uint64_t number = 0;
    bool valid = number_parse(text_from(name, letter != NULL), MAX_SEGMENT_NUMBER, &number) && number > 0;
    *parsed = (segment){(uint8_t)(letter ? letter - ring_letters : RING_SINGLE), (uint8_t)number};
    return valid;
}

size_t segment_print(segment self, char *out) {
    out[0] = ring_letters[self.ring];
    size_t letters = self.ring != RING_NONE;
    return letters + number_print(self.number, out + letters);
}

void segment_append(buffer *out, segment self) {
    if (buffer_reserve(out, MAX_SEGMENT_NAME_SIZE))
        out->size += segment_print(self, buffer_end(out));
}

bool dartboard_has(const dartboard *self, segment wanted) {
    for (size_t i = 0; i < self->size; i++)
        if (segment_equals(self->segments[i], wanted))
            return true;
    return false;
}

bool dartboard_find(const dartboard *self, text name, segment *found, tilesift_error *error) {
    if (!segment_parse(name, found))
        return error_argument(error, NOT_A_DART, TEXT_SHOWN(name));
    return dartboard_has(self, *found) ||
           error_argument(error, "%.*s is not on this board; check the dart and --board", TEXT_SHOWN(name));
}

static bool starts_like_segment(text word) {
    return word.size > 1 && text_contains(text_of(ring_letters + 1), ascii_upper(word.data[0])) &&
           ascii_is_digit(word.data[1]);
}

/* A column's name or a title, as opposed to a misspelled segment. */
static bool is_heading(text line, text first_cell) {
    size_t words = 0;
    segment ignored;
    for (text word; text_next_token(&line, DART_SEPARATORS, &word); words++)
        if (segment_parse(word, &ignored) || starts_like_segment(word))
            return false;
    return words > 1 || text_is_among(first_cell, "segment|segments|name|dart|darts|board|sep=");
}

static bool next_cell(text *rest, text *cell) {
    while (text_next_token(rest, "\t,;|\"", cell))
        if ((*cell = text_trim(*cell)).size > 0)
            return true;
    return false;
}

/* A spreadsheet may add quotes, empty cells, a row number before the name, and notes after it. */
static bool parse_line(dartboard *self, text line, const char *file, uint64_t number, tilesift_error *error) {
    const char *comment = memchr(line.data, '#', line.size);
    line = comment ? text_between(line.data, comment) : line;
    text rest = line;
    text name;
    segment parsed;
    if (!next_cell(&rest, &name) || (self->size == 0 && is_heading(line, name)))
        return true;
    for (text other; next_cell(&rest, &other);) {
        if (!starts_like_segment(other) && !(segment_parse(other, &parsed) &&
                                             !ascii_is_digit(other.data[0]) && ascii_is_digit(name.data[0])))
            continue;
        if (!ascii_is_digit(name.data[0]))
            return error_input(error, file, number,
                               "the line has several segments; put each on a line of its own");
        name = other;
    }
    if (!utf8_check(name, file, number, error))
        return false;
    if (!segment_parse(name, &parsed))
        return error_input(error, file, number,
                           "'%.*s' is not a segment; write S, D, T or Q and a number from 1 to %d",
                           TEXT_SHOWN(name), MAX_SEGMENT_NUMBER);
    if (dartboard_has(self, parsed))
        return error_input(error, file, number, "%.*s is listed twice; list each segment once",
                           TEXT_SHOWN(name));
    self->segments[self->size++] = parsed;
    return true;
}

bool dartboard_parse(dartboard *self, text content, const char *file, tilesift_error *error) {
    self->size = 0;
    if (!text_file_check_format(content, file, error))
        return false;
    uint64_t number = 1;
    for (text line; text_next_line(&content, &line); number++)
        if (!line_is_fence(line) && !parse_line(self, line, file, number, error))
            return false;
    return self->size > 0 ||
           error_input(error, file, 0, "the board has no segments; list them one a line, such as D20");
}

bool dartboard_load(dartboard *self, const char *name, tilesift_error *error) {
    enum { NUMBERS = 20 };
    int index = 0;
    if (names_choose_option(dartboard_names, name, "board", &index, error)) {
        self->size = 0;
        for (uint8_t ring = RING_SINGLE; ring <= built_in[index].rings; ring++)
            for (int number = 1; number <= NUMBERS; number++)
                self->segments[self->size++] = (segment){ring, (uint8_t)number};
        if (built_in[index].outer_bull)
            self->segments[self->size++] = (segment){RING_SINGLE, BULL};
        self->segments[self->size++] = (segment){RING_DOUBLE, BULL};
        return true;
    }
    buffer content = {0};
    bool loaded = text_file_looks_like_path(name) && text_file_read(name, &content, error) &&
                  dartboard_parse(self, buffer_text(&content), name, error);
    buffer_free(&content);
    return loaded;
}
