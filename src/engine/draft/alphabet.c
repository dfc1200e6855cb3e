#include "engine/draft/alphabet.h"

#include <stdlib.h>

#include "core/base/utf8.h"
#include "io/text/unicode.h"

/* One letter in 5,000 is 0.02%. */
enum { RAREST_SHARE = 5000, MAX_LETTERS_NAMED = 40, CAPITAL_SHARP_S = 0x1E9E };

static tile *find_tile(tile_set *set, const char *name) {
    for (tile *each = set->tiles; each < set->tiles + set->size; each++)
        if (strcmp(each->name, name) == 0)
            return each;
    return NULL;
}

/* Hebrew's final forms have no case or accent by which folding could find their letters. */
static void fold_final_forms(tile_set *set) {
    /* Each comes just before its letter in Unicode. */
    static const int32_t finals[] = {0x5DA, 0x5DD, 0x5DF, 0x5E3, 0x5E5};
    for (size_t i = 0; i < COUNT_OF(finals); i++) {
        char form[UTF8_MAX_BYTES + 1] = {0};
        char letter[UTF8_MAX_BYTES + 1] = {0};
        utf8_encode(finals[i], form);
        utf8_encode(finals[i] + 1, letter);
        tile *usual = find_tile(set, letter);
        if (usual != NULL && find_tile(set, form) == NULL)
            memcpy(usual->also, form, sizeof form);
    }
}

/* Going through a file gives the set every check and rule that it will meet when it is loaded. */
static bool reload(tile_set *set, const char *source, tilesift_error *error) {
    buffer file = {0};
    for (size_t id = 0; id < set->size; id++)
        set->tiles[id].count = set->tiles[id].points = 1;
    fold_final_forms(set);
    tile_set_write(set, &file);
    bool done = buffer_check(&file, error) && tile_set_parse(set, buffer_text(&file), source, error);
    buffer_free(&file);
    return done;
}

/* The user wrote no file, so its lines would mean nothing. */
static bool blame_option(tilesift_error *error) {
    tilesift_error found = *error;
    const char *cause = strstr(found.message, ": ");
    return found.status == TILESIFT_BAD_INPUT && cause != NULL &&
           error_argument(error, "--alphabet%s", cause);
}

bool alphabet_parse(tile_set *set, const char *typed, tilesift_error *error) {
    bool has_dotless_i = strstr(typed, "ı") != NULL;
    for (text rest = text_of(typed), name; text_next_token(&rest, " \t\r\n", &name);) {
        if (set->size == TILE_SET_MAX_TILES)
            return error_argument(error, "--alphabet: a set has at most %d tiles; remove some",
                                  TILE_SET_MAX_TILES);
        if (name.size >= TILE_NAME_CAPACITY || !text_is_utf8(name))
            return error_argument(error, "--alphabet: '%.*s' is no good; a tile is up to %d bytes of UTF-8",
                                  TEXT_SHOWN(name), TILE_NAME_CAPACITY - 1);
        if (text_contains(name, '?') || text_contains(name, ','))
            return error_argument(error,
                                  "--alphabet: '%.*s' is no good; put only spaces between the tiles, and "
                                  "leave the blanks to --blanks",
                                  TEXT_SHOWN(name));
        if (has_dotless_i && text_equals(name, text_of("i")))
            name = text_of("İ");
        memcpy(set->tiles[set->size++].name, name.data, name.size);
    }
    if (set->size == 0)
        return error_argument(error, "--alphabet is empty; give the tiles, as in 'A B CH'");
    return reload(set, "--alphabet", error) || blame_option(error);
}

static uint64_t sum_of(const character_counts *counts) {
    uint64_t sum = 0;
    for (character_count at = {0}; character_counts_next(counts, &at);)
        sum += at.count;
    return sum;
}

static uint64_t least_for_a_tile(const character_counts *counts) {
    return (sum_of(counts) - 1) / RAREST_SHARE + 1;
}

/* A list in capitals shows it by İ, and any other by ı. */
static bool is_turkish(const character_counts *typed) {
    uint64_t least = least_for_a_tile(typed);
    uint64_t dotted = character_counts_get(typed, CAPITAL_DOTTED_I);
    return character_counts_get(typed, SMALL_DOTLESS_I) >= least ||
           (dotted >= least && dotted > character_counts_get(typed, 'i'));
}

static void add_as_capitals(character_counts *capitals, character_count letter, bool turkish_case) {
    int32_t typed = unicode_narrow(letter.character);
    int32_t upper = turkish_case && typed == 'i' ? CAPITAL_DOTTED_I : unicode_upper(typed);
    /* Æ is a letter in its own right, but ß and ﬁ are ways to write two. */
    bool has_no_capital = upper == CAPITAL_SHARP_S || (upper == typed && unicode_is_lower_case(typed));
    const char *parts = has_no_capital ? unicode_ligature(typed) : NULL;
    if (parts == NULL)
        character_counts_add(capitals, has_no_capital ? unicode_upper(unicode_base_letter(typed)) : upper,
                             letter.count);
    for (; parts != NULL && *parts != '\0'; parts++)
        character_counts_add(capitals, *parts, letter.count);
}

static int compare_letters(const void *left_item, const void *right_item) {
    int32_t left = *(const int32_t *)left_item;
    int32_t right = *(const int32_t *)right_item;
    int32_t left_base = unicode_base_letter(left);
    int32_t right_base = unicode_base_letter(right);
    if (left_base != right_base)
        return left_base - right_base;
    /* Greek's accented capitals have lower code points than their bases. */
    return (left == left_base ? 0 : left) - (right == right_base ? 0 : right);
}

static bool name_tiles(tile_set *set, const character_counts *capitals, bool turkish_case, const char *list,
                       tilesift_error *error) {
    int32_t letters[TILE_SET_MAX_TILES];
    size_t count = 0;
    uint64_t least = least_for_a_tile(capitals);
    for (character_count at = {0}; character_counts_next(capitals, &at);)
        if (at.count >= least && count++ < TILE_SET_MAX_TILES)
            letters[count - 1] = at.character;
    if (count == 0 || count > TILE_SET_MAX_TILES)
        return error_input(error, list, 0,
                           "%zu letters each make 0.02%% of the list, and a set has at most %d tiles, "
                           "whatever its --size; choose them with --alphabet",
                           count, TILE_SET_MAX_TILES);
    qsort(letters, count, sizeof *letters, compare_letters);
    bool has_dotted_i = character_counts_get(capitals, CAPITAL_DOTTED_I) >= least;
    for (set->size = 0; set->size < count; set->size++) {
        tile *added = &set->tiles[set->size];
        utf8_encode(letters[set->size], added->name);
        /* Left to itself, i would go to İ just when the set has both capitals. */
        if (has_dotted_i && letters[set->size] == (turkish_case ? CAPITAL_DOTTED_I : 'I'))
            added->also[0] = 'i';
    }
    return reload(set, list, error);
}

/* The set's own speller says where a letter goes, so that a rare é adds to E. */
static bool share_use(const tile_set *set, const character_counts *use, double *uses, tilesift_error *error) {
    speller *tiles = calloc(1, sizeof *tiles);
    if (tiles == NULL)
        return error_memory(error);
    spelling spelled = {0};
    bool done = speller_init(tiles, set, true, error);
    for (character_count at = {0}; done && character_counts_next(use, &at);) {
        char bytes[UTF8_MAX_BYTES];
        bool has_tiles = speller_spell(tiles, (text){bytes, utf8_encode(at.character, bytes)}, &spelled);
        for (size_t i = 0; has_tiles && i < spelled.tiles.size; i++)
            uses[spelling_tiles(&spelled)[i]] += (double)at.count;
        done = spelling_check(&spelled, error);
    }
    spelling_free(&spelled);
    speller_free(tiles);
    free(tiles);
    return done;
}

static bool note_rare_letters(const character_counts *capitals, const char *list, const monitor *watcher,
                              tilesift_error *error) {
    buffer names = {0};
    size_t count = 0;
    uint64_t least = least_for_a_tile(capitals);
    for (character_count at = {0}; character_counts_next(capitals, &at);) {
        if (at.count >= least || ++count > MAX_LETTERS_NAMED)
            continue;
        buffer_append_byte(&names, ' ');
        (unicode_is_mark(at.character) ? buffer_append_code_point : buffer_append_character)(&names,
                                                                                             at.character);
    }
    if (count > MAX_LETTERS_NAMED)
        buffer_printf(&names, " and %zu more", count - MAX_LETTERS_NAMED);
    const char *named = buffer_string(&names);
    bool done = buffer_check(&names, error);
    if (done && count > 0)
        monitor_notice(watcher, "note: %s: below 0.02%% of the letters, so left to folding with no tile:%s",
                       list, named);
    buffer_free(&names);
    return done;
}

bool alphabet_choose(tile_set *set, double uses[TILE_SET_MAX_TILES], const list_usage *usage,
                     const char *list, const monitor *watcher, tilesift_error *error) {
    character_counts capitals = {0};
    bool turkish_case = is_turkish(&usage->occurrences);
    for (character_count at = {0}; character_counts_next(&usage->occurrences, &at);)
        add_as_capitals(&capitals, at, turkish_case);
    bool done =
        (!capitals.failed || error_memory(error)) && name_tiles(set, &capitals, turkish_case, list, error) &&
        share_use(set, &usage->use, uses, error) && note_rare_letters(&capitals, list, watcher, error);
    character_counts_free(&capitals);
    return done;
}
