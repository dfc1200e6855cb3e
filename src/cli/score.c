/* tilesift score */
#include <errno.h>
#include <sys/stat.h>

#include "cli/shared_options.h"
#include "core/base/escape.h"
#include "engine/columns/table.h"

static bool run(arguments *given, tilesift_error *error) {
    choose_report(given);
    return run_batch(given, error);
}

static void suggest_word(const arguments *given, tilesift_error *error) {
    const char *name = given->operand_count > 0 ? given->operands[0] : "";
    text message = text_of(error->message);
    bool is_about_name = error->status == TILESIFT_SYSTEM_ERROR && text_starts_with(message, name) &&
                         text_starts_with(text_from(message, strlen(name)), ": cannot open");
    if (is_about_name && *name != '\0' && text_is_plain_letters(text_of(name)) &&
        lstat(name, &(struct stat){0}) != 0 && errno == ENOENT)
        error_fill(error, error->status, "%s, or score the word itself with `tilesift word %s`",
                   error->message, name);
}

static const option_group report_options = {
    "Report",
    (const option[]){
        {COMMAS("sort", batch.sort, "KEYS"),
         .help = "by these columns or fields, each perhaps with :asc or :desc", .choices = column_names},
        {NUMBER("top", batch.top), .help = "keep the first N rows, by score unless --sort is given"},
        {FLAG("strict", batch.strict), .help = "exit 1, after the whole report, if an entry is rejected"},
        {TEXT("summary", summary.json, "FILE"), .help = "also write what `stats --json` prints"},
        {FLAG("partial", batch.partial),
         .help = "write a part for `merge`, so that a shard can sort and drop repeats"},
        {0},
    }};

const command score_command = {
    .name = "score",
    .summary = "write a row for every entry of a list",
    .examples =
        {
            {"tilesift score words.txt.zst -o report.csv", "Score a plain, zstd or gzip list."},
            {"tilesift score --strict words.txt -o report.xlsx",
             "Write a workbook, and exit 1 if an entry is rejected."},
            {"tilesift score words.txt --length 7 --sort combinations --top 100",
             "Find the likeliest seven-letter words."},
            {"tilesift score words.txt --anagram 'TISANE?' --columns word,front_hooks,back_hooks,rank",
             "Find the words with these tiles and one more, with their hooks and ranks."},
            {"tilesift score words.txt --only rejected --columns word,status,missing",
             "See which words cannot be laid, and why."},
            {"tilesift score words.txt --join counts.csv --where 'count>1000' --sort count",
             "Give each word its count from a table, and keep the common ones."},
        },
    .operands = "[FILE...]",
    .max_operands = ANY_NUMBER,
    .groups = {&column_options, &report_options, &form_options, SELECTING_OPTIONS, &rule_options,
               &input_options, &memory_options, &general_options},
    .common_options = "output to columns sort top only length where anagram unique lexicon join tiles field",
    .is_cancellable = true,
    .has_forms = true,
    .run = run,
    .advise = suggest_word,
};
