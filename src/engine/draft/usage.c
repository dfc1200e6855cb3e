/* A lexicon is mostly long forms, and a game mostly short words. So an entry counts in full if a rack can
 * hold it, and half as much for each further letter. The counts are whole numbers, so that their sums do not
 * depend on the threads. */
#include "engine/draft/usage.h"

#include "core/base/number.h"
#include "core/base/utf8.h"
#include "core/parallel/threads.h"
#include "engine/fields/field_types.h"
#include "engine/fields/table_fields.h"
#include "engine/summary/weights.h"
#include "io/files/input_file.h"
#include "io/text/unicode.h"
#include "reader/choice/input_options.h"
#include "reader/choice/settings.h"
#include "reader/walk/walk.h"

enum { RACK_LENGTH = 7, BOARD_LENGTH = 15, PLAIN_CACHED = 0x800 };

typedef struct {
    entry_batch batch;
    field_space fields;
    spelling spelled;
    list_usage usage;
} usage_worker;

typedef struct {
    const speller *alphabet;
    bool lowercase_only;
    bool is_plain[PLAIN_CACHED]; /* a letter that normalising leaves alone */
    list_settings settings;
    kept_fields kept;
    column_catalog columns;
    list_reader reader;
    list_walk walk;
    usage_worker *workers;
} usage_counter;

static uint64_t worth_of_length(size_t length) {
    return UINT64_C(1) << (BOARD_LENGTH - MIN(MAX(length, RACK_LENGTH), BOARD_LENGTH));
}

static void add_to_total(list_usage *self, uint64_t amount, uint64_t times) {
    self->is_too_high |= __builtin_mul_overflow(amount, times, &amount) ||
                         __builtin_add_overflow(self->total_use, amount, &self->total_use);
}

static void add_use(list_usage *self, int32_t counted, uint64_t worth, uint64_t weight) {
    character_counts_add(&self->occurrences, counted, weight);
    character_counts_add(&self->use, counted, worth * weight);
}

/* Most entries need no normalising, which is slow. */
static bool decode_plain_letters(const usage_counter *self, text entry, buffer *characters) {
    characters->size = 0;
    if (!buffer_reserve(characters, entry.size * sizeof(int32_t)))
        return false;
    for (const char *at = entry.data; at < text_end(entry); characters->size += sizeof(int32_t)) {
        int32_t character = utf8_next(&at, text_end(entry));
        if (character < 0 || character >= PLAIN_CACHED || !self->is_plain[character])
            return false;
        memcpy(buffer_end(characters), &character, sizeof character);
    }
    return true;
}

/* Keeps the letters. Returns false if there was something that neither has a tile nor is dropped by folding.
 */
static bool narrow_to_letters(buffer *characters) {
    int32_t *items = BUFFER_ITEMS(int32_t, characters);
    size_t kept = 0;
    bool is_playable = true;
    for (size_t i = 0; i < BUFFER_COUNT(int32_t, characters); i++) {
        if (unicode_spells_words(items[i]))
            items[kept++] = items[i];
        else
            is_playable &= unicode_is_mark(items[i]);
    }
    characters->size = kept * sizeof *items;
    return is_playable;
}

static void count_characters(const usage_counter *self, usage_worker *worker, text entry, uint64_t weight) {
    buffer *characters = &worker->spelled.characters;
    bool is_playable = true;
    if (!decode_plain_letters(self, entry, characters)) {
        if (!unicode_normalise(entry, characters)) {
            worker->usage.unspelled++;
            return;
        }
        is_playable = narrow_to_letters(characters);
    }
    size_t length = BUFFER_COUNT(int32_t, characters);
    uint64_t worth = worth_of_length(is_playable ? length : BOARD_LENGTH);
    add_to_total(&worker->usage, worth * length, weight);
    for (size_t i = 0; i < length; i++)
        add_use(&worker->usage, BUFFER_ITEMS(int32_t, characters)[i], worth, weight);
}

static void count_tiles(const usage_counter *self, usage_worker *worker, text entry, uint64_t weight) {
    if (!speller_spell(self->alphabet, entry, &worker->spelled)) {
        worker->usage.unspelled++;
        return;
    }
    size_t length = worker->spelled.tiles.size;
    uint64_t worth = worth_of_length(length);
    add_to_total(&worker->usage, worth * length, weight);
    for (size_t i = 0; i < length; i++)
        add_use(&worker->usage, spelling_tiles(&worker->spelled)[i], worth, weight);
}

static void select_entries(const usage_counter *self, record_splitter *splitter, entry_batch *batch) {
    bool is_wanted[BATCH_ENTRIES];
    for (size_t row = 0; row < batch->count; row++)
        is_wanted[row] = splitter_clean_entry(splitter, row) &&
                         !(self->lowercase_only && unicode_has_upper_case(entry_batch_word(batch, row)));
    selection_of_all(&batch->selected, batch->count);
    selection_narrow(&batch->selected, is_wanted);
}

static bool read_weights(const usage_counter *self, usage_worker *worker, record_splitter *splitter,
                         uint64_t weights[BATCH_ENTRIES], row_fault *fault, tilesift_error *error) {
    entry_batch *batch = &worker->batch;
    if (!splitter_take_kept_fields(splitter, splitter->block, &self->settings, batch, error))
        return false;
    if (!weights_read(self->columns.weight, batch, &worker->fields, weights, fault))
        return error_memory(error);
    /* The usual message offers --where, which a draft does not take. */
    if (fault->line > 0 && cell_at(&worker->fields.text, batch->selected.count % WINDOW_ROWS).size == 0)
        error_fill(&fault->error, TILESIFT_BAD_INPUT,
                   "the weight is empty, in field '%s'; fill it in, or give --weight another field",
                   self->columns.weight->name);
    return true;
}

static bool count_block(void *context, pipeline_job *job, tilesift_error *error) {
    usage_counter *self = context;
    usage_worker *worker = &self->workers[job->worker];
    entry_batch *batch = &worker->batch;
    record_splitter *splitter = list_walk_split(&self->walk, job);
    uint64_t room[BATCH_ENTRIES];
    uint64_t *weights = self->columns.weight != NULL ? room : NULL;
    row_fault fault = {0};
    while (fault.line == 0 && splitter_next(splitter, batch)) {
        select_entries(self, splitter, batch);
        if (!splitter_check(splitter, error) ||
            (weights != NULL && !read_weights(self, worker, splitter, weights, &fault, error)))
            return false;
        for (size_t i = 0; i < batch->selected.count; i++)
            (self->alphabet != NULL ? count_tiles : count_characters)(
                self, worker, entry_batch_word(batch, batch->selected.rows[i]), weight_at(weights, i));
    }
    row_fault_pass_on(&fault, splitter->block);
    return splitter_check(splitter, error) && spelling_check(&worker->spelled, error);
}

static void add_counts(character_counts *self, const character_counts *more) {
    self->failed |= more->failed;
    for (character_count at = {0}; character_counts_next(more, &at);)
        character_counts_add(self, at.character, at.count);
}

static void add_usage(list_usage *self, const list_usage *more) {
    add_counts(&self->occurrences, &more->occurrences);
    add_counts(&self->use, &more->use);
    add_to_total(self, more->total_use, 1);
    self->is_too_high |= more->is_too_high;
    self->unspelled += more->unspelled;
}

static bool find_weight(usage_counter *self, tilesift_error *error) {
    if (!list_reader_peek(&self->reader, error) ||
        !catalog_init(&self->columns, NULL, NULL, &self->kept, error))
        return false;
    table_fields_give_types(&self->columns, 0, &self->reader);
    return true;
}

static bool walk_list(usage_counter *self, const char *const *list, const tilesift_batch_options *options,
                      tilesift_error *error) {
    list_options input = LIST_OPTIONS_OF(options, );
    if (!list_settings_init(&self->settings, &input, false, error) ||
        !decimal_mark_choose("--decimal-mark", options->decimal_mark, &self->columns.mark, error))
        return false;
    bool has_weight = options->weight != NULL;
    self->kept = (kept_fields){.weight = options->weight, .monitor = self->walk.monitor};
    self->settings.kept = has_weight ? &self->kept : NULL;
    self->settings.speller = self->alphabet;
    self->settings.tables = options->tables;
    reader_plan reading = {
        .input = {list, 1, CHUNK_USUAL_SIZE, self->walk.monitor, self->walk.threads - 1, 0},
        .settings = &self->settings,
        .counts_lines = has_weight};
    pipeline stages = list_walk_plan(&self->walk);
    pipeline_add(&stages, count_block, false, 1);
    return list_reader_open(&self->reader, &reading, error) && (!has_weight || find_weight(self, error)) &&
           list_walk_open(&self->walk, error) && list_walk_run(&self->walk, stages, error);
}

static void usage_counter_free(usage_counter *self) {
    for (unsigned i = 0; self->workers != NULL && i < self->walk.threads; i++) {
        entry_batch_free(&self->workers[i].batch);
        column_values_free(&self->workers[i].fields.values);
        spelling_free(&self->workers[i].spelled);
        list_usage_free(&self->workers[i].usage);
    }
    list_walk_close(&self->walk);
    list_reader_close(&self->reader);
    catalog_free(&self->columns);
    kept_fields_free(&self->kept);
    free(self->workers);
    free(self);
}

bool list_usage_count(list_usage *self, const char *list, const tilesift_batch_options *options,
                      const speller *alphabet, monitor *watcher, tilesift_error *error) {
    usage_counter *counter = aligned_calloc(1, sizeof *counter);
    if (counter == NULL)
        return error_memory(error);
    unsigned threads = threads_choose(watcher->options.threads);
    counter->alphabet = alphabet;
    counter->lowercase_only = options->lowercase_only;
    for (int32_t character = 0; character < PLAIN_CACHED; character++)
        counter->is_plain[character] = unicode_spells_words(character) && unicode_is_stable(character);
    counter->walk =
        (list_walk){.reader = &counter->reader, .threads = threads, .monitor = watcher, .context = counter};
    counter->workers = aligned_calloc(threads, sizeof *counter->workers);
    bool done = counter->workers != NULL ? walk_list(counter, &list, options, error) : error_memory(error);
    for (unsigned i = 0; done && i < threads; i++)
        add_usage(self, &counter->workers[i].usage);
    usage_counter_free(counter);
    if (done && (self->occurrences.failed || self->use.failed))
        return error_memory(error);
    return done && (!self->is_too_high ||
                    error_input(error, input_name(list), 0,
                                "the weights are too high to add up; scale the field of --weight down"));
}

void list_usage_free(list_usage *self) {
    character_counts_free(&self->occurrences);
    character_counts_free(&self->use);
}
