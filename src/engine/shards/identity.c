#include "engine/shards/identity.h"

#include <inttypes.h>

#include "core/base/hash.h"
#include "core/base/number.h"
#include "io/files/input_file.h"
#include "reader/archives/affix_files.h"
#include "reader/choice/input_options.h"

const char *const identity_shared_members[] = {"rules", "filters", "reading", "inputs", NULL};

static dom_value *hash_to_json(text bytes) {
    return dom_new_formatted("%016" PRIx64, hash_add(HASH_START, bytes));
}

/* A file goes by its size and its start, as its path may differ from machine to machine. */
static bool describe_file(const char *path, dom_value **described, tilesift_error *error) {
    monitor silent = {0};
    input_file file = {0};
    buffer head = {0};
    uint64_t stored = 0;
    /* A pipe has no size, and is left alone: its one reading is for the run. */
    if (path == NULL || !input_check(path, &stored, error) ||
        (stored > 0 && !input_file_open(&file, path, &silent, error))) {
        *described = dom_new_null();
        return path == NULL;
    }
    size_t size = (size_t)MIN(file.size, LIST_SAMPLE_SIZE);
    bool read = buffer_reserve(&head, size) ? size == 0 || input_file_peek(&file, 0, head.data, size) ||
                                                  error_system(error, path, "read")
                                            : error_memory(error);
    *described = dom_new_object();
    dom_put(described, "size", dom_new_integer((int64_t)file.size));
    dom_put(described, "start", read ? hash_to_json((text){head.data, size}) : NULL);
    buffer_free(&head);
    input_file_close(&file);
    return read;
}

/* A pipe goes by all that the run has read of it. */
static void describe_pipe(const pipe_digest *digest, dom_value **described) {
    if (digest != NULL && digest->size > 0)
        dom_put(described, "piped", dom_new_formatted("%016" PRIx64, digest->hash));
}

/* An .aff is small, and any line of it changes the forms, so it goes by all its content. */
static bool describe_list(const char *path, const char *affixes, dom_value **described,
                          tilesift_error *error) {
    buffer beside = {0};
    affix_files files = {0};
    text content = {0};
    affixes = affixes != NULL && path != NULL ? affixes : affix_path_beside(path, &beside);
    bool read = describe_file(path, described, error) && buffer_check(&beside, error) &&
                (affixes == NULL || affix_files_read(&files, affixes, &content, error));
    if (read && affixes != NULL)
        dom_put(described, "affixes", hash_to_json(content));
    affix_files_free(&files);
    buffer_free(&beside);
    return read;
}

static dom_value *describe_rules(const tilesift_scorer *scorer) {
    buffer tiles = {0};
    tile_set_write(&scorer->set, &tiles);
    dom_value *rules = dom_new_object();
    dom_put(&rules, "tiles", tiles.failed ? NULL : hash_to_json(buffer_text(&tiles)));
    dom_put(&rules, "min_length", dom_new_integer(scorer->min_length));
    dom_put(&rules, "max_length", dom_new_integer(scorer->max_length));
    dom_put(&rules, "fold", dom_new_boolean(scorer->speller.fold));
    buffer_free(&tiles);
    return rules;
}

dom_value *identity_of_option(const char *value) {
    return value ? dom_new_sanitised_string(text_of(value)) : dom_new_null();
}

static bool describe_values(dom_value **filters, const char *name, const char *const *values, bool are_files,
                            const char *affixes, const monitor *watcher, tilesift_error *error) {
    dom_value *all = dom_new_array();
    bool read = true;
    for (; read && *values != NULL; values++) {
        dom_value *one = are_files ? NULL : identity_of_option(*values);
        read = !are_files || describe_list(*values, affixes, &one, error);
        if (are_files)
            describe_pipe(monitor_find_pipe(watcher, *values), &one);
        dom_push(&all, one);
    }
    dom_put(filters, name, all);
    return read;
}

static bool describe_filters(const tilesift_batch_options *options, const monitor *watcher,
                             dom_value **filters, tilesift_error *error) {
    const struct {
        const char *name;
        const char *const *values;
        bool are_files;
    } repeated[] = {{"match", options->matches, false},
                    {"lexicon", options->lexicons, true},
                    {"exclude", options->excludes, true},
                    {"anagram", options->anagram, false},
                    {"subanagram", options->subanagram, false},
                    {"has", options->has, false},
                    {"lacks", options->lacks, false},
                    {"count", options->count, false},
                    {"stems", options->stems, true},
                    {"takes_prefix", options->takes_prefix, false},
                    {"takes_suffix", options->takes_suffix, false},
                    {"join", options->joins, true},
                    {"where", options->where, false},
                    {"against", (const char *const[]){options->against, NULL}, true}};
    *filters = dom_new_object();
    dom_put(filters, "type", identity_of_option(options->type));
    dom_put(filters, "decimal_mark", identity_of_option(options->decimal_mark));
    if (options->list_decimal_mark != NULL)
        dom_put(filters, "list_decimal_mark", identity_of_option(options->list_decimal_mark));
    dom_put(filters, "only", identity_of_option(options->only));
    dom_put(filters, "score", identity_of_option(options->score));
    dom_put(filters, "length", identity_of_option(options->length));
    dom_put(filters, "lowercase_only", dom_new_boolean(options->lowercase_only));
    bool read = true;
    for (size_t i = 0; read && i < COUNT_OF(repeated); i++)
        read = describe_values(filters, repeated[i].name, repeated[i].values, repeated[i].are_files,
                               options->list_affixes, watcher, error);
    return read;
}

static dom_value *describe_reading(const tilesift_batch_options *options) {
    /* Summaries have always had these, even if they are not given. Any other option is there only if it is.
     */
    static const char *const constant[] = {"format",      "field",      "encoding",     "extract",
                                           "member",      "sheet",      "keep",         "weight",
                                           "list_format", "list_field", "list_encoding"};
    dom_value *reading = dom_new_object();
    for (size_t i = 0; i < COUNT_OF(constant); i++)
        dom_put(&reading, constant[i], dom_new_null());
    dom_put(&reading, "skip", dom_new_integer(-1));
    dom_put(&reading, "keep_comments", dom_new_boolean(false));
    /* These two belong here, as kept values move the cuts in JSON. */
    dom_put(&reading, "keep", identity_of_option(options->keep));
    dom_put(&reading, "weight", identity_of_option(options->weight));
    list_options own = LIST_OPTIONS_OF(options, );
    list_options twins = LIST_OPTIONS_OF(options, list_);
    own.affixes = twins.affixes = NULL; /* as they go with each file, and not by their path */
    list_options_put(&own, "", &reading);
    list_options_put(&twins, "list_", &reading);
    return reading;
}

bool identity_watch_pipes(const tilesift_batch_options *options, monitor *watcher, buffer *storage,
                          tilesift_error *error) {
    const char *const *lists[] = {options->lexicons, options->excludes, options->stems, options->joins,
                                  (const char *const[]){options->against, NULL}};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const char *const *path = lists[i]; *path != NULL; path++)
            buffer_append(storage, &(pipe_digest){*path, 0, HASH_START}, sizeof(pipe_digest));
    buffer_append(storage, &(pipe_digest){0}, sizeof(pipe_digest));
    watcher->pipes = storage->failed ? NULL : BUFFER_ITEMS(pipe_digest, storage);
    return buffer_check(storage, error);
}

bool identity_of_shard(shard part, const tilesift_scorer *scorer, const char *const *paths, size_t count,
                       const tilesift_batch_options *options, const monitor *watcher, dom_value **identity,
                       tilesift_error *error) {
    dom_value *filters = NULL;
    dom_value *inputs = dom_new_array();
    bool read = describe_filters(options, watcher, &filters, error);
    for (size_t i = 0; read && i < count; i++) {
        dom_value *input = NULL;
        read = describe_list(paths[i], options->affixes, &input, error);
        dom_push(&inputs, input);
    }
    *identity = dom_new_object();
    dom_put(identity, "index", dom_new_integer((int64_t)part.index));
    dom_put(identity, "count", dom_new_integer((int64_t)part.count));
    dom_put(identity, "rules", describe_rules(scorer));
    dom_put(identity, "filters", filters);
    dom_put(identity, "reading", describe_reading(options));
    dom_put(identity, "inputs", inputs);
    return read && (*identity != NULL || error_memory(error));
}
