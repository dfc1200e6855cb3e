/* Dynamic programming by the darts in hand. With one more, an aim is worth the chance of each outcome times
 * the best chance from what that leaves.
 *
 * Each row of aims is a job, in which every aim is weighed for every score. The rows' best are compared in
 * order, so the result does not depend on the threads. */
#include "darts/skill/best_play.h"

#include <stdlib.h>

#include "darts/skill/landing.h"

enum { SCORES = MAX_VISIT_SCORE + 1 };

/* An accurate player has many aims that differ by less than this, and then throws the usual route. */
static const float HABIT = 4e-5F;

typedef struct {
    float chance;
    float rank; /* with HABIT, for the usual segment */
    int16_t x;
    int16_t y;
} choice;

/* The outcomes at one score that keep a chance alive. */
typedef struct {
    size_t count;
    size_t usual;
    uint8_t outcomes[OUTCOMES];
    float chances[OUTCOMES]; /* from then on */
} prospects;

typedef struct {
    const tilesift_darts *rules;
    landing_model model;
    router routes;
    prospects ahead[SCORES];
    choice by_row[2 * MAX_AIM_OFFSET + 1][SCORES];
    /* By the darts in hand. */
    float chances[DARTS_IN_A_VISIT + 1][SCORES];
    segment targets[DARTS_IN_A_VISIT + 1][SCORES];
    aim_row row;
} planner;

/* A bust is worth 0, as is a score that the darts left cannot finish. */
static float chance_after(const planner *self, size_t score, size_t in_hand, segment dart) {
    size_t value = segment_value(dart);
    if (value >= score)
        return (float)(value == score && rule_admits(self->rules->out_rule, dart));
    return self->chances[in_hand - 1][score - value];
}

static void list_prospects(planner *self, size_t score, size_t in_hand) {
    prospects *list = &self->ahead[score];
    route usual = router_find_from(&self->routes, (visit_state){score, in_hand, false, true});
    list->count = 0;
    list->usual = outcome_of(usual.darts[0]);
    for (uint8_t outcome = 0; usual.count > 0 && outcome < OUTCOMES; outcome++) {
        list->outcomes[list->count] = outcome;
        list->chances[list->count] = chance_after(self, score, in_hand, outcome_segment(outcome));
        list->count += list->chances[list->count] > 0;
    }
}

typedef float four_floats __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t four_flags __attribute__((vector_size(16)));

/* The sums stay in registers, and a block's chances in the first cache, for all scores. Returns whether any
 * aim is worth more than `least`. */
static bool weigh_block(const aim_row *row, size_t first, const prospects *list, float least,
                        float worths[AIM_BLOCK]) {
    four_floats sums[AIM_BLOCK / 4] = {{0}};
    for (size_t i = 0; i < list->count; i++) {
        const four_floats *chances = (const four_floats *)&row->chances[list->outcomes[i]][first];
#pragma GCC unroll 4
        for (size_t part = 0; part < COUNT_OF(sums); part++)
            sums[part] += chances[part] * list->chances[i];
    }
    memcpy(worths, sums, sizeof sums);
    four_flags is_more = (sums[0] > least) | (sums[1] > least) | (sums[2] > least) | (sums[3] > least);
    return is_more[0] | is_more[1] | is_more[2] | is_more[3];
}

static void choose_in_row(void *context, const aim_row *row) {
    planner *self = context;
    int reach = self->model.reach;
    choice *best = memset(self->by_row[row->y + reach], 0, sizeof self->by_row[0]);
    for (size_t first = 0; first < row->count; first += AIM_BLOCK) {
        size_t aimed_at[AIM_BLOCK];
        for (size_t i = 0; i < AIM_BLOCK; i++)
            aimed_at[i] = outcome_of(segment_at((int)(first + i) - reach, row->y));
        for (size_t score = 1; score < SCORES; score++) {
            const prospects *list = &self->ahead[score];
            float worths[AIM_BLOCK];
            float least = best[score].rank * (1 - 2 * HABIT);
            if (list->count == 0 || !weigh_block(row, first, list, least, worths))
                continue;
            for (size_t i = 0; i < AIM_BLOCK; i++) {
                float rank = worths[i] * (aimed_at[i] == list->usual ? 1 + HABIT : 1);
                if (rank > best[score].rank)
                    best[score] =
                        (choice){worths[i], rank, (int16_t)((int)(first + i) - reach), (int16_t)row->y};
            }
        }
    }
}

/* A wild player's best aim may lie between two good segments, in one that would lose the finish. The one that
 * adds most to the chance is then named. */
static segment name_target(planner *self, size_t score, size_t in_hand, choice aim) {
    const prospects *list = &self->ahead[score];
    segment target = segment_at(aim.x, aim.y);
    if (chance_after(self, score, in_hand, target) > 0)
        return target;
    landing_model_fill_row(&self->model, aim.y, &self->row);
    float most = -1;
    for (size_t i = 0; i < list->count; i++) {
        float share = self->row.chances[list->outcomes[i]][aim.x + self->model.reach] * list->chances[i];
        target = share > most ? outcome_segment(list->outcomes[i]) : target;
        most = MAX(most, share);
    }
    return target;
}

static bool plan_dart(planner *self, size_t in_hand, monitor *watcher, tilesift_error *error) {
    for (size_t score = 1; score < SCORES; score++)
        list_prospects(self, score, in_hand);
    if (!landing_model_each_row(&self->model, choose_in_row, self, watcher, error))
        return false;
    for (size_t score = 1; score < SCORES; score++) {
        choice best = {0};
        for (int row = 0; row <= 2 * self->model.reach; row++)
            best = self->by_row[row][score].rank > best.rank ? self->by_row[row][score] : best;
        self->chances[in_hand][score] = MIN(best.chance, 1);
        if (best.chance > 0)
            self->targets[in_hand][score] = name_target(self, score, in_hand, best);
    }
    return true;
}

static route trace(const planner *self, size_t score, size_t in_hand) {
    route traced = {0};
    for (; self->chances[in_hand][score] > 0; in_hand--) {
        traced.darts[traced.count++] = self->targets[in_hand][score];
        score -= segment_value(self->targets[in_hand][score]);
    }
    return traced;
}

static bool check_rules(const tilesift_darts *rules, tilesift_error *error) {
    bool is_standard = rules->board.size == OUTCOMES - 1;
    for (size_t outcome = 1; outcome < OUTCOMES; outcome++)
        is_standard &= dartboard_has(&rules->board, outcome_segment(outcome));
    const char *clash = !is_standard                      ? "--board"
                        : rules->in_rule != RULE_STRAIGHT ? "--in"
                        : rules->is_exact                 ? "--exact"
                        : rules->preferred.size > 0       ? "--prefer"
                                                          : NULL;
    return (clash == NULL ||
            error_argument(error, "--sigma cannot go with %s; leave one of them out", clash)) &&
           (rules->max_darts <= DARTS_IN_A_VISIT ||
            error_argument(error, "--sigma plans one visit; give --darts 1, 2 or 3"));
}

bool best_play_find(const tilesift_darts *rules, double sigma, const tilesift_run_options *run,
                    personal_routes **found, tilesift_error *error) {
    planner *self = calloc(1, sizeof *self);
    personal_routes *player = *found = calloc(1, sizeof *player);
    if (self == NULL || player == NULL) {
        free(self);
        return error_memory(error);
    }
    monitor watcher;
    self->rules = rules;
    bool done = monitor_init(&watcher, run, error) && check_rules(rules, error) &&
                landing_model_init(&self->model, sigma, error) &&
                router_init(&self->routes, rules, MAX_VISIT_SCORE, rules->max_darts, &watcher, error);
    for (size_t in_hand = 1; done && in_hand <= rules->max_darts; in_hand++)
        done = plan_dart(self, in_hand, &watcher, error);
    player->sigma = sigma;
    for (size_t score = 1; done && score < SCORES; score++) {
        player->chances[score] = self->chances[rules->max_darts][score];
        player->routes[score] = trace(self, score, rules->max_darts);
        player->with_two_darts[score] = trace(self, score, 2);
    }
    router_free(&self->routes);
    landing_model_free(&self->model);
    free(self);
    return done;
}
