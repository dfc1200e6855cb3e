#include "general_path.h"

#include "core/base/escape.h"
#include "tiles/score/scorer.h"

char *general_path_report(const tilesift_scorer *scorer, const char *lines, size_t size) {
    buffer rows = {0};
    spelling spelled = {0};
    text rest = {lines, size};
    for (text line; text_next_line(&rest, &line);) {
        verdict result = scorer_judge(scorer, line, &spelled);
        tilesift_word_status status = outcome_status(result.outcome);
        escape_csv(&rows, line, CSV_STANDARD);
        if (status == TILESIFT_WORD_OK)
            buffer_printf(&rows, ",%d,%d,ok\n", (int)result.score, (int)verdict_blanks(result));
        else
            buffer_printf(&rows, ",,,%s\n", tilesift_word_status_name(status));
    }
    tilesift_error ignored;
    const char *written = buffer_string(&rows);
    char *report = !rows.failed && spelling_check(&spelled, &ignored) ? strdup(written) : NULL;
    spelling_free(&spelled);
    buffer_free(&rows);
    return report;
}
