#include "tiles/sets/pattern.h"

#include "core/base/utf8.h"

typedef struct {
    const speller *speller;
    const pattern_form *form;
    text typed;
    text rest;
    spelling spelled;
    bool has_braces; /* they mark a class, as the set has no such tile */
    tilesift_error *error;
} parser;

static bool refuse(const parser *self, const char *cause) {
    return error_argument(self->error, "%s: '%.*s' %s; write it as in %s '%s'", self->form->option,
                          TEXT_SHOWN(self->typed), cause, self->form->option, self->form->example);
}

static bool refuse_letters(parser *self, text letters) {
    char bad[UTF8_MAX_BYTES + 1] = {0};
    utf8_encode(speller_find_bad_character(self->speller, letters, &self->spelled), bad);
    return spelling_check(&self->spelled, self->error) &&
           error_argument(self->error,
                          "%s: '%.*s' cannot be spelled in this set's tiles, at the '%s'; `tilesift tiles "
                          "NAME` lists them, and in English the form is %s '%s'",
                          self->form->option, TEXT_SHOWN(letters), bad, self->form->option,
                          self->form->example);
}

static bool is_mark(const parser *self, char byte) {
    return text_contains(text_of(self->has_braces ? "?* [{}" : "?* ["), byte);
}

/* Spells the letters up to the next mark, or the one tile in brackets. */
static bool take_tiles(parser *self) {
    bool bracketed = self->rest.data[0] == '[';
    text piece = {self->rest.data + bracketed, 0};
    while (text_end(piece) < text_end(self->rest) &&
           (bracketed ? *text_end(piece) != ']' : !is_mark(self, *text_end(piece))))
        piece.size++;
    if (!speller_spell(self->speller, piece, &self->spelled))
        return refuse_letters(self, piece);
    if (bracketed && text_end(piece) == text_end(self->rest))
        return refuse(self, "has a [ with no ]");
    if (bracketed && self->spelled.tiles.size != 1)
        return refuse(self, "has brackets that do not hold one tile, as [CH] does in Spanish");
    self->rest = text_between(text_end(piece) + bracketed, text_end(self->rest));
    return true;
}

static bool take_class(parser *self, tile_class *members) {
    while (!text_starts_with(self->rest, "}")) {
        if (self->rest.size == 0)
            return refuse(self, "has a { with no }");
        if (self->rest.data[0] == ' ') {
            self->rest = text_from(self->rest, 1);
            continue;
        }
        if (self->rest.data[0] != '[' && is_mark(self, self->rest.data[0]))
            return refuse(self, "has more than tiles between { and }");
        if (!take_tiles(self))
            return false;
        for (size_t i = 0; i < self->spelled.tiles.size; i++)
            tile_class_add(members, (uint8_t)(spelling_tiles(&self->spelled)[i] + 1));
    }
    self->rest = text_from(self->rest, 1);
    tile_class_finish(members, self->speller->tile_count);
    return tile_class_size(members) > 0 || refuse(self, "has no tile between { and }");
}

static bool take_mark(parser *self, buffer *out) {
    char mark = self->rest.data[0];
    self->rest = text_from(self->rest, 1);
    if (mark == ' ')
        return true;
    pattern_element added = {.kind = mark == '?'   ? ELEMENT_ANY_TILE
                                     : mark == '*' ? ELEMENT_ANY_TILES
                                                   : ELEMENT_CLASS};
    if (!(self->form->allowed & added.kind))
        return refuse(self, mark == '?'   ? "cannot have ?"
                            : mark == '*' ? "cannot have *"
                                          : "cannot have { or }");
    if (mark == '}')
        return refuse(self, "has a } with no {");
    if (added.kind != ELEMENT_CLASS)
        added.tiles = tile_class_of_all(self->speller->tile_count);
    else if (!take_class(self, &added.tiles))
        return false;
    buffer_append(out, &added, sizeof added);
    return true;
}

static bool take_next(parser *self, buffer *out) {
    if (self->rest.data[0] != '[' && is_mark(self, self->rest.data[0]))
        return take_mark(self, out);
    if (!take_tiles(self))
        return false;
    for (size_t i = 0; i < self->spelled.tiles.size; i++) {
        pattern_element added = {.kind = ELEMENT_TILE};
        tile_class_add(&added.tiles, (uint8_t)(spelling_tiles(&self->spelled)[i] + 1));
        tile_class_finish(&added.tiles, self->speller->tile_count);
        buffer_append(out, &added, sizeof added);
    }
    return true;
}

bool pattern_parse(const speller *tiles, text typed, const pattern_form *form, buffer *out,
                   tilesift_error *error) {
    parser self = {.speller = tiles, .form = form, .typed = typed, .rest = typed, .error = error};
    self.has_braces = tiles->cached['{'].unspellable && tiles->cached['}'].unspellable;
    bool parsed = true;
    while (parsed && self.rest.size > 0)
        parsed = take_next(&self, out);
    spelling_free(&self.spelled);
    return parsed && buffer_check(out, error);
}

bool pattern_parse_some(const speller *tiles, text typed, const pattern_form *form, buffer *out,
                        tilesift_error *error) {
    return pattern_parse(tiles, typed, form, out, error) &&
           ((out->size > 0 && BUFFER_COUNT(pattern_element, out) <= MAX_ELEMENTS) ||
            error_argument(error, "%s takes 1 to %d tiles; write it as in %s '%s'", form->option,
                           MAX_ELEMENTS, form->option, form->example));
}

size_t pattern_count(const buffer *pattern, element_kind kind) {
    size_t count = 0;
    for (const pattern_element *at = pattern_begin(pattern); at < pattern_end(pattern); at++)
        count += at->kind == kind;
    return count;
}

/* Only the last * ever needs to take more, so there is no deep backtracking. */
bool pattern_matches(const buffer *pattern, text word) {
    const pattern_element *at = pattern_begin(pattern);
    const pattern_element *end = pattern_end(pattern);
    const pattern_element *after_star = NULL;
    size_t star_took_until = 0;
    for (size_t in_word = 0; in_word < word.size;) {
        if (at < end && at->kind == ELEMENT_ANY_TILES) {
            after_star = ++at;
            star_took_until = in_word;
        } else if (at < end && tile_class_has(&at->tiles, (uint8_t)word.data[in_word])) {
            at++;
            in_word++;
        } else if (after_star != NULL) {
            at = after_star;
            in_word = ++star_took_until;
        } else {
            return false;
        }
    }
    while (at < end && at->kind == ELEMENT_ANY_TILES)
        at++;
    return at == end;
}
