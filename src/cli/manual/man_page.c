#include "cli/manual/manual.h"

/* Keeps roff from turning hyphens and quotes into marks that cannot be pasted into a shell. */
static void append_roff(buffer *out, const char *plain) {
    buffer_append_string(out, "\\&");
    for (; *plain != '\0'; plain++) {
        const char *escape = *plain == '-'    ? "\\-"
                             : *plain == '\'' ? "\\(aq"
                             : *plain == '`'  ? "\\(ga"
                             : *plain == '\\' ? "\\e"
                                              : NULL;
        buffer_append_text(out, escape ? text_of(escape) : (text){plain, 1});
    }
}

static void append_option(const option *self, buffer *out) {
    buffer_append_string(out, ".TP\n\\fB");
    if (self->letter != 0)
        buffer_printf(out, "\\-%c, ", self->letter);
    buffer_append_string(out, "\\-\\-");
    append_roff(out, self->name);
    buffer_printf(out, "\\fR \\fI%s\\fR\n", self->value ? self->value : "");
    buffer help = {0};
    append_roff(out, option_help(self, &help));
    out->failed |= help.failed;
    buffer_free(&help);
    buffer_append_byte(out, '\n');
}

static void append_command(const command *self, const char *path, buffer *out) {
    if (self->subcommands != NULL)
        return;
    buffer_printf(out, ".SS \"tilesift %s [OPTION...] %s\"\n%c", path, self->operands ? self->operands : "",
                  ascii_upper(self->summary[0]));
    append_roff(out, self->summary + 1);
    buffer_append_string(out, ".\n");
    for (size_t i = 0; i < MAX_EXAMPLES && self->examples[i].line != NULL; i++) {
        buffer_append_string(out, ".TP\n\\fB$ ");
        append_roff(out, self->examples[i].line);
        buffer_append_string(out, "\\fR\n");
        append_roff(out, self->examples[i].purpose);
        buffer_append_byte(out, '\n');
    }
    const option *options[MAX_OPTIONS];
    for (size_t i = 0, count = command_options(self, options); i < count; i++)
        append_option(options[i], out);
}

void write_man_page(buffer *out) {
    buffer_printf(out, ".TH TILESIFT 1 \"\" \"tilesift %s\"\n.ad l\n.nh\n.SH NAME\ntilesift \\- %s\n",
                  tilesift_version(), root_command.summary);
    buffer_append_string(
        out,
        ".SH SYNOPSIS\n.B tilesift\n.I COMMAND\n[\\fIOPTION\\fR...] [\\fIOPERAND\\fR...]\n.SH DESCRIPTION\n"
        "Data goes to standard output and messages to standard error. A path of \\- is standard input or "
        "output.\n"
        "\\fB\\-\\-version\\fR names the kernel in use and the libraries' versions.\n.SH COMMANDS\n");
    for_each_command(append_command, out);
    buffer_append_string(
        out,
        ".SH EXIT STATUS\n0 when done, 1 for a negative answer such as an illegal move, and 2 for an error.\n"
        ".SH ENVIRONMENT\n.TP\n.B OMP_NUM_THREADS\nThe default number of threads.\n"
        ".TP\n.B XDG_CACHE_HOME\nWhere learned leave values are kept; the default is ~/.cache.\n"
        ".TP\n.B NO_COLOR\nTurns colour off.\n"
        ".SH SEE ALSO\nThe full manual, in share/doc/tilesift.\n");
}
