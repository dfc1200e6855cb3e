/* A game as a picture. */
#include <inttypes.h>

#include "core/base/escape.h"
#include "core/base/number.h"
#include "game/views/picture.h"
#include "game/views/views.h"
#include "io/text/unicode.h"

enum { PLAYER_HEIGHT = 50, NAME_WIDTH = 220, MAX_NAME_LENGTH = 16 };

static const char picture_style[] =
    "<style>" PICTURE_STYLE
    ".name{font-size:16px;text-anchor:start}.score{font-size:16px;font-weight:700;text-anchor:end}</style>\n"
    "<rect width=\"100%\" height=\"100%\" fill=\"#faf7f0\"/>\n";

static void put_player(const game_state *self, size_t index, size_t y, bool hides_rack, buffer *out) {
    const player *shown = &self->players[index];
    size_t width = unicode_width(text_of(shown->name));
    if (index == self->turn && !self->over)
        buffer_printf(out, "<circle cx=\"%d\" cy=\"%zu\" r=\"5\" fill=\"#c9413c\"/>", MARGIN / 2,
                      y + CELL / 2);
    buffer_printf(out, "<text class=\"name\" x=\"%d\" y=\"%zu\"%s>", MARGIN, y + 26,
                  width > MAX_NAME_LENGTH ? " textLength=\"150\" lengthAdjust=\"spacingAndGlyphs\"" : "");
    escape_markup(out, text_of(shown->name));
    buffer_printf(out, "</text><text class=\"score\" x=\"%d\" y=\"%zu\">%" PRId64 "</text>\n",
                  MARGIN + NAME_WIDTH - 16, y + 26, shown->score);
    for (size_t i = 0; !hides_rack && i < shown->rack.size; i++)
        picture_put_tile(out, &self->rules->alphabet.set, shown->rack.pieces[i],
                         MARGIN + NAME_WIDTH + i * CELL, y, TILE_FILL);
}

void game_write_svg(const game_state *self, bool hides_racks, buffer *out) {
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
    picture_put_board(out, &rules->layout);
    picture_put_position(out, rules, &self->board);
    if (game_last_turn(self) != NULL)
        picture_put_move(out, &rules->alphabet.set, &game_last_turn(self)->move, FRESH_FILL);
    for (size_t i = 0; i < self->player_count; i++)
        put_player(self, i, players_top + i * PLAYER_HEIGHT, hides_racks && i != self->turn && !self->over,
                   out);
    buffer_append_string(out, "</svg>\n");
}
