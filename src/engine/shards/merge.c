/* Merging the summaries of a run's shards. */
#include <inttypes.h>
#include <stdlib.h>

#include "engine/shards/identity.h"
#include "engine/summary/summary_files.h"
#include "engine/summary/summary_json.h"
#include "io/files/input_file.h"

typedef struct {
    const char *name;
    size_t given_at;
    dom_value *document;
    const dom_value *identity; /* NULL for the summary of a whole run */
    shard number;
} part;

static bool load_part(part *self, const char *path, tilesift_error *error) {
    self->name = input_name(path);
    if (!dom_read_file(path, &self->document, error) ||
        !dom_check_format(self->document, SUMMARY_FORMAT, "summary", self->name, error))
        return false;
    self->identity = dom_member(self->document, "shard");
    int64_t index = self->identity ? dom_integer_or(dom_member(self->identity, "index"), 0) : 1;
    int64_t count = self->identity ? dom_integer_or(dom_member(self->identity, "count"), 0) : 1;
    self->number = (shard){(uint64_t)index, (uint64_t)count};
    bool whole = index >= 1 && index <= count && count <= MAX_SHARDS;
    for (const char *const *member = identity_shared_members; self->identity != NULL && *member != NULL;
         member++)
        whole &= dom_member(self->identity, *member) != NULL;
    return whole ||
           error_input(error, self->name, 0, "the summary is damaged: \"shard\" is not whole; make it again");
}

static bool check_same_run(const part *first, const part *other, tilesift_error *error) {
    if (first->identity == NULL || other->identity == NULL)
        return error_input(error, (first->identity ? other : first)->name, 0,
                           "this sums up a whole run, so it cannot be merged "
                           "with %s; give only summaries made with --shard",
                           (first->identity ? first : other)->name);
    if (first->number.count != other->number.count)
        return error_input(error, other->name, 0,
                           "this is one of %" PRIu64 " shards, but %s is one of %" PRIu64
                           "; merge the parts of one run",
                           other->number.count, first->name, first->number.count);
    const dom_value *weights[] = {dom_member(first->document, "weight"),
                                  dom_member(other->document, "weight")};
    if ((weights[0] != NULL || weights[1] != NULL) && !dom_equals(weights[0], weights[1]))
        return error_input(error, other->name, 0,
                           "this is not weighted as %s is; run every shard with the same --weight",
                           first->name);
    for (const char *const *member = identity_shared_members; *member != NULL; member++)
        if (!dom_equals(dom_member(first->identity, *member), dom_member(other->identity, *member)))
            return error_input(error, other->name, 0,
                               "this was made with other %s%s than %s; run every shard with the same "
                               "options, files and release",
                               *member, strcmp(*member, "reading") == 0 ? " options" : "", first->name);
    return true;
}

static int compare_parts(const void *left_item, const void *right_item) {
    const part *left = left_item;
    const part *right = right_item;
    if (left->number.index != right->number.index)
        return left->number.index < right->number.index ? -1 : 1;
    return left->given_at < right->given_at ? -1 : 1;
}

/* The parts are in order. */
static bool check_complete(const part *parts, size_t count, tilesift_error *error) {
    enum { MAX_NAMED = 20 };
    for (size_t i = 1; i < count; i++)
        if (parts[i].number.index == parts[i - 1].number.index)
            return error_input(error, parts[i].name, 0,
                               "shard %" PRIu64 " is given twice, also as %s; give each once",
                               parts[i].number.index, parts[i - 1].name);
    uint64_t missing = parts->number.count - count;
    buffer numbers = {0};
    for (uint64_t index = 1, found = 0; index <= parts->number.count && index - found <= MAX_NAMED; index++) {
        if (found < count && parts[found].number.index == index)
            found++;
        else
            buffer_printf(&numbers, "%s%" PRIu64, numbers.size > 0 ? ", " : "", index);
    }
    if (missing > 0)
        error_set(error, TILESIFT_BAD_INPUT,
                  "missing shard%s %s%s of %" PRIu64 "; run what is missing, and merge again",
                  missing > 1 ? "s" : "", buffer_string(&numbers), missing > MAX_NAMED ? " and more" : "",
                  parts->number.count);
    buffer_free(&numbers);
    return missing == 0;
}

static bool merge(part *parts, const char *const *paths, size_t count, summary_files *files, summary *total,
                  tilesift_error *error) {
    for (size_t i = 0; i < count; i++) {
        parts[i].given_at = i;
        if (!summary_files_check_not_input(files, paths[i], error) ||
            !load_part(&parts[i], paths[i], error) || (i > 0 && !check_same_run(&parts[0], &parts[i], error)))
            return false;
    }
    /* In order, so that equal scores keep the order of the input. */
    qsort(parts, count, sizeof *parts, compare_parts);
    if (!check_complete(parts, count, error) || !summary_init(total, SUMMARY_MAX_SCORE, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!summary_add_json(total, parts[i].document, parts[i].name, error))
            return false;
        if (total->lacks_letters && files->paths[SUMMARY_LETTERS] != NULL)
            return error_input(error, parts[i].name, 0,
                               "this summary has no \"by_tile\", as tilesift 1.0 did not count tiles; make "
                               "it again, or leave out --letters");
    }
    monitor silent = {0};
    summary_context context = {.paths = paths, .path_count = count};
    return summary_files_open(files, NULL, &silent, error) &&
           summary_files_write(files, total, &context, error) && summary_files_commit(files, error);
}

tilesift_status tilesift_merge(const char *const *paths, size_t count,
                               const tilesift_summary_outputs *outputs, tilesift_error *error) {
    if (count == 0)
        return error_status(error_argument(error, "no summary was given"), error);
    summary_files files = summary_files_for(outputs);
    summary total = {0};
    part *parts = calloc(count, sizeof *parts);
    bool merged = (parts != NULL || error_memory(error)) &&
                  (files.paths[SUMMARY_GROUPS] == NULL ||
                   error_argument(error, "a summary holds no groups; use `stats --by` on the lists")) &&
                  summary_files_check_apart(&files, NULL, error) &&
                  summary_files_choose_forms(&files, &(tilesift_batch_options){0}, error) &&
                  merge(parts, paths, count, &files, &total, error);
    for (size_t i = 0; parts != NULL && i < count; i++)
        dom_release(parts[i].document);
    free(parts);
    summary_free(&total);
    summary_files_close(&files);
    return error_status(merged, error);
}
