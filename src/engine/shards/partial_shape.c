#include "engine/shards/partial_shape.h"

#include <limits.h>

#include "engine/shards/identity.h"
#include "engine/shards/partial_file.h"
#include "engine/summary/group_record.h"

/* These are stored, so they never change. */
static const char *const type_names[] = {[FIELD_NUMBER] = "number",
                                         [FIELD_INTEGER] = "integer",
                                         [FIELD_REAL] = "real",
                                         [FIELD_TEXT] = "text",
                                         [FIELD_DIGITS] = "digits"};
static const char *const mark_names[] = {[MARK_UNKNOWN] = "none",
                                         [MARK_LONE_COMMA] = "lone comma",
                                         [MARK_COMMA] = "comma",
                                         [MARK_POINT] = "point",
                                         [MARK_SPARE_COMMA] = "spare comma"};

static dom_value *describe_fields(const record_layout *layout) {
    dom_value *all = dom_new_array();
    for (const schema_field *field = layout->fields; field < layout->fields + layout->count; field++) {
        dom_value *one = dom_new_object();
        dom_put(&one, "heading", dom_new_string(text_of(field->name)));
        dom_put(&one, "type", dom_new_string(text_of(type_names[field->type])));
        dom_put(&one, "from_input", dom_new_boolean(field->is_from_input));
        dom_put(&one, "mark", dom_new_string(text_of(mark_names[field->mark])));
        dom_push(&all, one);
    }
    return all;
}

dom_value *partial_shape_describe(const tilesift_batch_options *options, const row_form *form) {
    /* Groups take none of a report's options of form. */
    const tilesift_batch_options *look = options->by == NULL ? options : &(tilesift_batch_options){0};
    const char *to = look->delimiter != NULL ? "csv" : dialect_name(&form->dialect);
    dom_value *self = dom_new_object();
    /* Keys and spellings compare only with those of the same release. */
    dom_put(&self, "release", dom_new_string(text_of(tilesift_version())));
    dom_put(&self, "by", identity_of_option(options->by));
    dom_put(&self, "sort", identity_of_option(options->sort));
    dom_put(&self, "top", options->top >= 0 ? dom_new_integer(options->top) : dom_new_null());
    dom_put(&self, "unique",
            identity_of_option(options->unique_by ? "alphagram"
                               : options->unique  ? "spelling"
                                                  : NULL));
    dom_put(&self, "to", dom_new_string(text_of(to)));
    dom_put(&self, "delimiter",
            look->delimiter ? dom_new_string(text_of(form->dialect.csv.delimiter)) : dom_new_null());
    dom_put(&self, "excel", dom_new_boolean(look->excel));
    dom_put(&self, "no_header", dom_new_boolean(look->no_header));
    dom_put(&self, "no_guard", dom_new_boolean(look->no_guard));
    dom_put(&self, "columns", identity_of_option(look->columns));
    dom_put(&self, "fields", describe_fields(&form->layout));
    return self;
}

const char *partial_shape_difference(const dom_value *first, const dom_value *second) {
    static const char *const members[][2] = {{"release", "another release"},
                                             {"by", "another --by"},
                                             {"sort", "another --sort"},
                                             {"top", "another --top"},
                                             {"unique", "another --unique or --unique-by"},
                                             {"to", "another --to"},
                                             {"columns", "other --columns"},
                                             {"fields", "other columns or types"}};
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (!dom_equals(dom_member(first, members[i][0]), dom_member(second, members[i][0])))
            return members[i][1];
    return dom_equals(first, second) ? NULL : "another --delimiter, --excel, --no-header or --no-guard";
}

static const char *string_at(const dom_value *object, const char *key) {
    return dom_text(dom_member(object, key)).data;
}

/* `count` if it is none of them. */
static size_t find_name(const char *const *names, size_t count, const char *name) {
    size_t place = 0;
    while (place < count && (name == NULL || strcmp(names[place], name) != 0))
        place++;
    return place;
}

static bool read_fields(row_form *form, const dom_value *fields) {
    for (size_t i = 0; i < dom_size(fields); i++) {
        const dom_value *field = dom_item(fields, i);
        size_t type = find_name(type_names, COUNT_OF(type_names), string_at(field, "type"));
        size_t mark = find_name(mark_names, COUNT_OF(mark_names), string_at(field, "mark"));
        if (string_at(field, "heading") == NULL || type == COUNT_OF(type_names) ||
            mark == COUNT_OF(mark_names))
            return false;
        row_form_add_field(form,
                           (schema_field){string_at(field, "heading"), (field_type)type,
                                          dom_is_true(dom_member(field, "from_input")), (decimal_mark)mark});
    }
    return dom_size(fields) > 0;
}

static bool ends_in_figures(const record_layout *layout) {
    bool has_them = layout->count > FIGURE_COUNT;
    for (size_t i = 1; has_them && i <= FIGURE_COUNT; i++)
        has_them = field_has_numbers(layout->fields[layout->count - i].type);
    return has_them;
}

bool partial_shape_read(partial_shape *self, const dom_value *described, const char *name,
                        tilesift_error *error) {
    int64_t top = dom_integer_or(dom_member(described, "top"), -1);
    tilesift_batch_options look = {.to = string_at(described, "to"),
                                   .delimiter = string_at(described, "delimiter"),
                                   .excel = dom_is_true(dom_member(described, "excel")),
                                   .no_header = dom_is_true(dom_member(described, "no_header")),
                                   .no_guard = dom_is_true(dom_member(described, "no_guard"))};
    *self = (partial_shape){.is_sorted = top >= 0 || string_at(described, "sort") != NULL,
                            .is_unique = string_at(described, "unique") != NULL,
                            .is_grouped = string_at(described, "by") != NULL,
                            .limit = top >= 0 ? (size_t)top : SIZE_MAX,
                            .has_own_delimiter = look.delimiter != NULL};
    if (top > INT_MAX || look.to == NULL || (self->is_sorted && self->is_grouped) ||
        !dialect_init(&self->form.dialect, &look, NULL, error) ||
        !read_fields(&self->form, dom_member(described, "fields")))
        return partial_is_damaged(name, error);
    return row_form_complete(&self->form, error) &&
           (!self->is_grouped || ends_in_figures(&self->form.layout) || partial_is_damaged(name, error));
}

bool partial_shape_check_output(const partial_shape *self, const char *path, tilesift_error *error) {
    const char *written = self->has_own_delimiter ? "csv" : dialect_name(&self->form.dialect);
    const char *wanted = NULL;
    if (!dialect_name_for_path(path, &wanted, error))
        return false;
    return wanted == NULL || strcmp(wanted, written) == 0 ||
           (self->has_own_delimiter && strcmp(wanted, "tsv") == 0) ||
           error_argument(error,
                          "%s: the name asks for %s, but the shards wrote %s; run them with --to %s, or name "
                          "the output otherwise",
                          path, wanted, written, wanted);
}
