/* Each script finds the command from the first words of the line, and then offers that command's options. */
#include "cli/manual/manual.h"

static bool takes_file(const char *shown) {
    return shown != NULL && (strstr(shown, "FILE") != NULL || strstr(shown, "LIST") != NULL);
}

static void append_choices(const option *self, buffer *out) {
    for (const char *const *choice = self->choices; choice != NULL && *choice != NULL; choice++)
        buffer_printf(out, "%s%s", choice == self->choices ? "" : " ", *choice);
}

/* Appends text inside single quotes, with a backslash before each of `special`. */
static void append_quoted(buffer *out, const char *plain, const char *special) {
    for (; *plain != '\0'; plain++) {
        buffer_append_string(out, strchr(special, *plain) ? "\\" : "");
        buffer_append_text(out, *plain == '\'' ? text_of("'\\''") : (text){plain, 1});
    }
}

static void append_group_name(const command *self, const char *path, buffer *out) {
    if (self->subcommands != NULL && *path != '\0')
        buffer_printf(out, "%s ", path);
}

static void append_bash_case(const command *self, const char *path, buffer *out) {
    const option *options[MOST_OPTIONS];
    size_t count = command_options(self, options);
    buffer_printf(out, "    '%s')\n        words='", path);
    for (const command *const *sub = self->subcommands; sub != NULL && *sub != NULL; sub++)
        buffer_printf(out, "%s ", (*sub)->name);
    buffer_append_string(out, self->subcommands ? "--help --version" : "");
    for (size_t i = 0; i < count; i++)
        buffer_printf(out, "--%s ", options[i]->name);
    buffer_printf(out, "'\n        %s\n        case $previous in\n",
                  takes_file(self->operands) ? "[[ $current == -* ]] || words= files=1" : "");
    for (size_t i = 0; i < count; i++) {
        if (options[i]->kind == OPTION_FLAG)
            continue;
        buffer_printf(out, "        --%s", options[i]->name);
        if (options[i]->letter != 0)
            buffer_printf(out, " | -%c", options[i]->letter);
        buffer_append_string(out, ") words='");
        append_choices(options[i], out);
        buffer_printf(out, "' files=%s ;;\n", takes_file(options[i]->value) ? "1" : "");
    }
    buffer_append_string(out, "        esac ;;\n");
}

void write_bash_completion(buffer *out) {
    buffer_append_string(out, "_tilesift() {\n    local current=${COMP_WORDS[COMP_CWORD]} "
                              "previous=${COMP_WORDS[COMP_CWORD - 1]} path= words= files=\n"
                              "    ((COMP_CWORD > 1)) && path=${COMP_WORDS[1]}\n    [[ ' ");
    for_each_command(append_group_name, out);
    buffer_append_string(
        out,
        "' == *\" $path \"* ]] && ((COMP_CWORD > 2)) && path+=\" ${COMP_WORDS[2]}\"\n    case $path in\n");
    for_each_command(append_bash_case, out);
    buffer_append_string(out, "    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\"; "
                              "[[ $files ]] && compgen -f -- \"$current\")\n"
                              "}\ncomplete -o filenames -F _tilesift tilesift\n");
}

static void append_zsh_option(const option *self, buffer *out) {
    if (self->letter != 0)
        buffer_printf(out, " \\\n        {-%c,--%s}'[", self->letter, self->name);
    else
        buffer_printf(out, " \\\n        '--%s[", self->name);
    append_quoted(out, self->help, "[]:");
    buffer_append_byte(out, ']');
    if (self->kind != OPTION_FLAG) {
        buffer_printf(out, ":%s:{", self->value);
        buffer_append_string(out, self->choices ? "compadd " : "true");
        append_choices(self, out);
        buffer_append_string(out, takes_file(self->value) ? "; _files}" : "}");
    }
    buffer_append_byte(out, '\'');
}

static void append_zsh_case(const command *self, const char *path, buffer *out) {
    const option *options[MOST_OPTIONS];
    buffer_printf(out, "'%s')\n    %s", path, self->subcommands ? "_values command" : "_arguments -s");
    for (const command *const *sub = self->subcommands; sub != NULL && *sub != NULL; sub++) {
        buffer_printf(out, " \\\n        '%s[", (*sub)->name);
        append_quoted(out, (*sub)->summary, "[]:");
        buffer_append_string(out, "]'");
    }
    for (size_t i = 0, count = command_options(self, options); i < count; i++)
        append_zsh_option(options[i], out);
    buffer_printf(out, "%s ;;\n",
                  takes_file(self->operands) ? " '*:file:_files'"
                  : self->operands           ? " '*: : '"
                                             : "");
}

void write_zsh_completion(buffer *out) {
    buffer_append_string(out,
                         "#compdef tilesift\nlocal chosen=\nwhile ((CURRENT > 2)) && [[ -z $chosen || ' ");
    for_each_command(append_group_name, out);
    buffer_append_string(out, "' == *\" $chosen \"* ]]; do\n    chosen+=${chosen:+ }$words[2]\n    shift "
                              "words\n    ((CURRENT--))\ndone\ncase $chosen in\n");
    for_each_command(append_zsh_case, out);
    buffer_append_string(out, "esac\n");
}

static void append_fish_lines(const command *self, const char *path, buffer *out) {
    const option *options[MOST_OPTIONS];
    for (const command *const *sub = self->subcommands; sub != NULL && *sub != NULL; sub++) {
        buffer_printf(out, "complete -c tilesift -f -n '__tilesift_is \"%s\"' -a %s -d '", path,
                      (*sub)->name);
        append_quoted(out, (*sub)->summary, "");
        buffer_append_string(out, "'\n");
    }
    for (size_t i = 0, count = command_options(self, options); i < count; i++) {
        const option *shown = options[i];
        buffer_printf(out, "complete -c tilesift -n '__tilesift_is \"%s\"' -l %s", path, shown->name);
        if (shown->letter != 0)
            buffer_printf(out, " -s %c", shown->letter);
        buffer_printf(out, "%s -a '",
                      shown->kind == OPTION_FLAG ? ""
                      : takes_file(shown->value) ? " -r"
                                                 : " -x");
        append_choices(shown, out);
        buffer_append_string(out, "' -d '");
        append_quoted(out, shown->help, "");
        buffer_append_string(out, "'\n");
    }
}

void write_fish_completion(buffer *out) {
    buffer_append_string(out, "function __tilesift_is\n    set -l words (commandline -opc)\n    set -l "
                              "chosen $words[2]\n    contains -- \"$chosen\" ");
    for_each_command(append_group_name, out);
    buffer_append_string(out, "; and set -a chosen $words[3]\n    test \"$chosen\" = $argv[1]\nend\n");
    for_each_command(append_fish_lines, out);
}
