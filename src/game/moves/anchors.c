#include "game/moves/anchors.h"

#include "core/base/number.h"

/* As word_graph_follow. With up to 32 tiles, the bits below a tile's own say where its edge is. */
static const word_edge *follow(const anchor_map *self, const word_edge *edge, piece next) {
    const word_graph *words = &self->rules->lexicon.graph;
    uint32_t bit = tile_bit(piece_tile(next));
    if (edge == NULL || !(edge->next_tiles & bit))
        return NULL;
    return self->rules->alphabet.set.size <= 32
               ? word_graph_edges(words, edge->next).first + __builtin_popcount(edge->next_tiles & (bit - 1))
               : word_graph_follow(words, edge, piece_tile(next));
}

static void find_allowed_tiles(const anchor_map *self, square at, size_t step, crossing *result) {
    const word_graph *words = &self->rules->lexicon.graph;
    const piece *squares = self->board.squares;
    const word_edge *before = &words->root;
    square first = at;
    size_t after = 0;
    while (squares[first - step] != PIECE_NONE)
        first -= step;
    for (square here = first; here == at || squares[here] != PIECE_NONE; here += step) {
        result->points += here == at ? 0 : piece_points(&self->rules->alphabet.set, squares[here]);
        after += here > at;
        before = here < at ? follow(self, before, squares[here]) : before;
    }
    if (before == NULL)
        return;
    for (edge_range edges = word_graph_edges_after(words, before); edges.first < edges.end; edges.first++) {
        const word_edge *edge = edges.first;
        /* Many edges lead to no word of this length, and following them would miss the cache. */
        if (!(edge->lengths >> MIN(after, LENGTH_BITS - 1) & 1))
            continue;
        for (square here = at + step; edge != NULL && squares[here] != PIECE_NONE; here += step)
            edge = follow(self, edge, squares[here]);
        if (edge != NULL && edge_ends_word(edge)) {
            result->allowed[edges.first->tile / 64] |= UINT64_C(1) << edges.first->tile % 64;
            result->allowed_bits |= tile_bit(edges.first->tile);
        }
    }
}

/* `step` is the direction of the crossing word. */
static void fill_crossing(anchor_map *self, square at, size_t step) {
    const piece *squares = self->board.squares;
    if (!board_has(&self->rules->layout, at))
        return;
    bool is_free = squares[at] == PIECE_NONE;
    bool has_word = (squares[at - step] | squares[at + step]) != 0;
    bool is_anchor =
        self->board.count == 0
            ? self->rules->layout.squares[at].is_start
            : has_word || (squares[at - step_crossing(step)] | squares[at + step_crossing(step)]);
    crossing *result = &self->crossings[step == STEP_ACROSS][at];
    *result = (crossing){.has_word = is_free && has_word, .is_anchor = is_free && is_anchor};
    self->crossings[step != STEP_ACROSS][at].is_anchor = result->is_anchor;
    if (result->has_word) {
        find_allowed_tiles(self, at, step, result);
    } else if (is_free) {
        memset(result->allowed, 0xFF, sizeof result->allowed);
        result->allowed_bits = UINT32_MAX;
    }
}

/* A change reaches the square itself, and the first empty one on each side. */
static void fill_around(anchor_map *self, square at, size_t step) {
    square before = at - step;
    square after = at + step;
    while (self->board.squares[before] != PIECE_NONE)
        before -= step;
    while (self->board.squares[after] != PIECE_NONE)
        after += step;
    fill_crossing(self, before, step);
    fill_crossing(self, at, step);
    fill_crossing(self, after, step);
}

/* Whatever the tiles, a new one's points count letter * (the word's multiplier + its crossing word's). */
typedef struct {
    size_t count;
    int letter[MAX_RACK_SIZE];
    int crossed[MAX_RACK_SIZE];
    int64_t multiplier;
    int64_t on_board;       /* points in the word */
    int64_t crossing_score; /* of the crossing words' other tiles */
} outline;

/* Puts the best tiles on the squares that count most. */
static int64_t outline_bound(const anchor_map *self, const outline *word) {
    int64_t weights[MAX_RACK_SIZE];
    for (size_t i = 0; i < word->count; i++) {
        int64_t weight = word->letter[i] * (word->multiplier + word->crossed[i]);
        size_t place = i;
        for (; place > 0 && weights[place - 1] < weight; place--)
            weights[place] = weights[place - 1];
        weights[place] = weight;
    }
    int64_t bound = word->on_board * word->multiplier + word->crossing_score;
    for (size_t i = 0; i < word->count; i++)
        bound += weights[i] * self->rack_points[i];
    return bound + (word->count == self->rules->rack_size ? self->rules->bonus : 0);
}

int64_t opening_bound(const anchor_map *self, const opening *place, int64_t min_score, uint64_t *lengths) {
    const crossing *crossings = anchor_map_crossings(self, place->step);
    const piece *squares = self->board.squares;
    outline word;
    word.count = 0;
    word.multiplier = 1;
    word.on_board = word.crossing_score = 0;

    bool passed = false;
    for (square at = place->anchor - (size_t)place->before * place->step;; at += place->step) {
        premium gain = self->rules->layout.squares[at];
        if (squares[at] != PIECE_NONE) {
            word.on_board += piece_points(&self->rules->alphabet.set, squares[at]);
        } else if (word.count < self->rack_size && (crossings[at].allowed_bits & self->rack_bits)) {
            word.letter[word.count] = gain.letter;
            word.crossed[word.count++] = crossings[at].has_word ? gain.word : 0;
            word.crossing_score += (int64_t)crossings[at].points * gain.word;
            word.multiplier *= gain.word;
        } else {
            break;
        }
        /* A longer word never has a lower bound. */
        if (lengths != NULL && at >= place->anchor && squares[at + place->step] == PIECE_NONE &&
            (passed = passed || outline_bound(self, &word) >= min_score))
            *lengths |= UINT64_C(1) << (at - place->anchor) / place->step;
    }

    return outline_bound(self, &word);
}

static void add_openings(anchor_map *self, square at, size_t step) {
    const crossing *crossings = anchor_map_crossings(self, step);
    opening place = {.anchor = (uint16_t)at,
                     .step = (uint8_t)step,
                     .on_board = self->board.squares[at - step] != PIECE_NONE};
    if (!crossings[at].is_anchor || !(crossings[at].allowed_bits & self->rack_bits))
        return;
    while (self->board.squares[at - (place.before + 1U) * step] != PIECE_NONE)
        place.before++;
    for (;; place.before++) {
        place.bound = opening_bound(self, &place, 0, NULL);
        buffer_append(&self->openings, &place, sizeof place);
        square earlier = at - (place.before + 1U) * step;
        if (place.on_board || place.before + 1U >= self->rack_size ||
            !board_has(&self->rules->layout, earlier) || crossings[earlier].is_anchor)
            return;
    }
}

static void survey_rack(anchor_map *self, const rack *in_hand) {
    self->rack_size = in_hand->size;
    self->rack_bits = 0;
    for (size_t i = 0; i < in_hand->size; i++) {
        int points = piece_points(&self->rules->alphabet.set, in_hand->pieces[i]);
        size_t place = i;
        for (; place > 0 && self->rack_points[place - 1] < points; place--)
            self->rack_points[place] = self->rack_points[place - 1];
        self->rack_points[place] = points;
        self->rack_bits |=
            in_hand->pieces[i] == PIECE_BLANK ? UINT32_MAX : tile_bit(piece_tile(in_hand->pieces[i]));
    }
}

void anchor_map_update(anchor_map *self, const game_rules *rules, const position *board,
                       const rack *in_hand) {
    const board_layout *layout = &rules->layout;
    bool is_all_new = self->rules != rules || self->board.count == 0 || board->count == 0;
    uint16_t changed[MAX_BOARD_SIDE * MAX_BOARD_SIDE];
    size_t count = 0;
    for (size_t row = 0; row < layout->height; row++) {
        for (square at = square_at(row, 0); at < square_at(row, layout->width); at++) {
            changed[count] = (uint16_t)at;
            count += is_all_new | (self->board.squares[at] != board->squares[at]);
        }
    }
    if (self->rules != NULL && self->rules != rules)
        memset(self->crossings, 0, sizeof self->crossings);
    self->rules = rules;
    self->board = *board;
    survey_rack(self, in_hand);
    for (size_t i = 0; i < 2 * count; i++)
        (is_all_new ? fill_crossing : fill_around)(self, changed[i / 2], i % 2 ? STEP_DOWN : STEP_ACROSS);
}

bool anchor_map_list_openings(anchor_map *self) {
    const board_layout *layout = &self->rules->layout;
    self->openings.size = 0;
    for (size_t row = 0; self->rack_size > 0 && row < layout->height; row++) {
        for (size_t column = 0; column < layout->width; column++) {
            add_openings(self, square_at(row, column), STEP_ACROSS);
            add_openings(self, square_at(row, column), STEP_DOWN);
        }
    }
    return !self->openings.failed;
}
