/* tilesift check */
#include "cli/shared_options.h"
#include "engine/check/problems.h"
#include "engine/writers/dialect.h"

static tilesift_status check(const tilesift_scorer *scorer, const arguments *given, tilesift_error *error) {
    return tilesift_check_lists(scorer, given->operands, given->operand_count, given->ignore, given->sorted,
                                &given->batch, &given->run, error);
}

static bool run(arguments *given, tilesift_error *error) {
    choose_report(given);
    return run_with_scorer(given, check, error);
}

static const option_group check_options = {
    "Problems",
    (const option[]){
        {FLAG("sorted", sorted), .help = "also want the entries in the set's order"},
        {COMMAS("ignore", ignore, "PROBLEMS"),
         .help = "leave out bad_char, too_short, too_long, duplicate or unsorted", .choices = problem_names},
        {REPORT_FORM_OPTION},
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
    .max_operands = ANY_NUMBER,
    .groups = {&check_options, &rule_options, &input_options, &memory_options, &general_options},
    .common_options = "sorted ignore output to tiles min-length max-length field",
    .is_cancellable = true,
    .has_forms = true,
    .run = run,
};
