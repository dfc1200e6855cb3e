/* A line of answer for each word, as it is typed. */
#include "core/base/escape.h"
#include "engine/run/answer_lexicons.h"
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
    answer_lexicons lexicons;
} answer_run;

static bool answer(answer_run *self, text typed, tilesift_error *error) {
    text entry = text_trim(typed);
    verdict result = scorer_judge(self->scorer, entry, &self->spelled);
    const char *lacking = NULL;
    if (verdict_is_ok(result) && !answer_lexicons_find_lacking(&self->lexicons, entry, &lacking, error))
        return false;
    bool is_valid = verdict_is_ok(result) && lacking == NULL;
    if (is_valid)
        buffer_append_number(&self->answers, result.score);
    else
        buffer_append_string(&self->answers, "Invalid");
    if (self->explain) {
        buffer_append_string(&self->answers, "  ");
        escape_plain(&self->answers, entry);
        buffer_append_string(&self->answers, is_valid ? " = " : " is ");
        if (lacking != NULL) {
            buffer_append_string(&self->answers, "not listed in ");
            escape_plain(&self->answers, text_of(lacking));
        } else {
            explain_verdict(self->scorer, entry, result, &self->spelled, &self->answers);
        }
    }
    buffer_append_byte(&self->answers, '\n');
    return true;
}

static bool flush_answers(answer_run *self, tilesift_error *error) {
    bool written = spelling_check(&self->spelled, error) && sink_write(self->out, &self->answers, error);
    self->answers.size = 0;
    return written;
}

static lines_result answer_lines(void *context, text lines, tilesift_error *error) {
    for (text line; text_next_line(&lines, &line);)
        if (!answer(context, line, error))
            return LINES_FAILED;
    return flush_answers(context, error) ? LINES_TAKEN : LINES_FAILED;
}

static bool answer_all(answer_run *self, const char *const *words, size_t count, tilesift_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (!text_is_utf8(text_of(words[i])))
            return error_argument(error,
                                  "word %zu, '%.*s', is not UTF-8; set the terminal to UTF-8, or pipe the "
                                  "words through `iconv -t UTF-8`",
                                  i + 1, TEXT_SHOWN(text_of(words[i])));
        if (!answer(self, text_of(words[i]), error))
            return false;
    }
    return flush_answers(self, error);
}

tilesift_status tilesift_answer_words_with_lexicons(const tilesift_scorer *scorer, const char *const *words,
                                                    size_t count, bool explain,
                                                    const tilesift_batch_options *options, const char *output,
                                                    const tilesift_run_options *run, tilesift_error *error) {
    answer_run self = {.scorer = scorer, .explain = explain};
    bool reads_input = count == 1 && strcmp(words[0], "-") == 0;
    bool done =
        monitor_init(&self.monitor, run, error) &&
        output_check_not_input(output, scorer->tiles_file, error) &&
        (!reads_input || output_check_not_input(output, "-", error)) &&
        (options == NULL || (answer_lexicons_check_paths(options, reads_input, output, error) &&
                             answer_lexicons_load(&self.lexicons, scorer, options, &self.monitor, error))) &&
        sink_open(&(sink_plan){.path = output, .monitor = &self.monitor}, &self.out, error) &&
        (reads_input ? line_stream_run(answer_lines, &self, &self.monitor, error)
                     : answer_all(&self, words, count, error)) &&
        sink_commit(self.out, error);
    sink_close(self.out);
    answer_lexicons_free(&self.lexicons);
    spelling_free(&self.spelled);
    buffer_free(&self.answers);
    return error_status(done, error);
}

tilesift_status tilesift_answer_words(const tilesift_scorer *scorer, const char *const *words, size_t count,
                                      bool explain, const char *output, const tilesift_run_options *run,
                                      tilesift_error *error) {
    return tilesift_answer_words_with_lexicons(scorer, words, count, explain, NULL, output, run, error);
}
