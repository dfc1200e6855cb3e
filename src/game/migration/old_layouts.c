#include "game/migration/old_layouts.h"

#include "core/base/hash.h"
#include "core/base/number.h"
#include "core/base/text_set.h"
#include "core/base/utf8.h"
#include "io/json/scanner.h"
#include "io/tables/record.h"

enum {
    MAX_TITLE_ROWS = 8,
    MAX_HEADING_ROWS = 36,
    MAX_HEADERS = 3,
    MAX_FIELDS = 1000,
    MAX_SPACED_FIELDS = 32
};

typedef struct {
    const old_layout *layout;
    const old_list *list;
    old_entries *out;
    buffer unescaped;
    buffer decoded;
} splitting;

static bool is_comment(text line) {
    return text_starts_with(text_trim(line), "#");
}

static bool is_fence(text line) {
    return text_starts_with(text_trim(line), "```") || text_starts_with(text_trim(line), "~~~");
}

static bool holds_any(text content, const char *bytes) {
    while (*bytes != '\0' && !text_contains(content, *bytes))
        bytes++;
    return *bytes != '\0';
}

static text decode(splitting *self, text value) {
    if (self->list->fallback == NULL || text_is_utf8(value))
        return value;
    self->decoded.size = 0;
    for (const char *at = value.data; at < text_end(value); at++)
        buffer_append_text(&self->decoded,
                           (uint8_t)*at < 0x80
                               ? (text){at, 1}
                               : text_of(self->list->fallback->upper_half[(uint8_t)*at - 0x80]));
    return buffer_text(&self->decoded);
}

static void add_entry(splitting *self, text entry) {
    entry = text_trim(decode(self, text_trim(entry)));
    if (entry.size == 0 || (self->layout->is_fenced && is_fence(entry)))
        return;
    buffer_append_text(&self->out->bytes, entry);
    buffer_append_byte(&self->out->bytes, '\n');
    buffer_append(&self->out->sizes, &entry.size, sizeof entry.size);
}

/* Wherever `pair` comes, only its second byte is kept. */
static void add_unescaped(splitting *self, text entry, const char *pair) {
    if (!text_contains(entry, pair[0])) {
        add_entry(self, entry);
        return;
    }
    self->unescaped.size = 0;
    for (size_t i = 0; i < entry.size; i++) {
        i += text_starts_with(text_from(entry, i), pair);
        buffer_append_byte(&self->unescaped, entry.data[i]);
    }
    add_entry(self, buffer_text(&self->unescaped));
}

static text without_quotes(text value, const char *quotes) {
    bool is_quoted = value.size >= 2 && text_contains(text_of(quotes), value.data[0]) &&
                     text_end(value)[-1] == value.data[0];
    return is_quoted ? (text){value.data + 1, value.size - 2} : value;
}

static text stem_of(text line) {
    for (size_t at = 0; at < line.size; at++) {
        text rest = text_from(line, at);
        if ((rest.data[0] == '/' && at > 0 && rest.data[-1] != '\\') || rest.data[0] == '\t' ||
            (rest.data[0] == ' ' &&
             (at == 0 || (rest.size > 3 && rest.data[3] == ':') || text_starts_with(rest, " #"))))
            return text_first(line, at);
    }
    return line;
}

static text next_word(text *rest) {
    text word;
    text_next_word(rest, &word);
    return word;
}

static bool is_number_or_empty(text word) {
    bool has_digit = false;
    for (size_t i = 0; i < word.size; i++) {
        text rest = text_from(word, i);
        size_t wide_space = text_starts_with(rest, "\u00A0") ? 1 : text_starts_with(rest, "\u202F") ? 2 : 0;
        bool is_exponent = has_digit && ascii_upper(rest.data[0]) == 'E' && rest.size > 1;
        if (wide_space == 0 && !is_exponent && !text_contains(text_of("0123456789+-.,%:/()'$"), rest.data[0]))
            return false;
        has_digit |= ascii_is_digit(rest.data[0]);
        i += wide_space;
    }
    return has_digit || word.size == 0;
}

/* A phrase runs to the next number or tab, and need not have all the numbers before it. */
static text spaced_field_of(text line, size_t field, bool is_phrase) {
    text entry = next_word(&line);
    for (; field > 0 && entry.size > 0 && (!is_phrase || is_number_or_empty(entry)); field--)
        entry = next_word(&line);
    while (is_phrase && !text_starts_with(line, "\t") && !is_number_or_empty(next_word(&line)))
        entry = text_between(entry.data, line.data);
    return entry;
}

/* Empty cells, quotes and padding do not count. */
static uint64_t hash_row(text row, char separator) {
    uint64_t hash = 0;
    row = text_from(row, text_starts_with(row, UTF8_BOM) ? strlen(UTF8_BOM) : 0);
    field_end ending = FIELD_SEPARATED;
    for (uint64_t column = 0; ending == FIELD_SEPARATED; column++) {
        field cell;
        ending = field_next(&row, separator, &cell);
        if (text_trim(cell.content).size > 0)
            hash += hash_mix(hash_add(HASH_START + column, text_trim(cell.content)));
    }
    return hash;
}

/* A line, or a table's row of several. */
static bool next_record(const old_layout *layout, text *rest, text *record) {
    text all = *rest;
    if (!text_next_line(rest, record))
        return false;
    text row;
    if (layout->kind == OLD_TABLE && text_contains(*record, '"') && !is_comment(*record) &&
        record_next(&all, layout->separator, &row) != FIELD_UNCLOSED) {
        *rest = all;
        *record = row;
    }
    return true;
}

static void split_record(splitting *self, text record) {
    const old_layout *layout = self->layout;
    if (layout->kind == OLD_LINES) {
        add_entry(self, record);
    } else if (layout->kind == OLD_QUOTED_LINES) {
        text inside = without_quotes(text_trim(record), "\"");
        add_unescaped(self, inside, inside.size < text_trim(record).size ? "\"\"" : "\n");
    } else if (layout->kind == OLD_STEMS) {
        add_unescaped(self, stem_of(record), "\\/");
    } else if (layout->kind == OLD_SPACED || layout->kind == OLD_PHRASES) {
        add_entry(self, spaced_field_of(record, layout->field, layout->kind == OLD_PHRASES));
    } else if (layout->kind == OLD_COMMA_LINE) {
        for (text item; text_next_item(&record, ',', &item);)
            add_entry(self, without_quotes(item, "\"'"));
    } else if (layout->header == 0 || hash_row(record, layout->separator) != layout->header) {
        field cell = record_field(record, layout->separator, layout->field);
        if (cell.quoted)
            add_unescaped(self, cell.content, "\"\"");
        else
            add_entry(self, cell.content);
    }
}

static bool is_top_comment(text line) {
    return text_starts_with(text_trim(line), "/") || text_starts_with(text_trim(line), ";;;");
}

static bool is_plain_word(text value) {
    while (value.size > 0 && (ascii_is_letter(value.data[0]) || (uint8_t)value.data[0] >= 0x80))
        value = text_from(value, 1);
    return value.size == 0;
}

static bool has_heading(const old_list *list, char separator, text record) {
    const char *named = list->field;
    bool has_name = named != NULL && !ascii_is_digit(*named);
    const char separators[] = {'"', separator, '\0'};
    for (text cell; text_next_token(&record, separator ? separators : " \t", &cell);)
        if (has_name ? text_equals_ignore_case(text_trim(cell), named)
                     : text_is_among(text_trim(cell), "word|words|entry|term|ngram|lemma|wort|mot|palabra"))
            return true;
    return false;
}

/* What was skipped ended in a heading, the rule under one, or one of the first few lines but for a lone word.
 */
static void split_records(splitting *self) {
    text rest = self->list->content;
    old_entries *out = self->out;
    size_t rows = 0;
    size_t last_start = 0;
    bool follows_heading = false;
    for (text record; next_record(self->layout, &rest, &record);) {
        if (is_comment(record))
            continue;
        split_record(self, record);
        if (record.data - self->list->content.data > OLD_HEAD_SIZE || text_trim(record).size == 0)
            continue;
        rows = is_fence(record) && self->layout->is_fenced && rows <= MAX_TITLE_ROWS
                   ? 0
                   : rows + !is_top_comment(record);
        bool is_heading = (rows <= MAX_HEADING_ROWS || self->list->field != NULL) &&
                          has_heading(self->list, self->layout->separator, record);
        bool may_be_skipped = is_heading || (follows_heading && text_contains(record, '-')) ||
                              (rows <= MAX_TITLE_ROWS && !is_plain_word(text_trim(record)));
        follows_heading = is_heading;
        if (may_be_skipped && out->bytes.size > last_start) {
            last_start = out->bytes.size;
            buffer_append(&out->starts, &last_start, sizeof last_start);
        }
    }
}

/* What is between the quotes of a string, in JSON or in source code. */
static text string_value(splitting *self, text written) {
    buffer *value = &self->unescaped;
    value->size = 0;
    json_append_unescaped(value, decode(self, written));
    for (size_t i = 0; i < value->size; i++)
        value->data[i] = (char)(ascii_is_line_end(value->data[i]) ? '\1' : value->data[i]);
    return buffer_text(value);
}

static void add_json_value(splitting *self, text value) {
    if (text_starts_with(value, "\""))
        add_entry(self, string_value(self, without_quotes(value, "\"")));
    else if (!text_equals(value, text_of("null")))
        add_entry(self, value);
}

static json_scanner scanner_over(text json) {
    return (json_scanner){.at = json.data, .end = text_end(json), .is_final = true};
}

/* From the first line of the head that could start JSON; else empty. */
static text json_of(text content) {
    text rest = text_first(content, OLD_HEAD_SIZE);
    for (text line; text_next_line(&rest, &line);)
        if (holds_any(text_first(text_trim(line), 1), "[{\""))
            return text_between(text_trim(line).data, text_end(content));
    return text_first(content, 0);
}

/* Steps through the items of an array, or the values of JSON Lines. */
typedef struct {
    json_scanner scanner;
    bool is_array;
    bool started;
} json_items;

static json_items json_items_of(text content, old_kind kind) {
    json_scanner scanner = scanner_over(json_of(content));
    if (kind == OLD_JSON_INNER_ARRAY) {
        bool started = false;
        text array = text_of("");
        for (text key, value; json_scanner_next_member(&scanner, &started, &key, &value);)
            array = value.data[0] == '[' ? value : array;
        scanner = scanner_over(array);
    }
    return (json_items){scanner, json_scanner_peek(&scanner) == '[', false};
}

static bool json_items_next(json_items *self, text *item) {
    json_scanner *scanner = &self->scanner;
    if (json_scanner_peek(scanner) >= 0 &&
        text_starts_with(text_between(scanner->at, scanner->end), UTF8_BOM))
        scanner->at += strlen(UTF8_BOM);
    return (!self->is_array || json_scanner_next_in(scanner, &self->started, ']')) &&
           json_scanner_take_value(scanner, item);
}

/* The fields of records were the keys of the first. */
static void split_json_items(splitting *self) {
    json_items items = json_items_of(self->list->content, self->layout->kind);
    buffer wanted = {0};
    bool is_first = true;
    for (text item; json_items_next(&items, &item); is_first = false) {
        json_scanner members = scanner_over(item);
        bool started = false;
        size_t field = 0;
        text entry = item.data[0] == '{' ? text_of("") : item;
        for (text key, value;
             item.data[0] == '{' && json_scanner_next_member(&members, &started, &key, &value);) {
            key = string_value(self, key);
            if (is_first && field++ == self->layout->field)
                buffer_append_text(&wanted, key);
            entry = text_equals(key, buffer_text(&wanted)) ? value : entry;
        }
        add_json_value(self, entry);
    }
    self->out->bytes.failed |= wanted.failed;
    buffer_free(&wanted);
}

/* A key that is repeated counted once. */
static void split_json_keys(splitting *self) {
    json_scanner scanner = scanner_over(json_of(self->list->content));
    text_set seen = {0};
    bool started = false;
    for (text key, value; json_scanner_next_member(&scanner, &started, &key, &value);) {
        bool is_new = false;
        key = string_value(self, key);
        text_set_add(&seen, key, &is_new);
        if (is_new)
            add_entry(self, key);
    }
    self->out->bytes.failed |= seen.members.failed;
    text_set_free(&seen);
}

/* 0 if no comment or docstring starts the text. */
static size_t comment_size(text code) {
    text line = text_first(code, 0);
    if (code.data[0] == '#' || text_starts_with(code, "//"))
        text_next_line(&(text){code.data, code.size}, &line);
    text closer = text_starts_with(code, "/*") ? text_of("*/") : text_first(code, 3);
    if (!text_starts_with(code, "/*") && !text_is_among(closer, "\"\"\"|'''"))
        return line.size;
    const char *found = memmem(code.data + closer.size, code.size - closer.size, closer.data, closer.size);
    return found != NULL ? (size_t)(found - code.data) + closer.size : code.size;
}

/* With its quotes, if it is closed on its line. */
static size_t literal_size(text code) {
    size_t size = 1;
    while (size < code.size && code.data[size] != code.data[0] && !ascii_is_line_end(code.data[size]))
        size += code.data[size] == '\\' && size + 1 < code.size && !ascii_is_line_end(code.data[size + 1])
                    ? 2
                    : 1;
    return size + (size < code.size && code.data[size] == code.data[0]);
}

/* Every literal in an array. A bracket straight after a name is an index, and a brace a block unless it
 * follows =. */
static void split_literals(splitting *self) {
    text code = self->list->content;
    for (text rest = code, line; self->layout->is_fenced && text_next_line(&rest, &line);)
        if (is_fence(line) && code.data == self->list->content.data)
            code = rest;
    size_t depth = 0;
    const char *previous = "";
    for (size_t size = 0; code.size > 0; code = text_from(code, size)) {
        char mark = code.data[0];
        if ((size = comment_size(code)) > 0)
            continue;
        bool is_literal = mark == '"' || mark == '\'' || mark == '`';
        size = is_literal ? literal_size(code) : 1;
        if (is_literal && depth > 0)
            add_entry(self, string_value(self, without_quotes(text_first(code, size), "\"'`")));
        if (is_literal || ascii_is_blank(mark) || ascii_is_line_end(mark))
            continue;
        bool is_index =
            previous + 1 == code.data &&
            (ascii_is_letter(*previous) || ascii_is_digit(*previous) || *previous == ')' || *previous == ']');
        depth +=
            (mark == '[' && (depth > 0 || !is_index)) || (mark == '{' && (depth > 0 || *previous == '='));
        depth -= (mark == ']' || mark == '}') && depth > 0;
        previous = code.data;
    }
}

bool old_layout_split(const old_layout *layout, const old_list *list, old_entries *entries,
                      tilesift_error *error) {
    splitting self = {.layout = layout, .list = list, .out = entries};
    buffer_append(&entries->starts, &(size_t){0}, sizeof(size_t));
    if (layout->kind < OLD_JSON_ITEMS)
        split_records(&self);
    else if (layout->kind == OLD_LITERALS)
        split_literals(&self);
    else
        (layout->kind == OLD_JSON_KEYS ? split_json_keys : split_json_items)(&self);
    bool is_whole = buffer_check(&self.unescaped, error) && buffer_check(&self.decoded, error) &&
                    buffer_check(&entries->bytes, error) && buffer_check(&entries->sizes, error) &&
                    buffer_check(&entries->starts, error);
    buffer_free(&self.unescaped);
    buffer_free(&self.decoded);
    return is_whole;
}

void old_entries_free(old_entries *self) {
    buffer_free(&self->bytes);
    buffer_free(&self->sizes);
    buffer_free(&self->starts);
}

/* Unless a field was named, only numbers came before a phrase, and hardly two plain words before a word. */
static size_t count_spaced_fields(const old_list *list, old_kind kind, text line) {
    size_t count = 0;
    size_t plain = 0;
    for (text word; count < MAX_SPACED_FIELDS && text_next_word(&line, &word);) {
        count++;
        plain += is_plain_word(word);
        if (kind == OLD_PHRASES ? !is_number_or_empty(word) : plain == 2 && list->field == NULL)
            break;
    }
    return count;
}

/* How many fields a quarter of the head's rows have, or a table's header; at least 1. */
static size_t usual_width(const old_list *list, const old_layout *layout) {
    size_t rows_by_width[MAX_FIELDS + 1] = {0};
    size_t rows = 0;
    size_t least = 1;
    text rest = text_first(list->content, OLD_HEAD_SIZE);
    for (text record; next_record(layout, &rest, &record);) {
        size_t width = layout->separator != 0 ? record_count_fields(record, layout->separator)
                                              : count_spaced_fields(list, layout->kind, record);
        bool is_row = text_trim(record).size > 0 && !is_comment(record) &&
                      (layout->separator == ';' || !is_top_comment(record));
        rows_by_width[MIN(width, MAX_FIELDS)] += is_row;
        rows += is_row;
        if (layout->separator != 0 && rows <= MAX_HEADING_ROWS &&
            has_heading(list, layout->separator, record))
            least = MAX(least, width);
    }
    size_t width = MAX_FIELDS;
    for (size_t wider = 0; width > least && (wider += rows_by_width[width]) * 4 < MAX(rows, 1);)
        width--;
    return width;
}

static void propose_fields(const old_list *list, old_layout layout, size_t count, buffer *layouts) {
    uint64_t number = 0;
    if (list->field != NULL && number_parse(text_of(list->field), SIZE_MAX, &number) && number > 0)
        layout.field = (count = (size_t)number) - 1;
    for (; layout.field < count; layout.field++)
        buffer_append(layouts, &layout, sizeof layout);
}

/* Where files had been joined, 1.1 dropped the header each time that it came again. */
static void propose_table(const old_list *list, old_layout layout, buffer *layouts) {
    size_t usual = usual_width(list, &layout);
    propose_fields(list, layout, usual, layouts);
    uint64_t top[MAX_HEADING_ROWS];
    bool comes_again[MAX_HEADING_ROWS] = {0};
    size_t count = 0;
    size_t rows = 0;
    text rest = list->content;
    bool is_divided = text_contains(text_first(rest, OLD_HEAD_SIZE), layout.separator);
    for (text row; is_divided && next_record(&layout, &rest, &row);) {
        uint64_t hash =
            is_comment(row) || !text_contains(row, layout.separator) ? 0 : hash_row(row, layout.separator);
        size_t at = 0;
        while (at < count && top[at] != hash)
            at++;
        if (at < count)
            comes_again[at] = true;
        else if (hash != 0 && ++rows <= MAX_HEADING_ROWS &&
                 (rows <= MAX_TITLE_ROWS || has_heading(list, layout.separator, row)))
            top[count++] = hash;
    }
    for (size_t i = 0, headers = 0; i < count && headers < MAX_HEADERS; headers += comes_again[i++]) {
        layout.header = top[i];
        if (comes_again[i])
            propose_fields(list, layout, usual, layouts);
    }
}

static void propose_json(const old_list *list, old_layout layout, buffer *layouts) {
    json_items items = json_items_of(list->content, layout.kind);
    text first;
    if (!json_items_next(&items, &first))
        return;
    /* A large object that stands alone is no record. */
    if (!items.is_array && json_scanner_peek(&items.scanner) < 0 && first.size > OLD_HEAD_SIZE)
        return;
    json_scanner members = scanner_over(first);
    bool started = false;
    size_t count = first.data[0] != '{';
    for (text key, value; first.data[0] == '{' && count < MAX_FIELDS &&
                          json_scanner_next_member(&members, &started, &key, &value);)
        count++;
    propose_fields(list, layout, count, layouts);
}

/* What was surely not read as lines or rows. */
static bool is_unlined(text content, old_kind kind) {
    json_scanner scanner = scanner_over(content);
    if (json_scanner_peek(&scanner) == '[' || json_scanner_peek(&scanner) == '{') {
        scanner.at++;
        if (text_contains(text_of("\"[{"), (char)json_scanner_peek(&scanner)))
            return true;
    }
    text rest = text_first(content, 2 * (size_t)OLD_HEAD_SIZE);
    for (text line; kind != OLD_COMMA_LINE && text_next_line(&rest, &line);)
        if (line.size > OLD_HEAD_SIZE)
            return true;
    return false;
}

static bool may_fit(const old_list *list, const old_layout *layout) {
    /* Without one of its marks, a kind would give nothing, or no more than lines do. */
    static const struct {
        const char *formats;
        const char *marks;
    } kinds[] = {[OLD_LINES] = {"lines", ""},
                 [OLD_QUOTED_LINES] = {"auto", "\""},
                 [OLD_STEMS] = {"hunspell", "/ \t"},
                 [OLD_SPACED] = {"spaces", " \t"},
                 [OLD_PHRASES] = {"spaces", " \t"},
                 [OLD_TABLE] = {"csv|tsv", "\""},
                 [OLD_TABLE_WITH_BARE_QUOTES] = {"csv|tsv", "\""},
                 [OLD_COMMA_LINE] = {"auto", ","},
                 [OLD_JSON_ITEMS] = {"json|jsonl", "[{\""},
                 [OLD_JSON_INNER_ARRAY] = {"json", "{"},
                 [OLD_JSON_KEYS] = {"json", "{"},
                 [OLD_LITERALS] = {"strings", "[{"}};
    if (list->format != NULL && !text_is_among(text_of(list->format), "auto"))
        return text_is_among(text_of(list->format), kinds[layout->kind].formats);
    if (layout->kind < OLD_JSON_ITEMS && is_unlined(list->content, layout->kind))
        return false;
    return layout->kind == OLD_LINES || holds_any(list->content, kinds[layout->kind].marks) ||
           (layout->kind == OLD_TABLE && text_contains(list->content, layout->separator));
}

static void propose(const old_list *list, old_layout layout, buffer *layouts) {
    if (!may_fit(list, &layout))
        return;
    if (layout.separator != 0)
        propose_table(list, layout, layouts);
    else if (layout.kind == OLD_SPACED || layout.kind == OLD_PHRASES)
        propose_fields(list, layout, usual_width(list, &layout), layouts);
    else if (layout.kind == OLD_JSON_ITEMS || layout.kind == OLD_JSON_INNER_ARRAY)
        propose_json(list, layout, layouts);
    else
        buffer_append(layouts, &layout, sizeof layout);
}

void old_layouts_propose(const old_list *list, buffer *layouts) {
    char separators[] = ",\t;|\0";
    bool has_fence = false;
    text rest = text_first(list->content, OLD_HEAD_SIZE);
    for (text line; text_next_line(&rest, &line);) {
        has_fence |= is_fence(line);
        if (!text_contains(text_of(separators), record_declared_separator(line)) && separators[4] == '\0')
            separators[4] = record_declared_separator(line);
    }
    for (int is_fenced = has_fence; is_fenced >= 0; is_fenced--) {
        for (old_kind kind = OLD_LINES; kind <= OLD_LITERALS; kind++) {
            for (const char *at = separators; kind == OLD_TABLE && *at != '\0'; at++)
                propose(list, (old_layout){kind, *at, is_fenced, 0, 0}, layouts);
            if (kind != OLD_TABLE)
                propose(list,
                        (old_layout){kind, kind == OLD_TABLE_WITH_BARE_QUOTES ? '\t' : '\0', is_fenced, 0, 0},
                        layouts);
        }
    }
}
