/* The chances of segments and of finishing, against closed forms and seeded throws at a board drawn here. */
#include <math.h>

#include "darts/skill/best_play.h"
#include "darts/skill/landing.h"
#include "support/testing.h"

static aim_row row;

static double uniform(uint64_t *seed) {
    return (random_below(seed, 1 << 30) + 0.5) / (1 << 30);
}

static segment throw_at(int x, int y, double sigma, uint64_t *seed) {
    static const uint8_t from_the_right[] = {6,  13, 4,  18, 1,  20, 5,  12, 9,  14,
                                             11, 8,  16, 7,  19, 3,  17, 2,  15, 10};
    double distance = sigma * sqrt(-2 * log(uniform(seed)));
    double direction = 2 * M_PI * uniform(seed);
    double across = x + distance * cos(direction);
    double up = y + distance * sin(direction);
    double radius = hypot(across, up);
    uint8_t number = from_the_right[(int)(atan2(up, across) * 180 / M_PI + 369) / 18 % 20];
    if (radius < 15.9)
        return (segment){radius < 6.35 ? 2 : 1, 25};
    return radius > 170 ? (segment){0, 0}
                        : (segment){radius > 162                  ? 2
                                    : radius > 99 && radius < 107 ? 3
                                                                  : 1,
                                    number};
}

static void assert_near(double got, double wanted, double margin) {
    if (!(fabs(got - wanted) <= margin))
        fail_msg("%f is not within %f of %f", got, margin, wanted);
}

static const double sigmas[] = {1, 2.5, 7, 15, 42, 200};

static void the_centre_has_closed_forms(void **state) {
    (void)state;
    for (const double *sigma = sigmas; sigma < sigmas + COUNT_OF(sigmas); sigma++) {
        landing_model model;
        tilesift_error error;
        assert_succeeds(landing_model_init(&model, *sigma, &error), error);
        landing_model_fill_row(&model, 0, &row);
        double scale = -0.5 / (*sigma * *sigma);
        assert_near(row.chances[outcome_of((segment){2, 25})][model.reach], 1 - exp(scale * 6.35 * 6.35),
                    1e-4);
        assert_near(row.chances[outcome_of((segment){3, 7})][model.reach],
                    (exp(scale * 99 * 99) - exp(scale * 107 * 107)) / 20, 1e-5);
        assert_near(row.chances[0][model.reach], exp(scale * 170 * 170), 1e-4);
        landing_model_free(&model);
    }
}

static void any_aim_agrees_with_throws(void **state) {
    enum { THROWS = 100000 };
    static const int aims[][2] = {{0, 103}, {16, 106}, {-120, -118}, {5, -14}, {171, 3}};
    (void)state;
    uint64_t seed = 1;
    for (const double *sigma = sigmas; sigma < sigmas + COUNT_OF(sigmas); sigma++) {
        landing_model model;
        tilesift_error error;
        assert_succeeds(landing_model_init(&model, *sigma, &error), error);
        for (size_t aim = 0; aim < COUNT_OF(aims); aim++) {
            int hits[4][26] = {{0}};
            for (int i = 0; i < THROWS; i++) {
                segment hit = throw_at(aims[aim][0], aims[aim][1], *sigma, &seed);
                hits[hit.ring][hit.number]++;
            }
            landing_model_fill_row(&model, aims[aim][1], &row);
            for (size_t outcome = 0; outcome < OUTCOMES; outcome++) {
                double chance = row.chances[outcome][aims[aim][0] + model.reach];
                segment hit = outcome_segment(outcome);
                assert_near(chance, hits[hit.ring][hit.number] / (double)THROWS,
                            1e-4 + 4.5 * sqrt(fabs(chance * (1 - chance)) / (double)THROWS));
            }
        }
        landing_model_free(&model);
    }
}

static void the_best_mean_is_what_throws_give(void **state) {
    enum { THROWS = 1000000 };
    (void)state;
    uint64_t seed = 2;
    tilesift_darts_aim aim;
    tilesift_error error;
    assert_ok(tilesift_darts_best_aim(25, &aim, NULL, NULL, &error), error);
    double sums[2] = {0, 0};
    for (int i = 0; i < THROWS; i++) {
        sums[0] += segment_value(throw_at(aim.x, aim.y, 25, &seed));
        sums[1] += segment_value(throw_at(0, 103, 25, &seed));
    }
    assert_near(aim.mean, sums[0] / (double)THROWS, 0.06);
    assert_true(sums[0] > sums[1] + 0.2 * (double)THROWS);
}

/* On 2, every dart on the board but D1 busts. D1's middle is at 18 degrees. */
static double throw_for_two(int radius, double chance_later, uint64_t *seed) {
    enum { THROWS = 200000 };
    double sum = 0;
    for (int i = 0; i < THROWS; i++) {
        segment hit =
            throw_at((int)lround(radius * sin(M_PI / 10)), (int)lround(radius * cos(M_PI / 10)), 12, seed);
        sum += hit.ring == 0 ? chance_later : hit.ring == 2 && hit.number == 1;
    }
    return sum / (double)THROWS;
}

static void finishing_agrees_with_throws(void **state) {
    (void)state;
    uint64_t seed = 3;
    double thrown = 0;
    tilesift_darts_rules rules = TILESIFT_DARTS_RULES_INIT;
    for (rules.darts = 1; rules.darts <= 3; rules.darts++) {
        double later = thrown;
        for (int radius = 166; radius < 178; radius += 2)
            thrown = fmax(thrown, throw_for_two(radius, later, &seed));
        tilesift_darts *darts = NULL;
        personal_routes *player = NULL;
        tilesift_error error;
        assert_ok(tilesift_darts_new(&rules, &darts, &error), error);
        assert_succeeds(best_play_find(darts, 12, NULL, &player, &error), error);
        assert_near(player->chances[2], thrown, 0.004);
        if (rules.darts == 1)
            assert_near(player->chances[50], 1 - exp(-6.35 * 6.35 / (2 * 12 * 12)), 1e-4);
        free(player);
        tilesift_darts_free(darts);
    }
}

static void a_sigma_is_found_again_from_its_throws(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (const double *sigma = sigmas + 2; *sigma < 200; sigma++) {
        buffer scores = {0};
        for (int i = 0; i < 50000; i++)
            buffer_printf(&scores, "%u\n", segment_value(throw_at(0, 0, *sigma, &seed)));
        double fitted = 0;
        tilesift_error error;
        assert_ok(
            tilesift_darts_fit_sigma(write_file("scores", buffer_text(&scores)), NULL, &fitted, NULL, &error),
            error);
        assert_near(fitted, *sigma, *sigma / 50);
        buffer_free(&scores);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_centre_has_closed_forms), cmocka_unit_test(any_aim_agrees_with_throws),
        cmocka_unit_test(the_best_mean_is_what_throws_give), cmocka_unit_test(finishing_agrees_with_throws),
        cmocka_unit_test(a_sigma_is_found_again_from_its_throws)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
