#include "engine/columns/catalog.h"

#include "core/base/names.h"
#include "io/text/unicode.h"

#define DEFAULT_COLUMNS "word,score,blanks,status"

#define COUNTED(name) 0,
_Static_assert(sizeof((char[]){COLUMN_TABLE(COUNTED)}) <= MAX_OWN_COLUMNS, "each has a bit");

/* The field as its list has it. */
static const kept_field *source_of(const column_catalog *self, const list_field *field) {
    return &(field->join > 0 ? &self->joined[field->join - 1] : self->kept)->items[field->number];
}

static column *find_headed(const column_catalog *self, text name) {
    size_t number = 0;
    for (size_t i = 0; i < self->field_count; i++)
        if (unicode_equals_ignore_case(name, text_of(self->fields[i].name)))
            return &self->fields[i];
    for (size_t i = 0; i < self->field_count && field_name_is_number(name, true, &number); i++)
        if (source_of(self, &self->fields[i].field)->number == number)
            return &self->fields[i];
    return NULL;
}

static column *find_field(const column_catalog *self, text name) {
    column *prefixed = find_headed(self, field_name_unprefixed(name));
    return prefixed != NULL ? prefixed : find_headed(self, name);
}

const column *built_in_column_named(text name) {
    const column *const *built_in = built_in_columns;
    while (*built_in != NULL && !text_equals_ignore_case(name, (*built_in)->name))
        built_in++;
    return *built_in;
}

static const column *find_own(const column_catalog *self, text name) {
    return self->leading != NULL && text_equals_ignore_case(name, self->leading->name)
               ? self->leading
               : built_in_column_named(name);
}

const column *catalog_find(const column_catalog *self, text name) {
    const column *own = find_own(self, name);
    for (size_t i = 0; own == NULL && i < self->shown_count; i++)
        if (self->shown[i].heading != NULL && self->shown[i].column->type == COLUMN_FIELD &&
            unicode_equals_ignore_case(name, text_of(self->shown[i].heading)))
            return self->shown[i].column;
    return own != NULL ? own : find_field(self, name);
}

static bool refuse_name(const column_catalog *self, text name, const char *kind, bool takes_built_in,
                        tilesift_error *error) {
    buffer names = {0};
    buffer_append_text(&names, buffer_text(&self->kept->all_headings));
    for (size_t i = self->kept->count; i < self->field_count; i++)
        buffer_append(&names, &self->fields[i].name, sizeof(const char *));
    for (const char *const *built_in = column_names; takes_built_in && *built_in != NULL; built_in++)
        buffer_append(&names, built_in, sizeof *built_in);
    buffer_append(&names, &(const char *){NULL}, sizeof(const char *));
    if (buffer_check(&names, error) &&
        names_choose(BUFFER_ITEMS(const char *, &names), name, kind, &(int){0}, error))
        error_argument(error, "unknown %s '%.*s'; give that field to --keep", kind, TEXT_SHOWN(name));
    buffer_free(&names);
    return false;
}

bool catalog_choose(const column_catalog *self, text name, const char *kind, const column **found,
                    tilesift_error *error) {
    if ((*found = catalog_find(self, name)) == NULL)
        return refuse_name(self, name, kind, true, error), false;
    catalog_note_use(self, *found, FIELD_IS_USED);
    return true;
}

bool catalog_choose_field(const column_catalog *self, text name, const char *kind, column **found,
                          tilesift_error *error) {
    if ((*found = find_field(self, name)) == NULL)
        refuse_name(self, name, kind, false, error);
    return *found != NULL;
}

void catalog_note_use(const column_catalog *self, const column *used, unsigned uses) {
    if (used->type == COLUMN_FIELD)
        self->fields[used - self->fields].field.uses |= uses | FIELD_IS_USED;
}

bool catalog_checks_input(const column_catalog *self) {
    bool checks = self->weight != NULL;
    for (const column *at = self->fields; at < self->fields + self->kept->count; at++)
        checks |= (at->field.uses & (FIELD_IS_TESTED | FIELD_IS_COUNTED)) ||
                  ((at->field.uses & FIELD_IS_TYPED) && at->field.type != CELLS_TEXT);
    return checks;
}

void catalog_warn_if_shadowed(const column_catalog *self, const column *found, const char *option) {
    if (found->type == COLUMN_FIELD)
        return;
    for (size_t i = 0; self->own != NULL && built_in_columns[i] != NULL; i++)
        if (built_in_columns[i] == found)
            self->own->options[i] = option;
    for (const column *at = self->fields + self->kept->count; at < self->fields + self->field_count; at++)
        if (text_equals_ignore_case(text_of(source_of(self, &at->field)->heading), found->name))
            monitor_notice(self->kept->monitor, HIDDEN_FIELD "%s for the field of %s", option, found->name,
                           at->name, at->field.list);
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

/* NULL if memory ran out. */
static const char *with_prefix(column_catalog *self, const char *prefix, const char *heading) {
    char *longer = arena_take(&self->headings, strlen(prefix) + strlen(heading) + 1);
    if (longer != NULL)
        stpcpy(stpcpy(longer, prefix), heading);
    return longer;
}

static bool head_fields(column_catalog *self, tilesift_error *error) {
    for (size_t i = 0; i < self->shown_count; i++) {
        report_column *at = &self->shown[i];
        const char *heading = at->column->name;
        while (at->column->type == COLUMN_FIELD && has_heading(self, heading))
            if ((heading = with_prefix(self, FIELD_PREFIX, heading)) == NULL)
                return error_memory(error);
        at->heading = heading;
    }
    return true;
}

/* Also by a field of the input that is not kept, so that a name means the same under any options. */
static bool is_name_taken(const column_catalog *self, text name) {
    bool is_taken = find_own(self, name) != NULL;
    const buffer *input = &self->kept->all_headings;
    for (size_t i = 0; i < BUFFER_COUNT(const char *, input); i++)
        is_taken |= unicode_equals_ignore_case(name, text_of(BUFFER_ITEMS(const char *, input)[i]));
    for (size_t i = 0; i < self->field_count; i++)
        is_taken |= unicode_equals_ignore_case(name, text_of(self->fields[i].name));
    return is_taken;
}

static bool add_fields(column_catalog *self, const kept_fields *list, size_t join, tilesift_error *error) {
    bool has_list_mark = join > 0 && self->list_mark != MARK_UNKNOWN;
    decimal_mark mark = has_list_mark ? self->list_mark : self->mark;
    bool takes_lone_commas = mark == MARK_UNKNOWN && join > 0 && list->has_semicolons;
    for (size_t i = 0; i < list->count; i++) {
        column added = kept_field_column;
        added.name = list->items[i].heading;
        added.field = (list_field){.join = join,
                                   .number = i,
                                   .list = list->path,
                                   .mark = takes_lone_commas ? MARK_LONE_COMMA : mark,
                                   .is_mark_doubted = join > 0 && !has_list_mark && !list->has_semicolons,
                                   .has_own_numbers = list->has_own_numbers,
                                   .has_grouped_text = list->items[i].has_grouped_text,
                                   .type = CELLS_TEXT};
        added.needs |= join > 0 ? NEEDS_KEYS : 0;
        while (join > 0 && is_name_taken(self, text_of(added.name)))
            if ((added.name = with_prefix(self, JOINED_PREFIX, added.name)) == NULL)
                return error_memory(error);
        self->fields[self->field_count++] = added;
    }
    return true;
}

static void show_field(column_catalog *self, const column *field) {
    if (!is_shown(self, field))
        self->shown[self->shown_count++] = (report_column){field, NULL};
    catalog_note_use(self, field, FIELD_IS_USED);
}

/* Returns whether the input has any at that place of --keep. */
static bool show_kept_at(column_catalog *self, size_t place) {
    bool any = false;
    for (size_t i = 0; i < self->kept->shown_count; i++) {
        if (self->kept->items[i].place == place) {
            show_field(self, &self->fields[i]);
            any = true;
        }
    }
    return any;
}

static bool show_kept_fields(column_catalog *self, bool shows_joined, tilesift_error *error) {
    const kept_fields *kept = self->kept;
    show_kept_at(self, 0);
    for (size_t i = kept->count; (shows_joined || kept->keeps_all) && i < self->field_count; i++)
        show_field(self, &self->fields[i]);
    text rest = kept->typed != NULL ? text_of(kept->typed) : (text){0};
    size_t place = 1;
    for (text name; text_next_item(&rest, ',', &name); place++) {
        column *joined = NULL;
        if (show_kept_at(self, place) || kept->keeps_all)
            continue;
        if (!catalog_choose_field(self, name, "field", &joined, error))
            return false;
        show_field(self, joined);
    }
    return true;
}

static bool list_fields(column_catalog *self, tilesift_error *error) {
    const kept_fields *kept = self->kept;
    size_t count = kept->count;
    for (size_t i = 0; i < self->join_count; i++)
        count += self->joined[i].count;
    self->field_count = self->shown_count = 0;
    self->fields = calloc(count + 1, sizeof *self->fields);
    self->shown = calloc(1 + MAX_NAMED_COLUMNS + count, sizeof *self->shown);
    if (self->fields == NULL || self->shown == NULL)
        return error_memory(error);
    for (size_t join = 0; join <= self->join_count; join++)
        if (!add_fields(self, join > 0 ? &self->joined[join - 1] : kept, join, error))
            return false;
    if (kept->weight == NULL)
        return true;
    column *weight = NULL;
    if (kept->count > 0 && kept->items[kept->count - 1].purpose == FOR_WEIGHT)
        weight = &self->fields[kept->count - 1];
    else if (!catalog_choose_field(self, text_trim(text_of(kept->weight)), "field", &weight, error))
        return false;
    catalog_note_use(self, self->weight = weight, FIELD_IS_COUNTED);
    return true;
}

bool catalog_init(column_catalog *self, const char *names, const column *leading, const kept_fields *kept,
                  tilesift_error *error) {
    self->leading = leading;
    self->kept = kept;
    if (!list_fields(self, error))
        return false;
    text rest = text_of(names != NULL ? names : DEFAULT_COLUMNS);
    for (text name; text_next_item(&rest, ',', &name);) {
        const column *found = NULL;
        if (self->shown_count == MAX_NAMED_COLUMNS)
            return error_argument(error, "--columns: a report can have %d columns; name fewer",
                                  MAX_NAMED_COLUMNS);
        if (!catalog_choose(self, name, "column", &found, error))
            return false;
        if (!self->shows_each_once || !is_shown(self, found))
            self->shown[self->shown_count++] =
                (report_column){found, found->type == COLUMN_FIELD ? NULL : found->name};
    }
    if (leading != NULL && !is_shown(self, leading)) {
        memmove(self->shown + 1, self->shown, self->shown_count++ * sizeof *self->shown);
        self->shown[0] = (report_column){leading, leading->name};
    }
    return show_kept_fields(self, names == NULL && kept->typed == NULL, error) && head_fields(self, error);
}

void catalog_free(column_catalog *self) {
    free(self->fields);
    free(self->shown);
    arena_free(&self->headings);
}
