#include "reader/sniff/spaced_fields.h"

#include "reader/sniff/cells.h"

static const char *skip_while_blank(const char *at, const char *end, bool blank) {
    while (at < end && ascii_is_blank(*at) == blank)
        at++;
    return at;
}

static text next_token(const char **at, const char *end) {
    const char *start = skip_while_blank(*at, end, true);
    *at = skip_while_blank(start, end, false);
    return text_between(start, *at);
}

/* The empty token at a line's end counts too, so that it ends a phrase. */
static bool is_number(text token) {
    bool digits_only = true;
    for (size_t i = 0; i < token.size; i++)
        digits_only &= ascii_is_digit(token.data[i]);
    return digits_only || looks_like_number(token);
}

/* Extends `first` over the words after it, up to a number or a tab. */
static text take_phrase(text first, const char *end) {
    for (const char *at = text_end(first);
         !text_starts_with(text_between(at, end), "\t") && !is_number(next_token(&at, end));)
        first = text_between(first.data, at);
    return first;
}

text spaced_entry(const list_layout *layout, text line) {
    const char *at = line.data;
    text entry = next_token(&at, text_end(line));
    /* In a guessed layout, a line that lacks its number still has its word. */
    for (size_t field = 0; field < layout->field && entry.size > 0 && (!layout->phrases || is_number(entry));
         field++)
        entry = next_token(&at, text_end(line));
    return layout->phrases ? take_phrase(entry, text_end(line)) : entry;
}

text spaced_next_field(const list_layout *layout, spaced_cursor *cursor) {
    const char *at = cursor->rest.data;
    const char *end = text_end(cursor->rest);
    size_t field = cursor->field++;
    text taken = field == layout->field ? cursor->entry
                                        : next_token(&at, field < layout->field ? cursor->entry.data : end);
    if (field > layout->field && field + 1 == layout->fixed_fields)
        taken = text_between(taken.data, end);
    else if (field > layout->field && layout->fixed_fields == 0 && !is_number(taken))
        taken = take_phrase(taken, end);
    cursor->rest = text_between(text_end(taken), end);
    return taken;
}
