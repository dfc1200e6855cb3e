/* The options that several commands take, and what they do with them. */
#pragma once

#include "cli/command.h"

/* basic_options are general_options without --output, and whole_input_options lack --shard. */
extern const option_group general_options, basic_options, rule_options, input_options, whole_input_options,
    filter_options;

/* The path of -o, or "-". */
static inline const char *output_path(const arguments *given) {
    return given->output ? given->output : "-";
}

/* Scores the operands, or standard input, as given->batch and given->summary say. */
bool run_batch(arguments *given, tilesift_error *error);
