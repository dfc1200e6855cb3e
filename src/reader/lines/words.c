/* Every word of a line, however long: between spaces or commas, or between separators alone. */
#include "reader/lines/lines.h"
#include "reader/model/cells.h"

/* The one byte of the state that is used: whether the block starts inside a line. */
enum { IS_INSIDE_LINE };

static bool ends_word(char byte, char separator) {
    return ascii_is_line_end(byte) ||
           (separator != 0 ? byte == separator : byte == ',' || ascii_is_blank(byte));
}

static void index_words(list_block *block, const list_settings *settings, size_t size) {
    const char *bytes = chunk_text(&block->text).data;
    const reading *chosen = &block->layout.reading;
    bool starts_line = !block->start_state.bytes[IS_INSIDE_LINE];
    uint32_t line = 0;
    for (uint32_t start = 0, end; start < size; start = end + 1) {
        bool is_skipped =
            starts_line && ((bytes[start] == '#' && !settings->keep_comments) ||
                            (chosen->is_fenced && (bytes[start] == '`' || bytes[start] == '~')));
        for (end = start;
             end + 1 < size && !ends_word(bytes[end], (char)(is_skipped ? '\n' : chosen->separator));)
            end++;
        indexed_row row = {start, end, start, end, 0, line};
        if (end - start > LIST_LINE_LIMIT) {
            error_fill(&block->fault, TILESIFT_BAD_INPUT, LIST_LONG_ENTRY);
            break;
        }
        if (end > start && !is_skipped)
            buffer_append(&block->storage.rows, &row, sizeof row);
        starts_line = ascii_is_line_end(bytes[end]);
        line += starts_line && !(bytes[end] == '\n' && end > 0 && bytes[end - 1] == '\r');
    }
    block->tally.lines = line;
    block->is_indexed = true;
}

static void index_block(list_block *block, const list_settings *settings) {
    index_words(block, settings, chunk_text(&block->text).size);
}

/* At a line's end unless the line is long, so that a comment stays whole. */
static size_t cut(cut_state *state, list_block *block, const list_settings *settings, bool must_index) {
    text all = chunk_text(&block->text);
    size_t size = block->ends_list ? all.size : records_whole_size(all, 0);
    if (size > 0) {
        state->bytes[IS_INSIDE_LINE] = false;
    } else if (all.size > LIST_LINE_LIMIT + 1) {
        for (size = all.size - 1;
             size > 0 && !ends_word(all.data[size - 1], block->layout.reading.separator);)
            size--;
        if (size == 0 || (all.data[0] == '#' && !state->bytes[IS_INSIDE_LINE])) {
            error_fill(&block->fault, TILESIFT_BAD_INPUT, LIST_LONG_ENTRY);
            return 0;
        }
        state->bytes[IS_INSIDE_LINE] = true;
    }
    if (must_index)
        index_words(block, settings, size);
    return size;
}

static text unquote(record_splitter *self, text word) {
    (void)self;
    word = text_trim(word);
    bool is_quoted = word.size >= 2 && (word.data[0] == '"' || word.data[0] == '\'') &&
                     word.data[word.size - 1] == word.data[0];
    return is_quoted ? (text){word.data + 1, word.size - 2} : word;
}

static bool prepare(list_layout *layout, list_sample *sample, list_headings *headings,
                    tilesift_error *error) {
    (void)sample, (void)headings, (void)error;
    layout->counts_entries = true;
    return true;
}

const format words_format = {.description = "each word of a line",
                             .prepare = prepare,
                             .cut = cut,
                             .index = index_block,
                             .unescape = unquote};

/* A header with no rows is no list of words, and nor is one row with its numbers. */
static size_t count_separated_words(text line, char separator) {
    enum { MAX_ROW_WIDTH = 8, MAX_HEADINGS = 16 };
    size_t count = 0;
    size_t words = 0;
    bool names_words = false;
    bool names_more = false;
    for (text cell; text_next_item(&line, separator, &cell);) {
        if (count < MAX_ROW_WIDTH && cell_is_number(cell))
            return 0;
        count += cell.size > 0;
        words += cell_is_word(cell);
        names_words |= count <= MAX_HEADINGS && heading_rank(cell) > 0;
        names_more |= count <= MAX_HEADINGS && heading_is_for_notes(cell);
    }
    return words * 4 >= count * 3 && !(names_words && names_more && count <= MAX_HEADINGS) ? count : 0;
}

bool words_propose(const list_sample *whole, reading_choice *choice) {
    enum { MIN_WITH_COMMAS = 3, MIN_WITHOUT = 20 };
    list_sample sample = *whole;
    if (sample_given(whole)->format == FORMAT_WORDS)
        return choice_add_format(choice, whole, FORMAT_WORDS);
    text rest = sample.body;
    text line;
    text more;
    if (!next_content_line(&rest, &line))
        return false;
    bool is_sure = text_ends_with(line, ":");
    bool has_title = sample_has_open_top(whole) && count_words(line) < MIN_WITHOUT && count_words(line) > 1 &&
                     (is_sure || (cell_starts_with_capital(line) && cell_is_word(line) &&
                                  strcspn(line.data, TABLE_SEPARATORS "\r\n") >= line.size));
    if (has_title) {
        sample_pass(&sample, rest.data);
        if (!next_content_line(&rest, &line))
            return false;
    }
    if (next_content_line(&rest, &more))
        return false;
    reading chosen = sample_reading(&sample, FORMAT_WORDS);
    size_t count = 0;
    for (const char *separator = ",;|\t"; *separator != '\0' && chosen.separator == 0; separator++)
        if ((count = count_separated_words(line, *separator)) >=
            MIN_WITH_COMMAS + (*separator != ',' ? 1U : 0))
            chosen.separator = *separator;
    if (chosen.separator == 0 && count_separated_words(line, ' ') < MIN_WITHOUT)
        return false;
    choice_add(choice, &chosen);
    if (chosen.separator == ',' ? sample_is_named(whole, ".csv") && count <= MIN_WITH_COMMAS + 1
                                : chosen.separator != 0 && count < MIN_WITHOUT) {
        choice_ask(choice, sample_line_at(&sample, line.data), "is '%.*s' several words, or one row?",
                   TEXT_SHOWN(line));
        chosen.format = FORMAT_CSV;
        reading_set_column(&chosen, 0);
        choice_add(choice, &chosen);
    } else if (has_title && !is_sure) {
        choice_ask(choice, sample.lines_above, "is this a title above a line of words, or an entry?");
        choice_add_format(choice, whole, FORMAT_LINES);
    }
    return true;
}
