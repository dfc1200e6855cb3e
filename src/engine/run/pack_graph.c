/* A list's lexicon as the word graph that engines load. */
#include <inttypes.h>

#include "core/parallel/threads.h"
#include "engine/lexicon/load.h"
#include "engine/run/input_settings.h"
#include "io/codecs/sink.h"
#include "tiles/graphs/kwg_writer.h"

static void add_word(void *writer, const tile_key *key, uint64_t value) {
    (void)value;
    kwg_writer_add(writer, tile_key_content(key));
}

static bool read_lexicon(load_plan plan, const char *list, kwg_writer *writer, tilesift_error *error) {
    _Atomic uint64_t left_out = 0;
    plan.left_out = &left_out;
    word_set *words = NULL;
    bool read = word_set_load(&plan, list, &words, error);
    if (read)
        word_set_each(words, add_word, writer);
    word_set_free(words);
    if (read && left_out > 0)
        monitor_notice(plan.monitor,
                       "note: %s: left out %" PRIu64 " %s that cannot be spelled in %u to %u tiles",
                       input_name(list), left_out, left_out == 1 ? "entry" : "entries",
                       plan.scorer->min_length, plan.scorer->max_length);
    return read &&
           (writer->word_count > 0 ||
            error_input(error, input_name(list), 0,
                        "the list has no word for a graph; check --tiles, --min-length and --max-length%s",
                        plan.lowercase_only ? ", and --lowercase-only" : ""));
}

tilesift_status tilesift_pack_graph(const tilesift_scorer *scorer, const char *list,
                                    const tilesift_batch_options *options, const char *output,
                                    const tilesift_run_options *run, tilesift_error *error) {
    static const tilesift_batch_options defaults = TILESIFT_BATCH_OPTIONS_INIT;
    monitor watcher = {0};
    list_settings settings;
    if (!monitor_init(&watcher, run, error) ||
        !input_settings_choose(&settings, scorer, options ? options : &defaults, error) ||
        !output_check_not_list(output, list, settings.affixes, error) ||
        !output_check_not_input(output, scorer->tiles_file, error))
        return error->status;
    settings.longest_wanted = scorer->max_length;
    load_plan plan = {.lowercase_only = options != NULL && options->lowercase_only,
                      .scorer = scorer,
                      .settings = &settings,
                      .threads = threads_choose(watcher.options.threads),
                      .monitor = &watcher,
                      .warns_of_bad_chars = true,
                      .only_words = true};
    sink *out = NULL;
    kwg_writer writer = {0};
    buffer nodes = {0};
    bool done = sink_open(&(sink_plan){output, OUTPUT_REPLACE, 1, &watcher}, &out, error) &&
                read_lexicon(plan, list, &writer, error) &&
                (kwg_writer_finish(&writer, plan.threads, &watcher, &nodes, error) ||
                 (error->status == TILESIFT_BAD_INPUT && error_at(error, input_name(list), 0))) &&
                monitor_check(&watcher, error) && sink_write(out, &nodes, error) && sink_commit(out, error);
    buffer_free(&nodes);
    kwg_writer_free(&writer);
    sink_close(out);
    return error_status(done, error);
}
