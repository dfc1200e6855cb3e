/* What a run loads before its first row: the lexicon, and the lists that options name. */
#include "engine/run/run_state.h"

#include "io/files/input_file.h"

load_plan score_run_plan_loading(score_run *self) {
    return (load_plan){.scorer = self->request->scorer,
                       .settings = &self->side_settings,
                       .threads = self->threads,
                       .monitor = &self->monitor,
                       .saves_memory = sort_plan_saves_memory(&self->sorting),
                       .lowercase_only = self->options.lowercase_only};
}

/* The default does not bound what cannot spill. */
static size_t memory_for_whole_lists(const score_run *self) {
    return self->options.memory != NULL ? self->memory : 0;
}

static bool read_input(score_run *self, const load_plan *plan, word_set **set, tilesift_error *error) {
    list_reader_expect_rewind(&self->reader);
    return word_set_read_quietly(plan, &self->reader, set, error) && list_reader_rewind(&self->reader, error);
}

static bool read_lexicon(score_run *self, tilesift_error *error) {
    const char *path = self->options.against;
    load_plan plan = score_run_plan_loading(self);
    plan.only_words = plan.warns_of_bad_chars = true;
    /* The rest is for the words that are taken from the set. */
    plan.memory = memory_for_whole_lists(self) / 3 * 2;
    self->lexicon.is_the_input = path == NULL;
    word_set *set = NULL;
    bool done =
        (path == NULL ? read_input(self, &plan, &set, error) : word_set_load(&plan, path, &set, error)) &&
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

static bool check_lexicon_size(score_run *self, tilesift_error *error) {
    size_t size =
        lexicon_index_size(&self->lexicon, &self->request->scorer->set, self->needs & NEEDS_ANAGRAMS,
                           self->needs & NEEDS_HOOKS, self->filters.affix_count);
    if (self->options.memory == NULL)
        return true;
    if (size > self->memory)
        return error_lexicon_too_large(error, self->options.against != NULL ? self->options.against
                                                                            : self->request->paths[0]);
    score_run_use_memory(self, size);
    return true;
}

static bool build_lexicon(score_run *self, tilesift_error *error) {
    lexicon_index *lexicon = &self->lexicon;
    index_plan plan = {self->request->scorer, self->threads, &self->monitor};
    if (read_lexicon(self, error) && check_lexicon_size(self, error) &&
        lexicon_index_build(lexicon, self->needs & NEEDS_ANAGRAMS, self->needs & NEEDS_HOOKS, &plan, error) &&
        filters_take_lexicon(&self->filters, &lexicon->words, &plan, error))
        return true;
    return error_lacks_remedy_for_memory(error) &&
           error_set(
               error, TILESIFT_NO_MEMORY,
               "out of memory for the lexicon; raise the limit on it, or name a smaller one with --against");
}

static bool load_lists(score_run *self, tilesift_error *error) {
    load_plan plan = score_run_plan_loading(self);
    plan.memory = memory_for_whole_lists(self) / 2;
    if (!filters_load_stems(&self->filters, &self->options, &plan, error))
        return false;
    size_t share = plan.memory = score_run_memory_for_lists(self);
    bool done = filters_load_lists(&self->filters, &self->options, &plan, error) &&
                (self->joins.count == 0 || joins_load(&self->joins, &self->columns, &plan, error));
    score_run_use_memory(self, share - plan.memory);
    return done;
}

bool score_run_load(score_run *self, tilesift_error *error) {
    bool is_open = self->settings.kept != NULL && self->part.count == 0;
    bool needs_lexicon = self->needs & NEEDS_LEXICON;
    if (self->options.against != NULL && !needs_lexicon)
        monitor_notice(&self->monitor,
                       "warning: --against has no effect, as no column or filter asks for hooks, anagrams or "
                       "ranks; to keep only the entries that a list has, use --lexicon");
    /* The lexicon cannot spill, so it has the first claim on memory. Otherwise a fault in a list does not
     * wait for the input. */
    return (needs_lexicon || load_lists(self, error)) &&
           (is_open || list_reader_open(&self->reader, &self->reading, error)) &&
           (!needs_lexicon || (build_lexicon(self, error) && load_lists(self, error))) &&
           list_settings_check_use(&self->side_settings, self->side_containers, error);
}
