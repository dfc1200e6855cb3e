/* Gathering the values of options, whether they come from a command line or from Python's keywords. */
#include "cli/command.h"

#include <limits.h>
#include <stdio.h>

#include "core/base/number.h"

size_t command_options(const command *self, const option *listed[MAX_OPTIONS]) {
    size_t count = 0;
    for (size_t group = 0; group < MAX_OPTION_GROUPS && self->groups[group] != NULL; group++)
        for (const option *at = self->groups[group]->options; at->name != NULL && count < MAX_OPTIONS; at++)
            listed[count++] = at;
    return count;
}

arguments arguments_default(void) {
    return (arguments){
        .run = TILESIFT_RUN_OPTIONS_INIT,
        .rules = TILESIFT_SCORER_RULES_INIT,
        .batch = TILESIFT_BATCH_OPTIONS_INIT,
        .summary = TILESIFT_SUMMARY_OUTPUTS_INIT,
        .darts = TILESIFT_DARTS_RULES_INIT,
        .start = 501,
        .game = TILESIFT_GAME_RULES_INIT,
        .games = 1,
        .turn = -1,
    };
}

/* Room for every value that may come, and a NULL. */
static const char **new_array(arguments *self) {
    size_t size = (self->max_values + 1) * sizeof(const char *);
    void *array = arena_take(&self->arrays, size);
    return array != NULL ? memset(array, 0, size) : NULL;
}

bool arguments_reserve(arguments *self, size_t max_values, tilesift_error *error) {
    self->max_values = max_values;
    self->operands = new_array(self);
    self->overruled = new_array(self);
    return (self->operands != NULL && self->overruled != NULL) || error_memory(error);
}

static void note_overruled(arguments *self, const option *found) {
    const char **at = self->overruled;
    while (*at != NULL && *at != found->name)
        at++;
    *at = found->name;
}

static bool add_value(arguments *self, const char ***values, const char *value, tilesift_error *error) {
    if (*values == NULL && (*values = new_array(self)) == NULL)
        return error_memory(error);
    (*values)[strings_count(*values)] = value;
    return true;
}

static bool add_after_comma(arguments *self, const char **values, const char *value, tilesift_error *error) {
    size_t size = strlen(*values) + strlen(value) + sizeof ",";
    char *joined = arena_take(&self->arrays, size);
    if (joined == NULL)
        return error_memory(error);
    (void)snprintf(joined, size, "%s,%s", *values, value);
    *values = joined;
    return true;
}

bool arguments_store(arguments *self, const option *found, const char *value, tilesift_error *error) {
    void *member = (char *)self + found->offset;
    uint64_t number = 0;
    if (found->if_repeated == REPEAT_IS_REFUSED && *(const char **)member != NULL)
        return error_argument(error, "--%s is given twice; give it once, with commas between", found->name);
    if (found->if_repeated == LAST_COUNTS_WITH_WARNING && *(const char **)member != NULL)
        note_overruled(self, found);
    if (found->if_repeated == REPEATS_ADD_UP && *(const char **)member != NULL)
        return add_after_comma(self, member, value, error);
    if (found->kind == OPTION_TEXTS)
        return add_value(self, member, value, error);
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
