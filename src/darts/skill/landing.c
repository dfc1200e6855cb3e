/* A segment's chance is the integral of a Gaussian over it. Gauss-Legendre samples follow the segment's own
 * edges, so a few give five digits, and the Gaussian is one factor for x times one for y. */
#include "darts/skill/landing.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/number.h"
#include "core/parallel/threads.h"
#include "io/codecs/jobs.h"

/* In sigmas. */
static const double SPREAD = 4.8;
static const double MAX_PANEL_WIDTH = 1.5;
static const double OFF_BOARD_AIMS = 1.5;

typedef struct {
    float y;
    uint32_t first_density; /* in `densities` */
    uint16_t first;         /* place in a row */
    uint16_t count;
    uint8_t outcome;
} sample;

segment outcome_segment(size_t outcome) {
    if (outcome == 0 || outcome > (size_t)RING_TREBLE * WEDGES)
        return outcome == 0 ? (segment){RING_NONE, 0} : (segment){(uint8_t)(outcome % WEDGES), BULL};
    return (segment){(uint8_t)((outcome - 1) / WEDGES + 1), (uint8_t)((outcome - 1) % WEDGES + 1)};
}

size_t outcome_of(segment dart) {
    return dart.ring == RING_NONE ? 0
           : dart.number == BULL  ? (size_t)RING_TREBLE * WEDGES + dart.ring
                                  : (size_t)(dart.ring - 1) * WEDGES + dart.number;
}

static double gaussian(double distance, double sigma) {
    return exp(-distance * distance / (2 * sigma * sigma)) / (sigma * sqrt(2 * M_PI));
}

static void add_sample(landing_model *self, double x, double y, double area, size_t outcome) {
    int first = MAX((int)lround(x) - self->spread, -self->reach);
    int last = MIN((int)lround(x) + self->spread, self->reach);
    sample added = {(float)y, (uint32_t)BUFFER_COUNT(float, &self->densities),
                    (uint16_t)(first + self->reach), (uint16_t)(last - first + 1), (uint8_t)outcome};
    buffer_append(&self->samples, &added, sizeof added);
    for (int aim = first; aim <= last; aim++)
        buffer_append(&self->densities, &(float){(float)(area * gaussian(x - aim, self->sigma))},
                      sizeof(float));
}

/* The place, from 0 to 1, of sample `index` of `count`, which is a multiple of 3. */
static double place_sample(size_t index, size_t count, double *weight) {
    double panels = (double)count / 3;
    size_t panel = index / 3;
    *weight = (index % 3 == 1 ? 8 : 5) / (18 * panels);
    return ((double)panel + 0.5 + ((double)(index % 3) - 1) * sqrt(0.15)) / panels;
}

static size_t count_samples(const landing_model *self, double length) {
    return 3 * (size_t)ceil(length / (MAX_PANEL_WIDTH * self->sigma));
}

static void sample_band(landing_model *self, size_t band_index) {
    double inner = band_index > 0 ? board_bands[band_index - 1].edge : 0;
    double depth = board_bands[band_index].edge - inner;
    double wedge_angle = 2 * M_PI / (double)WEDGES;
    for (size_t i = 0, radii = count_samples(self, depth); i < radii; i++) {
        double radial = 0;
        double radius = inner + depth * place_sample(i, radii, &radial);
        for (size_t j = 0, angles = count_samples(self, radius * wedge_angle); j < angles * WEDGES; j++) {
            double angular = 0;
            size_t wedge = j / angles;
            double angle = wedge_angle * ((double)wedge - 0.5 + place_sample(j % angles, angles, &angular));
            add_sample(self, radius * sin(angle), radius * cos(angle),
                       depth * radial * radius * wedge_angle * angular,
                       outcome_of(segment_in(band_index, wedge)));
        }
    }
}

static int compare_heights(const void *left_item, const void *right_item) {
    const sample *left = left_item;
    const sample *right = right_item;
    return left->y != right->y
               ? (left->y > right->y) - (left->y < right->y)
               : (left->first_density > right->first_density) - (left->first_density < right->first_density);
}

bool landing_model_init(landing_model *self, double sigma, tilesift_error *error) {
    *self = (landing_model){.sigma = sigma};
    if (!sigma_check(sigma, error))
        return false;
    self->reach = MIN(BOARD_RADIUS + (int)ceil(OFF_BOARD_AIMS * sigma), MAX_AIM_OFFSET);
    self->spread = (int)ceil(SPREAD * sigma);
    for (size_t i = 0; i < BANDS; i++)
        sample_band(self, i);
    if (!buffer_check(&self->samples, error) || !buffer_check(&self->densities, error))
        return false;
    qsort(self->samples.data, BUFFER_COUNT(sample, &self->samples), sizeof(sample), compare_heights);
    return true;
}

void landing_model_free(landing_model *self) {
    buffer_free(&self->samples);
    buffer_free(&self->densities);
}

static void add_scaled(float *restrict to, const float *restrict from, size_t count, float factor) {
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        to[i] += factor * from[i];
}

void landing_model_fill_row(const landing_model *self, int y, aim_row *row) {
    const sample *at = BUFFER_ITEMS(sample, &self->samples);
    const sample *end = at + BUFFER_COUNT(sample, &self->samples);
    *row = (aim_row){.y = y, .count = 2 * (size_t)self->reach + 1};
    for (size_t count = (size_t)(end - at); count > 1; count -= count / 2)
        at += at[count / 2].y < (float)(y - self->spread) ? count / 2 : 0;
    for (; at < end && at->y <= (float)(y + self->spread); at++)
        if (at->y >= (float)(y - self->spread))
            add_scaled(row->chances[at->outcome] + at->first,
                       BUFFER_ITEMS(float, &self->densities) + at->first_density, at->count,
                       (float)gaussian((double)at->y - y, self->sigma));
    for (size_t i = 0; i < row->count; i++)
        row->chances[0][i] = 1;
    for (size_t outcome = 1; outcome < OUTCOMES; outcome++)
        add_scaled(row->chances[0], row->chances[outcome], row->count, -1);
}

typedef struct {
    const landing_model *model;
    aim_row_visitor visit;
    void *context;
    aim_row *rows; /* by worker */
    int next_y;
} row_run;

static bool take_row(void *context, void *job, bool *last, tilesift_error *error) {
    (void)error;
    row_run *self = context;
    *(int *)job = self->next_y++;
    *last = self->next_y > self->model->reach;
    return true;
}

static bool visit_row(void *context, void *job, unsigned worker, buffer *out, tilesift_error *error) {
    (void)out, (void)error;
    const row_run *self = context;
    landing_model_fill_row(self->model, *(const int *)job, &self->rows[worker]);
    self->visit(self->context, &self->rows[worker]);
    return true;
}

bool landing_model_each_row(const landing_model *self, aim_row_visitor visit, void *context, monitor *watcher,
                            tilesift_error *error) {
    unsigned threads = threads_choose(watcher->options.threads);
    row_run run = {self, visit, context, calloc(threads, sizeof(aim_row)), -self->reach};
    job_plan plan = {&run, sizeof(int), take_row, visit_row, NULL, NULL, threads, watcher, false};
    bool done = run.rows != NULL ? jobs_write(&plan, NULL, error) : error_memory(error);
    free(run.rows);
    return done;
}
