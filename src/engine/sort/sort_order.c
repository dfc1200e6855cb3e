/* Reading --sort. */
#include "engine/sort/sort_keys.h"

static bool add_column(sort_order *self, const column_catalog *catalog, text typed, tilesift_error *error) {
    const char *colon = memrchr(typed.data, ':', typed.size);
    text direction = text_of("");
    /* A field's heading may have a colon of its own. */
    if (colon != NULL && catalog_find(catalog, typed) == NULL) {
        direction = text_trim(text_between(colon + 1, text_end(typed)));
        if (!text_is_among(direction, "asc|desc"))
            return error_argument(
                error, "--sort: '%.*s' is no good; write a column's name, and then perhaps :asc or :desc",
                TEXT_SHOWN(typed));
        typed = text_trim(text_between(typed.data, colon));
    }
    const column *found = NULL;
    if (!catalog_choose(catalog, typed, "sort order", &found, error))
        return false;
    catalog_warn_if_shadowed(catalog, found, "--sort");
    catalog_note_use(catalog, found, FIELD_IS_COUNTED);
    bool descends = text_equals_ignore_case(direction, "desc");
    found = found->sorts_as != NULL ? found->sorts_as : found;
    self->columns[self->count++] =
        (sort_column){found, direction.size > 0 ? descends : !found->sorts_lowest_first, descends};
    self->needs |= found->needs;
    return true;
}

bool sort_order_parse(sort_order *self, const tilesift_scorer *scorer, const column_catalog *catalog,
                      const char *typed, tilesift_error *error) {
    *self = (sort_order){.scorer = scorer};
    text rest = text_of(typed);
    for (text item; text_next_item(&rest, ',', &item);) {
        if (self->count == MAX_SORT_COLUMNS)
            return error_argument(error, "--sort: a report can be sorted by %d columns; name fewer",
                                  MAX_SORT_COLUMNS);
        if (!add_column(self, catalog, item, error))
            return false;
    }
    return true;
}

bool sort_order_ties_repeats(const sort_order *self, bool by_alphagram) {
    for (const sort_column *at = self->columns; at < self->columns + self->count; at++) {
        const column *by = at->column;
        bool ignores_order =
            !(by->needs & NEEDS_KEYS) || by == &alphagram_column || by == &combinations_column;
        if (by->type == COLUMN_FIELD || by == &line_column || by == &file_column ||
            (by_alphagram && !ignores_order))
            return false;
    }
    return true;
}
