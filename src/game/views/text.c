/* A game for a terminal. */
#include <inttypes.h>

#include "core/base/number.h"
#include "game/model/notation.h"
#include "game/views/views.h"
#include "io/text/unicode.h"

#define TILE_STYLE "1;38;5;16;48;5;223"
#define BLANK_STYLE "3;38;5;124;48;5;223"
#define NEW_TILE_STYLE "1;38;5;16;48;5;220"
#define NEW_BLANK_STYLE "3;38;5;124;48;5;220"

typedef struct {
    const game_state *game;
    bool colour;
    size_t cell_width;
    buffer *out;
} screen;

static void put_styled(const screen *self, const char *style, text content, size_t width) {
    size_t padding = width - MIN(width, unicode_width(content));
    if (self->colour && style != NULL)
        buffer_printf(self->out, "\x1B[%sm", style);
    buffer_printf(self->out, "%*s%.*s%*s", (int)(padding / 2), "", (int)content.size, content.data,
                  (int)((padding + 1) / 2), "");
    if (self->colour && style != NULL)
        buffer_append_string(self->out, "\x1B[0m");
}

static bool game_just_laid(const game_state *self, square at) {
    const turn_record *last = game_last_turn(self);
    for (size_t i = 0; last != NULL && last->move.kind == MOVE_PLACE && i < last->move.length; i++)
        if (move_square(&last->move, i) == at && last->move.pieces[i] != PIECE_NONE)
            return true;
    return false;
}

/* Without colour, premiums are the usual marks, since letters would look like tiles. */
static void put_empty_square(const screen *self, premium gain) {
    static const struct {
        char symbol;
        const char *mark;
        const char *label;
        const char *style;
    } looks[] = {
        {'.', ".", "·", "38;5;245;48;5;236"},  {'d', "'", "2L", "38;5;153;48;5;31"},
        {'t', "\"", "3L", "38;5;153;48;5;25"}, {'q', "^", "4L", "38;5;183;48;5;55"},
        {'D', "-", "2W", "38;5;224;48;5;168"}, {'T', "=", "3W", "38;5;224;48;5;124"},
        {'Q', "~", "4W", "38;5;224;48;5;88"},  {'-', "", "", NULL},
    };
    size_t i = 0;
    while (looks[i].symbol != premium_symbol(gain) && looks[i].style != NULL)
        i++;
    put_styled(self, looks[i].style,
               text_of(gain.is_start  ? "*"
                       : self->colour ? looks[i].label
                                      : looks[i].mark),
               self->cell_width);
}

static void put_square(const screen *self, square at) {
    piece here = self->game->board.squares[at];
    if (here == PIECE_NONE) {
        put_empty_square(self, self->game->rules->layout.squares[at]);
        return;
    }
    const tile *laid = &self->game->rules->alphabet.set.tiles[piece_tile(here)];
    bool fresh = game_just_laid(self->game, at);
    put_styled(self,
               piece_is_blank(here) ? (fresh ? NEW_BLANK_STYLE : BLANK_STYLE)
               : fresh              ? NEW_TILE_STYLE
                                    : TILE_STYLE,
               text_of(piece_is_blank(here) ? laid->lower : laid->name), self->cell_width);
}

static void put_board(const screen *self) {
    const board_layout *layout = &self->game->rules->layout;
    buffer name = {0};
    buffer_append_string(self->out, "   ");
    for (size_t column = 0; column < layout->width; column++) {
        name.size = 0;
        column_append_name(&name, column);
        put_styled(self, "2", buffer_text(&name), self->cell_width);
    }
    self->out->failed |= name.failed;
    buffer_free(&name);
    for (size_t row = 0; row < layout->height; row++) {
        buffer_printf(self->out, self->colour ? "\n\x1B[2m%2zu\x1B[0m " : "\n%2zu ", row + 1);
        for (size_t column = 0; column < layout->width; column++)
            put_square(self, square_at(row, column));
    }
    buffer_append_string(self->out, "\n\n");
}

static void put_rack(const screen *self, const rack *held) {
    const tile_set *set = &self->game->rules->alphabet.set;
    for (size_t i = 0; i < held->size; i++) {
        buffer face = {0};
        char digits[NUMBER_MAX_DIGITS];
        piece_append(&face, set, held->pieces[i]);
        for (size_t at = 0, size = number_print((uint64_t)piece_points(set, held->pieces[i]), digits);
             self->colour && at < size; at++)
            buffer_append_character(&face, 0x2080 + digits[at] - '0'); /* subscripts */
        buffer_append_string(self->out, self->colour || i == 0 ? " " : "");
        put_styled(self, TILE_STYLE, buffer_text(&face), self->colour ? 4 : 0);
        self->out->failed |= face.failed;
        buffer_free(&face);
    }
}

/* Only the rack on turn is shown, as the players may share the screen. */
static void put_players(const screen *self) {
    const game_state *game = self->game;
    size_t widest = 0;
    int64_t best = INT64_MIN;
    for (size_t i = 0; i < game->player_count; i++) {
        widest = MAX(widest, unicode_width(text_of(game->players[i].name)));
        best = MAX(best, game->players[i].score);
    }
    for (size_t i = 0; i < game->player_count; i++) {
        const player *each = &game->players[i];
        bool marked = game->over ? each->score == best : i == game->turn;
        buffer_append_string(self->out, !marked ? "   " : game->over ? " * " : " > ");
        put_styled(self, marked ? "1" : NULL, text_of(each->name), 0);
        buffer_printf(self->out, "%*s %5" PRId64 " ", (int)(widest - unicode_width(text_of(each->name))), "",
                      each->score);
        if (game->over || marked)
            put_rack(self, &each->rack);
        buffer_append_byte(self->out, '\n');
    }
}

void game_append_spelled_out(const game_state *self, const move *placed, buffer *out) {
    square_append(out, placed->start, placed->step);
    buffer_append_byte(out, ' ');
    for (size_t i = 0; i < placed->length; i++) {
        bool old = placed->pieces[i] == PIECE_NONE;
        buffer_append_string(out, old && (i == 0 || placed->pieces[i - 1] != PIECE_NONE) ? "(" : "");
        piece_append(out, &self->rules->alphabet.set,
                     old ? self->board.squares[move_square(placed, i)] : placed->pieces[i]);
        buffer_append_string(
            out, old && (i + 1 == placed->length || placed->pieces[i + 1] != PIECE_NONE) ? ")" : "");
    }
}

void game_describe_turn(const game_state *self, const turn_record *turn, buffer *out) {
    buffer_append_string(out, self->players[turn->player].name);
    if (turn->move.kind == MOVE_PASS) {
        buffer_append_string(out, " passed");
    } else if (turn->move.kind == MOVE_EXCHANGE) {
        buffer_printf(out, " exchanged %u tile%s", turn->move.length, turn->move.length == 1 ? "" : "s");
    } else {
        buffer_append_string(out, " played ");
        game_append_spelled_out(self, &turn->move, out);
        buffer_printf(out, " for %" PRId64, turn->move.score);
    }
}

void game_write_text(const game_state *self, bool colour, buffer *out) {
    screen view = {self, colour, 3, out};
    for (square at = 0; at < SQUARE_COUNT; at++)
        if (self->board.squares[at] != PIECE_NONE)
            view.cell_width =
                MAX(view.cell_width,
                    unicode_width(
                        text_of(self->rules->alphabet.set.tiles[piece_tile(self->board.squares[at])].name)));
    put_board(&view);
    put_players(&view);
    buffer_append_byte(out, '\n');
    if (game_last_turn(self) != NULL) {
        game_describe_turn(self, game_last_turn(self), out);
        buffer_append_string(out, ". ");
    }
    if (self->over)
        buffer_printf(out, "The game is over, %s.\n",
                      self->went_out ? "with the last tile played" : "after three rounds without points");
    else
        buffer_printf(out, "The bag has %zu tile%s.\n", bag_count(&self->bag),
                      bag_count(&self->bag) == 1 ? "" : "s");
}
