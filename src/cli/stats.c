/* tilesift stats, and tilesift merge, which has the same outputs */
#include "cli/shared_options.h"
#include "cli/terminal.h"

static void choose_outputs(arguments *given) {
    bool page_takes_the_output =
        given->summary.html != NULL && strcmp(given->summary.html, "-") == 0 && given->output == NULL;
    if (given->json || !page_takes_the_output)
        *(given->json ? &given->summary.json : &given->summary.text) = output_path(given);
    given->summary.colour = terminal_takes_colour(output_path(given));
}

static bool run_stats(arguments *given, tilesift_error *error) {
    choose_outputs(given);
    return run_batch(given, error);
}

static bool run_merge(arguments *given, tilesift_error *error) {
    choose_outputs(given);
    return tilesift_merge(given->operands, given->operand_count, &given->summary, error) == TILESIFT_OK;
}

static const option_group summary_options = {
    "Summary",
    (const option[]){
        {FLAG("json", json), .help = "print JSON"},
        {TEXT("html", summary.html, "FILE"), .help = "also write a self-contained page with charts"},
        {0},
    }};

const command stats_command = {
    .name = "stats",
    .summary = "count a list's entries by status, score and length",
    .examples =
        {
            {"tilesift stats words.txt.zst", "Show the counts, a histogram of scores and the best words."},
            {"tilesift stats --json --html summary.html words.txt.zst",
             "Print them for a program, and make a page."},
        },
    .operands = "[FILE...]",
    .most_operands = ANY_NUMBER,
    .groups = {&summary_options, SELECTING_OPTIONS, &rule_options, &input_options, &general_options},
    .is_cancellable = true,
    .run = run_stats,
};

const command merge_command = {
    .name = "merge",
    .summary = "sum up a whole run from the summaries of its shards",
    .examples =
        {
            {"for k in 1 2; do tilesift stats --json --shard $k/2 words.txt -o part-$k.json; done",
             "Do the parts, anywhere."},
            {"tilesift merge part-*.json", "Print what `stats` would for the whole list."},
        },
    .operands = "FILE...",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .groups = {&summary_options, &general_options},
    .run = run_merge,
};
