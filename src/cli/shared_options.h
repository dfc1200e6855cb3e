/* The options that several commands take, and what they do with them. */
#pragma once

#include "cli/command.h"
#include "reader/model/reading.h"

/* basic_options are general_options without --output, and whole_input_options lack --shard. */
extern const option_group general_options, basic_options, rule_options, input_options, whole_input_options,
    column_options, form_options, filter_options, tile_filter_options, side_list_options;

/* The rows of the --list- options, for a member of `arguments` that has them. */
#define LIST_TWIN_HELP(name, lists) .help = "as score's --" name ", for " lists
#define LIST_TWINS(owner, lists)                                                                             \
    {TEXT("list-format", owner.list_format, "NAME"), LIST_TWIN_HELP("format", lists),                        \
     .choices = list_format_names},                                                                          \
        {PICK("list-field", owner.list_field, "N|NAME"), LIST_TWIN_HELP("field", lists)},                    \
        {TEXT("list-separator", owner.list_separator, "CHAR"), LIST_TWIN_HELP("separator", lists)},          \
        {PICK("list-extract", owner.list_extract, "REGEX"), LIST_TWIN_HELP("extract", lists)},               \
        {LINES("list-member", owner.list_member, "GLOB"), LIST_TWIN_HELP("member", lists)},                  \
        {PICK("list-sheet", owner.list_sheet, "N|NAME"), LIST_TWIN_HELP("sheet", lists)},                    \
        {TEXT("list-affixes", owner.list_affixes, "FILE"), LIST_TWIN_HELP("affixes", lists)},                \
        {NUMBER("list-skip", owner.list_skip), LIST_TWIN_HELP("skip", lists)},                               \
        {NUMBER("list-skip-last", owner.list_skip_last), LIST_TWIN_HELP("skip-last", lists)},                \
        {TEXT("list-encoding", owner.list_encoding, "NAME"), LIST_TWIN_HELP("encoding", lists)}, {           \
        FLAG("list-keep-comments", owner.list_keep_comments), LIST_TWIN_HELP("keep-comments", lists)         \
    }

/* Rows that stand in different groups for different commands. */
#define DECIMAL_MARK_OPTION                                                                                  \
    TEXT("decimal-mark", batch.decimal_mark, "MARK"),                                                        \
        .help = "in the numbers of fields: , for 1.200,5 or . for 1,200.5"
#define REPORT_FORM_OPTION                                                                                   \
    TEXT("to", batch.to, "FORMAT"), .choices = report_form_names,                                            \
                                    .help = "csv, tsv, jsonl, json, xlsx, or words for the entries alone "   \
                                            "(default: as the output is named, or else csv)"

/* The groups that say which entries count. */
extern const option_group memory_options;
#define SELECTING_OPTIONS &filter_options, &tile_filter_options, &side_list_options

/* Text under a name such as .xlsx would be a file that nothing opens. */
bool check_output_is_named_as_text(const arguments *given, tilesift_error *error);

/* The path of -o, or "-". */
static inline const char *output_path(const arguments *given) {
    return given->output ? given->output : "-";
}

/* NULL if all of the group have their defaults. */
const option *first_option_given(const option_group *group, const arguments *given);

/* Makes the output a report. */
void choose_report(arguments *given);

typedef tilesift_status (*scorer_task)(const tilesift_scorer *scorer, const arguments *given,
                                       tilesift_error *error);

/* Runs a task under the given rules. With no operands, it gets "-". */
bool run_with_scorer(arguments *given, scorer_task task, tilesift_error *error);
/* The task of scoring the operands, as given->batch and given->summary say. */
bool run_batch(arguments *given, tilesift_error *error);
