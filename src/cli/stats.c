/* tilesift stats */
#include "cli/shared_options.h"
#include "cli/terminal.h"

static bool run(arguments *given, tilesift_error *error) {
    *(given->json ? &given->summary.json : &given->summary.text) = output_path(given);
    given->summary.colour = terminal_takes_colour(output_path(given));
    return run_batch(given, error);
}

static const option_group summary_options = {"Summary", (const option[]){
                                                            {FLAG("json", json), .help = "print JSON"},
                                                            {0},
                                                        }};

const command stats_command = {
    .name = "stats",
    .summary = "count a list's entries by status, score and length",
    .examples =
        {
            {"tilesift stats words.txt.zst", "Show the counts, a histogram of scores and the best words."},
            {"tilesift stats --json words.txt.zst", "Print the same for a program."},
        },
    .operands = "[FILE...]",
    .most_operands = ANY_NUMBER,
    .groups = {&summary_options, &rule_options, &input_options, &general_options},
    .run = run,
};
