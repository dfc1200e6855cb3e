#include "engine/columns/catalog.h"

#include "core/base/names.h"
#include "io/text/unicode.h"

#define DEFAULT_COLUMNS "word,score,blanks,status"

static const column *find_field(const column_catalog *self, text name) {
    size_t number = 0;
    for (size_t i = 0; i < self->field_count; i++)
        if (unicode_equals_ignore_case(name, text_of(self->fields[i].name)))
            return &self->fields[i];
    for (size_t i = 0; i < self->field_count && field_name_is_number(name, true, &number); i++)
        if (self->kept->items[i].number == number)
            return &self->fields[i];
    return NULL;
}

const column *catalog_find(const column_catalog *self, text name) {
    if (self->leading != NULL && text_equals_ignore_case(name, self->leading->name))
        return self->leading;
    for (const column *const *built_in = built_in_columns; *built_in != NULL; built_in++)
        if (text_equals_ignore_case(name, (*built_in)->name))
            return *built_in;
    for (size_t i = 0; i < self->shown_count; i++)
        if (self->shown[i].heading != NULL &&
            unicode_equals_ignore_case(name, text_of(self->shown[i].heading)))
            return self->shown[i].column;
    const column *prefixed = find_field(self, field_name_unprefixed(name));
    return prefixed != NULL ? prefixed : find_field(self, name);
}

bool catalog_choose(const column_catalog *self, text name, const char *kind, const column **found,
                    tilesift_error *error) {
    *found = catalog_find(self, name);
    if (*found != NULL)
        return true;
    buffer names = {0};
    for (const char *const *built_in = column_names; *built_in != NULL; built_in++)
        buffer_append(&names, built_in, sizeof *built_in);
    for (size_t i = 0; i < self->field_count; i++)
        buffer_append(&names, &self->fields[i].name, sizeof(const char *));
    buffer_append(&names, &(const char *){NULL}, sizeof(const char *));
    int unused = 0;
    if (buffer_check(&names, error) &&
        !names_choose(BUFFER_ITEMS(const char *, &names), name, kind, &unused, error) &&
        names_nearest(BUFFER_ITEMS(const char *, &names), name) == NULL)
        error_argument(error, "%s (a field of the input must also be given to --keep)", error->message);
    buffer_free(&names);
    return false;
}

void catalog_warn_if_shadowed(const column_catalog *self, const column *found, const char *option) {
    for (const report_column *at = self->shown; at < self->shown + self->shown_count; at++)
        if (found->type != COLUMN_FIELD && at->column != found &&
            text_equals_ignore_case(text_of(at->heading), found->name))
            monitor_notice(self->kept->monitor,
                           "warning: %s %s means tilesift's own column; write " FIELD_PREFIX
                           "%s for the kept field",
                           option, found->name, found->name);
}

static bool is_shown(const column_catalog *self, const column *wanted) {
    for (size_t i = 0; i < self->shown_count; i++)
        if (self->shown[i].column == wanted)
            return true;
    return false;
}

/* In any case, since SQL and our own options take such names for the same. */
static bool has_heading(const column_catalog *self, const char *heading) {
    for (size_t i = 0; i < self->shown_count; i++)
        if (self->shown[i].heading != NULL &&
            unicode_equals_ignore_case(text_of(self->shown[i].heading), text_of(heading)))
            return true;
    return false;
}

static bool head_fields(column_catalog *self, tilesift_error *error) {
    for (size_t i = 0; i < self->shown_count; i++) {
        report_column *at = &self->shown[i];
        const char *heading = at->column->name;
        while (at->column->type == COLUMN_FIELD && has_heading(self, heading)) {
            char *longer = arena_take(&self->headings, sizeof FIELD_PREFIX + strlen(heading));
            if (longer == NULL)
                return error_memory(error);
            stpcpy(stpcpy(longer, FIELD_PREFIX), heading);
            heading = longer;
        }
        at->heading = heading;
    }
    return true;
}

bool catalog_init(column_catalog *self, const char *names, const column *leading, const kept_fields *kept,
                  tilesift_error *error) {
    self->leading = leading;
    self->kept = kept;
    self->field_count = self->shown_count = 0;
    self->fields = calloc(kept->count + 1, sizeof *self->fields);
    self->shown = calloc(1 + MAX_NAMED_COLUMNS + kept->count, sizeof *self->shown);
    if (self->fields == NULL || self->shown == NULL)
        return error_memory(error);
    for (size_t i = 0; i < kept->count; i++) {
        self->fields[i] = kept_field_column;
        self->fields[i].name = kept->items[i].heading;
        self->fields[i].field = i;
        self->field_count++;
    }
    text rest = text_of(names != NULL ? names : DEFAULT_COLUMNS);
    for (text name; text_next_item(&rest, ',', &name);) {
        const column *found = NULL;
        if (self->shown_count == MAX_NAMED_COLUMNS)
            return error_argument(error, "--columns: a report can have %d columns; name fewer",
                                  MAX_NAMED_COLUMNS);
        if (!catalog_choose(self, name, "column", &found, error))
            return false;
        self->shown[self->shown_count++] =
            (report_column){found, found->type == COLUMN_FIELD ? NULL : found->name};
    }
    if (leading != NULL && !is_shown(self, leading)) {
        memmove(self->shown + 1, self->shown, self->shown_count++ * sizeof *self->shown);
        self->shown[0] = (report_column){leading, leading->name};
    }
    for (size_t i = 0; i < kept->count; i++)
        if (!is_shown(self, &self->fields[i]))
            self->shown[self->shown_count++] = (report_column){&self->fields[i], NULL};
    return head_fields(self, error);
}

void catalog_free(column_catalog *self) {
    free(self->fields);
    free(self->shown);
    arena_free(&self->headings);
}
