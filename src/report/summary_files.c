#include "report/summary_files.h"

#include "base/options.h"
#include "report/summary_html.h"
#include "report/summary_json.h"
#include "report/summary_text.h"

bool summary_files_choose(summary_files *self, const tilesift_summary_outputs *outputs, shard part,
                          tilesift_error *error) {
    tilesift_summary_outputs adopted = TILESIFT_SUMMARY_OUTPUTS_INIT;
    if (!options_adopt(&adopted, sizeof adopted, outputs, error))
        return false;
    *self = (summary_files){.paths = {adopted.json, adopted.text, adopted.html}, .colour = adopted.colour};
    for (size_t form = 0; form < SUMMARY_FORMS; form++) {
        const char *path = shard_expand(part, self->paths[form], &self->expanded[form]);
        self->paths[form] = NULL;
        if (!buffer_check(&self->expanded[form], error) || !summary_files_check_apart(self, path, error))
            return false;
        self->paths[form] = path;
        self->any |= path != NULL;
    }
    return true;
}

bool summary_files_check_apart(const summary_files *self, const char *other, tilesift_error *error) {
    for (size_t form = 0; form < SUMMARY_FORMS; form++)
        if (!output_check_apart(self->paths[form], other, error))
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
    for (size_t form = 0; written && form < SUMMARY_FORMS; form++) {
        if (self->sinks[form] == NULL)
            continue;
        buffer content = {0};
        if (form == SUMMARY_JSON)
            summary_write_json(counts, context->shard, &content);
        else if (form == SUMMARY_HTML)
            summary_write_html(counts, context->paths, context->path_count, context->tiles, &content);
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
    for (size_t form = 0; form < SUMMARY_FORMS; form++) {
        sink_close(self->sinks[form]);
        buffer_free(&self->expanded[form]);
    }
}
