/* Parsing a command line with getopt_long. */
#include "cli/command.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/names.h"

enum { OPERAND = 1, FIRST_LONG_OPTION = 256, MAX_OPTION_SIZE = 32 };

typedef struct {
    const option *options[MAX_OPTIONS];
    size_t count;
    struct option long_options[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 3];
} parser;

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
    char spelled[MAX_OPTIONS][MAX_OPTION_SIZE];
    const char *names[MAX_OPTIONS + 1] = {0};
    for (size_t i = 0; i < self->count; i++) {
        if (text_equals(text_from(typed, 2), text_of(self->options[i]->name)))
            return self->options[i];
        (void)snprintf(spelled[i], MAX_OPTION_SIZE, "--%s", self->options[i]->name);
        names[i] = spelled[i];
    }
    const char *nearest = names_nearest(names, typed);
    error_argument(error, "unknown option '%.*s'; %s%s%s", TEXT_SHOWN(typed),
                   nearest ? "did you mean '" : "see --help-all", nearest ? nearest : "",
                   nearest ? "'?" : "");
    return NULL;
}

static const option *find_short(const parser *self, int letter, tilesift_error *error) {
    for (size_t i = 0; i < self->count; i++)
        if (self->options[i]->letter == letter)
            return self->options[i];
    error_argument(error,
                   "unknown option '-%c'; see --help-all, or put -- before an operand that starts with -",
                   letter);
    return NULL;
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
    return arguments_store(given, found, optarg, error);
}

bool command_parse(const command *self, int count, char **words, arguments *given, tilesift_error *error) {
    parser table;
    parser_init(&table, self);
    if (!arguments_reserve(given, (size_t)count, error))
        return false;
    for (int code, at = 1; (code = getopt_long(count, words, table.letters, table.long_options, NULL)) != -1;
         at = optind) {
        if (code == OPERAND)
            given->operands[given->operand_count++] = optarg;
        else if (!take_option(&table, code, words[at], given, error))
            return false;
    }
    while (optind < count)
        given->operands[given->operand_count++] = words[optind++];
    given->help |= given->help_all;
    if (!given->help && given->operand_count < self->min_operands)
        return error_argument(error, "%s needs %s; see --help", self->name, self->operands);
    if (!given->help && given->operand_count > self->max_operands)
        return error_argument(error, "'%s' is one argument too many for %s; see --help",
                              given->operands[self->max_operands], self->name);
    return true;
}
