/* Parsing a command line with getopt_long. */
#include "cli/command.h"

#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/names.h"
#include "base/number.h"

enum { OPERAND = 1, FIRST_LONG_OPTION = 256, LONGEST_OPTION = 32 };

typedef struct {
    const option *options[MOST_OPTIONS];
    size_t count;
    size_t word_count; /* on the command line */
    struct option long_options[MOST_OPTIONS + 1];
    char letters[2 * MOST_OPTIONS + 3];
} parser;

size_t command_options(const command *self, const option *listed[MOST_OPTIONS]) {
    size_t count = 0;
    for (size_t group = 0; group < MOST_OPTION_GROUPS && self->groups[group] != NULL; group++)
        for (const option *at = self->groups[group]->options; at->name != NULL && count < MOST_OPTIONS; at++)
            listed[count++] = at;
    return count;
}

static void parser_init(parser *self, const command *chosen) {
    /* Operands come back in place, whatever POSIXLY_CORRECT says, and a missing value as ':'. */
    *self = (parser){.letters = "-:"};
    self->count = command_options(chosen, self->options);
    char *letter = self->letters + strlen(self->letters);
    for (size_t i = 0; i < self->count; i++) {
        const option *at = self->options[i];
        self->long_options[i] =
            (struct option){at->name, at->kind != OPTION_FLAG, NULL, FIRST_LONG_OPTION + (int)i};
        if (at->letter != 0)
            *letter++ = at->letter;
        if (at->letter != 0 && at->kind != OPTION_FLAG)
            *letter++ = ':';
    }
}

/* Unlike getopt_long, this takes no abbreviation, since a later option could make it ambiguous. */
static const option *find_long(const parser *self, const char *word, tilesift_error *error) {
    text typed = {word, strcspn(word, "=")};
    char spelled[MOST_OPTIONS][LONGEST_OPTION];
    const char *names[MOST_OPTIONS + 1] = {0};
    for (size_t i = 0; i < self->count; i++) {
        if (text_equals(text_from(typed, 2), text_of(self->options[i]->name)))
            return self->options[i];
        (void)snprintf(spelled[i], LONGEST_OPTION, "--%s", self->options[i]->name);
        names[i] = spelled[i];
    }
    const char *nearest = names_nearest(names, typed);
    error_argument(error, "unknown option '%.*s'; %s%s%s", TEXT_SHOWN(typed),
                   nearest ? "did you mean '" : "see --help", nearest ? nearest : "", nearest ? "'?" : "");
    return NULL;
}

static const option *find_short(const parser *self, int letter, tilesift_error *error) {
    for (size_t i = 0; i < self->count; i++)
        if (self->options[i]->letter == letter)
            return self->options[i];
    error_argument(error, "unknown option '-%c'; see --help, or put -- before an operand that starts with -",
                   letter);
    return NULL;
}

/* Room for a string from each word of the command line, and a NULL. */
static const char **new_array(const parser *self, arguments *given) {
    size_t size = (self->word_count + 1) * sizeof(const char *);
    void *array = arena_take(&given->arrays, size);
    return array != NULL ? memset(array, 0, size) : NULL;
}

static void note_overruled(const option *found, arguments *given) {
    const char **at = given->overruled;
    while (*at != NULL && *at != found->name)
        at++;
    *at = found->name;
}

static bool add_value(const parser *self, const char ***values, const char *value, arguments *given,
                      tilesift_error *error) {
    if (*values == NULL && (*values = new_array(self, given)) == NULL)
        return error_memory(error);
    (*values)[strings_count(*values)] = value;
    return true;
}

static bool store(const parser *self, const option *found, const char *value, arguments *given,
                  tilesift_error *error) {
    void *member = (char *)given + found->offset;
    uint64_t number = 0;
    if (found->if_repeated == REPEAT_IS_REFUSED && *(const char **)member != NULL)
        return error_argument(error, "--%s is given twice; give it once, with commas between", found->name);
    if (found->if_repeated == LAST_COUNTS_WITH_WARNING && *(const char **)member != NULL)
        note_overruled(found, given);
    if (found->kind == OPTION_TEXTS)
        return add_value(self, member, value, given, error);
    if (found->kind == OPTION_FLAG)
        *(bool *)member = true;
    else if (found->kind == OPTION_TEXT)
        *(const char **)member = value;
    else if (number_parse(text_of(value), INT_MAX, &number))
        *(int *)member = (int)number;
    else
        return error_argument(error, "--%s: '%s' is no good; give a whole number from 0 to %d", found->name,
                              value, INT_MAX);
    return true;
}

static bool take_option(const parser *self, int code, const char *word, arguments *given,
                        tilesift_error *error) {
    bool faulty = code == '?' || code == ':';
    const option *found = text_starts_with(text_of(word), "--")
                              ? find_long(self, word, error)
                              : find_short(self, faulty ? optopt : code, error);
    if (found == NULL)
        return false;
    if (faulty && found->kind == OPTION_FLAG)
        return error_argument(error, "--%s takes no value", found->name);
    if (faulty)
        return error_argument(error, "--%s needs a value: %s", found->name, found->value);
    return store(self, found, optarg, given, error);
}

bool command_parse(const command *self, int count, char **words, arguments *given, tilesift_error *error) {
    parser table;
    parser_init(&table, self);
    table.word_count = (size_t)count;
    given->operands = new_array(&table, given);
    given->overruled = new_array(&table, given);
    if (given->operands == NULL || given->overruled == NULL)
        return error_memory(error);
    for (int code, at = 1; (code = getopt_long(count, words, table.letters, table.long_options, NULL)) != -1;
         at = optind) {
        if (code == OPERAND)
            given->operands[given->operand_count++] = optarg;
        else if (!take_option(&table, code, words[at], given, error))
            return false;
    }
    while (optind < count)
        given->operands[given->operand_count++] = words[optind++];
    if (!given->help && given->operand_count < self->fewest_operands)
        return error_argument(error, "%s needs %s; see --help", self->name, self->operands);
    if (!given->help && given->operand_count > self->most_operands)
        return error_argument(error, "'%s' is one argument too many for %s; see --help",
                              given->operands[self->most_operands], self->name);
    return true;
}
