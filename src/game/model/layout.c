#include "game/model/layout.h"

#include "core/base/embedded.h"
#include "core/base/number.h"
#include "core/base/utf8.h"
#include "core/base/utf8_check.h"
#include "io/tables/record.h"
#include "io/text/text_file.h"

enum { LETTERS = 26 };

static const struct {
    char symbol;
    premium premium;
} symbols[] = {{'-', {0, 0, false}}, {'.', {1, 1, false}}, {'d', {2, 1, false}}, {'t', {3, 1, false}},
               {'q', {4, 1, false}}, {'D', {1, 2, false}}, {'T', {1, 3, false}}, {'Q', {1, 4, false}}};

char premium_symbol(premium self) {
    size_t i = COUNT_OF(symbols) - 1;
    while (i > 0 && (symbols[i].premium.letter != self.letter || symbols[i].premium.word != self.word))
        i--;
    return symbols[i].symbol;
}

bool square_parse(text name, square *at, size_t *step) {
    bool across = name.size > 0 && ascii_is_digit(name.data[0]);
    size_t split = 0;
    while (split < name.size && ascii_is_digit(name.data[split]) == across)
        split++;
    text letters = across ? text_from(name, split) : text_first(name, split);
    uint64_t row = 0;
    size_t column = 0;
    for (size_t i = 0; i < letters.size; i++) {
        if (!ascii_is_letter(letters.data[i]) || i >= 2)
            return false;
        column = column * LETTERS + (size_t)(ascii_upper(letters.data[i]) - 'A' + 1);
    }
    if (column == 0 ||
        !number_parse(across ? text_first(name, split) : text_from(name, split), UINT64_MAX, &row))
        return false;
    *step = across ? STEP_ACROSS : STEP_DOWN;
    *at = row >= 1 && row <= MAX_BOARD_SIDE && column <= MAX_BOARD_SIDE
              ? square_at((size_t)row - 1, column - 1)
              : 0;
    return true;
}

void column_append_name(buffer *out, size_t column) {
    if (column >= LETTERS)
        buffer_append_byte(out, (char)('A' + column / LETTERS - 1));
    buffer_append_byte(out, (char)('A' + column % LETTERS));
}

void square_append(buffer *out, square at, size_t step) {
    if (step == STEP_ACROSS)
        buffer_append_number(out, square_row(at) + 1);
    column_append_name(out, square_column(at));
    if (step == STEP_DOWN)
        buffer_append_number(out, square_row(at) + 1);
}

static bool add_square(board_layout *self, size_t column, text symbol, tilesift_error *error) {
    if (column == MAX_BOARD_SIDE || self->height == MAX_BOARD_SIDE)
        return error_set(error, TILESIFT_BAD_INPUT, "a board can be at most %d by %d; make it smaller",
                         MAX_BOARD_SIDE, MAX_BOARD_SIDE);
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        if (symbol.data[0] == symbols[i].symbol) {
            self->squares[square_at(self->height, column)] = symbols[i].premium;
            self->width = MAX(self->width, column + 1);
            return true;
        }
    }
    return error_set(error, TILESIFT_BAD_INPUT,
                     "'%.*s' is not a square; use . d t q D T Q, and - where there is none",
                     TEXT_SHOWN(symbol));
}

/* Spaces may part all the squares of a row. Any others could be meant as gaps, which are written "-". */
static bool add_row(board_layout *self, text row, tilesift_error *error) {
    bool spaced = row.size % 2 == 1;
    for (size_t i = 1; i < row.size; i += 2)
        spaced &= row.data[i] == ' ';
    size_t column = 0;
    for (const char *at = row.data; at < text_end(row); column++) {
        at += spaced && column > 0;
        const char *start = at;
        utf8_next(&at, text_end(row));
        if (!add_square(self, column, text_between(start, at), error))
            return false;
    }
    self->height++;
    return true;
}

static bool mark_starts(board_layout *self, text names, tilesift_error *error) {
    size_t count = 0;
    for (text name; text_next_token(&names, " \t,;:", &name); count++) {
        square at = 0;
        size_t ignored = 0;
        if (!square_parse(name, &at, &ignored) || !board_has(self, at))
            return error_set(error, TILESIFT_BAD_INPUT,
                             "the board has no square %.*s to start on; name one such as H8",
                             TEXT_SHOWN(name));
        self->squares[at].is_start = true;
    }
    return count > 0 || error_set(error, TILESIFT_BAD_INPUT, "`start` names no square; add one, such as H8");
}

static bool is_start_line(text line) {
    return text_equals_ignore_case(text_first(line, strlen("start")), "start");
}

static bool read_rows(board_layout *self, text content, const char *file, tilesift_error *error) {
    uint64_t number = 1;
    ptrdiff_t first_indent = -1;
    for (text line; text_next_line(&content, &line); number++) {
        text row = text_trim(line);
        if (row.size == 0 || line_is_comment(row) || line_is_fence(row))
            continue;
        if (!utf8_check(row, file, number, error))
            return false;
        if (is_start_line(row))
            continue;
        first_indent = first_indent < 0 ? row.data - line.data : first_indent;
        if (row.data - line.data != first_indent)
            return error_input(error, file, number,
                               "the row is indented unlike the first; write - where there is no square");
        if (!add_row(self, row, error))
            return error_at(error, file, number);
    }
    return self->height > 0 ||
           error_input(error, file, 0, "the board has no rows; draw them with . d t q D T Q and -");
}

bool board_parse(board_layout *self, text content, const char *file, tilesift_error *error) {
    memset(self, 0, sizeof *self);
    if (!text_file_check_format(content, file, error) || !read_rows(self, content, file, error))
        return false;
    bool has_start = false;
    uint64_t number = 1;
    for (text line; text_next_line(&content, &line); number++) {
        line = text_trim(line);
        has_start |= is_start_line(line);
        if (is_start_line(line) && !mark_starts(self, text_from(line, strlen("start")), error))
            return error_at(error, file, number);
    }
    square centre = square_at(self->height / 2, self->width / 2);
    self->squares[centre].is_start |= !has_start;
    return has_start || board_has(self, centre) ||
           error_input(error, file, 0,
                       "the board has no square at its centre to start on; add a line such as `start A1`");
}

bool board_load(board_layout *self, const char *name, tilesift_error *error) {
    buffer content = {0};
    name = name ? name : "standard";
    bool loaded = text_file_read_or_built_in(name, embedded_boards_names, embedded_boards_contents, "board",
                                             &content, error) &&
                  board_parse(self, buffer_text(&content), name, error);
    buffer_free(&content);
    return loaded;
}

void board_write(const board_layout *self, buffer *out) {
    buffer_append_string(out, "start");
    for (square at = 0; at < SQUARE_COUNT; at++) {
        if (self->squares[at].is_start) {
            buffer_append_byte(out, ' ');
            square_append(out, at, STEP_DOWN);
        }
    }
    for (size_t row = 0; row < self->height; row++) {
        buffer_append_byte(out, '\n');
        for (size_t column = 0; column < self->width; column++)
            buffer_append_byte(out, premium_symbol(self->squares[square_at(row, column)]));
    }
    buffer_append_byte(out, '\n');
}
