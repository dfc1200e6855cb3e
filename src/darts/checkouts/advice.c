#include "darts/checkouts/advice.h"

#include <stdio.h>
#include <stdlib.h>

#define IMPOSSIBLE UINT32_MAX

/* With one of the first `choices` segments first, which it names in *best. */
static uint32_t least_effort(const adviser *self, size_t darts, size_t total, size_t choices, size_t *best) {
    const tilesift_darts *rules = self->routes->rules;
    uint32_t least = darts == 0 && total == 0 ? 0 : IMPOSSIBLE;
    for (size_t i = 0; darts > 0 && total <= darts * rules->highest_value && i < choices; i++) {
        size_t value = darts_value(rules, i);
        uint32_t rest =
            value <= total ? self->efforts[(darts - 1) * self->routes->scores + total - value] : IMPOSSIBLE;
        if (rest != IMPOSSIBLE && rest + setup_effort(rules->board.segments[i]) < least) {
            least = rest + setup_effort(rules->board.segments[i]);
            *best = i;
        }
    }
    return least;
}

bool adviser_init(adviser *self, const router *routes, tilesift_error *error) {
    const tilesift_darts *rules = routes->rules;
    *self = (adviser){routes, calloc((rules->max_darts + 1) * routes->scores, sizeof *self->efforts)};
    if (self->efforts == NULL)
        return error_memory(error);
    for (size_t darts = 0, ignored = 0; darts <= rules->max_darts; darts++) {
        if (!monitor_step(routes->watcher, darts, rules->max_darts, error))
            return false;
        for (size_t total = 0; total < routes->scores; total++)
            self->efforts[darts * routes->scores + total] =
                least_effort(self, darts, total, rules->board.size, &ignored);
    }
    return true;
}

void adviser_free(adviser *self) {
    free(self->efforts);
}

static route trace_setup(const adviser *self, size_t darts, size_t total) {
    const tilesift_darts *rules = self->routes->rules;
    route setup = {0};
    for (size_t best = 0; setup.count < darts; total -= darts_value(rules, best)) {
        least_effort(self, darts - setup.count, total, setup.count == 0 ? rules->openers : rules->board.size,
                     &best);
        setup.darts[setup.count++] = rules->board.segments[best];
    }
    return setup;
}

static advice score_heavily(const tilesift_darts *rules, size_t score) {
    advice found = {.left = score};
    size_t highest = darts_value(rules, 0) == rules->highest_value ? 0 : rules->openers;
    while (found.setup.count < rules->max_darts) {
        size_t index = found.setup.count == 0 ? 0 : highest;
        found.setup.darts[found.setup.count++] = rules->board.segments[index];
        found.left -= darts_value(rules, index);
    }
    return found;
}

advice adviser_find(const adviser *self, size_t score) {
    const router *routes = self->routes;
    const tilesift_darts *rules = routes->rules;
    uint64_t best_rank = UINT64_MAX;
    size_t best_darts = 0;
    visit_state best = {0};
    for (visit_state next = {1, DARTS_IN_A_VISIT, false, true};
         score < routes->scores && next.score < score &&
         next.score <= (size_t)DARTS_IN_A_VISIT * rules->highest_value;
         next.score++) {
        uint64_t finish = router_rank(routes, next);
        size_t total = score - next.score;
        for (size_t darts = 1, ignored = 0; finish < best_rank && darts <= rules->max_darts; darts++) {
            uint32_t effort = self->efforts[darts * routes->scores + total];
            effort =
                effort != IMPOSSIBLE ? least_effort(self, darts, total, rules->openers, &ignored) : effort;
            if (effort != IMPOSSIBLE && finish + effort < best_rank) {
                best_rank = finish + effort;
                best_darts = darts;
                best = next;
            }
        }
    }
    if (best_darts > 0)
        return (advice){trace_setup(self, best_darts, score - best.score), best.score,
                        router_find_from(routes, best)};
    bool is_far = rules->openers > 0 && score > (size_t)rules->max_darts * rules->highest_value + 1;
    return is_far ? score_heavily(rules, score) : (advice){0};
}

static bool fail_with_advice(const router *routes, size_t score, tilesift_error *error) {
    adviser helper;
    buffer written = {0};
    bool advised = adviser_init(&helper, routes, error);
    advice found = advised ? adviser_find(&helper, score) : (advice){0};
    if (found.setup.count > 0) {
        buffer_append_string(&written, "; ");
        route_append(&written, &found.setup);
        buffer_printf(&written, " leaves %zu%s", found.left, found.finish.count > 0 ? " (" : "");
        route_append(&written, &found.finish);
        buffer_append_string(&written, found.finish.count > 0 ? ")" : "");
    }
    const char *printed = buffer_string(&written);
    if (advised && buffer_check(&written, error))
        error_fill(error, TILESIFT_NEGATIVE, "%zu has no checkout in %u dart%s%s", score,
                   routes->rules->max_darts, routes->rules->max_darts == 1 ? "" : "s", printed);
    buffer_free(&written);
    adviser_free(&helper);
    return false;
}

tilesift_status tilesift_darts_route_with_run(const tilesift_darts *darts, int score,
                                              char route_text[TILESIFT_DARTS_TEXT_SIZE],
                                              const tilesift_run_options *run, tilesift_error *error) {
    route_text[0] = '\0';
    monitor watcher;
    if (!monitor_init(&watcher, run, error))
        return error->status;
    if (score < 0)
        return error_status(error_argument(error, "a score cannot be negative"), error);
    size_t wanted = (size_t)score;
    bool is_in_reach = wanted <= (size_t)(darts->max_darts + DARTS_IN_A_VISIT) * darts->highest_value;
    router routes;
    buffer written = {0};
    bool found = router_init(&routes, darts, is_in_reach ? wanted : 0,
                             MAX(darts->max_darts, DARTS_IN_A_VISIT), &watcher, error);
    route best = found ? router_find(&routes, wanted) : (route){0};
    route_append(&written, &best);
    (void)snprintf(route_text, TILESIFT_DARTS_TEXT_SIZE, "%s", buffer_string(&written));
    found = found && buffer_check(&written, error) &&
            (best.count > 0 || fail_with_advice(&routes, wanted, error));
    buffer_free(&written);
    router_free(&routes);
    return error_status(found, error);
}

tilesift_status tilesift_darts_route(const tilesift_darts *darts, int score,
                                     char route_text[TILESIFT_DARTS_TEXT_SIZE], tilesift_error *error) {
    return tilesift_darts_route_with_run(darts, score, route_text, NULL, error);
}
