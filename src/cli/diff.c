/* tilesift diff */
#include "cli/shared_options.h"

static tilesift_status compare(const tilesift_scorer *scorer, const arguments *given, tilesift_error *error) {
    return tilesift_diff_lists(scorer, given->operands[0], given->operands[1], &given->batch, &given->run,
                               error);
}

static bool run(arguments *given, tilesift_error *error) {
    choose_report(given);
    return run_with_scorer(given, compare, error);
}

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
    .min_operands = 2,
    .max_operands = 2,
    .groups = {&column_options, &form_options, SELECTING_OPTIONS, &rule_options, &whole_input_options,
               &memory_options, &general_options},
    .common_options = "output to columns only length against tiles field",
    .is_cancellable = true,
    .has_forms = true,
    .run = run,
};
