/* Each script finds the command from the first words of the line, and then offers that command's options. */
#include "cli/manual/manual.h"

static bool takes_file(const char *shown) {
    return shown != NULL && (strstr(shown, "FILE") != NULL || strstr(shown, "LIST") != NULL);
}

static void append_choices(const char *const *choices, buffer *out) {
    for (const char *const *choice = choices; choice != NULL && *choice != NULL; choice++)
        buffer_printf(out, "%s%s", choice == choices ? "" : " ", *choice);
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
    const option *options[MAX_OPTIONS];
    size_t count = command_options(self, options);
    buffer_printf(out, "    '%s')\n        words='", path);
    for (const command *const *sub = self->subcommands; sub != NULL && *sub != NULL; sub++)
        buffer_printf(out, "%s ", (*sub)->name);
    buffer_append_string(out, self->subcommands ? "--help --version" : "");
    for (size_t i = 0; i < count; i++)
        buffer_printf(out, "--%s ", options[i]->name);
    buffer_append_string(out, "'\n");
    if (takes_file(self->operands)) {
        buffer_append_string(out, "        [[ $current == -* ]] || files=1 words='");
        append_choices(self->operand_choices, out);
        buffer_append_string(out, "'\n");
    }
    buffer_append_string(out, "        case $previous in\n");
    for (size_t i = 0; i < count; i++) {
        if (options[i]->kind == OPTION_FLAG)
            continue;
        buffer_printf(out, "        --%s", options[i]->name);
        if (options[i]->letter != 0)
            buffer_printf(out, " | -%c", options[i]->letter);
        buffer_append_string(out, ") words='");
        append_choices(options[i]->choices, out);
        buffer_printf(out, "' files=%s%s ;;\n", takes_file(options[i]->value) ? "1" : "",
                      options[i]->kind == OPTION_COMMAS ? " earlier=${current%\"${current##*,}\"}" : "");
    }
    buffer_append_string(out, "        esac ;;\n");
}

void write_bash_completion(buffer *out) {
    buffer_append_string(
        out, "_tilesift() {\n"
             "    local at=$COMP_CWORD current=${COMP_WORDS[COMP_CWORD]} path= words= files= earlier=\n"
             "    [[ $current != = ]] || current=\n"
             "    [[ ${COMP_WORDS[at - 1]} != = ]] || ((at--))\n"
             "    local previous=${COMP_WORDS[at - 1]}\n"
             "    ((COMP_CWORD > 1)) && path=${COMP_WORDS[1]}\n"
             "    [[ ' ");
    for_each_command(append_group_name, out);
    buffer_append_string(
        out,
        "' == *\" $path \"* ]] && ((COMP_CWORD > 2)) && path+=\" ${COMP_WORDS[2]}\"\n    case $path in\n");
    for_each_command(append_bash_case, out);
    buffer_append_string(
        out,
        "    esac\n"
        "    mapfile -t COMPREPLY < <(compgen -P \"$earlier\" -W \"$words\" -- \"${current#\"$earlier\"}\"\n"
        "        [[ $files ]] && compgen -f -- \"$current\")\n"
        "}\n"
        "complete -o filenames -F _tilesift tilesift\n");
}

/* The code that completes a value which help shows as `shown`. */
static void append_zsh_action(const char *shown, const char *const *choices, bool is_list, buffer *out) {
    buffer_printf(out, "{%s%s", is_list ? "compset -P \"*,\"; " : "", choices ? "compadd " : "true");
    append_choices(choices, out);
    buffer_append_string(out, takes_file(shown) ? "; _files}" : "}");
}

static void append_zsh_option(const option *self, buffer *out) {
    const char *equals = self->kind == OPTION_FLAG ? "" : "=";
    if (self->letter != 0)
        buffer_printf(out, " \\\n        {-%c,--%s%s}'[", self->letter, self->name, equals);
    else
        buffer_printf(out, " \\\n        '--%s%s[", self->name, equals);
    append_quoted(out, self->help, "[]:");
    buffer_append_byte(out, ']');
    if (self->kind != OPTION_FLAG) {
        buffer_printf(out, ":%s:", self->value);
        append_zsh_action(self->value, self->choices, self->kind == OPTION_COMMAS, out);
    }
    buffer_append_byte(out, '\'');
}

static void append_zsh_case(const command *self, const char *path, buffer *out) {
    const option *options[MAX_OPTIONS];
    buffer_printf(out, "'%s')\n    %s", path,
                  self->subcommands
                      ? "[[ $PREFIX != -* ]] || compadd -- --help --version\n    _values command"
                      : "_arguments -s");
    for (const command *const *sub = self->subcommands; sub != NULL && *sub != NULL; sub++) {
        buffer_printf(out, " \\\n        '%s[", (*sub)->name);
        append_quoted(out, (*sub)->summary, "[]:");
        buffer_append_string(out, "]'");
    }
    for (size_t i = 0, count = command_options(self, options); i < count; i++)
        append_zsh_option(options[i], out);
    if (self->operands != NULL) {
        buffer_append_string(out, " '*:operand:");
        append_zsh_action(self->operands, self->operand_choices, false, out);
        buffer_append_byte(out, '\'');
    }
    buffer_append_string(out, " ;;\n");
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

static void start_fish_line(const char *path, buffer *out) {
    buffer_printf(out, "complete -c tilesift -n '__tilesift_is \"%s\"'", path);
}

static void end_fish_line(const char *description, buffer *out) {
    buffer_append_string(out, " -d '");
    append_quoted(out, description, "");
    buffer_append_string(out, "'\n");
}

static void append_fish_option(const option *self, const char *path, buffer *out) {
    start_fish_line(path, out);
    buffer_printf(out, " -l %s", self->name);
    if (self->letter != 0)
        buffer_printf(out, " -s %c", self->letter);
    if (self->kind != OPTION_FLAG) {
        bool appends = self->kind == OPTION_COMMAS && self->choices != NULL;
        buffer_printf(out, " %s -a '%s", takes_file(self->value) ? "-r" : "-x",
                      appends ? "(__fish_append , " : "");
        append_choices(self->choices, out);
        buffer_append_string(out, appends ? ")'" : "'");
    }
    end_fish_line(self->help, out);
}

static void append_fish_lines(const command *self, const char *path, buffer *out) {
    const option *options[MAX_OPTIONS];
    start_fish_line(path, out);
    buffer_printf(out, "%s -a '", takes_file(self->operands) ? "" : " -f");
    append_choices(self->operand_choices, out);
    buffer_append_string(out, "'\n");
    if (self->subcommands != NULL) {
        start_fish_line(path, out);
        buffer_append_string(out, " -l help -l version\n");
    }
    for (const command *const *sub = self->subcommands; sub != NULL && *sub != NULL; sub++) {
        start_fish_line(path, out);
        buffer_printf(out, " -a %s", (*sub)->name);
        end_fish_line((*sub)->summary, out);
    }
    for (size_t i = 0, count = command_options(self, options); i < count; i++)
        append_fish_option(options[i], path, out);
}

void write_fish_completion(buffer *out) {
    buffer_append_string(out, "function __tilesift_is\n    set -l words (commandline -opc)\n    set -l "
                              "chosen $words[2]\n    contains -- \"$chosen\" ");
    for_each_command(append_group_name, out);
    buffer_append_string(out, "; and set -a chosen $words[3]\n    test \"$chosen\" = $argv[1]\nend\n");
    for_each_command(append_fish_lines, out);
}
