#include "reader/lines/spaced.h"

#include "core/base/number.h"
#include "reader/lines/scan.h"
#include "reader/model/cells.h"

static bool is_number(text token) {
    bool digits_only = token.size > 0;
    for (size_t i = 0; i < token.size; i++)
        digits_only &= ascii_is_digit(token.data[i]);
    return digits_only || (token.size > 0 && !ascii_is_letter(token.data[0]) && cell_is_number(token));
}

numbered_line numbered_line_of(text line, size_t max_leading, size_t max_trailing) {
    numbered_line self = {.phrase = text_trim(line)};
    for (text word; self.leading < max_leading && (word = first_word(self.phrase)).size < self.phrase.size &&
                    is_number(word);
         self.leading++)
        self.phrase = text_trim(text_from(self.phrase, word.size));
    for (text word; self.trailing < max_trailing && (word = last_word(self.phrase)).size < self.phrase.size &&
                    is_number(word);
         self.trailing++)
        self.phrase = text_trim(text_first(self.phrase, self.phrase.size - word.size));
    return self;
}

/* As in "jazz, 12", where the comma and not the space is the separator, but not as in 1,234. */
static bool holds_separator(text line) {
    for (size_t i = 0; i < line.size; i++) {
        bool in_number = i > 0 && i + 1 < line.size && ascii_is_digit(line.data[i - 1]) &&
                         ascii_is_digit(line.data[i + 1]);
        if ((line.data[i] == ',' && !in_number) || line.data[i] == ';' || line.data[i] == '|')
            return true;
    }
    return false;
}

static size_t commonest(const size_t *lines_by_count, size_t size) {
    size_t best = 0;
    for (size_t i = 1; i < size; i++)
        best = lines_by_count[i] > lines_by_count[best] ? i : best;
    return best;
}

number_census number_census_of(text lines) {
    enum { MAX_COUNTED = 32 };
    size_t leading[MAX_COUNTED + 1] = {0};
    size_t trailing[MAX_COUNTED + 1] = {0};
    number_census self = {0};
    for (text line; next_content_line(&lines, &line); self.count++) {
        numbered_line parts = numbered_line_of(line, SIZE_MAX, SIZE_MAX);
        if (parts.leading + parts.trailing == 0 || holds_separator(line))
            continue;
        self.numbered++;
        /* Lists of counts hold years and such, which say nothing of the side. */
        leading[MIN(parts.leading, MAX_COUNTED)] += !is_number(parts.phrase);
        trailing[MIN(parts.trailing, MAX_COUNTED)] += !is_number(parts.phrase);
    }
    self.leading = commonest(leading, COUNT_OF(leading));
    self.trailing = commonest(trailing, COUNT_OF(trailing));
    if (self.trailing == MAX_COUNTED ||
        (self.trailing > 0 && trailing[self.trailing] * 3 < self.numbered * 2))
        self.trailing = SIZE_MAX;
    return self;
}

text defined_word(text line) {
    line = text_trim(line);
    for (size_t i = 0; i + 1 < line.size; i++)
        if (line.data[i] == '\t' || (line.data[i] == ' ' && line.data[i + 1] == ' '))
            return text_first(line, i);
    return line;
}

static text find_entry(const list_layout *layout, text line) {
    if (layout->reading.format == FORMAT_DEFINITIONS)
        return defined_word(line);
    if (layout->reading.format == FORMAT_PHRASES)
        return numbered_line_of(line, layout->column,
                                layout->width > 0 ? layout->width - layout->column - 1 : SIZE_MAX)
            .phrase;
    text word = first_word(line);
    for (size_t field = 0; field < layout->column && word.size > 0; field++)
        word = first_word(text_between(text_end(word), text_end(line)));
    return word;
}

static void split(record_splitter *self, text rest) {
    const list_layout *layout = splitter_layout(self);
    entry_batch *batch = self->batch;
    bool is_phrase = layout->reading.format == FORMAT_PHRASES;
    uint16_t others[BATCH_ENTRIES];
    lines_split(self, rest, rest.data);
    bool is_simple = layout->reading.format != FORMAT_DEFINITIONS && !layout->reading.is_fenced &&
                     (!is_phrase || layout->width == 2);
    size_t count = is_simple ? ISA_CHOOSE(scanner, self->settings->isa)
                                   ->select_spaced(batch, layout->column, is_phrase, others)
                             : batch->count;
    for (size_t i = 0; i < count; i++) {
        size_t row = is_simple ? others[i] : i;
        text line = entry_batch_word(batch, row);
        bool is_skipped = text_trim(line).size == 0 || splitter_skips_line(self, line);
        splitter_set_entry(self, row, is_skipped ? text_first(line, 0) : find_entry(layout, line));
    }
}

/* An empty span at the start of its line is no entry, and elsewhere a missing one. */
static bool clean(record_splitter *self, size_t row, text *entry) {
    (void)self, (void)row;
    return entry->size > 0 || !ascii_is_line_end(entry->data[-1]);
}

/* Takes a field that is not the entry: a number, or the words between two. The last of a fixed number is the
 * rest of the line. */
static text take_field(const list_layout *layout, text *rest, size_t field) {
    text taken = first_word(*rest);
    bool is_last = field + 1 == layout->width;
    bool may_go_on = field > layout->column && (is_last || (layout->width == 0 && !is_number(taken)));
    for (text word; may_go_on &&
                    (word = first_word(text_between(text_end(taken), text_end(*rest)))).size > 0 &&
                    (is_last || !is_number(word));)
        taken = text_between(taken.data, text_end(word));
    *rest = text_between(text_end(taken), text_end(*rest));
    return taken;
}

static void take_row_fields(record_splitter *self, size_t row) {
    const list_layout *layout = splitter_layout(self);
    const field_places *kept = &layout->kept;
    entry_batch *batch = self->batch;
    text line = entry_batch_text(batch, &batch->records, row);
    text entry = entry_batch_text(batch, &batch->raw_words, row);
    text before = text_between(line.data, entry.data);
    text after = text_between(text_end(entry), text_end(line));
    size_t slot = 0;
    for (size_t field = 0; (slot < kept->count || kept->first_unkept != SIZE_MAX) && row < batch->count &&
                           (field <= layout->column || first_word(after).size > 0);
         field++) {
        text taken = field == layout->column
                         ? entry
                         : take_field(layout, field < layout->column ? &before : &after, field);
        for (; slot < kept->count && kept->numbers[slot] == field; slot++)
            entry_batch_set_text(batch, &batch->fields[slot], row, taken);
        if (field >= kept->first_unkept)
            splitter_refuse_column(self, row, field, taken);
    }
    for (; slot < kept->count; slot++)
        entry_batch_set_text(batch, &batch->fields[slot], row, text_first(line, 0));
}

static void take_fields(record_splitter *self, bool *is_plain) {
    (void)is_plain;
    for (size_t i = 0; i < self->batch->selected.count; i++)
        take_row_fields(self, self->batch->selected.rows[i]);
}

/* The most fields that a line has. */
static size_t count_fields(const list_layout *layout, text lines, offer_examples *examples) {
    size_t most = 0;
    for (text line; next_content_line(&lines, &line);) {
        text entry = find_entry(layout, line);
        text after = text_between(text_end(entry), text_end(line));
        size_t field = layout->column + 1;
        while (take_field(layout, &after, field).size > 0)
            field++;
        most = entry.size > 0 ? MAX(most, field) : most;
        examples_add(examples, entry);
    }
    return most;
}

static bool prepare(list_layout *layout, list_sample *sample, list_headings *headings,
                    tilesift_error *error) {
    const reading *chosen = &layout->reading;
    text rest = sample->body;
    text header;
    if (chosen->has_header && next_content_line(&rest, &header)) {
        sample_pass(sample, rest.data);
        for (text name; text_next_word(&header, &name);)
            headings_add(headings, name);
    }
    number_census numbers = number_census_of(sample->body);
    layout->has_numbers = numbers.numbered * 2 > numbers.count;
    if (chosen->field[0] != '\0' && !reading_has_column(chosen, &layout->column))
        layout->column = headings_find(headings, text_of(chosen->field));
    if (chosen->format == FORMAT_PHRASES) {
        layout->column = numbers.leading;
        layout->width = numbers.trailing == SIZE_MAX ? 0 : layout->column + 1 + numbers.trailing;
    } else if (headings->count > layout->column + 1) {
        layout->width = headings->count;
    } else if (!layout->has_numbers || chosen->format == FORMAT_DEFINITIONS) {
        layout->width = layout->column + 2;
    }
    size_t found = count_fields(layout, sample->body, &layout->examples);
    if (layout->column >= FIELD_ABSENT || (found == 0 && numbers.count > 0))
        return error_input(error, sample->name, 0, "there is no field '%s' in the first lines; check %sfield",
                           chosen->field, list_option_prefix(sample->settings));
    if (headings->count == 0 && chosen->format != FORMAT_PHRASES && layout->width > 0)
        headings_add_after_entry(headings, layout, "definition");
    headings->count = MAX(headings->count, found);
    return true;
}

#define SPACED_FORMAT                                                                                        \
    .prepare = prepare, .cut = lines_cut, .split = split, .clean = clean, .take_fields = take_fields
const format phrases_format = {.description = "the words beside the numbers", SPACED_FORMAT};
const format definitions_format = {.description = "the words before the definitions", SPACED_FORMAT};
const format spaces_format = {.description = "lines separated by spaces", SPACED_FORMAT};
