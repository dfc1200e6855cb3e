/* Summaries, letters and groups of random weighted lists on random tile sets, with every kernel, against the
 * oracle. */
#include <inttypes.h>
#include <stdio.h>

#include "core/simd/isa.h"
#include "engine/run/score_run.h"
#include "io/json/json.h"
#include "support/oracle.h"

enum { SETS = 40, MAX_ENTRIES = 2600, MAX_BYTES = 1024 };

typedef struct {
    char word[MAX_BYTES];
    oracle_verdict verdict;
    uint64_t weight;
    int place;
} entry;

typedef struct {
    oracle_set set;
    entry entries[MAX_ENTRIES]; /* those that pass the filter */
    size_t count;
    bool is_weighted;
    const char *only; /* a status, or NULL */
    const char *by;
} test_case;

static bool has_status(const entry *self, const char *status) {
    return strcmp(self->verdict.status, status) == 0;
}

static void append_line(const test_case *self, const entry *added, buffer *list) {
    if (self->is_weighted) {
        const char *quote = strpbrk(added->word, ",\"") != NULL ? "\"" : "";
        buffer_append_string(list, quote);
        for (const char *at = added->word; *at != '\0'; at++)
            buffer_printf(list, "%s%c", *at == '"' ? quote : "", *at);
        buffer_append_string(list, quote);
        buffer_printf(list, ",%" PRIu64 "\n", added->weight);
    } else {
        buffer_printf(list, "%s\n", added->word);
    }
}

static void make_case(test_case *self, uint64_t *seed) {
    static const char *const columns[] = {"length", "score", "word", "status"};
    static const uint64_t scales[] = {0, 1, 1, 99991, 10000019};
    oracle_random_set(&self->set, seed);
    self->is_weighted = random_below(seed, 2);
    self->only = random_below(seed, 4) ? NULL : random_below(seed, 2) ? "ok" : "bad_char";
    self->by = columns[random_below(seed, COUNT_OF(columns))];
    self->count = 0;
    buffer list = {0};
    buffer line = {0};
    buffer_append_string(&list, self->is_weighted ? "word,count\n" : "");
    for (unsigned left = 1 + random_below(seed, MAX_ENTRIES); left > 0; left--) {
        line.size = 0;
        oracle_append_random_entry(&self->set, seed, &line);
        text word = oracle_entry_of(buffer_text(&line));
        entry *added = &self->entries[self->count];
        (void)snprintf(added->word, sizeof added->word, "%.*s", (int)word.size, word.data);
        added->verdict = oracle_judge(&self->set, word);
        added->weight = self->is_weighted ? scales[random_below(seed, COUNT_OF(scales))] : 1;
        added->weight *= self->is_weighted ? random_below(seed, 2000) : 1;
        added->place = (int)self->count;
        if (word.size > 0)
            append_line(self, added, &list);
        self->count += word.size > 0 && (self->only == NULL || has_status(added, self->only));
    }
    write_file("list", buffer_text(&list));
    buffer_free(&list);
    buffer_free(&line);
}

static void append_hundredths(buffer *out, uint64_t part, uint64_t whole) {
    uint64_t rounded = whole > 0 ? part / whole * 100 + (part % whole * 200 + whole) / (2 * whole) : 0;
    buffer_printf(out, ",%" PRIu64 ".%02" PRIu64, rounded / 100, rounded % 100);
}

static void assert_file_holds(const char *path, buffer *wanted) {
    buffer got = {0};
    read_file(path, &got);
    assert_same_text(buffer_text(&got), buffer_text(wanted));
    buffer_free(&got);
    buffer_free(wanted);
}

static void check_letters(const test_case *self, const dom_value *stored) {
    uint64_t uses[COUNT_OF(self->set.tiles)] = {0};
    uint64_t all_uses = 0;
    uint64_t in_bag = 0;
    for (const entry *at = self->entries; at < self->entries + self->count; at++)
        for (int i = 0; has_status(at, "ok") && i < at->verdict.length; i++, all_uses += at->weight)
            uses[at->verdict.tiles[i]] += at->weight;
    for (int id = 0; id < self->set.size; id++)
        in_bag += (uint64_t)self->set.tiles[id].count;
    buffer wanted = {0};
    buffer_append_string(&wanted, "tile,uses,share,in_bag,bag_share\n");
    for (int id = 0; id < self->set.size; id++) {
        const oracle_tile *tile = &self->set.tiles[id];
        assert_int_equal(dom_integer_or(dom_member(dom_member(stored, "by_tile"), tile->upper), 0), uses[id]);
        oracle_append_cell(text_of(tile->upper), ",", true, &wanted);
        buffer_printf(&wanted, ",%" PRIu64, uses[id]);
        append_hundredths(&wanted, 100 * uses[id], all_uses);
        buffer_printf(&wanted, ",%d", tile->count);
        append_hundredths(&wanted, 100 * (uint64_t)tile->count, in_bag);
        buffer_append_byte(&wanted, '\n');
    }
    assert_file_holds("letters.csv", &wanted);
}

/* Values with no count must be left out. It empties `counts`. */
static void check_counts(const dom_value *object, bool by_character, uint64_t counts[UINT16_MAX]) {
    size_t members = 0;
    for (unsigned value = 0; value < UINT16_MAX; counts[value++] = 0) {
        if (counts[value] == 0)
            continue;
        char key[16];
        (void)snprintf(key, sizeof key, by_character ? "U+%04X" : "%u", value);
        int64_t got = dom_integer_or(dom_member(object, key), 0);
        if ((uint64_t)got != counts[value])
            fail_msg("%s has %" PRId64 ", not %" PRIu64, key, got, counts[value]);
        members++;
    }
    assert_int_equal(dom_size(object), members);
}

static void check_summary(const test_case *self, const dom_value *stored) {
    static uint64_t scores[UINT16_MAX], lengths[UINT16_MAX], blanks[UINT16_MAX], characters[UINT16_MAX];
    uint64_t entries = 0;
    uint64_t score_sum = 0;
    for (const entry *at = self->entries; at < self->entries + self->count; at++) {
        uint64_t if_ok = has_status(at, "ok") ? at->weight : 0;
        entries += at->weight;
        score_sum += at->weight * (uint64_t)at->verdict.score;
        scores[at->verdict.score] += if_ok;
        lengths[at->verdict.length] += if_ok;
        blanks[at->verdict.blanks] += if_ok;
        if (has_status(at, "bad_char"))
            characters[at->verdict.bad_character] += at->weight;
    }
    assert_int_equal(dom_integer_or(dom_member(stored, "entries"), -1), entries);
    assert_int_equal(dom_integer_or(dom_member(stored, "score_sum"), -1), score_sum);
    check_counts(dom_member(stored, "by_score"), false, scores);
    check_counts(dom_member(stored, "by_length"), false, lengths);
    check_counts(dom_member(stored, "by_blanks"), false, blanks);
    check_counts(dom_member(stored, "bad_chars"), true, characters);
}

/* An entry's value of the column, and text that sorts as that should. */
typedef struct {
    const entry *source;
    char value[MAX_BYTES];
    char order[ORACLE_LONGEST + 1];
} row;

static void describe(const char *by, const entry *source, row *made) {
    const oracle_verdict *result = &source->verdict;
    bool is_length = strcmp(by, "length") == 0;
    *made = (row){.source = source, .order = "\xFF"};
    if (strcmp(by, "status") == 0) {
        (void)snprintf(made->value, sizeof made->value, "%s", result->status);
        (void)snprintf(made->order, sizeof made->order, "%s", result->status);
    } else if (strcmp(by, "word") == 0) {
        memcpy(made->value, source->word, sizeof made->value);
        for (int i = 0; i < result->length; i++)
            made->order[i] = (char)(result->tiles[i] + 1);
    } else if (is_length ? !has_status(source, "bad_char") : has_status(source, "ok")) {
        (void)snprintf(made->value, sizeof made->value, "%d", is_length ? result->length : result->score);
        (void)snprintf(made->order, sizeof made->order, "%09d", is_length ? result->length : result->score);
    }
}

static int compare_rows(const void *left_item, const void *right_item) {
    const row *left = left_item;
    const row *right = right_item;
    int order = strcmp(left->order, right->order);
    return order != 0 ? order : left->source->place - right->source->place;
}

/* Sums up the rows with the value of the first, and takes them out. */
static void append_group(row *rows, const row *end, buffer *out) {
    uint64_t entries = 0;
    uint64_t ok = 0;
    uint64_t score_sum = 0;
    int best = 0;
    for (row *at = rows; at < end && strcmp(at->order, rows->order) == 0; at++) {
        if (strcmp(at->value, rows->value) != 0)
            continue;
        entries += at->source->weight;
        ok += has_status(at->source, "ok") ? at->source->weight : 0;
        score_sum += at->source->weight * (uint64_t)at->source->verdict.score;
        best = at->source->verdict.score > best ? at->source->verdict.score : best;
        at->source = NULL;
    }
    oracle_append_cell(text_of(rows->value), ",", true, out);
    buffer_printf(out, ",%" PRIu64 ",%" PRIu64, entries, ok);
    if (ok > 0) {
        append_hundredths(out, score_sum, ok);
        buffer_printf(out, ",%d\n", best);
    } else {
        buffer_append_string(out, ",,\n");
    }
}

static void check_groups(const test_case *self) {
    static row rows[MAX_ENTRIES];
    size_t count = 0;
    for (const entry *at = self->entries; at < self->entries + self->count; at++)
        if (at->weight > 0)
            describe(self->by, at, &rows[count++]);
    qsort(rows, count, sizeof *rows, compare_rows);
    buffer wanted = {0};
    buffer_printf(&wanted, "%s,entries,ok,mean_score,best_score\n", self->by);
    for (size_t i = 0; i < count; i++)
        if (rows[i].source != NULL)
            append_group(rows + i, rows + count, &wanted);
    assert_file_holds("groups.csv", &wanted);
}

static void run_case(const test_case *self, isa which, uint64_t *seed) {
    tilesift_summary_outputs outputs = TILESIFT_SUMMARY_OUTPUTS_INIT;
    outputs.json = "summary.json";
    outputs.letters = "letters.csv";
    outputs.groups = "groups.csv";
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.summary = &outputs;
    options.format = self->is_weighted ? "csv" : "lines";
    options.field = self->is_weighted ? "word" : NULL;
    options.skip = self->is_weighted ? -1 : 0;
    options.weight = self->is_weighted ? "count" : NULL;
    options.only = self->only;
    options.by = self->by;
    tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;
    run.threads = 1 + (int)random_below(seed, 3);
    tilesift_scorer *scorer = oracle_scorer_for(&self->set, isa_name(which));
    const char *list = "list";
    size_t chunk_size = random_below(seed, 2) ? 1 << 17 : 1 << 12;
    size_t memory = random_below(seed, 2) ? 0 : 2000; /* with which the groups spill */
    tilesift_error error;
    assert_succeeds(
        score_run_execute(&(score_request){scorer, &list, 1, &options, &run, chunk_size, memory}, &error),
        error);
    tilesift_scorer_free(scorer);
    /* Whatever is stored can be read again. */
    assert_ok(tilesift_merge(&outputs.json, 1, NULL, &error), error);
}

static void summaries_match_the_oracle(void **state) {
    (void)state;
    static test_case given;
    for (uint64_t number = 1; number <= SETS; number++) {
        uint64_t seed = number;
        make_case(&given, &seed);
        for (isa which = 0; which < ISA_COUNT; which++) {
            if (!isa_is_supported(which))
                continue;
            run_case(&given, which, &seed);
            dom_value *stored = NULL;
            tilesift_error error;
            assert_succeeds(dom_read_file("summary.json", &stored, &error), error);
            check_summary(&given, stored);
            check_letters(&given, stored);
            check_groups(&given);
            dom_release(stored);
        }
    }
}

static void ratios_are_exact_up_to_63_bits(void **state) {
    (void)state;
    const uint64_t large = UINT64_C(8000000000000000000);
    buffer got = {0};
    buffer_append_ratio(&got, large / 200 * 201, large, 2);
    buffer_append_byte(&got, ' ');
    buffer_append_ratio(&got, large / 200 * 201 - 1, large, 2);
    buffer_append_byte(&got, ' ');
    buffer_append_percentage(&got, INT64_MAX - 1, INT64_MAX, 2);
    assert_string_equal(buffer_string(&got), "1.01 1.00 100.00");
    buffer_free(&got);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(summaries_match_the_oracle),
                                       cmocka_unit_test(ratios_are_exact_up_to_63_bits)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
