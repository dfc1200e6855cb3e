#include "game/views/picture.h"

#include "core/base/escape.h"
#include "io/text/unicode.h"

static void put_cell(buffer *out, size_t x, size_t y, const char *fill, const char *stroke) {
    buffer_printf(out,
                  "<rect x=\"%zu\" y=\"%zu\" width=\"%d\" height=\"%d\" rx=\"4\" fill=\"%s\" stroke=\"%s\"/>",
                  x + 1, y + 1, CELL - 2, CELL - 2, fill, stroke);
}

void picture_put_tile(buffer *out, const tile_set *set, piece shown, size_t x, size_t y, const char *fill) {
    text name = text_of(shown == PIECE_BLANK ? "" : set->tiles[piece_tile(shown)].name);
    size_t width = unicode_width(name);
    put_cell(out, x, y, fill, "#b59a55");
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

void picture_put_board(buffer *out, const board_layout *layout) {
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
        for (size_t column = 0; column < layout->width; column++)
            if (board_has(layout, square_at(row, column)))
                put_empty_square(out, layout->squares[square_at(row, column)], MARGIN + column * CELL, y);
    }
}

static void put_on_square(buffer *out, const tile_set *set, piece shown, square at, const char *fill) {
    if (shown != PIECE_NONE)
        picture_put_tile(out, set, shown, MARGIN + square_column(at) * CELL, MARGIN + square_row(at) * CELL,
                         fill);
}

void picture_put_position(buffer *out, const game_rules *rules, const position *board) {
    for (square at = 0; at < SQUARE_COUNT; at++)
        put_on_square(out, &rules->alphabet.set, board->squares[at], at, TILE_FILL);
}

void picture_put_move(buffer *out, const tile_set *set, const move *shown, const char *fill) {
    for (size_t i = 0; shown->kind == MOVE_PLACE && i < shown->length; i++)
        put_on_square(out, set, shown->pieces[i], move_square(shown, i), fill);
}
