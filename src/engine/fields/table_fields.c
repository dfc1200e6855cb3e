#include "engine/fields/table_fields.h"

#include "io/arrow/restoring_stream.h"

static const tilesift_table *table_at(const reader_plan *plan, size_t list) {
    return arrow_table_named(plan->settings->tables, plan->input.paths[list]);
}

/* NULL unless the lists agree on it. */
static const arrow_type *find_type(const reader_plan *plan, const list_field *field) {
    const kept_field *kept = &plan->settings->kept->items[field->number];
    const arrow_type *first = NULL;
    for (size_t list = 0; list < plan->input.count && kept->search != FIND_IF_THERE; list++) {
        const tilesift_table *table = table_at(plan, list);
        if (table == NULL || kept->number >= table->row.child_count)
            return NULL;
        const arrow_type *type = &table->row.children[kept->number];
        first = first != NULL ? first : type;
        if (!arrow_type_equals(first, type) || strcmp(arrow_type_name(first), arrow_type_name(type)) != 0)
            return NULL;
    }
    return first;
}

void table_fields_give_types(column_catalog *columns, size_t join, const list_reader *reader) {
    for (size_t i = 0; i < columns->field_count; i++) {
        list_field *field = &columns->fields[i].field;
        const arrow_type *type = field->join == join ? find_type(&reader->plan, field) : NULL;
        if (type == NULL)
            continue;
        field->has_table_type = !field->is_type_given;
        type = arrow_type_decoded(type);
        if (!arrow_type_is_number(type))
            continue;
        /* --decimal-mark is for text. It would take the point of 1.234 to set off thousands. */
        field->mark = MARK_UNKNOWN;
        if (!field->is_type_given)
            field->type = type->meaning == MEANS_FLOAT || type->scale != 0 ? CELLS_REAL : CELLS_INTEGER;
        field->is_type_given = true;
    }
}

static bool compute_places(const row_window *window, column_values *values) {
    bool is_done = line_column.compute(window, values);
    for (size_t i = 0; i < window->count; i++)
        values->numbers[i] = row_place(window->batch->file_number, values->numbers[i] - 1);
    return is_done;
}

static const column place_column = {
    .name = "", .type = COLUMN_NUMBER, .needs = NEEDS_LINES, .compute = compute_places};

void table_fields_show_places(column_catalog *columns, const list_reader *reader, buffer *restored) {
    for (size_t place = 0; place < columns->shown_count; place++) {
        report_column *shown = &columns->shown[place];
        const list_field *field = &shown->column->field;
        if (shown->column->type != COLUMN_FIELD || field->join > 0 || !field->has_table_type)
            continue;
        restored_column added = {place, reader->plan.settings->kept->items[field->number].number};
        buffer_append(restored, &added, sizeof added);
        /* An option that names it will note its use again. */
        columns->fields[field->number].field.uses &= ~(unsigned)FIELD_IS_USED;
        shown->column = &place_column;
    }
}

bool table_fields_restore(const column_catalog *columns, const reader_plan *input, const buffer *restored,
                          struct ArrowArrayStream *stream, tilesift_error *error) {
    if (restored->size == 0 && !restored->failed)
        return true;
    kept_fields *kept = input->settings->kept;
    for (size_t i = 0; i < kept->count; i++)
        kept->items[i].is_unread =
            columns->fields[i].field.has_table_type && columns->fields[i].field.uses == 0;
    const tilesift_table **tables = restored->failed ? NULL : calloc(input->input.count, sizeof *tables);
    if (tables == NULL) {
        stream->release(stream);
        return error_memory(error);
    }
    for (size_t list = 0; list < input->input.count; list++)
        tables[list] = table_at(input, list);
    bool is_wrapped =
        restoring_stream_wrap(stream, tables, input->input.count, BUFFER_ITEMS(restored_column, restored),
                              BUFFER_COUNT(restored_column, restored), error);
    free(tables);
    return is_wrapped;
}
