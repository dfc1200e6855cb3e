/* What a run must know of whole lists before its first row: the lexicon, and for `diff` each list's
 * spellings. */
#include "run/run_state.h"

#include "files/input_file.h"

static load_plan plan_loading(score_run *self) {
    return (load_plan){.scorer = self->request->scorer,
                       .settings = &self->side_settings,
                       .threads = self->threads,
                       .monitor = &self->monitor,
                       .narrow = self->options.lowercase_only ? filters_apply_lowercase : NULL,
                       .context = &self->filters};
}

static bool read_input(score_run *self, const load_plan *plan, word_set **sets, size_t set_count,
                       tilesift_error *error) {
    list_reader_expect_rewind(&self->reader);
    return word_sets_read(plan, &self->reader, sets, set_count, error) &&
           list_reader_rewind(&self->reader, error);
}

static bool has_words(const word_list *words) {
    for (size_t length = 1; length <= LONGEST_WORD; length++)
        if (word_list_count(words, length) > 0)
            return true;
    return false;
}

static bool read_lexicon(score_run *self, tilesift_error *error) {
    const char *path = self->options.against;
    load_plan plan = plan_loading(self);
    plan.only_words = plan.warns_of_bad_chars = true;
    self->lexicon.is_the_input = path == NULL;
    if (path == NULL) {
        word_set *set = NULL;
        bool done =
            read_input(self, &plan, &set, 1, error) && word_list_fill(&self->lexicon.words, set, error);
        word_set_free(set);
        return done;
    }
    if (!word_list_load(&plan, path, &self->lexicon.words, error))
        return false;
    if (!has_words(&self->lexicon.words))
        monitor_notice(&self->monitor,
                       "warning: %s: the lexicon has no words; check --tiles, the limits on length%s",
                       input_name(path),
                       self->options.lowercase_only ? ", and --lowercase-only, which narrows it too"
                                                    : " and --list-field");
    return true;
}

static bool build_lexicon(score_run *self, tilesift_error *error) {
    lexicon_index *lexicon = &self->lexicon;
    index_plan plan = {self->request->scorer, self->threads, &self->monitor};
    if (read_lexicon(self, error) &&
        (!(self->needs & NEEDS_ANAGRAMS) ||
         anagram_index_build(&lexicon->anagrams, &lexicon->words, &plan, error)) &&
        (!(self->needs & NEEDS_HOOKS) || hook_index_build(&lexicon->hooks, &lexicon->words, &plan, error)) &&
        filters_take_lexicon(&self->filters, &lexicon->words, &plan, error))
        return true;
    return error_lacks_remedy_for_memory(error) &&
           error_set(
               error, TILESIFT_NO_MEMORY,
               "out of memory for the lexicon; raise the limit on it, or name a smaller one with --against");
}

bool score_run_first_pass(score_run *self, tilesift_error *error) {
    load_plan plan = plan_loading(self);
    if (self->options.against != NULL && !(self->needs & NEEDS_LEXICON))
        monitor_notice(&self->monitor,
                       "warning: --against has no effect, as no column or filter asks for hooks, anagrams or "
                       "ranks; to keep only the entries that a list has, use --lexicon");
    return (!(self->needs & NEEDS_LEXICON) || build_lexicon(self, error)) &&
           (self->task != TASK_DIFF ||
            read_input(self, &plan, self->editions, COUNT_OF(self->editions), error));
}
