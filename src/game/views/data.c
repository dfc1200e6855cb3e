/* A game for programs: CGP, JSON and GCG. */
#include <inttypes.h>

#include "game/model/notation.h"
#include "game/model/stated_rules.h"
#include "game/views/views.h"
#include "io/json/json.h"

static void append_rack(const game_state *self, const rack *shown, buffer *out) {
    pieces_append(out, &self->rules->alphabet.set, shown->pieces, shown->size);
}

void game_append_cgp(const game_state *self, buffer *out) {
    position_append(out, self->rules, &self->board);
    for (size_t i = 0; i < self->player_count; i++) {
        buffer_append_byte(out, i == 0 ? ' ' : '/');
        append_rack(self, &self->players[(self->turn + i) % self->player_count].rack, out);
    }
    buffer_append_string(out, self->player_count == 1 ? "/" : "");
    for (size_t i = 0; i < self->player_count; i++)
        buffer_printf(out, "%c%" PRId64, i == 0 ? ' ' : '/',
                      self->players[(self->turn + i) % self->player_count].score);
    buffer_printf(out, " %zu", self->scoreless_turns);
}

void game_write_json(const game_state *self, buffer *out) {
    buffer written = {0};
    dom_value *players = dom_new_array();
    for (const player *each = self->players; each < self->players + self->player_count; each++) {
        dom_value *item = dom_new_object();
        dom_put(&item, "name", dom_new_string(text_of(each->name)));
        dom_put(&item, "score", dom_new_integer(each->score));
        append_rack(self, &each->rack, &written);
        dom_put(&item, "rack", dom_take_string(&written));
        dom_push(&players, item);
    }
    dom_value *root = dom_new_object();
    dom_put(&root, "players", players);
    game_append_cgp(self, &written);
    dom_put(&root, "position", dom_take_string(&written));
    dom_put(&root, "turn",
            self->over ? dom_new_null() : dom_new_string(text_of(self->players[self->turn].name)));
    dom_put(&root, "bag", dom_new_integer((int64_t)bag_count(&self->bag)));
    dom_put(&root, "over", dom_new_boolean(self->over));
    dom_finish(root, out);
    buffer_free(&written);
}

/* A nickname has no space or colon. One that could then be taken for another's ends in ~ and the player's
 * number. */
static void append_nickname(const game_state *self, size_t index, buffer *out) {
    const char *name = self->players[index].name;
    for (const char *at = name; *at != '\0'; at++)
        buffer_append_byte(out, (char)(*at == ' ' || *at == ':' ? '_' : *at));
    const char *rivals = strchr(name, '~') != NULL ? " _:~" : "_:~";
    bool clashes = false;
    for (size_t i = 0; i < self->player_count && strpbrk(name, " :~") != NULL; i++)
        clashes |= i != index && strpbrk(self->players[i].name, rivals) != NULL;
    if (clashes)
        buffer_printf(out, "~%zu", index + 1);
}

static void start_event(const game_state *self, size_t index, const rack *held, buffer *out) {
    buffer_append_byte(out, '>');
    append_nickname(self, index, out);
    buffer_append_string(out, ": ");
    append_rack(self, held, out);
    buffer_append_string(out, held->size > 0 ? " " : "");
}

static void write_ending(const game_state *self, buffer *out) {
    const player *finisher = &self->players[self->turn];
    if (self->went_out && self->player_count > 1) {
        start_event(self, self->turn, &finisher->rack, out);
        buffer_append_byte(out, '(');
        for (size_t i = 0; i < self->player_count; i++)
            append_rack(self, &self->players[i].rack, out);
        buffer_printf(out, ") +%" PRId64 " %" PRId64 "\n", finisher->adjustment, finisher->score);
    }
    for (size_t i = 0; i < self->player_count && !(self->went_out && self->rules->ending == ENDING_DOUBLE);
         i++) {
        const player *left = &self->players[i];
        if (left->rack.size == 0)
            continue;
        start_event(self, i, &left->rack, out);
        buffer_append_byte(out, '(');
        append_rack(self, &left->rack, out);
        buffer_printf(out, ") -%" PRId64 " %" PRId64 "\n", -left->adjustment, left->score);
    }
}

void game_write_gcg(const game_state *self, const monitor *watcher, buffer *out) {
    const tile_set *set = &self->rules->alphabet.set;
    buffer_append_string(out, "#character-encoding UTF-8\n");
    for (size_t i = 0; i < self->player_count; i++) {
        buffer_printf(out, "#player%zu ", i + 1);
        append_nickname(self, i, out);
        buffer_printf(out, " %s\n", self->players[i].name);
    }
    game_rules_append_pragmas(self->rules, out, watcher);
    if (self->went_out && self->player_count > 1 && self->rules->ending == ENDING_TRANSFER)
        monitor_notice(watcher, "note: this game ended by transfer, and engines refuse such a record; "
                                "for them, deal games with --ending double");
    for (size_t i = 0; i < BUFFER_COUNT(turn_record, &self->history); i++) {
        const turn_record *turn = &BUFFER_ITEMS(turn_record, &self->history)[i];
        start_event(self, turn->player, &turn->rack, out);
        if (turn->move.kind == MOVE_PLACE)
            square_append(out, turn->move.start, turn->move.step);
        buffer_append_byte(out, turn->move.kind == MOVE_PLACE ? ' ' : '-');
        pieces_append(out, set, turn->move.pieces, turn->move.length);
        buffer_printf(out, " +%" PRId64 " %" PRId64 "\n", turn->move.score, turn->total);
    }
    if (self->over)
        write_ending(self, out);
}
