/* tilesift word */
#include "cli/shared_options.h"
#include "core/base/escape.h"
#include "io/codecs/sink.h"
#include "reader/lists/line_stream.h"
#include "tiles/score/explain.h"

typedef struct {
    tilesift_scorer *scorer;
    bool explain;
    monitor monitor;
    bool warned_of_encoding;
    sink *out;
    buffer answers;
    buffer decoded;
    spelling spelled;
} word_run;

static void answer(word_run *self, text typed) {
    text entry = encoding_trim_and_decode(typed, &self->scorer->fallback, &self->decoded);
    if (self->decoded.size > 0 && !self->warned_of_encoding) {
        monitor_notice(&self->monitor, "warning: words that are not UTF-8 are read as %s",
                       self->scorer->fallback.name);
        self->warned_of_encoding = true;
    }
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

static bool flush_answers(word_run *self, tilesift_error *error) {
    bool written = spelling_check(&self->spelled, error) && buffer_check(&self->decoded, error) &&
                   sink_write(self->out, &self->answers, error);
    self->answers.size = 0;
    return written;
}

static lines_result answer_lines(void *context, text lines, tilesift_error *error) {
    for (text line; text_next_line(&lines, &line);)
        answer(context, line);
    return flush_answers(context, error) ? LINES_TAKEN : LINES_FAILED;
}

static bool answer_all(word_run *self, const arguments *given, tilesift_error *error) {
    if (given->operand_count == 0 || (given->operand_count == 1 && path_is_standard(given->operands[0])))
        return output_check_not_input(output_path(given), "-", error) &&
               line_stream_run(answer_lines, self, &self->monitor, error);
    for (size_t i = 0; i < given->operand_count; i++)
        answer(self, text_of(given->operands[i]));
    return flush_answers(self, error);
}

static bool run(arguments *given, tilesift_error *error) {
    word_run self = {.explain = given->explain};
    bool done =
        monitor_init(&self.monitor, &given->run, error) &&
        output_check_not_input(output_path(given), tile_set_file(given->rules.tiles), error) &&
        tilesift_scorer_new(&given->rules, &self.scorer, error) == TILESIFT_OK &&
        sink_open(&(sink_plan){.path = output_path(given), .monitor = &self.monitor}, &self.out, error) &&
        answer_all(&self, given, error) && sink_commit(self.out, error);
    sink_close(self.out);
    spelling_free(&self.spelled);
    buffer_free(&self.decoded);
    buffer_free(&self.answers);
    tilesift_scorer_free(self.scorer);
    return done;
}

static const option_group word_options = {
    "Answers",
    (const option[]){
        {FLAG("explain", explain), .help = "show each tile's points, or the reason for a rejection"},
        {0},
    }};

const command word_command = {
    .name = "word",
    .summary = "print the score of each word, or Invalid",
    .examples =
        {
            {"tilesift word JAZZ PIZZAZZ", "Print 19 and Invalid."},
            {"tilesift word --explain --rack 'AJZ?' jazz", "Show how a rack makes a word."},
            {"tilesift word < words.txt", "Answer each line of standard input as it arrives."},
        },
    .operands = "[WORD...]",
    .max_operands = ANY_NUMBER,
    .groups = {&word_options, &rule_options, &general_options},
    .is_cancellable = true,
    .run = run,
};
