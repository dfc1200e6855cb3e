/* tilesift darts ... */
#include <limits.h>

#include "cli/shared_options.h"
#include "cli/terminal.h"
#include "core/base/number.h"
#include "core/base/numeral.h"
#include "darts/board/rules.h"
#include "io/codecs/sink.h"

typedef tilesift_status (*darts_action)(const tilesift_darts *darts, const arguments *given,
                                        tilesift_error *error);

static bool with_rules(darts_action act, const arguments *given, tilesift_error *error) {
    tilesift_darts *darts = NULL;
    terminal_set_progress_unit(" steps");
    bool done = output_check_not_input(output_path(given), given->darts.board, error) &&
                output_check_not_input(given->summary.html, given->darts.board, error) &&
                tilesift_darts_new(&given->darts, &darts, error) == TILESIFT_OK &&
                act(darts, given, error) == TILESIFT_OK;
    tilesift_darts_free(darts);
    return done;
}

static tilesift_status print_line(const char *line, const arguments *given, tilesift_error *error) {
    buffer content = {0};
    buffer_printf(&content, "%s\n", line);
    return error_status(sink_save_and_free(output_path(given), &content, error), error);
}

static tilesift_status count(const tilesift_darts *darts, const arguments *given, tilesift_error *error) {
    char digits[TILESIFT_DARTS_TEXT_SIZE];
    if (given->by_score)
        return tilesift_darts_count_by_score_with_run(darts, output_path(given), &given->run, error);
    return tilesift_darts_count_with_run(darts, digits, &given->run, error) == TILESIFT_OK
               ? print_line(digits, given, error)
               : error->status;
}

static tilesift_status list(const tilesift_darts *darts, const arguments *given, tilesift_error *error) {
    terminal_expect_rows(output_path(given));
    terminal_set_progress_unit(" rows");
    return tilesift_darts_list(darts, given->force, output_path(given), &given->run, error);
}

static tilesift_status find_route(const tilesift_darts *darts, const arguments *given,
                                  tilesift_error *error) {
    char best[TILESIFT_DARTS_TEXT_SIZE];
    uint64_t score = 0;
    if (!number_parse(text_of(given->operands[0]), INT_MAX, &score))
        return error_status(
            error_argument(error, "'%s' is not a score; give a whole number", given->operands[0]), error);
    tilesift_status status = tilesift_darts_route_with_run(darts, (int)score, best, &given->run, error);
    if (status == TILESIFT_NEGATIVE && given->quiet)
        error->message[0] = '\0';
    else if (status == TILESIFT_NEGATIVE)
        error_locate(error, "note", 0);
    return status == TILESIFT_OK ? print_line(best, given, error) : status;
}

static bool parse_sigma(const char *typed, double *sigma, tilesift_error *error) {
    if (typed == NULL)
        return error_argument(error, "give the player's accuracy with --sigma; `darts sigma` finds it");
    bool is_plain = ascii_is_digit(typed[0]) && strpbrk(typed, "eE") == NULL &&
                    numeral_parse(text_of(typed), MARK_UNKNOWN, &(numeral){0});
    return (is_plain && decimal_parse(typed, sigma)) ||
           error_argument(error, "--sigma: '%s' is no good; give millimetres, such as 25 or 12.5", typed);
}

static tilesift_status draw_chart(const tilesift_darts *darts, const arguments *given,
                                  tilesift_error *error) {
    const char *page = given->summary.html;
    double sigma = 0;
    if (!output_check_distinct(page, given->output, error) ||
        (given->sigma != NULL && !parse_sigma(given->sigma, &sigma, error)))
        return error->status;
    const double *player = given->sigma != NULL ? &sigma : NULL;
    if (page != NULL && given->output == NULL && !given->markdown)
        return tilesift_darts_chart_with_run(darts, player, TILESIFT_CHART_HTML, page, NULL, &given->run,
                                             error);
    return tilesift_darts_chart_with_run(darts, player,
                                         given->markdown ? TILESIFT_CHART_MARKDOWN : TILESIFT_CHART_CSV,
                                         output_path(given), page, &given->run, error);
}

static bool run_aim(arguments *given, tilesift_error *error) {
    const char *picture = given->heat_map;
    bool has_row = picture == NULL || given->output != NULL || strcmp(picture, "-") != 0;
    tilesift_darts_aim aim;
    double sigma = 0;
    if (!parse_sigma(given->sigma, &sigma, error) ||
        !output_check_writable(output_path(given), OUTPUT_REPLACE, error) ||
        (has_row && picture != NULL && !output_check_distinct(picture, output_path(given), error)) ||
        tilesift_darts_best_aim(sigma, &aim, picture, &given->run, error) != TILESIFT_OK)
        return false;
    if (!has_row)
        return true;
    buffer row = {0};
    buffer_printf(&row, "x,y,segment,mean\n%d,%d,%s,", aim.x, aim.y, aim.segment);
    buffer_append_quotient(&row, aim.mean, 1, 2);
    buffer_append_byte(&row, '\n');
    return sink_save_and_free(output_path(given), &row, error);
}

static bool run_sigma(arguments *given, tilesift_error *error) {
    double sigma = 0;
    if (!output_check_not_input(output_path(given), given->operands[0], error) ||
        tilesift_darts_fit_sigma(given->operands[0], given->batch.field, &sigma, &given->run, error) !=
            TILESIFT_OK)
        return false;
    buffer line = {0};
    buffer_append_quotient(&line, sigma, 1, 1);
    buffer_append_byte(&line, '\n');
    return sink_save_and_free(output_path(given), &line, error);
}

static tilesift_status check(const tilesift_darts *darts, const arguments *given, tilesift_error *error) {
    return tilesift_darts_check_with_run(darts, given->operands[0], output_path(given), &given->run, error);
}

static tilesift_status leg(const tilesift_darts *darts, const arguments *given, tilesift_error *error) {
    return tilesift_darts_leg(darts, given->start, given->operands, given->operand_count, output_path(given),
                              error);
}

#define RUNNER(action)                                                                                       \
    static bool run_##action(arguments *given, tilesift_error *error) {                                      \
        return with_rules(action, given, error);                                                             \
    }
// clang-format off
RUNNER(count) RUNNER(list) RUNNER(find_route) RUNNER(draw_chart) RUNNER(check) RUNNER(leg)
    // clang-format on

    static const option_group darts_options = {
        "Rules",
        (const option[]){
            {NUMBER("darts", darts.darts), .help = "at most N darts (default 3, up to 100)"},
            {FLAG("exact", darts.exact), .help = "exactly that many darts"},
            {PICK("score", darts.score, "RANGE"), .help = "only these scores: N, A-B or A-"},
            {TEXT("out", darts.out_rule, "RULE"),
             .help = "the last dart: double (default), master or straight", .choices = dart_rule_names},
            {TEXT("in", darts.in_rule, "RULE"),
             .help = "the first dart: straight (default), double or master", .choices = dart_rule_names},
            {TEXT("order", darts.order, "ORDER"),
             .help = "of the earlier darts: unordered (default) or ordered", .choices = dart_order_names},
            {TEXT("board", darts.board, "NAME|FILE"),
             .help = "standard (default), fat-bull, quadro, yorkshire or a file", .choices = dartboard_names},
            {0},
        }};

static const option_group route_options = {"Routes",
                                           (const option[]){
                                               {COMMAS("prefer", darts.prefer, "DARTS"),
                                                .help = "last darts to prefer, best first, such as D16,D20"},
                                               {0},
                                           }};

static const command count_command = {
    .name = "count",
    .summary = "count checkouts exactly",
    .examples =
        {
            {"tilesift darts count --score 6", "Print 11."},
            {"tilesift darts count --score 501 --darts 9 --order ordered", "Count the nine-dart finishes."},
        },
    .groups = {&(const option_group){
                   "Count",
                   (const option[]){{FLAG("by-score", by_score), .help = "a CSV row for each score"}, {0}}},
               &darts_options, &general_options},
    .run = run_count,
};

static const command list_command = {
    .name = "list",
    .summary = "list every checkout as CSV",
    .examples =
        {
            {"tilesift darts list --score 6", "List the 11 ways."},
            {"tilesift darts list --darts 4 -o checkouts.csv.zst", "List and compress on every core."},
        },
    .groups = {&(const option_group){
                   "Listing",
                   (const option[]){{FLAG("force", force), .help = "allow more than 10^10 rows"}, {0}}},
               &darts_options, &general_options},
    .is_cancellable = true,
    .run = run_list,
};

static const command route_command = {
    .name = "route",
    .summary = "print the best checkout of a score",
    .examples =
        {
            {"tilesift darts route 170", "Print T20 T20 D25."},
            {"tilesift darts route 52 --prefer D20", "Finish on a favourite double."},
        },
    .operands = "SCORE",
    .min_operands = 1,
    .max_operands = 1,
    .groups = {&route_options, &darts_options, &general_options},
    .run = run_find_route,
};

static const option_group chart_options = {
    "Chart", (const option[]){
                 {FLAG("markdown", markdown), .help = "print a Markdown table in place of CSV"},
                 {TEXT("html", summary.html, "FILE"), .help = "write a page that prints on one sheet"},
                 {0},
             }};

static const option_group skill_options = {
    "Player",
    (const option[]){
        {TEXT("sigma", sigma, "MM"), .help = "how far their darts stray: the standard deviation, 1 to 200"},
        {0},
    }};

static const command aim_command = {
    .name = "aim",
    .summary = "find where a player scores most",
    .examples = {{"tilesift darts aim --sigma 25 --svg aim.svg", "Print the best aim, and draw a heat map."}},
    .groups = {&skill_options,
               &(const option_group){"Picture",
                                     (const option[]){{TEXT("svg", heat_map, "FILE"),
                                                       .help = "also draw every aim's mean over the board"},
                                                      {0}}},
               &general_options},
    .run = run_aim,
};

static const command sigma_command = {
    .name = "sigma",
    .summary = "find a player's sigma from darts aimed at the bull",
    .examples = {{"echo 25 1 18 50 3 12 7 20 | tilesift darts sigma -",
                  "Fit it to the darts' scores; fifty or more are better."}},
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .groups = {&(const option_group){"Input", (const option[]){{PICK("field", batch.field, "N|NAME"),
                                                                .help = "the column that holds the scores"},
                                                               {0}}},
               &general_options},
    .run = run_sigma,
};

static const command chart_command = {
    .name = "chart",
    .summary = "print the best checkout of every score",
    .examples =
        {
            {"tilesift darts chart -o chart.csv", "Write the chart as CSV."},
            {"tilesift darts chart --prefer D16 --html chart.html", "Make a page for the wall."},
            {"tilesift darts chart --sigma 20", "Give one player's best routes, and their chances."},
        },
    .groups = {&chart_options, &skill_options, &route_options, &darts_options, &general_options},
    .run = run_draw_chart,
};

static const command check_chart_command = {
    .name = "check",
    .summary = "find the wrong rows of a chart",
    .examples = {{"tilesift darts check chart.csv",
                  "Name each row that does not add up or breaks the rules."}},
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .groups = {&darts_options, &general_options},
    .run = run_check,
};

static const command leg_command = {
    .name = "leg",
    .summary = "play darts through a leg, visit by visit",
    .examples = {{"tilesift darts leg --start 101 T20 0 S1 D20", "Score two visits; 0 is a miss."}},
    .operands = "DART...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .groups = {&(const option_group){
                   "Leg",
                   (const option[]){{NUMBER("start", start), .help = "the score to start from (default 501)"},
                                    {0}}},
               &darts_options, &general_options},
    .run = run_leg,
};

const command darts_command = {
    .name = "darts",
    .summary = "count, list and chart darts checkouts",
    .examples =
        {
            {"tilesift darts count", "Count the checkouts of up to three darts."},
            {"tilesift darts route 121", "Find the best way out."},
        },
    .subcommands =
        (const command *const[]){&count_command, &list_command, &route_command, &chart_command,
                                 &check_chart_command, &aim_command, &sigma_command, &leg_command, NULL},
};
