#include "game/records/analysis_page.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/base/escape.h"
#include "core/base/number.h"
#include "game/model/notation.h"
#include "game/model/placement.h"
#include "game/views/picture.h"
#include "game/views/views.h"

enum { MISSES_SHOWN = 3, BIG_LOSS = 20 };

#define BEST_FILL "#8fdc9b"

typedef struct {
    size_t number;
    size_t player;
    bool is_withdrawn;
    bool is_assessed;
    equity loss;
    loss_basis basis;
    move best; /* with every tile spelled out */
} turn_summary;

void analysis_page_start(buffer *out) {
    buffer_append_string(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
        "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>What did we "
        "miss?</title>\n"
        "<style>body{margin:0;background:#f1ede3;color:#23201a;font:16px/1.45 system-ui,sans-serif}"
        "main{max-width:900px;margin:auto;padding:0 12px 24px;overflow-wrap:anywhere}a{color:#1d5c9c}"
        "h1{font-size:1.6em;line-height:1.2;margin:32px 0 "
        "4px}h2{font-size:1em;margin:0}small{color:#6b6455;font-size:.85em}"
        "section,.summary{background:#faf7f0;border-radius:10px;padding:12px;margin-top:14px;box-shadow:0 "
        "1px 3px #0002}"
        "section{content-visibility:auto;contain-intrinsic-size:auto 520px;break-inside:avoid}"
        "table{border-collapse:collapse;width:100%;margin-bottom:12px}th,td{padding:4px "
        "6px;text-align:right;overflow-wrap:normal}"
        "thead th{font-size:.85em;color:#6b6455;font-weight:400;vertical-align:bottom}"
        "tbody tr{border-top:1px solid "
        "#e0d9c6}tr>:first-child{width:38%;text-align:left;overflow-wrap:anywhere}ol{margin:4px "
        "0;padding-left:24px}"
        "header{display:flex;flex-wrap:wrap;gap:6px 14px;align-items:center}header h2{flex:1 1 auto}"
        "kbd{display:inline-block;min-width:1.1em;margin-right:2px;padding:1px "
        "4px;border-radius:4px;text-align:center;"
        "font:700 1em/1.4 system-ui,sans-serif;background:#f3dfae;border:1px solid #b59a55}"
        ".loss{padding:2px 10px;border-radius:12px;font-weight:600;background:#e6e1d3}"
        ".none{background:" BEST_FILL "}.big{background:#c9413c;color:#fff}"
        ".boards{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(300px,100%),1fr));gap:4px "
        "16px}"
        ".summary td{white-space:nowrap}.line td{font-size:.9em;padding:4px}.line th{padding:4px}"
        ".basis{margin:6px 0 0}.line{max-width:430px;margin:10px 0 0}.line "
        "caption{text-align:left;font-weight:600}"
        ".line tr>:first-child{width:auto}.line tr>:nth-child(2){text-align:left;overflow-wrap:anywhere}"
        "figure{margin:10px 0 0}figure svg{display:block;width:100%}"
        "mark{padding:1px 6px;border-radius:4px;background:" FRESH_FILL "}mark.best{background:" BEST_FILL
        "}" PICTURE_STYLE "</style></head><body><main>\n");
}

static void put_name(buffer *out, const game_state *state, size_t index) {
    escape_markup(out, text_of(state->players[index].name));
}

/* Escapes what is in `written`, and frees it. */
static void put_written(buffer *out, buffer *written) {
    escape_markup(out, buffer_text(written));
    out->failed |= written->failed;
    buffer_free(written);
}

static void put_loss(buffer *out, const game_rules *rules, equity loss) {
    if (game_rules_have_leaves(rules))
        buffer_append_quotient(out, (double)loss.points * (double)PER_POINT + loss.thousandths, PER_POINT, 1);
    else
        buffer_append_number(out, (uint64_t)loss.points);
}

/* A spread is a whole number. */
static void put_turn_loss(buffer *out, const game_rules *rules, const turn_summary *turn) {
    buffer_append_string(out, turn->basis == BASIS_ESTIMATE ? "about " : "");
    if (turn->basis == BASIS_EQUITY)
        put_loss(out, rules, turn->loss);
    else
        buffer_append_number(out, (uint64_t)turn->loss.points);
}

static bool is_nothing(equity loss) {
    return loss.points == 0 && loss.thousandths == 0;
}

static void put_caption(buffer *out, const replay *record, const move *shown, bool is_best) {
    const game_state *state = &record->state;
    const rack *held = &state->players[state->turn].rack;
    buffer written = {0};
    bool is_illegal = !is_best && record->turn.is_illegal;
    if (shown->kind == MOVE_PLACE && !is_illegal)
        game_append_spelled_out(state, shown, &written);
    else if (is_best)
        move_append(&written, &state->rules->alphabet.set, shown);
    else
        recorded_turn_append(&record->turn, &written);
    buffer_append_string(out, is_best ? "<figcaption><mark class=\"best\">Best</mark> <b>"
                                      : "<figcaption><mark>Played</mark> <b>");
    put_written(out, &written);
    buffer_append_string(out, "</b>");
    if (shown->kind == MOVE_PLACE)
        buffer_printf(out, " for %" PRId64 "%s", shown->score, is_illegal ? ", which is illegal" : "");
    rack kept = rack_after(held, shown);
    if (game_rules_have_leaves(state->rules) && kept.size > 0 && kept.size < held->size) {
        pieces_append(&written, &state->rules->alphabet.set, kept.pieces, kept.size);
        buffer_append_string(out, " <small>keeps ");
        put_written(out, &written);
        buffer_append_string(out, "</small>");
    }
    buffer_append_string(out, "</figcaption>");
}

/* The first figure of a turn draws the position, and the second uses that. */
static void put_figure(game_review *self, const replay *record, size_t turn, const move *shown,
                       bool is_best) {
    const game_state *state = &record->state;
    const game_rules *rules = state->rules;
    buffer *out = &self->cards;
    buffer_append_string(out, "<figure>");
    put_caption(out, record, shown, is_best);
    buffer_printf(out, "<svg viewBox=\"0 0 %zu %zu\" role=\"img\" aria-label=\"The board after this move\">",
                  MARGIN + rules->layout.width * CELL, MARGIN + rules->layout.height * CELL);
    if (is_best) {
        buffer_printf(out, "<use href=\"#position-%zu-%zu\"/>", self->number, turn);
    } else {
        buffer_printf(out, "<g id=\"position-%zu-%zu\"><use href=\"#board-%zu\"/>", self->number, turn,
                      self->number);
        picture_put_position(out, rules, &state->board);
        buffer_append_string(out, "</g>");
    }
    picture_put_move(out, &rules->alphabet.set, shown, is_best ? BEST_FILL : FRESH_FILL);
    buffer_append_string(out, "</svg></figure>\n");
}

static void put_turn_header(game_review *self, const game_state *state, const turn_summary *turn) {
    buffer *out = &self->cards;
    const rack *held = &state->players[state->turn].rack;
    buffer_printf(out, "<section id=\"turn-%zu-%zu\"><header><h2><small>%zu</small> ", self->number,
                  turn->number, turn->number);
    put_name(out, state, state->turn);
    buffer_append_string(out, "</h2><span>");
    for (size_t i = 0; i < held->size; i++) {
        buffer_append_string(out, "<kbd>");
        escape_markup(out, text_of(held->pieces[i] == PIECE_BLANK
                                       ? "?"
                                       : state->rules->alphabet.set.tiles[piece_tile(held->pieces[i])].name));
        buffer_append_string(out, "</kbd>");
    }
    buffer_append_string(out, held->size == 0 ? "<small>rack not recorded</small></span>" : "</span>");
    if (turn->is_withdrawn) {
        buffer_append_string(out, "<span class=\"loss big\">withdrawn</span>");
    } else if (turn->is_assessed && is_nothing(turn->loss)) {
        buffer_printf(out, "<span class=\"loss none\">%s</span>",
                      turn->basis == BASIS_ESTIMATE ? "no miss found" : "nothing missed");
    } else if (turn->is_assessed) {
        buffer_printf(out, "<span class=\"loss%s\">missed ", turn->loss.points >= BIG_LOSS ? " big" : "");
        put_turn_loss(out, state->rules, turn);
        buffer_append_string(out, "</span>");
    }
    buffer_append_string(out, "</header>");
    static const char *const bases[] = {[BASIS_EQUITY] = "By equity",
                                        [BASIS_ENDGAME] = "By the solved endgame, in exact spread",
                                        [BASIS_ESTIMATE] =
                                            "By an estimate of the spread, as the search was cut short"};
    if (turn->is_assessed && game_rules_have_leaves(state->rules))
        buffer_printf(out, "<p class=\"basis\"><small>%s</small></p>", bases[turn->basis]);
}

static void put_best_line(buffer *out, const game_state *start, const buffer *line) {
    game_state state = *start; /* of which only the board changes */
    buffer_append_string(out, "<table class=\"line\"><caption>Best line</caption><thead><tr><th>Player</th>"
                              "<th>Move</th><th>Score</th><th>Spread</th></tr></thead><tbody>");
    for (size_t i = 0; i < BUFFER_COUNT(endgame_move, line); i++) {
        endgame_move turn = BUFFER_ITEMS(endgame_move, line)[i];
        buffer written = {0};
        if (turn.move.kind == MOVE_PLACE) {
            game_append_spelled_out(&state, &turn.move, &written);
            placement_lay(state.rules, &state.board, &turn.move);
        } else {
            move_append(&written, &state.rules->alphabet.set, &turn.move);
        }
        buffer_append_string(out, "<tr><td>");
        put_name(out, start, (start->turn + i) % start->player_count);
        buffer_append_string(out, "</td><td><b>");
        put_written(out, &written);
        buffer_printf(out, "</b></td><td>%" PRId64 "</td><td>%+" PRId64 "</td></tr>", turn.move.score,
                      turn.spread);
    }
    buffer_append_string(out, "</tbody></table>");
}

void game_review_add_turn(game_review *self, const replay *record, const assessment *found) {
    const game_state *state = &record->state;
    turn_summary turn = {.number = BUFFER_COUNT(turn_summary, &self->turns) + 1,
                         .player = state->turn,
                         .is_withdrawn = replay_turn_is_withdrawn(record)};
    if (found != NULL) {
        turn.is_assessed = found->knows_loss && !turn.is_withdrawn;
        turn.loss = turn.is_assessed ? found->loss : turn.loss;
        turn.basis = found->basis;
        turn.best = found->best.move;
    }
    put_turn_header(self, state, &turn);
    buffer_append_string(&self->cards, "<div class=\"boards\">");
    put_figure(self, record, turn.number, &record->turn.played, false);
    if (found != NULL &&
        (turn.best.kind != record->turn.played.kind || move_compare(&turn.best, &record->turn.played) != 0))
        put_figure(self, record, turn.number, &turn.best, true);
    buffer_append_string(&self->cards, "</div>");
    if (found != NULL && found->line.size > 0 && BUFFER_ITEMS(endgame_move, &found->line)->is_exact)
        put_best_line(&self->cards, state, &found->line);
    buffer_append_string(&self->cards, "</section>\n");
    for (size_t i = 0; i < turn.best.length; i++)
        if (turn.best.pieces[i] == PIECE_NONE)
            turn.best.pieces[i] = state->board.squares[move_square(&turn.best, i)];
    buffer_append(&self->turns, &turn, sizeof turn);
}

static void put_player_row(const game_review *self, const game_state *state, size_t index, buffer *out) {
    size_t assessed = 0;
    size_t perfect = 0;
    equity missed = {0};
    for (size_t i = 0; i < BUFFER_COUNT(turn_summary, &self->turns); i++) {
        const turn_summary *turn = &BUFFER_ITEMS(turn_summary, &self->turns)[i];
        if (turn->player != index || !turn->is_assessed)
            continue;
        assessed++;
        perfect += is_nothing(turn->loss);
        equity carried = equity_of(0, missed.thousandths + turn->loss.thousandths);
        missed = (equity){score_add(score_add(missed.points, turn->loss.points), carried.points),
                          carried.thousandths};
    }
    buffer_append_string(out, "<tr><th>");
    put_name(out, state, index);
    buffer_printf(out, "</th><td>%" PRId64 "</td><td>%zu of %zu</td><td>", state->players[index].score,
                  perfect, assessed);
    put_loss(out, state->rules, missed);
    buffer_append_string(out, "</td></tr>\n");
}

static int compare_losses(const void *left_item, const void *right_item) {
    const turn_summary *left = left_item;
    const turn_summary *right = right_item;
    if (left->loss.points != right->loss.points)
        return left->loss.points > right->loss.points ? -1 : 1;
    return left->loss.thousandths != right->loss.thousandths
               ? right->loss.thousandths - left->loss.thousandths
           : left->number < right->number ? -1
                                          : 1;
}

static void put_biggest_misses(game_review *self, const game_state *state, buffer *out) {
    turn_summary *turns = BUFFER_ITEMS(turn_summary, &self->turns);
    size_t count = BUFFER_COUNT(turn_summary, &self->turns);
    if (count > 1)
        qsort(turns, count, sizeof *turns, compare_losses);
    if (count == 0 || is_nothing(turns->loss))
        return;
    buffer_append_string(out, "<h2>The biggest misses</h2><ol>");
    size_t shown = 0;
    for (const turn_summary *turn = turns;
         turn < turns + count && shown < MISSES_SHOWN && !is_nothing(turn->loss); turn++) {
        /* The same move may be missed turn after turn. */
        bool is_repeat = false;
        for (const turn_summary *earlier = turns; earlier < turn; earlier++)
            is_repeat |= earlier->player == turn->player && move_compare(&earlier->best, &turn->best) == 0;
        if (is_repeat)
            continue;
        shown++;
        buffer written = {0};
        move_append(&written, &state->rules->alphabet.set, &turn->best);
        buffer_printf(out, "<li><a href=\"#turn-%zu-%zu\">Turn %zu</a>: ", self->number, turn->number,
                      turn->number);
        put_name(out, state, turn->player);
        buffer_append_string(out, " had <b>");
        put_written(out, &written);
        buffer_append_string(out, "</b>, better by ");
        put_turn_loss(out, state->rules, turn);
        buffer_append_string(out, turn->basis == BASIS_EQUITY ? "</li>\n" : " in the endgame</li>\n");
    }
    buffer_append_string(out, "</ol>");
}

void game_review_write(game_review *self, const replay *record, buffer *out) {
    const game_state *state = &record->state;
    bool has_leaves = game_rules_have_leaves(state->rules);
    const char *folder_end = strrchr(record->file, '/');
    buffer_append_string(out, "<article><h1>");
    for (size_t i = 0; i < state->player_count; i++) {
        buffer_append_string(out, i > 0 ? " v " : "");
        put_name(out, state, i);
    }
    buffer_append_string(out, "</h1><small>");
    /* The page may be sent on, and the folders are the sender's own affair. */
    escape_markup(out, text_of(folder_end != NULL ? folder_end + 1 : record->file));
    buffer_printf(out,
                  " · The best move has the highest %s.</small>\n<div "
                  "class=\"summary\"><table><thead><tr><th>Player</th>"
                  "<th>Score</th><th>Best moves</th><th>%s missed</th></tr></thead><tbody>\n",
                  has_leaves ? "equity: its score plus the value of the tiles kept. In an endgame it has the "
                               "highest spread: what its player gains on the other from there to the end"
                             : "score",
                  has_leaves ? "Equity" : "Points");
    for (size_t i = 0; i < state->player_count; i++)
        put_player_row(self, state, i, out);
    buffer_append_string(out, "</tbody></table>");
    put_biggest_misses(self, state, out);
    buffer_printf(out, "</div>\n<svg width=\"0\" height=\"0\" display=\"block\"><defs><g id=\"board-%zu\">",
                  self->number);
    picture_put_board(out, &state->rules->layout);
    buffer_append_string(out, "</g></defs></svg>\n");
    buffer_append_text(out, buffer_text(&self->cards));
    buffer_append_string(out, "</article>\n");
    out->failed |= self->cards.failed || self->turns.failed;
}

void game_review_free(game_review *self) {
    buffer_free(&self->cards);
    buffer_free(&self->turns);
}
