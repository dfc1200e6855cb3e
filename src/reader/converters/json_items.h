/* What the converters of JSON share. */
#pragma once

#include "io/json/scanner.h"
#include "reader/converters/converted_line.h"

#define JSON_LIST_REMEDY                                                                                     \
    "give an array of strings or of objects, or an object whose keys are the words, or extract them with "   \
    "jq -r"

static inline json_scanner json_scanner_over(text rest, bool is_final) {
    return (json_scanner){.at = rest.data, .end = text_end(rest), .is_final = is_final};
}

/* A string is its content, null is empty, and any other value stays as it is written, so that 1.50 does. */
static inline written_cell json_cell_of(text value) {
    if (text_starts_with(value, "\""))
        return (written_cell){{value.data + 1, value.size - 2}, true};
    return (written_cell){text_equals(value, text_of("null")) ? text_first(value, 0) : value, false};
}

/* For a scanner that has met a problem. */
static inline converter_result json_report_problem(const json_scanner *scanner, text *rest,
                                                   tilesift_error *error) {
    if (scanner->is_cut && !scanner->is_final)
        return CONVERTER_NEEDS_MORE;
    *rest = text_between(scanner->at, text_end(*rest));
    text near = text_first(*rest, 20);
    text_next_line(&(text){near.data, near.size}, &near);
    if (scanner->is_cut)
        error_fill(error, TILESIFT_BAD_INPUT, "the JSON is cut short; copy the file again");
    else
        error_fill(error, TILESIFT_BAD_INPUT, "the JSON is not valid (%s near '%.*s'); correct it",
                   scanner->problem, TEXT_SHOWN(near));
    return CONVERTER_FAILED;
}
