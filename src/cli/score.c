/* tilesift score */
#include "cli/shared_options.h"
#include "cli/terminal.h"
#include "writers/dialect.h"

static bool run(arguments *given, tilesift_error *error) {
    given->batch.report = output_path(given);
    terminal_expect_rows(given->batch.report);
    return run_batch(given, error);
}

#define LISTED(name) " " #name ","

static const option_group report_options = {
    "Report",
    (const option[]){
        {TEXT("columns", batch.columns, "NAMES"), .help = "from" COLUMN_TABLE(LISTED) " and kept fields",
         .choices = column_names, .is_list = true},
        {TEXT("keep", batch.keep, "FIELDS"), .is_refused_twice = true,
         .help = "add fields of the input: all, or their numbers or names"},
        {TEXT("sort", batch.sort, "KEYS"), .help = "by these columns, each perhaps with :asc or :desc",
         .choices = column_names, .is_list = true},
        {NUMBER("top", batch.top), .help = "keep the first N rows, by score unless --sort is given"},
        {TEXT("memory", batch.memory, "SIZE"), .help = "for sorting, such as 2G; the rest goes to TMPDIR"},
        {TEXT("to", batch.to, "FORMAT"), .help = "csv (the default) or jsonl", .choices = report_form_names},
        {TEXT("delimiter", batch.delimiter, "CHAR"), .help = "between cells: one character, or tab"},
        {FLAG("excel", batch.excel), .help = "add a byte-order mark, and end lines in CRLF"},
        {FLAG("strict", batch.strict), .help = "exit 1, after the whole report, if an entry is rejected"},
        {FLAG("no-header", batch.no_header), .help = "leave out the row of column names"},
        {FLAG("no-guard", batch.no_guard), .help = "put no ' before a cell that starts with = + - or @"},
        {TEXT("summary", summary.json, "FILE"), .help = "also write what `stats --json` prints"},
        {0},
    }};

const command score_command = {
    .name = "score",
    .summary = "write a row for every entry of a list",
    .examples =
        {
            {"tilesift score words.txt.zst -o report.csv", "Score a plain, zstd or gzip list."},
            {"tilesift score --strict words.txt -o report.csv.gz",
             "Compress the report, and exit 1 if an entry is rejected."},
            {"tilesift score words.txt --length 7 --sort combinations --top 100",
             "Find the likeliest seven-letter words."},
            {"tilesift score words.txt --only rejected --columns word,status,missing",
             "See which words cannot be laid, and why."},
            {"tilesift score words.txt --keep all --sort length:asc,word --to jsonl",
             "Keep what stands beside each word, and write sorted JSON Lines."},
        },
    .operands = "[FILE...]",
    .most_operands = ANY_NUMBER,
    .groups = {&report_options, &filter_options, &rule_options, &input_options, &general_options},
    .is_cancellable = true,
    .run = run,
};
