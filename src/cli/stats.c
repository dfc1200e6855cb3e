/* tilesift stats, and tilesift merge, which has the same outputs */
#include "cli/shared_options.h"
#include "cli/terminal.h"
#include "engine/columns/table.h"

static bool choose_outputs(arguments *given, tilesift_error *error) {
    tilesift_summary_outputs *outputs = &given->summary;
    if (given->batch.by != NULL && (given->letters || given->json))
        return error_argument(error, "--by and %s each print a result of their own; give one of them",
                              given->letters ? "--letters" : "--json");
    if (given->batch.to != NULL && given->batch.by == NULL && !given->letters)
        return error_argument(
            error,
            "--to is the form of --by and --letters; give one of them, or for the summary as data, --json");
    const char **printed = given->json               ? &outputs->json
                           : given->letters          ? &outputs->letters
                           : given->batch.by != NULL ? &outputs->groups
                                                     : &outputs->text;
    bool page_takes_the_output =
        outputs->html != NULL && strcmp(outputs->html, "-") == 0 && given->output == NULL;
    if (printed != &outputs->text || !page_takes_the_output)
        *printed = output_path(given);
    outputs->colour = terminal_takes_colour(output_path(given));
    return true;
}

static bool run_stats(arguments *given, tilesift_error *error) {
    bool is_table = given->batch.by != NULL || given->letters;
    return choose_outputs(given, error) && (is_table || check_output_is_named_as_text(given, error)) &&
           run_batch(given, error);
}

static bool run_merge(arguments *given, tilesift_error *error) {
    bool wants_summary = given->json || given->letters || given->summary.html != NULL;
    given->batch.report = wants_summary ? NULL : output_path(given);
    given->batch.summary = &given->summary;
    return choose_outputs(given, error) &&
           tilesift_merge_reports(given->operands, given->operand_count, &given->batch, &given->run, error) ==
               TILESIFT_OK;
}

static const option_group counting_options = {
    "Counting",
    (const option[]){
        {PICK("weight", batch.weight, "FIELD"), .help = "count each entry as many times as this field says"},
        {COMMAS("by", batch.by, "COLUMNS"), .choices = column_names,
         .help = "print a row for each value of a column or field; with A,B, for each pair"},
        {TEXT("to", batch.to, "FORMAT"),
         .choices = (const char *const[]){"csv", "tsv", "jsonl", "json", "xlsx", NULL},
         .help = "for --by and --letters: csv, tsv, jsonl, json or xlsx (default: as the output is named, or "
                 "else csv)"},
        {COMMAS("keep", batch.keep, "FIELDS"),
         .help = "make columns of fields of the input: all, or their numbers or names"},
        {DECIMAL_MARK_OPTION},
        {FLAG("partial", batch.partial), .help = "with --by, write a shard's groups as a part for `merge`"},
        {0},
    }};

static const option_group summary_options = {
    "Summary",
    (const option[]){
        {FLAG("json", json), .help = "print JSON"},
        {FLAG("letters", letters),
         .help = "print a row for each tile, with its share of the words and of the bag"},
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
            {"tilesift stats --by length words.txt.zst", "Compare the scores of each length."},
            {"tilesift stats --by length,blanks words.txt.zst -o groups.xlsx",
             "Make a workbook with a row for each pair."},
            {"tilesift stats --letters words.txt.zst", "See whether the bag suits the list."},
        },
    .operands = "[FILE...]",
    .max_operands = ANY_NUMBER,
    .groups = {&summary_options, &counting_options, SELECTING_OPTIONS, &rule_options, &input_options,
               &memory_options, &general_options},
    .common_options = "json html by letters to weight length where lexicon tiles field output",
    .is_cancellable = true,
    .has_forms = true,
    .run = run_stats,
};

const command merge_command = {
    .name = "merge",
    .summary = "join the summaries or partial reports of a run's shards",
    .examples =
        {
            {"for k in 1 2; do tilesift stats --json --shard $k/2 words.txt -o part-$k.json; done",
             "Do the parts, anywhere."},
            {"tilesift merge part-*.json", "Print what `stats` would for the whole list."},
            {"for k in 1 2; do tilesift score --sort score --partial --shard $k/2 words.txt -o part-$k.bin; "
             "done",
             "Do the parts of a sort."},
            {"tilesift merge part-*.bin -o sorted.csv", "Write the report that one run would."},
        },
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .groups = {&summary_options, &memory_options, &general_options},
    .is_cancellable = true,
    .has_forms = true,
    .run = run_merge,
};
