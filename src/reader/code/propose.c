#include "reader/code/code.h"

#include <stdio.h>

#include "reader/code/finder.h"
#include "reader/model/cells.h"

enum { MAX_SERIES = 64, FEW_STRINGS = 3 };

/* The strings of a sample that play the same part under the same name. */
typedef struct {
    string_role role;
    code_name name;
    size_t column;
    size_t count;
    size_t words;
    uint64_t line; /* of the latest */
    char quote;
    bool defies_patterns; /* --extract takes one from a line, and undoes no escape */
} string_series;

typedef struct {
    string_series series[MAX_SERIES];
    size_t count;
    uint64_t first_list;
    uint64_t second_list_line; /* 0 if there is one list at most */
    size_t items;
    bool has_rows;
    bool has_records; /* whose keys come again, and so are not the words */
    bool is_code;
    bool is_judged;
} code_census;

static bool is_named_as_code(const list_sample *sample) {
    text extensions =
        text_of(".js .mjs .cjs .jsx .ts .tsx .py .c .h .cc .cpp .hpp .java .cs .go .rs .rb .php "
                ".swift .kt .lua .r .sql .dart .scala");
    for (text extension; text_next_word(&extensions, &extension);) {
        char name[8];
        (void)snprintf(name, sizeof name, "%.*s", TEXT_SHOWN(extension));
        if (sample_is_named(sample, name))
            return true;
    }
    return false;
}

static text line_before(text body, const char *place) {
    const char *start = place;
    while (start > body.data && !ascii_is_line_end(start[-1]))
        start--;
    return text_trim(text_between(start, place));
}

/* Whether a statement at `place` is only a later cell of a table, or an oddity far down a list of words. */
static bool is_amid_data(text body, const char *place) {
    text line = line_before(body, place);
    size_t spaces = 0;
    for (size_t i = 0; i < line.size && spaces < 3 && !text_contains(text_of("=<([{"), line.data[i]); i++) {
        if (text_contains(text_of("\t,;|"), line.data[i]))
            return true;
        spaces += line.data[i] == ' ';
    }
    size_t lines = 0;
    size_t words = 0;
    for (text above = text_between(body.data, place); text_next_line(&above, &line); lines++)
        words +=
            line.size > 0 && !text_contains(line, ' ') && cell_is_word(line) && !text_contains(line, ';');
    return words >= FEW_STRINGS && words * 2 > lines;
}

static string_series *find_series(code_census *self, const code_string *found) {
    string_series wanted = {.role = found->role, .quote = found->closer.bytes[0]};
    if (found->role == ROLE_CELL)
        wanted.column = found->column;
    else if (found->role != ROLE_KEY)
        wanted.name = *found->name;
    for (string_series *series = self->series; series < self->series + self->count; series++)
        if (series->role == wanted.role && series->column == wanted.column &&
            strcmp(series->name.bytes, wanted.name.bytes) == 0)
            return series;
    /* When there is no room, one that has not come again gives way. */
    for (size_t i = MAX_SERIES; self->count == MAX_SERIES && i-- > 0;)
        if (self->series[i].count == 1)
            return memcpy(&self->series[i], &wanted, sizeof wanted);
    return self->count == MAX_SERIES ? NULL : memcpy(&self->series[self->count++], &wanted, sizeof wanted);
}

/* Whether the pattern for its series would find it. `before` is its line, up to its quote. */
static bool suits_pattern(const code_string *found, text before) {
    if (found->role == ROLE_KEY)
        return before.size <= strlen("['") && !text_contains(before, '{');
    if (text_contains(found->written, '\\') || text_contains(found->written, found->closer.bytes[0]) ||
        !found->closer.is_one_line || before.size < 2)
        return false;
    size_t commas = 0;
    for (size_t i = before.size; found->role == ROLE_CELL && i-- > 0;) {
        if (text_contains(text_of("()[]{}"), before.data[i]))
            return text_contains(text_of("([{"), before.data[i]) && commas == found->column;
        commas += before.data[i] == ',';
    }
    return found->role == ROLE_VALUE && !ascii_is_letter(before.data[before.size - 2]);
}

static void count_string(code_census *self, const list_sample *sample, const code_string *found,
                         uint64_t line) {
    if (found->list != 0 && self->first_list == 0)
        self->first_list = found->list;
    if (found->list != 0 && found->list != self->first_list && self->second_list_line == 0)
        self->second_list_line = line;
    self->items += found->role == ROLE_ITEM;
    self->has_rows |= found->role == ROLE_CELL;
    string_series *series = find_series(self, found);
    if (series == NULL)
        return;
    series->count++;
    self->has_records |= found->role == ROLE_VALUE && series->count >= FEW_STRINGS;
    series->words += cell_is_word(found->written);
    series->defies_patterns =
        series->defies_patterns || series->line == line ||
        (found->role != ROLE_KEY && (!sample->is_whole || series->quote != found->closer.bytes[0])) ||
        !suits_pattern(found, line_before(sample->body, found->written.data));
    series->line = line;
}

static void take_census(code_census *self, const list_sample *sample) {
    string_finder finder = {.lines = sample->lines_above};
    bool is_named = is_named_as_code(sample);
    const char *statement = sample->body.data;
    for (text rest = sample->body;
         rest.size > 0 && finder.problem == NULL && (self->is_code || !self->is_judged);) {
        statement = finder.depth == 0 && finder.closer.bytes[0] == '\0' ? rest.data : statement;
        code_string found = finder_step(&finder, &rest, true);
        if (found.role == ROLE_NONE)
            continue;
        bool is_collected = found.role != ROLE_OTHER && found.role != ROLE_ARGUMENT;
        /* A string of many lines that are not words is surely no list of lines. */
        bool is_long = found.is_introduced && !found.closer.is_one_line && text_contains(found.written, '\n');
        if (!self->is_judged && (is_named ? is_collected || found.is_introduced || found.role == ROLE_ARGUMENT
                                          : (is_collected && found.is_introduced) || is_long)) {
            self->is_judged = true;
            self->is_code = is_named || !is_amid_data(sample->body, statement);
        }
        if (found.role != ROLE_OTHER && (found.role != ROLE_ARGUMENT || found.column == 0))
            count_string(self, sample, &found, finder.lines + 1);
    }
}

static bool is_plain_name(const char *name) {
    return name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789")] == '\0';
}

static void offer(reading_choice *choice, const list_sample *sample, const string_series *series) {
    char quote = series->quote;
    if (series->defies_patterns || !is_plain_name(series->name.bytes)) {
        reading offered = sample_reading(sample, FORMAT_STRINGS);
        reading_set_field(&offered, text_of(series->name.bytes));
        if (series->role == ROLE_CELL)
            reading_set_column(&offered, series->column);
        if (series->role != ROLE_KEY)
            choice_add(choice, &offered);
    } else if (series->role == ROLE_KEY) {
        choice_add_pattern(choice, sample,
                           "^\\s*\\[?(?|\"(.+?)\"|\\x27(.+?)\\x27|(\\w+)(?=:))\\]?\\s*(?::|=|to )");
    } else if (series->role == ROLE_CELL) {
        choice_add_pattern(choice, sample, "[([{](?:[^,()]*,){%zu}\\s*%c([^%c]*)", series->column, quote,
                           quote);
    } else {
        choice_add_pattern(choice, sample, "\\b%s\\W?\\s*[:=]>?\\s*%c([^%c]*)", series->name.bytes, quote,
                           quote);
    }
}

/* Most lists can be told from code without taking them apart. */
static bool may_be_code(const list_sample *sample) {
    static const char *const signs[] = {"=", "{", "<-", "%w", "return ", "default ", "INTO ", "into "};
    text first = {"", 0};
    text rest = sample->body;
    bool has_sign = next_content_line(&rest, &first) && text_contains(text_of("[(/"), first.data[0]);
    for (size_t i = 0; i < COUNT_OF(signs) && !has_sign; i++)
        has_sign = memmem(sample->body.data, sample->body.size, signs[i], strlen(signs[i])) != NULL;
    return has_sign && !sample_is_named(sample, ".csv") && !sample_is_named(sample, ".tsv");
}

/* Beside a list, other strings count only if there are about as many. */
static bool is_rival(const code_census *self, const string_series *series) {
    if (series->role == ROLE_KEY && self->has_records)
        return false;
    return series->role == ROLE_ITEM || series->role == ROLE_CELL ||
           (series->count >= (self->items > 0 ? FEW_STRINGS : 2) && series->count * 2 >= self->items);
}

static size_t likelihood(const string_series *series) {
    bool is_known = heading_rank(text_of(series->name.bytes)) > 0 && series->role == ROLE_VALUE;
    return series->role == ROLE_KEY ? 1 + series->words / 4 : 1 + series->words * (is_known ? 2 : 1);
}

static void offer_rivals(code_census *self, const list_sample *sample, reading_choice *choice) {
    while (choice->count < MAX_OFFERS - 1) {
        string_series *best = NULL;
        for (string_series *series = self->series; series < self->series + self->count; series++)
            if (series->role != ROLE_NONE && is_rival(self, series) &&
                (best == NULL || likelihood(series) > likelihood(best)))
                best = series;
        if (best == NULL)
            return;
        offer(choice, sample, best);
        best->role = ROLE_NONE;
    }
}

bool code_propose(const list_sample *sample, reading_choice *choice) {
    const reading *given = sample_given(sample);
    code_census census = {0};
    if (given->format != FORMAT_STRINGS && (is_named_as_code(sample) || may_be_code(sample)))
        take_census(&census, sample);
    if (given->format != FORMAT_STRINGS && !census.is_code)
        return false;
    bool has_objects = false;
    for (const string_series *series = census.series; series < census.series + census.count; series++)
        has_objects |= series->role != ROLE_ITEM && is_rival(&census, series);
    if (given->format == FORMAT_STRINGS || given->field[0] != '\0' ||
        (census.items > 0 && census.second_list_line == 0 && !has_objects))
        return choice_add_format(choice, sample, FORMAT_STRINGS);
    if (has_objects)
        choice_ask(choice, 0, "the code has %s; which hold the words?",
                   census.has_rows ? "rows with several columns" : "strings under keys or in calls");
    else if (census.items > 0)
        choice_ask(choice, census.second_list_line, CODE_SEVERAL_LISTS);
    else
        choice_ask(choice, 0,
                   "this is source code with no list of strings at its start; how is it to be read?");
    offer_rivals(&census, sample, choice);
    return choice_add_format(choice, sample,
                             census.first_list != 0 || !sample->is_whole ? FORMAT_STRINGS : FORMAT_LINES);
}
