/* A game as a picture. */
#include <inttypes.h>

#include "base/escape.h"
#include "base/number.h"
#include "game/views.h"
#include "tiles/unicode.h"

enum { CELL = 40, MARGIN = 32, PLAYER_HEIGHT = 50, NAME_WIDTH = 220, LONGEST_NAME = 16 };

static const char picture_style[] =
    "<style>text{font-family:system-ui,sans-serif;text-anchor:middle;fill:#23201a}"
    ".edge{font-size:13px;fill:#6b6455}.gain{font-size:12px;font-weight:600;fill:#fff}"
    ".face{font-weight:700}.blank{fill:#b3261e;font-weight:400}.points{font-size:9px;text-anchor:end}"
    ".name{font-size:16px;text-anchor:start}.score{font-size:16px;font-weight:700;text-anchor:end}</style>\n"
    "<rect width=\"100%\" height=\"100%\" fill=\"#faf7f0\"/>\n";

static void put_cell(buffer *out, size_t x, size_t y, const char *fill, const char *stroke) {
    buffer_printf(out,
                  "<rect x=\"%zu\" y=\"%zu\" width=\"%d\" height=\"%d\" rx=\"4\" fill=\"%s\" stroke=\"%s\"/>",
                  x + 1, y + 1, CELL - 2, CELL - 2, fill, stroke);
}

static void put_tile(buffer *out, const tile_set *set, piece shown, size_t x, size_t y, bool fresh) {
    text name = text_of(shown == PIECE_BLANK ? "" : set->tiles[piece_tile(shown)].name);
    size_t width = unicode_width(name);
    put_cell(out, x, y, fresh ? "#ffd966" : "#f3dfae", "#b59a55");
    buffer_printf(out, "<text class=\"face%s\" x=\"%zu\" y=\"%zu\" font-size=\"%zu\">",
                  piece_is_blank(shown) ? " blank" : "", x + CELL / 2 - 2, y + 27,
                  width <= 1 ? 22 : 46 / (width + 1) + 1);
    escape_markup(out, name);
    buffer_append_string(out, "</text>");
    if (!piece_is_blank(shown) || set->blank_points > 0)
        buffer_printf(out, "<text class=\"points\" x=\"%zu\" y=\"%zu\">%d</text>", x + CELL - 3, y + CELL - 4,
                      piece_points(set, shown));
    buffer_append_byte(out, '\n');
}

static void put_empty_square(buffer *out, premium gain, size_t x, size_t y) {
    static const char *const letter_fills[] = {"", "#e6e1d3", "#6aa9cf", "#2f6fb2", "#5b45a3"};
    static const char *const word_fills[] = {"", "", "#dd8a9b", "#c9413c", "#8c1d2c"};
    put_cell(out, x, y, gain.word > 1 ? word_fills[gain.word] : letter_fills[gain.letter], "none");
    if (gain.is_start)
        buffer_printf(out, "<text x=\"%zu\" y=\"%zu\" font-size=\"20\">★</text>", x + CELL / 2, y + 27);
    else if (gain.letter * gain.word > 1)
        buffer_printf(out, "<text class=\"gain\" x=\"%zu\" y=\"%zu\">%d%c</text>", x + CELL / 2, y + 24,
                      gain.letter * gain.word, gain.word > 1 ? 'W' : 'L');
    buffer_append_byte(out, '\n');
}

static void put_board(const game_state *self, buffer *out) {
    const board_layout *layout = &self->rules->layout;
    for (size_t column = 0; column < layout->width; column++) {
        buffer_printf(out, "<text class=\"edge\" x=\"%zu\" y=\"%d\">", MARGIN + column * CELL + CELL / 2,
                      MARGIN - 8);
        column_append_name(out, column);
        buffer_append_string(out, "</text>\n");
    }
    for (size_t row = 0; row < layout->height; row++) {
        size_t y = MARGIN + row * CELL;
        buffer_printf(out, "<text class=\"edge\" x=\"%d\" y=\"%zu\">%zu</text>\n", MARGIN / 2, y + 25,
                      row + 1);
        for (size_t column = 0; column < layout->width; column++) {
            square at = square_at(row, column);
            if (self->board.squares[at] != PIECE_NONE)
                put_tile(out, &self->rules->alphabet.set, self->board.squares[at], MARGIN + column * CELL, y,
                         game_just_laid(self, at));
            else if (board_has(layout, at))
                put_empty_square(out, layout->squares[at], MARGIN + column * CELL, y);
        }
    }
}

static void put_player(const game_state *self, size_t index, size_t y, buffer *out) {
    const player *shown = &self->players[index];
    size_t width = unicode_width(text_of(shown->name));
    if (index == self->turn && !self->over)
        buffer_printf(out, "<circle cx=\"%d\" cy=\"%zu\" r=\"5\" fill=\"#c9413c\"/>", MARGIN / 2,
                      y + CELL / 2);
    buffer_printf(out, "<text class=\"name\" x=\"%d\" y=\"%zu\"%s>", MARGIN, y + 26,
                  width > LONGEST_NAME ? " textLength=\"150\" lengthAdjust=\"spacingAndGlyphs\"" : "");
    escape_markup(out, text_of(shown->name));
    buffer_printf(out, "</text><text class=\"score\" x=\"%d\" y=\"%zu\">%" PRId64 "</text>\n",
                  MARGIN + NAME_WIDTH - 16, y + 26, shown->score);
    for (size_t i = 0; i < shown->rack.size; i++)
        put_tile(out, &self->rules->alphabet.set, shown->rack.pieces[i], MARGIN + NAME_WIDTH + i * CELL, y,
                 false);
}

void game_write_svg(const game_state *self, buffer *out) {
    const game_rules *rules = self->rules;
    size_t width =
        MARGIN + MAX(rules->layout.width * CELL, NAME_WIDTH + rules->rack_size * CELL) + MARGIN / 2;
    size_t players_top = MARGIN + rules->layout.height * CELL + MARGIN / 2;
    size_t height = players_top + self->player_count * PLAYER_HEIGHT + MARGIN / 4;
    buffer_printf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%zu\" height=\"%zu\" viewBox=\"0 0 %zu %zu\">\n"
        "<title>A crossword game</title>\n%s",
        width, height, width, height, picture_style);
    put_board(self, out);
    for (size_t i = 0; i < self->player_count; i++)
        put_player(self, i, players_top + i * PLAYER_HEIGHT, out);
    buffer_append_string(out, "</svg>\n");
}
