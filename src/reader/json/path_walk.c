#include "reader/json/path_walk.h"

#include "core/base/number.h"
#include "core/base/utf8.h"

enum { OFF_PATH = UINT16_MAX, MAX_RECORD_DEPTH = 64 };

typedef struct {
    json_scanner in;
    json_state state;
    json_findings *found;
    const char *start;
    text path;
    bool takes_keys;
    bool is_lines;
    indexed_row row; /* with the start and line of the present record */
    buffer key;
} walker;

static void add_row(walker *self, text entry) {
    if (__builtin_expect(entry.size > LIST_LINE_LIMIT, 0)) {
        error_fill(self->found->fault, TILESIFT_BAD_INPUT, LIST_LONG_ENTRY);
        self->in.problem = "";
    }
    self->row.start = (uint32_t)(entry.data - self->start);
    self->row.end = self->row.start + (uint32_t)entry.size;
    self->row.record_end = (uint32_t)(self->in.at - self->start);
    buffer_append(self->found->rows, &self->row, sizeof self->row);
}

static void begin_record(walker *self) {
    self->row.record_start = (uint32_t)(self->in.at - self->start);
    self->row.line = self->in.line_ends;
}

static void refuse(walker *self, const char *problem, const char *remedy) {
    const char *prefix = list_option_prefix(self->found->settings);
    if (self->in.problem == NULL)
        error_fill(self->found->fault, TILESIFT_BAD_INPUT,
                   "%s; %s %sfield, or take an object's keys with %sformat keys", problem, remedy, prefix,
                   prefix);
    self->in.problem = self->in.problem != NULL ? self->in.problem : "";
}

/* How much of the path leads to the member with this key, given what leads to its object. */
static inline size_t follow(walker *self, size_t path, text key, bool *is_exact) {
    text rest = text_from(self->path, path);
    if (__builtin_expect(self->in.had_escape, 0)) {
        self->key.size = 0;
        json_append_unescaped(&self->key, key);
        key = buffer_text(&self->key);
    }
    bool is_star = rest.size > 0 && rest.data[0] == '*' && (rest.size == 1 || rest.data[1] == '.');
    size_t size = is_star ? 1 : key.size;
    if (size > rest.size || size == 0 || (size < rest.size && rest.data[size] != '.'))
        return OFF_PATH;
    *is_exact = true;
    for (size_t i = 0; i < size && !is_star; i++) {
        if (key.data[i] != rest.data[i] && ascii_upper(key.data[i]) != ascii_upper(rest.data[i]))
            return OFF_PATH;
        *is_exact &= key.data[i] == rest.data[i];
    }
    return path + size + (size < rest.size);
}

static bool is_star_at(const walker *self, size_t path) {
    return path < self->path.size && self->path.data[path] == '*';
}

static void visit(walker *self, size_t path, unsigned depth);

static void visit_members(walker *self, size_t path, unsigned depth) {
    size_t rows_before = self->found->rows->size;
    bool has_exact = false;
    bool started = false;
    text key;
    text value;
    while (json_scanner_next_in(&self->in, &started, '}') && json_scanner_take_key(&self->in, &key)) {
        bool is_exact = false;
        size_t next = follow(self, path, key, &is_exact);
        if (next == OFF_PATH || (has_exact && !is_exact)) {
            json_scanner_take_value(&self->in, &value);
            if (path == self->path.size)
                add_row(self, key);
            continue;
        }
        /* Of a key that comes again, the last counts. */
        self->found->rows->size = is_star_at(self, path) ? self->found->rows->size : rows_before;
        has_exact = is_exact;
        visit(self, next, depth + 1);
    }
}

static void visit(walker *self, size_t path, unsigned depth) {
    int next = json_scanner_peek(&self->in);
    text value;
    if (depth == MAX_RECORD_DEPTH && (next == '[' || next == '{')) {
        json_scanner_fail(&self->in, "the entries are nested over 64 deep");
    } else if (next == '[') {
        for (bool started = false; json_scanner_next_in(&self->in, &started, ']');)
            visit(self, path, depth + 1);
    } else if (next == '{' && path == self->path.size && !self->takes_keys) {
        refuse(self, "an object stands where an entry should", "name one of its members with");
    } else if (next == '{') {
        visit_members(self, path, depth);
    } else if (json_scanner_take_value(&self->in, &value) && path == self->path.size && !self->takes_keys) {
        add_row(self, json_cell(value));
    }
}

static void visit_row(walker *self, uint64_t column) {
    bool started = false;
    text value;
    for (uint64_t number = 1; json_scanner_next_in(&self->in, &started, ']'); number++)
        if (json_scanner_take_value(&self->in, &value) && number == column)
            add_row(self, json_cell(value));
}

/* `column` is for an array that is a row of a table, and else 0. */
static void take_record(walker *self, size_t path, uint64_t column) {
    buffer *rows = self->found->rows;
    size_t first = BUFFER_COUNT(indexed_row, rows);
    begin_record(self);
    if (column > 0)
        visit_row(self, column);
    else
        visit(self, path, 0);
    if (self->in.at - self->start - self->row.record_start > JSON_MAX_RECORD_SIZE &&
        self->in.problem == NULL) {
        error_fill(self->found->fault, TILESIFT_BAD_INPUT, JSON_LONG_RECORD);
        self->in.problem = "";
    }
    /* A row of a table does not vanish for lack of its word. */
    if (BUFFER_COUNT(indexed_row, rows) == first && !self->takes_keys)
        add_row(self, (text){self->start + self->row.record_start, 0});
    for (size_t i = first; i < BUFFER_COUNT(indexed_row, rows); i++)
        BUFFER_ITEMS(indexed_row, rows)[i].record_end = (uint32_t)(self->in.at - self->start);
    if (column > 0 && !self->state.has_passed_header && self->found->layout->reading.has_header &&
        self->in.problem == NULL) {
        rows->size = first * sizeof(indexed_row);
        self->state.has_passed_header = true;
    }
}

static void take_value(walker *self, size_t path, bool may_be_record) {
    json_state *state = &self->state;
    int next = json_scanner_peek(&self->in);
    bool is_at_end = path == self->path.size;
    uint64_t column = 0;
    text value;
    if (path != OFF_PATH && may_be_record &&
        ((next == '{' && (!is_at_end || !self->takes_keys)) ||
         (next == '[' && number_parse(text_from(self->path, path), UINT16_MAX, &column) && column > 0))) {
        take_record(self, path, column);
    } else if ((next == '[' || (next == '{' && (!is_at_end || self->takes_keys))) &&
               state->depth < JSON_MAX_OUTER_DEPTH) {
        state->objects = (state->objects & ~(1U << state->depth)) | (uint32_t)(next == '{') << state->depth;
        state->paths[state->depth++] = (uint16_t)path;
        state->expects = JSON_EXPECTS_FIRST;
        self->in.at++;
        return;
    } else if (path == OFF_PATH) {
        json_scanner_take_value(&self->in, &value);
    } else if (self->found->layout->is_guessed && may_be_record && next != 'n' && next != '[' &&
               (next != '"' || !is_at_end)) {
        if (json_scanner_take_value(&self->in, &value))
            refuse(self,
                   is_at_end ? "this item is not a string, as those before it are"
                             : "this item is not an object, as those before it are",
                   "correct it, give a path to");
    } else {
        begin_record(self);
        visit(self, path, 0);
    }
    state->expects = JSON_EXPECTS_END;
}

/* The guess was that the object has one array. */
static void check_other_member(walker *self, text key) {
    json_scanner items = self->in;
    bool started = false;
    if (json_scanner_peek(&items) != '[' || !json_scanner_next_in(&items, &started, ']') ||
        !text_contains(text_of("\"[{"), (char)json_scanner_peek(&items))) {
        if (items.is_cut)
            self->in = items;
        return;
    }
    const list_layout *layout = self->found->layout;
    reading offered = READING_UNDECIDED;
    offer_examples examples = {0};
    text value;
    for (bool goes_on = true;
         goes_on && examples.count < EXAMPLE_COUNT && json_scanner_take_value(&items, &value);
         goes_on = json_scanner_next_in(&items, &started, ']'))
        examples_add(&examples, json_cell(value));
    offers_ask(self->found->fault, "the object has a second list, '%.*s'; which has the words?",
               TEXT_SHOWN(key));
    const char *inside = strchr(layout->reading.field, '.');
    const text firsts[] = {text_between(self->path.data, inside ? inside : text_end(self->path)), key,
                           text_of("*")};
    for (size_t i = 0; i < COUNT_OF(firsts); i++) {
        self->key.size = 0;
        buffer_printf(&self->key, "%.*s%s", (int)MIN(firsts[i].size, sizeof offered.field), firsts[i].data,
                      inside ? inside : "");
        reading_set_field(&offered, buffer_text(&self->key));
        offers_add(self->found->fault, self->found->settings, &offered,
                   i == 1 ? &examples : &layout->examples);
    }
    self->in.problem = "";
}

static void take_member(walker *self, size_t path) {
    text key;
    text value;
    bool is_exact = false;
    json_scanner_peek(&self->in);
    begin_record(self);
    if (!json_scanner_take_key(&self->in, &key))
        return;
    if (path == self->path.size) {
        if (json_scanner_take_value(&self->in, &value))
            add_row(self, key);
        self->state.expects = JSON_EXPECTS_END;
        return;
    }
    size_t next = path == OFF_PATH ? OFF_PATH : follow(self, path, key, &is_exact);
    if (next == OFF_PATH && self->state.depth == 1 && self->found->layout->is_guessed)
        check_other_member(self, key);
    if (self->in.problem == NULL)
        take_value(self, next, next < self->path.size && is_star_at(self, path));
}

/* Returns false at the end of the text. */
static bool step_at_top(walker *self) {
    uint32_t line = self->in.line_ends + self->state.has_value;
    /* Files that were joined may each have a byte-order mark. */
    while (json_scanner_peek(&self->in) == (uint8_t)UTF8_BOM[0] &&
           text_starts_with(text_between(self->in.at, self->in.end), UTF8_BOM))
        self->in.at += strlen(UTF8_BOM);
    int next = json_scanner_peek(&self->in);
    if (next < 0 ||
        (!self->in.is_final && self->in.end - self->in.at < (ptrdiff_t)strlen(UTF8_BOM) && next >= 0x80))
        return false;
    if ((next == '`' || next == '~') && self->found->layout->reading.is_fenced) {
        self->in.at = self->in.is_final ? self->in.end : self->in.at;
        return false;
    }
    if (self->state.has_value && self->found->layout->reading.format == FORMAT_JSON)
        return json_scanner_fail(&self->in, "the end of the file was expected, unless --format is jsonl");
    /* An empty line is a row with no entry, so that it is counted as skipped. */
    for (begin_record(self); self->is_lines && line < self->in.line_ends; line++)
        add_row(self, (text){self->in.at, 0});
    self->state.has_value = true;
    take_value(self, 0, self->is_lines);
    return true;
}

static void step_inside(walker *self) {
    json_state *state = &self->state;
    bool is_object = state->objects >> (state->depth - 1) & 1;
    int next = json_scanner_peek(&self->in);
    if (next == (is_object ? '}' : ']') && state->expects != JSON_EXPECTS_NEXT) {
        self->in.at++;
        state->depth--;
        state->expects = JSON_EXPECTS_END;
        return;
    }
    if (state->expects != JSON_EXPECTS_END && is_object)
        take_member(self, state->paths[state->depth - 1]);
    else if (state->expects != JSON_EXPECTS_END)
        take_value(self, state->paths[state->depth - 1], true);
    else if (next != ',')
        json_scanner_fail(&self->in, is_object ? "a comma or } was expected" : "a comma or ] was expected");
    if (state->expects == JSON_EXPECTS_END && self->in.problem == NULL && self->in.at < self->in.end &&
        *self->in.at == ',') {
        self->in.at++;
        state->expects = JSON_EXPECTS_NEXT;
    }
}

size_t json_walk(json_state *state, text json, bool is_final, json_findings *found) {
    const reading *chosen = &found->layout->reading;
    text whole = json;
    while (is_final && json.size > 0 && ascii_is_line_end(json.data[json.size - 1]))
        json.size--;
    walker self = {.in = json_scanner_over(json, is_final),
                   .state = *state,
                   .found = found,
                   .start = json.data,
                   .path = text_of(chosen->field),
                   .takes_keys = chosen->format == FORMAT_KEYS,
                   .is_lines = chosen->format == FORMAT_JSONL};
    size_t taken = 0;
    size_t rows_size = found->rows->size;
    found->line_ends = 0;
    /* A step that fails has changed neither the depth nor the containers below it. */
    json_state before = self.state;
    for (bool goes_on = true; goes_on;) {
        goes_on = self.state.depth == 0 ? step_at_top(&self) : (step_inside(&self), true);
        goes_on &= self.in.problem == NULL;
        if (goes_on) {
            taken = (size_t)(self.in.at - json.data);
            rows_size = found->rows->size;
            found->line_ends = self.in.line_ends;
            memcpy(&before, &self.state, offsetof(json_state, paths));
        }
    }
    *state = self.state;
    memcpy(state, &before, offsetof(json_state, paths));
    found->rows->size = rows_size;
    found->rows->failed |= self.key.failed;
    buffer_free(&self.key);
    if (self.in.problem == NULL || (self.in.is_cut && !is_final))
        return is_final ? whole.size : taken;
    found->line_ends = self.in.line_ends;
    if (self.in.is_cut)
        error_fill(found->fault, TILESIFT_BAD_INPUT, "the JSON is cut short; copy the file again");
    else if (self.in.problem[0] != '\0')
        error_fill(found->fault, TILESIFT_BAD_INPUT, "the JSON is not valid (%s); correct it",
                   self.in.problem);
    return taken;
}
