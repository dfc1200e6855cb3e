#include "game/records/rules_cache.h"

#include "game/learning/strategy.h"
#include "game/model/stated_rules.h"
#include "game/records/gcg.h"
#include "game/records/record_encoding.h"
#include "io/files/input_file.h"
#include "io/files/output_file.h"

/* The given rules, with what some records state. */
typedef struct {
    const char *tiles;
    const char *board;
    game_rules *rules; /* NULL if they could not be loaded */
    tilesift_error fault;
} cache_entry;

void rules_cache_init(rules_cache *self, const tilesift_game_rules *given, bool needs_lexicon,
                      const char *output) {
    *self = (rules_cache){.given = game_rules_or_defaults(given),
                          .needs_lexicon = needs_lexicon,
                          .outputs = {output},
                          .lock = PTHREAD_MUTEX_INITIALIZER};
}

void rules_cache_free(rules_cache *self) {
    for (size_t i = 0; i < BUFFER_COUNT(cache_entry, &self->entries); i++)
        game_rules_free(BUFFER_ITEMS(cache_entry, &self->entries)[i].rules);
    buffer_free(&self->entries);
}

static bool check_inputs(const rules_cache *self, tilesift_error *error) {
    const tilesift_game_rules *given = &self->given;
    const char *inputs[] = {given->lexicon, given->leaves, given->board, tile_set_file(given->tiles)};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        if (!output_check_not_input(self->outputs[1], inputs[i], error))
            return false;
        if (i < 2 && inputs[i] != NULL && self->entries.size > 0 && !input_can_be_read_again(inputs[i]))
            return error_input(
                error, input_name(inputs[i]), 0,
                "a pipe can be read only once, and records with other rules need it again; name a file");
    }
    return true;
}

static bool load(const rules_cache *self, const tilesift_game_rules *options, const monitor *watcher,
                 game_rules **rules, tilesift_error *error) {
    if (!check_inputs(self, error) ||
        !(self->needs_lexicon
              ? strategy_load_rules(options, self->usual_strategy, self->outputs[0], watcher, rules, error)
              : game_rules_new(options, false, self->outputs[0], watcher, rules, error)))
        return false;
    /* A record's accented letter is a tile of some other set, not a plain one. */
    alphabet *tiles = &(*rules)->alphabet;
    lexicon *words = &(*rules)->lexicon;
    speller_free(&tiles->speller);
    return speller_init(&tiles->speller, &tiles->set, false, error) &&
           (!self->needs_alphagrams || lexicon_need_alphagrams(words, error));
}

static cache_entry entry_for(const tilesift_game_rules *options) {
    return (cache_entry){
        options->tiles ? options->tiles : "english", options->board ? options->board : "standard", NULL, {0}};
}

static bool has_same_key(const cache_entry *left, const cache_entry *right) {
    return strcmp(left->tiles, right->tiles) == 0 && strcmp(left->board, right->board) == 0;
}

/* With the lock. NULL if memory ran out. */
static const cache_entry *find_entry(rules_cache *self, const tilesift_game_rules *options,
                                     const monitor *watcher) {
    cache_entry wanted = entry_for(options);
    size_t count = BUFFER_COUNT(cache_entry, &self->entries);
    for (size_t i = 0; i < count; i++) {
        const cache_entry *known = &BUFFER_ITEMS(cache_entry, &self->entries)[i];
        if (has_same_key(known, &wanted))
            return known;
    }
    if (count > 0 && options->leaves != NULL &&
        strcmp(BUFFER_ITEMS(cache_entry, &self->entries)->tiles, wanted.tiles) != 0)
        monitor_notice(watcher,
                       "warning: %s: leave values suit one tile set, and these records have %s and %s; "
                       "analyse them apart",
                       options->leaves, BUFFER_ITEMS(cache_entry, &self->entries)->tiles, wanted.tiles);
    if (!buffer_reserve(&self->entries, sizeof wanted))
        return NULL;
    if (!load(self, options, watcher, &wanted.rules, &wanted.fault)) {
        game_rules_free(wanted.rules);
        wanted.rules = NULL;
    }
    buffer_append(&self->entries, &wanted, sizeof wanted);
    return &BUFFER_ITEMS(cache_entry, &self->entries)[count];
}

static bool apply_pragmas(const record_file *self, tilesift_game_rules *options, tilesift_error *error) {
    static const char *const names[STATEMENT_KINDS] = {[STATES_TILES] = "tile-distribution",
                                                       [STATES_BOARD] = "board-layout",
                                                       [STATES_LEXICON] = "lexicon",
                                                       [STATES_VARIANT] = "game-type"};
    statements stated = {.file = self->name};
    gcg_reader reader = {.rest = buffer_text(&self->content)};
    for (gcg_pragma pragma; gcg_next_pragma(&reader, &pragma);)
        for (size_t kind = 0; kind < STATEMENT_KINDS; kind++)
            if (names[kind] != NULL && text_equals_ignore_case(pragma.name, names[kind]))
                stated.of[kind] = (statement){pragma.value, reader.line};
    return statements_apply(&stated, options, error);
}

static bool choose_rules(record_file *self, rules_cache *cache, const monitor *watcher,
                         tilesift_error *error) {
    tilesift_game_rules options = cache->given;
    if (!apply_pragmas(self, &options, error))
        return false;
    pthread_mutex_lock(&cache->lock);
    const cache_entry *found = find_entry(cache, &options, watcher);
    self->rules = found != NULL ? found->rules : NULL;
    if (found == NULL)
        error_memory(error);
    else if (found->rules == NULL)
        *error = found->fault;
    pthread_mutex_unlock(&cache->lock);
    if (self->rules != NULL)
        return true;
    cache_entry stated = entry_for(&options);
    cache_entry given = entry_for(&cache->given);
    self->options_are_wrong = has_same_key(&stated, &given) || error->status != TILESIFT_BAD_INPUT;
    return !self->options_are_wrong && error_at(error, self->name, 0);
}

bool is_saved_game(text content) {
    text first = text_of("");
    text_next_token(&content, " \t\r\n", &first);
    return text_starts_with(first, "{");
}

bool record_file_decode(record_file *self, rules_cache *cache, const monitor *watcher,
                        tilesift_error *error) {
    bool decoded =
        record_decode(buffer_text(&self->stored), self->name, cache->given.encoding, &self->content, error);
    self->options_are_wrong = !decoded && error->status == TILESIFT_BAD_ARGUMENT;
    if (!decoded)
        return false;
    if (is_saved_game(buffer_text(&self->content)))
        return error_input(error, self->name, 0,
                           "this is JSON, and no record; export a saved game with `game show --gcg`");
    return gcg_check_nicknames(buffer_text(&self->content), self->name, error) &&
           choose_rules(self, cache, watcher, error);
}

void record_file_free(record_file *self) {
    buffer_free(&self->stored);
    buffer_free(&self->content);
}
