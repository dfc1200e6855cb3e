/* A span is a run of squares that a word could fill. Spans are tried by falling bound. For each, the subsets
 * of the rack that could still make the list are looked up, with the span's own tiles, in the table of
 * alphagrams. So no time goes on the starts of words that lead nowhere. */
#include "game/moves/searches.h"

#include "core/base/number.h"

enum { MAX_TILES = 8, MAX_SUBSETS_OF_A_SIZE = 70, MAX_BLANKS = 2, MAX_KINDS = 64, MAX_MOVES = 100 };
enum { SPAN_EFFORT = 8, SUBSET_EFFORT = 16 };
enum { TABLED_MULTIPLIERS = 3, REMEMBERED_KEYS = 256 };
enum { BANDS_PER_DOUBLING = 16, MAX_BANDED_BOUND = 1 << 18, BANDS = 16 * BANDS_PER_DOUBLING };

typedef struct {
    uint64_t key;  /* without the blanks */
    uint32_t bits; /* tile_bit of each tile but the blanks */
    int32_t points;
    int32_t leave_points; /* rounded down */
    leave_value kept;
    int16_t highest[2]; /* the points of its two best tiles */
    uint8_t members;    /* a bit for each place on the rack */
    uint8_t blanks;
} subset;

/* Some subsets of one size. */
typedef struct {
    size_t count;
    int32_t bonus; /* for a full rack */
    int32_t max_points;
    int32_t max_gain[TABLED_MULTIPLIERS]; /* the most that a subset's points, times 1, 2 or 3, and its leave
                                             come to */
    subset subsets[MAX_SUBSETS_OF_A_SIZE];
} subset_list;

/* An empty square, with the tiles on either side of it along a line. */
typedef struct {
    uint64_t key_at_start; /* of all the tiles on the line before `start`, and before `end` */
    uint64_t key_at_end;
    uint32_t demand; /* the tile_bits that fit, of those that the rack could lay */
    int32_t before;  /* the points of the tiles just before it, and just after */
    int32_t after;
    int32_t crossing;      /* the score of the word across, without the new tile */
    int32_t best_in_word;  /* what the best tile that fits would add, beyond its own points */
    int32_t best_crossing; /* and the score of the word across with that tile */
    uint16_t line;         /* its first square */
    uint8_t step;
    uint8_t start;      /* along the line, of the tiles before it */
    uint8_t end;        /* and of the next empty square */
    uint8_t multiplier; /* 0 if no tile on the rack fits */
    uint8_t letter;     /* the premium */
    uint8_t crossed;    /* the multiplier of the word across, or 0 */
    bool is_anchor;
} gap;

/* A move here scores at most `fixed`, and `multiplier` times the points of its new tiles. */
typedef struct {
    int64_t bound; /* on its equity */
    int64_t fixed;
    int64_t multiplier;
    const gap *gaps;
    uint32_t demand; /* one of its gaps' */
    uint32_t next;   /* in its band, counting from 1 */
    uint8_t empties;
} span;

/* A place on the rack. */
typedef struct {
    uint64_t tiles; /* a bit for each tile_id; all of them for a blank */
    int32_t points;
} holding;

/* The tiles with which a key may be a word. Neighbouring spans ask about the same keys. */
typedef struct {
    uint64_t key;
    uint64_t asked; /* both have a bit for each tile_id */
    uint64_t tiles;
} completion;

typedef struct {
    move_generator *space;
    const move_query *query;
    const game_rules *rules;
    const alphagram_table *table;
    const anchor_map *map;
    move_list *found;
    uint64_t terms[1 + MAX_KINDS]; /* by piece; 0 for none */
    holding holdings[MAX_TILES];
    subset_list lists[2][MAX_TILES + 1];     /* by size: all subsets, and those that may be words alone */
    completion completions[REMEMBERED_KEYS]; /* only if the rack has a blank */

    /* What is being tried. */
    const span *place;
    uint64_t key; /* of its tiles on the board */
    const subset *chosen;
    piece blanks[MAX_BLANKS];
    move building;
} search;

bool table_search_suits(const move_query *query, size_t most) {
    const rack *in_hand = query->in_hand;
    return query->rules->lexicon.alphagrams.words != NULL && most <= MAX_MOVES &&
           query->rules->alphabet.set.size <= MAX_KINDS && in_hand->size <= MAX_TILES &&
           (in_hand->size <= MAX_BLANKS || in_hand->pieces[MAX_BLANKS] != PIECE_BLANK);
}

/* The blanks stand for tiles from `first` on. */
static bool may_be_word(const search *self, uint64_t key, unsigned blanks, unsigned first) {
    if (blanks == 0)
        return alphagram_table_may_have(self->table, key);
    for (unsigned id = first; id < self->rules->alphabet.set.size; id++)
        if (may_be_word(self, key + self->terms[id + 1], blanks - 1, id))
            return true;
    return false;
}

static void add_subset(subset_list *list, const subset *added) {
    for (int32_t i = 0; i < TABLED_MULTIPLIERS; i++) {
        int32_t gain = (i + 1) * added->points + added->leave_points;
        list->max_gain[i] = list->count == 0 ? gain : MAX(list->max_gain[i], gain);
    }
    list->max_points = MAX(list->max_points, added->points);
    list->subsets[list->count++] = *added;
}

static void list_holdings(search *self) {
    const rack *in_hand = self->query->in_hand;
    memset(self->holdings, 0, sizeof self->holdings);
    for (size_t i = 0; i < in_hand->size; i++) {
        piece held = in_hand->pieces[i];
        self->holdings[i] = (holding){held == PIECE_BLANK ? UINT64_MAX : UINT64_C(1) << piece_tile(held),
                                      piece_points(&self->rules->alphabet.set, held)};
    }
}

/* Lists each distinct subset that adds tiles from place `first` on to one of `size`. */
static void list_subsets(search *self, const subset *smaller, size_t size, size_t first) {
    const rack *in_hand = self->query->in_hand;
    for (size_t i = first; i < in_hand->size; i++) {
        piece added = in_hand->pieces[i];
        if (i > first && added == in_hand->pieces[i - 1])
            continue;
        subset larger = *smaller;
        larger.key += self->terms[added % PIECE_BLANK];
        larger.bits |= added == PIECE_BLANK ? 0 : tile_bit(piece_tile(added));
        int16_t points = (int16_t)piece_points(&self->rules->alphabet.set, added);
        larger.points += points;
        larger.highest[1] = (int16_t)MAX(larger.highest[1], MIN(larger.highest[0], points));
        larger.highest[0] = (int16_t)MAX(larger.highest[0], points);
        larger.members |= (uint8_t)(1U << i);
        larger.blanks = (uint8_t)(larger.blanks + (added == PIECE_BLANK));
        if (leaves_count(self->query)) {
            larger.kept = value_without(self->space, self->query, larger.members);
            larger.leave_points = (int32_t)equity_of(0, larger.kept).points;
        }
        add_subset(&self->lists[false][size + 1], &larger);
        if (may_be_word(self, larger.key, larger.blanks, 0))
            add_subset(&self->lists[true][size + 1], &larger);
        list_subsets(self, &larger, size + 1, i + 1);
    }
}

static void survey_gap(const search *self, const crossing *cross, premium gain, gap *found) {
    int32_t best = cross->has_word || gain.letter == 0 ? -1 : self->map->rack_points[0];
    if (cross->has_word && (cross->allowed_bits & self->map->rack_bits))
        for (const holding *each = self->holdings; each < self->holdings + MAX_TILES; each++)
            best = MAX(best, each->points | -(int32_t)((each->tiles & cross->allowed[0]) == 0));
    found->letter = gain.letter;
    found->crossed = (uint8_t)(cross->has_word * gain.word);
    found->crossing = cross->points * found->crossed;
    found->best_in_word = (gain.letter - 1) * best;
    found->best_crossing = found->crossing + gain.letter * best * found->crossed;
    found->multiplier = best >= 0 ? gain.word : 0;
    found->demand = cross->allowed_bits & self->map->rack_bits;
    found->is_anchor = cross->is_anchor;
}

/* Returns their number. One more closes the line. */
static size_t survey_line(const search *self, square first, size_t step, size_t size, gap *gaps) {
    const crossing *crossings = anchor_map_crossings(self->map, step);
    const piece *squares = self->query->board->squares;
    size_t count = 0;
    uint64_t key = 0;
    for (size_t i = 0; i <= size; i++, count++) {
        gap *found = &gaps[count];
        int32_t points = 0;
        found->key_at_start = key;
        found->line = (uint16_t)first;
        found->step = (uint8_t)step;
        found->start = (uint8_t)i;
        square at = first + i * step;
        for (; squares[at] != PIECE_NONE; i++, at += step) {
            points += piece_points(&self->rules->alphabet.set, squares[at]);
            key += self->terms[squares[at] % PIECE_BLANK];
        }
        found->before = points;
        if (count > 0) {
            found[-1].after = points;
            found[-1].key_at_end = key;
            found[-1].end = (uint8_t)i;
        }
        survey_gap(self, &crossings[at], self->rules->layout.squares[at], found);
    }
    return count - 1;
}

/* Adds the spans whose first empty square is gaps[0], and that have at least `fewest`. Returns the array's
 * end. */
static span *list_spans_from(const search *self, const gap *first, size_t fewest, span *out) {
    int64_t in_word = first->before;
    int64_t crossings = 0;
    int64_t multiplier = 1;
    uint32_t demand = UINT32_MAX;
    const gap *last = first;
    for (size_t empties = 1, most = self->query->in_hand->size; empties <= most && last->multiplier > 0;
         empties++, last++) {
        multiplier *= last->multiplier;
        in_word += last->best_in_word + last->after;
        crossings += last->best_crossing;
        demand = MIN(demand, last->demand); /* Any one will do, and a lower one often has fewer bits. */
        if (empties < fewest)
            continue;
        size_t length = (size_t)(last->end - first->start);
        const subset_list *list = &self->lists[length == empties][empties];
        int64_t fixed = in_word * multiplier + crossings + list->bonus;
        int64_t tabled = MIN(multiplier, TABLED_MULTIPLIERS);
        int64_t bound = fixed + list->max_gain[tabled - 1] + (multiplier - tabled) * list->max_points;
        *out = (span){bound, fixed, multiplier, first, demand, 0, (uint8_t)empties};
        out += (list->count > 0) & (length > 1);
    }
    return out;
}

/* The generator has room for the line's gaps. */
static bool list_spans_of_line(const search *self, square first, size_t step, size_t size) {
    buffer *spans = &self->space->spans;
    if (!buffer_reserve(spans, (size * MAX_TILES + 1) * sizeof(span)))
        return false;
    gap *gaps = (gap *)(void *)buffer_end(&self->space->gaps);
    span *out = (span *)(void *)buffer_end(spans);
    size_t count = survey_line(self, first, step, size, gaps);
    /* The empty squares that it takes to reach an anchor. */
    size_t fewest = MAX_TILES;
    for (size_t i = count; i-- > 0;) {
        fewest = gaps[i].multiplier == 0 ? MAX_TILES + 1 : gaps[i].is_anchor ? 1 : fewest + 1;
        if (fewest <= self->query->in_hand->size)
            out = list_spans_from(self, gaps + i, fewest, out);
    }
    self->space->gaps.size += count * sizeof(gap);
    spans->size = (size_t)((char *)out - spans->data);
    return true;
}

static void record(search *self) {
    const crossing *crossings = anchor_map_crossings(self->map, self->building.step);
    move *found = &self->building;
    int64_t word = 0;
    found->score = self->place->empties == self->rules->rack_size ? self->rules->bonus : 0;
    for (size_t i = 0; i < found->length; i++) {
        square at = move_square(found, i);
        if (found->pieces[i] == PIECE_NONE) {
            word += piece_points(&self->rules->alphabet.set, self->query->board->squares[at]);
            continue;
        }
        /* A single tile that also makes a word across is listed that way. */
        if (self->place->empties == 1 && found->step == STEP_DOWN && crossings[at].has_word)
            return;
        premium gain = self->rules->layout.squares[at];
        int64_t points = (int64_t)gain.letter * piece_points(&self->rules->alphabet.set, found->pieces[i]);
        word += points;
        found->score += crossings[at].has_word ? (crossings[at].points + points) * gain.word : 0;
    }
    found->score += word * self->place->multiplier;
    move_list_add(self->found, found, self->chosen->kept);
}

/* Lays the word from `index` on in every way, with exactly the pieces at the rack's places in `members`. */
static void lay_word(search *self, const tile_id *word, size_t index, unsigned members) {
    move *building = &self->building;
    for (; index < building->length && self->query->board->squares[move_square(building, index)]; index++)
        building->pieces[index] = PIECE_NONE;
    if (index == building->length) {
        record(self);
        return;
    }
    piece tried = PIECE_NONE;
    for (unsigned rest = members; rest != 0; rest &= rest - 1) {
        int place = __builtin_ctz(rest);
        piece laid = self->query->in_hand->pieces[place];
        laid = laid == PIECE_BLANK ? self->blanks[place] : laid; /* Blanks are first on a rack. */
        if (piece_tile(laid) == word[index] && laid != tried) {
            tried = building->pieces[index] = laid;
            lay_word(self, word, index + 1, members & ~(1U << place));
        }
    }
}

static bool fits(const search *self, const alphagram_word *word) {
    const move *place = &self->building;
    const crossing *crossings = anchor_map_crossings(self->map, place->step);
    bool does = word->length == place->length;
    for (size_t i = 0, at = place->start; does && i < place->length; i++, at += place->step) {
        piece there = self->query->board->squares[at];
        does = there != PIECE_NONE ? piece_tile(there) == word->tiles[i]
                                   : crossing_allows(&crossings[at], word->tiles[i]);
    }
    return does;
}

static void try_words(search *self, uint64_t key) {
    const alphagram_table *table = self->table;
    const alphagram_bucket *bucket = &table->buckets[key >> table->shift];
    for (uint32_t at = bucket[0].start; at < bucket[1].start;) {
        const alphagram_word *word = (const alphagram_word *)(table->words + at);
        if (word->check == alphagram_check(key) && fits(self, word))
            lay_word(self, word->tiles, 0, self->chosen->members);
        at += (uint32_t)sizeof *word + word->length;
    }
}

static uint64_t completions_of(search *self, uint64_t key, uint64_t wanted) {
    completion *known = &self->completions[key % REMEMBERED_KEYS];
    if (known->key != key)
        *known = (completion){key, 0, 0};
    uint64_t tiles = 0;
    for (uint64_t rest = wanted & ~known->asked; rest != 0; rest &= rest - 1) {
        int id = __builtin_ctzll(rest);
        tiles |= (uint64_t)alphagram_table_may_have(self->table, key + self->terms[id + 1]) << id;
    }
    for (uint64_t rest = tiles; rest != 0; rest &= rest - 1)
        alphagram_table_prefetch(self->table, key + self->terms[__builtin_ctzll(rest) + 1]);
    known->asked |= wanted;
    known->tiles |= tiles;
    return known->tiles & wanted;
}

/* Tries each of the `wanted` tiles for the first blank on the rack. */
static void try_one_blank(search *self, uint64_t key, uint64_t wanted) {
    self->space->effort += SUBSET_EFFORT;
    for (uint64_t rest = completions_of(self, key, wanted); rest != 0; rest &= rest - 1) {
        unsigned id = (unsigned)__builtin_ctzll(rest);
        self->blanks[0] = piece_of(id, true);
        try_words(self, key + self->terms[id + 1]);
    }
}

/* What a span's squares ask of a subset, and add to its score. */
typedef struct {
    size_t demand_count;
    uint32_t demands[MAX_TILES + 1]; /* the tile_bits that fit, for each crossing word */
    int64_t base;                    /* the score if the new tiles had no points */
    int64_t top_weight;    /* the most that a new tile's points count for, beyond the span's multiplier */
    int64_t other_weights; /* the sum of the rest */
} span_terms;

static void read_span(const span *place, const subset_list *list, span_terms *terms) {
    size_t demand_count = 0;
    int64_t base = list->bonus + place->multiplier * place->gaps->before;
    int64_t top_weight = 0;
    int64_t weights = 0;
    for (const gap *each = place->gaps; each < place->gaps + place->empties; each++) {
        int64_t weight = each->letter * (place->multiplier + each->crossed) - place->multiplier;
        base += place->multiplier * each->after + each->crossing;
        top_weight = MAX(top_weight, weight);
        weights += weight;
        terms->demands[demand_count] = each->demand;
        demand_count += each->crossed > 0;
    }
    terms->demand_count = demand_count;
    terms->base = base;
    terms->top_weight = top_weight;
    terms->other_weights = weights - top_weight;
}

static int64_t subset_bound(const span *place, const span_terms *terms, const subset *chosen) {
    int64_t own =
        terms->base + terms->top_weight * chosen->highest[0] + terms->other_weights * chosen->highest[1];
    return MIN(own, place->fixed) + place->multiplier * chosen->points + chosen->leave_points;
}

/* The tiles that one more could be, if those with `bits` are to meet the span's demands. It is all of them if
 * none is needed, and else only those that fit. */
static uint64_t tiles_for_blank(const search *self, const span_terms *terms, uint32_t bits) {
    uint32_t fitting = UINT32_MAX;
    size_t unmet = 0;
    for (size_t i = 0; i < terms->demand_count; i++) {
        bool is_met = terms->demands[i] & bits;
        fitting &= is_met ? UINT32_MAX : terms->demands[i];
        unmet += !is_met;
    }
    return unmet > 1 ? 0
                     : ((uint64_t)fitting << 32 | fitting) &
                           UINT64_MAX >> (MAX_KINDS - self->rules->alphabet.set.size);
}

static void try_subset(search *self, const span_terms *terms, const subset *chosen) {
    uint64_t key = self->key + chosen->key;
    self->chosen = chosen;
    if (chosen->blanks == 0)
        try_words(self, key);
    else if (chosen->blanks == 1)
        try_one_blank(self, key, tiles_for_blank(self, terms, chosen->bits));
    for (unsigned id = 0; chosen->blanks == MAX_BLANKS && id < self->rules->alphabet.set.size; id++) {
        self->blanks[1] = piece_of(id, true);
        try_one_blank(self, key + self->terms[id + 1],
                      tiles_for_blank(self, terms, chosen->bits | tile_bit(id)) >> id << id);
    }
}

/* With a blank the key is not yet whole, and 0 in its place saves a cache miss. */
static uint64_t key_to_fetch(const search *self, const subset *chosen) {
    return (self->key + chosen->key) & -(uint64_t)(chosen->blanks == 0);
}

/* Lists the subsets that could make the list, and may make a word. With no branch on the filter's answers,
 * its cache misses overlap. */
static size_t find_promising(const search *self, const subset_list *list, const subset **promising) {
    const span *place = self->place;
    int64_t min_equity = self->found->min_equity;
    size_t worthy = 0;
    for (const subset *each = list->subsets; each < list->subsets + list->count; each++) {
        promising[worthy] = each;
        worthy += (place->fixed + place->multiplier * each->points + each->leave_points >= min_equity) &
                  (((each->bits & place->demand) | each->blanks) != 0);
    }
    size_t count = 0;
    for (size_t i = 0; i < worthy; i++) {
        const subset *each = promising[count] = promising[i];
        count += (each->blanks > 0) | alphagram_table_may_have(self->table, key_to_fetch(self, each));
    }
    return count;
}

static void search_span(search *self, const span *place) {
    const subset *promising[MAX_SUBSETS_OF_A_SIZE];
    const gap *first = place->gaps;
    const gap *last = first + place->empties - 1;
    uint8_t length = (uint8_t)(last->end - first->start);
    const subset_list *list = &self->lists[length == place->empties][place->empties];
    self->place = place;
    self->key = last->key_at_end - first->key_at_start;
    size_t count = find_promising(self, list, promising);
    self->space->effort += SPAN_EFFORT + count * SUBSET_EFFORT;
    if (count == 0)
        return;
    span_terms terms;
    read_span(place, list, &terms);
    size_t fitting = 0;
    for (size_t i = 0; i < count; i++) {
        const subset *each = promising[fitting] = promising[i];
        size_t unmet = 0;
        for (size_t demand = 0; demand < terms.demand_count; demand++)
            unmet += (terms.demands[demand] & each->bits) == 0;
        fitting += (unmet <= each->blanks) & (subset_bound(place, &terms, each) >= self->found->min_equity);
    }
    for (size_t i = 0; i < fitting; i++)
        alphagram_table_prefetch(self->table, key_to_fetch(self, promising[i]));
    self->building.start = (uint16_t)(first->line + first->start * first->step);
    self->building.step = first->step;
    self->building.length = length;
    for (size_t i = 0; i < fitting; i++)
        try_subset(self, &terms, promising[i]);
}

/* Bands rise with the bound, and widen: there are 16 for each doubling. */
static size_t band_of(int64_t bound) {
    uint32_t raised = (uint32_t)MIN(MAX(bound, 0), MAX_BANDED_BOUND) + BANDS_PER_DOUBLING;
    unsigned doublings = 27 - (unsigned)__builtin_clz(raised);
    return doublings * BANDS_PER_DOUBLING + (raised >> doublings) - BANDS_PER_DOUBLING;
}

/* Sorting them would cost more than the search, so they are only put in bands. */
static void search_spans(search *self, span *spans, size_t count) {
    uint32_t firsts[BANDS] = {0};
    size_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        size_t band = band_of(spans[i].bound);
        spans[i].next = firsts[band];
        firsts[band] = (uint32_t)i + 1;
        highest = MAX(highest, band);
    }
    for (size_t band = highest + 1; band-- > band_of(self->found->min_equity);)
        for (uint32_t at = firsts[band]; at != 0; at = spans[at - 1].next)
            if (spans[at - 1].bound >= self->found->min_equity)
                search_span(self, &spans[at - 1]);
}

bool search_table(move_generator *space, const move_query *query) {
    const board_layout *layout = &query->rules->layout;
    search self; /* too large to clear for each move */
    self.space = space;
    self.query = query;
    self.rules = query->rules;
    self.table = &query->rules->lexicon.alphagrams;
    self.map = &space->map;
    self.found = &space->found;
    self.terms[PIECE_NONE] = 0;
    self.building = (move){.kind = MOVE_PLACE};
    for (unsigned id = 0; id < self.rules->alphabet.set.size; id++)
        self.terms[id + 1] = alphagram_term(id);
    for (size_t i = 0; i < 2 * COUNT_OF(self.lists[0]); i++) {
        subset_list *list = &self.lists[i % 2][i / 2];
        list->count = 0;
        list->bonus = i / 2 == self.rules->rack_size ? self.rules->bonus : 0;
        /* A span's bound reads these even of an empty list, which saves a branch. */
        list->max_points = 0;
        memset(list->max_gain, 0, sizeof list->max_gain);
    }
    /* No slot starts with a key that belongs there. */
    for (size_t i = 0;
         query->in_hand->size > 0 && query->in_hand->pieces[0] == PIECE_BLANK && i < REMEMBERED_KEYS; i++)
        self.completions[i].key = i + 1;
    list_holdings(&self);
    list_subsets(&self, &(subset){0}, 0, 0);
    space->gaps.size = space->spans.size = 0;
    /* Spans point into the gaps, so those must not move. */
    bool listed = buffer_reserve(&space->gaps, (2 * layout->width * layout->height + 1) * sizeof(gap));
    for (size_t row = 0; listed && row < layout->height; row++)
        listed = list_spans_of_line(&self, square_at(row, 0), STEP_ACROSS, layout->width);
    for (size_t column = 0; listed && column < layout->width; column++)
        listed = list_spans_of_line(&self, square_at(0, column), STEP_DOWN, layout->height);
    space->effort += 2 * layout->width * layout->height + 2 * BUFFER_COUNT(span, &space->spans);
    if (listed)
        search_spans(&self, BUFFER_ITEMS(span, &space->spans), BUFFER_COUNT(span, &space->spans));
    return listed;
}
