#include "reader/sniff/description.h"

#include <stdio.h>

#include "core/base/number.h"
#include "reader/sniff/cells.h"

enum { SHOWN_SIZE = 40, PART_SIZE = LIST_NOTE_SIZE / 2 };

/* Showing what was left out lets a person see a wrong guess. */
static void describe_skipped(const layout_guess *self, text above, char skipped[PART_SIZE]) {
    size_t count = text_count_line_ends(above);
    text first = {"", 0};
    bool has_header = self->skipped_header && self->layout.original == ORIGINAL_LINES;
    if ((has_header || self->skipped_title) && next_content_line(&above, &first))
        (void)snprintf(skipped, PART_SIZE, ", after skipping %s%u line%s ('%.*s'%s)",
                       has_header ? "a header of " : "a title of ", (unsigned)MAX(count, 1),
                       count > 1 ? "s" : "", TEXT_SHOWN(text_first(first, SHOWN_SIZE)),
                       count > 1 || first.size > SHOWN_SIZE ? " ..." : "");
    else
        (void)snprintf(skipped, PART_SIZE, "%s",
                       self->layout.fenced ? ", inside a Markdown fence"
                       : has_header        ? ", below a header"
                                           : "");
}

static void describe_records(const layout_guess *self, char records[PART_SIZE]) {
    const list_layout *layout = &self->layout;
    char separator[] = {'\'', layout->separator, '\'', '\0'};
    if (self->sheet != NULL || layout->original != ORIGINAL_LINES)
        (void)snprintf(records, PART_SIZE, "%s",
                       self->sheet != NULL                       ? self->sheet
                       : layout->original == ORIGINAL_JSON_LINES ? "JSON Lines"
                                                                 : "the objects of a JSON array");
    else
        (void)snprintf(records, PART_SIZE, "lines separated by %s",
                       layout->separator == '\t' ? "tabs"
                       : layout->separator == 0  ? "spaces"
                                                 : separator);
}

void layout_describe(const layout_guess *self, text above, char note[LIST_NOTE_SIZE]) {
    static const char *const kinds[] = {[LAYOUT_LINES] = "whole lines",
                                        [LAYOUT_QUOTED] = "the words in double quotes",
                                        [LAYOUT_HUNSPELL] = "the words of a Hunspell dictionary"};
    static const char *const originals[] = {[ORIGINAL_JSON_ARRAY] = "the strings of a JSON array",
                                            [ORIGINAL_JSON_KEYS] = "the keys of a JSON object",
                                            [ORIGINAL_JSON_LINES] = "the strings of JSON Lines",
                                            [ORIGINAL_SOURCE_CODE] =
                                                "the strings in the arrays of source code",
                                            [ORIGINAL_COMMA_LINE] = "the words of one line with commas"};
    const list_layout *layout = &self->layout;
    bool plain = layout->kind == LAYOUT_LINES || (layout->kind == LAYOUT_TABLE && !self->several_columns &&
                                                  self->sheet == NULL && layout->original == ORIGINAL_LINES);
    char skipped[PART_SIZE];
    char records[PART_SIZE];
    describe_skipped(self, above, skipped);
    describe_records(self, records);
    bool named = self->column_name.size > 0;
    if ((plain && *skipped == '\0') || layout->kind == LAYOUT_EXTRACTED)
        note[0] = '\0';
    else if (layout->kind == LAYOUT_TABLE || layout->kind == LAYOUT_SPACES)
        (void)snprintf(note, LIST_NOTE_SIZE, "field %zu%s%.*s%s of %.90s%.90s", layout->field + 1,
                       named ? " ('" : "",
                       TEXT_SHOWN(text_first(named ? self->column_name : text_of(""), SHOWN_SIZE)),
                       named ? "')" : "", records, skipped);
    else
        (void)snprintf(note, LIST_NOTE_SIZE, "%s%s",
                       layout->kind == LAYOUT_CONVERTED ? originals[layout->original] : kinds[layout->kind],
                       skipped);
}
