/* What a run must know of whole lists before its first row: the lexicon, and for `diff` each list's
 * spellings.
 *
 * Each length of word is a job for one thread, with tables of its own, so nothing is locked. */
#include "engine/run/run_state.h"

#include "io/files/input_file.h"

load_plan score_run_plan_loading(score_run *self) {
    return (load_plan){.scorer = self->request->scorer,
                       .settings = &self->side_settings,
                       .threads = self->threads,
                       .monitor = &self->monitor,
                       .lowercase_only = self->options.lowercase_only};
}

static bool read_input(score_run *self, const load_plan *plan, word_set **sets, size_t set_count,
                       tilesift_error *error) {
    list_reader_expect_rewind(&self->reader);
    return word_sets_read(plan, &self->reader, sets, set_count, error) &&
           list_reader_rewind(&self->reader, error);
}

static bool read_lexicon(score_run *self, tilesift_error *error) {
    const char *path = self->options.against;
    load_plan plan = score_run_plan_loading(self);
    plan.only_words = plan.warns_of_bad_chars = true;
    self->lexicon.is_the_input = path == NULL;
    word_set *set = NULL;
    bool done =
        (path == NULL ? read_input(self, &plan, &set, 1, error) : word_set_load(&plan, path, &set, error)) &&
        word_list_fill(&self->lexicon.words, set, error);
    if (done && path != NULL && word_set_is_empty(set))
        monitor_notice(&self->monitor,
                       "warning: %s: the lexicon has no words; check --tiles, the limits on length%s",
                       input_name(path),
                       self->options.lowercase_only ? ", and --lowercase-only, which narrows it too"
                                                    : " and --list-field");
    word_set_free(set);
    return done;
}

static bool read_editions(score_run *self, tilesift_error *error) {
    load_plan plan = score_run_plan_loading(self);
    if (!read_input(self, &plan, self->editions, COUNT_OF(self->editions), error))
        return false;
    for (size_t i = 0; self->options.lowercase_only && i < COUNT_OF(self->editions); i++)
        if (word_set_is_empty(self->editions[i]))
            monitor_notice(&self->monitor,
                           "warning: %s: --lowercase-only leaves nothing of this list; if it is in capitals, "
                           "as a word graph is, filter the other list first",
                           input_name(self->request->paths[i]));
    return true;
}

static bool build_lexicon(score_run *self, tilesift_error *error) {
    lexicon_index *lexicon = &self->lexicon;
    index_plan plan = {self->request->scorer, self->threads, &self->monitor};
    if (read_lexicon(self, error) &&
        lexicon_index_build(lexicon, self->needs & NEEDS_ANAGRAMS, self->needs & NEEDS_HOOKS, &plan, error) &&
        filters_take_lexicon(&self->filters, &lexicon->words, &plan, error))
        return true;
    return error_lacks_remedy_for_memory(error) &&
           error_set(
               error, TILESIFT_NO_MEMORY,
               "out of memory for the lexicon; raise the limit on it, or name a smaller one with --against");
}

bool score_run_first_pass(score_run *self, tilesift_error *error) {
    if (self->options.against != NULL && !(self->needs & NEEDS_LEXICON))
        monitor_notice(&self->monitor,
                       "warning: --against has no effect, as no column or filter asks for hooks, anagrams or "
                       "ranks; to keep only the entries that a list has, use --lexicon");
    return (!(self->needs & NEEDS_LEXICON) || build_lexicon(self, error)) &&
           (self->task != TASK_DIFF || read_editions(self, error));
}
