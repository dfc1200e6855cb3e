#include "support/oracle.h"

#include <stdio.h>

static bool has_all(const oracle_set *set, const char *letters) {
    while (*letters != '\0' && set->has_character[(uint8_t)*letters])
        letters++;
    return *letters == '\0';
}

static uint32_t without_marks(const oracle_letter *letter) {
    return letter->mark == 0 ? letter->upper : without_marks(oracle_find_letter(letter->base));
}

/* Step 2 of "Spelling" in docs/tile-sets.md. A character that no rule fits stays, and so matches no tile. */
static void append_mapped(const oracle_set *set, uint32_t character, buffer *out) {
    const oracle_letter *letter = oracle_find_letter(character);
    bool folds = !set->no_fold && !set->has_character[character];
    if (!set->has_character[character] && letter != NULL && set->has_character[letter->upper])
        oracle_append_character(out, letter->upper);
    else if (folds && letter != NULL && letter->written_out != NULL && has_all(set, letter->written_out))
        buffer_append_string(out, letter->written_out);
    else if (folds && letter != NULL && letter->mark != 0)
        append_mapped(set, without_marks(letter), out);
    else if (!folds || !oracle_is_mark(character))
        oracle_append_character(out, character);
}

static int longest_tile(const oracle_set *set, text rest) {
    int best = -1;
    for (int i = 0; i < set->size; i++) {
        const char *name = set->tiles[i].upper;
        size_t same = 0;
        while (same < rest.size && name[same] != '\0' && name[same] == rest.data[same])
            same++;
        if (name[same] == '\0' && (best < 0 || same > strlen(set->tiles[best].upper)))
            best = i;
    }
    return best;
}

/* Fills in the tiles, or else the bad character. */
static void spell(const oracle_set *set, text entry, oracle_verdict *result) {
    uint32_t characters[2 * ORACLE_LONGEST];
    size_t ends[COUNT_OF(characters)]; /* of what each one is mapped to */
    size_t count = oracle_normalise(entry, characters, COUNT_OF(characters));
    buffer mapped = {0};
    for (size_t i = 0; i < count; i++) {
        append_mapped(set, characters[i], &mapped);
        ends[i] = mapped.size;
    }
    size_t done = 0;
    for (int found;
         done < mapped.size && (found = longest_tile(set, text_from(buffer_text(&mapped), done))) >= 0;) {
        require(result->length < ORACLE_LONGEST);
        result->tiles[result->length++] = (uint8_t)found;
        done += strlen(set->tiles[found].upper);
    }
    for (size_t i = 0; i < count && result->bad_character == 0; i++)
        if (ends[i] > done)
            result->bad_character = characters[i];
    buffer_free(&mapped);
}

oracle_verdict oracle_judge(const oracle_set *set, text entry) {
    oracle_verdict result = {.status = "ok"};
    spell(set, entry, &result);
    int taken[COUNT_OF(set->tiles)] = {0};
    for (int i = 0; i < result.length; i++) {
        const oracle_tile *tile = &set->tiles[result.tiles[i]];
        bool is_blank = taken[result.tiles[i]]++ >= tile->count;
        result.blanks += is_blank;
        result.score += is_blank ? set->blank_points : tile->points;
    }
    const char *fault = result.bad_character != 0         ? "bad_char"
                        : result.length < set->min_length ? "too_short"
                        : result.length > set->max_length ? "too_long"
                        : result.blanks > set->blanks     ? "no_tiles"
                                                          : NULL;
    if (fault != NULL) {
        result.status = fault;
        result.score = result.blanks = 0;
        result.length = result.bad_character != 0 ? 0 : result.length;
    }
    return result;
}

text oracle_entry_of(text line) {
    while (line.size > 0 && (line.data[0] == ' ' || line.data[0] == '\t'))
        line = text_from(line, 1);
    while (line.size > 0 && (line.data[line.size - 1] == ' ' || line.data[line.size - 1] == '\t'))
        line.size--;
    return line.size > 0 && line.data[0] == '#' ? text_first(line, 0) : line;
}

void oracle_append_cell(text cell, const char *delimiter, bool guard, buffer *out) {
    bool quoted = text_contains(cell, ',') || text_contains(cell, '"') || text_contains(cell, ';') ||
                  text_contains(cell, '\t') ||
                  memmem(cell.data, cell.size, delimiter, strlen(delimiter)) != NULL;
    bool guarded = guard && cell.size > 0 && strchr("=+-@", cell.data[0]) != NULL;
    quoted |= guarded && delimiter[0] == '\'';
    buffer_printf(out, "%s%s", quoted ? "\"" : "", guarded ? "'" : "");
    for (size_t i = 0; i < cell.size; i++) {
        if (cell.data[i] == '\1')
            buffer_append_string(out, "\xEF\xBF\xBD");
        else if (cell.data[i] == '"')
            buffer_append_string(out, "\"\"");
        else
            buffer_append_byte(out, cell.data[i]);
    }
    buffer_append_string(out, quoted ? "\"" : "");
}

void oracle_append_row(const oracle_set *set, text line, buffer *out) {
    line = oracle_entry_of(line);
    if (line.size == 0)
        return;
    oracle_append_cell(line, ",", true, out);
    oracle_verdict result = oracle_judge(set, line);
    if (strcmp(result.status, "ok") == 0)
        buffer_printf(out, ",%d,%d,ok\n", result.score, result.blanks);
    else
        buffer_printf(out, ",,,%s\n", result.status);
}

/* `name` ends at its first 0. */
static void add_tile(oracle_set *set, const uint32_t name[3], int max_count, int max_points, uint64_t *seed) {
    buffer written = {0};
    for (size_t i = 0; i < 3 && name[i] != 0; i++) {
        oracle_append_character(&written, name[i]);
        set->has_character[name[i]] = true;
    }
    oracle_tile added = {.count = (int)random_below(seed, (size_t)max_count + 1)};
    added.points = (int)random_below(seed, (size_t)max_points + 1);
    (void)snprintf(added.upper, sizeof added.upper, "%s", buffer_string(&written));
    buffer_free(&written);
    for (int i = 0; i < set->size; i++)
        if (strcmp(set->tiles[i].upper, added.upper) == 0)
            return;
    set->tiles[set->size++] = added;
}

static uint32_t random_letter(size_t from, size_t to, uint64_t *seed) {
    return oracle_letters[from + random_below(seed, to - from)].upper;
}

void oracle_random_set(oracle_set *set, uint64_t *seed) {
    static const int max_points[] = {1, 2, 10, 40, 1000};
    static const int max_counts[] = {2, 4, 20};
    static const size_t alphabets[] = {3, 8, 26, 30, ORACLE_PLAIN_LETTERS};
    int points = max_points[random_below(seed, COUNT_OF(max_points))];
    int count = max_counts[random_below(seed, COUNT_OF(max_counts))];
    size_t alphabet = alphabets[random_below(seed, COUNT_OF(alphabets))];
    *set = (oracle_set){.blanks = (int)random_below(seed, random_below(seed, 4) ? 4 : 20)};
    set->blank_points = random_below(seed, 3) ? 0 : (int)random_below(seed, (size_t)points + 1);
    set->min_length = 1 + (int)random_below(seed, 3);
    set->max_length = random_below(seed, 2) ? 15 : 3 + (int)random_below(seed, 62);
    set->no_fold = random_below(seed, 3) == 0;
    for (size_t i = 0; i < alphabet; i++)
        if (i == 0 || random_below(seed, 8))
            add_tile(set, (uint32_t[3]){oracle_letters[i].upper}, count, points, seed);
    for (unsigned accented = random_below(seed, 2) ? 0 : random_below(seed, 9); accented > 0; accented--) {
        uint32_t name[3] = {random_letter(ORACLE_PLAIN_LETTERS, ORACLE_TILE_LETTERS, seed)};
        name[1] = random_below(seed, 8) ? 0 : 'A';
        add_tile(set, name, count, points, seed);
    }
    for (unsigned longer = random_below(seed, 2) ? 0 : random_below(seed, 14); longer > 0; longer--) {
        uint32_t name[3] = {random_letter(0, alphabet, seed)};
        name[1] = random_letter(0, alphabet, seed);
        name[2] = random_below(seed, 4) ? 0 : 'A';
        add_tile(set, name, count, points, seed);
    }
    for (unsigned ideographs = random_below(seed, 6) ? 0 : random_below(seed, 190); ideographs > 0;
         ideographs--)
        add_tile(set, (uint32_t[3]){0x4E00 + ideographs}, count, points, seed);
}

static void write_set(const oracle_set *set, buffer *out) {
    buffer_printf(out, "tile,count,points\n?,%d,%d\n", set->blanks, set->blank_points);
    for (int i = 0; i < set->size; i++)
        buffer_printf(out, "%s,%d,%d\n", set->tiles[i].upper, set->tiles[i].count, set->tiles[i].points);
}

tilesift_scorer *oracle_scorer_for(const oracle_set *set, const char *kernel) {
    buffer file = {0};
    write_set(set, &file);
    tilesift_scorer_rules rules = TILESIFT_SCORER_RULES_INIT;
    rules.tiles = write_file("set.csv", buffer_text(&file));
    rules.kernel = kernel;
    rules.no_fold = set->no_fold;
    rules.min_length = set->min_length;
    rules.max_length = set->max_length;
    buffer_free(&file);
    tilesift_scorer *scorer = NULL;
    tilesift_error error;
    assert_ok(tilesift_scorer_new(&rules, &scorer, &error), error);
    return scorer;
}

/* The letter itself, it with an accent, or a ligature or full-width form that starts with it. */
static uint32_t random_relative(uint32_t upper, uint64_t *seed) {
    uint32_t relatives[ORACLE_LETTERS + 1] = {upper};
    size_t count = 1;
    for (const oracle_letter *at = oracle_letters; at < oracle_letters + ORACLE_LETTERS; at++)
        if (at->base == upper || (at->written_out != NULL && (uint8_t)at->written_out[0] == upper))
            relatives[count++] = at->upper;
    uint32_t chosen = relatives[random_below(seed, count)];
    return chosen == upper || random_below(seed, 2) ? chosen : random_relative(chosen, seed);
}

void oracle_append_variant(const char *name, uint64_t *seed, buffer *out) {
    /* U+FEFF is left out, as the reader takes it off the ends of a line. */
    static const uint32_t extras[] = {ORACLE_LONE_MARK, ORACLE_LONE_MARK, 0xAD, 0x200B, 0x2060};
    for (text rest = text_of(name); rest.size > 0;) {
        uint32_t character = random_relative(oracle_take_character(&rest), seed);
        character = random_below(seed, 4) ? oracle_lower(character) : character;
        if (random_below(seed, 3) == 0)
            oracle_append_decomposed(out, character);
        else
            oracle_append_character(out, character);
        if (random_below(seed, 20) == 0)
            oracle_append_character(out, extras[random_below(seed, COUNT_OF(extras))]);
    }
}

void oracle_append_random_entry(const oracle_set *set, uint64_t *seed, buffer *out) {
    static const char *const odd[] = {" ", "\t", "-", "'", ",",  "\"", ";", "=", "#", "@",
                                      "[", "`",  "{", "7", "\1", "×",  "€", "q", "ж", "ø"};
    unsigned length = random_below(seed, random_below(seed, 20) ? 19 : 90);
    size_t choice = random_below(seed, 3) ? (size_t)set->size : 1 + random_below(seed, (size_t)set->size);
    bool with_odd = random_below(seed, 4) == 0;
    bool with_variants = random_below(seed, 4) == 0;
    for (unsigned i = 0; i < length; i++) {
        const char *name = set->tiles[random_below(seed, choice)].upper;
        if (with_odd && random_below(seed, length) == 0)
            buffer_append_string(out, odd[random_below(seed, COUNT_OF(odd))]);
        else if (with_variants && random_below(seed, 2) == 0)
            oracle_append_variant(name, seed, out);
        else if (random_below(seed, 4) > 0)
            oracle_append_lower(out, text_of(name));
        else
            buffer_append_string(out, name);
    }
}
