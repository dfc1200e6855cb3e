/* Finds the command, runs it, and turns its result into an exit status. */
#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/shared_options.h"
#include "cli/signals.h"
#include "cli/terminal.h"
#include "core/base/big.h"
#include "core/base/names.h"
#include "core/base/number.h"
#include "core/simd/isa.h"
#include "io/codecs/compression.h"
#include "io/codecs/sink.h"
#include "io/json/json.h"
#include "io/text/unicode.h"

enum { EXIT_NEGATIVE = 1, EXIT_ERROR = 2, MAX_COMMANDS = 16 };

static bool print_help(const command *chosen, const char *path, bool shows_all, tilesift_error *error) {
    buffer help = {0};
    command_write_help(chosen, path, shows_all, &help);
    return sink_save_and_free("-", &help, error);
}

static bool print_version(tilesift_error *error) {
    isa fastest;
    buffer version = {0};
    if (!isa_choose(NULL, &fastest, error))
        return false;
    buffer_printf(&version, "tilesift %s\nkernel: %s\nlibraries: ", tilesift_version(), isa_name(fastest));
    compression_describe_libraries(&version);
    buffer_printf(&version, ", utf8proc %s, Jansson %s, GMP %s, xxHash %s\n", unicode_library_version(),
                  dom_library_version(), big_library_version(), TILESIFT_XXHASH_VERSION);
    return sink_save_and_free("-", &version, error);
}

static bool find_subcommand(const command **chosen, const char *word, tilesift_error *error) {
    const char *names[MAX_COMMANDS + 1] = {0};
    for (size_t i = 0; i < MAX_COMMANDS && (*chosen)->subcommands[i] != NULL; i++)
        names[i] = (*chosen)->subcommands[i]->name;
    if (word[0] == '-') {
        const char *nearest =
            names_nearest((const char *const[]){"--help", "--version", NULL}, text_of(word));
        return nearest ? error_argument(error, "unknown option '%s'; did you mean '%s'?", word, nearest)
                       : error_argument(error, "'%s' comes before the command; put options after it", word);
    }
    int index = 0;
    if (!names_choose(names, text_of(word), "command", &index, error))
        return false;
    *chosen = (*chosen)->subcommands[index];
    return true;
}

static bool dispatch(int count, char **words, arguments *given, tilesift_error *error) {
    const command *chosen = &root_command;
    char path[64] = "tilesift";
    for (count--, words++; chosen->subcommands != NULL; count--, words++) {
        if (count <= 0 && !given->help)
            return error_argument(error, "a command is needed; `%s --help` lists them", path);
        if (count <= 0 || strcmp(*words, "--help") == 0 || strcmp(*words, "--help-all") == 0 ||
            strcmp(*words, "-h") == 0)
            return print_help(chosen, path, false, error);
        if (strcmp(*words, "--version") == 0)
            return print_version(error);
        if (strcmp(*words, "help") == 0)
            given->help = true;
        else if (find_subcommand(&chosen, *words, error))
            (void)snprintf(path + strlen(path), sizeof path - strlen(path), " %s", chosen->name);
        else
            return false;
    }
    if (!command_parse(chosen, count + 1, words - 1, given, error))
        return false;
    if (given->help)
        return print_help(chosen, path, given->help_all, error);
    if (!given->quiet)
        terminal_attach(&given->run);
    if (chosen->is_cancellable)
        signals_attach(&given->run);
    /* Some commands open their output only when the work is done. */
    bool done = output_check_not_mounted(output_path(given), error) &&
                (chosen->has_forms || check_output_is_named_as_text(given, error)) &&
                chosen->run(given, error);
    if (!done && chosen->advise != NULL)
        chosen->advise(given, error);
    return done;
}

/* Otherwise a file that is opened later could take the place of a closed stream, and get its output. */
static void occupy_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0)
            return;
}

/* glibc gives each thread a malloc arena, which reserves 64 MiB. Under `ulimit -v`, those would take what the
 * run needs, so they get an eighth of it. */
static void limit_malloc_arenas(void) {
#ifdef M_ARENA_MAX
    enum { LIMIT_PER_ARENA = 512 << 20 };
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, (int)MIN(1 + limit.rlim_cur / LIMIT_PER_ARENA, INT_MAX));
#endif
}

int main(int count, char **words) {
    arguments given = arguments_default();
    tilesift_error error;
    occupy_closed_streams();
    limit_malloc_arenas();
    signals_ignore_write_failures();
    tilesift_status status = error_status(dispatch(count, words, &given, &error), &error);
    arena_free(&given.arrays);
    terminal_clear_progress();
    signals_finish(status);
    if (status == TILESIFT_OK)
        return EXIT_SUCCESS;
    if (error_lacks_remedy_for_memory(&error))
        error_memory_with_remedy(&error);
    if (status != TILESIFT_OUTPUT_CLOSED && error.message[0] != '\0')
        terminal_say(error.message);
    return status == TILESIFT_NEGATIVE ? EXIT_NEGATIVE : EXIT_ERROR;
}
