#include "cli/shared_options.h"

#include "base/embedded.h"
#include "simd/isa.h"

const option_group general_options = {
    "General", (const option[]){
                   {TEXT("output", output, "FILE"), .letter = 'o',
                    .help = "write to FILE, whole or not at all; .zst and .gz compress"},
                   {NUMBER("threads", run.threads), .letter = 'T',
                    .help = "threads to use; 0, the default, is all that are allowed"},
                   {FLAG("quiet", quiet), .letter = 'q', .help = "no notes, warnings or progress"},
                   {FLAG("help", help), .letter = 'h', .help = "show this help"},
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

const option_group input_options = {
    "Input", (const option[]){
                 {FLAG("keep-comments", batch.keep_comments), .help = "score lines that start with #"},
                 {0},
             }};

bool run_batch(arguments *given, tilesift_error *error) {
    if (given->operand_count == 0)
        given->operands[given->operand_count++] = "-";
    given->batch.summary = &given->summary;
    tilesift_scorer *scorer = NULL;
    bool done = tilesift_scorer_new(&given->rules, &scorer, error) == TILESIFT_OK &&
                tilesift_score_lists(scorer, given->operands, given->operand_count, &given->batch,
                                     &given->run, error) == TILESIFT_OK;
    tilesift_scorer_free(scorer);
    return done;
}
