/* Checking a run's paths before any work. */
#include "engine/run/run_state.h"

#include "io/files/input_file.h"

/* A file that an option names. */
typedef struct {
    const char *path;
    const char *option;
} side_file;

static void add_side_files(buffer *files, const char *const *paths, const char *option) {
    for (; *paths != NULL; paths++)
        buffer_append(files, &(side_file){*paths, option}, sizeof(side_file));
}

static bool check_not_overwritten(const score_run *self, const char *input, tilesift_error *error) {
    buffer storage = {0};
    const char *const paths[] = {input, affix_path_beside(input, &storage), self->options.affixes,
                                 self->options.list_affixes};
    bool is_safe = buffer_check(&storage, error);
    for (size_t i = 0; is_safe && i < COUNT_OF(paths); i++)
        is_safe =
            paths[i] == NULL || (output_check_not_input(self->options.report, paths[i], error) &&
                                 summary_files_check_not_input(&self->summaries.files, paths[i], error));
    buffer_free(&storage);
    return is_safe;
}

/* What one of them read, the other would lack. */
static bool check_streams_apart(const char *path, const side_file *others, size_t count,
                                tilesift_error *error) {
    for (size_t i = 0; i < count; i++)
        if (inputs_share_a_stream(path, others[i].path))
            return error_argument(error,
                                  "%s: standard input or a pipe can be read only once, so it cannot also "
                                  "serve for %s; name a file",
                                  input_name(others[i].path), others[i].option);
    return true;
}

static bool check_inputs(score_run *self, const side_file *others, size_t other_count,
                         tilesift_error *error) {
    const score_request *request = self->request;
    bool all_sized = true;
    for (size_t i = 0; i < request->count; i++) {
        uint64_t size = 0;
        bool is_table = arrow_table_named(self->options.tables, request->paths[i]) != NULL;
        if (is_table && self->part.count > 0)
            return error_argument(error,
                                  "%s: --shard cuts files, and this is a table; give each run a slice of it",
                                  request->paths[i]);
        if ((!is_table && !input_check(request->paths[i], &size, error)) ||
            !check_not_overwritten(self, request->paths[i], error) ||
            !check_streams_apart(request->paths[i], others, other_count, error))
            return false;
        self->bytes_total += size;
        all_sized &= size > 0;
    }
    if (!all_sized)
        self->bytes_total = 0;
    if (self->task == TASK_DIFF)
        return check_streams_apart(request->paths[0], &(side_file){request->paths[1], "the other list"}, 1,
                                   error);
    return request->count > 0 || error_argument(error, "no list was given");
}

static bool check_side_files(const score_run *self, const side_file *files, size_t count, size_t list_count,
                             tilesift_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (i < list_count && path_is_standard(files[i].path) && self->part.count > 0)
            return error_argument(error, "standard input cannot serve for %s here; name a file",
                                  files[i].option);
        if (!check_streams_apart(files[i].path, files + i + 1, count - i - 1, error) ||
            !check_not_overwritten(self, files[i].path, error))
            return false;
    }
    return true;
}

bool score_run_check_paths(score_run *self, tilesift_error *error) {
    const tilesift_batch_options *options = &self->options;
    buffer files = {0};
    add_side_files(&files, options->excludes, "--exclude");
    add_side_files(&files, options->lexicons, "--lexicon");
    add_side_files(&files, options->stems, "--stems");
    add_side_files(&files, options->joins, "--join");
    add_side_files(&files, (const char *const[]){options->against, NULL}, "--against");
    size_t list_count = BUFFER_COUNT(side_file, &files);
    add_side_files(&files, (const char *const[]){self->request->scorer->tiles_file, NULL}, "--tiles");
    size_t count = BUFFER_COUNT(side_file, &files);
    bool fine = buffer_check(&files, error) &&
                check_inputs(self, BUFFER_ITEMS(side_file, &files), count, error) &&
                check_side_files(self, BUFFER_ITEMS(side_file, &files), count, list_count, error) &&
                summary_files_check_apart(&self->summaries.files, options->report, error);
    buffer_free(&files);
    return fine;
}
