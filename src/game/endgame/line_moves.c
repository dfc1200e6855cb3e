/* A line's moves are found from each anchor, the first square that they cover which is next to a tile. The
 * tiles before it are tried first, and the word graph then leads to the right. */
#include "game/endgame/line_moves.h"

#include <stdlib.h>

#include "core/base/huge_pages.h"

void hand_init(hand *self, const rack *held) {
    *self = (hand){0};
    for (size_t i = 0; i < held->size; i++) {
        if (i == 0 || held->pieces[i] != held->pieces[i - 1]) {
            self->kinds[self->kind_count].held = held->pieces[i];
            self->kinds[self->kind_count++].unit = self->whole + 1;
        }
        self->kinds[self->kind_count - 1].copies++;
        self->whole += self->kinds[self->kind_count - 1].unit;
    }
}

bool line_cache_init(line_cache *self, unsigned bits, const monitor *watcher, uint64_t max_moves,
                     tilesift_error *error) {
    *self = (line_cache){.known = calloc((size_t)1 << bits, sizeof *self->known),
                         .bits = bits,
                         .monitor = watcher,
                         .max_moves = max_moves};
    if (self->known == NULL)
        return error_memory(error);
    huge_pages_advise(self->known, sizeof *self->known << bits);
    return true;
}

void line_cache_free(line_cache *self) {
    free(self->known);
    arena_free(&self->storage);
    buffer_free(&self->found[0]);
    buffer_free(&self->found[1]);
}

void line_cache_trim(line_cache *self) {
    enum { MOVES_PER_SLOT = 4 };
    if (self->storage.taken < MOVES_PER_SLOT * sizeof(line_move) << self->bits)
        return;
    memset(self->known, 0, sizeof *self->known << self->bits);
    arena_reset(&self->storage);
}

enum { BLANK_SLOT = TILE_SET_MAX_TILES, MOVES_PER_CHECK = 1 << 14 };

/* A rack, ready for the walk. */
typedef struct {
    uint8_t copies[BLANK_SLOT + 1]; /* by tile_id */
    uint32_t units[BLANK_SLOT + 1];
    uint32_t bits; /* tile_bit of those that are no blank */
    size_t size;
    int32_t points;
} open_rack;

typedef struct {
    const endgame_board *board;
    const word_graph *words;
    line_cache *cache;
    rack_state state;
    open_rack held;
    size_t line_number;
    board_line line;
    const cross_check *checks;
    size_t anchor;
    uint64_t found_count; /* in all lines */
    size_t max_laid;      /* 0 ends the walk */
    size_t laid_count;
    piece laid[MAX_RACK_SIZE];
} line_search;

static void open_hand(line_search *self) {
    open_rack *held = &self->held;
    const hand *owner = self->state.owner;
    memset(held->copies, 0, sizeof held->copies);
    held->bits = 0;
    held->size = 0;
    held->points = 0;
    for (size_t kind = 0; kind < owner->kind_count; kind++) {
        piece each = owner->kinds[kind].held;
        size_t slot = each == PIECE_BLANK ? BLANK_SLOT : piece_tile(each);
        uint8_t copies =
            (uint8_t)(self->state.code / owner->kinds[kind].unit % (owner->kinds[kind].copies + 1U));
        held->copies[slot] = copies;
        held->units[slot] = owner->kinds[kind].unit;
        held->bits |= copies > 0 && each != PIECE_BLANK ? tile_bit(piece_tile(each)) : 0;
        held->size += copies;
        held->points += copies * piece_points(&self->board->rules->alphabet.set, each);
    }
}

static void keep(line_search *self, const line_move *found) {
    buffer *list = &self->cache->found[found->kept_count > 0];
    for (size_t i = 0;
         found->kept_count == 0 && !self->state.wants_every_out && i < BUFFER_COUNT(line_move, list); i++) {
        line_move *rival = BUFFER_ITEMS(line_move, list) + i;
        if (rival->places == found->places) {
            *rival = found->score > rival->score ? *found : *rival;
            return;
        }
    }
    buffer_append(list, found, sizeof *found);
}

/* A large rack with blanks has millions of moves in one position, so the walk cannot wait for the next node.
 */
static void check_walk(line_search *self) {
    line_cache *cache = self->cache;
    if (!monitor_check(cache->monitor, &(tilesift_error){0}))
        cache->fault = SEARCH_CANCELLED;
    else if (cache->found[0].failed || cache->found[1].failed)
        cache->fault = SEARCH_NO_MEMORY;
    else if (cache->max_moves > 0 && self->found_count > cache->max_moves)
        cache->fault = SEARCH_TOO_WIDE;
    if (cache->fault != SEARCH_GOES_ON)
        self->max_laid = 0;
}

/* For a word that ends before `end`. */
static void record(line_search *self, size_t end) {
    const game_rules *rules = self->board->rules;
    line_move found = {.kept = self->state.code,
                       .kept_points = self->held.points,
                       .kept_count = (uint8_t)(self->held.size - self->laid_count),
                       .line = (uint8_t)self->line_number,
                       .score = self->laid_count == rules->rack_size ? rules->bonus : 0};
    /* A single tile that also makes a word across is listed that way. */
    if (self->laid_count == 1 && self->line.step == STEP_DOWN &&
        self->checks[line_square(self->line, self->anchor)].hash != 0)
        return;
    int64_t word = 0;
    int64_t multiplier = 1;
    for (size_t place = end - 1, left = self->laid_count;; place--) {
        square at = line_square(self->line, place);
        piece there = self->board->tiles.squares[at];
        if (there != PIECE_NONE) {
            word += piece_points(&rules->alphabet.set, there);
            continue;
        }
        if (left == 0)
            break;
        piece laid = self->laid[--left];
        premium gain = rules->layout.squares[at];
        int points = piece_points(&rules->alphabet.set, laid);
        word += (int64_t)points * gain.letter;
        multiplier *= gain.word;
        found.score += self->checks[at].hash != 0
                           ? (self->checks[at].points + (int64_t)points * gain.letter) * gain.word
                           : 0;
        found.key += piece_key(at, laid);
        found.places |= UINT64_C(1) << place;
        found.blanks |= (uint32_t)piece_is_blank(laid) << left;
        found.tiles[left] = piece_tile(laid);
        found.kept -= self->held.units[piece_is_blank(laid) ? BLANK_SLOT : piece_tile(laid)];
        found.kept_points -= points;
    }
    found.score += word * multiplier;
    keep(self, &found);
    if (++self->found_count % MOVES_PER_CHECK == 0)
        check_walk(self);
}

static inline uint32_t playable_bits(const line_search *self) {
    return self->held.copies[BLANK_SLOT] > 0 ? UINT32_MAX : self->held.bits;
}

typedef void (*walk_step)(line_search *self, const word_edge *edge, size_t next);

/* Lays each tile that can follow `before`, as itself and as a blank. */
static inline __attribute__((always_inline)) void try_tiles(line_search *self, const word_edge *before,
                                                            const cross_check *check, walk_step go_on,
                                                            size_t next) {
    uint32_t wanted =
        before->next_tiles & playable_bits(self) & (check != NULL ? check->allowed_bits : UINT32_MAX);
    if (wanted == 0 || self->laid_count >= self->max_laid)
        return;
    for (edge_range edges = word_graph_edges(self->words, before->next); edges.first < edges.end;
         edges.first++) {
        unsigned id = edges.first->tile;
        if (!(wanted & tile_bit(id)) || (check != NULL && !(check->allowed[id / 64] >> id % 64 & 1)))
            continue;
        for (size_t is_blank = 0; is_blank < 2; is_blank++) {
            uint8_t *copies = &self->held.copies[is_blank ? BLANK_SLOT : id];
            if (*copies == 0)
                continue;
            --*copies;
            self->laid[self->laid_count++] = piece_of(id, is_blank);
            go_on(self, edges.first, next);
            self->laid_count--;
            ++*copies;
        }
    }
}

static void extend(line_search *self, const word_edge *edge, size_t place) {
    square at = line_square(self->line, place);
    for (piece there; (there = self->board->tiles.squares[at]) != PIECE_NONE; at += self->line.step, place++)
        if ((edge = word_graph_follow(self->words, edge, piece_tile(there))) == NULL)
            return;
    if (place > self->anchor && edge_ends_word(edge))
        record(self, place);
    try_tiles(self, edge, &self->checks[at], extend, place + 1);
}

/* `room` is the number of free squares before the anchor that are still unused. */
static void begin_words(line_search *self, const word_edge *edge, size_t room) {
    extend(self, edge, self->anchor);
    if (room > 0 && self->laid_count + 1 < self->held.size)
        try_tiles(self, edge, NULL, begin_words, room - 1);
}

static void search_line(line_search *self) {
    const piece *squares = self->board->tiles.squares;
    size_t step = self->line.step;
    size_t room = 0;
    for (self->anchor = 0; self->anchor < self->line.size; self->anchor++) {
        square at = line_square(self->line, self->anchor);
        bool is_free = squares[at] == PIECE_NONE && self->checks[at].allowed_bits != 0;
        bool is_anchor = self->board->tiles.count == 0
                             ? self->board->rules->layout.squares[at].is_start
                             : self->checks[at].hash != 0 || (squares[at - step] | squares[at + step]) != 0;
        if (is_free && is_anchor && (self->checks[at].allowed_bits & playable_bits(self))) {
            const word_edge *edge = &self->words->root;
            for (square before = endgame_board_skip_tiles(self->board, at - step, -(ptrdiff_t)step) + step;
                 before < at; before += step)
                edge = word_graph_follow(self->words, edge, piece_tile(squares[before]));
            if (edge != NULL)
                begin_words(self, edge, room);
        }
        room = is_free && !is_anchor ? room + 1 : 0;
    }
}

static line_list make_list(line_search *self, size_t line) {
    line_cache *cache = self->cache;
    self->line_number = line;
    self->line = self->board->lines[line];
    self->checks = self->board->checks[self->line.step == STEP_DOWN];
    cache->found[0].size = cache->found[1].size = 0;
    search_line(self);
    text outs = buffer_text(&cache->found[0]);
    text others = buffer_text(&cache->found[1]);
    size_t count = (outs.size + others.size) / sizeof(line_move);
    char *moves =
        count > 0 && count < UINT32_MAX ? arena_take(&cache->storage, outs.size + others.size) : NULL;
    if (cache->found[0].failed || cache->found[1].failed || (count > 0 && moves == NULL))
        cache->fault = SEARCH_NO_MEMORY;
    cache->made_count += count + 1;
    if (moves == NULL || cache->fault != SEARCH_GOES_ON)
        return (line_list){0};
    memcpy(moves, outs.data, outs.size);
    memcpy(moves + outs.size, others.data, others.size);
    return (line_list){(const line_move *)(void *)moves, (uint32_t)count,
                       (uint32_t)(outs.size / sizeof(line_move))};
}

size_t line_cache_list_moves(line_cache *self, const endgame_board *board, rack_state held,
                             line_list *lists) {
    uint64_t rack_key = hash_mix((uint64_t)held.code << 3 | held.player << 2 |
                                 (unsigned)held.wants_every_out << 1 | (board->tiles.count == 0));
    size_t line_count = board->line_count;
    uint64_t keys[MAX_LINES];
    for (size_t line = 0; line < line_count; line++) {
        keys[line] = (board->line_hashes[line] ^ (rack_key + line)) * 0x9E3779B97F4A7C15U;
        __builtin_prefetch(&self->known[keys[line] >> (64 - self->bits)]);
    }
    line_search search; /* too large to clear for each node */
    search.board = NULL;
    size_t count = 0;
    for (size_t line = 0; line < line_count; line++) {
        known_line *known = &self->known[keys[line] >> (64 - self->bits)];
        if (known->key != keys[line]) {
            if (search.board == NULL) {
                search.board = board;
                search.words = &board->rules->lexicon.graph;
                search.cache = self;
                search.state = held;
                search.found_count = search.laid_count = 0;
                open_hand(&search);
                search.max_laid = self->fault == SEARCH_GOES_ON ? search.held.size : 0;
            }
            *known = (known_line){keys[line], make_list(&search, line)};
        }
        lists[count] = known->list;
        count += known->list.count > 0;
    }
    return count;
}
