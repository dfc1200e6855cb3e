#include "engine/writers/dialect.h"

#include "core/base/names.h"
#include "core/base/utf8.h"
#include "engine/fields/field_types.h"
#include "io/codecs/compression.h"

enum { TO_CSV, TO_TSV, TO_JSONL, TO_JSON, TO_XLSX, TO_WORDS };
const char *const report_form_names[] = {"csv", "tsv", "jsonl", "json", "xlsx", "words", NULL};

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

static const char *const unwritten[][2] = {
    {".parquet", "write .jsonl and convert that, or use the Python package's Report.write"},
    {".xls", "name it .xlsx"},
    {".ods", "name it .xlsx, which LibreOffice opens too"},
    {".xz", "name it .zst or .gz, or pipe the report to xz"},
    {".bz2", "name it .zst or .gz, or pipe the report to bzip2"},
    {".lz4", "name it .zst or .gz, or pipe the report to lz4"},
    {".zip", "name it .zst or .gz, or pipe the report to zip"},
};

const char *dialect_binary_ending(const char *path) {
    text name = path_without_compression(path, output_compression(path));
    for (size_t i = 0; i < COUNT_OF(unwritten); i++)
        if (text_has_extension(name, unwritten[i][0]))
            return unwritten[i][0];
    return text_has_extension(name, ".xlsx") ? ".xlsx" : NULL;
}

/* Leaves *to alone if the name asks for no form. */
static bool choose_by_name(const char *path, int *to, tilesift_error *error) {
    static const char *const endings[] = {[TO_CSV] = ".csv",
                                          [TO_TSV] = ".tsv",
                                          [TO_JSONL] = ".jsonl",
                                          [TO_JSON] = ".json",
                                          [TO_XLSX] = ".xlsx"};
    text name = path_without_compression(path, output_compression(path));
    for (size_t i = 0; i < COUNT_OF(unwritten); i++)
        if (text_has_extension(name, unwritten[i][0]))
            return error_argument(error, "%s: tilesift writes no %s; %s (--to csv writes CSV under any name)",
                                  path, unwritten[i][0], unwritten[i][1]);
    *to = text_has_extension(name, ".ndjson") ? TO_JSONL : *to;
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_has_extension(name, endings[i]))
            *to = (int)i;
    return true;
}

bool dialect_name_for_path(const char *path, const char **name, tilesift_error *error) {
    int to = -1;
    bool is_written = choose_by_name(path, &to, error);
    *name = to >= 0 ? report_form_names[to] : NULL;
    return is_written;
}

const char *dialect_name(const report_dialect *self) {
    static const int names[] = {[REPORT_CSV] = TO_CSV,
                                [REPORT_WORDS] = TO_WORDS,
                                [REPORT_JSON_LINES] = TO_JSONL,
                                [REPORT_JSON] = TO_JSON,
                                [REPORT_CELLS] = TO_XLSX};
    bool is_tsv = self->form == REPORT_CSV && self->csv.delimiter[0] == '\t';
    return report_form_names[is_tsv ? TO_TSV : names[self->form]];
}

bool dialect_init_for_arrow(report_dialect *self, const tilesift_batch_options *options,
                            tilesift_error *error) {
    *self = (report_dialect){.form = REPORT_CELLS};
    return decimal_mark_choose("--decimal-mark", options->decimal_mark, &(decimal_mark){0}, error);
}

bool dialect_init(report_dialect *self, const tilesift_batch_options *options, const char *path,
                  tilesift_error *error) {
    static const report_form forms[] = {REPORT_CSV,  REPORT_CSV,   REPORT_JSON_LINES,
                                        REPORT_JSON, REPORT_CELLS, REPORT_WORDS};
    int to = TO_CSV;
    bool goes_by_name = options->to == NULL && path != NULL;
    if (!dialect_init_for_arrow(self, options, error) ||
        !(goes_by_name ? choose_by_name(path, &to, error)
                       : names_choose_option(report_form_names, options->to, "report format", &to, error)))
        return false;
    to = goes_by_name && options->delimiter != NULL ? TO_CSV : to;
    self->form = forms[to];
    self->csv.guard = !options->no_guard;
    self->excel = options->excel;
    self->is_workbook = to == TO_XLSX;
    self->has_header = !options->no_header;
    if ((options->excel && self->form != REPORT_CSV) || (options->delimiter != NULL && to != TO_CSV))
        return error_argument(error, "%s is for CSV, and the report is %s; leave it out, or give --to csv",
                              options->delimiter != NULL ? "--delimiter" : "--excel", report_form_names[to]);
    return choose_delimiter(&self->csv,
                            options->delimiter ? options->delimiter
                            : to == TO_TSV     ? "tab"
                                               : ",",
                            error);
}

void dialect_append_text(const report_dialect *self, bool is_field, text value, buffer *out) {
    if (dialect_is_json(self))
        escape_json(out, value, is_field);
    else if (self->form != REPORT_CSV)
        escape_controls(out, value, is_field);
    else
        (is_field ? escape_csv_field : escape_csv)(out, value, &self->csv);
}
