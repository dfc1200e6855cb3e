#include "cli/shared_options.h"

#include "cli/terminal.h"
#include "core/base/embedded.h"
#include "engine/columns/table.h"
#include "engine/select/filters.h"
#include "engine/writers/dialect.h"

static const option every_command[] = {
    {TEXT("output", output, "FILE"), .letter = 'o',
     .help = "write to FILE, whole or not at all; .zst and .gz compress"},
    {NUMBER("threads", run.threads), .letter = 'T',
     .help = "threads to use; 0, the default, is all that are allowed"},
    {FLAG("quiet", quiet), .letter = 'q', .help = "no notes, warnings or progress"},
    {FLAG("help", help), .letter = 'h', .help = "show examples and the common options"},
    {FLAG("help-all", help_all), .help = "show every option"},
    {0},
};

const option_group general_options = {"General", every_command};
const option_group basic_options = {"General", every_command + 1};

const option_group memory_options = {"Memory",
                                     (const option[]){
                                         {TEXT("memory", batch.memory, "SIZE"),
                                          .help = "the most to hold, such as 2G; the rest goes to TMPDIR"},
                                         {0},
                                     }};

const option_group rule_options = {
    "Rules",
    (const option[]){
        {TEXT("tiles", rules.tiles, "NAME|FILE"), .help = "the tile set (default english)",
         .choices = embedded_tilesets_names},
        {NUMBER("min-length", rules.min_length), .help = "the fewest tiles in a word (default 2)"},
        {NUMBER("max-length", rules.max_length), .help = "the most tiles in a word (default 15, up to 64)"},
        {NUMBER("blanks", rules.blanks), .help = "the number of blanks, in place of the set's"},
        {TEXT("rack", rules.rack, "TILES"), .help = "these tiles in place of the bag, such as 'AEINRS?'"},
        {FLAG("no-fold", rules.no_fold), .help = "do not simplify accents and ligatures"},
        {TEXT("kernel", rules.kernel, "NAME"), .help = "auto, portable, avx2, avx512 or neon",
         .choices = isa_choices},
        {0},
    }};

static const option every_input[] = {
    {TEXT("shard", batch.shard, "K/N|auto[/N]"),
     .help = "do the Kth of N parts; {shard} in an output's name becomes K"},
    {TEXT("format", batch.format, "NAME"), .help = "how the list is laid out", .shows_choices = true,
     .choices = list_format_names},
    {PICK("field", batch.field, "N|NAME"),
     .help = "the column that holds the words; in JSON or XML, their path"},
    {TEXT("separator", batch.separator, "CHAR"),
     .help = "between the fields of a table: one character, or tab"},
    {PICK("extract", batch.extract, "REGEX"), .help = "take each line's first group, or else its match"},
    {LINES("member", batch.member, "GLOB"),
     .help = "of a zip or tar archive, read only these files; it may be repeated"},
    {PICK("sheet", batch.sheet, "N|NAME"),
     .help = "of a workbook, read this sheet, not the first visible one"},
    {TEXT("affixes", batch.affixes, "FILE"),
     .help = "the .aff of a Hunspell dictionary, if it is not beside it"},
    {NUMBER("skip", batch.skip), .help = "skip exactly N leading lines, and look for no title or header"},
    {NUMBER("skip-last", batch.skip_last),
     .help = "leave out the last N lines that have text, such as a total"},
    {TEXT("encoding", batch.encoding, "NAME"), .help = "any name that `iconv -l` lists (default UTF-8)"},
    {FLAG("keep-comments", batch.keep_comments), .help = "score lines that start with #"},
    {0},
};

const option_group input_options = {"Input", every_input};
const option_group whole_input_options = {"Input", every_input + 1};

#define LISTED(name) " " #name ","

const option_group column_options = {
    "Columns",
    (const option[]){
        {COMMAS("columns", batch.columns, "NAMES"),
         .help = "from" COLUMN_TABLE(LISTED) " and any field of the input", .choices = column_names},
        {COMMAS("keep", batch.keep, "FIELDS"),
         .help = "add fields of the input: all, or their numbers or names"},
        {COMMAS("type", batch.type, "FIELD=TYPE"),
         .help = "in JSON, Arrow and workbooks, make a field integer, real or text"},
        {DECIMAL_MARK_OPTION},
        {0},
    }};

const option_group form_options = {
    "Form",
    (const option[]){
        {REPORT_FORM_OPTION},
        {TEXT("delimiter", batch.delimiter, "CHAR"), .help = "between cells: one character, or tab"},
        {FLAG("excel", batch.excel), .help = "add a byte-order mark, and end lines in CRLF"},
        {FLAG("no-header", batch.no_header), .help = "leave out the row of column names"},
        {FLAG("no-guard", batch.no_guard), .help = "put no ' before a cell that starts with = + - or @"},
        {0},
    }};

const option_group filter_options = {
    "Filters (an entry must pass all)",
    (const option[]){
        {COMMAS("only", batch.only, "STATUSES"),
         .help = "ok, rejected, bad_char, too_short, too_long, no_tiles", .choices = only_names},
        {PICK("score", batch.score, "RANGE"), .help = "scores: N, A-B or A-"},
        {PICK("length", batch.length, "RANGE"), .help = "lengths in tiles: N, A-B or A-"},
        {TEXTS("where", batch.where, "CONDITION"),
         .help = "a column or field, one of = != < <= > >= ~ (contains), and a value, as in 'count>1000', "
                 "count=5-9 or 'pos=noun|verb'"},
        {FLAG("lowercase-only", batch.lowercase_only), .help = "drop entries with a capital, such as names"},
        {FLAG("unique", batch.unique), .help = "keep each spelling's first entry, in the report's order"},
        {TEXT("unique-by", batch.unique_by, "alphagram"), .help = "the same for each set of tiles",
         .choices = unique_by_names},
        {0},
    }};

const option_group tile_filter_options = {
    "Filters on tiles (in a PATTERN, ? is any tile, * any number, and {AEIOU} one of those)",
    (const option[]){
        {TEXTS("match", batch.matches, "PATTERN"), .help = "these tiles, in this order"},
        {TEXTS("anagram", batch.anagram, "PATTERN"), .help = "these tiles, in any order, as in 'TISANE?'"},
        {TEXTS("subanagram", batch.subanagram, "PATTERN"), .help = "some or all of these tiles"},
        {TEXTS("has", batch.has, "TILES"), .help = "all of these, with repeats counted"},
        {TEXTS("lacks", batch.lacks, "TILES"), .help = "none of these"},
        {TEXTS("count", batch.count, "TILES=RANGE"), .help = "that many from among these, as in AEIOU=5-"},
        {TEXTS("takes-prefix", batch.takes_prefix, "TILES"),
         .help = "makes a word of the lexicon with these before it"},
        {TEXTS("takes-suffix", batch.takes_suffix, "TILES"), .help = "the same with these after it"},
        {0},
    }};

const option_group side_list_options = {
    "Other lists", (const option[]){
                       {TEXTS("lexicon", batch.lexicons, "LIST"),
                        .help = "keep the entries that are spelled like one in LIST"},
                       {TEXTS("exclude", batch.excludes, "LIST"),
                        .help = "drop the entries that are spelled like one in LIST"},
                       {TEXTS("stems", batch.stems, "LIST"),
                        .help = "keep the entries that have all the tiles of one in LIST"},
                       {TEXTS("join", batch.joins, "LIST"),
                        .help = "add the fields that the same word has in LIST, such as a count"},
                       {PICK("against", batch.against, "LIST"),
                        .help = "the lexicon for hooks, anagrams and ranks (default: the input)"},
                       LIST_TWINS(batch, "each LIST"),
                       {TEXT("list-decimal-mark", batch.list_decimal_mark, "MARK"),
                        .help = "the decimal mark of the lists of --join (default: that of the input)"},
                       {0},
                   }};

const option *first_option_given(const option_group *group, const arguments *given) {
    arguments defaults = arguments_default();
    for (const option *at = group->options; at->name != NULL; at++) {
        size_t size = at->kind == OPTION_FLAG     ? sizeof(bool)
                      : at->kind == OPTION_NUMBER ? sizeof(int)
                                                  : sizeof(char *);
        if (memcmp((const char *)given + at->offset, (const char *)&defaults + at->offset, size) != 0)
            return at;
    }
    return NULL;
}

bool check_output_is_named_as_text(const arguments *given, tilesift_error *error) {
    const char *ending = dialect_binary_ending(output_path(given));
    return ending == NULL || error_argument(error,
                                            "%s: this output is text, not %s; give it a name such as .csv or "
                                            ".txt, with .zst or .gz after that to compress it",
                                            output_path(given), ending);
}

void choose_report(arguments *given) {
    given->batch.report = output_path(given);
    terminal_expect_rows(given->batch.report);
}

bool run_with_scorer(arguments *given, scorer_task task, tilesift_error *error) {
    if (given->operand_count == 0)
        given->operands[given->operand_count++] = "-";
    given->batch.summary = &given->summary;
    tilesift_scorer *scorer = NULL;
    bool done = tilesift_scorer_new(&given->rules, &scorer, error) == TILESIFT_OK &&
                task(scorer, given, error) == TILESIFT_OK;
    tilesift_scorer_free(scorer);
    return done;
}

static tilesift_status score(const tilesift_scorer *scorer, const arguments *given, tilesift_error *error) {
    return tilesift_score_lists(scorer, given->operands, given->operand_count, &given->batch, &given->run,
                                error);
}

bool run_batch(arguments *given, tilesift_error *error) {
    return run_with_scorer(given, score, error);
}
