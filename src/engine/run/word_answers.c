/* A line of answer for each word, as it is typed. */
#include "core/base/escape.h"
#include "io/codecs/sink.h"
#include "io/text/line_stream.h"
#include "tiles/score/explain.h"
#include "tilesift/batch.h"

typedef struct {
    const tilesift_scorer *scorer;
    bool explain;
    monitor monitor;
    sink *out;
    buffer answers;
    spelling spelled;
} answer_run;

static void answer(answer_run *self, text typed) {
    text entry = text_trim(typed);
    verdict result = scorer_judge(self->scorer, entry, &self->spelled);
    if (verdict_is_ok(result))
        buffer_append_number(&self->answers, result.score);
    else
        buffer_append_string(&self->answers, "Invalid");
    if (self->explain) {
        buffer_append_string(&self->answers, "  ");
        escape_plain(&self->answers, entry);
        buffer_append_string(&self->answers, verdict_is_ok(result) ? " = " : " is ");
        explain_verdict(self->scorer, entry, result, &self->spelled, &self->answers);
    }
    buffer_append_byte(&self->answers, '\n');
}

static bool flush_answers(answer_run *self, tilesift_error *error) {
    bool written = spelling_check(&self->spelled, error) && sink_write(self->out, &self->answers, error);
    self->answers.size = 0;
    return written;
}

static lines_result answer_lines(void *context, text lines, tilesift_error *error) {
    for (text line; text_next_line(&lines, &line);)
        answer(context, line);
    return flush_answers(context, error) ? LINES_TAKEN : LINES_FAILED;
}

static bool answer_all(answer_run *self, const char *const *words, size_t count, tilesift_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (!text_is_utf8(text_of(words[i])))
            return error_argument(error,
                                  "word %zu, '%.*s', is not UTF-8; set the terminal to UTF-8, or pipe the "
                                  "words through `iconv -t UTF-8`",
                                  i + 1, TEXT_SHOWN(text_of(words[i])));
        answer(self, text_of(words[i]));
    }
    return flush_answers(self, error);
}

tilesift_status tilesift_answer_words(const tilesift_scorer *scorer, const char *const *words, size_t count,
                                      bool explain, const char *output, const tilesift_run_options *run,
                                      tilesift_error *error) {
    answer_run self = {.scorer = scorer, .explain = explain};
    bool reads_input = count == 1 && strcmp(words[0], "-") == 0;
    bool done = monitor_init(&self.monitor, run, error) &&
                output_check_not_input(output, scorer->tiles_file, error) &&
                (!reads_input || output_check_not_input(output, "-", error)) &&
                sink_open(&(sink_plan){.path = output, .monitor = &self.monitor}, &self.out, error) &&
                (reads_input ? line_stream_run(answer_lines, &self, &self.monitor, error)
                             : answer_all(&self, words, count, error)) &&
                sink_commit(self.out, error);
    sink_close(self.out);
    spelling_free(&self.spelled);
    buffer_free(&self.answers);
    return error_status(done, error);
}
