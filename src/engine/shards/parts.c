#include "engine/shards/parts.h"

#include <inttypes.h>
#include <stdlib.h>

#include "engine/shards/identity.h"
#include "engine/shards/partial_shape.h"
#include "engine/summary/summary_json.h"
#include "io/text/text_file.h"

/* NULL for the summary of a whole run. */
static const dom_value *identity_of(const merge_part *self) {
    return dom_member(self->document, "shard");
}

static const dom_value *report_of(const merge_part *self) {
    return dom_member(self->document, "report");
}

static const char *kind_of(const merge_part *self) {
    return self->is_partial ? "partial report" : "summary";
}

static bool read_summary(merge_part *self, tilesift_error *error) {
    partial_reader *reader = self->reader;
    buffer content = {0};
    bool read =
        text_file_read_rest(&reader->input, reader->has_ended, TEXT_FILE_LIMIT, &reader->bytes, error) &&
        text_file_decode(buffer_text(&reader->bytes), self->name, &content, error) &&
        dom_parse(buffer_text(&content), self->name, &self->document, error) &&
        dom_check_format(self->document, SUMMARY_FORMAT, "summary", self->name, error);
    buffer_free(&content);
    return read;
}

static bool read_number(merge_part *self, tilesift_error *error) {
    const dom_value *identity = identity_of(self);
    int64_t index = identity ? dom_integer_or(dom_member(identity, "index"), 0) : 1;
    int64_t count = identity ? dom_integer_or(dom_member(identity, "count"), 0) : 1;
    self->number = (shard){(uint64_t)index, (uint64_t)count};
    bool whole = index >= 1 && index <= count && count <= MAX_SHARDS;
    for (const char *const *member = identity_shared_members; identity != NULL && *member != NULL; member++)
        whole &= dom_member(identity, *member) != NULL;
    if (self->is_partial)
        return (whole && identity != NULL && report_of(self) != NULL) ||
               partial_is_damaged(self->name, error);
    return whole ||
           error_input(error, self->name, 0, "the summary is damaged: \"shard\" is not whole; make it again");
}

static bool load_part(merge_part *self, const monitor *watcher, tilesift_error *error) {
    if (!partial_reader_open(self->path, watcher, &self->reader, &self->is_partial, error) ||
        !(self->is_partial ? partial_reader_start(self->reader, &self->document, error)
                           : read_summary(self, error)))
        return false;
    self->header_checksum = self->reader->totals.checksum;
    if (!self->is_partial || input_can_be_read_again(self->path))
        merge_part_close(self);
    return read_number(self, error);
}

bool merge_part_resume(merge_part *self, const monitor *watcher, tilesift_error *error) {
    if (self->reader != NULL)
        return true;
    dom_value *header = NULL;
    bool is_partial = false;
    bool opened = partial_reader_open(self->path, watcher, &self->reader, &is_partial, error) &&
                  (!is_partial || partial_reader_start(self->reader, &header, error));
    dom_release(header);
    return opened && ((is_partial && self->reader->totals.checksum == self->header_checksum) ||
                      error_input(error, self->name, 0,
                                  "the file changed during the merge; merge again when its shard has ended"));
}

void merge_part_close(merge_part *self) {
    partial_reader_close(self->reader);
    self->reader = NULL;
}

static bool check_same_run(const merge_part *first, const merge_part *other, tilesift_error *error) {
    if (first->is_partial != other->is_partial)
        return error_input(error, other->name, 0, "this is a %s, but %s is a %s; merge each kind by itself",
                           kind_of(other), first->name, kind_of(first));
    if (identity_of(first) == NULL || identity_of(other) == NULL)
        return error_input(error, (identity_of(first) ? other : first)->name, 0,
                           "this sums up a whole run, so it cannot be merged "
                           "with %s; give only summaries made with --shard",
                           (identity_of(first) ? first : other)->name);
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
        if (!dom_equals(dom_member(identity_of(first), *member), dom_member(identity_of(other), *member)))
            return error_input(error, other->name, 0,
                               "this was made with other %s%s than %s; run every shard with the same "
                               "options, files and release",
                               *member, strcmp(*member, "reading") == 0 ? " options" : "", first->name);
    const char *difference =
        first->is_partial ? partial_shape_difference(report_of(first), report_of(other)) : NULL;
    return difference == NULL ||
           error_input(error, other->name, 0,
                       "this was made with %s than %s; run every shard with the same options and release",
                       difference, first->name);
}

static int compare_parts(const void *left_item, const void *right_item) {
    const merge_part *left = left_item;
    const merge_part *right = right_item;
    if (left->number.index != right->number.index)
        return left->number.index < right->number.index ? -1 : 1;
    return left->given_at < right->given_at ? -1 : 1;
}

/* The parts are in order. */
static bool check_complete(const merge_part *parts, size_t count, tilesift_error *error) {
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

bool part_list_load(part_list *self, const char *const *paths, size_t count, monitor *watcher,
                    tilesift_error *error) {
    *self = (part_list){.parts = calloc(count, sizeof *self->parts), .monitor = watcher};
    if (self->parts == NULL)
        return error_memory(error);
    self->count = count;
    for (size_t i = 0; i < count; i++) {
        merge_part *part = &self->parts[i];
        *part = (merge_part){.path = paths[i], .name = input_name(paths[i]), .given_at = i};
        if (!monitor_check(watcher, error) || !load_part(part, watcher, error) ||
            (i > 0 && !check_same_run(self->parts, part, error)))
            return false;
        if (i > 0 && part->is_partial) {
            dom_release(part->document);
            part->document = NULL;
        }
    }
    self->report = self->parts->is_partial ? report_of(self->parts) : NULL;
    /* In order, so that ties keep the order of the input. */
    qsort(self->parts, count, sizeof *self->parts, compare_parts);
    return check_complete(self->parts, count, error);
}

void part_list_free(part_list *self) {
    for (size_t i = 0; i < self->count; i++) {
        dom_release(self->parts[i].document);
        merge_part_close(&self->parts[i]);
    }
    free(self->parts);
}
