/* tilesift tiles */

#include "cli/shared_options.h"
#include "core/base/embedded.h"

static const option_group draft_switch = {
    "Drafting", (const option[]){
                    {FLAG("draft", draft), .help = "write a new set that suits the word list FILE"},
                    {0},
                }};

static const option_group draft_options = {
    "With --draft",
    (const option[]){
        {NUMBER("size", bag_size), .help = "the tiles in the bag, blanks included (default 100)"},
        {NUMBER("blanks", rules.blanks), .help = "the number of blanks (default 2)"},
        {TEXT("alphabet", alphabet, "TILES"),
         .help = "the tiles in order, as in 'A B CH' (default: the list's letters)"},
        {FLAG("lowercase-only", batch.lowercase_only),
         .help = "leave out entries with a capital, such as names"},
        {PICK("weight", batch.weight, "FIELD"), .help = "count each entry as many times as this field says"},
        {DECIMAL_MARK_OPTION},
        {0},
    }};

static bool write_draft(const arguments *given, tilesift_error *error) {
    tilesift_draft_rules rules = TILESIFT_DRAFT_RULES_INIT;
    rules.size = given->bag_size >= 0 ? given->bag_size : rules.size;
    rules.blanks = given->rules.blanks >= 0 ? given->rules.blanks : rules.blanks;
    rules.alphabet = given->alphabet;
    if (given->operand_count == 0)
        return error_argument(error, "--draft needs a word list, or - for standard input");
    if (given->batch.decimal_mark != NULL && given->batch.weight == NULL)
        return error_argument(error, "--decimal-mark needs --weight, as a draft reads no other number");
    return tilesift_draft_tiles(given->operands[0], &rules, &given->batch, output_path(given), &given->run,
                                error) == TILESIFT_OK;
}

static bool refuse_options(const option_group *group, const arguments *given, tilesift_error *error) {
    const option *found = first_option_given(group, given);
    return found == NULL || error_argument(error, "--%s needs --draft and a word list", found->name);
}

static bool run(arguments *given, tilesift_error *error) {
    if (given->draft)
        return write_draft(given, error);
    return refuse_options(&draft_options, given, error) &&
           refuse_options(&whole_input_options, given, error) &&
           tilesift_write_tiles(given->operand_count > 0 ? given->operands[0] : NULL, output_path(given),
                                error) == TILESIFT_OK;
}

const command tiles_command = {
    .name = "tiles",
    .summary = "list the built-in tile sets, print one to edit, or draft one",
    .examples =
        {
            {"tilesift tiles", "List the sets."},
            {"tilesift tiles spanish -o my-tiles.csv", "Start a set of your own, for --tiles my-tiles.csv."},
            {"tilesift tiles --draft words.txt -o draft.csv", "Draft a set from the letters of a list."},
        },
    .operands = "[NAME|FILE]",
    .operand_choices = embedded_tilesets_names,
    .max_operands = 1,
    .groups = {&draft_switch, &draft_options, &whole_input_options, &general_options},
    .common_options = "draft size blanks alphabet lowercase-only weight field output",
    .is_cancellable = true,
    .run = run,
};
