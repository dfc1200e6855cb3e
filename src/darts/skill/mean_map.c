#include "darts/skill/mean_map.h"

#include <stdlib.h>

#include "io/codecs/sink.h"

static void add_up_row(void *context, const aim_row *row) {
    mean_map *self = context;
    float *means = self->means[row->y + self->reach];
    for (size_t outcome = 1; outcome < OUTCOMES; outcome++) {
        float value = (float)segment_value(outcome_segment(outcome));
        for (size_t i = 0; i < row->count; i++)
            means[i] += value * row->chances[outcome][i];
    }
}

static void find_best(mean_map *self) {
    tilesift_darts_aim *best = &self->best;
    for (int y = -self->reach; y <= self->reach; y++)
        for (int x = -self->reach; x <= self->reach; x++)
            if (self->means[y + self->reach][x + self->reach] > best->mean)
                *best = (tilesift_darts_aim){x, y, self->means[y + self->reach][x + self->reach], ""};
    segment_print(segment_at(best->x, best->y), best->segment);
}

tilesift_status tilesift_darts_best_aim(double sigma, tilesift_darts_aim *aim, const char *svg,
                                        const tilesift_run_options *run, tilesift_error *error) {
    mean_map *self = calloc(1, sizeof *self);
    if (self == NULL)
        return error_status(error_memory(error), error);
    monitor watcher;
    landing_model model;
    bool done = landing_model_init(&model, sigma, error) && monitor_init(&watcher, run, error);
    self->sigma = sigma;
    self->reach = model.reach;
    done = done && landing_model_each_row(&model, add_up_row, self, &watcher, error);
    if (done)
        find_best(self);
    buffer picture = {0};
    if (done && svg != NULL) {
        mean_map_write_svg(self, &picture);
        done = sink_save_and_free(svg, &picture, error);
    }
    *aim = self->best;
    landing_model_free(&model);
    free(self);
    return error_status(done, error);
}
