#include "reader/walk/line_counter.h"

#include <inttypes.h>

#include "core/base/number.h"
#include "io/files/input_file.h"
#include "reader/model/format.h"
#include "reader/split/kept_fields.h"

static bool has_jumped(const line_counter *self, const list_block *block) {
    return self->plan->byte_range.jumps && block->file == 0;
}

/* Returns 0 if the file cannot be read again. */
static uint64_t count_lines_before(const line_counter *self, uint64_t offset) {
    monitor silent = {0};
    prefetching_reader *input = NULL;
    chunk piece = {0};
    tilesift_error ignored;
    uint64_t lines = 0;
    bool after_return = false;
    chunk_info step = {0};
    bool read = prefetching_reader_open(
        &(prefetch_plan){self->plan->input.paths, 1, CHUNK_USUAL_SIZE, &silent, 0, 0}, &input, &ignored);
    while (read && offset > 0 && !step.ends_file &&
           (read = prefetching_reader_next(input, &piece, &step, &ignored))) {
        text counted = text_first(chunk_text(&piece), (size_t)MIN(offset, SIZE_MAX));
        lines += text_count_line_ends(counted) - (after_return && text_starts_with(counted, "\n"));
        after_return = text_ends_with(counted, "\r");
        offset -= counted.size;
    }
    buffer_free(&piece.bytes);
    prefetching_reader_close(input);
    return offset == 0 ? lines + 1 : 0;
}

bool line_counter_will_ask(const list_block *block) {
    return error_has_offers(&block->fault) || (block->ends_list && block->tally.total_line > 0);
}

/* `line` is as this counts it, which after a jump is from there. */
static bool fail_at(const line_counter *self, const list_block *block, uint64_t line, tilesift_error *error) {
    uint64_t first = has_jumped(self, block) ? count_lines_before(self, block->offset) : self->lines + 1;
    return error_at(error, block->name, first > 0 ? first - 1 + line - self->lines : 0);
}

static bool ask_about_total(const line_counter *self, const list_block *block, tilesift_error *error) {
    reading offered = READING_UNDECIDED;
    offers_ask(error, "is the last row a sum of those above, to be skipped, or a word?");
    offer_examples shown[] = {block->layout.examples, examples_without_last(block->layout.examples)};
    for (offered.skip_last = 1; offered.skip_last >= 0; offered.skip_last--)
        offers_add(error, self->plan->settings, &offered, &shown[offered.skip_last]);
    return fail_at(self, block, self->total_row, error);
}

static bool finish_list(line_counter *self, const list_block *block, tilesift_error *error) {
    const list_settings *settings = self->plan->settings;
    const char *prefix = list_option_prefix(settings);
    bool is_whole = block->ends_list && !self->plan->is_part;
    if (self->total_row > 0 && block->ends_list)
        return ask_about_total(self, block, error);
    if (is_whole && self->has_text && self->taken == 0 && settings->extract != NULL)
        return error_input(error, block->name, 0,
                           "%sextract takes nothing from any line; check the pattern, and for lines that "
                           "start with # add %skeep-comments",
                           prefix, prefix);
    if (is_whole && self->has_text && self->taken == 0 && block->layout.format->index != NULL &&
        settings->given.field[0] != '\0')
        return error_input(error, block->name, 0, "there is nothing at '%s'; check %sfield",
                           settings->given.field, prefix);
    if (self->bare_comments > 0)
        monitor_notice(self->monitor,
                       "note: %s: skipped %" PRIu64
                       " comment%s with no space, such as #word; %skeep-comments scores them",
                       block->name, self->bare_comments, self->bare_comments == 1 ? "" : "s", prefix);
    if (self->unspellable * 2 > self->entries)
        monitor_notice(
            self->monitor, "warning: %s: %" PRIu64 " of %" PRIu64 " entries are bad_char; check --tiles, %s",
            block->name, self->unspellable, self->entries,
            settings->is_side_list
                ? "--list-encoding, --list-format and --list-field"
                : "--encoding, --format, --field and --skip, or pick the words out with --extract");
    *self = (line_counter){.plan = self->plan, .monitor = self->monitor};
    return true;
}

static void warn_of_hidden_fields(const line_counter *self, const list_block *block) {
    const own_columns *own = self->plan->settings->own;
    for (size_t i = 0; own != NULL && own->names[i] != NULL; i++)
        if ((block->layout.hidden_fields >> i & 1) && own->options[i] != NULL)
            monitor_notice(self->monitor, HIDDEN_FIELD FIELD_PREFIX "%s for the field of %s", own->options[i],
                           own->names[i], own->names[i], block->name);
}

bool line_counter_add(line_counter *self, const list_block *block, tilesift_error *error) {
    const block_tally *tally = &block->tally;
    if (self->plan->input.count == 0)
        return true;
    self->lines += block->passed_lines;
    if (block->note[0] != '\0' && !(block->starts_list && line_counter_will_ask(block)))
        monitor_notice(self->monitor, "note: %s: reading %s", block->name, block->note);
    if (block->starts_list)
        warn_of_hidden_fields(self, block);
    if (block->fault.status != TILESIFT_OK) {
        *error = block->fault;
        return fail_at(self, block,
                       block->fault_line > 0 ? block->fault_line : self->lines + tally->lines + 1, error);
    }
    if (tally->has_text)
        self->total_row = tally->total_line > 0 ? self->lines + tally->total_line : 0;
    self->has_text |= tally->has_text;
    self->taken += tally->taken;
    self->bare_comments += tally->bare_comments;
    self->entries += tally->entries;
    self->unspellable += tally->unspellable;
    if (block->ends_list || block->last)
        return finish_list(self, block, error);
    self->lines += tally->lines;
    return true;
}
