#include "support/oracle.h"

#include <stdio.h>

/* None of these folds into another, so the oracle needs no Unicode beyond their cases. */
static const char *const letters[][2] = {
    {"A", "a"}, {"B", "b"}, {"C", "c"}, {"D", "d"}, {"E", "e"}, {"F", "f"}, {"G", "g"}, {"H", "h"},
    {"I", "i"}, {"J", "j"}, {"K", "k"}, {"L", "l"}, {"M", "m"}, {"N", "n"}, {"O", "o"}, {"P", "p"},
    {"Q", "q"}, {"R", "r"}, {"S", "s"}, {"T", "t"}, {"U", "u"}, {"V", "v"}, {"W", "w"}, {"X", "x"},
    {"Y", "y"}, {"Z", "z"}, {"Ø", "ø"}, {"Ł", "ł"}, {"Đ", "đ"}, {"Þ", "þ"}, {"Ж", "ж"}, {"Я", "я"},
    {"Б", "б"}, {"Ω", "ω"}, {"Δ", "δ"}, {"Ա", "ա"}, {"'", "'"}, {"-", "-"},
};

static void append_in_case(buffer *out, text value, int from, int to) {
    while (value.size > 0) {
        size_t i = 0;
        while (i < COUNT_OF(letters) && !text_starts_with(value, letters[i][from]))
            i++;
        buffer_append_text(out, i < COUNT_OF(letters) ? text_of(letters[i][to]) : text_first(value, 1));
        value = text_from(value, i < COUNT_OF(letters) ? strlen(letters[i][from]) : 1);
    }
}

void oracle_append_upper(buffer *out, text value) {
    append_in_case(out, value, 1, 0);
}

void oracle_append_lower(buffer *out, text value) {
    append_in_case(out, value, 0, 1);
}

static int longest_tile(const oracle_set *set, text rest) {
    int best = -1;
    for (int i = 0; i < set->size; i++)
        if (text_starts_with(rest, set->tiles[i].upper) &&
            (best < 0 || strlen(set->tiles[i].upper) > strlen(set->tiles[best].upper)))
            best = i;
    return best;
}

oracle_verdict oracle_judge(const oracle_set *set, text entry) {
    int bag[COUNT_OF(set->tiles)] = {0};
    for (int i = 0; i < set->size; i++)
        bag[i] = set->tiles[i].count;
    buffer upper = {0};
    append_in_case(&upper, entry, 1, 0);
    oracle_verdict result = {.status = "ok"};
    text rest = buffer_text(&upper);
    for (int found; rest.size > 0 && (found = longest_tile(set, rest)) >= 0; result.length++) {
        rest = text_from(rest, strlen(set->tiles[found].upper));
        require(result.length < ORACLE_LONGEST);
        result.tiles[result.length] = (uint8_t)found;
        if (bag[found] > 0) {
            bag[found]--;
            result.score += set->tiles[found].points;
        } else {
            result.blanks++;
            result.score += set->blank_points;
        }
    }
    buffer_free(&upper);
    const char *fault = rest.size > 0                     ? "bad_char"
                        : result.length < set->min_length ? "too_short"
                        : result.length > set->max_length ? "too_long"
                        : result.blanks > set->blanks     ? "no_tiles"
                                                          : NULL;
    if (fault != NULL) {
        result.status = fault;
        result.score = result.blanks = 0;
        result.length = rest.size > 0 ? 0 : result.length;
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

static void add_tile(oracle_set *set, const char *name, int max_count, int max_points, uint64_t *seed) {
    for (int i = 0; i < set->size; i++)
        if (strcmp(set->tiles[i].upper, name) == 0)
            return;
    oracle_tile *added = &set->tiles[set->size++];
    (void)snprintf(added->upper, sizeof added->upper, "%s", name);
    added->count = (int)random_below(seed, (size_t)max_count + 1);
    added->points = (int)random_below(seed, (size_t)max_points + 1);
}

void oracle_random_set(oracle_set *set, uint64_t *seed) {
    static const int max_points[] = {1, 2, 10, 40, 1000};
    static const int max_counts[] = {2, 4, 20};
    static const size_t alphabets[] = {3, 8, 26, 30, COUNT_OF(letters)};
    int points = max_points[random_below(seed, COUNT_OF(max_points))];
    int count = max_counts[random_below(seed, COUNT_OF(max_counts))];
    size_t alphabet = alphabets[random_below(seed, COUNT_OF(alphabets))];
    *set = (oracle_set){.blanks = (int)random_below(seed, random_below(seed, 4) ? 4 : 20)};
    set->blank_points = random_below(seed, 3) ? 0 : (int)random_below(seed, (size_t)points + 1);
    set->min_length = 1 + (int)random_below(seed, 3);
    set->max_length = random_below(seed, 2) ? 15 : 3 + (int)random_below(seed, 62);
    char name[16];
    for (size_t i = 0; i < alphabet; i++)
        if (i == 0 || random_below(seed, 8))
            add_tile(set, letters[i][0], count, points, seed);
    for (unsigned longer = random_below(seed, 2) * random_below(seed, 14); longer > 0; longer--) {
        const char *first = letters[random_below(seed, alphabet)][0];
        const char *second = letters[random_below(seed, alphabet)][0];
        (void)snprintf(name, sizeof name, "%s%s%s", first, second, random_below(seed, 4) ? "" : "A");
        add_tile(set, name, count, points, seed);
    }
    for (unsigned ideographs = random_below(seed, 6) ? 0 : random_below(seed, 190); ideographs > 0;
         ideographs--) {
        (void)snprintf(name, sizeof name, "\xE4%c%c", (char)(0xB8 + ideographs / 64),
                       (char)(0x80 + ideographs % 64));
        add_tile(set, name, count, points, seed);
    }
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
    rules.min_length = set->min_length;
    rules.max_length = set->max_length;
    buffer_free(&file);
    tilesift_scorer *scorer = NULL;
    tilesift_error error;
    assert_ok(tilesift_scorer_new(&rules, &scorer, &error), error);
    return scorer;
}

void oracle_append_random_entry(const oracle_set *set, uint64_t *seed, buffer *out) {
    static const char *const odd[] = {" ", "\t", "-", "'", ",",  "\"", ";", "=", "#", "@",
                                      "[", "`",  "{", "7", "\1", "×",  "€", "q", "ж"};
    unsigned length = random_below(seed, random_below(seed, 20) ? 19 : 90);
    size_t choice = random_below(seed, 3) ? (size_t)set->size : 1 + random_below(seed, (size_t)set->size);
    bool with_odd = random_below(seed, 4) == 0;
    for (unsigned i = 0; i < length; i++) {
        if (with_odd && random_below(seed, length) == 0)
            buffer_append_string(out, odd[random_below(seed, COUNT_OF(odd))]);
        else
            append_in_case(out, text_of(set->tiles[random_below(seed, choice)].upper), 0,
                           random_below(seed, 4) > 0);
    }
}
