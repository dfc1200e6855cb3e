/* tilesift check and tilesift diff, which look after a list */
#include "cli/shared_options.h"
#include "cli/terminal.h"
#include "run/problems.h"
#include "run/score_run.h"

static bool run_task(arguments *given, bool is_diff, tilesift_error *error) {
    if (given->operand_count == 0)
        given->operands[given->operand_count++] = "-";
    given->batch.report = output_path(given);
    terminal_expect_rows(given->batch.report);
    tilesift_scorer *scorer = NULL;
    if (tilesift_scorer_new(&given->rules, &scorer, error) != TILESIFT_OK)
        return false;
    score_request request = {
        scorer, given->operands, given->operand_count, &given->batch, &given->run, CHUNK_USUAL_SIZE, 0};
    bool done = is_diff ? score_run_diff(&request, error)
                        : score_run_check(&request, given->ignore, given->sorted, error);
    tilesift_scorer_free(scorer);
    return done;
}

static bool run_check(arguments *given, tilesift_error *error) {
    return run_task(given, false, error);
}

static bool run_diff(arguments *given, tilesift_error *error) {
    return run_task(given, true, error);
}

static const option_group check_options = {
    "Problems", (const option[]){
                    {FLAG("sorted", sorted), .help = "also want the entries in the set's order"},
                    {TEXT("ignore", ignore, "PROBLEMS"),
                     .help = "leave out bad_char, too_short, too_long, duplicate or unsorted",
                     .choices = problem_names, .is_list = true, .if_repeated = REPEAT_IS_REFUSED},
                    {0},
                }};

const command check_command = {
    .name = "check",
    .summary = "list what is wrong with a list, and exit 1 if anything is",
    .examples =
        {
            {"tilesift check words.txt", "Find bad characters, lengths out of bounds and duplicates."},
            {"tilesift check words.txt --sorted --ignore too_long",
             "Also check the order, and let long words be."},
        },
    .operands = "[FILE...]",
    .most_operands = ANY_NUMBER,
    .groups = {&check_options, &rule_options, &input_options, &general_options},
    .is_cancellable = true,
    .run = run_check,
};

const command diff_command = {
    .name = "diff",
    .summary = "list the spellings that only one of two lists has, and exit 1 if there are any",
    .examples =
        {
            {"tilesift diff old.txt words.txt", "See what a new edition added and removed."},
            {"tilesift diff old.txt words.txt --length 7 --against words.txt --columns "
             "word,front_hooks,back_hooks",
             "The same for the sevens, with their hooks in the new edition."},
        },
    .operands = "OLD_LIST NEW_LIST",
    .fewest_operands = 2,
    .most_operands = 2,
    .groups = {&column_options, &form_options, SELECTING_OPTIONS, &rule_options, &whole_input_options,
               &general_options},
    .is_cancellable = true,
    .run = run_diff,
};
