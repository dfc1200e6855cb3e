#include "reader/lists/extract.h"

#include "core/base/utf8_locale.h"
#include "reader/lists/fields.h"

static bool compile(regex_t *compiled, const char *pattern, tilesift_error *error) {
    int result = regcomp(compiled, pattern, REG_EXTENDED);
    if (result == 0 || result == REG_ESPACE)
        return result == 0 || error_memory(error);
    char cause[100];
    regerror(result, compiled, cause, sizeof cause);
    return error_argument(error, "--extract: '%s' is no good (%s); %s", pattern, cause,
                          result == REG_ECOLLATE
                              ? "a range must be of ASCII, so list the letters, or write [[:alpha:]]"
                              : "give a POSIX extended regular expression");
}

bool extract_check_pattern(const char *pattern, tilesift_error *error) {
    regex_t compiled;
    locale_t earlier = utf8_locale_enter();
    bool valid = compile(&compiled, pattern, error);
    utf8_locale_leave(earlier);
    if (valid)
        regfree(&compiled);
    return valid;
}

void extract_release(record_splitter *self) {
    if (self->has_pattern)
        regfree(&self->pattern);
    self->has_pattern = false;
}

/* Empty if there is no match. */
static text find_entry(record_splitter *self, text line) {
    const code_page *fallback = text_is_utf8(line) ? NULL : self->settings->fallback;
    self->unescaped.size = 0;
    if (fallback != NULL)
        code_page_decode(fallback, line, &self->unescaped);
    else
        buffer_append_text(&self->unescaped, line);
    const char *searched = buffer_string(&self->unescaped);
    if (self->unescaped.failed)
        return text_first(line, 0);
    regmatch_t found[2] = {{0, (regoff_t)self->unescaped.size}};
    size_t group = self->pattern.re_nsub > 0;
    int result = regexec(&self->pattern, searched, group + 1, found, REG_STARTEND);
    self->unescaped.failed |= result == REG_ESPACE;
    if (result != 0 || found[group].rm_so < 0)
        return text_first(line, 0);
    text before = {searched, (size_t)found[group].rm_so};
    text entry = text_between(text_end(before), searched + found[group].rm_eo);
    /* In a code page, each character was one byte. */
    return fallback != NULL ? (text){line.data + text_count_characters(before), text_count_characters(entry)}
                            : (text){line.data + before.size, entry.size};
}

void extract_entries(record_splitter *self) {
    entry_batch *batch = self->batch;
    tilesift_error ignored;
    locale_t earlier = utf8_locale_enter();
    /* Threads that shared a compiled pattern would take turns with it. */
    self->has_pattern = self->has_pattern || compile(&self->pattern, self->settings->extract, &ignored);
    self->unescaped.failed |= !self->has_pattern;
    for (size_t row = 0; self->has_pattern && row < batch->count; row++) {
        text line = entry_batch_word(batch, row);
        text entry = fields_drop_comment(self, row) ? text_first(line, 0) : find_entry(self, line);
        /* The kernel would join the halves of a tile such as CH across the entry's ends. */
        splitter_blank_out(self, text_between(line.data, entry.data));
        splitter_blank_out(self, text_between(text_end(entry), text_end(line)));
        entry_batch_set_text(batch, &batch->words, row, entry);
    }
    utf8_locale_leave(earlier);
}
