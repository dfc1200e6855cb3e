/* Finding a frame's words. Its columns of text are weighed as those of any table are. */
#include "core/base/number.h"
#include "io/arrow/cell_text.h"
#include "reader/frame/frame.h"
#include "reader/table/columns.h"

typedef struct {
    size_t columns[GRID_MAX_COLUMNS]; /* of the table, by the grid's */
    size_t count;
    grid cells;
} text_columns;

/* One with only nulls may be the words of an empty frame. */
static bool may_hold_text(const arrow_type *column) {
    arrow_layout layout = arrow_type_decoded(column)->layout;
    return layout == LAYOUT_BYTES || layout == LAYOUT_VIEWS || layout == LAYOUT_NULLS;
}

static void list_text_columns(text_columns *self, const arrow_type *row, bool takes_any) {
    for (size_t column = 0; column < row->child_count; column++) {
        if (!takes_any && !may_hold_text(&row->children[column]))
            continue;
        if (self->count < GRID_MAX_COLUMNS)
            self->columns[self->count++] = column;
        else if (heading_rank(text_of(arrow_type_name(&row->children[column]))) >
                 heading_rank(text_of(arrow_type_name(&row->children[self->columns[self->count - 1]]))))
            self->columns[self->count - 1] = column;
    }
}

static void fill_grid(text_columns *self, const tilesift_table *table) {
    enum { MAX_WEIGHED_SIZE = 200 };
    /* A header with no text would be left out. */
    for (size_t i = 0; i < self->count; i++) {
        text name = text_of(arrow_type_name(&table->row.children[self->columns[i]]));
        grid_add_cell(&self->cells, heading_rank(name) > 0 ? name : text_of("?"));
    }
    grid_end_row(&self->cells, 1, text_of(""));
    for (size_t row = 0, batch = 0; row < MIN(table->row_count, GRID_MAX_ROWS); row++) {
        batch = arrow_table_find_batch(table, row, batch);
        for (size_t i = 0; i < self->count; i++) {
            arrow_cell cell = arrow_table_cell(table, batch, row, self->columns[i]);
            text value = arrow_cell_decode(&cell) ? text_shortened(arrow_cell_bytes(cell), MAX_WEIGHED_SIZE)
                                                  : text_of("");
            grid_add_cell(&self->cells, text_is_utf8(value) ? value : text_of(""));
        }
        grid_end_row(&self->cells, row + 2, text_of(""));
    }
}

static bool ask(const text_columns *self, const list_sample *sample, const list_headings *headings,
                const reading_choice *choice, tilesift_error *error) {
    offers_ask(error, "which column has the words?");
    for (size_t i = 0, place = 0; i < choice->count && reading_has_column(&choice->items[i], &place); i++) {
        reading offered = READING_UNDECIDED;
        offer_examples examples = {0};
        text name = headings_name(headings, self->columns[place]);
        if (headings_find(headings, name) != self->columns[place] || cell_has_digit(name) ||
            !reading_set_field(&offered, name))
            reading_set_column(&offered, self->columns[place]);
        for (size_t row = 1; row < grid_row_count(&self->cells); row++)
            examples_add(&examples, grid_cell(&self->cells, row, place));
        offers_add(error, sample->settings, &offered, &examples);
    }
    return error_at(error, sample->name, 0);
}

static bool choose_column(const tilesift_table *table, const list_settings *settings,
                          const list_headings *headings, size_t *column, tilesift_error *error) {
    text_columns found = {0};
    list_text_columns(&found, &table->row, false);
    /* pandas takes an empty column for one of floats. */
    if (found.count == 0 && table->row_count == 0)
        list_text_columns(&found, &table->row, true);
    *column = found.columns[0];
    if (found.count <= 1)
        return found.count == 1 ||
               error_input(error, table->name, 0,
                           "the table has no column of text; add one, or name another with %sfield",
                           list_option_prefix(settings));
    /* With a format, the cells are not taken for a wrapped list. */
    list_settings plain = {.given = {.format = FORMAT_FRAME}, .is_side_list = settings->is_side_list};
    list_sample sample = {.name = table->name, .settings = &plain, .body = text_of("")};
    reading_choice choice = {0};
    fill_grid(&found, table);
    bool is_chosen = buffer_check(&found.cells.cells, error) && buffer_check(&found.cells.rows, error);
    if (is_chosen)
        columns_propose(&found.cells, (table_habits){.has_header = true}, &sample, plain.given, &choice);
    is_chosen = is_chosen && (choice.question[0] == '\0' || ask(&found, &sample, headings, &choice, error));
    if (is_chosen && reading_has_column(&choice.items[0], column))
        *column = found.columns[*column];
    grid_free(&found.cells);
    return is_chosen;
}

bool frame_prepare(const tilesift_table *table, const list_settings *settings, list_layout *layout,
                   list_headings *headings, tilesift_error *error) {
    const reading *given = &settings->given;
    size_t count = table->row.child_count;
    layout->table = table;
    if (count >= FIELD_ABSENT)
        return error_input(error, table->name, 0, "a table can have %d columns; leave some out",
                           FIELD_ABSENT - 1);
    for (size_t column = 0; column < count; column++) {
        headings_add(headings, text_of(arrow_type_name(&table->row.children[column])));
        if (!arrow_type_is_number(arrow_type_decoded(&table->row.children[column])))
            headings_mark_text(headings, column);
    }
    if (!buffer_check(&headings->ends, error))
        return false;
    if (given->field[0] == '\0')
        return choose_column(table, settings, headings, &layout->column, error);
    if (!reading_has_column(given, &layout->column) || layout->column >= count)
        layout->column = headings_find(headings, text_of(given->field));
    return layout->column < count ||
           error_input(error, table->name, 0,
                       "no column is headed '%s'; give one that is, or a number up to %zu, to %sfield",
                       given->field, count, list_option_prefix(settings));
}
