#include "darts/checkouts/chart.h"

static void find_extent(chart *self, const tilesift_darts *rules) {
    size_t highest = 0;
    for (size_t score = 1; score <= (size_t)rules->max_darts * rules->highest_value; score++) {
        bool has_route = router_rank(&self->routes, visit_state_at(rules, score)) < UINT64_MAX;
        self->lowest = self->lowest == 0 && has_route ? score : self->lowest;
        highest = has_route ? score : highest;
    }
    self->lowest = (size_t)MAX(MAX(self->lowest, 1), rules->scores.low);
    highest = (size_t)MIN(highest, rules->scores.high);
    self->count = highest >= self->lowest ? highest - self->lowest + 1 : 0;
}

static bool write_table(const chart *self, bool markdown, buffer *out, tilesift_error *error) {
    static const char *const headers[2][2] = {
        {"score,checkout\n", "score,checkout,chance\n"},
        {"| score | checkout |\n|---:|---|\n", "| score | checkout | chance |\n|---:|---|---:|\n"}};
    buffer_append_string(out, headers[markdown][self->player != NULL]);
    for (size_t row = 0; row < self->count; row++) {
        size_t score = self->lowest + row;
        route best = chart_route(self, score);
        buffer_printf(out, markdown ? "| %zu | " : "%zu,", score);
        route_append(out, &best);
        if (self->player != NULL) {
            buffer_append_string(out, markdown ? " | " : ",");
            buffer_append_quotient(out, self->player->chances[score], 1, 4);
        }
        buffer_append_string(out, markdown ? " |\n" : "\n");
        if (!monitor_step(self->routes.watcher, row + 1, self->count, error))
            return false;
    }
    return true;
}

bool chart_write(const tilesift_darts *darts, const personal_routes *player, tilesift_chart_form form,
                 buffer *out, const monitor *watcher, tilesift_error *error) {
    chart self = {.player = player};
    bool done = number_check((int)form, TILESIFT_CHART_CSV, TILESIFT_CHART_HTML, "the chart's form", error) &&
                router_init(&self.routes, darts, (size_t)darts->max_darts * darts->highest_value,
                            MAX(darts->max_darts, DARTS_IN_A_VISIT), watcher, error);
    if (done)
        find_extent(&self, darts);
    done = done &&
           (form == TILESIFT_CHART_HTML ? chart_write_page(&self, out, error)
                                        : write_table(&self, form == TILESIFT_CHART_MARKDOWN, out, error));
    router_free(&self.routes);
    return done;
}
