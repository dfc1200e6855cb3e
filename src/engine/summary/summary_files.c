#include "engine/summary/summary_files.h"

#include "engine/summary/summary_html.h"
#include "engine/summary/summary_json.h"
#include "engine/summary/summary_letters.h"
#include "engine/summary/summary_text.h"

summary_files summary_files_for(const tilesift_summary_outputs *outputs) {
    if (outputs == NULL)
        return (summary_files){0};
    return (summary_files){
        .paths = {outputs->json, outputs->text, outputs->html, outputs->letters, outputs->groups},
        .colour = outputs->colour};
}

bool summary_files_check_apart(const summary_files *self, const char *other, tilesift_error *error) {
    for (size_t form = 0; form < SUMMARY_FORMS; form++)
        for (size_t later = form + 1; later <= SUMMARY_FORMS; later++)
            if (!output_check_distinct(self->paths[form], later < SUMMARY_FORMS ? self->paths[later] : other,
                                       error))
                return false;
    return true;
}

bool summary_files_check_not_input(const summary_files *self, const char *input, tilesift_error *error) {
    for (size_t form = 0; form < SUMMARY_FORMS; form++)
        if (!output_check_not_input(self->paths[form], input, error))
            return false;
    return true;
}

static bool choose_dialect(summary_table *self, const char *path, const tilesift_batch_options *options,
                           tilesift_error *error) {
    /* The other options of form are the report's. */
    tilesift_batch_options own = {.to = options->to};
    return self->is_streamed ? dialect_init_for_arrow(&self->form.dialect, &own, error)
                             : path == NULL || dialect_init(&self->form.dialect, &own, path, error);
}

bool summary_files_choose_forms(summary_files *self, const tilesift_batch_options *options,
                                tilesift_error *error) {
    return choose_dialect(&self->groups, self->paths[SUMMARY_GROUPS], options, error) &&
           choose_dialect(&self->letters, self->paths[SUMMARY_LETTERS], options, error) &&
           ((self->paths[SUMMARY_LETTERS] == NULL && !self->letters.is_streamed) ||
            summary_letters_choose_form(&self->letters.form, error));
}

static bool open_table(summary_table *self, const char *path, batch_stream *stream, const monitor *watcher,
                       tilesift_error *error) {
    return self->is_streamed
               ? report_output_open_stream(&self->output, &self->form, stream, error)
               : path == NULL || report_output_open(&self->output, &self->form,
                                                    &(sink_plan){.path = path, .monitor = watcher}, error);
}

bool summary_files_open(summary_files *self, batch_stream *stream, const monitor *watcher,
                        tilesift_error *error) {
    for (size_t form = 0; form < COUNT_OF(self->sinks); form++)
        if (self->paths[form] != NULL &&
            !sink_open(&(sink_plan){.path = self->paths[form], .monitor = watcher}, &self->sinks[form],
                       error))
            return false;
    return open_table(&self->letters, self->paths[SUMMARY_LETTERS], stream, watcher, error) &&
           open_table(&self->groups, self->paths[SUMMARY_GROUPS], stream, watcher, error);
}

bool summary_files_write(summary_files *self, const summary *counts, const summary_context *context,
                         tilesift_error *error) {
    bool written = true;
    for (size_t form = 0; written && form <= SUMMARY_LETTERS; form++) {
        sink *out = form == SUMMARY_LETTERS ? self->letters.output.rows : self->sinks[form];
        if (out == NULL)
            continue;
        buffer content = {0};
        if (form == SUMMARY_JSON)
            summary_write_json(counts, context->shard, &content);
        else if (form == SUMMARY_HTML)
            summary_write_html(counts, context->paths, context->path_count, context->tiles, &content);
        else if (form == SUMMARY_LETTERS)
            summary_write_letters(counts, &self->letters.form, &content);
        else
            summary_write_text(counts, self->colour, &content);
        written = sink_write(out, &content, error);
        buffer_free(&content);
    }
    return written && report_output_finish(&self->letters.output, error) &&
           report_output_finish(&self->groups.output, error);
}

bool summary_files_commit(summary_files *self, tilesift_error *error) {
    for (size_t form = 0; form < COUNT_OF(self->sinks); form++)
        if (self->sinks[form] != NULL && !sink_commit(self->sinks[form], error))
            return false;
    return report_output_commit(&self->letters.output, error) &&
           report_output_commit(&self->groups.output, error);
}

static void close_table(summary_table *self) {
    report_output_close(&self->output);
    row_form_free(&self->form);
}

void summary_files_close(summary_files *self) {
    for (size_t form = 0; form < COUNT_OF(self->sinks); form++)
        sink_close(self->sinks[form]);
    close_table(&self->letters);
    close_table(&self->groups);
}
