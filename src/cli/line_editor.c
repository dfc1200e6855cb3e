#include "cli/line_editor.h"

#include <dlfcn.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

static char *(*read_line)(const char *prompt);
static int (*add_history)(const char *line);

bool line_editor_open(void) {
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return false;
    /* Debian's name for it, and then everyone else's. */
    void *library = dlopen("libedit.so.2", RTLD_NOW | RTLD_LOCAL);
    library = library != NULL ? library : dlopen("libedit.so.0", RTLD_NOW | RTLD_LOCAL);
    if (library == NULL)
        return false;
    *(void **)&read_line = dlsym(library, "readline");
    *(void **)&add_history = dlsym(library, "add_history");
    int *leaves_tab_alone = dlsym(library, "rl_inhibit_completion");
    if (leaves_tab_alone != NULL)
        *leaves_tab_alone = true;
    /* The board is drawn in UTF-8, and in any other locale libedit would drop the letters of its tiles. */
    return read_line != NULL && add_history != NULL && setlocale(LC_CTYPE, "C.UTF-8") != NULL;
}

bool line_editor_read(const char *prompt, buffer *line) {
    char *typed = read_line(prompt);
    if (typed == NULL)
        return false;
    if (*typed != '\0')
        add_history(typed);
    line->size = 0;
    buffer_append_string(line, typed);
    free(typed);
    return true;
}
