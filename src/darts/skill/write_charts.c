/* Writing charts, the usual ones or one player's, through the public interface. */
#include <stdlib.h>

#include "darts/skill/best_play.h"
#include "io/codecs/sink.h"
#include "io/files/input_file.h"

typedef struct {
    tilesift_chart_form form;
    const char *path;
    buffer content;
    sink *out;
} chart_file;

/* No file takes its name until all are written. */
static bool write_files(const tilesift_darts *darts, const personal_routes *player, chart_file *files,
                        size_t count, const monitor *watcher, tilesift_error *error) {
    /* A brief output holds signals back, which only one at a time can do. */
    unsigned flags = count == 1 ? OUTPUT_BRIEF : OUTPUT_REPLACE;
    bool done = true;
    for (size_t i = 0; done && i < count; i++)
        done = chart_write(darts, player, files[i].form, &files[i].content, watcher, error);
    for (size_t i = 0; done && i < count; i++)
        done = sink_open(&(sink_plan){files[i].path, flags, 1, watcher}, &files[i].out, error) &&
               sink_write(files[i].out, &files[i].content, error);
    for (size_t i = 0; i < count; i++) {
        done = done && sink_commit(files[i].out, error);
        sink_close(files[i].out);
        buffer_free(&files[i].content);
    }
    return done;
}

tilesift_status tilesift_darts_chart_with_run(const tilesift_darts *darts, const double *sigma,
                                              tilesift_chart_form form, const char *output, const char *html,
                                              const tilesift_run_options *run, tilesift_error *error) {
    chart_file files[] = {{.form = TILESIFT_CHART_HTML, .path = html}, {.form = form, .path = output}};
    size_t first = html == NULL;
    bool may_clash = html != NULL && output != NULL && !(path_is_standard(html) && path_is_standard(output));
    personal_routes *player = NULL;
    monitor watcher;
    bool done = monitor_init(&watcher, run, error) &&
                (!may_clash || output_check_distinct(html, output, error)) &&
                (sigma == NULL || best_play_find(darts, *sigma, run, &player, error)) &&
                write_files(darts, player, files + first, COUNT_OF(files) - first, &watcher, error);
    free(player);
    return error_status(done, error);
}

tilesift_status tilesift_darts_chart(const tilesift_darts *darts, tilesift_chart_form form,
                                     const char *output, tilesift_error *error) {
    return tilesift_darts_chart_with_run(darts, NULL, form, output, NULL, NULL, error);
}

tilesift_status tilesift_darts_personal_chart(const tilesift_darts *darts, double sigma,
                                              tilesift_chart_form form, const char *output,
                                              const tilesift_run_options *run, tilesift_error *error) {
    return tilesift_darts_chart_with_run(darts, &sigma, form, output, NULL, run, error);
}
