#include "darts/checkouts/endings.h"

#include <stdlib.h>

/* Beyond these, a table of three-dart endings would outgrow the caches. */
enum { MAX_TEXTS = 600000, MAX_SEGMENTS_FOR_LONG_ENDINGS = 120 };

static bool allocate_ways(endings *self) {
    const tilesift_darts *rules = self->rules;
    size_t total = 0;
    for (size_t darts = 1; darts < rules->max_darts; darts++) {
        size_t before = (rules->max_darts - darts) * rules->highest_value;
        size_t lowest = rules->scores.low > before ? (size_t)rules->scores.low - before : 0;
        size_t highest = (size_t)MIN(rules->scores.high, darts * rules->highest_value);
        self->left[darts].lowest = lowest;
        self->left[darts].count = highest >= lowest ? highest - lowest + 1 : 0;
        total += self->left[darts].count * self->starts;
    }
    uint16_t *next = self->storage = malloc((total + 1) * sizeof *next);
    for (size_t darts = 1; next != NULL && darts < rules->max_darts; darts++) {
        self->left[darts].ways = next;
        next += self->left[darts].count * self->starts;
    }
    return next != NULL;
}

static void count_ways(endings *self, size_t darts, size_t score, uint16_t *by_start) {
    const tilesift_darts *rules = self->rules;
    unsigned ways = 0;
    for (size_t i = rules->board.size; i-- > 0;) {
        if (darts == 1)
            ways += darts_closes(rules, i) && darts_value(rules, i) == score;
        else /* A score that wraps below 0 is outside every table. */
            ways += endings_ways(self, darts - 1, score - darts_value(rules, i), rules->ordered ? 0 : i);
        by_start[rules->ordered ? 0 : i] = (uint16_t)MIN(ways, MANY_WAYS);
    }
    for (size_t i = 1; darts == 1 && i < self->starts; i++)
        by_start[i] = by_start[0];
}

typedef struct {
    endings *owner;
    size_t kind;    /* the index in `texts` */
    uint32_t *next; /* by score: a count in the first pass, and the next free place in the second */
    ending *texts;
} collector;

static void collect(const collector *self, ending so_far, size_t darts, size_t score, size_t from) {
    const tilesift_darts *rules = self->owner->rules;
    size_t end = self->kind == 0 ? rules->openers : rules->board.size;
    for (size_t i = end; i-- > (darts == 1 || rules->ordered ? 0 : from);) {
        if (darts == 1 && !darts_closes(rules, i))
            continue;
        ending longer = so_far;
        longer.size =
            (uint8_t)(longer.size + segment_print(rules->board.segments[i], longer.bytes + longer.size));
        longer.bytes[longer.size++] = darts == 1 ? '\n' : ' ';
        size_t total = score + darts_value(rules, i);
        if (darts > 1)
            collect(self, longer, darts - 1, total, i);
        else if (self->texts != NULL)
            self->texts[self->next[total]++] = longer;
        else
            self->next[total + 1]++;
    }
}

/* A counting sort by score. */
static bool make_texts(endings *self, size_t kind) {
    size_t darts = MAX(kind, 1);
    size_t scores = darts * self->rules->highest_value + 1;
    self->first[kind] = calloc(scores + 2, sizeof(uint32_t));
    if (self->first[kind] == NULL)
        return false;
    collector gather = {self, kind, self->first[kind] + 1, NULL};
    collect(&gather, (ending){0}, darts, 0, 0);
    for (size_t score = 0; score < scores; score++)
        gather.next[score + 1] += gather.next[score];
    gather.texts = self->texts[kind] = malloc(((size_t)gather.next[scores] + 1) * sizeof(ending));
    if (gather.texts != NULL)
        collect(&gather, (ending){0}, darts, 0, 0);
    return gather.texts != NULL;
}

bool endings_init(endings *self, const tilesift_darts *rules, tilesift_error *error) {
    size_t segments = rules->board.size;
    size_t closers = 0;
    for (size_t i = 0; i < segments; i++)
        closers += darts_closes(rules, i);
    bool small = segments <= MAX_SEGMENTS_FOR_LONG_ENDINGS && segments * segments * closers <= MAX_TEXTS;
    *self = (endings){.rules = rules, .starts = rules->ordered ? 1 : segments};
    self->longest = small ? MAX_ENDING_DARTS : MAX_ENDING_DARTS - 1;
    self->longest = MIN(self->longest, rules->max_darts - 1);
    if (!allocate_ways(self))
        return error_memory(error);
    for (size_t darts = 1; darts < rules->max_darts; darts++)
        for (size_t place = 0; place < self->left[darts].count; place++)
            count_ways(self, darts, self->left[darts].lowest + place,
                       self->left[darts].ways + place * self->starts);
    for (size_t kind = 0; kind <= self->longest; kind++)
        if (!make_texts(self, kind))
            return error_memory(error);
    return true;
}

void endings_free(endings *self) {
    free(self->storage);
    for (size_t kind = 0; kind <= MAX_ENDING_DARTS; kind++) {
        free(self->texts[kind]);
        free(self->first[kind]);
    }
}
