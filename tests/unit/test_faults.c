/* Fails each allocation, read and write of a small run in turn. The run must end in a clear error or else in
 * the right result, and leave no half-written file. Under ASan this also finds every leak on an error path.
 */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "engine/run/score_run.h"
#include "engine/shards/merge.h"
#include "io/codecs/sink.h"
#include "support/arrow_reader.h"
#include "tilesift/tilesift.h"

static atomic_long countdown;
static bool refuse_nameless_files;
static int sync_failure; /* an errno, or 0 */

static bool fails_now(int number) {
    bool fails = atomic_load(&countdown) > 0 && atomic_fetch_sub(&countdown, 1) == 1;
    errno = fails ? number : errno;
    return fails;
}

#define WRAP(type, name, parameters, arguments, number, failure)                                             \
    type __real_##name parameters;                                                                           \
    type __wrap_##name parameters;                                                                           \
    type __wrap_##name parameters {                                                                          \
        return fails_now(number) ? failure : __real_##name arguments;                                        \
    }

// clang-format off
WRAP(void *, malloc, (size_t size), (size), ENOMEM, NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), ENOMEM, NULL)
WRAP(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size), ENOMEM, NULL)
WRAP(void *, realloc, (void *old, size_t size), (old, size), ENOMEM, NULL)
WRAP(char *, strdup, (const char *string), (string), ENOMEM, NULL)
WRAP(ssize_t, pread64, (int file, void *to, size_t size, off_t at), (file, to, size, at), EIO, -1)
WRAP(ssize_t, write, (int file, const void *from, size_t size), (file, from, size), ENOSPC, -1)
WRAP(int, rename, (const char *from, const char *to), (from, to), EIO, -1)
int __wrap_fsync(int file);
int __wrap_sched_setaffinity(pid_t thread, size_t size, const cpu_set_t *cores);
int __real_open64(const char *path, int flags, mode_t mode);
int __wrap_open64(const char *path, int flags, mode_t mode);
// clang-format on

int __wrap_open64(const char *path, int flags, mode_t mode) {
    if (refuse_nameless_files && (flags & O_TMPFILE) == O_TMPFILE) {
        errno = EOPNOTSUPP;
        return -1;
    }
    return fails_now(EMFILE) ? -1 : __real_open64(path, flags, mode);
}

/* It never waits for the disk, since the scenarios replace a file thousands of times. */
int __wrap_fsync(int file) {
    (void)file;
    errno = sync_failure;
    return sync_failure != 0 || fails_now(EIO) ? -1 : 0;
}

/* A thread that moves to a busy core waits for its turn there, and the scenarios start many thousands. */
int __wrap_sched_setaffinity(pid_t thread, size_t size, const cpu_set_t *cores) {
    (void)thread, (void)size, (void)cores;
    return 0;
}

static tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;

static tilesift_status score_with(tilesift_batch_options options, const char *tiles, tilesift_error *error) {
    static const char *const paths[] = {"table.csv", "list.json", "wide.txt", "packed.zst", "list.gz"};
    tilesift_scorer_rules rules = TILESIFT_SCORER_RULES_INIT;
    rules.tiles = tiles;
    tilesift_scorer *scorer = NULL;
    tilesift_status status = tilesift_scorer_new(&rules, &scorer, error);
    status = status ? status : tilesift_score_lists(scorer, paths, COUNT_OF(paths), &options, &run, error);
    tilesift_scorer_free(scorer);
    return status;
}

static tilesift_status plain_report(const char *output, tilesift_error *error) {
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = output;
    return score_with(options, NULL, error);
}

static tilesift_status answers_from_lexicons(const char *output, tilesift_error *error) {
    static const char *const words[] = {"ox", "jazz", "za"};
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.lexicons = (const char *const[]){"list.gz", "list.json", NULL};
    tilesift_scorer *scorer = NULL;
    tilesift_status status = tilesift_scorer_new(NULL, &scorer, error);
    status = status ? status
                    : tilesift_answer_words_with_lexicons(scorer, words, COUNT_OF(words), true, &options,
                                                          output, &run, error);
    tilesift_scorer_free(scorer);
    return status;
}

static tilesift_status report_of_containers(const char *output, tilesift_error *error) {
    static const char *const paths[] = {FIXTURES "/containers/lists.zip", FIXTURES "/containers/book.xlsx"};
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = output;
    options.columns = "file,word";
    tilesift_scorer *scorer = NULL;
    tilesift_status status = tilesift_scorer_new(NULL, &scorer, error);
    status = status ? status : tilesift_score_lists(scorer, paths, COUNT_OF(paths), &options, &run, error);
    tilesift_scorer_free(scorer);
    return status;
}

static tilesift_status sorted_report(const char *output, tilesift_error *error) {
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = output;
    options.columns = "word,tiles,alphagram,missing,combinations,line";
    options.sort = "alphagram";
    options.top = 2;
    options.unique = true;
    options.matches = (const char *const[]){"*a*", NULL};
    options.excludes = (const char *const[]){"list.json", NULL};
    return score_with(options, FIXTURES "/format-1/tiles.csv", error);
}

static tilesift_status questions(const char *output, tilesift_error *error) {
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = output;
    options.columns = "word,front_hooks,inner_hooks,anagrams,rank_max";
    options.anagram = (const char *const[]){"{AE}{ET}*", NULL};
    options.subanagram = (const char *const[]){"{AE}??", NULL};
    options.stems = (const char *const[]){"table.csv", NULL};
    options.takes_prefix = (const char *const[]){"?", NULL};
    options.where = (const char *const[]){"word~a", "rank=1-", NULL};
    options.unique_by = "alphagram";
    return score_with(options, NULL, error);
}

static tilesift_status report_of_dictionary(const char *output, tilesift_error *error) {
    const char *path = "forms.dic";
    if (access(path, F_OK) != 0) {
        write_file(
            "forms.aff",
            text_of("SET ISO8859-1\nIGNORE x\nFORBIDDENWORD !\nOCONV 1\nOCONV ie y\nAF 3\nAF RS\nAF !\nAF S\n"
                    "PFX R Y 1\nPFX R 0 r\xE9/3 .\nSFX S Y 1\nSFX S y ies [^a]y\n"));
        write_file(path, text_of("3\ntry/1\nr\xE9try/2 \xE9\na\\/b \xE9\n"));
    }
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = output;
    options.keep = "all";
    options.length = "2-9";
    tilesift_scorer *scorer = NULL;
    tilesift_status status = tilesift_scorer_new(NULL, &scorer, error);
    status = status ? status : tilesift_score_lists(scorer, &path, 1, &options, &run, error);
    tilesift_scorer_free(scorer);
    return status;
}

static tilesift_status report_of_formats(const char *output, tilesift_error *error) {
    static const char *const lists[][2] = {
        {"records.jsonl", "{\"word\": \"j\\u0061zz\", \"n\": 1}\n{\"word\": \"ox\"}\n"},
        {"columns.json", "{\"word\": {\"0\": \"ox\", \"1\": \"za\"}, \"n\": {\"0\": 1, \"1\": 2}}"},
        {"quoted.csv", "word,n\n\"ox\",\"a, \"\"b\"\"\nc\"\n"},
        {"remarks.txt", "ox // a beast\nza\n"},
        {"list.xml", "<l><w>ox</w><w>za</w></l>"},
        {"list.js", "const pool = ['ox', 'za'];\n"}};
    const char *paths[COUNT_OF(lists)];
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        paths[i] =
            access(lists[i][0], F_OK) == 0 ? lists[i][0] : write_file(lists[i][0], text_of(lists[i][1]));
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = output;
    options.keep = "all";
    tilesift_scorer *scorer = NULL;
    tilesift_status status = tilesift_scorer_new(NULL, &scorer, error);
    status = status ? status : tilesift_score_lists(scorer, paths, COUNT_OF(paths), &options, &run, error);
    tilesift_scorer_free(scorer);
    return status;
}

static tilesift_status look_after(bool is_diff, size_t memory, const char *output, tilesift_error *error) {
    /* It takes three blocks to spill, and each member of an archive is one. */
    const char *const paths[] = {"table.csv", memory > 0 ? FIXTURES "/containers/lists.zip" : "list.json"};
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = output;
    tilesift_scorer *scorer = NULL;
    if (tilesift_scorer_new(NULL, &scorer, error) != TILESIFT_OK)
        return error->status;
    score_request request = {scorer, paths, COUNT_OF(paths), &options, &run, 16, memory};
    assert_false(is_diff ? score_run_diff(&request, error) : score_run_check(&request, NULL, true, error));
    tilesift_scorer_free(scorer);
    return error->status == TILESIFT_NEGATIVE ? TILESIFT_OK : error->status;
}

static tilesift_status checked_list(const char *output, tilesift_error *error) {
    return look_after(false, 0, output, error);
}

static tilesift_status compared_lists(const char *output, tilesift_error *error) {
    return look_after(true, 0, output, error);
}

static tilesift_status spilled_check(const char *output, tilesift_error *error) {
    return look_after(false, 1, output, error);
}

static tilesift_status spilled_diff(const char *output, tilesift_error *error) {
    return look_after(true, 1, output, error);
}

static tilesift_status spilled_report(const char *output, tilesift_error *error) {
    static const char *const paths[] = {"table.csv", "list.json", "table.csv"};
    enum { CHUNK = 16, MEMORY = 1 };
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = output;
    options.keep = "all";
    options.sort = "n:asc,word";
    options.to = "jsonl";
    tilesift_scorer *scorer = NULL;
    bool done = tilesift_scorer_new(NULL, &scorer, error) == TILESIFT_OK &&
                score_run_execute(
                    &(score_request){scorer, paths, COUNT_OF(paths), &options, &run, CHUNK, MEMORY}, error);
    tilesift_scorer_free(scorer);
    return done ? TILESIFT_OK : error->status;
}

static const char *const joined_lists[] = {"counts.csv", "notes.jsonl", NULL};

/* The memory is so small that sorts and other lists spill. A short list is one block, and the set of repeats
 * and the table of groups spill only if blocks are still to come, so those need three copies. */
static tilesift_status score_copies(const tilesift_batch_options *options, size_t copies,
                                    tilesift_error *error) {
    enum { CHUNK = 32, MEMORY = 1 };
    static const char *const paths[] = {"fields.csv", "fields.csv", "fields.csv"};
    tilesift_scorer *scorer = NULL;
    bool done =
        tilesift_scorer_new(NULL, &scorer, error) == TILESIFT_OK &&
        score_run_execute(&(score_request){scorer, paths, copies, options, &run, CHUNK, MEMORY}, error);
    tilesift_scorer_free(scorer);
    return error_status(done, error);
}

static tilesift_status score_fields(const tilesift_batch_options *options, tilesift_error *error) {
    return score_copies(options, 1, error);
}

static tilesift_status joined_and_filtered_array(const char *output, tilesift_error *error) {
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = output;
    options.joins = joined_lists;
    options.keep = "all";
    options.type = "count=real";
    options.where = (const char *const[]){"pos=noun|verb|É", "n!=4-5", "length<9", NULL};
    return score_fields(&options, error);
}

static tilesift_status first_repeats_of_a_sort(const char *output, tilesift_error *error) {
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = output;
    options.sort = "n";
    options.unique_by = "alphagram";
    return score_fields(&options, error);
}

static tilesift_status spilled_lists(const char *output, tilesift_error *error) {
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = output;
    options.lexicons = (const char *const[]){"counts.csv", NULL};
    options.excludes = (const char *const[]){"notes.jsonl", NULL};
    return score_fields(&options, error);
}

static tilesift_status spilled_repeats(const char *output, tilesift_error *error) {
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = output;
    options.unique = true;
    return score_copies(&options, 3, error);
}

static tilesift_status spilled_groups(const char *output, tilesift_error *error) {
    tilesift_summary_outputs outputs = TILESIFT_SUMMARY_OUTPUTS_INIT;
    outputs.groups = output;
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.summary = &outputs;
    options.by = "word";
    return score_copies(&options, 3, error);
}

static tilesift_status typed_workbook(const char *output, tilesift_error *error) {
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = output;
    options.columns = "word,score,combinations,n,pos";
    return score_fields(&options, error);
}

static tilesift_status groups_by_a_pair(const char *output, tilesift_error *error) {
    tilesift_summary_outputs outputs = TILESIFT_SUMMARY_OUTPUTS_INIT;
    outputs.groups = output;
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.summary = &outputs;
    options.joins = joined_lists;
    options.by = "count,pos";
    return score_fields(&options, error);
}

/* The file appears only if the stream ends well. */
static tilesift_status save_stream(struct ArrowArrayStream *stream, const char *output,
                                   tilesift_error *error) {
    char rows[4096] = "";
    FILE *out = fmemopen(rows, sizeof rows, "w");
    require(out != NULL);
    int fault = arrow_print_rows(stream, out);
    assert_int_equal(fclose(out), 0);
    if (fault != 0)
        error_fill(error,
                   fault == ENOMEM ? TILESIFT_NO_MEMORY
                   : fault == EIO  ? TILESIFT_SYSTEM_ERROR
                                   : TILESIFT_BAD_INPUT,
                   "%s", stream->get_last_error(stream));
    else
        write_file(output, text_of(rows));
    stream->release(stream);
    return error_status(fault == 0, error);
}

static tilesift_status stream_with(const char *sort, const char *output, tilesift_error *error) {
    static const char *const paths[] = {"table.csv", "list.json"};
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.keep = "all";
    options.sort = sort;
    tilesift_scorer *scorer = NULL;
    struct ArrowArrayStream stream;
    tilesift_status status = tilesift_scorer_new(NULL, &scorer, error);
    status = status ? status
                    : tilesift_stream_lists(scorer, paths, COUNT_OF(paths), &options, &run, &stream, error);
    status = status ? status : save_stream(&stream, output, error);
    tilesift_scorer_free(scorer);
    return status;
}

static tilesift_status streamed_report(const char *output, tilesift_error *error) {
    return stream_with(NULL, output, error);
}

static tilesift_status sorted_stream(const char *output, tilesift_error *error) {
    return stream_with("word", output, error);
}

static void mark_released(struct ArrowArray *array) {
    array->release = NULL;
}

static tilesift_status streamed_words(const char *output, tilesift_error *error) {
    const void *buffers[] = {"\x0B", (const int64_t[]){0, 2, 5, 5, 11},
                             "atteas\xC3\xA9"
                             "at "};
    struct ArrowArray array = {4, 1, 0, 3, .buffers = buffers, .release = mark_released};
    tilesift_word_options options = TILESIFT_WORD_OPTIONS_INIT;
    options.columns = "word,score,tiles,front_hooks,anagrams";
    tilesift_scorer *scorer = NULL;
    struct ArrowArrayStream stream;
    tilesift_status status = tilesift_scorer_new(NULL, &scorer, error);
    status = status ? status : tilesift_stream_words(scorer, "U", &array, 1, &options, &run, &stream, error);
    status = status ? status : save_stream(&stream, output, error);
    tilesift_scorer_free(scorer);
    return status;
}

static void mark_schema_released(struct ArrowSchema *schema) {
    schema->release = NULL;
}

static int give_table_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
    static struct ArrowSchema columns[] = {{"u", "word", .release = mark_schema_released},
                                           {"u", "note", .release = mark_schema_released},
                                           {"l", "n", .release = mark_schema_released}};
    static struct ArrowSchema *children[] = {columns, columns + 1, columns + 2};
    (void)stream;
    *out = (struct ArrowSchema){"+s", .n_children = 3, .children = children, .release = mark_schema_released};
    return 0;
}

/* Once. */
static int give_table_batch(struct ArrowArrayStream *stream, struct ArrowArray *out) {
    static const int32_t offsets[] = {0, 2, 5};
    static const int64_t numbers[] = {0, 7};
    static const void *strings[] = {NULL, offsets, "attea"};
    static const void *counts[] = {"\x02", numbers};
    static struct ArrowArray columns[] = {{2, 0, 0, 3, .buffers = strings}, {2, 1, 0, 2, .buffers = counts}};
    static struct ArrowArray *children[] = {columns, columns, columns + 1};
    *out = (struct ArrowArray){2, 0,       0,        1,
                               3, strings, children, .release = stream->private_data ? NULL : mark_released};
    stream->private_data = stream;
    return 0;
}

static void mark_stream_released(struct ArrowArrayStream *stream) {
    stream->release = NULL;
}

static tilesift_status streamed_table(const char *output, tilesift_error *error) {
    struct ArrowArrayStream given = {give_table_schema, give_table_batch, .release = mark_stream_released};
    const char *name = "frame";
    tilesift_table *table = NULL;
    tilesift_status status = tilesift_table_new(&given, name, &table, error);
    assert_null(given.release);
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.tables = (const tilesift_table *const[]){table, NULL};
    options.keep = "all";
    options.sort = "n";
    tilesift_scorer *scorer = NULL;
    struct ArrowArrayStream stream;
    status = status ? status : tilesift_scorer_new(NULL, &scorer, error);
    status = status ? status : tilesift_stream_lists(scorer, &name, 1, &options, &run, &stream, error);
    status = status ? status : save_stream(&stream, output, error);
    tilesift_scorer_free(scorer);
    tilesift_table_free(table);
    return status;
}

static tilesift_status shard_summary(const char *output, tilesift_error *error) {
    tilesift_summary_outputs outputs = TILESIFT_SUMMARY_OUTPUTS_INIT;
    outputs.json = output;
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.summary = &outputs;
    options.shard = "2/3";
    return score_with(options, NULL, error);
}

static tilesift_status grouped_words(const char *output, tilesift_error *error) {
    tilesift_summary_outputs outputs = TILESIFT_SUMMARY_OUTPUTS_INIT;
    outputs.groups = output;
    outputs.html = outputs.letters = outputs.text = "/dev/null";
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.summary = &outputs;
    options.by = "word";
    return score_with(options, NULL, error);
}

static tilesift_status merged_letters(const char *output, tilesift_error *error) {
    const char *part = FIXTURES "/format-1/summary-weighted.json";
    tilesift_summary_outputs outputs = TILESIFT_SUMMARY_OUTPUTS_INIT;
    outputs.letters = output;
    outputs.json = "/dev/null";
    return tilesift_merge(&part, 1, &outputs, error);
}

static tilesift_status merged_page(const char *output, tilesift_error *error) {
    static const char *const parts[] = {FIXTURES "/format-1/shard-1.json", FIXTURES "/format-1/shard-2.json"};
    tilesift_summary_outputs outputs = TILESIFT_SUMMARY_OUTPUTS_INIT;
    outputs.html = output;
    outputs.text = "/dev/null";
    return tilesift_merge(parts, 2, &outputs, error);
}

static tilesift_status partial_top(const char *output, tilesift_error *error) {
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = output;
    options.partial = options.unique = true;
    options.sort = "n";
    options.top = 3;
    return score_fields(&options, error);
}

static tilesift_status partial_groups(const char *output, tilesift_error *error) {
    tilesift_summary_outputs outputs = TILESIFT_SUMMARY_OUTPUTS_INIT;
    outputs.groups = output;
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.summary = &outputs;
    options.partial = options.unique = true;
    options.by = "pos";
    return score_fields(&options, error);
}

static tilesift_status merged_report(const char *output, tilesift_error *error) {
    static const char *const parts[] = {FIXTURES "/format-1/partial/unique-1.bin",
                                        FIXTURES "/format-1/partial/unique-2.bin"};
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = output;
    return tilesift_merge_reports(parts, COUNT_OF(parts), &options, &run, error);
}

static tilesift_status merged_groups_that_spill(const char *output, tilesift_error *error) {
    static const char *const parts[] = {FIXTURES "/format-1/partial/grouped-1.bin",
                                        FIXTURES "/format-1/partial/grouped-2.bin"};
    merge_request request = {parts, COUNT_OF(parts), .report = output, .run = &run, .memory = 1};
    return error_status(merge_shards(&request, error), error);
}

static tilesift_status packed_list(const char *output, tilesift_error *error) {
    return tilesift_pack("table.csv", output, &run, error);
}

static tilesift_status graph_of_a_graph(const char *output, tilesift_error *error) {
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    tilesift_scorer_rules rules = TILESIFT_SCORER_RULES_INIT;
    rules.tiles = "catalan";
    tilesift_scorer *scorer = NULL;
    bool done = tilesift_scorer_new(&rules, &scorer, error) == TILESIFT_OK &&
                tilesift_pack_graph(scorer, FIXTURES "/word-graphs/catalan.kwg", &options, output, &run,
                                    error) == TILESIFT_OK;
    tilesift_scorer_free(scorer);
    return error_status(done, error);
}

static tilesift_status weighted_draft(const char *output, tilesift_error *error) {
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.weight = "n";
    return tilesift_draft_tiles("table.csv", NULL, &options, output, &run, error);
}

static tilesift_status draft_of_an_alphabet(const char *output, tilesift_error *error) {
    tilesift_draft_rules rules = TILESIFT_DRAFT_RULES_INIT;
    rules.alphabet = "A E I QU S Z";
    return tilesift_draft_tiles("list.json", &rules, NULL, output, &run, error);
}

static tilesift_status darts_listing(const char *output, tilesift_error *error) {
    tilesift_darts_rules rules = TILESIFT_DARTS_RULES_INIT;
    rules.board = "yorkshire";
    rules.score = "6";
    tilesift_darts *darts = NULL;
    tilesift_status status = tilesift_darts_new(&rules, &darts, error);
    status = status ? status : tilesift_darts_chart(darts, TILESIFT_CHART_CSV, "chart.csv", error);
    status = status ? status : tilesift_darts_check(darts, "chart.csv", "/dev/null", error);
    status = status ? status : tilesift_darts_list(darts, false, output, &run, error);
    tilesift_darts_free(darts);
    return status;
}

static tilesift_status saved_game(const char *output, tilesift_error *error) {
    tilesift_game *game = NULL;
    tilesift_status status = tilesift_game_load(FIXTURES "/format-1/game.json", &game, error);
    status = status ? status : tilesift_game_undo(game, error);
    status = status ? status : tilesift_game_play(game, "best", error);
    char *described = NULL;
    status = status ? status : tilesift_game_describe(game, TILESIFT_GAME_JSON, &described, error);
    free(described);
    status = status ? status : tilesift_game_list_moves(game, -1, "/dev/null", error);
    status = status ? status : tilesift_game_save(game, output, true, error);
    tilesift_game_free(game);
    return status;
}

static tilesift_status audit_and_selfplay(const char *output, tilesift_error *error) {
    static const char *const names[] = {"A", "B"};
    const char *record = "game.gcg";
    tilesift_game_rules rules = TILESIFT_GAME_RULES_INIT;
    rules.lexicon = "table.csv";
    tilesift_status status = tilesift_game_audit(&rules, &record, 1, "/dev/null", &run, error);
    return status ? status : tilesift_game_selfplay(&rules, names, 2, 2, 1, output, &run, error);
}

static tilesift_status analysed_record(const char *output, tilesift_error *error) {
    const char *record = "game.gcg";
    tilesift_game_rules rules = TILESIFT_GAME_RULES_INIT;
    rules.lexicon = "table.csv";
    rules.leaves = "leaves.csv";
    return tilesift_game_analyse(&rules, &record, 1, output, "/dev/null", &run, error);
}

static tilesift_status learned_leaves(const char *output, tilesift_error *error) {
    tilesift_game_rules rules = TILESIFT_GAME_RULES_INIT;
    rules.lexicon = "table.csv";
    rules.rack_size = 3;
    return tilesift_game_learn(&rules, 4, 1, output, &run, error);
}

static tilesift_status counted_plays(const char *output, tilesift_error *error) {
    tilesift_game_rules rules = TILESIFT_GAME_RULES_INIT;
    rules.lexicon = "table.csv";
    rules.strategy = "score";
    return tilesift_game_playability(&rules, &(tilesift_game_trial){.games = 2}, output, &run, error);
}

static tilesift_status solved_endgame(const char *output, tilesift_error *error) {
    tilesift_game_rules rules = TILESIFT_GAME_RULES_INIT;
    rules.lexicon = "five.txt";
    rules.tiles = "five.csv";
    return tilesift_game_solve_position(&rules, "15/15/15/15/15/15/15/7AT6/15/15/15/15/15/15/15 EX/V", output,
                                        &run, error);
}

static void assert_no_temporary_file(void) {
    DIR *folder = opendir(".");
    require(folder != NULL);
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;)
        assert_null(strstr(entry->d_name, ".tilesift"));
    closedir(folder);
}

static void fail_everywhere(tilesift_status (*scenario)(const char *, tilesift_error *), const char *output) {
    tilesift_error error;
    buffer wanted = {0};
    buffer got = {0};
    assert_ok(scenario(output, &error), error);
    read_file(output, &wanted);
    long errors = 0;
    for (long point = 1, left = 0; left == 0; point++) {
        /* Some file systems flush a file that is written over, which is slow. */
        assert_int_equal(remove(output), 0);
        write_file(output, text_of("older"));
        refuse_nameless_files = point % 2;
        atomic_store(&countdown, point);
        tilesift_status status = scenario(output, &error);
        left = atomic_exchange(&countdown, 0);
        read_file(output, &got);
        assert_same_text(buffer_text(&got), status == TILESIFT_OK ? buffer_text(&wanted) : text_of("older"));
        if (status != TILESIFT_OK && status != TILESIFT_NO_MEMORY && status != TILESIFT_SYSTEM_ERROR)
            fail_msg("point %ld gave a misleading error: %s", point, error.message);
        assert_no_temporary_file();
        errors += status != TILESIFT_OK;
    }
    assert_true(errors > 5);
    buffer_free(&wanted);
    buffer_free(&got);
}

static void write_inputs(void) {
    write_file("five.csv", text_of("tile,count,points\nA,1,1\nE,1,1\nT,1,1\nV,1,4\nX,1,8\n"));
    write_file("five.txt", text_of("at\nax\naxe\n"));
    tilesift_error error;
    buffer words = {0};
    buffer_append_string(&words, "ox\nza\n");
    write_file("table.csv", text_of("word;n\n\"ja\"\"zz\";1\ncafé;2\nat;3\ntea;4\n eat ;5\nat;6\nse\xCC\x81"
                                    "a;7\n"));
    write_file("list.json", text_of("[\"quiz\", \"sea\"]"));
    write_file("wide.txt", (text){"\xFF\xFE"
                                  "a\0s\0",
                                  6});
    write_file("fields.csv",
               text_of("word;n;pos\ntea;1,5;noun\nEat;+3;verb\neat;2e1;VERB\nox;;é\nit's;4;other\n"));
    write_file("counts.csv", text_of("word,n,count\neat,a,1\nEat,b,20\nEAT,c,3\ntea,d,\n"));
    write_file("notes.jsonl", text_of("{\"word\": \"ox\", \"note\": \"_x0041_\"}\n"));
    write_file("leaves.csv", text_of("E,1.5\n"));
    write_file("game.gcg", text_of(">a: AET 8H TEA +6 6\n>a: (AB) +4 10\n"));
    assert_succeeds(sink_save("list.gz", OUTPUT_REPLACE, &words, &error), error);
    buffer_free(&words);
    assert_ok(tilesift_pack("table.csv", "packed.zst", NULL, &error), error);
}

static const struct {
    tilesift_status (*run)(const char *output, tilesift_error *error);
    const char *output;
    bool spills;
} scenarios[] = {
    {plain_report, .output = "out.csv.gz"},
    {report_of_formats, .output = "out.csv"},
    {report_of_dictionary, .output = "out.csv"},
    {report_of_containers, .output = "out.csv"},
    {sorted_report, .output = "out.csv.zst"},
    {questions, .output = "out.csv"},
    {checked_list, .output = "out.csv"},
    {compared_lists, .output = "out.csv"},
    {spilled_check, .output = "out.csv", .spills = true},
    {spilled_diff, .output = "out.csv", .spills = true},
    {spilled_lists, .output = "out.csv", .spills = true},
    {spilled_repeats, .output = "out.csv", .spills = true},
    {spilled_groups, .output = "out.csv", .spills = true},
    {spilled_report, .output = "out.jsonl", .spills = true},
    {joined_and_filtered_array, .output = "out.json", .spills = true},
    {first_repeats_of_a_sort, .output = "out.tsv"},
    {typed_workbook, .output = "out.xlsx"},
    {groups_by_a_pair, .output = "out.csv"},
    {streamed_report, .output = "out.jsonl"},
    {sorted_stream, .output = "out.jsonl"},
    {streamed_words, .output = "out.jsonl"},
    {streamed_table, .output = "out.jsonl"},
    {shard_summary, .output = "out.json"},
    {partial_top, .output = "out.bin"},
    {partial_groups, .output = "out.bin"},
    {merged_report, .output = "out.json"},
    {merged_groups_that_spill, .output = "out.csv"},
    {packed_list, .output = "out.zst"},
    {graph_of_a_graph, .output = "out.kwg"},
    {weighted_draft, .output = "out.csv"},
    {draft_of_an_alphabet, .output = "out.csv"},
    {darts_listing, .output = "out.csv"},
    {audit_and_selfplay, .output = "out.csv"},
    {learned_leaves, .output = "out.klv2"},
    {learned_leaves, .output = "out.csv"},
    {counted_plays, .output = "out.csv"},
    {solved_endgame, .output = "out.csv"},
    {answers_from_lexicons, .output = "out.txt"},
    {grouped_words, .output = "out.csv"},
    {merged_letters, .output = "out.csv"},
    {merged_page, .output = "out.html"},
    {analysed_record, .output = "out.csv"},
    {saved_game, .output = "out.json"},
};

enum { PROCESSES = 4 };

static void run_share_of_scenarios(size_t share) {
    const char folder[] = {(char)('a' + share), '\0'};
    /* A failure must end this process, and not go on to the next test. */
    require(setenv("CMOCKA_TEST_ABORT", "1", true) == 0 && mkdir(folder, 0700) == 0 && chdir(folder) == 0);
    write_inputs();
    for (size_t i = share; i < COUNT_OF(scenarios); i += PROCESSES) {
        tilesift_error error;
        run.threads = 1;
        assert_int_equal(setenv("TMPDIR", "missing", true), 0);
        if (scenarios[i].spills && scenarios[i].run(scenarios[i].output, &error) != TILESIFT_SYSTEM_ERROR)
            fail_msg("scenario %zu does not spill", i);
        assert_int_equal(setenv("TMPDIR", ".", true), 0);
        for (; run.threads <= 3; run.threads += 2)
            fail_everywhere(scenarios[i].run, scenarios[i].output);
    }
}

/* Most of the time goes in waiting for threads and files, so several processes share the scenarios. */
static void every_fault_ends_cleanly(void **state) {
    (void)state;
    assert_int_equal(fflush(NULL), 0);
    for (size_t share = 0; share < PROCESSES; share++) {
        pid_t child = fork();
        require(child >= 0);
        if (child == 0) {
            run_share_of_scenarios(share);
            exit(0);
        }
    }
    size_t passed = 0;
    for (int status = 0; wait(&status) > 0;)
        passed += status == 0;
    assert_int_equal(passed, PROCESSES);
}

static void a_game_goes_on_after_a_fault(void **state) {
    (void)state;
    tilesift_error error;
    int64_t wanted = -1;
    for (long point = 0, left = 0; left == 0; point++) {
        tilesift_game *game = NULL;
        assert_ok(tilesift_game_load(FIXTURES "/format-1/game.json", &game, &error), error);
        assert_ok(tilesift_game_undo(game, &error), error);
        atomic_store(&countdown, point);
        tilesift_status status = tilesift_game_play(game, "best", &error);
        left = atomic_exchange(&countdown, 0);
        assert_ok(status == TILESIFT_OK ? status : tilesift_game_play(game, "best", &error), error);
        int64_t points = tilesift_game_player_score(game, 0) + tilesift_game_player_score(game, 1);
        wanted = point == 0 ? points : wanted;
        assert_int_equal(points, wanted);
        tilesift_game_free(game);
    }
}

static void an_output_is_synced_before_it_replaces_a_file(void **state) {
    (void)state;
    tilesift_error error;
    sync_failure = EIO;
    assert_ok(tilesift_write_tiles("english", "synced.csv", &error), error);
    write_file("synced.csv", text_of("older"));
    assert_int_equal(tilesift_write_tiles("english", "synced.csv", &error), TILESIFT_SYSTEM_ERROR);
    buffer kept = {0};
    read_file("synced.csv", &kept);
    assert_same_text(buffer_text(&kept), text_of("older"));
    buffer_free(&kept);
    assert_no_temporary_file();
    sync_failure = EINVAL;
    assert_ok(tilesift_write_tiles("english", "synced.csv", &error), error);
    sync_failure = 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_fault_ends_cleanly),
                                       cmocka_unit_test(a_game_goes_on_after_a_fault),
                                       cmocka_unit_test(an_output_is_synced_before_it_replaces_a_file)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
