/* The squares before an anchor touch nothing, so the starts of words that the rack can make, its stems, are
 * listed once and serve every anchor. A stem that passes two mask tests is then extended through the graph.
 * When only the best moves are wanted, openings are tried by falling bound, and only at the lengths that
 * could still make the list. */
#include "game/moves/searches.h"

#include <stdlib.h>

#include "core/base/number.h"

enum { STEP_EFFORT = 8, STEM_EFFORT = 16, OPENING_EFFORT = 16, STEMS_PER_EFFORT = 2 };

typedef struct {
    const word_edge *edge;
    uint32_t next_tiles; /* that the graph allows and the rest of the rack has */
    uint16_t lengths;
    piece last;
    uint32_t parent; /* among the stems that are one shorter */
} stem;

typedef struct {
    int64_t word; /* before the word's multiplier */
    int64_t multiplier;
    int64_t crossing;
} running_score;

typedef struct {
    move_generator *space;
    const game_rules *rules;
    const piece *squares;
    const move_query *query;
    int64_t max_leave_points;
    bool has_failed;
    size_t stem_lengths;

    uint8_t in_hand[TILE_SET_MAX_TILES];
    uint8_t in_hand_by_bit[32];
    uint32_t hand_bits;
    size_t blanks;
    size_t laid;

    const crossing *crossings;
    move building;
} search;

static inline void take_piece(search *self, piece taken) {
    self->laid++;
    if (piece_is_blank(taken)) {
        self->blanks--;
        return;
    }
    tile_id id = piece_tile(taken);
    self->in_hand[id]--;
    self->hand_bits &= --self->in_hand_by_bit[id % 32] > 0 ? UINT32_MAX : ~tile_bit(id);
}

static inline void return_piece(search *self, piece returned) {
    self->laid--;
    if (piece_is_blank(returned)) {
        self->blanks++;
        return;
    }
    tile_id id = piece_tile(returned);
    self->in_hand[id]++;
    self->in_hand_by_bit[id % 32]++;
    self->hand_bits |= tile_bit(id);
}

static inline uint32_t playable_bits(const search *self) {
    return self->blanks > 0 ? UINT32_MAX : self->hand_bits;
}

/* The score that a move needs to be of interest. */
static int64_t least_score(const search *self) {
    return MAX(self->space->found.min_equity, self->max_leave_points) - self->max_leave_points;
}

static void record(search *self, size_t length, running_score sums) {
    move *found = &self->building;
    found->score = sums.word * sums.multiplier + sums.crossing +
                   (self->laid == self->rules->rack_size ? self->rules->bonus : 0);
    found->length = (uint8_t)length;
    if (found->score < least_score(self))
        return;
    /* A single tile that also makes a word across is listed that way. */
    for (size_t i = 0; self->laid == 1 && found->step == STEP_DOWN && i < length; i++)
        if (found->pieces[i] != PIECE_NONE && self->crossings[move_square(found, i)].has_word)
            return;
    leave_value value = 0;
    if (leaves_count(self->query)) {
        rack kept = rack_after(self->query->in_hand, found);
        value = value_of_leave(self->query, &kept);
    }
    move_list_add(&self->space->found, found, value);
}

static inline bool can_end_at(uint16_t edge_lengths, uint64_t wanted) {
    return (edge_lengths & wanted) != 0 || (edge_lengths >> (LENGTH_BITS - 1) && wanted >> LENGTH_BITS);
}

static void lay_next(search *self, const word_edge *edge, size_t index, uint64_t wanted, running_score sums);

/* `edge` is the tile at `index`. Bit n of `wanted` says that the word may end n squares after it. */
static inline void go_on(search *self, const word_edge *edge, size_t index, uint64_t wanted,
                         running_score sums) {
    square next = move_square(&self->building, index + 1);
    for (; self->squares[next] != PIECE_NONE; next += self->building.step, wanted >>= 1) {
        edge = word_graph_follow(&self->rules->lexicon.graph, edge, piece_tile(self->squares[next]));
        if (edge == NULL)
            return;
        sums.word += piece_points(&self->rules->alphabet.set, self->squares[next]);
        self->building.pieces[++index] = PIECE_NONE;
    }
    if (edge->lengths & wanted & 1)
        record(self, index + 1, sums);
    if (can_end_at(edge->lengths, wanted & ~UINT64_C(1)) &&
        (edge->next_tiles & self->crossings[next].allowed_bits & playable_bits(self)))
        lay_next(self, edge, index + 1, wanted >> 1, sums);
}

/* Tries each tile after `edge` on the empty square at `index`. */
static void lay_next(search *self, const word_edge *edge, size_t index, uint64_t wanted, running_score sums) {
    square at = move_square(&self->building, index);
    self->space->effort += STEP_EFFORT;
    if (move_generator_is_spent(self->space))
        return;
    const crossing *cross = &self->crossings[at];
    premium gain = self->rules->layout.squares[at];
    uint32_t candidates = cross->allowed_bits & playable_bits(self);
    piece following = self->squares[at + self->building.step];
    for (edge_range edges = word_graph_edges_after(&self->rules->lexicon.graph, edge);
         edges.first < edges.end; edges.first++) {
        unsigned id = edges.first->tile;
        if (!((candidates >> id % 32 & 1) & can_end_at(edges.first->lengths, wanted)) ||
            !crossing_allows(cross, id) ||
            (following != PIECE_NONE && !(edges.first->next_tiles & tile_bit(piece_tile(following)))))
            continue;
        for (int blank = self->in_hand[id] == 0; blank <= (self->blanks > 0); blank++) {
            piece laid = self->building.pieces[index] = piece_of(id, blank);
            int64_t points = (int64_t)gain.letter * piece_points(&self->rules->alphabet.set, laid);
            take_piece(self, laid);
            go_on(self, edges.first, index, wanted,
                  (running_score){sums.word + points, sums.multiplier * gain.word,
                                  sums.crossing +
                                      (cross->has_word ? (cross->points + points) * gain.word : 0)});
            return_piece(self, laid);
        }
    }
}

/* Spells a stem into the move, out of the rack. */
static void take_stem(search *self, const stem *last, size_t length) {
    for (; length > 0; length--) {
        take_piece(self, self->building.pieces[length - 1] = last->last);
        last = &BUFFER_ITEMS(stem, &self->space->stems[length - 1])[last->parent];
    }
}

static void return_stem(search *self, size_t length) {
    for (size_t i = 0; i < length; i++)
        return_piece(self, self->building.pieces[i]);
}

static void add_longer_stems(search *self, size_t length, uint32_t parent, buffer *longer) {
    const stem *shorter = &BUFFER_ITEMS(stem, &self->space->stems[length])[parent];
    self->space->effort += STEM_EFFORT;
    if (move_generator_is_spent(self->space))
        return;
    take_stem(self, shorter, length);
    for (edge_range edges = word_graph_edges_after(&self->rules->lexicon.graph, shorter->edge);
         edges.first < edges.end; edges.first++) {
        for (int blank = self->in_hand[edges.first->tile] == 0; blank <= (self->blanks > 0); blank++) {
            stem added = {edges.first, 0, edges.first->lengths, piece_of(edges.first->tile, blank), parent};
            take_piece(self, added.last);
            added.next_tiles = edges.first->next_tiles & playable_bits(self);
            return_piece(self, added.last);
            if (added.next_tiles != 0)
                buffer_append(longer, &added, sizeof added);
        }
    }
    return_stem(self, length);
}

/* Lists stems only as far as some opening asks for them. */
static const buffer *stems_of_length(search *self, size_t length) {
    buffer *stems = self->space->stems;
    for (; self->stem_lengths <= length; self->stem_lengths++) {
        buffer *longer = &stems[self->stem_lengths];
        const word_edge *root = &self->rules->lexicon.graph.root;
        longer->size = 0;
        if (self->stem_lengths == 0)
            buffer_append(longer,
                          &(stem){root, root->next_tiles & playable_bits(self), root->lengths, PIECE_NONE, 0},
                          sizeof(stem));
        for (uint32_t i = 0; self->stem_lengths > 0 && i < BUFFER_COUNT(stem, longer - 1); i++)
            add_longer_stems(self, self->stem_lengths - 1, i, longer);
        self->has_failed |= longer->failed;
    }
    return &stems[length];
}

static void search_from_rack(search *self, const opening *place, uint64_t wanted) {
    const buffer *stems = stems_of_length(self, place->before);
    self->space->effort += OPENING_EFFORT + BUFFER_COUNT(stem, stems) / STEMS_PER_EFFORT;
    if (move_generator_is_spent(self->space))
        return;
    uint32_t allowed = self->crossings[place->anchor].allowed_bits;
    for (size_t index = 0; index < BUFFER_COUNT(stem, stems) && self->space->found.min_equity < INT64_MAX;
         index++) {
        const stem *start = &BUFFER_ITEMS(stem, stems)[index];
        if (!(((start->next_tiles & allowed) != 0) &
              can_end_at(start->lengths, wanted << 1 | (wanted & UINT64_C(1) << 63))))
            continue;
        running_score sums = {0, 1, 0};
        take_stem(self, start, place->before);
        for (size_t i = 0; i < place->before; i++) {
            premium gain = self->rules->layout.squares[move_square(&self->building, i)];
            sums.word +=
                (int64_t)gain.letter * piece_points(&self->rules->alphabet.set, self->building.pieces[i]);
            sums.multiplier *= gain.word;
        }
        lay_next(self, start->edge, place->before, wanted, sums);
        return_stem(self, place->before);
    }
}

static void search_opening(search *self, const opening *place) {
    uint64_t wanted = 0;
    opening_bound(&self->space->map, place, least_score(self), &wanted);
    self->crossings = anchor_map_crossings(&self->space->map, place->step);
    self->building.step = place->step;
    self->building.start = (uint16_t)(place->anchor - place->before * place->step);
    if (!place->on_board) {
        search_from_rack(self, place, wanted);
        return;
    }
    const word_edge *edge = &self->rules->lexicon.graph.root;
    running_score sums = {0, 1, 0};
    for (size_t i = 0; i < place->before; i++) {
        piece there = self->squares[move_square(&self->building, i)];
        edge = word_graph_follow(&self->rules->lexicon.graph, edge, piece_tile(there));
        sums.word += piece_points(&self->rules->alphabet.set, there);
        self->building.pieces[i] = PIECE_NONE;
    }
    if (edge != NULL)
        lay_next(self, edge, place->before, wanted, sums);
}

static int compare_bounds(const void *left, const void *right) {
    return (((const opening *)left)->bound < ((const opening *)right)->bound) -
           (((const opening *)left)->bound > ((const opening *)right)->bound);
}

bool search_graph(move_generator *space, const move_query *query) {
    search self = {.space = space,
                   .rules = query->rules,
                   .squares = query->board->squares,
                   .query = query,
                   .max_leave_points = space->max_kept / PER_POINT,
                   .laid = query->in_hand->size,
                   .building = {.kind = MOVE_PLACE}};
    for (size_t i = 0; i < query->in_hand->size; i++)
        return_piece(&self, query->in_hand->pieces[i]);
    if (!anchor_map_list_openings(&space->map))
        return false;
    opening *openings = BUFFER_ITEMS(opening, &space->map.openings);
    size_t count = BUFFER_COUNT(opening, &space->map.openings);
    if (count > 1)
        qsort(openings, count, sizeof *openings, compare_bounds);
    for (size_t i = 0; i < count && openings[i].bound >= least_score(&self) && !self.has_failed; i++) {
        search_opening(&self, &openings[i]);
        move_list_poll(&space->found);
    }
    return !self.has_failed;
}
