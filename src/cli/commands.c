/* The list of commands. */
#include "cli/command.h"

const command root_command = {
    .name = "tilesift",
    .summary = "score word lists against a bag of tiles",
    .examples =
        {
            {"tilesift word JAZZ", "Score one word."},
            {"tilesift score words.txt.zst -o report.csv", "Score or reject every entry of a list."},
            {"tilesift stats words.txt.zst", "Summarise a list."},
        },
    .subcommands = (const command *const[]){&word_command, &score_command, &stats_command, &check_command,
                                            &diff_command, &tiles_command, &pack_command, &merge_command,
                                            &darts_command, &game_command, NULL},
};
