/* A first program against the installed library. It is also valid C++. */
#include <stdio.h>
#include <tilesift/tilesift.h>

/* The library has a function of this name too, which must not clash. */
int buffer_free(void);
int buffer_free(void) {
    return 0;
}

/* Each _INIT macro is a static initialiser. */
tilesift_run_options run_options = TILESIFT_RUN_OPTIONS_INIT;
tilesift_batch_options batch_options = TILESIFT_BATCH_OPTIONS_INIT;
tilesift_summary_outputs summary_outputs = TILESIFT_SUMMARY_OUTPUTS_INIT;
tilesift_word_options word_options = TILESIFT_WORD_OPTIONS_INIT;
tilesift_game_rules game_rules = TILESIFT_GAME_RULES_INIT;
static const tilesift_darts_rules darts_rules = TILESIFT_DARTS_RULES_INIT;

int main(void) {
    const char *word = "JAZZ";
    char route[TILESIFT_DARTS_TEXT_SIZE];
    tilesift_scorer_rules rules = TILESIFT_SCORER_RULES_INIT;
    tilesift_scorer *scorer = NULL;
    tilesift_darts *darts = NULL;
    tilesift_verdict verdict;
    tilesift_error error;
    if (tilesift_scorer_new(&rules, &scorer, &error) ||
        tilesift_score_words(scorer, &word, 1, &verdict, &error) ||
        tilesift_darts_new(&darts_rules, &darts, &error) || tilesift_darts_route(darts, 170, route, &error))
        printf("%s\n", error.message);
    else
        printf("%d %s\n", verdict.score, route);
    tilesift_darts_free(darts);
    tilesift_scorer_free(scorer);
    return buffer_free();
}
