#include "engine/run/answer_lexicons.h"

#include "core/parallel/threads.h"
#include "engine/lexicon/load.h"
#include "engine/run/input_settings.h"
#include "io/files/input_file.h"
#include "reader/archives/affix_files.h"
#include "reader/choice/input_options.h"

bool answer_lexicons_check_paths(const tilesift_batch_options *options, bool reads_input, const char *output,
                                 tilesift_error *error) {
    for (const char *const *path = options->lexicons; path != NULL && *path != NULL; path++) {
        bool is_shared = reads_input && inputs_share_a_stream(*path, "-");
        for (const char *const *earlier = options->lexicons; earlier < path; earlier++)
            is_shared |= inputs_share_a_stream(*path, *earlier);
        if (is_shared)
            return error_argument(error,
                                  "%s: standard input or a pipe can be read only once, so it cannot also "
                                  "serve for --lexicon; name a file",
                                  input_name(*path));
        if (!output_check_not_list(output, *path, options->list_affixes, error))
            return false;
    }
    return true;
}

bool answer_lexicons_load(answer_lexicons *self, const tilesift_scorer *scorer,
                          const tilesift_batch_options *options, monitor *watcher, tilesift_error *error) {
    size_t count = options->lexicons != NULL ? strings_count(options->lexicons) : 0;
    if (count == 0)
        return list_options_refuse_unused(&LIST_OPTIONS_OF(options, list_), "--lexicon", error);
    list_settings settings;
    containers_met met = {0};
    if (!side_settings_choose(&settings, scorer, options, error))
        return false;
    settings.containers = &met;
    settings.longest_wanted = scorer->max_length;
    *self = (answer_lexicons){.scorer = scorer,
                              .paths = options->lexicons,
                              .sets = (word_set **)calloc(count, sizeof(word_set *)),
                              .batch = aligned_calloc(1, sizeof *self->batch)};
    if (self->sets == NULL || self->batch == NULL)
        return error_memory(error);
    self->count = count;
    self->batch->count = 1;
    selection_of_all(&self->batch->selected, 1);
    load_plan plan = {.scorer = scorer,
                      .settings = &settings,
                      .threads = threads_choose(watcher->options.threads),
                      .monitor = watcher};
    for (size_t i = 0; i < count; i++)
        if (!word_set_load(&plan, self->paths[i], &self->sets[i], error))
            return false;
    return list_settings_check_use(&settings, met, error);
}

void answer_lexicons_free(answer_lexicons *self) {
    for (size_t i = 0; i < self->count; i++)
        word_set_free(self->sets[i]);
    free((void *)self->sets);
    if (self->batch != NULL)
        entry_batch_free(self->batch);
    free(self->batch);
    key_list_free(&self->keys);
    spelling_free(&self->spelled);
}

bool answer_lexicons_find_lacking(answer_lexicons *self, text word, const char **lacking,
                                  tilesift_error *error) {
    if (self->count == 0)
        return true;
    arena_reset(&self->batch->long_keys);
    key_list_clear(&self->keys);
    if (!scorer_judge_row(self->scorer, word, self->batch, 0, true, &self->spelled))
        return error_memory(error);
    if (!spelling_check(&self->spelled, error) ||
        !key_list_add(&self->keys, self->batch, self->batch->keys, error))
        return false;
    for (size_t i = 0; i < self->count; i++) {
        word_set_look_up(self->sets[i], true, &self->keys);
        if (!BUFFER_ITEMS(bool, &self->keys.answers)[0]) {
            *lacking = input_name(self->paths[i]);
            break;
        }
    }
    return true;
}
