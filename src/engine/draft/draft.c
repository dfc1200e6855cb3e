/* Drafting a tile set for a list, through the public interface. */
#include <inttypes.h>
#include <stdlib.h>

#include "engine/draft/alphabet.h"
#include "engine/draft/figures.h"
#include "io/codecs/compression.h"
#include "io/codecs/sink.h"
#include "io/files/input_file.h"
#include "reader/archives/affix_files.h"
#include "tiles/graphs/kwg.h"

typedef struct {
    const char *list;
    const tilesift_draft_rules *rules;
    const tilesift_batch_options *options;
    monitor watcher;
    tile_set set;
    speller alphabet; /* only with --alphabet */
    list_usage usage;
    double uses[TILE_SET_MAX_TILES];
} draft;

/* The list may be slow to read, and a mistaken option should not wait for it. */
static bool take_rules(draft *self, tilesift_error *error) {
    const tilesift_draft_rules *rules = self->rules;
    if (rules->blanks < 0 || rules->blanks > TILE_MAX_FIGURE)
        return error_argument(error, "--blanks %d is no good; give 0 to %d", rules->blanks, TILE_MAX_FIGURE);
    if (rules->size <= rules->blanks)
        return error_argument(error, "--size %d leaves no room for a letter beside --blanks %d; give more",
                              rules->size, rules->blanks);
    self->set.blanks = (uint16_t)rules->blanks;
    if (rules->alphabet == NULL)
        return !path_is_named(self->list, KWG_EXTENSION) ||
               error_input(error, self->list, 0,
                           "a word graph has no names for its tiles; give them in order, with --alphabet");
    return alphabet_parse(&self->set, rules->alphabet, error) &&
           figures_check_room(&self->set, (size_t)rules->size, error) &&
           speller_init(&self->alphabet, &self->set, true, error);
}

static bool learn_uses(draft *self, tilesift_error *error) {
    const char *name = input_name(self->list);
    bool has_alphabet = self->rules->alphabet != NULL;
    list_usage *usage = &self->usage;
    if (!list_usage_count(usage, self->list, self->options, has_alphabet ? &self->alphabet : NULL,
                          &self->watcher, error))
        return false;
    if (usage->total_use == 0)
        return error_input(
            error, name, 0, "the list has no letters to count; check %s%s%s--field and --encoding",
            has_alphabet ? "--alphabet, " : "", self->options->lowercase_only ? "--lowercase-only, " : "",
            self->options->weight != NULL ? "--weight, " : "");
    if (usage->unspelled > 0)
        monitor_notice(&self->watcher, "note: %s: left out %" PRIu64 " %s %s", name, usage->unspelled,
                       usage->unspelled == 1 ? "entry" : "entries",
                       has_alphabet ? "that --alphabet cannot spell" : "not in UTF-8; check --encoding");
    if (!has_alphabet)
        return alphabet_choose(&self->set, self->uses, usage, name, &self->watcher, error);
    for (size_t id = 0; id < self->set.size; id++)
        self->uses[id] = (double)character_counts_get(&usage->use, (int32_t)id);
    return true;
}

static bool write_draft(draft *self, const char *output, tilesift_error *error) {
    sink *out = NULL;
    buffer file = {0};
    bool done = sink_open(&(sink_plan){output, OUTPUT_REPLACE, 1, &self->watcher}, &out, error) &&
                learn_uses(self, error) &&
                figures_choose(&self->set, self->uses, (size_t)self->rules->size, error);
    if (done)
        tile_set_write(&self->set, &file);
    done = done && buffer_check(&file, error) && monitor_check(&self->watcher, error) &&
           sink_write(out, &file, error) && sink_commit(out, error);
    buffer_free(&file);
    sink_close(out);
    return done;
}

tilesift_status tilesift_draft_tiles(const char *list, const tilesift_draft_rules *rules,
                                     const tilesift_batch_options *options, const char *output,
                                     const tilesift_run_options *run, tilesift_error *error) {
    static const tilesift_draft_rules default_rules = TILESIFT_DRAFT_RULES_INIT;
    static const tilesift_batch_options default_options = TILESIFT_BATCH_OPTIONS_INIT;
    draft *self = calloc(1, sizeof *self);
    if (self == NULL)
        return error_status(error_memory(error), error);
    self->list = list;
    self->rules = rules != NULL ? rules : &default_rules;
    self->options = options != NULL ? options : &default_options;
    bool done = monitor_init(&self->watcher, run, error) && take_rules(self, error) &&
                output_check_not_list(output, list, self->options->affixes, error) &&
                write_draft(self, output, error);
    list_usage_free(&self->usage);
    speller_free(&self->alphabet);
    free(self);
    return error_status(done, error);
}
