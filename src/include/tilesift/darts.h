/* Darts checkouts: counting, listing, routes and charts. The manual gives the exact definitions. */
#ifndef TILESIFT_DARTS_H
#define TILESIFT_DARTS_H

#include "tilesift/common.h"

/* A NULL string is the first of its choices. */
typedef struct tilesift_darts_rules {
    int darts;            /* at most this many, 1 to 100 */
    bool exact;           /* exactly that many */
    const char *board;    /* "standard", "fat-bull", "quadro", "yorkshire" or a board file */
    const char *in_rule;  /* "straight", "double" or "master" */
    const char *out_rule; /* "double", "master" or "straight" */
    const char *order;    /* "unordered" or "ordered" */
    const char *score;    /* every score, or "N", "A-B" or "A-" */
    const char *prefer;   /* what players favour, or last darts such as "D16,D20", best first */
} tilesift_darts_rules;

#define TILESIFT_DARTS_RULES_INIT TILESIFT_DEFAULTS(tilesift_darts_rules, TILESIFT_SET(darts, 3))

/* Room for any count or route, with its NUL. */
#define TILESIFT_DARTS_TEXT_SIZE 512

typedef enum tilesift_chart_form {
    TILESIFT_CHART_CSV = 0,
    TILESIFT_CHART_MARKDOWN = 1,
    TILESIFT_CHART_HTML = 2
} tilesift_chart_form;

/* Rules made ready for use. It never changes, so threads may share one. */
typedef struct tilesift_darts tilesift_darts;

/* NULL rules are the defaults. On success the caller owns *darts; otherwise it is NULL. */
TILESIFT_API tilesift_status tilesift_darts_new(const tilesift_darts_rules *rules, tilesift_darts **darts,
                                                tilesift_error *error);
/* Accepts NULL. */
TILESIFT_API void tilesift_darts_free(tilesift_darts *darts);

/* The number of checkouts, in decimal. */
TILESIFT_API tilesift_status tilesift_darts_count(const tilesift_darts *darts,
                                                  char digits[TILESIFT_DARTS_TEXT_SIZE],
                                                  tilesift_error *error);

/* The best checkout, such as "T20 T20 D25". If there is none the result is TILESIFT_NEGATIVE, and the message
 * says what to throw with the darts in hand. */
TILESIFT_API tilesift_status tilesift_darts_route(const tilesift_darts *darts, int score,
                                                  char route[TILESIFT_DARTS_TEXT_SIZE],
                                                  tilesift_error *error);

/* The rest write to the path `output` what the commands `darts count --by-score`, `list`, `chart`, `check`
 * and `leg` print. */
TILESIFT_API tilesift_status tilesift_darts_count_by_score(const tilesift_darts *darts, const char *output,
                                                           tilesift_error *error);
/* Without `force`, it refuses more than 10^10 rows. */
TILESIFT_API tilesift_status tilesift_darts_list(const tilesift_darts *darts, bool force, const char *output,
                                                 const tilesift_run_options *run, tilesift_error *error);
TILESIFT_API tilesift_status tilesift_darts_chart(const tilesift_darts *darts, tilesift_chart_form form,
                                                  const char *output, tilesift_error *error);
/* TILESIFT_NEGATIVE if a row of the file `chart` is wrong. */
TILESIFT_API tilesift_status tilesift_darts_check(const tilesift_darts *darts, const char *chart,
                                                  const char *output, tilesift_error *error);
TILESIFT_API tilesift_status tilesift_darts_leg(const tilesift_darts *darts, int start,
                                                const char *const *thrown, size_t count, const char *output,
                                                tilesift_error *error);

/* The same calls with run options, for work that can take seconds with many darts or a large board. A check
 * also warns of routes that a miss would spoil. */
TILESIFT_API tilesift_status tilesift_darts_count_with_run(const tilesift_darts *darts,
                                                           char digits[TILESIFT_DARTS_TEXT_SIZE],
                                                           const tilesift_run_options *run,
                                                           tilesift_error *error);
TILESIFT_API tilesift_status tilesift_darts_route_with_run(const tilesift_darts *darts, int score,
                                                           char route[TILESIFT_DARTS_TEXT_SIZE],
                                                           const tilesift_run_options *run,
                                                           tilesift_error *error);
TILESIFT_API tilesift_status tilesift_darts_count_by_score_with_run(const tilesift_darts *darts,
                                                                    const char *output,
                                                                    const tilesift_run_options *run,
                                                                    tilesift_error *error);
TILESIFT_API tilesift_status tilesift_darts_check_with_run(const tilesift_darts *darts, const char *chart,
                                                           const char *output,
                                                           const tilesift_run_options *run,
                                                           tilesift_error *error);
/* With `sigma`, the chart is that player's, as below. With `html`, it is also written there as a page, and
 * neither file appears until both are written. `sigma` and `html` may be NULL. */
TILESIFT_API tilesift_status tilesift_darts_chart_with_run(const tilesift_darts *darts, const double *sigma,
                                                           tilesift_chart_form form, const char *output,
                                                           const char *html, const tilesift_run_options *run,
                                                           tilesift_error *error);

/* The rest are for the standard board. `sigma` describes a player: it is the standard
 * deviation of their darts on each axis, from 1 to 200 mm. */
typedef struct tilesift_darts_aim {
    int x; /* in mm, right of and above the centre */
    int y;
    double mean;     /* a dart's score */
    char segment[8]; /* such as "T20" */
} tilesift_darts_aim;

/* The aim with the highest mean. `svg` is the path of a heat map of every aim, or NULL. */
TILESIFT_API tilesift_status tilesift_darts_best_aim(double sigma, tilesift_darts_aim *aim, const char *svg,
                                                     const tilesift_run_options *run, tilesift_error *error);
/* Writes what `darts chart --sigma` prints. */
TILESIFT_API tilesift_status tilesift_darts_personal_chart(const tilesift_darts *darts, double sigma,
                                                           tilesift_chart_form form, const char *output,
                                                           const tilesift_run_options *run,
                                                           tilesift_error *error);
/* The likeliest sigma for the scores of darts that were aimed at the bull. `field` is the number or name of
 * their column in the file `list`, or NULL. */
TILESIFT_API tilesift_status tilesift_darts_fit_sigma(const char *list, const char *field, double *sigma,
                                                      const tilesift_run_options *run, tilesift_error *error);

#endif
