/* The sigma that makes the scores of darts aimed at the bull likeliest. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/number.h"
#include "core/base/utf8_check.h"
#include "darts/skill/geometry.h"
#include "io/files/input_file.h"
#include "io/tables/table.h"
#include "reader/choice/settings.h"
#include "reader/model/cells.h"
#include "reader/model/offers.h"
#include "reader/walk/each_entry.h"
#include "tilesift/darts.h"

#define SEPARATORS " \t,;|\"[]*"

enum { MAX_DART_SCORE = 60, MIN_NUMBERED_ROWS = 3, MAX_TITLE_LINES = 5, STEPS_PER_MILLIMETRE = 10 };

typedef struct {
    double possible[MAX_DART_SCORE + 1]; /* above 0 for what a dart can score */
    uint64_t counts[MAX_DART_SCORE + 1];
    uint64_t darts;
    size_t titles;
    uint64_t rows;
    uint64_t numbered_rows; /* at the start, whose first numbers run 1, 2, 3 and are not counted yet */
} tally;

/* From the centre, each wedge is as likely as another, and the distance has Rayleigh's distribution. */
static void find_chances(double sigma, double chances[MAX_DART_SCORE + 1]) {
    double beyond = 1;
    memset(chances, 0, (MAX_DART_SCORE + 1) * sizeof *chances);
    for (size_t i = 0; i < BANDS; i++) {
        double beyond_edge = exp(-board_bands[i].edge * board_bands[i].edge / (2 * sigma * sigma));
        for (size_t wedge = 0; wedge < WEDGES; wedge++)
            chances[segment_value(segment_in(i, wedge))] += (beyond - beyond_edge) / (double)WEDGES;
        beyond = beyond_edge;
    }
    chances[0] = beyond;
}

static bool parse_score(text word, uint64_t *score) {
    segment dart = {0};
    if (table_number(word, UINT64_MAX, score))
        return true;
    bool is_dart = is_off_the_board(word) || segment_parse(word, &dart);
    *score = dart.number <= WEDGES || (dart.number == BULL && dart.ring <= RING_DOUBLE) ? segment_value(dart)
                                                                                        : UINT64_MAX;
    return is_dart;
}

/* It passes over bullets, and labels such as "Monday:". */
static bool next_word(text *rest, text *word) {
    while (text_next_token(rest, SEPARATORS, word))
        if (!text_is_among(*word, "-|•") && !text_ends_with(*word, ":"))
            return true;
    return false;
}

/* As d1,d2,d3 or t1,t2,t3 do, which would otherwise be doubles and trebles. */
static bool numbers_its_columns(text line) {
    uint64_t columns = 0;
    uint64_t number = 0;
    for (text word; next_word(&line, &word);)
        if (!ascii_is_letter(word.data[0]) || !number_parse(text_from(word, 1), UINT64_MAX, &number) ||
            number != ++columns)
            return false;
    return columns > 1;
}

/* It has headings, a word or a date. */
static bool is_title(text line) {
    if (numbers_its_columns(line))
        return true;
    uint64_t ignored = 0;
    for (text word; next_word(&line, &word);)
        if (!parse_score(word, &ignored) &&
            (!cell_is_number(word) || text_contains(text_from(word, 1), '-') || text_contains(word, '/')))
            return true;
    return false;
}

static void count_row_numbers_as_darts(tally *self) {
    for (; self->numbered_rows > 0; self->numbered_rows--)
        self->counts[self->numbered_rows]++;
}

static bool pass_row_number(tally *self, text *row, tilesift_error *error) {
    text rest = *row;
    text word;
    uint64_t number = 0;
    bool goes_on =
        self->numbered_rows == self->rows++ && next_word(&rest, &word) &&
        table_number(text_first(word, word.size - text_ends_with(word, ")")), UINT64_MAX, &number) &&
        number == self->rows && next_word(&(text){rest.data, rest.size}, &word);
    if (!goes_on && self->numbered_rows >= MIN_NUMBERED_ROWS)
        return error_set(error, TILESIFT_BAD_INPUT,
                         "the rows above are numbered, and this is not the next; mend it, or choose a column "
                         "with --field");
    if (!goes_on)
        count_row_numbers_as_darts(self);
    self->numbered_rows += goes_on;
    *row = goes_on ? rest : *row;
    return true;
}

/* A line may hold a whole visit. */
static bool add_scores(void *context, text entry, tilesift_error *error) {
    tally *self = context;
    uint64_t score = 0;
    text word;
    if (!next_word(&(text){entry.data, entry.size}, &word) ||
        (self->darts == 0 && is_title(entry) && self->titles++ < MAX_TITLE_LINES))
        return true;
    /* A spreadsheet may write 25 as 25,0. */
    if (table_number(entry, UINT64_MAX, &score))
        entry = number_take_digits(&(text){entry.data, entry.size});
    if (!pass_row_number(self, &entry, error))
        return false;
    for (; next_word(&entry, &word); self->darts++) {
        if (!parse_score(word, &score) || score > MAX_DART_SCORE || self->possible[score] == 0)
            return error_set(
                error, TILESIFT_BAD_INPUT,
                "no dart scores '%.*s'; give each dart's own score, and a table's column with --field",
                TEXT_SHOWN(word));
        self->counts[score]++;
    }
    return true;
}

static double likeliest_sigma(const tally *self) {
    double best = MAX_SIGMA;
    double best_likelihood = -INFINITY;
    for (int step = MIN_SIGMA * STEPS_PER_MILLIMETRE; step <= MAX_SIGMA * STEPS_PER_MILLIMETRE; step++) {
        double sigma = step / (double)STEPS_PER_MILLIMETRE;
        double chances[MAX_DART_SCORE + 1];
        double likelihood = 0;
        find_chances(sigma, chances);
        for (size_t score = 0; score <= MAX_DART_SCORE; score++)
            likelihood += self->counts[score] > 0 ? (double)self->counts[score] * log(chances[score]) : 0;
        best = likelihood > best_likelihood ? sigma : best;
        best_likelihood = MAX(best_likelihood, likelihood);
    }
    return best;
}

/* The reader offers its options, of which only --field can be given here. */
static void replace_offers(tilesift_error *error) {
    static const char encoding_offer[] = "\n  --encoding ";
    const char *offers = strchr(error->message, '\n');
    if (text_starts_with(text_of(offers), "\n  --field "))
        return;
    const char *invitation = strstr(error->message, OFFERS_FOLLOW "\n");
    int question = (int)((invitation != NULL ? invitation : offers) - error->message);
    if (text_starts_with(text_of(offers), encoding_offer)) {
        char name[64];
        const char *offered = offers + strlen(encoding_offer);
        (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(offered, " "), offered);
        error_fill(error, error->status, "%.*s Convert it, as with " ICONV_COMMAND, question, error->message,
                   name);
    } else {
        error_fill(error, error->status, "%.*s Put the scores in a column headed score, or one a line",
                   question, error->message);
    }
}

tilesift_status tilesift_darts_fit_sigma(const char *list, const char *field, double *sigma,
                                         const tilesift_run_options *run, tilesift_error *error) {
    tally *self = calloc(1, sizeof *self);
    if (self == NULL)
        return error_status(error_memory(error), error);
    monitor watcher;
    list_settings settings;
    find_chances(MAX_SIGMA, self->possible);
    bool done = monitor_init(&watcher, run, error) &&
                list_settings_init(&settings, &(list_options){.field = field, .skip = -1, .skip_last = -1},
                                   false, error);
    settings.headings = "score|scores|points";
    done = done &&
           list_each_entry(list, &settings, &watcher, (entry_visitor){add_scores, self, NULL}, error) &&
           (self->darts > 0 ||
            error_input(error, input_name(list), 0,
                        "there are no scores; list them one a line, or name their column with --field"));
    if (!done && error_has_offers(error))
        replace_offers(error);
    if (self->numbered_rows < MIN_NUMBERED_ROWS)
        count_row_numbers_as_darts(self);
    else if (done)
        monitor_notice(&watcher, "note: %s: the first numbers run 1, 2, 3, so they are not counted as darts",
                       input_name(list));
    *sigma = done ? likeliest_sigma(self) : 0;
    if (done && self->titles > 0)
        monitor_notice(&watcher, "note: %s: skipped %zu line%s above the first score", input_name(list),
                       self->titles, self->titles == 1 ? "" : "s");
    if (*sigma == MIN_SIGMA || *sigma == MAX_SIGMA)
        monitor_notice(
            &watcher,
            "warning: %s: these darts fit no sigma between %d and %d mm; throw more, all at the bull",
            input_name(list), MIN_SIGMA, MAX_SIGMA);
    free(self);
    return error_status(done, error);
}
