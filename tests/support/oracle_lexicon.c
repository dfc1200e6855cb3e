#include "support/oracle_lexicon.h"

#include <stdio.h>

#include "support/oracle_report.h"

const char *const oracle_lexicon_column_names[] = {
    "distinct", "front_hooks", "back_hooks", "inner_hooks", "anagram_count",
    "anagrams", "rank",        "rank_min",   "rank_max",    "alphagram_rank"};

static int compare_bytes(const void *left, const void *right) {
    return *(const uint8_t *)left - *(const uint8_t *)right;
}

oracle_word oracle_word_of(const oracle_set *set, text entry) {
    oracle_word self = {.word = oracle_judge(set, entry)};
    for (int i = 0; i < self.word.length; i++)
        self.spelling[i] = self.alphagram[i] = (char)(self.word.tiles[i] + 1);
    qsort(self.alphagram, (size_t)self.word.length, 1, compare_bytes);
    return self;
}

static int compare_spellings(const void *left, const void *right) {
    return strcmp(((const oracle_word *)left)->spelling, ((const oracle_word *)right)->spelling);
}

static bool has(const oracle_lexicon *lexicon, const char *spelling) {
    for (size_t i = 0; i < lexicon->count; i++)
        if (strcmp(lexicon->words[i].spelling, spelling) == 0)
            return true;
    return false;
}

oracle_lexicon oracle_lexicon_of(const oracle_set *set, text lines, bool is_limited) {
    oracle_lexicon self = {set, calloc(text_count_line_ends(lines) + 1, sizeof(oracle_word)), 0};
    require(self.words != NULL);
    for (text line; text_next_line(&lines, &line);) {
        oracle_word added = oracle_word_of(set, line);
        int length = added.word.length;
        if (length < (is_limited ? set->min_length : 1) || length > (is_limited ? set->max_length : 64) ||
            has(&self, added.spelling))
            continue;
        buffer digits = {0};
        oracle_append_combinations(set, &added.word, &digits);
        (void)snprintf(added.combinations, sizeof added.combinations, "%04zu%s", digits.size,
                       buffer_string(&digits));
        buffer_free(&digits);
        self.words[self.count++] = added;
    }
    qsort(self.words, self.count, sizeof *self.words, compare_spellings);
    return self;
}

static void append_tile(const oracle_set *set, char place_from_one, buffer *out) {
    const char *name = set->tiles[(uint8_t)place_from_one - 1].upper;
    int letters = 0;
    for (const char *at = name; *at != '\0'; at++)
        letters += (*at & 0xC0) != 0x80;
    buffer_printf(out, letters > 1 ? "[%s]" : "%s", name);
}

/* The lexicon is in order, so the hooks come in order too. */
static void append_hooks(const oracle_lexicon *lexicon, const oracle_word *entry, buffer *out) {
    size_t length = (size_t)entry->word.length;
    for (size_t is_back = 0; is_back < 2; is_back++) {
        for (const oracle_word *other = lexicon->words; other < lexicon->words + lexicon->count; other++)
            if (other->word.length == entry->word.length + 1 &&
                memcmp(other->spelling + !is_back, entry->spelling, length) == 0)
                append_tile(lexicon->set, other->spelling[is_back ? length : 0], out);
        buffer_append_byte(out, ',');
    }
    char without_last[sizeof entry->spelling] = {0};
    memcpy(without_last, entry->spelling, length - 1);
    bool front = has(lexicon, entry->spelling + 1);
    bool back = has(lexicon, without_last);
    buffer_printf(out, "%s,", front && back ? "both" : front ? "front" : back ? "back" : "");
}

static void append_anagrams(const oracle_lexicon *lexicon, const oracle_word *entry, buffer *out) {
    buffer words = {0};
    int count = 0;
    for (const oracle_word *other = lexicon->words; other < lexicon->words + lexicon->count; other++) {
        if (strcmp(other->alphagram, entry->alphagram) != 0)
            continue;
        buffer_append_string(&words, count++ > 0 ? " " : "");
        for (const char *at = other->spelling; *at != '\0'; at++)
            append_tile(lexicon->set, *at, &words);
    }
    buffer_printf(out, "%d,%s,", count, buffer_string(&words));
    buffer_free(&words);
}

static bool is_first_with_its_tiles(const oracle_lexicon *lexicon, const oracle_word *word) {
    for (const oracle_word *other = lexicon->words; other < word; other++)
        if (strcmp(other->alphagram, word->alphagram) == 0)
            return false;
    return true;
}

static void append_ranks(const oracle_lexicon *lexicon, const oracle_word *entry, buffer *out) {
    const oracle_word *listed =
        bsearch(entry, lexicon->words, lexicon->count, sizeof *entry, compare_spellings);
    if (listed == NULL) {
        buffer_append_string(out, ",,,");
        return;
    }
    int earlier = 0;
    int likelier = 0;
    int tied = 0;
    int earlier_alphagrams = 0;
    for (const oracle_word *other = lexicon->words; other < lexicon->words + lexicon->count; other++) {
        if (other->word.length != listed->word.length)
            continue;
        int by_odds = strcmp(listed->combinations, other->combinations);
        int by_alphagram = by_odds != 0 ? by_odds : strcmp(other->alphagram, listed->alphagram);
        likelier += by_odds < 0;
        tied += by_odds == 0;
        earlier += by_alphagram < 0 || (by_alphagram == 0 && other < listed);
        earlier_alphagrams += by_alphagram < 0 && is_first_with_its_tiles(lexicon, other);
    }
    buffer_printf(out, "%d,%d,%d,%d", earlier + 1, likelier + 1, likelier + tied, earlier_alphagrams + 1);
}

void oracle_append_lexicon_cells(const oracle_lexicon *lexicon, const oracle_word *entry, buffer *out) {
    if (strcmp(entry->word.status, "bad_char") == 0) {
        buffer_append_repeated(out, ",", ORACLE_LEXICON_COLUMNS - 1);
        return;
    }
    int distinct = 0;
    for (const char *at = entry->alphagram; *at != '\0'; at++)
        distinct += at[0] != at[1];
    buffer_printf(out, "%d,", distinct);
    append_hooks(lexicon, entry, out);
    append_anagrams(lexicon, entry, out);
    append_ranks(lexicon, entry, out);
}

bool oracle_matches(const oracle_pattern *pattern, const oracle_verdict *word) {
    /* Whether the elements so far fit the first n tiles. */
    bool fits[ORACLE_LONGEST + 1] = {true};
    for (int element = 0; element < pattern->size; element++) {
        bool before[ORACLE_LONGEST + 1];
        memcpy(before, fits, sizeof fits);
        for (int n = 0; n <= word->length; n++)
            fits[n] = pattern->elements[element].is_star
                          ? before[n] || (n > 0 && fits[n - 1])
                          : n > 0 && before[n - 1] && pattern->elements[element].fits[word->tiles[n - 1]];
    }
    return fits[word->length];
}

typedef struct {
    const oracle_pattern *pattern;
    const oracle_verdict *word;
    int holder[ORACLE_LONGEST_PATTERN]; /* each element's position in the word plus 1, or 0 */
    bool asked[ORACLE_LONGEST_PATTERN];
} seating;

/* Position by position, where the library goes element by element over kinds of tile. */
static bool seat(seating *self, int position) {
    for (int element = 0; element < self->pattern->size; element++) {
        if (self->asked[element] || !self->pattern->elements[element].fits[self->word->tiles[position]])
            continue;
        self->asked[element] = true;
        if (self->holder[element] == 0 || seat(self, self->holder[element] - 1)) {
            self->holder[element] = position + 1;
            return true;
        }
    }
    return false;
}

static int count_seated(const oracle_pattern *pattern, const oracle_verdict *word) {
    seating self = {.pattern = pattern, .word = word};
    int seated = 0;
    for (int position = 0; position < word->length; position++) {
        memset(self.asked, false, sizeof self.asked);
        seated += seat(&self, position);
    }
    return seated;
}

static int count_stars(const oracle_pattern *pattern) {
    int stars = 0;
    for (int element = 0; element < pattern->size; element++)
        stars += pattern->elements[element].is_star;
    return stars;
}

bool oracle_is_subanagram(const oracle_pattern *pattern, const oracle_verdict *word) {
    return count_stars(pattern) > 0 || count_seated(pattern, word) == word->length;
}

bool oracle_is_anagram(const oracle_pattern *pattern, const oracle_verdict *word) {
    return count_seated(pattern, word) == pattern->size - count_stars(pattern) &&
           oracle_is_subanagram(pattern, word);
}

int oracle_count_among(const oracle_pattern *pattern, const oracle_verdict *word) {
    int count = 0;
    for (int position = 0; position < word->length; position++) {
        bool fits = false;
        for (int element = 0; element < pattern->size; element++)
            fits |= pattern->elements[element].fits[word->tiles[position]];
        count += fits;
    }
    return count;
}

bool oracle_holds_a_stem(const oracle_lexicon *stems, const oracle_word *entry) {
    for (size_t i = 0; i < stems->count; i++) {
        const char *needed = stems->words[i].alphagram;
        for (const char *at = entry->alphagram; *at != '\0'; at++)
            needed += *needed == *at;
        if (*needed == '\0')
            return true;
    }
    return false;
}

bool oracle_takes_affix(const oracle_lexicon *lexicon, const oracle_pattern *affix, bool is_prefix,
                        const oracle_word *entry) {
    for (const oracle_word *other = lexicon->words; other < lexicon->words + lexicon->count; other++) {
        bool fits = other->word.length == entry->word.length + affix->size &&
                    memcmp(other->spelling + (is_prefix ? affix->size : 0), entry->spelling,
                           (size_t)entry->word.length) == 0;
        for (int i = 0; fits && i < affix->size; i++)
            fits = affix->elements[i].fits[other->word.tiles[(is_prefix ? 0 : entry->word.length) + i]];
        if (fits)
            return true;
    }
    return false;
}
