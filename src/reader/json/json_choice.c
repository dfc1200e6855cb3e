/* Which of the shapes that lists have in JSON a sample has. It may end anywhere. */
#include <strings.h>

#include "core/base/number.h"
#include "reader/json/json.h"
#include "reader/json/path_walk.h"
#include "reader/table/columns.h"

enum { MIN_ITEMS = 5, MAX_RECORD_MEMBERS = 20 };

/* 0 if the array is empty, and -1 if the text ends. */
static int first_item(text array) {
    json_scanner in = json_scanner_over(array, false);
    bool started = false;
    return json_scanner_next_in(&in, &started, ']') ? json_scanner_peek(&in) : in.is_cut ? -1 : 0;
}

static bool is_list(text value) {
    return value.data[0] == '[' &&
           (first_item(value) < 0 || text_contains(text_of("\"[{"), (char)first_item(value)));
}

static size_t count_items(text array, size_t enough) {
    json_scanner in = json_scanner_over(array, false);
    size_t count = 0;
    text value;
    for (bool started = false;
         count < enough && json_scanner_next_in(&in, &started, ']') && json_scanner_take_value(&in, &value);)
        count++;
    return in.is_cut ? enough : count;
}

/* Takes a member whose value may be cut short. */
static bool next_member(json_scanner *in, bool *started, text *key, text *value) {
    *key = *value = text_of("");
    return json_scanner_next_in(in, started, '}') && json_scanner_take_key(in, key) &&
           json_scanner_peek(in) >= 0 && (json_scanner_take_value(in, value) || in->is_cut);
}

static bool ask_for_path(const list_sample *sample, list_format format, reading_choice *choice) {
    choice_ask(choice, 0, "which part of this JSON has the words?");
    json_offer_paths(sample, format, choice);
    return choice->count > 0 || choice_add_format(choice, sample, FORMAT_STRINGS);
}

/* An array stands as its first string if a known heading says that it has the words. */
static text cell_of(text key, text value) {
    if (value.data[0] == '[' && first_item(value) == '"' && heading_rank(key) > 0) {
        json_scanner in = json_scanner_over(text_from(value, 1), true);
        json_scanner_take_value(&in, &value);
    }
    return value.data[0] == '"' || cell_is_number(value) ? json_cell(value) : text_of("");
}

typedef struct {
    list_headings keys;
    grid cells;
    size_t long_lists;  /* among the values */
    size_t other_lists; /* likewise, but for those under a key such as "tags" */
    uint64_t objects;   /* a bit for each column that holds one */
} record_table;

/* `items` is at the first of the records, which are the items of an array or the members of an object unless
 * `closer` is 0. */
static void tabulate(record_table *self, json_scanner items, char closer) {
    const char *limit = items.at + LIST_SAMPLE_SIZE;
    for (int pass = 0; pass < 2; pass++) {
        json_scanner in = items;
        bool started = false;
        text key;
        for (text record;
             (in.at < limit || !started) && grid_row_count(&self->cells) < GRID_MAX_ROWS &&
             (closer == 0 ? json_scanner_peek(&in) >= 0 : json_scanner_next_in(&in, &started, closer)) &&
             (closer != '}' || json_scanner_take_key(&in, &key)) && json_scanner_take_value(&in, &record);) {
            text row[GRID_MAX_COLUMNS] = {0};
            json_scanner members = json_scanner_over(record, true);
            bool has_begun = false;
            for (text value;
                 record.data[0] == '{' && json_scanner_next_member(&members, &has_begun, &key, &value);) {
                size_t column = json_add_heading(&self->keys, key);
                if (column < GRID_MAX_COLUMNS) {
                    row[column] = cell_of(key, value);
                    self->objects |= (uint64_t)(value.data[0] == '{') << column;
                }
                if (pass == 0 && is_list(value)) {
                    self->long_lists += count_items(value, MIN_ITEMS) == MIN_ITEMS;
                    self->other_lists += first_item(value) == '"' && !heading_is_for_notes(key);
                }
            }
            for (size_t column = 0; pass == 1 && column < MIN(self->keys.count, GRID_MAX_COLUMNS); column++)
                grid_add_cell(&self->cells, row[column].data != NULL ? row[column] : text_of(""));
            if (pass == 1)
                grid_end_row(&self->cells, 1, text_of(""));
            started = true;
        }
        for (size_t column = 0; pass == 0 && column < self->keys.count; column++)
            grid_add_cell(&self->cells, headings_name(&self->keys, column));
        if (pass == 0)
            grid_end_row(&self->cells, 1, text_of(""));
        /* The grid points into the names, which must not move now. */
        if (self->keys.ends.failed || self->keys.count > MAX_KEPT_FIELDS)
            return;
    }
}

static void add_path(const list_sample *sample, list_format format, text outer, text inner,
                     reading_choice *choice) {
    buffer path = {0};
    json_append_unescaped(&path, outer);
    buffer_append_string(&path, outer.size > 0 && inner.size > 0 ? "." : "");
    buffer_append_text(&path, inner);
    reading chosen = sample_reading(sample, format);
    reading_set_field(&chosen, buffer_text(&path));
    choice->is_out_of_memory |= path.failed;
    choice_add(choice, &chosen);
    buffer_free(&path);
}

/* `outer` is the path to the records. */
static bool propose_records(const list_sample *sample, list_format format, json_scanner items, char closer,
                            text outer, reading_choice *choice) {
    record_table table = {0};
    reading_choice columns = {0};
    size_t column = 0;
    tabulate(&table, items, closer);
    columns_propose(&table.cells, (table_habits){.has_header = true}, sample, sample_reading(sample, format),
                    &columns);
    bool has_column = reading_has_column(&columns.items[0], &column);
    text name = has_column ? headings_name(&table.keys, column) : text_of("");
    grid_census census;
    grid_take_census(&table.cells, 1, &census);
    bool is_given = sample_given(sample)->field[0] != '\0';
    bool may_be_groups = table.long_lists * 2 > census.rows ||
                         (table.other_lists * 2 > census.rows && heading_rank(name) == 0);
    bool is_nested =
        column < GRID_MAX_COLUMNS && (table.objects >> column & 1) && census.columns[column].filled == 0;
    bool is_sure =
        heading_rank(name) == HEADING_SURE ||
        (columns.question[0] == '\0' && !may_be_groups && column < GRID_MAX_COLUMNS &&
         (census.columns[column].words * 2 > census.columns[column].filled || heading_rank(name) > 0));
    text rest = text_of(sample_given(sample)->field);
    text first_key;
    text_next_token(&rest, ".", &first_key);
    /* A path that no record has may lead to a member that comes after the sample. */
    if (is_given && name.size == 0 && headings_find(&table.keys, first_key) == FIELD_ABSENT &&
        !sample->is_whole && headings_find(&table.keys, text_of(sample_given(sample)->field)) == FIELD_ABSENT)
        choice_add_format(choice, sample, format);
    else if (is_given)
        add_path(sample, format, outer, name.size > 0 ? name : text_of(sample_given(sample)->field), choice);
    else if (is_sure && !is_nested && (columns.question[0] == '\0' || census.rows == 0))
        add_path(sample, format, outer, name, choice);
    else
        ask_for_path(sample, format, choice);
    choice->is_out_of_memory |= table.keys.ends.failed || table.cells.cells.failed || table.cells.rows.failed;
    headings_free(&table.keys);
    grid_free(&table.cells);
    return true;
}

/* Arrays as the rows of a table. Only those at the top may have a header. */
static bool propose_rows(const list_sample *sample, list_format format, json_scanner in, char closer,
                         text outer, reading_choice *choice) {
    grid cells = {0};
    bool started = false;
    for (text row;
         grid_row_count(&cells) < GRID_MAX_ROWS &&
         (closer == 0 ? json_scanner_peek(&in) >= 0 : json_scanner_next_in(&in, &started, closer)) &&
         json_scanner_take_value(&in, &row);
         grid_end_row(&cells, 1, text_of(""))) {
        json_scanner items = json_scanner_over(row, true);
        bool has_begun = false;
        for (text value; row.data[0] == '[' && json_scanner_next_in(&items, &has_begun, ']') &&
                         json_scanner_take_value(&items, &value);)
            grid_add_cell(&cells, cell_of(text_of(""), value));
    }
    reading_choice columns = {0};
    grid_census census;
    grid_take_census(&cells, 0, &census);
    columns_propose(&cells, (table_habits){.lacks_header_by_habit = true}, sample,
                    sample_reading(sample, FORMAT_SHEET), &columns);
    bool has_header = columns.items[0].has_header && outer.size == 0;
    size_t column = 0;
    for (; !reading_has_column(&columns.items[0], &(size_t){0}) && has_header && column < census.widest;
         column++)
        if (text_equals_ignore_case(grid_cell(&cells, 0, column), columns.items[0].field))
            reading_set_column(&columns.items[0], column);
    add_path(sample, format, outer, text_of(columns.items[0].field), choice);
    choice->items[0].has_header = has_header;
    if (sample_given(sample)->field[0] == '\0' && !has_header && census.widest > 1 &&
        (columns.question[0] != '\0' || !census_has_numbers(&census))) {
        choice_ask(choice, 0, "are these arrays the rows of a table, or groups of words?");
        add_path(sample, format, outer, text_of("2"), choice);
        choice_add_format(choice, sample, FORMAT_STRINGS);
    }
    choice->is_out_of_memory |= cells.cells.failed || cells.rows.failed;
    grid_free(&cells);
    return true;
}

static bool propose_items(const list_sample *sample, list_format format, text items, text outer,
                          reading_choice *choice) {
    json_scanner in = json_scanner_over(items, sample->is_whole);
    char closer = format == FORMAT_JSONL ? 0 : ']';
    json_scanner first = json_scanner_over(text_from(items, closer != 0), sample->is_whole);
    int kind = json_scanner_peek(&first);
    choice->needs_more |= (kind == '{' || kind == '[') && !json_scanner_skip_value(&first) && first.is_cut &&
                          items.size <= JSON_MAX_RECORD_SIZE;
    if (kind == '{' && first.problem == NULL)
        return propose_records(sample, format, in, closer, outer, choice);
    if (kind == '[' && first.problem == NULL)
        return propose_rows(sample, format, in, closer, outer, choice);
    /* A first record that is not valid gets its error from any path. */
    const char *field = sample_given(sample)->field;
    add_path(sample, format, outer, text_of(*field == '\0' && first.problem != NULL ? "word" : field),
             choice);
    return true;
}

typedef struct {
    size_t members;
    size_t scalars; /* and arrays of numbers */
    size_t records;
    size_t lists;
    size_t numbered;    /* members whose keys are numbers */
    size_t holds_lists; /* records that do */
    bool has_word;      /* a string under a known heading */
    bool has_wanted;    /* --field starts with a key */
    text list_key;
    text list;
    text first_records[2];
    bool names_record; /* with a known heading */
} object_census;

static object_census census_of(json_scanner *in, const char *field) {
    object_census self = {0};
    bool started = false;
    for (text key, value; next_member(in, &started, &key, &value); self.members++) {
        text rest = text_of(field);
        self.has_wanted |= key.size <= rest.size && (key.size == rest.size || field[key.size] == '.') &&
                           strncasecmp(field, key.data, key.size) == 0;
        self.numbered += cell_is_number(key);
        if (value.data[0] == '{') {
            if (self.records < 2)
                self.first_records[self.records] = value;
            self.records++;
            self.holds_lists += text_contains(value, '[');
            self.names_record |= self.members < MAX_RECORD_MEMBERS && heading_rank(key) > 0;
        } else if (is_list(value) || (self.members == 0 && value.data[0] == '[' && first_item(value) == 0 &&
                                      heading_rank(key) > 0)) {
            self.lists++;
            self.list_key = key;
            self.list = text_between(value.data, in->end);
        } else {
            self.scalars++;
            self.has_word |= self.members < MAX_RECORD_MEMBERS && value.data[0] == '"' &&
                             text_equals_ignore_case(key, "word");
        }
    }
    return self;
}

typedef struct {
    size_t count;
    size_t shared; /* keys of the first that the second has in the same place, or anywhere if few */
    bool is_numbered;
} shared_keys;

static shared_keys compare_keys(const text records[2]) {
    if (records[0].data == NULL)
        return (shared_keys){0};
    shared_keys self = {.is_numbered = true};
    json_scanner in = json_scanner_over(records[0], false);
    bool started = false;
    for (text key, value; self.count <= MAX_RECORD_MEMBERS && next_member(&in, &started, &key, &value);
         self.count++) {
        self.is_numbered &= cell_is_number(key) && value.data[0] != '{';
        self.shared += records[1].size > 0 && memmem(records[1].data, MIN(records[1].size, LIST_SAMPLE_SIZE),
                                                     key.data - 1, key.size + 2) != NULL;
    }
    self.is_numbered &= self.count > 0;
    return self;
}

static bool propose_columns(const list_sample *sample, reading_choice *choice) {
    json_scanner in = json_scanner_over(sample->body, true);
    json_scanner columns[GRID_MAX_COLUMNS];
    bool started[GRID_MAX_COLUMNS + 1] = {0};
    size_t count = 0;
    grid cells = {0};
    text key;
    text value;
    for (;
         count < GRID_MAX_COLUMNS && json_scanner_next_member(&in, &started[GRID_MAX_COLUMNS], &key, &value);
         count++) {
        columns[count] = json_scanner_over(value, true);
        grid_add_cell(&cells, key);
    }
    for (size_t row = 0; row < GRID_MAX_ROWS && count > 0; row++) {
        grid_end_row(&cells, 1, text_of(""));
        for (size_t i = 0; i < count; i++) {
            bool has_cell = columns[i].at < columns[i].end &&
                            json_scanner_next_member(&columns[i], &started[i], &key, &value);
            grid_add_cell(&cells, has_cell ? cell_of(text_of(""), value) : text_of(""));
        }
    }
    columns_propose(&cells, (table_habits){.has_header = true}, sample,
                    sample_reading(sample, FORMAT_COLUMNS), choice);
    for (size_t i = 0; i < choice->count; i++) {
        choice->items[i].skip = (int64_t)sample->lines_above;
        choice->items[i].has_header = false;
    }
    if (choice->question[0] != '\0')
        choice_ask(choice, 0, "which of these columns has the words?");
    choice->needs_more = !sample->is_whole && sample->body.size <= JSON_MAX_HELD_SIZE;
    choice->is_out_of_memory |= cells.cells.failed || cells.rows.failed;
    grid_free(&cells);
    return true;
}

static bool propose_members(const list_sample *sample, const object_census *found, reading_choice *choice) {
    shared_keys keys = compare_keys(found->first_records);
    bool has_only_records = found->records == found->members && found->records > 0;
    if (found->numbered == found->members && found->members > 0)
        return has_only_records ? propose_records(sample, FORMAT_JSON, json_scanner_over(sample->body, true),
                                                  '}', text_of("*"), choice)
                                : (add_path(sample, FORMAT_JSON, text_of("*"), text_of(""), choice), true);
    /* Records share a key, and groups of words do not. */
    bool are_records = has_only_records && (keys.shared > 0 || keys.count == 0) &&
                       keys.count <= MAX_RECORD_MEMBERS &&
                       (found->members > MAX_RECORD_MEMBERS || !found->names_record);
    if (are_records || found->scalars == found->members)
        return choice_add_format(choice, sample, FORMAT_KEYS);
    return ask_for_path(sample, FORMAT_JSON, choice);
}

static bool propose_object(const list_sample *sample, text json, reading_choice *choice) {
    const char *field = sample_given(sample)->field;
    json_scanner in = json_scanner_over(json, sample->is_whole);
    object_census found = census_of(&in, field);
    bool is_one_line = in.problem == NULL && in.line_ends == 0;
    int next = in.problem == NULL ? json_scanner_peek(&in) : -1;
    if (next == '{' || next == (uint8_t)'\xEF' ||
        (is_one_line && found.has_word && found.scalars == found.members &&
         found.members <= MAX_RECORD_MEMBERS))
        return propose_items(sample, FORMAT_JSONL, json, text_of(""), choice);
    if (in.problem != NULL && !(in.is_cut && !sample->is_whole))
        return choice_add_format(choice, sample, FORMAT_KEYS);
    shared_keys keys = compare_keys(found.first_records);
    if (found.records == found.members && keys.is_numbered && found.numbered < found.members &&
        strchr(field, '.') == NULL && (found.records == 1 || keys.shared == keys.count))
        return propose_columns(sample, choice);
    bool has_one_list =
        found.lists == 1 && (heading_rank(found.list_key) > 0 ||
                             (found.holds_lists == 0 && found.members <= MAX_RECORD_MEMBERS &&
                              (count_items(found.list, MIN_ITEMS) == MIN_ITEMS || *field != '\0')));
    /* It may be the first of JSON Lines, or have more lists. */
    choice->needs_more = !sample->is_whole && (in.is_cut || next < 0) && found.lists == 1 &&
                         heading_rank(found.list_key) == 0 && json.size <= JSON_MAX_RECORD_SIZE;
    if (*field != '\0' &&
        (found.has_wanted || *field == '*' || !has_one_list || first_item(found.list) == '"'))
        return choice_add_format(choice, sample, FORMAT_JSON);
    return has_one_list ? propose_items(sample, FORMAT_JSON, found.list, found.list_key, choice)
                        : propose_members(sample, &found, choice);
}

/* Broken JSON counts too, so that it gets an error. A list that starts with "[sic]" does not, nor an array in
 * source code. */
static bool looks_like_json(const list_sample *sample, text json) {
    if (!text_starts_with(json, "[") && !text_starts_with(json, "{"))
        return false;
    json_scanner in = json_scanner_over(json, sample->is_whole);
    bool is_valid = json_scanner_skip_value(&in)
                        ? json_scanner_peek(&in) < 0 || strchr("{[`~\xEF", *in.at) != NULL
                        : in.is_cut;
    if (is_valid || sample_is_named(sample, ".json"))
        return true;
    bool is_code =
        in.at < in.end && json.data[0] == '[' && in.problem != NULL && strchr("'/#]", *in.at) != NULL;
    return !is_code && text_contains(text_of("\"[{"), (char)first_item(json));
}

bool json_propose(const list_sample *sample, reading_choice *choice) {
    list_format given = sample_given(sample)->format;
    json_scanner in = json_scanner_over(sample->body, true);
    int first = json_scanner_peek(&in);
    text json = text_between(in.at, in.end);
    if (given == FORMAT_KEYS || (given != FORMAT_AUTO && first < 0))
        return choice_add_format(choice, sample, given == FORMAT_KEYS ? given : FORMAT_JSONL);
    if (given == FORMAT_COLUMNS)
        return propose_columns(sample, choice);
    /* Whole arrays get the name .jsonl too. */
    bool is_row = first == '[' && json.size > 1 && !ascii_is_line_end(json.data[1]) &&
                  !text_contains(text_of("{["), (char)first_item(json));
    if (given == FORMAT_JSONL || (given == FORMAT_AUTO && (first == '{' || first == '"' || is_row) &&
                                  (sample_is_named(sample, ".jsonl") || sample_is_named(sample, ".ndjson"))))
        return propose_items(sample, FORMAT_JSONL, json, text_of(""), choice);
    if (given == FORMAT_AUTO && !looks_like_json(sample, text_first(json, LIST_SAMPLE_SIZE)))
        return false;
    if (first == '{')
        return propose_object(sample, json, choice);
    in = json_scanner_over(text_first(json, LIST_SAMPLE_SIZE), true);
    bool is_one_of_many = first == '[' && json_scanner_skip_value(&in) && json_scanner_peek(&in) == '[';
    return first == '['
               ? propose_items(sample, is_one_of_many ? FORMAT_JSONL : FORMAT_JSON, json, text_of(""), choice)
               : choice_add_format(choice, sample, FORMAT_JSON);
}
