#include "reader/code/finder.h"

#include "reader/code/word_string.h"

enum { LONGEST_ROW = 64, MANY_ARGUMENTS = 5 };

#define OPENERS "([{"
#define CLOSERS ")]}"
#define INTRODUCERS "return|default"
#define LIST_MAKERS "c|array|list|set|seq|vector|of|asList|newArrayList|newHashSet"

static code_bracket *innermost(string_finder *self) {
    return &self->brackets[self->depth % FINDER_DEPTH];
}

static code_bracket *enclosing(string_finder *self) {
    return &self->brackets[(self->depth + FINDER_DEPTH - 1) % FINDER_DEPTH];
}

static void set_name(code_name *self, text value) {
    value = text_first(value, sizeof self->bytes - 1);
    memcpy(self->bytes, value.data, value.size);
    self->bytes[value.size] = '\0';
}

static bool is_named(const code_name *self, const char *names) {
    return text_is_among(text_of(self->bytes), names);
}

static bool follows_mark(const string_finder *self, const char *marks) {
    return self->previous_mark != '\0' && strchr(marks, self->previous_mark) != NULL;
}

static bool follows_name(string_finder *self, const char *names) {
    return self->previous_kind == TOKEN_NAME && !self->follows_line_end &&
           is_named(&innermost(self)->last_name, names);
}

static bool is_introduced(string_finder *self) {
    const code_bracket *here = innermost(self);
    return here->is_introduced || here->label_mark == '=' || here->has_values;
}

/* What a list that started here would be called. */
static code_name name_here(string_finder *self) {
    const code_bracket *here = innermost(self);
    return here->label_mark != 0 || here->has_values                 ? here->label
           : here->kind != BRACKET_OTHER && here->name.bytes[0] != 0 ? here->name
           : here->last_name.bytes[0] != 0                           ? here->last_name
                                                                     : (code_name){"list"};
}

/* Whether brackets that open before `ahead` are one of several short items, and how many columns they have.
 */
static bool is_row(const string_finder *self, text ahead, bool is_first, size_t *columns) {
    size_t depth = 1;
    bool starts_column = true;
    for (size_t i = 0; i < LONGEST_ROW && depth > 0; i++) {
        code_token token = code_next_token(&ahead, self->is_sql);
        depth = depth + token_is_mark(&token, OPENERS) - token_is_mark(&token, CLOSERS);
        *columns += starts_column && depth > 0;
        starts_column = depth == 1 && token.mark == ',';
    }
    if (depth > 0 || !is_first)
        return depth == 0;
    code_token comma = code_next_token(&ahead, self->is_sql);
    code_token next = code_next_token(&ahead, self->is_sql);
    return comma.mark == ',' && !token_is_mark(&next, CLOSERS);
}

static bool starts_with_strings(text ahead, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (code_next_token(&ahead, false).kind != TOKEN_STRING)
            return false;
        code_token next = code_next_token(&ahead, false);
        if (next.mark != ',' && (i == 0 || i + 1 < count) && next.mark != '}')
            return false;
    }
    return true;
}

static bracket_kind classify(string_finder *self, char opener, text ahead) {
    const code_bracket *outer = innermost(self);
    bool follows_operand = (self->previous_kind == TOKEN_NAME && !follows_name(self, INTRODUCERS "|array")) ||
                           self->previous_kind == TOKEN_STRING ||
                           (follows_mark(self, ")]") && !self->follows_line_end);
    size_t columns = 0;
    if (outer->has_values && (follows_mark(self, ",") || is_named(&outer->last_name, "values"))) {
        is_row(self, ahead, false, &columns);
        return columns > 1 ? BRACKET_ROW : BRACKET_WRAPPER;
    }
    if (outer->is_inserting || is_named(&outer->last_name, "import|__all__") ||
        (opener == '[' && follows_operand && !self->follows_space))
        return BRACKET_OTHER;
    if (outer->kind == BRACKET_LIST && outer->label_mark == 0 &&
        is_row(self, ahead, outer->column == 0, &columns))
        return columns > 1 ? BRACKET_ROW : BRACKET_WRAPPER;
    if (opener == '[')
        return BRACKET_LIST;
    if (opener == '{')
        return (outer->label_mark != 0 && !follows_mark(self, ")")) || outer->kind == BRACKET_LIST ||
                       follows_mark(self, "]") || starts_with_strings(ahead, 1)
                   ? BRACKET_LIST
                   : BRACKET_OTHER;
    if (self->previous_kind == TOKEN_NAME &&
        (is_named(&outer->last_name, LIST_MAKERS) || text_ends_with(text_of(outer->last_name.bytes), "Of")) &&
        !is_named(&outer->last_name, "indexOf|lastIndexOf|valueOf|set"))
        return BRACKET_LIST;
    if (starts_with_strings(ahead, follows_operand ? MANY_ARGUMENTS : 1))
        return BRACKET_LIST;
    return follows_operand                              ? BRACKET_CALL
           : code_next_token(&ahead, false).mark == '(' ? BRACKET_LIST
                                                        : BRACKET_OTHER;
}

static void open_bracket(string_finder *self, char opener, text ahead) {
    code_bracket opened = {.kind = classify(self, opener, ahead), .opener = opener, .name = name_here(self)};
    opened.is_introduced = is_introduced(self) || self->previous_kind == TOKEN_END ||
                           (opener == '{' && opened.kind == BRACKET_LIST &&
                            self->previous_kind == TOKEN_NAME && starts_with_strings(ahead, MANY_ARGUMENTS));
    self->depth++;
    *innermost(self) = opened;
}

static void take_mark(string_finder *self, char mark, text *rest) {
    code_bracket *here = innermost(self);
    if (strchr(OPENERS, mark) != NULL) {
        open_bracket(self, mark, *rest);
    } else if (strchr(CLOSERS, mark) != NULL) {
        self->depth -= self->depth > 0;
    } else if (mark == ',' || mark == ';') {
        here->column++;
        here->label_mark = 0;
        here->has_values &= mark == ',';
        here->is_inserting &= mark == ',';
        here->kind = mark == ';' && here->opener == '{' && here->list == 0 ? BRACKET_OTHER : here->kind;
    } else if (mark == '=' || mark == ':') {
        /* In `words: string[] =`, the label is the first name. */
        here->label = here->label_mark == ':' && mark == '=' ? here->label : here->last_name;
        here->label_mark = mark;
    } else if (mark == '/' && follows_mark(self, "(=,")) {
        /* A regular expression may hold any quote or bracket. */
        code_find_closer(rest, &(code_closer){"/", false, true});
    }
}

static code_string take_name(string_finder *self, const code_token *token, text ahead) {
    code_bracket *here = innermost(self);
    if (self->follows_line_end && !follows_mark(self, "=:"))
        here->label_mark = 0;
    if (token_is_name(token, "into") && follows_name(self, "insert|ignore|replace")) {
        self->is_sql = here->is_inserting = true;
        here->has_values = false;
    } else if (here->is_inserting && token_is_name(token, "values")) {
        here->has_values = true;
        here->label = here->last_name;
        if (self->table_list == 0 || strcmp(self->table.bytes, here->label.bytes) != 0)
            self->table_list = ++self->lists;
        self->table = here->label;
    }
    bool is_introducer =
        token_is_name(token, "return") || (token_is_name(token, "default") && follows_name(self, "export"));
    /* A sentence, such as a definition of "return", has one name after another. */
    if (self->previous_kind == TOKEN_NAME && is_named(&here->label, INTRODUCERS) &&
        !follows_name(self, INTRODUCERS "|new"))
        here->label_mark = 0;
    set_name(&here->last_name, token->value);
    if (is_introducer && ahead.size > 0 && !ascii_is_line_end(ahead.data[0])) {
        here->label = here->last_name;
        here->label_mark = '=';
    }
    bool is_key = here->opener == '{' && follows_mark(self, "{,") && !ascii_is_digit(token->value.data[0]) &&
                  code_next_token(&ahead, false).mark == ':' &&
                  code_next_token(&ahead, false).kind == TOKEN_STRING;
    return (code_string){is_key ? ROLE_KEY : ROLE_NONE, token->value, .is_introduced = here->is_introduced};
}

static string_role role_of(string_finder *self, text ahead) {
    const code_bracket *here = innermost(self);
    const char *adjacent = ahead.data;
    code_token next = code_next_token(&ahead, self->is_sql);
    if (self->depth == 0)
        return ROLE_OTHER;
    bool starts_item = follows_mark(self, OPENERS ",");
    if (starts_item &&
        (token_is_mark(&next, ":=") || token_is_name(&next, "to") ||
         (next.mark == ']' && here->column == 0 && code_next_token(&ahead, false).mark == '=')))
        return ROLE_KEY;
    /* In text that is no code, what lies between two apostrophes is followed by more of a word. */
    if (here->list == 0 && next.kind == TOKEN_NAME && next.value.data == adjacent &&
        !token_is_name(&next, "s|sv"))
        return ROLE_OTHER;
    /* The items of some lists are numbered, as in `0 => "ox"`. */
    bool is_labelled = follows_mark(self, ":=");
    if (is_labelled && (here->kind != BRACKET_LIST || !ascii_is_digit(here->label.bytes[0])))
        return ROLE_VALUE;
    if (!starts_item && !is_labelled && (self->previous_kind != TOKEN_STRING || here->label_mark != 0))
        return ROLE_OTHER;
    static const string_role roles[] = {[BRACKET_OTHER] = ROLE_OTHER,
                                        [BRACKET_CALL] = ROLE_ARGUMENT,
                                        [BRACKET_LIST] = ROLE_ITEM,
                                        [BRACKET_ROW] = ROLE_CELL,
                                        [BRACKET_WRAPPER] = ROLE_ITEM};
    return roles[here->kind];
}

static uint64_t number_list(string_finder *self) {
    code_bracket *list = innermost(self)->kind == BRACKET_LIST ? innermost(self) : enclosing(self);
    if (list->has_values)
        return innermost(self)->list = self->table_list;
    list->list = list->list != 0 ? list->list : ++self->lists;
    return list->list;
}

static bool start_words(string_finder *self, code_token string, text after) {
    const code_bracket *here = innermost(self);
    bool is_split =
        here->kind == BRACKET_CALL && is_named(&enclosing(self)->last_name, "split|strsplit|fields|explode");
    bool is_placed = (follows_mark(self, "=(") &&
                      (here->kind == BRACKET_OTHER || here->kind == BRACKET_CALL || here->label_mark != 0)) ||
                     follows_name(self, INTRODUCERS) ||
                     (follows_mark(self, ":") && !self->follows_line_end) ||
                     (follows_mark(self, "\\") && here->label_mark != 0);
    /* In some languages, any string may have several lines. */
    if (is_placed && !string.is_closed) {
        string.closer.is_one_line = false;
        string.is_closed = code_find_closer(&after, &string.closer);
        string.value = text_between(string.value.data, after.data);
        after = text_from(after, string.is_closed);
    }
    const char *separators = self->may_go_on ? self->separators
                             : is_placed || is_split || string.is_word_array
                                 ? word_string_separators(&string, after, is_split)
                                 : NULL;
    if (separators == NULL)
        return false;
    if (!self->may_go_on) {
        self->words_name = name_here(self);
        self->words = (code_string){ROLE_ITEM, .list = ++self->lists,
                                    .is_introduced = is_introduced(self) || string.is_word_array};
    }
    self->separators = separators;
    self->closer = self->words.closer = string.closer;
    return true;
}

static code_string take_string(string_finder *self, const code_token *token, text *rest) {
    code_bracket *here = innermost(self);
    if (start_words(self, *token, *rest)) {
        *rest = text_between(token->value.data, text_end(*rest));
        return (code_string){0};
    }
    code_string found = {token->is_closed ? role_of(self, *rest) : ROLE_OTHER,
                         token->value,
                         token->closer,
                         &here->name,
                         .column = here->column,
                         .is_introduced = is_introduced(self)};
    if (!token->is_closed) {
        bool is_cut_by_line_end = token->value.size < rest->size;
        bool is_listed = here->kind == BRACKET_LIST
                             ? here->list != 0 || (follows_mark(self, "[") && !is_cut_by_line_end)
                             : here->kind == BRACKET_ROW || here->kind == BRACKET_WRAPPER;
        if (is_listed)
            self->problem = token->value.size > LIST_LINE_LIMIT ? "a string is longer than 64 KiB"
                                                                : "a string is not closed on its line";
        if (!is_cut_by_line_end)
            self->closer = token->closer;
        self->separators = NULL;
    } else if (found.role == ROLE_ITEM || found.role == ROLE_CELL) {
        found.list = number_list(self);
    } else if (found.role == ROLE_VALUE || found.role == ROLE_ARGUMENT) {
        found.name = found.role == ROLE_VALUE ? &here->label : &enclosing(self)->last_name;
    } else if (found.role == ROLE_KEY || here->is_inserting) {
        set_name(&here->last_name, token->value);
    }
    return found;
}

/* Goes on in a string of words, or in a long comment or string. */
static code_string take_inside(string_finder *self, text *rest, bool is_last) {
    code_string found = {0};
    text ahead = *rest;
    if (self->separators != NULL && !code_is_at_closer(*rest, &self->closer)) {
        found = self->words;
        found.name = &self->words_name;
        found.written = word_string_take(rest, self->separators, &self->closer);
        found.role = found.written.size > 0 ? ROLE_ITEM : ROLE_NONE;
        if (ahead.size - rest->size > LIST_LINE_LIMIT + 2)
            self->problem = "a word is longer than 64 KiB";
    } else if (self->separators != NULL || code_find_closer(&ahead, &self->closer)) {
        *rest = text_from(ahead, self->closer.bytes[0] == '\n' ? 0 : strlen(self->closer.bytes));
        self->may_go_on = self->separators != NULL;
        self->closer.bytes[0] = '\0';
    } else if (ahead.size > 0) {
        *rest = ahead;
        self->closer.bytes[0] = '\0';
    } else {
        /* The closer may lie across the window's end. */
        *rest = text_from(*rest, rest->size - (is_last ? 0 : sizeof self->closer.bytes));
    }
    return found;
}

static code_string take_token(string_finder *self, text *rest) {
    code_string found = {0};
    code_token token = code_take_token(rest, self->is_sql);
    if (token.kind == TOKEN_SPACE || token.kind == TOKEN_COMMENT) {
        self->follows_space = true;
        self->follows_line_end |= text_contains(token.value, '\n') || text_contains(token.value, '\r');
        if (token.kind == TOKEN_COMMENT && !token.is_closed) {
            self->closer = token.closer;
            self->separators = NULL;
            self->may_go_on = false;
        }
        return found;
    }
    if (token.kind == TOKEN_MARK)
        take_mark(self, token.mark, rest);
    else
        found = token.kind == TOKEN_NAME ? take_name(self, &token, *rest) : take_string(self, &token, rest);
    self->may_go_on &= token.mark == '+';
    self->previous_kind = token.kind;
    self->previous_mark = token.mark;
    self->follows_space = self->follows_line_end = false;
    return found;
}

/* Nearly all of a long list is one more plain string and a comma, which this takes in one step. */
static bool take_plain_item(string_finder *self, text *rest, code_string *found) {
    code_bracket *here = innermost(self);
    if (self->previous_mark != ',' || here->kind != BRACKET_LIST || here->list == 0)
        return false;
    const char *start = rest->data;
    const char *last = text_end(*rest) - 1;
    while (start < last && (uint8_t)*start <= ' ')
        start++;
    if (start == last || (*start != '"' && *start != '\''))
        return false;
    const char *end = start + 1;
    while (end < last && *end != *start && *end != '\\' && !ascii_is_line_end(*end))
        end++;
    if (end == last || *end != *start || end[1] != ',')
        return false;
    *found = (code_string){
        ROLE_ITEM,      text_between(start + 1, end), {{*start}, true, true}, &here->name, here->list,
        here->column++, here->is_introduced};
    *rest = text_between(end + 2, text_end(*rest));
    self->follows_space = self->follows_line_end = false;
    return true;
}

code_string finder_step(string_finder *self, text *rest, bool is_last) {
    text window = text_first(*rest, FINDER_WINDOW);
    code_string found;
    if (self->closer.bytes[0] != '\0')
        found = take_inside(self, &window, is_last && window.size == rest->size);
    else if (!take_plain_item(self, &window, &found))
        found = take_token(self, &window);
    for (; rest->data < window.data; *rest = text_from(*rest, 1)) {
        self->lines += rest->data[0] == '\r' || (rest->data[0] == '\n' && !self->follows_return);
        self->follows_return = rest->data[0] == '\r';
    }
    return found;
}

void finder_finish(string_finder *self) {
    if (self->closer.bytes[0] != '\0' && self->separators != NULL)
        self->problem = "the string is not closed, so the file may be cut short";
    for (size_t depth = 1; depth <= self->depth && depth < FINDER_DEPTH; depth++)
        if (self->brackets[depth].list != 0)
            self->problem = "the array is not closed, so the file may be cut short";
}
