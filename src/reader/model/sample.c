#include "reader/model/sample.h"

#include <stdio.h>

#include "io/codecs/compression.h"

bool sample_is_named(const list_sample *self, const char *extension) {
    return path_is_named(self->name, extension);
}

uint64_t sample_line_at(const list_sample *self, const char *place) {
    return self->lines_above + 1 + text_count_line_ends(text_between(self->body.data, place));
}

void sample_pass(list_sample *self, const char *place) {
    /* The last line may have no end. */
    bool passes_last =
        place > self->body.data && place == text_end(self->body) && !ascii_is_line_end(place[-1]);
    self->lines_above = sample_line_at(self, place) - 1 + passes_last;
    self->body = text_between(place, text_end(self->body));
}

void sample_skip_to(list_sample *self, int64_t lines_above) {
    for (; (int64_t)self->lines_above < lines_above && self->body.size > 0; self->lines_above++)
        text_next_line(&self->body, &(text){0});
}

reading sample_reading(const list_sample *self, list_format format) {
    reading made = *sample_given(self);
    made.format = format;
    made.skip = (int64_t)self->lines_above;
    made.is_fenced = self->is_fenced;
    return made;
}

void choice_add(reading_choice *self, const reading *added) {
    for (size_t i = 0; i < self->count; i++)
        if (reading_equals(&self->items[i], added))
            return;
    if (self->count < MAX_OFFERS)
        self->items[self->count++] = *added;
}

bool choice_add_format(reading_choice *self, const list_sample *sample, list_format format) {
    reading added = sample_reading(sample, format);
    choice_add(self, &added);
    return true;
}

void choice_add_pattern(reading_choice *self, const list_sample *sample, const char *format, ...) {
    reading added = sample_reading(sample, FORMAT_LINES);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(added.pattern, sizeof added.pattern, format, arguments);
    va_end(arguments);
    choice_add(self, &added);
}

void choice_ask(reading_choice *self, uint64_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    message_format(self->question, sizeof self->question, format, arguments);
    va_end(arguments);
    self->line = line;
}
