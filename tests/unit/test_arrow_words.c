/* Words in memory, in each of Arrow's layouts and with every kernel, against the oracle. */
#include "core/simd/isa.h"
#include "support/arrow_reader.h"
#include "support/oracle.h"

enum { SETS = 24, MAX_WORDS = 6000, MAX_ARRAYS = 4 };

/* An array whose buffers end at unreadable pages. */
typedef struct {
    guarded parts[3];
    const void *buffers[4];
    int64_t byte_count;
    int releases;
} source;

static void release_source(struct ArrowArray *array) {
    source *self = array->private_data;
    for (size_t i = 0; i < COUNT_OF(self->parts); i++)
        guarded_free(&self->parts[i]);
    self->releases++;
    array->release = NULL;
}

static void append_view(buffer *views, text word, size_t offset) {
    int32_t view[4] = {(int32_t)word.size, 0, 0, (int32_t)offset};
    if (word.size <= 12)
        view[3] = 0;
    memcpy(&view[1], word.data, word.size <= 12 ? word.size : 4);
    buffer_append(views, view, sizeof view);
}

static void append_place(buffer *places, const char *format, text word, size_t offset) {
    if (format[0] == 'v')
        append_view(places, word, offset);
    else if (format[0] == 'U')
        buffer_append(places, &(int64_t){(int64_t)offset}, sizeof(int64_t));
    else
        buffer_append(places, &(int32_t){(int32_t)offset}, sizeof(int32_t));
}

static void append_wanted_row(const oracle_set *set, text word, size_t line, buffer *out) {
    oracle_verdict found = oracle_judge(set, text_trim(word));
    buffer_append_string(out, "{\"word\":\"");
    for (const char *at = word.data; at < text_end(word); at++)
        buffer_printf(out, *at == '"' ? "\\%c" : *at == '\t' ? "\\t" : "%c", *at);
    if (strcmp(found.status, "ok") == 0)
        buffer_printf(out, "\",\"score\":%d,\"blanks\":%d", found.score, found.blanks);
    else
        buffer_append_string(out, "\",\"score\":null,\"blanks\":null");
    buffer_printf(out, ",\"status\":\"%s\",\"line\":%zu}\n", found.status, line);
}

typedef struct {
    const oracle_set *set;
    const char *format;
    uint64_t seed;
    size_t line;
    buffer wanted;
} word_maker;

static struct ArrowArray random_array(word_maker *self, source *made) {
    uint64_t *seed = &self->seed;
    size_t skipped = random_below(seed, 20);
    size_t count = random_below(seed, 5) ? random_below(seed, MAX_WORDS) : 0;
    bool has_nulls = random_below(seed, 2);
    buffer parts[3] = {0};
    buffer word = {0};
    for (size_t i = 0; i < skipped + count; i++) {
        bool is_null = has_nulls && random_below(seed, 9) == 0;
        word.size = 0;
        if (random_below(seed, 50) > 0)
            oracle_append_random_entry(self->set, seed, &word);
        buffer_append(&parts[0], "", i % 8 == 0);
        require(parts[0].data != NULL);
        parts[0].data[i / 8] = (char)(parts[0].data[i / 8] | !is_null << i % 8);
        append_place(&parts[1], self->format, buffer_text(&word), parts[2].size);
        buffer_append_text(&parts[2], buffer_text(&word));
        self->line += i >= skipped;
        if (i >= skipped && is_null)
            buffer_append_string(&self->wanted, "{\"word\":null,\"score\":null,\"blanks\":null,"
                                                "\"status\":null,\"line\":null}\n");
        else if (i >= skipped)
            append_wanted_row(self->set, buffer_text(&word), self->line, &self->wanted);
    }
    if (self->format[0] != 'v')
        append_place(&parts[1], self->format, text_of(""), parts[2].size);
    *made = (source){.byte_count = (int64_t)parts[2].size, .buffers[3] = &made->byte_count};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        made->parts[i] = guarded_new(parts[i].size, i < 2 || random_below(seed, 2));
        made->buffers[i] = memcpy(made->parts[i].data, buffer_text(&parts[i]).data, parts[i].size);
        buffer_free(&parts[i]);
    }
    buffer_free(&word);
    made->buffers[0] = has_nulls ? made->buffers[0] : NULL;
    return (struct ArrowArray){.length = (int64_t)count,
                               .null_count = has_nulls ? -1 : 0,
                               .offset = (int64_t)skipped,
                               .n_buffers = 3 + (self->format[0] == 'v'),
                               .buffers = made->buffers,
                               .release = release_source,
                               .private_data = made};
}

static void check_stream(word_maker *maker, const tilesift_scorer *scorer) {
    source sources[MAX_ARRAYS];
    struct ArrowArray arrays[MAX_ARRAYS];
    size_t count = random_below(&maker->seed, MAX_ARRAYS + 1);
    for (size_t i = 0; i < count; i++)
        arrays[i] = random_array(maker, &sources[i]);
    tilesift_word_options options = TILESIFT_WORD_OPTIONS_INIT;
    options.columns = "word,score,blanks,status,line";
    tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;
    run.threads = 1 + (int)random_below(&maker->seed, 3);
    struct ArrowArrayStream stream;
    tilesift_error error;
    buffer got = {0};
    assert_ok(tilesift_stream_words(scorer, maker->format, arrays, count, &options, &run, &stream, &error),
              error);
    arrow_read_rows(&stream, &got);
    assert_same_text(buffer_text(&got), buffer_text(&maker->wanted));
    for (size_t i = 0; i < count; i++)
        assert_true(arrays[i].release == NULL && sources[i].releases == 1);
    buffer_free(&got);
    buffer_free(&maker->wanted);
}

static void streams_of_words_match_the_oracle(void **state) {
    static const char *const formats[] = {"u", "U", "vu"};
    (void)state;
    size_t rows = 0;
    for (uint64_t round = 0; round < SETS; round++) {
        uint64_t seed = round;
        oracle_set set = {0};
        oracle_random_set(&set, &seed);
        for (isa which = 0; which < ISA_COUNT; which++) {
            if (!isa_is_supported(which))
                continue;
            tilesift_scorer *scorer = oracle_scorer_for(&set, isa_name(which));
            word_maker maker = {&set, formats[round % COUNT_OF(formats)], seed + which, 0, {0}};
            check_stream(&maker, scorer);
            rows += maker.line;
            tilesift_scorer_free(scorer);
        }
    }
    assert_true(rows > (size_t)SETS * MAX_WORDS / 4);
}

/* Cuts fall anywhere, also inside a character or between the letters of a tile. */
static void check_cuts(const oracle_set *set, const tilesift_scorer *scorer, uint64_t *seed) {
    static int32_t offsets[MAX_WORDS + 1];
    static tilesift_verdict verdicts[MAX_WORDS];
    bool between_characters = random_below(seed, 2);
    buffer joined = {0};
    for (size_t i = 0; i < MAX_WORDS; i++) {
        oracle_append_random_entry(set, seed, &joined);
        size_t cut = joined.size -
                     (random_below(seed, 4) ? 0 : random_below(seed, joined.size - (size_t)offsets[i] + 1));
        while (between_characters && cut < joined.size && (joined.data[cut] & 0xC0) == 0x80)
            cut++;
        offsets[i + 1] = (int32_t)cut;
    }
    guarded bytes = guarded_new((size_t)offsets[MAX_WORDS], random_below(seed, 2));
    memcpy(bytes.data, buffer_text(&joined).data, (size_t)offsets[MAX_WORDS]);
    tilesift_error error;
    assert_ok(tilesift_score_joined_words(scorer, bytes.data, offsets, MAX_WORDS, verdicts, &error), error);
    for (size_t i = 0; i < MAX_WORDS; i++) {
        text word = text_between(bytes.data + offsets[i], bytes.data + offsets[i + 1]);
        bool is_broken = (word.size > 0 && (word.data[0] & 0xC0) == 0x80) ||
                         (word.size > 0 && (buffer_string(&joined)[offsets[i + 1]] & 0xC0) == 0x80);
        oracle_verdict wanted =
            is_broken ? (oracle_verdict){.status = "bad_char"} : oracle_judge(set, text_trim(word));
        assert_string_equal(tilesift_word_status_name(verdicts[i].status), wanted.status);
        assert_int_equal(verdicts[i].score, verdicts[i].status == TILESIFT_WORD_OK ? wanted.score : 0);
    }
    guarded_free(&bytes);
    buffer_free(&joined);
}

static void joined_words_match_the_oracle(void **state) {
    (void)state;
    for (uint64_t round = 0; round < SETS; round++) {
        uint64_t seed = round;
        oracle_set set = {0};
        oracle_random_set(&set, &seed);
        for (isa which = 0; which < ISA_COUNT; which++) {
            tilesift_scorer *scorer =
                isa_is_supported(which) ? oracle_scorer_for(&set, isa_name(which)) : NULL;
            if (scorer != NULL)
                check_cuts(&set, scorer, &seed);
            tilesift_scorer_free(scorer);
        }
    }
}

static void what_is_not_words_is_refused_and_released(void **state) {
    (void)state;
    oracle_set set = {0};
    oracle_random_set(&set, &(uint64_t){1});
    tilesift_scorer *scorer = oracle_scorer_for(&set, NULL);
    tilesift_error error;
    tilesift_verdict verdicts[2];
    assert_int_equal(tilesift_score_joined_words(scorer, "ox", (int32_t[]){0, 2, 1}, 2, verdicts, &error),
                     TILESIFT_BAD_ARGUMENT);
    assert_contains(error.message, "word 2");
    for (int wrong = 0; wrong < 2; wrong++) {
        word_maker maker = {&set, "u", 1, 0, {0}};
        source made;
        struct ArrowArray array = random_array(&maker, &made);
        struct ArrowArrayStream stream;
        tilesift_word_options options = TILESIFT_WORD_OPTIONS_INIT;
        options.columns = wrong ? "scroe" : NULL;
        assert_int_equal(
            tilesift_stream_words(scorer, wrong ? "u" : "l", &array, 1, &options, NULL, &stream, &error),
            TILESIFT_BAD_ARGUMENT);
        assert_contains(error.message, wrong ? "scroe" : "format 'l'");
        assert_true(stream.release == NULL && made.releases == 1);
        buffer_free(&maker.wanted);
    }
    tilesift_scorer_free(scorer);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(streams_of_words_match_the_oracle),
                                       cmocka_unit_test(joined_words_match_the_oracle),
                                       cmocka_unit_test(what_is_not_words_is_refused_and_released)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
