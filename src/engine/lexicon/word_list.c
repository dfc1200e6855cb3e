#include "engine/lexicon/word_list.h"

#include "core/parallel/pipeline.h"

static void add_word(void *context, const tile_key *key, uint64_t value) {
    (void)value;
    text tiles = tile_key_content(key);
    buffer_append_padded(&((word_list *)context)->by_length[tiles.size], tiles, KEY_WIDTH);
}

bool word_list_fill(word_list *self, const word_set *set, tilesift_error *error) {
    word_set_each(set, add_word, self);
    for (size_t length = 1; length <= MAX_WORD_LENGTH; length++)
        if (!buffer_check(&self->by_length[length], error))
            return false;
    return true;
}

void word_list_free(word_list *self) {
    for (size_t length = 1; length <= MAX_WORD_LENGTH; length++)
        buffer_free(&self->by_length[length]);
}

typedef struct {
    size_t lengths[MAX_WORD_LENGTH];
    size_t count;
    bool (*build)(void *context, size_t length, tilesift_error *error);
    void *context;
} length_jobs;

static bool make_job(void *context, pipeline_job *job, tilesift_error *error) {
    (void)error;
    job->last = job->sequence + 1 == ((length_jobs *)context)->count;
    return true;
}

static bool do_job(void *context, pipeline_job *job, tilesift_error *error) {
    const length_jobs *jobs = context;
    return jobs->build(jobs->context, jobs->lengths[job->sequence], error);
}

bool word_list_each_length(const word_list *self, const index_plan *plan,
                           bool (*build)(void *context, size_t length, tilesift_error *error), void *context,
                           tilesift_error *error) {
    length_jobs jobs = {.build = build, .context = context};
    /* The largest go first, so that the threads end together. */
    for (size_t length = 1; length <= MAX_WORD_LENGTH; length++) {
        size_t words = word_list_count(self, length);
        if (words == 0)
            continue;
        size_t place = jobs.count++;
        for (; place > 0 && word_list_count(self, jobs.lengths[place - 1]) < words; place--)
            jobs.lengths[place] = jobs.lengths[place - 1];
        jobs.lengths[place] = length;
    }
    pipeline stages = {
        &jobs, {{make_job, true, NULL}, {do_job, false, NULL}}, NULL, plan->threads, plan->monitor, false};
    return jobs.count == 0 || pipeline_run(&stages, error);
}
