/* Auditing many records, one file a job. */
#include <inttypes.h>

#include "codecs/jobs.h"
#include "encodings/text_file.h"
#include "files/input_file.h"
#include "game/audit.h"
#include "parallel/threads.h"

typedef struct {
    const char *path;
    uint64_t faults;
} audit_job;

typedef struct {
    monitor monitor;
    game_rules *rules;
    buffer letters; /* which choose the code page of an old record */
    const char *const *paths;
    size_t count;
    size_t started;
    size_t finished;
    uint64_t faults;
} audit;

static bool take_path(void *context, void *job, bool *last, tilesift_error *error) {
    (void)error;
    audit *self = context;
    *(audit_job *)job = (audit_job){self->paths[self->started++], 0};
    *last = self->started == self->count;
    return true;
}

static bool audit_file(void *context, void *described, unsigned worker, buffer *out, tilesift_error *error) {
    (void)worker;
    const audit *self = context;
    audit_job *job = described;
    buffer content = {0};
    bool audited =
        text_file_read(job->path, buffer_text(&self->letters), &content, error) &&
        audit_record(self->rules, buffer_text(&content), input_name(job->path), out, &job->faults, error);
    buffer_free(&content);
    return audited;
}

static bool count_faults(void *context, void *job, const sink_block *written, tilesift_error *error) {
    (void)written;
    (void)error;
    audit *self = context;
    self->faults += ((const audit_job *)job)->faults;
    monitor_progress(&self->monitor, ++self->finished, self->count);
    return true;
}

static bool audit_all(audit *self, const char *output, tilesift_error *error) {
    for (size_t i = 0; i < self->count; i++) {
        uint64_t ignored = 0;
        if (!input_check(self->paths[i], &ignored, error) ||
            !output_check_not_input(output, self->paths[i], error))
            return false;
    }
    /* A record's accented letter is a tile of some other set, not a plain one. */
    alphabet *tiles = &self->rules->alphabet;
    speller_free(&tiles->speller);
    if (!speller_init(&tiles->speller, &tiles->set, false, error))
        return false;
    tile_set_append_letters(&tiles->set, &self->letters);
    job_plan plan = {self,
                     sizeof(audit_job),
                     take_path,
                     audit_file,
                     count_faults,
                     NULL,
                     threads_choose(self->monitor.options.threads),
                     &self->monitor,
                     false};
    return buffer_check(&self->letters, error) &&
           jobs_write_file(&plan, output, "file,line,player,move,recorded,computed,verdict\n", error) &&
           (self->faults == 0 || error_set(error, TILESIFT_NEGATIVE, "%" PRIu64 " %s wrong", self->faults,
                                           self->faults == 1 ? "event is" : "events are"));
}

tilesift_status tilesift_game_audit(const tilesift_game_rules *rules, const char *const *paths, size_t count,
                                    const char *output, const tilesift_run_options *run,
                                    tilesift_error *error) {
    audit self = {.paths = paths, .count = count};
    bool right = (count > 0 || error_argument(error, "no record was given")) &&
                 monitor_init(&self.monitor, run, error) &&
                 game_rules_new(rules, false, output, &self.monitor, &self.rules, error) &&
                 audit_all(&self, output, error);
    buffer_free(&self.letters);
    game_rules_free(self.rules);
    return error_status(right, error);
}
