/* The stored bytes of all files are divided evenly. Where a cut falls inside a file, it goes to the same
 * share of that file's text, and a record belongs to the side that it starts on. */
#include "engine/shards/shard.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "core/base/number.h"
#include "engine/shards/launcher.h"
#include "io/codecs/compression.h"
#include "io/codecs/sections.h"
#include "reader/table/table.h"

bool shard_choose(shard *self, const char *typed, tilesift_error *error) {
    *self = (shard){0};
    if (typed == NULL)
        return true;
    const char *slash = strchr(typed, '/');
    uint64_t count = 0;
    bool parsed = slash == NULL || (number_parse(text_of(slash + 1), MAX_SHARDS, &count) && count > 0);
    text place = slash == NULL ? text_of(typed) : text_between(typed, slash);
    if (parsed && text_is_among(place, "auto")) {
        if (!shard_from_launcher(self, count, error))
            return false;
    } else {
        self->count = count;
        parsed = parsed && number_parse(place, MAX_SHARDS, &self->index);
    }
    return (parsed && self->index >= 1 && self->index <= self->count && self->count <= MAX_SHARDS) ||
           error_argument(
               error,
               "--shard %s names no shard; give K/N, auto or auto/N, with K from 1 to N and N up to %d",
               typed, MAX_SHARDS);
}

const char *shard_expand(shard self, const char *path, buffer *storage) {
    static const char placeholder[] = "{shard}";
    if (path == NULL || self.count == 0)
        return path;
    char digits[NUMBER_MAX_DIGITS];
    for (const char *found; (found = strstr(path, placeholder)) != NULL; path = found + strlen(placeholder))
        buffer_printf(storage, "%.*s%0*" PRIu64, (int)(found - path), path,
                      (int)number_print(self.count, digits), self.index);
    buffer_append_string(storage, path);
    return buffer_string(storage);
}

/* whole * part / parts, rounded down, where part <= parts < 2^63. */
static uint64_t share_of(uint64_t whole, uint64_t part, uint64_t parts) {
    uint64_t quotient = 0;
    uint64_t remainder = 0;
    for (int bit = 63; bit >= 0; bit--) {
        quotient = 2 * quotient + 2 * remainder / parts;
        remainder = 2 * remainder % parts + (whole >> bit & 1 ? part : 0);
        quotient += remainder / parts;
        remainder %= parts;
    }
    return quotient;
}

typedef struct {
    uint64_t size; /* of its text */
    bool can_jump;
    uint64_t body_offset;
    list_layout layout;
} file_survey;

/* Unless the text's size is stored, this reads the whole file. */
static bool survey_file(const reader_plan *whole, size_t index, file_survey *result, tilesift_error *error) {
    reader_plan plan = {.input = whole->input, .settings = whole->settings, .is_part = true};
    plan.input.paths += index;
    plan.input.count = 1;
    plan.input.helpers = 0;
    input_file file;
    if (!input_file_open(&file, plan.input.paths[0], plan.input.monitor, error))
        return false;
    bool detected = compression_detect(&file, error);
    result->size = detected ? sections_decoded_size(&file) : SECTION_SIZE_UNKNOWN;
    input_file_close(&file);
    if (!detected)
        return false;

    list_reader reader;
    list_block block = {0};
    bool read = list_reader_open(&reader, &plan, error) && list_reader_next(&reader, &block, error);
    result->layout = block.layout;
    result->body_offset = block.offset;
    result->can_jump = read && result->size != SECTION_SIZE_UNKNOWN && list_reader_can_jump(&reader);
    while (read && !result->can_jump && !block.last)
        read = monitor_check(plan.input.monitor, error) && list_reader_next(&reader, &block, error);
    result->size = result->can_jump ? result->size : reader.offset;
    if (read && !result->can_jump && block.fault.status != TILESIFT_OK) {
        *error = block.fault;
        read = error_at(error, block.name, block.fault_line);
    }
    list_block_free(&block);
    list_reader_close(&reader);
    return read;
}

/* No record is longer than the limit, so a place with no quote that near is in no quoted field. */
static bool is_clear_of_quotes(const prefetch_plan *input, uint64_t place, bool *clear,
                               tilesift_error *error) {
    enum { REACH = LIST_LINE_LIMIT + 2 };
    prefetch_plan plan = {input->paths,   1, input->chunk_size,
                          input->monitor, 0, place > REACH ? place - REACH : 0};
    prefetching_reader *nearby = NULL;
    chunk piece = {0};
    chunk_info step = {0};
    bool read = prefetching_reader_open(&plan, &nearby, error);
    *clear = true;
    for (size_t left = 2 * (size_t)REACH; read && left > 0 && !step.ends_file &&
                                          (read = prefetching_reader_next(nearby, &piece, &step, error));) {
        text seen = text_first(chunk_text(&piece), left);
        *clear &= !text_contains(seen, '"');
        left -= seen.size;
    }
    buffer_free(&piece.bytes);
    prefetching_reader_close(nearby);
    *clear &= read;
    return read || error->status == TILESIFT_BAD_INPUT; /* which the run will meet again, and give a line */
}

typedef struct {
    size_t file;
    uint64_t into; /* stored bytes */
    uint64_t size;
} cut;

static bool stored_size(const char *path, uint64_t *size, tilesift_error *error) {
    struct stat status;
    if (path_is_standard(path) || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return error_argument(
            error, "%s: --shard needs files that every shard can read, not standard input or a pipe",
            input_name(path));
    return input_check(path, size, error);
}

/* Where the first `shards` shards end. */
static bool find_cut(shard self, uint64_t shards, const prefetch_plan *input, uint64_t total, cut *result,
                     tilesift_error *error) {
    *result =
        (cut){.into = share_of(total, shards, self.count), .file = shards == self.count ? input->count : 0};
    for (; result->file < input->count && result->into > 0; result->file++, result->into -= result->size) {
        if (!stored_size(input->paths[result->file], &result->size, error))
            return false;
        if (result->into < result->size)
            return true;
    }
    result->into = 0;
    return true;
}

bool shard_narrow(shard self, reader_plan *plan, uint64_t *stored_bytes, tilesift_error *error) {
    uint64_t total = 0;
    for (size_t i = 0; i < plan->input.count; total += *stored_bytes, i++)
        if (!stored_size(plan->input.paths[i], stored_bytes, error))
            return false;
    cut from;
    cut to;
    file_survey first = {0};
    if (!find_cut(self, self.index - 1, &plan->input, total, &from, error) ||
        !find_cut(self, self.index, &plan->input, total, &to, error) ||
        (from.into > 0 && !survey_file(plan, from.file, &first, error)))
        return false;
    file_survey last = first;
    if (to.into > 0 && !(from.into > 0 && from.file == to.file) && !survey_file(plan, to.file, &last, error))
        return false;
    shard_byte_range *byte_range = &plan->byte_range;
    *byte_range = (shard_byte_range){
        .starts_inside = from.into > 0, .ends_inside = to.into > 0, .layout = first.layout};
    byte_range->from = from.into > 0 ? share_of(first.size, from.into, from.size) : 0;
    byte_range->to = to.into > 0 ? share_of(last.size, to.into, to.size) : 0;
    byte_range->jumps = first.can_jump && !plan->counts_lines && byte_range->from > first.body_offset;
    plan->is_part = self.count > 1;
    plan->input.paths += from.file;
    plan->input.count = to.file - from.file + byte_range->ends_inside;
    *stored_bytes =
        byte_range->jumps || !byte_range->starts_inside ? total / self.count : total / self.count + from.into;
    return !byte_range->jumps || table_record_separator(&first.layout) == 0 ||
           is_clear_of_quotes(&plan->input, byte_range->from, &byte_range->jumps, error);
}
