/* Learning leave values, and writing them all to a file. */
#include "game/learning/learn.h"
#include "game/learning/leave_file.h"
#include "game/model/leaves.h"
#include "io/codecs/compression.h"

static bool check_count(const game_rules *rules, tilesift_error *error) {
    uint64_t count = leave_file_count(rules);
    if (count == 0)
        return error_argument(error, "a rack of %zu has no leaves to learn; give a larger --rack-size",
                              rules->rack_size);
    return count <= MAX_WRITTEN_LEAVES ||
           error_argument(
               error, "these rules have over 50 million leaves, too many for a file; use --strategy learned, "
                      "or a smaller --rack-size");
}

/* CSV under such a name could not be read back, by us or by an engine. */
static bool check_name(const char *output, tilesift_error *error) {
    return output == NULL || !(path_is_named(output, ".klv") || path_is_named(output, ".kbwg")) ||
           error_argument(error, "%s: that format cannot be written; name a .klv2 or a .csv", output);
}

static leave_format format_of(const char *output) {
    return output != NULL && path_is_named(output, KLV_EXTENSION) ? LEAVES_AS_KLV : LEAVES_AS_CSV;
}

tilesift_status tilesift_game_learn(const tilesift_game_rules *rules, uint64_t games, uint64_t seed,
                                    const char *output, const tilesift_run_options *run,
                                    tilesift_error *error) {
    tilesift_game_rules options = game_rules_or_defaults(rules);
    monitor watcher;
    game_rules *loaded = NULL;
    leave_model model = {0};
    sink *out = NULL;
    bool done =
        ((options.strategy == NULL && options.leaves == NULL) ||
         error_argument(error, "learning starts from no values; leave out the strategy and the leaves")) &&
        check_name(output, error) && monitor_init(&watcher, run, error) &&
        game_rules_new(&options, true, output, &watcher, &loaded, error) && check_count(loaded, error) &&
        sink_open(&(sink_plan){output, OUTPUT_REPLACE, 1, &watcher}, &out, error) &&
        learn_leaves(loaded, (learning_plan){games, seed}, &watcher, &model, error) &&
        leave_file_write(loaded, &model, format_of(output), out, &watcher, error) && sink_commit(out, error);
    sink_close(out);
    leave_model_free(&model);
    game_rules_free(loaded);
    return error_status(done, error);
}
