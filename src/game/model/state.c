#include "game/model/state.h"

#include <stdlib.h>

#include "core/base/utf8.h"
#include "game/model/notation.h"
#include "game/model/placement.h"

static bool is_fit_name(text name) {
    for (const char *at = name.data; at < text_end(name);)
        if (*at == '\t' || utf8_sanitise(utf8_next(&at, text_end(name))) == UTF8_REPLACEMENT)
            return false;
    return text_trim(name).size > 0;
}

bool game_check_players(const game_rules *rules, const char *const *names, size_t count,
                        tilesift_error *error) {
    size_t tiles = tile_set_total(&rules->alphabet.set);
    if (count == 0)
        return error_argument(error, "a game needs players; name them with --players A,B");
    if (count > tiles / rules->rack_size)
        return error_argument(error,
                              "%zu tiles do not make a full rack of %zu for each of %zu players; have fewer "
                              "players, or smaller racks",
                              tiles, rules->rack_size, count);
    text_set seen = {0};
    bool valid = true;
    for (size_t i = 0; valid && i < count; i++) {
        bool added = false;
        text_set_add(&seen, text_of(names[i]), &added);
        valid = buffer_check(&seen.members, error) &&
                (is_fit_name(text_of(names[i])) ||
                 error_argument(error, "player %zu's name '%s' is empty or not plain UTF-8 text; change it",
                                i + 1, names[i])) &&
                (added ||
                 error_argument(error, "two players are named %s; give each a name of their own", names[i]));
    }
    text_set_free(&seen);
    return valid;
}

bool game_deal(game_state *self, const game_rules *rules, const char *const *names, size_t count,
               uint64_t seed, tilesift_error *error) {
    free(self->players);
    *self = (game_state){
        .rules = rules, .bag = self->bag, .history = self->history, .players = calloc(count, sizeof(player))};
    self->history.size = 0;
    if (self->players == NULL || !bag_fill(&self->bag, &rules->alphabet.set, seed, error))
        return error_memory(error);
    for (; self->player_count < count; self->player_count++) {
        self->players[self->player_count].name = names[self->player_count];
        bag_refill(&self->bag, &self->players[self->player_count].rack, rules->rack_size);
    }
    return true;
}

void game_state_free(game_state *self) {
    free(self->players);
    buffer_free(&self->bag.pieces);
    buffer_free(&self->history);
}

static bool check_rack(const game_state *self, move *typed, bool any_case, tilesift_error *error) {
    const player *mover = &self->players[self->turn];
    rack left = mover->rack;
    for (size_t i = 0; i < typed->length; i++) {
        piece *laid = &typed->pieces[i];
        if (*laid == PIECE_NONE)
            continue;
        piece real = piece_of(piece_tile(*laid), false);
        if (any_case && rack_take(&left, real)) {
            *laid = real;
        } else if (rack_take(&left, any_case ? PIECE_BLANK : *laid)) {
            *laid |= any_case ? PIECE_BLANK : 0;
        } else {
            buffer shown = {0};
            pieces_append(&shown, &self->rules->alphabet.set, mover->rack.pieces, mover->rack.size);
            buffer_append_string(&shown, piece_is_blank(*laid) && !any_case ? " has no spare blank for "
                                                                            : " has no spare ");
            piece_append(&shown, &self->rules->alphabet.set, any_case ? real : *laid);
            illegal_move(error, "the rack %s", buffer_string(&shown));
            buffer_free(&shown);
            return false;
        }
    }
    return true;
}

/* Of two copies of a tile, the blank goes where it costs least. Leaves the move scored. */
static bool place_blanks_best(const game_state *self, move *typed, tilesift_error *error) {
    bool legal = placement_check(self->rules, &self->board, typed, error);
    for (size_t blank = 0; legal && blank < typed->length; blank++) {
        for (size_t real = 0; real < typed->length; real++) {
            if (typed->pieces[blank] != (typed->pieces[real] | PIECE_BLANK) ||
                piece_is_blank(typed->pieces[real]))
                continue;
            move swapped = *typed;
            swapped.pieces[blank] = typed->pieces[real];
            swapped.pieces[real] = typed->pieces[blank];
            if (placement_check(self->rules, &self->board, &swapped, error) && swapped.score > typed->score) {
                *typed = swapped;
                return place_blanks_best(self, typed, error);
            }
        }
    }
    return legal;
}

bool game_check_move(const game_state *self, move *typed, bool any_case, tilesift_error *error) {
    const game_rules *rules = self->rules;
    if (self->over)
        return illegal_move(error, "the game is over");
    if (typed->kind == MOVE_EXCHANGE && bag_count(&self->bag) < rules->rack_size)
        return illegal_move(error, "an exchange needs %zu tiles in the bag, and it has %zu", rules->rack_size,
                            bag_count(&self->bag));
    if (typed->kind != MOVE_PLACE)
        return check_rack(self, typed, false, error);

    return placement_check(rules, &self->board, typed, error) && check_rack(self, typed, any_case, error) &&
           (!any_case || place_blanks_best(self, typed, error));
}

static void end_game(game_state *self, bool went_out) {
    bool doubled = went_out && self->rules->ending == ENDING_DOUBLE;
    self->over = true;
    self->went_out = went_out;
    for (player *other = self->players; other < self->players + self->player_count; other++) {
        int64_t points = pieces_points(&self->rules->alphabet.set, other->rack.pieces, other->rack.size);
        other->adjustment -= doubled ? 0 : points;
        self->players[self->turn].adjustment += doubled ? 2 * points : went_out ? points : 0;
    }
    for (player *each = self->players; each < self->players + self->player_count; each++)
        each->score = score_add(each->score, each->adjustment);
}

bool game_apply(game_state *self, move played, tilesift_error *error) {
    player *mover = &self->players[self->turn];
    turn_record record = {self->turn, mover->rack, played, score_add(mover->score, played.score)};
    buffer_append(&self->history, &record, sizeof record);
    if (self->history.failed) {
        self->history.failed = false;
        return error_memory(error);
    }
    mover->rack = rack_after(&mover->rack, &played);
    bag_refill(&self->bag, &mover->rack, self->rules->rack_size);
    if (played.kind == MOVE_PLACE)
        placement_lay(self->rules, &self->board, &played);
    else
        bag_return(&self->bag, played.pieces, played.length);
    mover->score = record.total;
    self->scoreless_turns = played.score > 0 ? 0 : self->scoreless_turns + 1;
    if (mover->rack.size == 0 || self->scoreless_turns >= SCORELESS_ROUNDS * self->player_count)
        end_game(self, mover->rack.size == 0);
    else
        self->turn = (self->turn + 1) % self->player_count;
    return true;
}

bool turn_number_check(int number, size_t count, const char *file, tilesift_error *error) {
    return number < 0 || (number > 0 && (size_t)number <= count + 1) ||
           error_argument(error, "%s: --turn %d is no good, as the game has %zu turn%s; give 1 to %zu", file,
                          number, count, count == 1 ? "" : "s", count + 1);
}
