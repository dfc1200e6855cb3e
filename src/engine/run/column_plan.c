/* Finding the columns that a run's options name, among the built-in ones and the fields of its lists. */
#include "engine/fields/field_types.h"
#include "engine/fields/named_fields.h"
#include "engine/fields/table_fields.h"
#include "engine/run/run_state.h"

static const column *leading_column(const score_run *self) {
    return self->task == TASK_DIFF ? &change_column : NULL;
}

/* The fields are those of the first file, whichever part of the input this run has. */
static bool learn_fields(score_run *self, tilesift_error *error) {
    const tilesift_batch_options *options = &self->options;
    load_plan loading = score_run_plan_loading(self);
    reader_plan reading = self->reading;
    reading.counts_lines = true;
    self->kept = (kept_fields){.typed = options->keep, .weight = options->weight, .monitor = &self->monitor};
    self->own.names = column_names;
    if (options->sort != NULL || options->by != NULL || *options->where != NULL)
        self->settings.own = self->columns.own = &self->own;
    kept_fields_note_names(&self->kept, options, leading_column(self));
    if (!buffer_check(&self->kept.named, error) ||
        !joins_open(&self->joins, options->joins, &loading, &self->kept, error))
        return false;
    self->columns.joined = self->kept.joined_lists = self->joins.fields;
    self->columns.join_count = self->kept.join_count = self->joins.count;
    if (options->keep == NULL && options->weight == NULL && self->kept.named.size == 0 &&
        self->joins.count == 0)
        return true;
    self->settings.kept = &self->kept;
    return list_reader_open(&self->reader, &reading, error) && list_reader_peek(&self->reader, error);
}

static list_reader *reader_of(score_run *self, size_t join) {
    return join > 0 ? &self->joins.lists[join - 1].reader : &self->reader;
}

static bool choose_types(score_run *self, const report_dialect *dialect, tilesift_error *error) {
    column_catalog *columns = &self->columns;
    if (!field_types_give(columns, self->options.type, error))
        return false;
    for (size_t join = 0; join <= self->joins.count; join++)
        table_fields_give_types(columns, join, reader_of(self, join));
    if (self->makes_batches)
        table_fields_show_places(columns, &self->reader, &self->restored);
    bool are_wanted =
        self->options.by != NULL && dialect_has_types(&self->summaries.files.groups.form.dialect);
    for (size_t i = 0; score_run_has_report(self) && dialect_has_types(dialect) && i < columns->shown_count;
         i++) {
        catalog_note_use(columns, columns->shown[i].column, FIELD_IS_TYPED);
        are_wanted |= columns->shown[i].column->type == COLUMN_FIELD;
    }
    for (size_t join = 0; are_wanted && columns->field_count > 0 && join <= self->joins.count; join++)
        if (!field_types_infer(columns, join, self->request->scorer, reader_of(self, join), error))
            return false;
    return true;
}

static bool choose_order(score_run *self, tilesift_error *error) {
    const tilesift_scorer *scorer = self->request->scorer;
    const tilesift_batch_options *options = &self->options;
    if (self->task == TASK_DIFF) {
        /* Only the entries that cannot be spelled tie, and those go by their text. */
        self->sorting.order = (sort_order){
            scorer, {{.column = &spelling_column}, {.column = &unspellable_column}}, 2, NEEDS_KEYS};
        return true;
    }
    if (score_run_is_sorted(self) && !sort_order_parse(&self->sorting.order, scorer, &self->columns,
                                                       options->sort ? options->sort : "score", error))
        return false;
    self->ranks_repeats = (options->unique || options->unique_by != NULL) &&
                          !sort_order_ties_repeats(&self->sorting.order, options->unique_by != NULL);
    return true;
}

bool score_run_choose_columns(score_run *self, tilesift_error *error) {
    const tilesift_batch_options *options = &self->options;
    const tilesift_scorer *scorer = self->request->scorer;
    report_dialect dialect;
    /* The input may be slow to come, and a mistyped option should not wait for it. */
    if (!(self->makes_batches ? dialect_init_for_arrow(&dialect, options, error)
                              : dialect_init(&dialect, options, options->report, error)) ||
        !decimal_mark_choose("--decimal-mark", options->decimal_mark, &self->columns.mark, error) ||
        !decimal_mark_choose("--list-decimal-mark", options->list_decimal_mark, &self->columns.list_mark,
                             error))
        return false;
    /* As a shard's CSV may be joined to the one before. */
    if (self->part.index > 1 && !dialect.is_workbook)
        dialect.has_header = false;
    return (self->task != TASK_CHECK || problem_finder_choose_form(&self->problems, &dialect, error)) &&
           learn_fields(self, error) &&
           row_writer_choose_columns(&dialect, &self->columns, options->columns, leading_column(self),
                                     &self->kept, error) &&
           choose_types(self, &dialect, error) &&
           row_writer_init(&self->writer, scorer, &self->columns, &dialect, error) &&
           choose_order(self, error) &&
           conditions_init(&self->conditions, options->where, scorer, &self->columns, self->writer.tiles,
                           error);
}
