/* usage: tilesift-manual man|bash|zsh|fish FILE */
#include <stdio.h>
#include <stdlib.h>

#include "cli/manual/manual.h"
#include "core/base/names.h"
#include "io/codecs/sink.h"

static void visit_tree(const command *self, const char *path, command_visitor visit, buffer *out) {
    visit(self, path, out);
    for (const command *const *sub = self->subcommands; sub != NULL && *sub != NULL; sub++) {
        buffer longer = {0};
        buffer_printf(&longer, "%s%s%s", path, *path ? " " : "", (*sub)->name);
        visit_tree(*sub, buffer_string(&longer), visit, out);
        out->failed |= longer.failed;
        buffer_free(&longer);
    }
}

void for_each_command(command_visitor visit, buffer *out) {
    visit_tree(&root_command, "", visit, out);
}

int main(int count, char **words) {
    static const char *const kinds[] = {"man", "bash", "zsh", "fish", NULL};
    static void (*const writers[])(buffer *) = {write_man_page, write_bash_completion, write_zsh_completion,
                                                write_fish_completion};
    tilesift_error error = {.message = "usage: tilesift-manual man|bash|zsh|fish FILE"};
    buffer content = {0};
    int kind = 0;
    if (count == 3 && names_choose(kinds, text_of(words[1]), "kind", &kind, &error)) {
        writers[kind](&content);
        if (sink_save_and_free(words[2], &content, &error))
            return EXIT_SUCCESS;
    }
    (void)fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
}
