#include "game/records/replay.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/base/escape.h"
#include "core/base/number.h"
#include "game/model/notation.h"
#include "game/model/placement.h"

/* An analysis holds all the turns of a record. */
enum { MAX_TURNS = 100000 };

/* A player's place in the order of play, which #player and #rack number from 1. */
typedef struct {
    text nickname; /* empty if the seat is not taken */
    text name;
    text last_rack; /* from #rack */
    uint64_t rack_line;
    uint64_t turn_line;
    move last_placement; /* a pass if there is none to take back */
    size_t undrawn;      /* the tiles that the rack is short of, as the bag ran out */
    size_t undrawn_before_placement;
} seat;

void recorded_turn_append(const recorded_turn *self, buffer *out) {
    const gcg_event *event = &self->event;
    if (self->played.kind == MOVE_PLACE) {
        buffer_append_text(out, event->square);
        buffer_append_byte(out, ' ');
        buffer_append_text(out, event->tiles);
    } else if (self->played.kind == MOVE_EXCHANGE) {
        buffer_append_string(out, "exchange ");
        buffer_append_text(out, text_from(event->action, 1));
    } else {
        buffer_append_string(out, "pass");
    }
}

static seat *seats(const replay *self) {
    return BUFFER_ITEMS(seat, &self->seats);
}

static size_t find_seat(const replay *self, text nickname) {
    size_t index = 0;
    while (index < BUFFER_COUNT(seat, &self->seats) && !text_equals(seats(self)[index].nickname, nickname))
        index++;
    return index;
}

static bool make_seat(replay *self, size_t index, tilesift_error *error) {
    if (index >= GCG_MAX_PLAYERS)
        return error_set(error, TILESIFT_BAD_INPUT, "there are more than %d players; check the nicknames",
                         GCG_MAX_PLAYERS);
    while (BUFFER_COUNT(seat, &self->seats) <= index && !self->seats.failed)
        buffer_append(&self->seats, &(seat){.nickname = {"", 0}}, sizeof(seat));
    return buffer_check(&self->seats, error);
}

static bool read_pragmas(replay *self, gcg_reader reader, tilesift_error *error) {
    size_t index = 0;
    for (gcg_pragma pragma; gcg_next_pragma(&reader, &pragma);) {
        bool is_player = gcg_pragma_is_numbered(&pragma, "player", &index);
        if (!is_player && !gcg_pragma_is_numbered(&pragma, "rack", &index))
            continue;
        if (!make_seat(self, index, error))
            return false;
        seat *named = &seats(self)[index];
        if (is_player && text_next_word(&pragma.value, &named->nickname)) {
            named->name = text_trim(pragma.value);
        } else if (!is_player) {
            named->last_rack = pragma.value;
            named->rack_line = reader.line;
        }
    }
    return true;
}

static bool is_turn(const gcg_event *event) {
    return event->kind == EVENT_PLACEMENT || event->kind == EVENT_EXCHANGE;
}

/* Seats those whom no pragma names. A seat that a pragma gave to someone who never moves goes to them first,
 * as the two are then surely one. */
static bool seat_movers(replay *self, gcg_reader reader, tilesift_error *error) {
    gcg_event event;
    gcg_step step;
    bool has_moved[GCG_MAX_PLAYERS] = {false};
    size_t named = 0;
    for (size_t i = 0; i < BUFFER_COUNT(seat, &self->seats); i++)
        named += seats(self)[i].nickname.size > 0;
    for (int round = 0; round < 2; round++) {
        gcg_reader events = reader;
        while ((step = gcg_next(&events, &event, error)) == GCG_EVENT) {
            size_t index = find_seat(self, event.nickname);
            if (index == BUFFER_COUNT(seat, &self->seats) && round == 0)
                continue;
            if (index == BUFFER_COUNT(seat, &self->seats))
                for (index = 0; index < GCG_MAX_PLAYERS && has_moved[index];)
                    index++;
            if (!make_seat(self, index, error))
                return error_at(error, self->file, events.line);
            if (!has_moved[index] && index >= MAX(named, 2) && named > 0)
                monitor_notice(
                    self->watcher,
                    "warning: %s:%" PRIu64
                    ": no #player line has '%.*s', who is taken for one more player; check the nickname",
                    self->file, events.line, TEXT_SHOWN(event.nickname));
            seats(self)[index].nickname = event.nickname;
            has_moved[index] = true;
            self->turn_count += round == 1 && is_turn(&event);
            if (self->turn_count > MAX_TURNS)
                return error_input(error, self->file, events.line,
                                   "the record has over 100,000 turns; give each game a file of its own");
        }
        if (step == GCG_FAILED)
            return error_at(error, self->file, events.line);
    }
    /* A game is for two, unless it says otherwise. */
    return make_seat(self, named == 0, error);
}

static bool name_players(replay *self, tilesift_error *error) {
    game_state *state = &self->state;
    size_t count = BUFFER_COUNT(seat, &self->seats);
    if ((state->players = calloc(MAX(count, 1), sizeof(player))) == NULL)
        return error_memory(error);
    buffer name = {0};
    for (; state->player_count < count && !name.failed; state->player_count++) {
        const seat *each = &seats(self)[state->player_count];
        name.size = 0;
        escape_plain(&name, each->name.size > 0 ? each->name : each->nickname);
        if (name.size == 0)
            buffer_printf(&name, "Player %zu", state->player_count + 1);
        buffer_append_byte(&name, '\0');
        name.failed |=
            (state->players[state->player_count].name = arena_copy(&self->names, buffer_text(&name))) == NULL;
    }
    bool named = buffer_check(&name, error);
    buffer_free(&name);
    return named;
}

bool replay_open(replay *self, const game_rules *rules, text content, const char *file,
                 const monitor *watcher, tilesift_error *error) {
    *self = (replay){.state.rules = rules, .file = file, .watcher = watcher, .reader.rest = content};
    return read_pragmas(self, self->reader, error) && seat_movers(self, self->reader, error) &&
           name_players(self, error) && bag_fill(&self->state.bag, &rules->alphabet.set, 0, error);
}

void replay_free(replay *self) {
    game_state_free(&self->state);
    buffer_free(&self->seats);
    arena_free(&self->names);
}

/* Both may mean that the rules are not the record's, and then every figure would be wrong. */
static void warn_of_discrepancy(replay *self, const move *checked, const tilesift_error *broken) {
    const recorded_turn *turn = &self->turn;
    if (self->has_warned || (checked != NULL && checked->score == turn->event.score))
        return;
    self->has_warned = true;
    tilesift_error discrepancy = *broken;
    if (checked != NULL)
        error_fill(&discrepancy, TILESIFT_NEGATIVE, "the move scores %" PRId64 ", not %" PRId64,
                   checked->score, turn->event.score);
    monitor_notice(self->watcher,
                   "warning: %s:%" PRIu64 ": %s; check --tiles and --board, or see `game audit`", self->file,
                   turn->line, discrepancy.message);
}

static bool read_placement(replay *self, move *played, tilesift_error *error) {
    const game_rules *rules = self->state.rules;
    const gcg_event *event = &self->turn.event;
    if (!placement_parse(&rules->alphabet, event->square, event->tiles, played, error))
        return false;
    move checked = *played;
    tilesift_error broken = {0};
    bool is_legal = placement_check(rules, &self->state.board, &checked, &broken);
    warn_of_discrepancy(self, is_legal ? &checked : NULL, &broken);
    self->turn.is_illegal = !is_legal;
    if (is_legal)
        *played = checked;
    /* As in an audit, an illegal move's tiles stay where they fit. */
    for (uint8_t i = 0; i < played->length; i++) {
        if (!board_has(&rules->layout, move_square(played, i)))
            played->length = i;
        else if (self->state.board.squares[move_square(played, i)] != PIECE_NONE)
            played->pieces[i] = PIECE_NONE;
    }
    return true;
}

static bool read_exchange(const game_rules *rules, text swapped, move *played, tilesift_error *error) {
    uint64_t number = 0;
    size_t count = 0;
    *played = (move){0};
    if (number_parse(swapped, MAX_BOARD_SIDE, &number))
        count = (size_t)number;
    else if (!pieces_parse(&rules->alphabet, swapped, PIECES_OF_RACK, played->pieces, rules->rack_size,
                           &count, error))
        return false;
    played->kind = count > 0 ? MOVE_EXCHANGE : MOVE_PASS;
    played->length = (uint8_t)count;
    return true;
}

static bool give_turn(replay *self, size_t index, text held, tilesift_error *error) {
    game_state *state = &self->state;
    state->turn = index;
    state->bag.pieces.size =
        sizeof(piece) * bag_count_from_board(state->rules, &state->board, state->player_count);
    return rack_parse(&state->rules->alphabet, held, state->rules->rack_size, &state->players[index].rack,
                      error);
}

static bool read_turn(replay *self, const gcg_event *event, size_t index, tilesift_error *error) {
    recorded_turn *turn = &self->turn;
    *turn = (recorded_turn){*event, self->reader.line, {0}, false};
    self->state.over = false;
    self->has_turn =
        give_turn(self, index, event->rack, error) &&
        (event->kind == EVENT_PLACEMENT
             ? read_placement(self, &turn->played, error)
             : read_exchange(self->state.rules, text_from(event->action, 1), &turn->played, error));
    turn->played.score = event->score;
    return self->has_turn;
}

static void take_turn(replay *self) {
    game_state *state = &self->state;
    player *mover = &state->players[state->turn];
    move *played = &self->turn.played;
    if (played->kind == MOVE_PLACE) {
        placement_lay(state->rules, &state->board, played);
        seat *place = &seats(self)[state->turn];
        size_t laid = move_count_new(played);
        place->last_placement = *played;
        place->undrawn_before_placement = place->undrawn;
        place->undrawn += laid - MIN(laid, bag_count(&state->bag));
    }
    seats(self)[state->turn].turn_line = self->turn.line;
    mover->score = self->turn.event.total;
    state->history.size = 0;
    if (!self->turn.is_illegal)
        buffer_append(&state->history, &(turn_record){state->turn, mover->rack, *played, mover->score},
                      sizeof(turn_record));
    mover->rack.size = 0;
    state->scoreless_turns = played->score > 0 ? 0 : state->scoreless_turns + 1;
    state->turn = (state->turn + 1) % state->player_count;
    self->has_turn = false;
}

static void follow_event(replay *self, const gcg_event *event, size_t index) {
    game_state *state = &self->state;
    state->players[index].score = event->total;
    if (event->kind == EVENT_WITHDRAWAL) {
        placement_withdraw(&state->board, &seats(self)[index].last_placement);
        seats(self)[index].undrawn = seats(self)[index].undrawn_before_placement;
        state->history.size = 0;
        state->scoreless_turns++;
    }
    state->went_out |= event->kind == EVENT_GOING_OUT;
    state->over |= event->kind == EVENT_GOING_OUT || event->kind == EVENT_RACK_PENALTY;
}

static bool has_last_rack(const seat *self) {
    return self->rack_line > self->turn_line && self->last_rack.size > 0;
}

/* If only another player's rack is stated, the record must mean that it is their turn. */
static bool end(replay *self, tilesift_error *error) {
    const game_state *state = &self->state;
    size_t next = state->turn;
    if (!give_turn(self, next, text_of(""), error))
        return false;
    /* Backwards, so that the turn stays with the first. */
    for (size_t i = state->player_count; !state->over && i-- > 0;) {
        size_t index = (next + i) % state->player_count;
        const seat *each = &seats(self)[index];
        if (has_last_rack(each) && !give_turn(self, index, each->last_rack, error))
            return error_at(error, self->file, each->rack_line);
    }
    return true;
}

gcg_step replay_next(replay *self, tilesift_error *error) {
    if (self->has_turn)
        take_turn(self);
    if (!buffer_check(&self->state.history, error))
        return GCG_FAILED;
    /* Opening it has shown that every line can be read. */
    for (gcg_event event; gcg_next(&self->reader, &event, error) == GCG_EVENT;) {
        size_t index = find_seat(self, event.nickname);
        if (!is_turn(&event))
            follow_event(self, &event, index);
        else if (read_turn(self, &event, index, error))
            return GCG_EVENT;
        else
            return error_locate(error, self->file, self->reader.line), GCG_FAILED;
    }
    return end(self, error) ? GCG_END : GCG_FAILED;
}

bool replay_turn_is_withdrawn(const replay *self) {
    gcg_reader ahead = self->reader;
    gcg_event event;
    tilesift_error ignored;
    return gcg_next(&ahead, &event, &ignored) == GCG_EVENT && event.kind == EVENT_WITHDRAWAL &&
           text_equals(event.nickname, self->turn.event.nickname);
}

bool replay_seek(replay *self, int number, tilesift_error *error) {
    if (!turn_number_check(number, self->turn_count, self->file, error))
        return false;
    gcg_step step = GCG_EVENT;
    for (int at = 0; step == GCG_EVENT && at != number; at++)
        step = replay_next(self, error);
    return step != GCG_FAILED;
}

text replay_nickname(const replay *self, size_t index) {
    text nickname = seats(self)[index].nickname;
    return nickname.size > 0 ? nickname : text_of(self->state.players[index].name);
}

bool replay_pose_endgame(const replay *self, endgame *problem, tilesift_error *error) {
    const game_state *state = &self->state;
    size_t given = state->players[state->turn].rack.size;
    size_t held = state->rules->rack_size - MIN(state->rules->rack_size, seats(self)[state->turn].undrawn);
    /* The rest of a short rack would be taken for the other player's. */
    if (!state->over && state->player_count == 2 && bag_count(&state->bag) == 0 && given < held)
        return error_set(error, TILESIFT_BAD_INPUT,
                         "the record gives %zu of the %zu tiles on the rack; complete it, or choose another "
                         "turn with --turn",
                         given, held);
    return endgame_pose_game(problem, state, error);
}
