/* A word is converted with a line end on each side, which is what a pattern's _ then matches. */
#include "reader/hunspell/conversion.h"

#include "core/base/number.h"

typedef struct {
    size_t start;
    size_t size;
} replacement;

static void append_spaced(buffer *out, text value, bool is_at_start, bool is_at_end) {
    buffer_append_string(out, is_at_start ? "\n" : "");
    for (const char *at = value.data; at < text_end(value); at++)
        buffer_append_byte(out, (char)(*at == '_' ? ' ' : *at));
    buffer_append_string(out, is_at_end ? "\n" : "");
}

bool conversion_add(conversion *self, text from, text to) {
    bool is_at_start = from.size > 1 && from.data[0] == '_';
    bool is_at_end = from.size > 1U + is_at_start && text_ends_with(from, "_");
    buffer pattern = {0};
    append_spaced(&pattern, text_from(text_first(from, from.size - is_at_end), is_at_start), is_at_start,
                  is_at_end);
    replacement stored = {.start = self->replacements.size};
    append_spaced(&self->replacements, to, is_at_start, is_at_end);
    stored.size = self->replacements.size - stored.start;
    self->patterns.value_size = sizeof stored;
    size_t member = text_set_add(&self->patterns, buffer_text(&pattern), &(bool){false});
    bool is_added = !pattern.failed && !self->replacements.failed && !self->patterns.members.failed;
    if (is_added) {
        size_t *longest = &self->longest[(uint8_t)buffer_text(&pattern).data[0]];
        *longest = MAX(*longest, pattern.size);
        memcpy(text_set_value(&self->patterns, member), &stored, sizeof stored);
    }
    buffer_free(&pattern);
    return is_added;
}

/* Takes a pattern or else a byte off the front, and returns what stands for it. */
static text convert_front(const conversion *self, text *rest) {
    for (size_t size = MIN(rest->size, self->longest[(uint8_t)rest->data[0]]); size > 0; size--) {
        size_t member = text_set_find(&self->patterns, text_first(*rest, size));
        if (member != 0) {
            replacement found;
            memcpy(&found, text_set_value(&self->patterns, member), sizeof found);
            *rest = text_from(*rest, size);
            return text_first(text_from(buffer_text(&self->replacements), found.start), found.size);
        }
    }
    *rest = text_from(*rest, 1);
    return (text){rest->data - 1, 1};
}

text conversion_apply(const conversion *self, text word, buffer space[2]) {
    size_t may_match = self->longest['\n'];
    for (size_t i = 0; i < word.size; i++)
        may_match |= self->longest[(uint8_t)word.data[i]];
    if (may_match == 0)
        return word;
    space[0].size = space[1].size = 0;
    buffer_append_byte(&space[0], '\n');
    buffer_append_text(&space[0], word);
    buffer_append_byte(&space[0], '\n');
    for (text rest = buffer_text(&space[0]); rest.size > 0;)
        buffer_append_text(&space[1], convert_front(self, &rest));
    return space[0].failed || space[1].failed ? word : (text){space[1].data + 1, space[1].size - 2};
}

void conversion_free(conversion *self) {
    text_set_free(&self->patterns);
    buffer_free(&self->replacements);
}
