#include "reader/lists/line_counter.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/base/number.h"
#include "io/files/input_file.h"
#include "io/tables/record.h"

enum { PLACE_SIZE = 24 };

static bool has_jumped(const line_counter *self, const list_block *block) {
    return self->plan->byte_range.jumps && block->file == 0;
}

/* ":LINE" for a warning, which is not worth a scan from the start if the reader has jumped. */
static const char *place(const line_counter *self, const list_block *block, uint64_t line,
                         char shown[PLACE_SIZE]) {
    (void)snprintf(shown, PLACE_SIZE, ":%" PRIu64, line);
    return has_jumped(self, block) ||
                   (block->layout.kind == LAYOUT_CONVERTED && block->layout.original != ORIGINAL_JSON_LINES)
               ? ""
               : shown;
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

static void look_for_total(line_counter *self, const list_block *block) {
    text all = chunk_text(&block->text);
    for (size_t end = all.size, start; block->layout.has_numbers && end > 0; end = start) {
        for (start = end - 1; start > 0 && !ascii_is_line_end(all.data[start - 1]);)
            start--;
        text line = text_between(all.data + start, all.data + end);
        text first;
        if (line_is_comment(line) || line_is_fence(line) ||
            !text_next_token(&line, " \r\n\":" TABLE_SEPARATORS, &first))
            continue;
        while (ascii_is_digit(first.data[0]) && block->layout.kind == LAYOUT_SPACES &&
               text_next_token(&line, " \r\n", &first))
            continue;
        self->total_row = text_equals_ignore_case(first, "total")
                              ? self->lines + 1 + text_count_line_ends(text_first(all, start))
                              : 0;
        return;
    }
}

static void warn_of(line_counter *self, input_warning kind, const list_block *block) {
    const monitor *watcher = self->plan->input.monitor;
    const list_settings *settings = self->plan->settings;
    const char *name = block->name;
    const input_warnings *found =
        block->file_warnings.line[kind] > 0 ? &block->file_warnings : &block->tally.warnings;
    char shown[PLACE_SIZE];
    const char *line = shown;
    if (found == &block->file_warnings)
        (void)snprintf(shown, PLACE_SIZE, ":%" PRIu64, found->line[kind]);
    else
        line = place(self, block, self->lines + found->line[kind], shown);
    self->warned[kind] = true;
    if (kind == WARNING_ENCODING)
        monitor_notice(watcher,
                       "warning: %s%s: lines that are not UTF-8 are read as %s, which gives '%s'; use "
                       "%sencoding if that is wrong",
                       name, line, settings->fallback->name, found->decoded, list_option_prefix(settings));
    else if (kind == WARNING_NO_ENTRY)
        monitor_notice(watcher, "warning: %s%s: rows with nothing in field %zu are skipped; check %s", name,
                       line, block->layout.field + 1, list_layout_options(settings));
    else if (kind == WARNING_UNKEPT_FIELD && block->layout.kind == LAYOUT_CONVERTED)
        monitor_notice(watcher,
                       "warning: %s%s: this record has a key that the first lacks, and --keep all leaves it "
                       "out; add the key to the first record",
                       name, line);
    else if (kind == WARNING_UNKEPT_FIELD)
        monitor_notice(watcher,
                       "warning: %s%s: this row has more fields than the first rows of the input, and --keep "
                       "all leaves them out; give their numbers to --keep",
                       name, line);
    else if (kind == WARNING_REORDERED_HEADER)
        monitor_notice(watcher,
                       "warning: %s%s: this row has the headings in another order, but it and the rows below "
                       "are read as those above; if files were joined, name each on its own",
                       name, line);
    else
        monitor_notice(watcher,
                       "warning: %s%s: a quoted field takes in the next lines, which look like rows; if the "
                       "quote is a stray one, remove it, or use %sformat spaces",
                       name, line, list_option_prefix(settings));
}

static void start_list(const line_counter *self, const list_block *block) {
    const monitor *watcher = self->plan->input.monitor;
    if (block->note[0] != '\0')
        monitor_notice(watcher, "note: %s: reading %s", block->name, block->note);
    if (block->cuts_phrases != NO_PHRASES_CUT && self->plan->settings->is_side_list)
        monitor_notice(watcher,
                       "warning: %s: the lines have several words beside a number, and only the first is "
                       "read; if that is right, give --list-field %zu",
                       block->name, block->layout.field + 1);
    else if (block->cuts_phrases != NO_PHRASES_CUT)
        monitor_notice(watcher,
                       "warning: %s: the lines have several words beside a number, and only the first is "
                       "read; for phrases use --extract '%s'; if the first word is right, give --field %zu",
                       block->name,
                       block->cuts_phrases == PHRASES_BEFORE_NUMBERS ? "^(.*) [0-9]+$" : "^ *[0-9]+ (.*)$",
                       block->layout.field + 1);
    if (block->layout.kept.extra_field > 0 && !self->started)
        monitor_notice(watcher,
                       "warning: %s: field %zu is not one of the first file's, so --keep all leaves it out "
                       "or shows it under another heading; name the fields to keep",
                       block->name, block->layout.kept.extra_field);
}

static void finish_list(line_counter *self, const list_block *block, const char *name) {
    const monitor *watcher = self->plan->input.monitor;
    char shown[PLACE_SIZE];
    if (self->total_row > 0 && block->ends_list)
        monitor_notice(watcher,
                       "warning: %s%s: the last row, Total, may be a sum; it is read as a word, so remove it "
                       "if it is not one",
                       name, place(self, block, self->total_row, shown));
    if (self->unspellable * 2 > self->entries)
        monitor_notice(
            watcher, "warning: %s: %" PRIu64 " of %" PRIu64 " entries are bad_char; check --tiles, %s", name,
            self->unspellable, self->entries,
            self->plan->settings->is_side_list
                ? "--list-encoding, --list-format and --list-field"
                : "--encoding, --format, --field and --skip, or pick the words out with --extract");
    if (block->layout.kind == LAYOUT_EXTRACTED && self->entries == 0 && self->lines > 0 && block->ends_list &&
        !self->plan->byte_range.starts_inside)
        monitor_notice(watcher,
                       "warning: %s: --extract takes nothing from any line; check the pattern, and for lines "
                       "that start with # add --keep-comments",
                       name);
    *self = (line_counter){.plan = self->plan};
}

bool line_counter_add(line_counter *self, const list_block *block, tilesift_error *error) {
    if (self->plan->input.count == 0)
        return true;
    const char *name = block->name;
    self->lines += block->passed_lines;
    start_list(self, block);
    self->started = true;
    for (input_warning kind = 0; kind < WARNING_KINDS; kind++)
        if (!self->warned[kind] &&
            (block->tally.warnings.line[kind] > 0 || block->file_warnings.line[kind] > 0))
            warn_of(self, kind, block);
    if (block->fault.status != TILESIFT_OK && block->fault_line > 0) {
        *error = block->fault;
        return error_at(error, name, block->fault_line);
    }
    if (block->fault.status != TILESIFT_OK) {
        *error = block->fault;
        uint64_t first = has_jumped(self, block) ? count_lines_before(self, block->offset) : self->lines + 1;
        return error_at(error, name, first > 0 ? first + block->tally.lines : 0);
    }
    look_for_total(self, block);
    self->lines += block->tally.lines;
    self->entries += block->tally.entries;
    self->unspellable += block->tally.unspellable;
    if (block->ends_list || block->last)
        finish_list(self, block, name);
    return true;
}
