#include "engine/writers/dialect.h"

#include "core/base/names.h"
#include "core/base/utf8.h"
#include "io/codecs/compression.h"

const char *const report_form_names[] = {"csv", "jsonl", "words", NULL};

static bool choose_delimiter(csv_dialect *csv, const char *typed, tilesift_error *error) {
    text chosen =
        text_of(text_equals_ignore_case(text_of(typed), "tab") || strcmp(typed, "\\t") == 0 ? "\t" : typed);
    const char *after = chosen.data;
    int32_t character =
        chosen.size > 0 ? utf8_sanitise(utf8_next(&after, text_end(chosen))) : UTF8_REPLACEMENT;
    /* Letters, digits and _ occur in the cells that are never quoted. */
    if (after != text_end(chosen) || character == UTF8_REPLACEMENT || character == '"' || character == '_' ||
        ascii_is_letter(chosen.data[0]) || ascii_is_digit(chosen.data[0]))
        return error_argument(error, "--delimiter: '%s' is no good; give tab, or one mark such as ; or |",
                              typed);
    memcpy(csv->delimiter, chosen.data, chosen.size);
    return true;
}

bool dialect_init(report_dialect *self, const tilesift_batch_options *options, tilesift_error *error) {
    int form = 0;
    if (!names_choose_option(report_form_names, options->to, "report format", &form, error))
        return false;
    *self = (report_dialect){(report_form)form, {.guard = !options->no_guard}, options->excel};
    if (self->form != REPORT_CSV && (options->excel || options->delimiter != NULL))
        return error_argument(error, "%s is for CSV; leave it out, or --to %s",
                              options->excel ? "--excel" : "--delimiter", options->to);
    return choose_delimiter(&self->csv, options->delimiter ? options->delimiter : ",", error);
}

bool dialect_choose_columns(const report_dialect *self, column_catalog *columns, const char *names,
                            const column *leading, const kept_fields *kept, tilesift_error *error) {
    if (self->form != REPORT_WORDS)
        return catalog_init(columns, names, leading, kept, error);
    if (leading != NULL)
        return error_argument(error, "--to words cannot show the column '%s'; give --to csv", leading->name);
    if (names != NULL && !text_equals_ignore_case(text_of(names), "word"))
        return error_argument(error, "--to words writes the entries alone; leave it out, or --columns");
    if (!catalog_init(columns, "word", NULL, kept, error))
        return false;
    /* Kept fields are still there to sort and filter by. */
    columns->shown_count = 1;
    return true;
}

void dialect_check_name(const report_dialect *self, const char *path, const monitor *watcher) {
    static const char *const misleading[][2] = {
        {".tsv", "add --delimiter tab"},
        {".json", "add --to jsonl for JSON Lines"},
        {".jsonl", "add --to jsonl"},
        {".xlsx", "name it .csv, and add --excel"},
        {".parquet", "name it .csv, and convert that"},
        {".xz", "name it .zst or .gz to compress it"},
        {".zip", "name it .zst or .gz to compress it"},
    };
    for (size_t i = 0; self->form == REPORT_CSV && self->csv.delimiter[0] == ',' && i < COUNT_OF(misleading);
         i++)
        if (text_has_extension(path_without_compression(path, output_compression(path)), misleading[i][0]))
            monitor_notice(watcher, "warning: %s: the report is CSV with commas, whatever its name; %s", path,
                           misleading[i][1]);
}

void dialect_append_start(const report_dialect *self, const column_catalog *columns, bool header,
                          buffer *out) {
    buffer_append_string(out, self->excel ? UTF8_BOM : "");
    for (size_t place = 0; header && self->form == REPORT_CSV && place < columns->shown_count; place++) {
        escape_csv_field(out, text_of(columns->shown[place].heading), &self->csv);
        dialect_append_gap(self, columns, place + 1, out);
    }
}

static const char *quote_for(const report_column *shown) {
    return shown->column->type == COLUMN_NUMBER ? "" : "\"";
}

void dialect_append_gap(const report_dialect *self, const column_catalog *columns, size_t place,
                        buffer *out) {
    bool is_end = place == columns->shown_count;
    if (self->form == REPORT_CELLS) {
        buffer_append(out, &(char){CELL_END}, place > 0);
        return;
    }
    if (self->form != REPORT_JSON_LINES) {
        if (place > 0)
            buffer_append_string(out, !is_end ? self->csv.delimiter : self->excel ? "\r\n" : "\n");
        return;
    }
    buffer_append_string(out, place > 0 ? quote_for(&columns->shown[place - 1]) : "");
    buffer_append_string(out, is_end ? "}\n" : place > 0 ? ",\"" : "{\"");
    if (!is_end) {
        escape_json(out, text_of(columns->shown[place].heading), false);
        buffer_printf(out, "\":%s", quote_for(&columns->shown[place]));
    }
}

void dialect_append_null_row(const report_dialect *self, const column_catalog *columns, buffer *out) {
    for (size_t place = 0; place < columns->shown_count; place++) {
        if (self->form == REPORT_JSON_LINES) {
            buffer_append_string(out, place > 0 ? ",\"" : "{\"");
            escape_json(out, text_of(columns->shown[place].heading), false);
            buffer_append_string(out, place + 1 < columns->shown_count ? "\":null" : "\":null}\n");
        } else {
            buffer_append_string(out, columns->shown_count == 1 && self->form != REPORT_WORDS ? "\"\"" : "");
            dialect_append_gap(self, columns, place + 1, out);
        }
    }
}

void dialect_append_text(const report_dialect *self, column_type type, text value, buffer *out) {
    if (self->form == REPORT_CELLS || self->form == REPORT_WORDS)
        escape_controls(out, value, type == COLUMN_FIELD);
    else if (self->form == REPORT_JSON_LINES)
        escape_json(out, value, type == COLUMN_FIELD);
    else if (type == COLUMN_FIELD)
        escape_csv_field(out, value, &self->csv);
    else
        escape_csv(out, value, &self->csv);
}
