/* The text of --help and --help-all. */
#include "cli/command.h"

enum { HELP_COLUMN = 28, HELP_WIDTH = 100 };

/* Ends a line that began at `line_start` with its explanation, in a column if there is room. */
static void append_explanation(buffer *out, size_t line_start, const char *explanation) {
    size_t used = out->size - line_start;
    if (used + 2 > HELP_COLUMN) {
        buffer_append_byte(out, '\n');
        used = 0;
    }
    for (text rest = text_of(explanation); rest.size > 0; used = 0) {
        const char *gap =
            rest.size > HELP_WIDTH - HELP_COLUMN ? memrchr(rest.data, ' ', HELP_WIDTH - HELP_COLUMN) : NULL;
        text line = gap != NULL ? text_between(rest.data, gap) : rest;
        buffer_printf(out, "%*s%.*s\n", (int)(HELP_COLUMN - used), "", (int)line.size, line.data);
        rest = text_trim(text_from(rest, line.size));
    }
}

const char *option_help(const option *self, buffer *out) {
    out->size = 0;
    buffer_append_string(out, self->help);
    for (size_t i = 0; self->shows_choices && self->choices[i] != NULL; i++)
        buffer_printf(out, "%s%s", i == 0 ? ": " : self->choices[i + 1] ? ", " : " or ", self->choices[i]);
    return buffer_string(out);
}

static void append_option(const option *self, buffer *out) {
    buffer help = {0};
    size_t start = out->size;
    if (self->letter != 0)
        buffer_printf(out, "  -%c, --%s", self->letter, self->name);
    else
        buffer_printf(out, "      --%s", self->name);
    if (self->value != NULL)
        buffer_printf(out, " %s", self->value);
    append_explanation(out, start, option_help(self, &help));
    out->failed |= help.failed;
    buffer_free(&help);
}

static void append_all_options(const command *self, buffer *out) {
    for (size_t i = 0; i < MAX_OPTION_GROUPS && self->groups[i] != NULL; i++) {
        buffer_printf(out, "\n%s:\n", self->groups[i]->title);
        for (const option *at = self->groups[i]->options; at->name != NULL; at++)
            append_option(at, out);
    }
}

static void append_common_options(const command *self, const char *path, buffer *out) {
    const option *options[MAX_OPTIONS];
    size_t count = command_options(self, options);
    text names = text_of(self->common_options);
    buffer_append_string(out, "\nCommon options:\n");
    for (text name; text_next_word(&names, &name);)
        for (size_t i = 0; i < count; i++)
            if (text_equals(name, text_of(options[i]->name)))
                append_option(options[i], out);
    buffer_printf(out, "\n`%s --help-all` lists all %zu options.\n", path, count);
}

static void append_commands(const command *self, const char *path, buffer *out) {
    buffer_printf(out, "\nUsage: %s COMMAND ...\n\nCommands:\n", path);
    int width = 8;
    for (const command *const *at = self->subcommands; *at != NULL; at++)
        width = (int)strlen((*at)->name) > width ? (int)strlen((*at)->name) : width;
    for (const command *const *at = self->subcommands; *at != NULL; at++)
        buffer_printf(out, "  %-*s  %s\n", width, (*at)->name, (*at)->summary);
    buffer_printf(out, "\n`%s COMMAND --help` gives a command's options.%s\n", path,
                  self == &root_command ? " `tilesift --version` names the kernel in use." : "");
}

void command_write_help(const command *self, const char *path, bool shows_all, buffer *out) {
    buffer_printf(out, "%s: %s\n\nExamples:\n", path, self->summary);
    for (size_t i = 0; i < MAX_EXAMPLES && self->examples[i].line != NULL; i++)
        buffer_printf(out, "  %s\n      %s\n", self->examples[i].line, self->examples[i].purpose);
    if (self->subcommands != NULL) {
        append_commands(self, path, out);
        return;
    }
    buffer_printf(out, "\nUsage: %s [OPTION...]%s%s\n", path, self->operands ? " " : "",
                  self->operands ? self->operands : "");
    if (shows_all || self->common_options == NULL)
        append_all_options(self, out);
    else
        append_common_options(self, path, out);
}
