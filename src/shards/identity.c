#include "shards/identity.h"

#include <inttypes.h>

#include "base/hash.h"
#include "base/number.h"
#include "files/input_file.h"

const char *const identity_shared_members[] = {"rules", "filters", "reading", "inputs", NULL};

static json_t *hash_to_json(text bytes) {
    return json_sprintf("%016" PRIx64, hash_add(HASH_START, bytes));
}

/* A file goes by its size and its start, as its path may differ from machine to machine. */
static bool describe_file(const char *path, json_t **described, tilesift_error *error) {
    monitor silent = {0};
    input_file file;
    buffer head = {0};
    if (path == NULL || !input_file_open(&file, path, &silent, error)) {
        *described = json_null();
        return path == NULL;
    }
    size_t size = (size_t)MIN(file.size, LIST_HEAD_SIZE);
    bool read = buffer_reserve(&head, size) ? size == 0 || input_file_peek(&file, 0, head.data, size) ||
                                                  error_system(error, path, "read")
                                            : error_memory(error);
    *described = json_object();
    json_put(described, "size", json_integer((json_int_t)file.size));
    json_put(described, "start", read ? hash_to_json((text){head.data, size}) : NULL);
    buffer_free(&head);
    input_file_close(&file);
    return read;
}

static json_t *describe_rules(const tilesift_scorer *scorer) {
    buffer tiles = {0};
    tile_set_write(&scorer->set, &tiles);
    json_t *rules = json_object();
    json_put(&rules, "tiles", tiles.failed ? NULL : hash_to_json(buffer_text(&tiles)));
    json_put(&rules, "min_length", json_integer(scorer->min_length));
    json_put(&rules, "max_length", json_integer(scorer->max_length));
    json_put(&rules, "fold", json_boolean(scorer->speller.fold));
    buffer_free(&tiles);
    return rules;
}

static json_t *option_to_json(const char *value) {
    return value ? json_harmless_string(text_of(value)) : json_null();
}

static bool describe_filters(const tilesift_batch_options *options, json_t **filters, tilesift_error *error) {
    json_t *lexicon = NULL;
    json_t *exclude = NULL;
    bool read =
        describe_file(options->lexicon, &lexicon, error) && describe_file(options->exclude, &exclude, error);
    *filters = json_object();
    json_put(filters, "only", option_to_json(options->only));
    json_put(filters, "score", option_to_json(options->score));
    json_put(filters, "length", option_to_json(options->length));
    json_put(filters, "match", option_to_json(options->match));
    json_put(filters, "lowercase_only", json_boolean(options->lowercase_only));
    json_put(filters, "lexicon", lexicon);
    json_put(filters, "exclude", exclude);
    return read;
}

static json_t *describe_reading(const tilesift_batch_options *options) {
    json_t *reading = json_object();
    json_put(&reading, "format", option_to_json(options->format));
    json_put(&reading, "field", option_to_json(options->field));
    json_put(&reading, "skip", json_integer(options->skip));
    json_put(&reading, "encoding", option_to_json(options->encoding));
    json_put(&reading, "keep_comments", json_boolean(options->keep_comments));
    return reading;
}

bool identity_of_shard(shard part, const tilesift_scorer *scorer, const char *const *paths, size_t count,
                       const tilesift_batch_options *options, json_t **identity, tilesift_error *error) {
    json_t *filters = NULL;
    json_t *inputs = json_array();
    bool read = describe_filters(options, &filters, error);
    for (size_t i = 0; read && i < count; i++) {
        json_t *input = NULL;
        read = describe_file(paths[i], &input, error);
        json_push(&inputs, input);
    }
    *identity = json_object();
    json_put(identity, "index", json_integer((json_int_t)part.index));
    json_put(identity, "count", json_integer((json_int_t)part.count));
    json_put(identity, "rules", describe_rules(scorer));
    json_put(identity, "filters", filters);
    json_put(identity, "reading", describe_reading(options));
    json_put(identity, "inputs", inputs);
    return read && (*identity != NULL || error_memory(error));
}
