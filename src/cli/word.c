/* tilesift word */
#include "cli/shared_options.h"

static tilesift_status answer(const tilesift_scorer *scorer, const arguments *given, tilesift_error *error) {
    return tilesift_answer_words_with_lexicons(scorer, given->operands, given->operand_count, given->explain,
                                               &given->batch, output_path(given), &given->run, error);
}

static bool run(arguments *given, tilesift_error *error) {
    return run_with_scorer(given, answer, error);
}

static const option_group word_options = {
    "Answers",
    (const option[]){
        {FLAG("explain", explain), .help = "show each tile's points, or the reason for a rejection"},
        {TEXTS("lexicon", batch.lexicons, "LIST"),
         .help = "a word is Invalid unless LIST has one that is spelled like it"},
        LIST_TWINS(batch, "each LIST"),
        {0},
    }};

const command word_command = {
    .name = "word",
    .summary = "print the score of each word, or Invalid",
    .examples =
        {
            {"tilesift word JAZZ PIZZAZZ", "Print 19 and Invalid."},
            {"tilesift word --explain --rack 'AJZ?' jazz", "Show how a rack makes a word."},
            {"tilesift word --lexicon words.txt jazz jzaz", "Take only the words of a list."},
            {"tilesift word < words.txt", "Answer each line of standard input as it arrives."},
        },
    .operands = "[WORD...]",
    .max_operands = ANY_NUMBER,
    .groups = {&word_options, &rule_options, &general_options},
    .common_options = "explain lexicon tiles rack blanks max-length",
    .is_cancellable = true,
    .run = run,
};
