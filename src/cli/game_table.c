#include "cli/game_table.h"

#include <stdlib.h>

#include "cli/line_editor.h"
#include "cli/name_list.h"
#include "cli/terminal.h"
#include "core/base/escape.h"
#include "core/base/names.h"
#include "core/base/number.h"
#include "io/codecs/sink.h"
#include "io/text/line_stream.h"

static const char instructions[] =
    "  8D word        lay a word across from row 8, column D; D8 goes down\n"
    "                 (in capitals, a small letter is a blank and . a laid tile)\n"
    "  exchange ABC   swap tiles; ? is a blank\n"
    "  pass, best     pass, or make the best move\n"
    "  hint, hint N   list the best moves\n"
    "  check WORD     say whether it is in the lexicon\n"
    "  unseen         count the tiles in the bag and on the other racks\n"
    "  undo           take back the last move that a person made\n"
    "  computer NAME  let the computer play for NAME; `human NAME` takes over again\n"
    "  board, quit    show the board, or leave; every move is saved\n";

typedef struct {
    tilesift_game *game;
    game_file *file;
    monitor monitor;
    bool *is_computer;
    bool finished;
    buffer shown;
} game_table;

static bool flush(game_table *self, tilesift_error *error) {
    bool written = sink_save("-", OUTPUT_REPLACE, &self->shown, error);
    self->shown.size = 0;
    return written;
}

static bool set_computer(game_table *self, text name, bool is_computer, tilesift_error *error) {
    for (int exact = 1; exact >= 0; exact--) {
        for (size_t i = 0; i < tilesift_game_player_count(self->game); i++) {
            const char *player = tilesift_game_player_name(self->game, i);
            if (exact ? text_equals(name, text_of(player)) : text_equals_ignore_case(name, player)) {
                self->is_computer[i] = is_computer;
                return true;
            }
        }
    }
    return error_argument(error, "nobody in this game is named '%.*s'; check the name", TEXT_SHOWN(name));
}

static bool computer_is_on_turn(const game_table *self) {
    return !tilesift_game_is_over(self->game) && self->is_computer[tilesift_game_turn(self->game)];
}

/* Frees the description. */
static void show(game_table *self, const char *before, char *description, const char *after) {
    buffer_printf(&self->shown, "%s%s%s", before, description, after);
    free(description);
}

/* The board names the last move, so this adds the others from `first_move` on, the latest first. */
static bool show_board(game_table *self, size_t first_move, tilesift_error *error) {
    tilesift_game_form form = terminal_takes_colour("-") ? TILESIFT_GAME_COLOURED_TEXT : TILESIFT_GAME_TEXT;
    char *description = NULL;
    if (tilesift_game_describe(self->game, form, &description, error) != TILESIFT_OK)
        return false;
    show(self, "\n", description, "");
    for (size_t count = tilesift_game_move_count(self->game); count > first_move + 1; count--) {
        if (tilesift_game_describe_move(self->game, count - 2, &description, error) != TILESIFT_OK)
            return false;
        show(self, "Before that, ", description, ".\n");
    }
    return true;
}

/* `typed` is a number of moves, or empty. */
static bool show_hints(game_table *self, text typed, tilesift_error *error) {
    enum { DEFAULT_HINTS = 8 };
    uint64_t wanted = DEFAULT_HINTS;
    char *hints = NULL;
    if (typed.size > 0 && (!number_parse(typed, TILESIFT_GAME_MAX_HINTS, &wanted) || wanted == 0))
        return error_argument(error, "write `hint`, or `hint N` for 1 to %d moves", TILESIFT_GAME_MAX_HINTS);
    if (tilesift_game_describe_hints(self->game, (int)wanted, &hints, error) != TILESIFT_OK)
        return false;
    show(self, "", hints, "");
    return true;
}

static bool show_unseen(game_table *self, tilesift_error *error) {
    char *unseen = NULL;
    if (tilesift_game_describe_unseen(self->game, &unseen, error) != TILESIFT_OK)
        return false;
    show(self, "", unseen, "");
    return true;
}

static bool check_words(game_table *self, text typed, tilesift_error *error) {
    if (typed.size == 0)
        return error_argument(error, "write `check WORD`");
    for (text word; text_next_word(&typed, &word);) {
        bool is_word = false;
        if (tilesift_game_has_word(self->game, word.data, word.size, &is_word, error) != TILESIFT_OK)
            return false;
        escape_plain(&self->shown, word);
        buffer_printf(&self->shown, " is %sin the lexicon.\n", is_word ? "" : "not ");
    }
    return true;
}

typedef enum { UNCHANGED, TAKEN_BACK, MOVED } change;

/* Lets the computer move, shows the board, and saves any change. */
static bool move_on(game_table *self, change made, tilesift_error *error) {
    size_t first = tilesift_game_move_count(self->game) - (made == MOVED);
    bool changed = made != UNCHANGED;
    for (; computer_is_on_turn(self); changed = true)
        if (!monitor_check(&self->monitor, error) ||
            tilesift_game_play(self->game, "best", error) != TILESIFT_OK)
            return false;
    if (!show_board(self, first, error))
        return false;
    if (!changed)
        return true;
    bool saved = game_file_announce_and_save(self->file, self->game, &self->shown, error);
    self->shown.size = 0;
    return saved;
}

static bool take_back(game_table *self, tilesift_error *error) {
    do {
        if (tilesift_game_undo(self->game, error) != TILESIFT_OK)
            return false;
    } while (computer_is_on_turn(self) && tilesift_game_move_count(self->game) > 0);
    return true;
}

static bool obey(game_table *self, text line, tilesift_error *error) {
    text rest = line;
    text order = {"", 0};
    text_next_word(&rest, &order);
    if (text_equals_ignore_case(order, "quit") || text_equals_ignore_case(order, "exit") ||
        text_equals_ignore_case(order, "q"))
        return self->finished = true;
    if (order.size == 0 || text_equals_ignore_case(order, "help") || text_equals_ignore_case(order, "?")) {
        buffer_append_string(&self->shown, order.size > 0 ? instructions : "");
        return true;
    }
    if (text_equals_ignore_case(order, "hint") || text_equals_ignore_case(order, "hints"))
        return show_hints(self, text_trim(rest), error);
    if (text_equals_ignore_case(order, "check"))
        return check_words(self, text_trim(rest), error);
    if (text_equals_ignore_case(order, "unseen"))
        return show_unseen(self, error);
    if (text_equals_ignore_case(order, "undo"))
        return take_back(self, error) && move_on(self, TAKEN_BACK, error);
    if (text_equals_ignore_case(order, "computer") || text_equals_ignore_case(order, "human"))
        return set_computer(self, text_trim(rest), text_equals_ignore_case(order, "computer"), error) &&
               move_on(self, UNCHANGED, error);
    if (text_equals_ignore_case(order, "board"))
        return move_on(self, UNCHANGED, error);
    static const char *const orders[] = {"pass", "best",  "hint", "check", "unseen",
                                         "undo", "board", "help", "quit",  NULL};
    int ignored = 0;
    if (text_trim(rest).size == 0 && !names_choose(orders, order, "order", &ignored, error))
        return false;
    buffer typed = {0};
    buffer_append_text(&typed, line);
    const char *move_text = buffer_string(&typed);
    bool played =
        buffer_check(&typed, error) && tilesift_game_play(self->game, move_text, error) == TILESIFT_OK;
    buffer_free(&typed);
    return played && move_on(self, MOVED, error);
}

static void append_prompt(const game_table *self, buffer *out) {
    const char *player = tilesift_game_player_name(self->game, tilesift_game_turn(self->game));
    if (!self->finished)
        buffer_printf(out, "%s> ", tilesift_game_is_over(self->game) ? "undo or quit" : player);
}

/* A mistake gets an answer, and only another fault is a failure. */
static bool answer(game_table *self, text line, tilesift_error *error) {
    if (obey(self, text_trim(line), error))
        return true;
    if (error->status != TILESIFT_NEGATIVE && error->status != TILESIFT_BAD_ARGUMENT)
        return false;
    buffer_printf(&self->shown, "%s\n", error->message);
    return true;
}

static lines_result answer_lines(void *context, text lines, tilesift_error *error) {
    game_table *self = context;
    for (text line; !self->finished && text_next_line(&lines, &line);) {
        if (!answer(self, line, error))
            return LINES_FAILED;
        append_prompt(self, &self->shown);
        if (!flush(self, error))
            return LINES_FAILED;
    }
    return self->finished ? LINES_ENOUGH : LINES_TAKEN;
}

static bool converse(game_table *self, tilesift_error *error) {
    if (!line_editor_open()) {
        append_prompt(self, &self->shown);
        return flush(self, error) && line_stream_run(answer_lines, self, &self->monitor, error);
    }
    buffer prompt = {0};
    buffer line = {0};
    bool done = true;
    while (done && !self->finished && (done = flush(self, error))) {
        prompt.size = 0;
        append_prompt(self, &prompt);
        if (!line_editor_read(buffer_string(&prompt), &line))
            break;
        done = buffer_check(&line, error) && answer(self, buffer_text(&line), error);
    }
    buffer_free(&prompt);
    buffer_free(&line);
    return done;
}

bool play_at_table(tilesift_game *game, game_file *file, const arguments *given, tilesift_error *error) {
    size_t players = tilesift_game_player_count(game);
    game_table self = {.game = game, .file = file, .is_computer = calloc(players, sizeof(bool))};
    name_list computers = {0};
    bool ready = (self.is_computer != NULL || error_memory(error)) &&
                 monitor_init(&self.monitor, &given->run, error) &&
                 name_list_parse(&computers, given->computers, error);
    for (size_t i = 0; ready && i < computers.count; i++)
        ready = set_computer(&self, text_of(computers.names[i]), true, error);
    ready = ready && move_on(&self, UNCHANGED, error);
    /* With only the computer playing, there is nobody to ask. */
    self.finished = tilesift_game_is_over(game) && computers.count >= players;
    buffer_append_string(
        &self.shown,
        self.finished ? "" : "Type a move such as `8H word`, or `hint`, `undo`, `help` or `quit`.\n");
    bool done = ready && (self.finished || converse(&self, error));
    buffer_append_string(&self.shown, self.finished ? "" : "\n");
    done = done && flush(&self, error);
    name_list_free(&computers);
    buffer_free(&self.shown);
    free(self.is_computer);
    return done;
}
