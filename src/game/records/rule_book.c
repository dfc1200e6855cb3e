#include "game/records/rule_book.h"

#include "core/base/options.h"
#include "game/model/stated_rules.h"
#include "game/records/gcg.h"
#include "io/files/input_file.h"
#include "io/files/output_file.h"
#include "io/text/text_file.h"

/* The given rules, with what some records state. */
typedef struct {
    const char *tiles;
    const char *board;
    game_rules *rules; /* NULL if they could not be loaded */
    tilesift_error fault;
} edition;

bool rule_book_open(rule_book *self, const tilesift_game_rules *given, bool needs_lexicon, const char *output,
                    tilesift_error *error) {
    *self = (rule_book){
        TILESIFT_GAME_RULES_INIT, needs_lexicon, false, {output, NULL}, PTHREAD_MUTEX_INITIALIZER, {0}};
    return options_adopt(&self->given, sizeof self->given, given, error);
}

void rule_book_free(rule_book *self) {
    for (size_t i = 0; i < BUFFER_COUNT(edition, &self->editions); i++)
        game_rules_free(BUFFER_ITEMS(edition, &self->editions)[i].rules);
    buffer_free(&self->editions);
}

static bool check_inputs(const rule_book *self, tilesift_error *error) {
    const tilesift_game_rules *given = &self->given;
    const char *inputs[] = {given->lexicon, given->leaves, given->board, tile_set_file(given->tiles)};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        if (!output_check_not_input(self->outputs[1], inputs[i], error))
            return false;
        if (i < 2 && inputs[i] != NULL && self->editions.size > 0 && !input_can_be_read_again(inputs[i]))
            return error_input(
                error, input_name(inputs[i]), 0,
                "a pipe can be read only once, and records with other rules need it again; name a file");
    }
    return true;
}

static bool load(const rule_book *self, const tilesift_game_rules *options, const monitor *watcher,
                 game_rules **rules, tilesift_error *error) {
    if (!check_inputs(self, error) ||
        !game_rules_new(options, self->needs_lexicon, self->outputs[0], watcher, rules, error))
        return false;
    /* A record's accented letter is a tile of some other set, not a plain one. */
    alphabet *tiles = &(*rules)->alphabet;
    lexicon *words = &(*rules)->lexicon;
    speller_free(&tiles->speller);
    return speller_init(&tiles->speller, &tiles->set, false, error) &&
           (!self->needs_alphagrams || alphagram_table_build(&words->alphagrams, &words->graph, error));
}

static edition edition_for(const tilesift_game_rules *options) {
    return (edition){
        options->tiles ? options->tiles : "english", options->board ? options->board : "standard", NULL, {0}};
}

static bool is_same_edition(const edition *left, const edition *right) {
    return strcmp(left->tiles, right->tiles) == 0 && strcmp(left->board, right->board) == 0;
}

/* With the lock. NULL if memory ran out. */
static const edition *find_edition(rule_book *self, const tilesift_game_rules *options,
                                   const monitor *watcher) {
    edition wanted = edition_for(options);
    size_t count = BUFFER_COUNT(edition, &self->editions);
    for (size_t i = 0; i < count; i++) {
        const edition *known = &BUFFER_ITEMS(edition, &self->editions)[i];
        if (is_same_edition(known, &wanted))
            return known;
    }
    if (count > 0 && options->leaves != NULL &&
        strcmp(BUFFER_ITEMS(edition, &self->editions)->tiles, wanted.tiles) != 0)
        monitor_notice(watcher,
                       "warning: %s: leave values suit one tile set, and these records have %s and %s; "
                       "analyse them apart",
                       options->leaves, BUFFER_ITEMS(edition, &self->editions)->tiles, wanted.tiles);
    if (!buffer_reserve(&self->editions, sizeof wanted))
        return NULL;
    if (!load(self, options, watcher, &wanted.rules, &wanted.fault)) {
        game_rules_free(wanted.rules);
        wanted.rules = NULL;
    }
    buffer_append(&self->editions, &wanted, sizeof wanted);
    return &BUFFER_ITEMS(edition, &self->editions)[count];
}

static bool choose_rules(record_file *self, rule_book *book, const monitor *watcher, tilesift_error *error) {
    tilesift_game_rules options = book->given;
    gcg_reader reader = {.rest = buffer_text(&self->content)};
    for (gcg_pragma pragma; gcg_next_pragma(&reader, &pragma);) {
        bool states_tiles = text_equals_ignore_case(pragma.name, "tile-distribution");
        if (states_tiles || text_equals_ignore_case(pragma.name, "board-layout"))
            statement_apply(&(statement){states_tiles ? STATES_TILES : STATES_BOARD, pragma.value, self->name,
                                         reader.line},
                            &book->given, &options, watcher);
    }
    pthread_mutex_lock(&book->lock);
    const edition *found = find_edition(book, &options, watcher);
    self->rules = found != NULL ? found->rules : NULL;
    if (found == NULL)
        error_memory(error);
    else if (found->rules == NULL)
        *error = found->fault;
    pthread_mutex_unlock(&book->lock);
    if (self->rules != NULL)
        return true;
    edition stated = edition_for(&options);
    edition given = edition_for(&book->given);
    self->options_are_wrong = is_same_edition(&stated, &given) || error->status != TILESIFT_BAD_INPUT;
    return !self->options_are_wrong && error_at(error, self->name, 0);
}

bool is_saved_game(text content) {
    text first = text_of("");
    text_next_token(&content, " \t\r\n", &first);
    return text_starts_with(first, "{");
}

/* The letters that choose an old record's code page are known only once it has been read. */
bool record_file_decode(record_file *self, rule_book *book, const monitor *watcher, tilesift_error *error) {
    text stored = buffer_text(&self->stored);
    self->content.size = 0;
    self->options_are_wrong = false;
    if (!text_file_decode(stored, self->name, text_of(""), &self->content, error))
        return false;
    if (is_saved_game(buffer_text(&self->content)))
        return error_input(error, self->name, 0,
                           "this is JSON, and no record; export a saved game with `game show --gcg`");
    if (!choose_rules(self, book, watcher, error))
        return false;
    if (text_is_utf8(stored))
        return true;
    buffer letters = {0};
    tile_set_append_letters(&self->rules->alphabet.set, &letters);
    self->content.size = 0;
    bool decoded = buffer_check(&letters, error) &&
                   text_file_decode(stored, self->name, buffer_text(&letters), &self->content, error);
    buffer_free(&letters);
    return decoded;
}

void record_file_free(record_file *self) {
    buffer_free(&self->stored);
    buffer_free(&self->content);
}
