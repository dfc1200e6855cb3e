/* Random columns, filters and orders on random tile sets, with every kernel, against the oracle. */
#include <stdio.h>

#include "core/simd/isa.h"
#include "engine/run/score_run.h"
#include "support/arrow_reader.h"
#include "support/oracle_report.h"

enum { SETS = 40, QUERIES_PER_SET = 6, MAX_ENTRIES = 3000 };

#define PICK(array, seed) ((array)[random_below(seed, COUNT_OF(array))])

typedef struct {
    oracle_set set;
    buffer lines;
    buffer others[2]; /* for --lexicon and --exclude */
} test_case;

/* One entry in four is an earlier one again, perhaps in another case. */
static void append_entry(test_case *self, uint64_t *seed, buffer *entry) {
    text earlier = text_from(buffer_text(&self->lines), random_below(seed, self->lines.size + 1));
    text line;
    if (random_below(seed, 4) > 0 || !text_next_line(&earlier, &line) || !text_next_line(&earlier, &line))
        oracle_append_random_entry(&self->set, seed, entry);
    else if (random_below(seed, 2))
        oracle_append_lower(entry, line);
    else
        oracle_append_upper(entry, line);
}

static void make_case(test_case *self, uint64_t *seed) {
    oracle_random_set(&self->set, seed);
    buffer entry = {0};
    for (unsigned count = random_below(seed, MAX_ENTRIES) + 1; count > 0; count--) {
        entry.size = 0;
        append_entry(self, seed, &entry);
        buffer_printf(&self->lines, "%s\n", buffer_string(&entry));
        /* The layout of another list is guessed, so it gets nothing that looks like one. */
        for (size_t i = 0; i < COUNT_OF(self->others); i++)
            if (random_below(seed, 3) == 0 && strpbrk(buffer_string(&entry), " \t,;\"[{`\1") == NULL)
                buffer_printf(&self->others[i], "%s\n", buffer_string(&entry));
    }
    buffer_free(&entry);
    write_file("list", buffer_text(&self->lines));
    write_file("lexicon", buffer_text(&self->others[0]));
    write_file("exclude", buffer_text(&self->others[1]));
}

static void choose_filters(oracle_query *query, const test_case *given, uint64_t *seed) {
    static const char *const statuses[] = {"ok",        "ok",       "rejected", "bad_char",
                                           "too_short", "too_long", "no_tiles"};
    query->only = random_below(seed, 8) ? NULL : PICK(statuses, seed);
    query->by_score = random_below(seed, 10) == 0;
    query->scores[0] = (int)random_below(seed, 8);
    query->scores[1] = query->scores[0] + (int)random_below(seed, 300);
    query->by_length = random_below(seed, 8) == 0;
    query->lengths[0] = (int)random_below(seed, 18);
    query->lengths[1] = query->lengths[0] + (int)random_below(seed, 9);
    query->pattern_size = random_below(seed, 5) ? 0 : 1 + (int)random_below(seed, 5);
    for (int i = 0; i < query->pattern_size; i++)
        query->pattern[i] = random_below(seed, 3) == 0   ? (int)random_below(seed, (size_t)given->set.size)
                            : random_below(seed, 3) == 0 ? ORACLE_ANY_TILE
                                                         : ORACLE_ANY_TILES;
    query->lowercase_only = random_below(seed, 8) == 0;
    query->lexicon = random_below(seed, 8) ? query->lexicon : buffer_text(&given->others[0]);
    query->exclude = random_below(seed, 6) ? query->exclude : buffer_text(&given->others[1]);
    query->unique = random_below(seed, 4) == 0;
}

static oracle_query random_query(const test_case *given, uint64_t *seed) {
    static const char *const delimiters[] = {",", ",", ",", "\t", ":", "§", "'", " ", "-", "[", "ж"};
    static const char *const directions[] = {"", "", ":asc", ":desc"};
    oracle_query query = {
        .top = -1, .delimiter = PICK(delimiters, seed), .no_guard = random_below(seed, 4) == 0};
    bool in_order = random_below(seed, 4) == 0; /* which starts with the default columns */
    for (unsigned i = 0, count = 1 + random_below(seed, ORACLE_MOST); i < count; i++)
        query.columns[i] = in_order ? oracle_column_names[i] : PICK(oracle_column_names, seed);
    if (random_below(seed, 2)) {
        for (unsigned i = 0, count = 1 + random_below(seed, 3); i < count; i++) {
            query.sort[i].column = PICK(oracle_column_names, seed);
            query.sort[i].direction = PICK(directions, seed);
        }
        query.top = random_below(seed, 3) ? -1 : (int)random_below(seed, random_below(seed, 2) ? 10 : 1000);
    }
    query.json_lines = random_below(seed, 3) == 0;
    /* JSON has each key once. */
    for (size_t i = 1; query.json_lines && i < ORACLE_MOST; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            if (query.columns[i] == query.columns[earlier] || query.columns[i - 1] == NULL)
                query.columns[i] = NULL;
    choose_filters(&query, given, seed);
    return query;
}

typedef struct {
    buffer columns, sort, score, length, match;
    const char *matches[2];
} typed_options;

static const char *typed_or_null(buffer *typed) {
    return typed->size > 0 ? buffer_string(typed) : NULL;
}

static tilesift_batch_options options_for(const oracle_query *query, const oracle_set *set,
                                          typed_options *typed) {
    for (size_t i = 0; i < ORACLE_MOST && query->columns[i] != NULL; i++)
        buffer_printf(&typed->columns, "%s%s", i > 0 ? "," : "", query->columns[i]);
    for (size_t i = 0; i < ORACLE_MOST && query->sort[i].column != NULL; i++)
        buffer_printf(&typed->sort, "%s%s%s", i > 0 ? "," : "", query->sort[i].column,
                      query->sort[i].direction);
    if (query->by_score)
        buffer_printf(&typed->score, "%d-%d", query->scores[0], query->scores[1]);
    if (query->by_length)
        buffer_printf(&typed->length, "%d-%d", query->lengths[0], query->lengths[1]);
    for (const int *at = query->pattern; at < query->pattern + query->pattern_size; at++)
        if (*at >= 0)
            buffer_printf(&typed->match, "[%s]", set->tiles[*at].upper);
        else
            buffer_append_byte(&typed->match, *at == ORACLE_ANY_TILE ? '?' : '*');
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = "report";
    options.format = "lines";
    options.no_header = true;
    options.columns = typed_or_null(&typed->columns);
    options.sort = typed_or_null(&typed->sort);
    options.top = query->top;
    options.to = query->json_lines ? "jsonl" : NULL;
    options.delimiter = query->json_lines ? NULL : query->delimiter;
    options.no_guard = query->no_guard;
    options.only = query->only;
    options.score = typed_or_null(&typed->score);
    options.length = typed_or_null(&typed->length);
    typed->matches[0] = typed_or_null(&typed->match);
    options.matches = typed->matches;
    options.lowercase_only = query->lowercase_only;
    static const char *const lexicons[] = {"lexicon", NULL};
    static const char *const excludes[] = {"exclude", NULL};
    options.lexicons = query->lexicon.data ? lexicons : NULL;
    options.excludes = query->exclude.data ? excludes : NULL;
    options.unique = query->unique;
    return options;
}

static void check_stream(score_request request, text wanted) {
    tilesift_batch_options options = *request.options;
    options.report = NULL;
    request.options = &options;
    struct ArrowArrayStream stream;
    tilesift_error error;
    buffer got = {0};
    assert_succeeds(score_run_stream(&request, &stream, &error), error);
    arrow_read_rows(&stream, &got);
    assert_same_text(buffer_text(&got), wanted);
    buffer_free(&got);
}

/* Returns whether the report has any row. */
static bool check_query(const test_case *given, tilesift_scorer *const *scorers, uint64_t *seed) {
    static const size_t chunk_sizes[] = {300, 5000, 1 << 17};
    static const size_t memories[] = {0, 0, 5000, 200000}; /* with the last two, sorts and sets spill */
    const char *path = "list";
    oracle_query query = random_query(given, seed);
    typed_options typed = {0};
    tilesift_batch_options options = options_for(&query, &given->set, &typed);
    buffer wanted = {0};
    buffer got = {0};
    oracle_report(&given->set, &query, buffer_text(&given->lines), &wanted);
    for (isa which = 0; which < ISA_COUNT; which++) {
        tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;
        run.threads = 1 + (int)random_below(seed, 3);
        score_request request = {scorers[which],      &path, 1, &options, &run, PICK(chunk_sizes, seed),
                                 PICK(memories, seed)};
        tilesift_error error;
        if (scorers[which] == NULL)
            continue;
        assert_succeeds(score_run_execute(&request, &error), error);
        read_file("report", &got);
        /* Some file systems flush a file that replaces another, which is slow. */
        assert_int_equal(remove("report"), 0);
        if (!text_equals(buffer_text(&got), buffer_text(&wanted)))
            print_error("kernel %s, --columns %s --sort '%s' --top %d\n", isa_name(which), options.columns,
                        buffer_string(&typed.sort), options.top);
        assert_same_text(buffer_text(&got), buffer_text(&wanted));
        if (query.json_lines)
            check_stream(request, buffer_text(&wanted));
    }
    bool has_rows = wanted.size > 0;
    buffer *all[] = {&typed.columns, &typed.sort, &typed.score, &typed.length, &typed.match, &wanted, &got};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        buffer_free(all[i]);
    return has_rows;
}

static void reports_match_the_oracle(void **state) {
    (void)state;
    size_t with_rows = 0;
    for (uint64_t round = 0; round < SETS; round++) {
        uint64_t seed = round;
        test_case given = {0};
        make_case(&given, &seed);
        tilesift_scorer *scorers[ISA_COUNT] = {0};
        for (isa which = 0; which < ISA_COUNT; which++)
            scorers[which] = isa_is_supported(which) ? oracle_scorer_for(&given.set, isa_name(which)) : NULL;
        for (int query = 0; query < QUERIES_PER_SET; query++)
            with_rows += check_query(&given, scorers, &seed);
        for (isa which = 0; which < ISA_COUNT; which++)
            tilesift_scorer_free(scorers[which]);
        buffer_free(&given.lines);
        buffer_free(&given.others[0]);
        buffer_free(&given.others[1]);
    }
    assert_true(with_rows > SETS * QUERIES_PER_SET * 3 / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reports_match_the_oracle)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
