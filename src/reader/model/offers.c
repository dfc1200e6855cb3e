#include "reader/model/offers.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/base/utf8.h"
#include "io/text/encoding.h"

text text_shortened(text value, size_t size) {
    text shown = text_first(value, size);
    while (shown.size > 0 && shown.size < value.size && utf8_is_continuation(value.data[shown.size]))
        shown.size--;
    return shown;
}

void examples_add(offer_examples *self, text entry) {
    enum { SHOWN_SIZE = 32 };
    size_t used = self->last_start = strlen(self->shown);
    if (self->count == EXAMPLE_COUNT || entry.size == 0)
        return;
    text shown = text_shortened(entry, SHOWN_SIZE);
    (void)snprintf(self->shown + used, sizeof self->shown - used, "%s%.*s%s", self->count++ > 0 ? ", " : "",
                   TEXT_SHOWN(shown), shown.size < entry.size ? "..." : "");
}

offer_examples examples_without_last(offer_examples self) {
    self.count -= self.shown[self.last_start] != '\0';
    self.shown[self.last_start] = '\0';
    return self;
}

void offers_ask(tilesift_error *error, const char *format, ...) {
    char question[sizeof error->message / 4];
    va_list arguments;
    va_start(arguments, format);
    message_format(question, sizeof question, format, arguments);
    va_end(arguments);
    error_fill(error, TILESIFT_BAD_INPUT, "%s" OFFERS_FOLLOW, question);
}

static void append_option(buffer *out, const char *prefix, const char *name, text value) {
    bool is_bare = value.size > 0;
    for (const char *at = value.data; at < text_end(value); at++)
        is_bare &= ascii_is_letter(*at) || ascii_is_digit(*at) || text_contains(text_of("-_.@"), *at);
    buffer_printf(out, " %s%s %s", prefix, name, is_bare ? "" : "'");
    for (const char *at = value.data; at < text_end(value); at++)
        buffer_append_text(out, *at == '\'' ? text_of("'\\''") : (text){at, 1});
    buffer_append_string(out, is_bare ? "" : "'");
}

static void add_line(tilesift_error *error, buffer *options, const offer_examples *examples) {
    const char *typed = buffer_string(options);
    if (options->failed)
        error_memory(error);
    else if (*typed != '\0' && error->status == TILESIFT_BAD_INPUT)
        error_append_line(error, " %s  # %s", typed,
                          examples->count > 0 ? examples->shown : "no entries at the start");
    buffer_free(options);
}

void offers_add(tilesift_error *error, const list_settings *settings, const reading *offered,
                const offer_examples *examples) {
    const reading *given = &settings->given;
    const char *prefix = list_option_prefix(settings);
    buffer options = {0};
    if (offered->encoding[0] != '\0' && given->encoding[0] == '\0')
        append_option(&options, prefix, "encoding", text_of(offered->encoding));
    if (offered->format != FORMAT_AUTO && offered->format < FORMAT_SHEET &&
        (given->format == FORMAT_AUTO || given->format == FORMAT_HUNSPELL) && offered->pattern[0] == '\0')
        append_option(&options, prefix, "format", text_of(list_format_names[offered->format]));
    if (offered->separator != 0 && given->separator == 0)
        append_option(&options, prefix, "separator",
                      offered->separator == '\t' ? text_of("tab") : (text){&offered->separator, 1});
    if (offered->skip >= 0 && given->skip < 0)
        buffer_printf(&options, " %sskip %" PRId64, prefix, offered->skip);
    if (offered->skip_last >= 0 && given->skip_last < 0)
        buffer_printf(&options, " %sskip-last %" PRId64, prefix, offered->skip_last);
    if (offered->field[0] != '\0' && given->field[0] == '\0')
        append_option(&options, prefix, "field", text_of(offered->field));
    if (offered->pattern[0] != '\0')
        append_option(&options, prefix, "extract", text_of(offered->pattern));
    add_line(error, &options, examples);
}

void offers_add_option(tilesift_error *error, const char *option, text value,
                       const offer_examples *examples) {
    buffer options = {0};
    append_option(&options, "", option, value);
    add_line(error, &options, examples);
}

bool error_has_offers(const tilesift_error *error) {
    return error->status == TILESIFT_BAD_INPUT && strstr(error->message, "\n  --") != NULL;
}

const char *const offered_encodings[] = {"Windows-1252", "Windows-1250", "Windows-1251",
                                         "ISO-8859-2",   "UTF-16LE",     NULL};

bool text_decode(text bytes, const char *encoding, buffer *out) {
    transcoder decoder = {0};
    tilesift_error ignored;
    bool is_known = transcoder_open(&decoder, encoding, text_of(""), &ignored);
    out->size = 0;
    if (is_known)
        transcoder_convert(&decoder, bytes, true, out);
    transcoder_close(&decoder);
    return is_known && buffer_reserve(out, 0);
}

#define NOT_UTF8 "is not UTF-8; which encoding has the list?"

bool error_asks_for_encoding(const tilesift_error *error) {
    return error_has_offers(error) && strstr(error->message, NOT_UTF8 OFFERS_FOLLOW) != NULL;
}

void offers_ask_for_encoding(tilesift_error *error, const list_settings *settings, text bytes) {
    buffer decoded = {0};
    offers_ask(error, "'%.*s' " NOT_UTF8, TEXT_SHOWN(bytes));
    for (const char *const *name = offered_encodings; *name != NULL; name++) {
        reading offered = READING_UNDECIDED;
        offer_examples examples = {0};
        reading_set_encoding(&offered, *name);
        if (text_decode(bytes, *name, &decoded))
            examples_add(&examples, buffer_text(&decoded));
        offers_add(error, settings, &offered, &examples);
    }
    buffer_free(&decoded);
}
