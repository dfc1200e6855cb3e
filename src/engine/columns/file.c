/* The name of the list that an entry is from. */
#include "engine/columns/table.h"

static bool compute(const row_window *window, column_values *values) {
    text name = text_of(window->batch->file);
    name.data = arena_copy(&values->storage, name); /* for the padding */
    if (name.data == NULL)
        return false;
    for (size_t i = 0; i < window->count; i++)
        cell_set(values->text, i, name);
    memset(values->is_plain, text_is_plain_ascii(name), window->count);
    return true;
}

const column file_column = {.name = "file", .type = COLUMN_TEXT, .needs = NEEDS_BATCH, .compute = compute};
