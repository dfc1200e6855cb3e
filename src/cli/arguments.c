/* Gathering the values of options, whether they come from a command line or from Python's keywords. */
#include "cli/command.h"

#include <limits.h>
#include <stdio.h>

#include "core/base/number.h"
#include "io/text/unicode.h"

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
        .bag_size = -1,
        .darts = TILESIFT_DARTS_RULES_INIT,
        .start = 501,
        .game = TILESIFT_GAME_RULES_INIT,
        .games = -1,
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
    return self->operands != NULL || error_memory(error);
}

static bool add_value(arguments *self, const char ***values, const char *value, tilesift_error *error) {
    if (*values == NULL && (*values = new_array(self)) == NULL)
        return error_memory(error);
    (*values)[strings_count(*values)] = value;
    return true;
}

static bool add_to_string(arguments *self, const char **values, char separator, const char *value,
                          tilesift_error *error) {
    if (*values == NULL) {
        *values = value;
        return true;
    }
    size_t size = strlen(*values) + sizeof separator + strlen(value) + 1;
    char *joined = arena_take(&self->arrays, size);
    if (joined == NULL)
        return error_memory(error);
    (void)snprintf(joined, size, "%s%c%s", *values, separator, value);
    *values = joined;
    return true;
}

static bool has_item(text items, text wanted) {
    for (text item; text_next_item(&items, ',', &item);)
        if (unicode_equals_ignore_case(item, wanted))
            return true;
    return false;
}

/* A column that an earlier --columns has named keeps its place. */
static bool add_columns(arguments *self, const char *value, tilesift_error *error) {
    const char **columns = &self->batch.columns;
    if (*columns == NULL)
        return add_to_string(self, columns, ',', value, error);
    text earlier = text_of(*columns);
    buffer all = {0};
    buffer_append_text(&all, earlier);
    for (text rest = text_of(value), name; text_next_item(&rest, ',', &name);) {
        if (!has_item(earlier, name)) {
            buffer_append_byte(&all, ',');
            buffer_append_text(&all, name);
        }
    }
    buffer_append_byte(&all, '\0');
    *columns = all.failed ? NULL : arena_copy(&self->arrays, buffer_text(&all));
    buffer_free(&all);
    return *columns != NULL || error_memory(error);
}

static bool store_pick(const option *found, const char **picked, const char *value, tilesift_error *error) {
    if (*picked != NULL && strcmp(*picked, value) != 0)
        return error_argument(error, "--%s is given twice, as '%.*s' and '%.*s'; give it once", found->name,
                              TEXT_SHOWN(text_of(*picked)), TEXT_SHOWN(text_of(value)));
    *picked = value;
    return true;
}

static bool store_number(const option *found, int *stored, const char *value, tilesift_error *error) {
    uint64_t number = 0;
    if (!number_parse(text_of(value), INT_MAX, &number))
        return error_argument(error, "--%s: '%s' is no good; give a whole number from 0 to %d", found->name,
                              value, INT_MAX);
    *stored = (int)number;
    return true;
}

/* An offer must work as it is shown, also for a field whose name has a bidirectional control. */
static bool restore_pasted_name(arguments *self, const char **value, tilesift_error *error) {
    char *copy = arena_copy(&self->arrays, (text){*value, strlen(*value) + 1});
    if (copy == NULL)
        return error_memory(error);
    message_restore_controls(copy);
    *value = copy;
    return true;
}

bool arguments_store(arguments *self, const option *found, const char *value, tilesift_error *error) {
    void *member = (char *)self + found->offset;
    switch (found->kind) {
    case OPTION_FLAG:
        *(bool *)member = true;
        break;
    case OPTION_NUMBER:
        return store_number(found, member, value, error);
    case OPTION_TEXT:
        *(const char **)member = value;
        break;
    case OPTION_PICK:
        return restore_pasted_name(self, &value, error) && store_pick(found, member, value, error);
    case OPTION_COMMAS:
        return restore_pasted_name(self, &value, error) &&
               (member == &self->batch.columns ? add_columns(self, value, error)
                                               : add_to_string(self, member, ',', value, error));
    case OPTION_LINES:
        return add_to_string(self, member, '\n', value, error);
    case OPTION_TEXTS:
        return add_value(self, member, value, error);
    }
    return true;
}
