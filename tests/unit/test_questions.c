/* The lexicon's columns and the filters on tiles, on random tile sets and with every kernel, against the
 * oracle. */
#include <stdio.h>

#include "core/simd/isa.h"
#include "engine/run/score_run.h"
#include "support/oracle_lexicon.h"

enum { SETS = 30, ENTRIES = 400, QUERIES_PER_SET = 24, MAX_FILTERS = 2 };

typedef enum {
    MATCH,
    ANAGRAM,
    SUBANAGRAM,
    HAS,
    LACKS,
    COUNT,
    STEMS,
    PREFIX,
    SUFFIX,
    FILTER_KINDS
} filter_kind;

typedef struct {
    uint64_t seed;
    oracle_set set;
    tilesift_scorer *scorers[ISA_COUNT];
    oracle_word entries[ENTRIES];
    buffer lines;
    buffer other_lines; /* for --against */
    buffer stem_lines;
    oracle_lexicon lexicons[2]; /* of the input, and of the other lines */
    oracle_lexicon stems;
} test_case;

static unsigned pick(test_case *self, size_t limit) {
    return random_below(&self->seed, limit);
}

static uint8_t pick_tile(test_case *self) {
    return (uint8_t)pick(self,
                         pick(self, 3) ? 1 + pick(self, (size_t)self->set.size) : (size_t)self->set.size);
}

/* Most entries are an earlier one shuffled, or with a tile more or less, so that there are hooks and
 * anagrams. */
static oracle_verdict next_word(test_case *self, size_t earlier) {
    oracle_verdict word = {0};
    unsigned change = pick(self, 7);
    if (earlier > 0 && change < 6)
        word = self->entries[earlier - 1 - pick(self, earlier < 5 ? earlier : 5)].word;
    if (word.length == 0 || word.length > 80) {
        word.length = 1 + (int)pick(self, pick(self, 3) ? 9 : pick(self, 3) ? 19 : 66);
        for (int i = 0; i < word.length; i++)
            word.tiles[i] = pick_tile(self);
    } else if (change == 0) {
        memmove(word.tiles + 1, word.tiles, (size_t)word.length++);
        word.tiles[0] = pick_tile(self);
    } else if (change == 1) {
        word.tiles[word.length++] = pick_tile(self);
    } else if (change <= 3 && word.length > 1) {
        memmove(word.tiles, word.tiles + (change == 2), (size_t)--word.length);
    } else {
        size_t place = pick(self, (size_t)word.length);
        uint8_t moved = word.tiles[place];
        word.tiles[place] = word.tiles[0];
        word.tiles[0] = moved;
    }
    return word;
}

static test_case *make_case(uint64_t seed) {
    test_case *self = calloc(1, sizeof *self);
    require(self != NULL);
    self->seed = seed;
    oracle_random_set(&self->set, &self->seed);
    /* So that some counts of combinations pass 63 bits. */
    for (int i = 0; seed % 5 == 0 && i < self->set.size; i++)
        self->set.tiles[i].count *= 50;
    for (size_t i = 0; i < ENTRIES; i++) {
        oracle_verdict word = next_word(self, i);
        buffer line = {0};
        unsigned varied = pick(self, 8 * (size_t)word.length); /* so in one entry of eight */
        for (unsigned place = 0; place < (unsigned)word.length; place++) {
            const char *name = self->set.tiles[word.tiles[place]].upper;
            if (place == varied)
                oracle_append_variant(name, &self->seed, &line);
            else
                buffer_append_string(&line, name);
        }
        buffer_append_string(&line, pick(self, 30) ? "" : "'");
        self->entries[i] = oracle_word_of(&self->set, buffer_text(&line));
        buffer_printf(&self->lines, "%s\n", buffer_string(&line));
        if (pick(self, 2))
            buffer_printf(&self->other_lines, "%s\n", buffer_string(&line));
        if (word.length > 3 && pick(self, 20) == 0)
            buffer_printf(&self->stem_lines, "%s\n", buffer_string(&line));
        buffer_free(&line);
    }
    write_file("list", buffer_text(&self->lines));
    write_file("other", buffer_text(&self->other_lines));
    write_file("stems", buffer_text(&self->stem_lines));
    self->lexicons[0] = oracle_lexicon_of(&self->set, buffer_text(&self->lines), true);
    self->lexicons[1] = oracle_lexicon_of(&self->set, buffer_text(&self->other_lines), true);
    self->stems = oracle_lexicon_of(&self->set, buffer_text(&self->stem_lines), false);
    for (isa which = 0; which < ISA_COUNT; which++)
        self->scorers[which] =
            isa_is_supported(which) ? oracle_scorer_for(&self->set, isa_name(which)) : NULL;
    return self;
}

static void free_case(test_case *self) {
    for (isa which = 0; which < ISA_COUNT; which++)
        tilesift_scorer_free(self->scorers[which]);
    buffer_free(&self->lines);
    buffer_free(&self->other_lines);
    buffer_free(&self->stem_lines);
    free(self->lexicons[0].words);
    free(self->lexicons[1].words);
    free(self->stems.words);
    free(self);
}

static tilesift_batch_options plain_options(const char *columns, bool against) {
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = "report";
    options.format = "lines";
    options.no_header = options.no_guard = true;
    options.columns = columns;
    options.against = against ? "other" : NULL;
    return options;
}

/* Empties `wanted`. */
static void check_report(test_case *self, const tilesift_batch_options *options, buffer *wanted) {
    const char *path = "list";
    buffer got = {0};
    tilesift_batch_options all = *options;
    all.list_format = all.against != NULL || (all.stems != NULL && *all.stems != NULL) ? "lines" : NULL;
    for (isa which = 0; which < ISA_COUNT; which++) {
        tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;
        run.threads = 1 + (int)pick(self, 3);
        score_request request = {self->scorers[which],          &path, 1, &all, &run,
                                 pick(self, 2) ? 900 : 1 << 17, 0};
        tilesift_error error;
        if (self->scorers[which] == NULL)
            continue;
        assert_succeeds(score_run_execute(&request, &error), error);
        read_file("report", &got);
        /* Some file systems flush a file that replaces another, which is slow. */
        assert_int_equal(remove("report"), 0);
        assert_same_text(buffer_text(&got), buffer_text(wanted));
    }
    buffer_free(&got);
    buffer_free(wanted);
}

static void columns_match_the_oracle(void **state) {
    (void)state;
    buffer columns = {0};
    for (size_t i = 0; i < ORACLE_LEXICON_COLUMNS; i++)
        buffer_printf(&columns, "%s%s", i > 0 ? "," : "", oracle_lexicon_column_names[i]);
    for (uint64_t seed = 0; seed < SETS; seed++) {
        test_case *given = make_case(seed);
        for (size_t against = 0; against < 2; against++) {
            buffer wanted = {0};
            for (size_t i = 0; i < ENTRIES; i++) {
                oracle_append_lexicon_cells(&given->lexicons[against], &given->entries[i], &wanted);
                buffer_append_byte(&wanted, '\n');
            }
            tilesift_batch_options options = plain_options(buffer_string(&columns), against);
            check_report(given, &options, &wanted);
        }
        free_case(given);
    }
    buffer_free(&columns);
}

typedef struct {
    filter_kind kind;
    oracle_pattern pattern;
    int counts[2];
    buffer typed;
} filter;

static void add_element(test_case *given, filter *made, uint8_t tile) {
    bool takes_all_marks = made->kind <= SUBANAGRAM;
    unsigned form = pick(given, made->kind == SUBANAGRAM ? 40 : 12);
    bool *fits = made->pattern.elements[made->pattern.size].fits;
    if (takes_all_marks && form == 0) {
        made->pattern.elements[made->pattern.size].is_star = true;
        buffer_append_byte(&made->typed, '*');
    } else if ((takes_all_marks || made->kind >= PREFIX) && form % 6 == 1) {
        memset(fits, true, (size_t)given->set.size);
        buffer_append_byte(&made->typed, '?');
    } else if (takes_all_marks && form % 3 == 2) {
        buffer_append_byte(&made->typed, '{');
        for (unsigned more = 1 + pick(given, pick(given, 4) ? 4 : 3 * (size_t)given->set.size); more > 0;
             more--, tile = pick_tile(given)) {
            fits[tile] = true;
            buffer_printf(&made->typed, "[%s]", given->set.tiles[tile].upper);
        }
        buffer_append_byte(&made->typed, '}');
    } else {
        fits[tile] = true;
        buffer_printf(&made->typed, "%s ", given->set.tiles[tile].upper);
    }
    made->pattern.size++;
}

/* It is modelled on an entry, so that some pass. */
static void make_filter(test_case *given, const oracle_verdict *model, filter *made) {
    *made = (filter){.kind = (filter_kind)pick(given, FILTER_KINDS)};
    int most = made->kind <= SUBANAGRAM ? ORACLE_LONGEST_PATTERN
               : made->kind >= PREFIX   ? 1 + (int)pick(given, 2)
                                        : 1 + (int)pick(given, 20);
    for (int i = 0; i < most && (i == 0 || i < model->length); i++)
        add_element(
            given, made,
            made->kind == LACKS
                ? pick_tile(given)
                : model->tiles[made->kind == MATCH || i >= model->length ? i : model->length - 1 - i]);
    made->counts[0] = (int)pick(given, (size_t)model->length + 1);
    made->counts[1] = made->counts[0] + (int)pick(given, 9);
    if (made->kind == COUNT)
        buffer_printf(&made->typed, "=%d-%d", made->counts[0], made->counts[1]);
    if (made->kind == HAS)
        made->pattern.elements[made->pattern.size++].is_star = true;
}

static bool passes(const test_case *given, const oracle_lexicon *lexicon, const filter *tested,
                   const oracle_word *entry) {
    int count = oracle_count_among(&tested->pattern, &entry->word);
    if (strcmp(entry->word.status, "bad_char") == 0)
        return false;
    switch (tested->kind) {
    case MATCH:
        return oracle_matches(&tested->pattern, &entry->word);
    case ANAGRAM:
    case HAS:
        return oracle_is_anagram(&tested->pattern, &entry->word);
    case SUBANAGRAM:
        return oracle_is_subanagram(&tested->pattern, &entry->word);
    case LACKS:
        return count == 0;
    case COUNT:
        return count >= tested->counts[0] && count <= tested->counts[1];
    case STEMS:
        return oracle_holds_a_stem(&given->stems, entry);
    default:
        return oracle_takes_affix(lexicon, &tested->pattern, tested->kind == PREFIX, entry);
    }
}

/* Counts, for each kind, the queries that keep some entries but not all. */
static void check_query(test_case *given, size_t telling[FILTER_KINDS]) {
    static filter filters[MAX_FILTERS];
    const char *values[FILTER_KINDS][MAX_FILTERS + 1] = {{0}};
    const oracle_verdict *model = &given->entries[pick(given, ENTRIES)].word;
    size_t count = pick(given, 3) ? 1 : MAX_FILTERS;
    bool against = pick(given, 2);
    bool by_alphagram = pick(given, 5) == 0;
    for (filter *at = filters; at < filters + count; at++) {
        make_filter(given, model, at);
        values[at->kind][strings_count(values[at->kind])] =
            at->kind == STEMS ? "stems" : buffer_string(&at->typed);
    }
    buffer wanted = {0};
    bool is_kept[ENTRIES];
    for (size_t i = 0; i < ENTRIES; i++) {
        is_kept[i] = true;
        for (const filter *at = filters; at < filters + count; at++)
            is_kept[i] &= passes(given, &given->lexicons[against], at, &given->entries[i]);
        for (size_t earlier = 0; by_alphagram && is_kept[i] && earlier < i; earlier++)
            is_kept[i] = !is_kept[earlier] ||
                         strcmp(given->entries[earlier].alphagram, given->entries[i].alphagram) != 0;
        if (is_kept[i])
            buffer_printf(&wanted, "%zu\n", i + 1);
    }
    tilesift_batch_options options = plain_options("line", against);
    const char *const **members[] = {&options.matches, &options.anagram,      &options.subanagram,
                                     &options.has,     &options.lacks,        &options.count,
                                     &options.stems,   &options.takes_prefix, &options.takes_suffix};
    for (size_t kind = 0; kind < FILTER_KINDS; kind++) {
        *members[kind] = values[kind];
        telling[kind] += values[kind][0] != NULL && wanted.size > 0 && wanted.size < (size_t)3 * ENTRIES;
    }
    options.unique_by = by_alphagram ? "alphagram" : NULL;
    check_report(given, &options, &wanted);
    for (filter *at = filters; at < filters + count; at++)
        buffer_free(&at->typed);
}

static void filters_match_the_oracle(void **state) {
    (void)state;
    size_t telling[FILTER_KINDS] = {0};
    for (uint64_t seed = 0; seed < SETS; seed++) {
        test_case *given = make_case(seed);
        for (int query = 0; query < QUERIES_PER_SET; query++)
            check_query(given, telling);
        free_case(given);
    }
    for (size_t kind = 0; kind < FILTER_KINDS; kind++)
        assert_true(telling[kind] >= SETS);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(columns_match_the_oracle),
                                       cmocka_unit_test(filters_match_the_oracle)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
