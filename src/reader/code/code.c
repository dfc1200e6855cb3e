#include "reader/code/code.h"

#include <stdlib.h>

#include "reader/code/finder.h"

typedef struct {
    const list_layout *layout;
    const list_settings *settings;
    bool has_column;
    size_t column;
    string_finder finder;
    buffer held; /* the text, of which the first `taken` bytes are done with */
    size_t taken;
    bool has_all;
    buffer value;
    bool has_string;
    bool has_entry;
    uint64_t first_list;
    code_name first_name;
    offer_examples examples;
} code_parser;

static bool prepare(list_layout *layout, list_sample *sample, list_headings *headings,
                    tilesift_error *error) {
    (void)sample, (void)headings, (void)error;
    layout->counts_entries = true;
    return true;
}

static bool open_parser(const list_layout *layout, const list_settings *settings, void **state,
                        tilesift_error *error) {
    code_parser *self = *state = calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error);
    self->layout = layout;
    self->settings = settings;
    self->has_column = reading_has_column(&layout->reading, &self->column);
    self->finder.lines = layout->reading.skip > 0 ? (uint64_t)layout->reading.skip : 0;
    return true;
}

static void close_parser(void *state) {
    code_parser *self = state;
    if (self == NULL)
        return;
    buffer_free(&self->held);
    buffer_free(&self->value);
    free(self);
}

static bool is_wanted(const code_parser *self, const code_string *found) {
    if (found->name == NULL)
        return false;
    const char *field = self->layout->reading.field;
    bool is_listed = found->role == ROLE_ITEM || found->role == ROLE_CELL;
    if (self->has_column)
        return is_listed && (found->role == ROLE_CELL ? found->column : 0) == self->column;
    if (field[0] == '\0')
        return is_listed;
    return (is_listed || found->role == ROLE_VALUE || (found->role == ROLE_ARGUMENT && found->column == 0)) &&
           strcmp(found->name->bytes, field) == 0;
}

static bool ask_about_late_list(const code_parser *self, const code_string *found, tilesift_error *error) {
    offer_examples late = {0};
    examples_add(&late, buffer_text(&self->value));
    reading offered = self->layout->reading;
    offers_ask(error, CODE_SEVERAL_LISTS);
    if (strcmp(self->first_name.bytes, found->name->bytes) != 0) {
        reading_set_field(&offered, text_of(self->first_name.bytes));
        offers_add(error, self->settings, &offered, &self->examples);
        reading_set_field(&offered, text_of(found->name->bytes));
        offers_add(error, self->settings, &offered, &late);
    }
    offers_add(error, self->settings, &self->layout->reading, &self->examples);
    return false;
}

static bool take(code_parser *self, const code_string *found, list_block *block, uint64_t line,
                 tilesift_error *error) {
    self->value.size = 0;
    code_append_unescaped(&self->value, found->written, &found->closer);
    if (!buffer_check(&self->value, error))
        return false;
    if (self->value.size > LIST_LINE_LIMIT)
        return error_set(error, TILESIFT_BAD_INPUT, LIST_LONG_ENTRY);
    if (!self->has_entry) {
        self->has_entry = true;
        self->first_list = found->list;
        self->first_name = found->name != NULL ? *found->name : (code_name){0};
    }
    if (self->layout->is_guessed && (found->list != self->first_list || found->role == ROLE_CELL))
        return ask_about_late_list(self, found, error);
    examples_add(&self->examples, buffer_text(&self->value));
    list_block_add_entry(block, buffer_text(&self->value), line);
    return true;
}

static bool read_more(code_parser *self, text_supply input, tilesift_error *error) {
    buffer_consume(&self->held, self->taken);
    self->taken = 0;
    text piece;
    if (!input.next(input.context, &piece, &self->has_all, error))
        return false;
    buffer_append_text(&self->held, piece);
    return buffer_check(&self->held, error);
}

static bool check_use(const code_parser *self, tilesift_error *error) {
    const char *field = self->layout->reading.field;
    const char *prefix = list_option_prefix(self->settings);
    if (field[0] == '\0')
        return self->has_entry || !self->has_string ||
               error_set(error, TILESIFT_BAD_INPUT,
                         "the code has no list of strings; name a key with %sfield, or use %sextract", prefix,
                         prefix);
    return self->has_entry ||
           error_set(
               error, TILESIFT_BAD_INPUT,
               "the code has no list, key or column '%s' with strings; leave %sfield out to see what it has",
               field, prefix);
}

/* The entries before a fault in the input stay, though less can be seen after them. */
static void take_what_is_held(code_parser *self, list_block *block) {
    tilesift_error ignored;
    for (text rest = buffer_text(&self->held); rest.size > 0;) {
        uint64_t line = self->finder.lines + 1;
        code_string found = finder_step(&self->finder, &rest, true);
        if (rest.size == 0 || self->finder.problem != NULL ||
            (is_wanted(self, &found) && !take(self, &found, block, line, &ignored)))
            return;
    }
}

static bool fill(void *state, text_supply input, list_block *block, bool *has_ended, tilesift_error *error) {
    code_parser *self = state;
    while (!list_block_is_full(block)) {
        text rest = text_from(buffer_text(&self->held), self->taken);
        if (rest.size <= FINDER_WINDOW && !self->has_all) {
            if (read_more(self, input, error))
                continue;
            take_what_is_held(self, block);
            return false;
        }
        uint64_t line = self->finder.lines + 1;
        bool is_at_end = rest.size == 0;
        code_string found = {0};
        if (is_at_end)
            finder_finish(&self->finder);
        else
            found = finder_step(&self->finder, &rest, self->has_all);
        self->taken = self->held.size - rest.size;
        self->has_string |= found.role != ROLE_NONE;
        if (self->finder.problem != NULL)
            error_fill(error, TILESIFT_BAD_INPUT, "%s; correct it, or use %sformat lines",
                       self->finder.problem, list_option_prefix(self->settings));
        if (self->finder.problem != NULL ||
            (is_wanted(self, &found) && !take(self, &found, block, line, error))) {
            block->fault_line = line;
            return false;
        }
        if (is_at_end) {
            *has_ended = true;
            return check_use(self, error);
        }
    }
    return true;
}

static const format_parser parser = {open_parser, fill, close_parser};

const format code_format = {
    .description = "the strings of a list in source code", .prepare = prepare, .parser = &parser};
