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

bool summary_files_open(summary_files *self, const monitor *watcher, tilesift_error *error) {
    for (size_t form = 0; form < SUMMARY_FORMS; form++)
        if (self->paths[form] != NULL &&
            !sink_open(&(sink_plan){.path = self->paths[form], .monitor = watcher}, &self->sinks[form],
                       error))
            return false;
    return true;
}

bool summary_files_write(summary_files *self, const summary *counts, const summary_context *context,
                         tilesift_error *error) {
    bool written = true;
    for (size_t form = 0; written && form < SUMMARY_GROUPS; form++) {
        if (self->sinks[form] == NULL)
            continue;
        buffer content = {0};
        if (form == SUMMARY_JSON)
            summary_write_json(counts, context->shard, &content);
        else if (form == SUMMARY_HTML)
            summary_write_html(counts, context->paths, context->path_count, context->tiles, &content);
        else if (form == SUMMARY_LETTERS)
            summary_write_letters(counts, &content);
        else
            summary_write_text(counts, self->colour, &content);
        written = sink_write(self->sinks[form], &content, error);
        buffer_free(&content);
    }
    return written;
}

bool summary_files_commit(summary_files *self, tilesift_error *error) {
    for (size_t form = 0; form < SUMMARY_FORMS; form++)
        if (self->sinks[form] != NULL && !sink_commit(self->sinks[form], error))
            return false;
    return true;
}

void summary_files_close(summary_files *self) {
    for (size_t form = 0; form < SUMMARY_FORMS; form++)
        sink_close(self->sinks[form]);
}
