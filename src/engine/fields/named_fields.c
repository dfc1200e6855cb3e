#include "engine/fields/named_fields.h"

typedef struct {
    buffer *names;
    const column *leading;
} name_list;

static bool is_built_in(name_list self, text name) {
    name = text_trim(name);
    return built_in_column_named(name) != NULL ||
           (self.leading != NULL && text_equals_ignore_case(name, self.leading->name));
}

static void add(name_list self, text name) {
    name = text_trim(name);
    buffer_append(self.names, &name, name.size > 0 ? sizeof name : 0);
}

static text items_of(const char *typed) {
    return typed != NULL ? text_of(typed) : (text){0};
}

static text before_last(text item, char sign) {
    const char *found = memrchr(item.data, sign, item.size);
    return found != NULL ? text_between(item.data, found) : item;
}

/* Returns whether there were any. */
static bool add_items(name_list self, const char *typed) {
    size_t size = self.names->size;
    for (text rest = items_of(typed), item; text_next_item(&rest, ',', &item);)
        if (!is_built_in(self, item))
            add(self, item);
    return self.names->size > size;
}

/* A heading may hold the very sign that ends a name, so each place where one could end is tried. */
void kept_fields_note_names(kept_fields *self, const tilesift_batch_options *options, const column *leading) {
    name_list names = {&self->named, leading};
    add_items(names, options->columns);
    if (add_items(names, options->by))
        add(names, text_of(options->by));
    for (text rest = items_of(options->sort), item; text_next_item(&rest, ',', &item);) {
        if (!is_built_in(names, before_last(item, ':'))) {
            add(names, before_last(item, ':'));
            add(names, item);
        }
    }
    for (text rest = items_of(options->type), item; text_next_item(&rest, ',', &item);)
        add(names, before_last(item, '='));
    for (const char *const *typed = options->where; *typed != NULL; typed++)
        for (const char *sign = strpbrk(*typed, CONDITION_SIGNS);
             sign != NULL && !is_built_in(names, text_between(*typed, sign));
             sign = strpbrk(sign + 1, CONDITION_SIGNS))
            add(names, text_between(*typed, sign));
}
