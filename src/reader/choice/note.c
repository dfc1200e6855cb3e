/* Saying what was taken and what was skipped lets a person check it. */
#include <stdio.h>

#include "core/base/number.h"
#include "reader/choice/formats.h"
#include "reader/model/cells.h"

enum { SHOWN_SIZE = 40, PART_SIZE = LIST_NOTE_SIZE / 2 };

static void describe_skipped(const list_layout *self, text above, char skipped[PART_SIZE]) {
    size_t count = text_count_line_ends(above);
    text first = {"", 0};
    if (next_content_line(&above, &first))
        (void)snprintf(skipped, PART_SIZE, ", after skipping a %s of %u line%s ('%.*s'%s)",
                       self->reading.has_header ? "header" : "title", (unsigned)MAX(count, 1),
                       count > 1 ? "s" : "", TEXT_SHOWN(text_shortened(first, SHOWN_SIZE)),
                       count > 1 || first.size > SHOWN_SIZE ? " ..." : "");
    else
        (void)snprintf(skipped, PART_SIZE, "%s",
                       self->reading.is_fenced    ? ", inside a Markdown fence"
                       : self->reading.has_header ? ", below a header"
                                                  : "");
}

/* Returns whether the entry is one of its fields. */
static bool describe_source(const list_layout *self, const list_headings *headings, char source[PART_SIZE]) {
    const reading *chosen = &self->reading;
    bool has_fields = headings->count > 1 || headings->is_open;
    if (chosen->format == FORMAT_CSV)
        (void)snprintf(source, PART_SIZE,
                       chosen->separator == '\t' ? "lines separated by tabs" : "lines separated by '%c'",
                       chosen->separator);
    else if (chosen->format == FORMAT_JSON || chosen->format == FORMAT_JSONL || chosen->format == FORMAT_KEYS)
        (void)snprintf(source, PART_SIZE, "%s%s%.60s%s",
                       chosen->format == FORMAT_KEYS    ? "the keys of a JSON object"
                       : chosen->format == FORMAT_JSONL ? "JSON Lines"
                       : has_fields                     ? "the records in JSON"
                                                        : "the strings of a JSON array",
                       chosen->field[0] != '\0' && (!has_fields || strchr(chosen->field, '.')) ? " at '" : "",
                       !has_fields || strchr(chosen->field, '.') ? chosen->field : "",
                       chosen->field[0] != '\0' && (!has_fields || strchr(chosen->field, '.')) ? "'" : "");
    else if ((chosen->format == FORMAT_XML || chosen->format == FORMAT_STRINGS) && chosen->field[0] != '\0')
        (void)snprintf(source, PART_SIZE, "'%.60s' in %s", chosen->field,
                       chosen->format == FORMAT_XML ? "XML" : "source code");
    else
        (void)snprintf(source, PART_SIZE, "%s",
                       chosen->pattern[0] != '\0'          ? "the words before the comments"
                       : self->format->description != NULL ? self->format->description
                                                           : "whole lines");
    return chosen->format == FORMAT_SPACES || chosen->format == FORMAT_CSV ||
           chosen->format == FORMAT_COLUMNS ||
           (has_fields && (chosen->format == FORMAT_JSON || chosen->format == FORMAT_JSONL));
}

void list_layout_describe(const list_layout *self, const list_headings *headings, text above,
                          const char *sheet, char note[LIST_NOTE_SIZE]) {
    char skipped[PART_SIZE];
    char source[PART_SIZE];
    describe_skipped(self, above, skipped);
    bool is_field = sheet != NULL || describe_source(self, headings, source);
    text name = text_shortened(headings->is_tentative ? text_of("") : headings_name(headings, self->column),
                               SHOWN_SIZE);
    bool is_plain = (self->reading.format == FORMAT_LINES && self->reading.pattern[0] == '\0') ||
                    (self->reading.format == FORMAT_CSV && headings->count <= 1);
    if (is_plain && *skipped == '\0')
        note[0] = '\0';
    else if (is_field)
        (void)snprintf(note, LIST_NOTE_SIZE, "field %zu%s%.*s%s of %.90s%.90s", self->column + 1,
                       name.size > 0 ? " ('" : "", TEXT_SHOWN(name), name.size > 0 ? "')" : "",
                       sheet != NULL ? sheet : source, skipped);
    else
        (void)snprintf(note, LIST_NOTE_SIZE, "%s%s", source, skipped);
}
