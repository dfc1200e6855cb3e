/* tilesift pack */
#include <unistd.h>

#include "cli/shared_options.h"
#include "core/base/monitor.h"
#include "core/base/names.h"
#include "io/codecs/compression.h"
#include "tiles/graphs/kwg.h"

enum { TO_ZSTD, TO_KWG };
static const char *const target_names[] = {"zstd", "kwg", NULL};

/* The rules and the layout are of no use to a pack, which keeps every byte. */
static bool refuse_options(const option_group *group, const arguments *given, tilesift_error *error) {
    const option *found = first_option_given(group, given);
    return found == NULL ||
           error_argument(error, "--%s needs --to kwg, as a packed list keeps every byte", found->name);
}

/* Only its name makes a file be read as a word graph. */
static void warn_of_name(const arguments *given, bool to_graph, const monitor *watcher) {
    bool holds_graph = to_graph || path_is_named(given->operands[0], KWG_EXTENSION);
    bool named_as_graph = path_is_named(given->output, KWG_EXTENSION);
    bool is_stream = strcmp(given->output, "-") == 0 || text_starts_with(text_of(given->output), "/dev/");
    if (named_as_graph && !holds_graph)
        monitor_notice(
            watcher, "warning: %s: this is a packed list, whatever its name; for a word graph, add --to kwg",
            given->output);
    else if (named_as_graph && !to_graph && text_has_extension(text_of(given->output), KWG_EXTENSION))
        monitor_notice(watcher, "warning: %s: this is compressed, so no engine can load it; add --to kwg",
                       given->output);
    else if (holds_graph && !named_as_graph && !is_stream)
        monitor_notice(watcher,
                       "warning: %s: this holds a word graph, which is read only under a name such as %s",
                       given->output, to_graph ? "FILE.kwg" : "FILE.kwg.zst");
}

static tilesift_status write_graph(const tilesift_scorer *scorer, const arguments *given,
                                   tilesift_error *error) {
    return tilesift_pack_graph(scorer, given->operands[0], &given->batch, given->output, &given->run, error);
}

static const option_group graph_options = {"Filters",
                                           (const option[]){
                                               {FLAG("lowercase-only", batch.lowercase_only),
                                                .help = "leave out entries with a capital, such as names"},
                                               {0},
                                           }};

static bool write_pack(const arguments *given, tilesift_error *error) {
    return refuse_options(&rule_options, given, error) && refuse_options(&graph_options, given, error) &&
           refuse_options(&whole_input_options, given, error) &&
           tilesift_pack(given->operands[0], given->output, &given->run, error) == TILESIFT_OK;
}

static bool run(arguments *given, tilesift_error *error) {
    int target = TO_ZSTD;
    monitor watcher = {0};
    if (!names_choose_option(target_names, given->pack_to, "format", &target, error) ||
        !monitor_init(&watcher, &given->run, error))
        return false;
    if (given->output == NULL || (strcmp(given->output, "-") == 0 && isatty(STDOUT_FILENO)))
        return error_argument(error, target == TO_KWG
                                         ? "a word graph is binary; name it with -o FILE.kwg"
                                         : "pack writes a compressed file; name it with -o FILE.zst");
    if (!(target == TO_KWG ? run_with_scorer(given, write_graph, error) : write_pack(given, error)))
        return false;
    warn_of_name(given, target == TO_KWG, &watcher);
    return true;
}

static const option_group pack_options = {
    "Output", (const option[]){
                  {TEXT("to", pack_to, "NAME"), .choices = target_names,
                   .help = "zstd (default), or kwg: a word graph, which takes the rule and input options"},
                  {0},
              }};

const command pack_command = {
    .name = "pack",
    .summary = "compress a list for threads and shards, or make its word graph",
    .examples = {{"tilesift pack words.txt -o packed.zst",
                  "Pack a list. `zstd -d` gives back the same bytes."},
                 {"tilesift pack words.txt --to kwg -o words.kwg",
                  "Make a lexicon for wolges, MAGPIE or macondo."}},
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .groups = {&pack_options, &rule_options, &whole_input_options, &graph_options, &general_options},
    .common_options = "output to tiles lowercase-only field",
    .is_cancellable = true,
    .has_forms = true,
    .run = run,
};
