#include "tiles/sets/engine_tiles.h"

#include "core/base/number.h"
#include "io/tables/record.h"

/* No format has anything that matters after its fifth field. */
enum { MAX_FIELDS = 5, NO_FIELD = MAX_FIELDS, SPACES_OR_TABS = ' ' };

typedef struct {
    text fields[MAX_FIELDS + 1]; /* empty where the line has none */
    size_t size;
} engine_row;

/* Where a row has what follows its tile. */
typedef struct {
    size_t count;
    size_t points;
    size_t lower;
} field_places;

static const field_places macondo = {.count = 1, .points = 2, .lower = NO_FIELD};
static const field_places magpie_and_wolges = {.lower = 1, .count = 2, .points = 3};
static const field_places quackle = {.lower = 1, .points = 2, .count = 3};
static const field_places quackle_blank = {.points = 1, .count = 2, .lower = NO_FIELD};

/* The engines do not quote. */
static engine_row split_row(text line, char separator) {
    engine_row row = {0};
    for (size_t i = 0; i < COUNT_OF(row.fields); i++)
        row.fields[i] = text_of("");
    for (text next;
         row.size < MAX_FIELDS && (separator == SPACES_OR_TABS ? text_next_word(&line, &next)
                                                               : text_next_item(&line, separator, &next));)
        row.fields[row.size++] = next;
    while (row.size > 0 && row.fields[row.size - 1].size == 0)
        row.size--;
    return row;
}

static bool is_row(text line) {
    return text_trim(line).size > 0 && !line_is_comment(line);
}

static bool has_figures(const engine_row *row, const field_places *places) {
    uint64_t ignored = 0;
    return number_parse(row->fields[places->count], UINT64_MAX, &ignored) &&
           number_parse(row->fields[places->points], UINT64_MAX, &ignored);
}

static bool is_quackle_blank(text line) {
    engine_row row = split_row(line, SPACES_OR_TABS);
    return text_equals_ignore_case(row.fields[0], "blank") && row.size == 3 &&
           has_figures(&row, &quackle_blank);
}

/* Goes by Quackle's blank, which may be anywhere, and by the first other row. NULL if no format fits. */
static const field_places *recognise(text content, char *separator) {
    text first = {"", 0};
    bool is_quackle = false;
    for (text line; text_next_line(&content, &line);) {
        if (is_quackle_blank(line))
            is_quackle = true;
        else if (first.size == 0 && is_row(line))
            first = line;
    }
    *separator = (char)(is_quackle ? SPACES_OR_TABS : text_contains(first, '\t') ? '\t' : ',');
    engine_row row = split_row(first, *separator);
    if (is_quackle)
        return has_figures(&row, &quackle) ? &quackle : NULL;
    if (row.size == 4 && has_figures(&row, &macondo))
        return text_is_among(row.fields[3], "0|1") ? &macondo : NULL;
    /* Otherwise a faulty count would make a row of macondo's look like one of these. */
    bool has_lower =
        row.size > 4 || (text_count_characters(row.fields[1]) == text_count_characters(row.fields[0]) &&
                         text_is_ascii(row.fields[1]) == text_is_ascii(row.fields[0]));
    return has_lower && has_figures(&row, &magpie_and_wolges) ? &magpie_and_wolges : NULL;
}

/* A tile of several letters may be written [CH], or by Quackle |CH|. */
static text without_brackets(text name) {
    bool bracketed = name.size > 2 && ((text_starts_with(name, "[") && text_ends_with(name, "]")) ||
                                       (text_starts_with(name, "|") && text_ends_with(name, "|")));
    return bracketed ? (text){name.data + 1, name.size - 2} : name;
}

static void append_cell(buffer *rows, text cell) {
    field_append_quoted(rows, cell);
    buffer_append_byte(rows, '\t');
}

static void append_row(buffer *rows, text name, const engine_row *row, const field_places *places) {
    append_cell(rows, without_brackets(name));
    append_cell(rows, row->fields[places->count]);
    append_cell(rows, row->fields[places->points]);
    append_cell(rows, without_brackets(row->fields[places->lower]));
}

bool engine_tiles_translate(text content, buffer *rows) {
    char separator = 0;
    const field_places *places = recognise(content, &separator);
    if (places == NULL)
        return false;
    for (text line; text_next_line(&content, &line);) {
        engine_row row = split_row(line, separator);
        if (is_quackle_blank(line))
            append_row(rows, text_of("?"), &row, &quackle_blank);
        else if (is_row(line))
            append_row(rows, row.fields[0], &row, places);
        buffer_append_byte(rows, '\n');
    }
    return true;
}
