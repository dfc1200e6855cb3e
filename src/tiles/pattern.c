#include "tiles/pattern.h"

static bool parse_piece(const speller *tiles, const char **at, spelling *spelled, buffer *out) {
    if (**at == '?' || **at == '*' || **at == ' ') {
        if (**at != ' ')
            buffer_append_byte(out, (char)(**at == '?' ? PATTERN_ONE : PATTERN_ANY));
        ++*at;
        return true;
    }
    bool bracketed = **at == '[';
    text piece = {*at + bracketed, strcspn(*at + bracketed, bracketed ? "]" : "?* [")};
    if (!speller_spell(tiles, piece, spelled) ||
        (bracketed && (*text_end(piece) != ']' || spelled->tiles.size != 1)))
        return false;
    buffer_append_text(out, buffer_text(&spelled->tiles));
    *at = text_end(piece) + bracketed;
    return true;
}

bool pattern_parse(const speller *tiles, const char *typed, const char *option, buffer *out,
                   tilesift_error *error) {
    spelling spelled = {0};
    const char *at = typed;
    while (*at != '\0' && parse_piece(tiles, &at, &spelled, out))
        continue;
    bool parsed = spelling_check(&spelled, error) && buffer_check(out, error) &&
                  (*at == '\0' || error_argument(error,
                                                 "%s: '%s' cannot be spelled in this set's tiles; "
                                                 "`tilesift tiles NAME` lists them",
                                                 option, at));
    spelling_free(&spelled);
    return parsed;
}

/* Only the last * ever needs to take more, so there is no deep backtracking. */
bool pattern_matches(text pattern, text word) {
    size_t in_pattern = 0;
    size_t after_star = 0;
    size_t star_took_until = 0;
    for (size_t in_word = 0; in_word < word.size;) {
        int wanted = in_pattern < pattern.size ? (uint8_t)pattern.data[in_pattern] : -1;
        if (wanted == PATTERN_ANY) {
            after_star = ++in_pattern;
            star_took_until = in_word;
        } else if (wanted == PATTERN_ONE || wanted + 1 == (uint8_t)word.data[in_word]) {
            in_pattern++;
            in_word++;
        } else if (after_star > 0) {
            in_pattern = after_star;
            in_word = ++star_took_until;
        } else {
            return false;
        }
    }
    while (in_pattern < pattern.size && (uint8_t)pattern.data[in_pattern] == PATTERN_ANY)
        in_pattern++;
    return in_pattern == pattern.size;
}
