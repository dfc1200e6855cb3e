/* A file is named for a hash of all that learning depends on. It holds the weights as they lie in memory, and
 * then a hash of them that the first one seeds. */
#include "game/learning/model_cache.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/xxhash.h"
#include "io/files/output_file.h"

/* Raise it with any change to what is learned. */
enum { METHOD = 3 };

static uint64_t key_of(const game_rules *rules, learning_plan plan) {
    const tile_set *set = &rules->alphabet.set;
    const word_graph *graph = &rules->lexicon.graph;
    uint64_t figures[] = {METHOD,        plan.games, plan.seed,   rules->rack_size,  (uint64_t)rules->bonus,
                          rules->ending, set->size,  set->blanks, set->blank_points, graph->root.next};
    text version = text_of(tilesift_version());
    uint64_t key = XXH64(version.data, version.size, 0);
    key = XXH64(figures, sizeof figures, key);
    for (size_t id = 0; id < set->size; id++)
        key = XXH64((uint16_t[]){set->tiles[id].count, set->tiles[id].points}, 2 * sizeof(uint16_t), key);
    key = XXH64(rules->layout.squares, sizeof rules->layout.squares, key);
    return XXH64(buffer_text(&graph->nodes.members).data, graph->nodes.members.size, key);
}

/* As the XDG specification has it, a relative path does not count. */
static bool find_path(uint64_t key, char path[PATH_MAX]) {
    const char *cache = getenv("XDG_CACHE_HOME");
    bool is_given = cache != NULL && cache[0] == '/';
    const char *root = is_given ? cache : getenv("HOME");
    if (root == NULL || root[0] != '/')
        return false;
    int length =
        snprintf(path, PATH_MAX, "%s%s/tilesift/leaves-%016" PRIx64, root, is_given ? "" : "/.cache", key);
    return length > 0 && length < PATH_MAX;
}

static size_t size_of_weights(const leave_model *model) {
    return leave_model_weight_count(model) * sizeof *model->weights;
}

static bool recall(const char *path, uint64_t key, leave_model *model) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    uint64_t check = 0;
    size_t size = size_of_weights(model);
    bool is_sound = read(file, model->weights, size) == (ssize_t)size &&
                    read(file, &check, sizeof check) == (ssize_t)sizeof check &&
                    check == XXH64(model->weights, size, key);
    close(file);
    return is_sound;
}

/* Makes the cache's own folder and ours, but never a missing home. */
static void make_folders(char *path) {
    char *ours = strrchr(path, '/');
    *ours = '\0';
    char *cache = strrchr(path, '/');
    *cache = '\0';
    (void)mkdir(path, S_IRWXU);
    *cache = '/';
    (void)mkdir(path, S_IRWXU);
    *ours = '/';
}

static void remember(char *path, uint64_t key, const leave_model *model) {
    struct stat there;
    /* An output would follow a link, or wait for a pipe. */
    if (lstat(path, &there) == 0 && !S_ISREG(there.st_mode))
        return;
    make_folders(path);
    uint64_t check = XXH64(model->weights, size_of_weights(model), key);
    monitor silent = {0};
    output_file file = {0};
    tilesift_error ignored;
    (void)(output_file_open(&file, path, OUTPUT_AS_IS | OUTPUT_BRIEF, &silent, &ignored) &&
           output_file_write(&file, (text){(const char *)model->weights, size_of_weights(model)}, &ignored) &&
           output_file_write(&file, (text){(const char *)&check, sizeof check}, &ignored) &&
           output_file_commit(&file, &ignored));
    output_file_close(&file);
}

bool learn_leaves_or_recall(game_rules *rules, learning_plan plan, const monitor *watcher, leave_model *model,
                            tilesift_error *error) {
    char path[PATH_MAX];
    uint64_t key = key_of(rules, plan);
    bool has_cache = find_path(key, path);
    if (!leave_model_init(model, &rules->alphabet.set, error))
        return false;
    if (has_cache && recall(path, key, model)) {
        leave_model_update(model, &rules->alphabet.set, rules->rack_size);
        return true;
    }
    leave_model_free(model);
    if (!learn_leaves(rules, plan, watcher, model, error))
        return false;
    if (has_cache)
        remember(path, key, model);
    return true;
}
