/* `game playability`: how often each word is the best move in self-play. */
#include <math.h>
#include <stdlib.h>

#include "core/base/escape.h"
#include "game/design/trial.h"
#include "game/learning/strategy.h"
#include "game/learning/tournament.h"

/* Any tie of up to 16 words divides a turn exactly. */
enum { SHARES_PER_TURN = 720720 };

typedef struct {
    const trial_plan *plan;
    text_set words; /* tile ids, each with its uint64_t shares */
    text_set tied;
} word_counts;

/* A note is the size and the tiles of each main word, and then a zero. */
static void note_turn(const game_state *state, const move_list *tied, buffer *notes) {
    for (size_t i = 0; i < tied->count; i++) {
        move found = move_list_at(tied, i).move;
        if (found.kind != MOVE_PLACE)
            break;
        uint8_t word[1 + MAX_BOARD_SIDE] = {found.length};
        for (size_t place = 0; place < found.length; place++)
            word[1 + place] =
                piece_tile(found.pieces[place] | state->board.squares[move_square(&found, place)]);
        buffer_append(notes, word, 1U + found.length);
    }
    buffer_append_byte(notes, 0);
}

static uint64_t shares_at(const text_set *words, size_t offset) {
    uint64_t shares;
    memcpy(&shares, text_set_value(words, offset), sizeof shares);
    return shares;
}

static void share_turn(word_counts *self) {
    for (size_t offset = 0; text_set_next(&self->tied, &offset);) {
        size_t counted = text_set_add(&self->words, text_set_member(&self->tied, offset), &(bool){0});
        if (counted == 0)
            return;
        uint64_t shares = shares_at(&self->words, counted) + SHARES_PER_TURN / self->tied.count;
        memcpy(text_set_value(&self->words, counted), &shares, sizeof shares);
    }
    text_set_clear(&self->tied);
}

static bool count_game(void *context, const played_game *game, tilesift_error *error) {
    word_counts *self = context;
    for (text rest = buffer_text(&game->notes); rest.size > 0;
         rest = text_from(rest, 1U + (uint8_t)*rest.data)) {
        if (*rest.data == 0)
            share_turn(self);
        else
            text_set_add(&self->tied, (text){rest.data + 1, (uint8_t)*rest.data}, &(bool){0});
    }
    monitor_progress(self->plan->monitor, game->number, self->plan->games);
    return buffer_check(&self->words.members, error) && buffer_check(&self->tied.members, error);
}

typedef struct {
    text tiles;
    uint64_t thousandths;
} counted_word;

static int compare_words(const void *left_item, const void *right_item) {
    const counted_word *left = left_item;
    const counted_word *right = right_item;
    if (left->thousandths != right->thousandths)
        return left->thousandths > right->thousandths ? -1 : 1;
    int order = memcmp(left->tiles.data, right->tiles.data,
                       left->tiles.size < right->tiles.size ? left->tiles.size : right->tiles.size);
    return order != 0 ? order : left->tiles.size < right->tiles.size ? -1 : 1;
}

static bool write_words(const text_set *words, const tile_set *set, sink *out, tilesift_error *error) {
    counted_word *sorted = calloc(words->count + 1, sizeof *sorted);
    if (sorted == NULL)
        return error_memory(error);
    size_t count = 0;
    for (size_t offset = 0; text_set_next(words, &offset);)
        sorted[count++] =
            (counted_word){text_set_member(words, offset),
                           (uint64_t)llround((double)shares_at(words, offset) * PER_POINT / SHARES_PER_TURN)};
    qsort(sorted, count, sizeof *sorted, compare_words);
    buffer rows = {0};
    buffer cell = {0};
    buffer_append_string(&rows, "word,plays\n");
    for (const counted_word *word = sorted; word < sorted + count; word++) {
        for (size_t i = 0; i < word->tiles.size; i++)
            buffer_append_string(&cell, set->tiles[(uint8_t)word->tiles.data[i]].name);
        escape_csv_and_clear(&rows, &cell);
        buffer_append_byte(&rows, ',');
        buffer_append_ratio(&rows, word->thousandths, PER_POINT, 3);
        buffer_append_byte(&rows, '\n');
    }
    bool written = sink_write(out, &rows, error) && sink_commit(out, error);
    buffer_free(&rows);
    buffer_free(&cell);
    free(sorted);
    return written;
}

tilesift_status tilesift_game_playability(const tilesift_game_rules *rules, const tilesift_game_trial *trial,
                                          const char *output, const tilesift_run_options *run,
                                          tilesift_error *error) {
    monitor watcher;
    trial_plan plan;
    game_rules *loaded = NULL;
    sink *out = NULL;
    word_counts counts = {.plan = &plan, .words.value_size = sizeof(uint64_t)};
    bool done = monitor_init(&watcher, run, error) && trial_plan_init(&plan, trial, &watcher, error) &&
                strategy_load_rules(rules, STRATEGY_LEARNED, output, &watcher, &loaded, error) &&
                game_check_players(loaded, plan.players, plan.player_count, error) &&
                sink_open(&(sink_plan){output, OUTPUT_REPLACE, 1, &watcher}, &out, error) &&
                lexicon_need_alphagrams(&loaded->lexicon, error) &&
                tournament_play(&(tournament){.rules = loaded,
                                              .names = plan.players,
                                              .player_count = plan.player_count,
                                              .seed = plan.seed,
                                              .games = plan.games,
                                              .monitor = &watcher,
                                              .context = &counts,
                                              .finish = count_game,
                                              .note_turn = note_turn},
                                NULL, error) &&
                write_words(&counts.words, &loaded->alphabet.set, out, error);
    if (done)
        monitor_notice(&watcher, "note: the sampling error (95%%) of `plays` is up to twice its square root, "
                                 "so 100 may be 80 to 120; more --games sharpen the order");
    text_set_free(&counts.words);
    text_set_free(&counts.tied);
    sink_close(out);
    game_rules_free(loaded);
    return error_status(done, error);
}
