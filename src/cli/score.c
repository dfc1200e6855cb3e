/* tilesift score */
#include "cli/shared_options.h"
#include "cli/terminal.h"
#include "report/ranking.h"

static bool run(arguments *given, tilesift_error *error) {
    given->batch.report = output_path(given);
    terminal_expect_rows(given->batch.report);
    return run_batch(given, error);
}

static const option_group report_options = {
    "Report",
    (const option[]){
        {TEXT("columns", batch.columns, "NAMES"),
         .help = "from word, score, blanks, status, length, face_value, tiles, missing, alphagram, "
                 "combinations, file, line",
         .choices = column_names, .is_list = true},
        {TEXT("sort", batch.sort, "KEY"), .help = "score, length, combinations, word or alphagram",
         .choices = sort_names},
        {NUMBER("top", batch.top), .help = "keep the first N rows, by score unless --sort is given"},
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
    .summary = "write a CSV row for every entry of a list",
    .examples =
        {
            {"tilesift score words.txt.zst -o report.csv", "Score a plain, zstd or gzip list."},
            {"tilesift score --strict words.txt -o report.csv.gz",
             "Compress the report, and exit 1 if an entry is rejected."},
            {"tilesift score words.txt --length 7 --sort combinations --top 100",
             "Find the likeliest seven-letter words."},
            {"tilesift score words.txt --only rejected --columns word,status,missing",
             "See which words cannot be laid, and why."},
        },
    .operands = "[FILE...]",
    .most_operands = ANY_NUMBER,
    .groups = {&report_options, &filter_options, &rule_options, &input_options, &general_options},
    .is_cancellable = true,
    .run = run,
};
