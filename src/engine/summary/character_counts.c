#include "engine/summary/character_counts.h"

#include <stdlib.h>

#include "core/base/utf8.h"
#include "io/text/unicode.h"

void character_counts_add(character_counts *self, int32_t character, uint64_t count) {
    uint64_t **page = &self->pages[character / CHARACTERS_PER_PAGE];
    if (*page == NULL && (*page = calloc(CHARACTERS_PER_PAGE, sizeof **page)) == NULL)
        self->failed = true;
    else
        (*page)[character % CHARACTERS_PER_PAGE] += count;
}

uint64_t character_counts_get(const character_counts *self, int32_t character) {
    const uint64_t *page = self->pages[character / CHARACTERS_PER_PAGE];
    return page != NULL ? page[character % CHARACTERS_PER_PAGE] : 0;
}

bool character_counts_next(const character_counts *self, character_count *at) {
    for (int32_t next = at->character + (at->count > 0); next < CHARACTER_LIMIT; next++) {
        const uint64_t *page = self->pages[next / CHARACTERS_PER_PAGE];
        if (page == NULL) {
            next |= CHARACTERS_PER_PAGE - 1;
        } else if (page[next % CHARACTERS_PER_PAGE] > 0) {
            *at = (character_count){next, page[next % CHARACTERS_PER_PAGE]};
            return true;
        }
    }
    return false;
}

void character_counts_free(character_counts *self) {
    for (size_t i = 0; i < COUNT_OF(self->pages); i++)
        free(self->pages[i]);
}

commonest_characters character_counts_commonest(const character_counts *self) {
    commonest_characters found = {0};
    for (character_count at = {0}; character_counts_next(self, &at);) {
        /* Each takes its place, and pushes the rest down. */
        character_count loose = at;
        for (size_t i = 0; i < MAX_CHARACTERS_SHOWN; i++) {
            if (found.items[i].count < at.count) {
                character_count pushed = found.items[i];
                found.items[i] = loose;
                loose = pushed;
            }
        }
        found.count += found.count < MAX_CHARACTERS_SHOWN;
        found.others += loose.count;
    }
    return found;
}

static const char *name_of(int32_t character) {
    static const struct {
        int32_t character;
        const char *name;
    } names[] = {{'\t', "tab"},
                 {' ', "space"},
                 {'\'', "apostrophe"},
                 {',', "comma"},
                 {'-', "hyphen"},
                 {'.', "full stop"},
                 {0xA0, "no-break space"},
                 {0x2019, "apostrophe"},
                 {UTF8_REPLACEMENT, "undecodable"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].character == character)
            return names[i].name;
    return NULL;
}

void character_describe(int32_t character, buffer *out) {
    char bytes[UTF8_MAX_BYTES];
    text written = {bytes, utf8_encode(character, bytes)};
    /* Marks, and the characters that join text or set its direction, have no width. */
    bool is_shown = utf8_sanitise(character) == character && unicode_width(text_trim(written)) > 0;
    const char *name = name_of(character);
    if (is_shown)
        buffer_append_text(out, written);
    if (name != NULL)
        buffer_printf(out, "%s%s", is_shown ? " " : "", name);
}
