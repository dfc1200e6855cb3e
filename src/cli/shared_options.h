/* The options that several commands take, and what they do with them. */
#pragma once

#include "cli/command.h"

/* basic_options are general_options without --output, and whole_input_options lack --shard. */
extern const option_group general_options, basic_options, rule_options, input_options, whole_input_options,
    column_options, form_options, filter_options, tile_filter_options, side_list_options;

/* The groups that say which entries count. */
#define SELECTING_OPTIONS &filter_options, &tile_filter_options, &side_list_options

/* The path of -o, or "-". */
static inline const char *output_path(const arguments *given) {
    return given->output ? given->output : "-";
}

/* Makes the output a report. */
void choose_report(arguments *given);

typedef tilesift_status (*scorer_task)(const tilesift_scorer *scorer, const arguments *given,
                                       tilesift_error *error);

/* Runs a task under the given rules. With no operands, it gets "-". */
bool run_with_scorer(arguments *given, scorer_task task, tilesift_error *error);
/* The task of scoring the operands, as given->batch and given->summary say. */
bool run_batch(arguments *given, tilesift_error *error);
