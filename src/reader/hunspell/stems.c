/* The stems of a Hunspell dictionary: a count, and then word/FLAGS. */
#include "core/base/number.h"
#include "reader/hunspell/hunspell.h"
#include "reader/lines/lines.h"
#include "reader/model/cells.h"

/* Flags follow a slash; notes follow a tab, or a space and a tag such as "po:". */
static bool ends_stem(text line, size_t at) {
    return (line.data[at] == '/' && at > 0 && line.data[at - 1] != '\\') || line.data[at] == '\t' ||
           (line.data[at] == ' ' && ((at + 3 < line.size && line.data[at + 3] == ':') ||
                                     (at + 1 < line.size && line.data[at + 1] == '#')));
}

text stem_of_line(text line) {
    size_t size = 0;
    while (size < line.size && !ends_stem(line, size))
        size++;
    return text_first(line, size);
}

static void split(record_splitter *self, text rest) {
    lines_split(self, rest, rest.data);
    for (size_t row = 0; row < self->batch->count; row++) {
        text line = entry_batch_word(self->batch, row);
        bool has_stem = line.size > 0 && !ascii_is_blank(line.data[0]) &&
                        !(line.data[0] == '#' && splitter_skips_line(self, line));
        splitter_set_entry(self, row, has_stem ? stem_of_line(line) : text_first(line, 0));
    }
}

static text unescape(record_splitter *self, text cell) {
    return splitter_unescape(self, cell, "\\/");
}

static void take_fields(record_splitter *self, bool *is_plain) {
    const field_places *kept = &splitter_layout(self)->kept;
    entry_batch *batch = self->batch;
    for (size_t slot = 0; slot < kept->count; slot++) {
        is_plain[slot] = kept->numbers[slot] > 1;
        for (size_t row = 0; row < batch->count; row++) {
            text stem = entry_batch_text(batch, &batch->raw_words, row);
            text rest = text_between(text_end(stem), text_end(entry_batch_text(batch, &batch->records, row)));
            rest = text_from(rest, is_plain[slot] ? rest.size : text_starts_with(rest, "/"));
            entry_batch_set_text(batch, &batch->fields[slot], row, kept->numbers[slot] == 0 ? stem : rest);
        }
    }
}

static bool prepare(list_layout *layout, list_sample *sample, list_headings *headings,
                    tilesift_error *error) {
    (void)sample, (void)error;
    headings_add_after_entry(headings, layout, "flags");
    return true;
}

const format stems_format = {.description = "the stems of a Hunspell dictionary",
                             .prepare = prepare,
                             .cut = lines_cut,
                             .split = split,
                             .take_fields = take_fields,
                             .unescape = unescape};

static void pass_slashed_lines(list_sample *sample) {
    text rest = sample->body;
    for (text line; next_content_line(&rest, &line) && line.data[0] == '/';)
        sample_pass(sample, rest.data);
}

static bool has_slash(text line) {
    return text_contains(line, '/');
}

static bool starts_with_number(text line) {
    return count_words(line) > 1 && cell_is_number(first_word(line));
}

bool stems_propose(const list_sample *whole, reading_choice *choice) {
    list_sample sample = *whole;
    pass_slashed_lines(&sample);
    text rest = sample.body;
    text first = text_first(rest, 0);
    bool is_counted =
        next_content_line(&rest, &first) && number_parse(first_word(first), UINT64_MAX, &(uint64_t){0});
    if (sample_given(whole)->format == FORMAT_AUTO) {
        size_t slashed = 0;
        size_t numbered = 0;
        if (!is_counted)
            return false;
        size_t count = count_content_lines(rest, has_slash, &slashed);
        count_content_lines(rest, starts_with_number, &numbered);
        if (numbered * 2 > count ||
            !(sample_is_named(whole, ".dic") || (count_words(first) == 1 && slashed * 10 > count)))
            return false;
    }
    if (is_counted)
        sample_pass(&sample, rest.data);
    pass_slashed_lines(&sample);
    size_t flagged = 0;
    count_content_lines(sample.body, has_slash, &flagged);
    if (flagged > 0 && sample_given(whole)->format != FORMAT_STEMS)
        choice_ask(choice, 0,
                   "these are the stems of a Hunspell dictionary, with no .aff file beside them or to be had "
                   "from a pipe. For all the forms, name it with %saffixes; or are the stems enough?",
                   list_option_prefix(whole->settings));
    return choice_add_format(choice, sample_has_open_top(whole) ? &sample : whole, FORMAT_STEMS);
}
