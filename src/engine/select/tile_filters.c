/* Most options come down to limits on how many tiles of a class an entry has. All those share one filter, and
 * so one pass over the keys. */
#include "engine/select/tile_filters.h"

#include "engine/select/stem_trie.h"

typedef struct {
    tile_filters *made;
    const speller *speller;
    buffer limits;   /* count_limit */
    buffer elements; /* of the value at hand */
    tilesift_error *error;
} compiler;

/* Takes over `items`. */
static bool add_filter(tile_filters *self, tile_filter_kind kind, buffer *items, size_t spare,
                       tilesift_error *error) {
    if (items->failed || !buffer_reserve(&self->filters, sizeof(tile_filter))) {
        buffer_free(items);
        return error_memory(error);
    }
    buffer_append(&self->filters, &(tile_filter){kind, *items, spare}, sizeof(tile_filter));
    *items = (buffer){0};
    return true;
}

/* A class that has a limit already keeps the stricter of each bound. */
static void add_limit(buffer *limits, const tile_class *tiles, range count) {
    for (size_t i = 0; i < BUFFER_COUNT(count_limit, limits); i++) {
        count_limit *old = &BUFFER_ITEMS(count_limit, limits)[i];
        range both = {MAX(old->count.low, count.low), MIN(old->count.high, count.high)};
        if (tile_class_includes(&old->tiles, tiles) && tile_class_includes(tiles, &old->tiles) &&
            both.low <= both.high) {
            old->count = both;
            return;
        }
    }
    buffer_append(limits, &(count_limit){*tiles, count}, sizeof(count_limit));
}

static bool parse(compiler *self, text typed, pattern_form form) {
    self->elements.size = 0;
    return pattern_parse_some(self->speller, typed, &form, &self->elements, self->error);
}

/* Takes ? and * out of the elements. */
static void drop_wildcards(buffer *elements) {
    pattern_element *all = BUFFER_ITEMS(pattern_element, elements);
    size_t kept = 0;
    for (size_t i = 0; i < BUFFER_COUNT(pattern_element, elements); i++)
        if (all[i].kind == ELEMENT_TILE || all[i].kind == ELEMENT_CLASS)
            all[kept++] = all[i];
    elements->size = kept * sizeof *all;
}

static size_t count_elements_within(const buffer *elements, const tile_class *tiles) {
    size_t count = 0;
    for (const pattern_element *at = pattern_begin(elements); at < pattern_end(elements); at++)
        count += tile_class_includes(tiles, &at->tiles);
    return count;
}

static bool has_crossing_classes(const buffer *elements) {
    for (const pattern_element *one = pattern_begin(elements); one < pattern_end(elements); one++)
        for (const pattern_element *other = pattern_begin(elements); other < one; other++)
            if (tile_class_overlaps(&one->tiles, &other->tiles) &&
                !tile_class_includes(&one->tiles, &other->tiles) &&
                !tile_class_includes(&other->tiles, &one->tiles))
                return true;
    return false;
}

static tile_class join_classes(const compiler *self) {
    tile_class joined = {0};
    for (const pattern_element *at = pattern_begin(&self->elements); at < pattern_end(&self->elements); at++)
        for (size_t word = 0; word < TILE_CLASS_WORDS; word++)
            joined.bits[word] |= at->tiles.bits[word];
    tile_class_finish(&joined, self->speller->tile_count);
    return joined;
}

/* An entry needs as many tiles of each class as there are elements within it. By Hall's theorem that is also
 * enough, unless two classes cross. */
static bool require_elements(compiler *self) {
    const buffer *elements = &self->elements;
    for (const pattern_element *at = pattern_begin(elements); at < pattern_end(elements); at++)
        add_limit(&self->limits, &at->tiles,
                  (range){count_elements_within(elements, &at->tiles), UINT64_MAX});
    return !has_crossing_classes(elements) ||
           add_filter(self->made, BY_FILLING, &self->elements, 0, self->error);
}

static void limit_length(compiler *self, range length) {
    tile_class all = tile_class_of_all(self->speller->tile_count);
    add_limit(&self->limits, &all, length);
}

static bool add_has(compiler *self, const char *typed) {
    return parse(self, text_of(typed), (pattern_form){"--has", ELEMENT_TILE, "QZZ"}) &&
           require_elements(self);
}

static bool add_lacks(compiler *self, const char *typed) {
    if (!parse(self, text_of(typed), (pattern_form){"--lacks", ELEMENT_TILE, "UV"}))
        return false;
    tile_class lacked = join_classes(self);
    add_limit(&self->limits, &lacked, (range){0, 0});
    return true;
}

static bool add_count(compiler *self, const char *typed) {
    const char *equals = strrchr(typed, '=');
    range count;
    if (equals == NULL || !range_parse(equals + 1, "--count", &count, self->error))
        return error_argument(
            self->error,
            "--count: '%s' is no good; write tiles, = and then N, A-B or A-, as in --count 'AEIOU=5-'",
            typed);
    if (!parse(self, text_between(typed, equals), (pattern_form){"--count", ELEMENT_TILE, "AEIOU=5-"}))
        return false;
    tile_class counted = join_classes(self);
    add_limit(&self->limits, &counted, count);
    return true;
}

static bool add_anagram(compiler *self, const char *typed) {
    if (!parse(self, text_of(typed), (pattern_form){"--anagram", EVERY_ELEMENT, "TISANE?"}))
        return false;
    size_t stars = pattern_count(&self->elements, ELEMENT_ANY_TILES);
    size_t length = BUFFER_COUNT(pattern_element, &self->elements) - stars;
    limit_length(self, (range){length, stars > 0 ? UINT64_MAX : length});
    drop_wildcards(&self->elements);
    return require_elements(self);
}

/* The first filter takes a class for a ?, so with classes a matching must follow. */
static bool add_subanagram(compiler *self, const char *typed) {
    const buffer *elements = &self->elements;
    if (!parse(self, text_of(typed), (pattern_form){"--subanagram", EVERY_ELEMENT, "PRAISE?"}))
        return false;
    bool has_star = pattern_count(elements, ELEMENT_ANY_TILES) > 0;
    size_t blanks = pattern_count(elements, ELEMENT_ANY_TILE);
    size_t classes = pattern_count(elements, ELEMENT_CLASS);
    buffer supply = {0};
    for (const pattern_element *at = pattern_begin(elements); at < pattern_end(elements); at++) {
        size_t copies = 0;
        for (const pattern_element *other = pattern_begin(elements); other < pattern_end(elements); other++)
            copies += other->kind == ELEMENT_TILE && tile_class_overlaps(&other->tiles, &at->tiles);
        if (at->kind == ELEMENT_TILE)
            add_limit(&supply, &at->tiles, (range){0, copies});
    }
    drop_wildcards(&self->elements);
    return add_filter(self->made, BY_SUPPLY, &supply, has_star ? SIZE_MAX : blanks + classes, self->error) &&
           (classes == 0 || has_star ||
            add_filter(self->made, BY_SEATING, &self->elements, blanks, self->error));
}

static bool add_match(compiler *self, const char *typed) {
    static const pattern_form form = {"--match", EVERY_ELEMENT, "{AEIOU}D?*"};
    self->elements.size = 0;
    return pattern_parse(self->speller, text_of(typed), &form, &self->elements, self->error) &&
           add_filter(self->made, BY_PATTERN, &self->elements, 0, self->error);
}

/* Its place is first, since it is the quickest, and a matching relies on it. */
static bool add_counts_first(compiler *self) {
    if (!add_filter(self->made, BY_COUNTS, &self->limits, 0, self->error))
        return false;
    tile_filter *all = BUFFER_ITEMS(tile_filter, &self->made->filters);
    size_t others = BUFFER_COUNT(tile_filter, &self->made->filters) - 1;
    tile_filter counts = all[others];
    memmove(all + 1, all, others * sizeof *all);
    all[0] = counts;
    return true;
}

bool tile_filters_init(tile_filters *self, const speller *tiles, const tilesift_batch_options *options,
                       tilesift_error *error) {
    const struct {
        const char *const *values;
        bool (*add)(compiler *self, const char *typed);
    } kinds[] = {{options->matches, add_match},         {options->anagram, add_anagram},
                 {options->subanagram, add_subanagram}, {options->has, add_has},
                 {options->lacks, add_lacks},           {options->count, add_count}};
    compiler state = {.made = self, .speller = tiles, .error = error};
    bool done = true;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        for (const char *const *value = kinds[i].values; done && *value != NULL; value++)
            done = kinds[i].add(&state, *value);
    done = done && buffer_check(&state.limits, error) && (state.limits.size == 0 || add_counts_first(&state));
    buffer_free(&state.limits);
    buffer_free(&state.elements);
    return done;
}

bool tile_filters_add_stems(tile_filters *self, const load_plan *plan, const char *path,
                            tilesift_error *error) {
    return add_filter(self, BY_STEMS, &(buffer){0}, 0, error) &&
           stem_trie_load((tile_filter *)(void *)buffer_end(&self->filters) - 1, plan, path, error);
}

void tile_filters_free(tile_filters *self) {
    for (size_t i = 0; i < BUFFER_COUNT(tile_filter, &self->filters); i++)
        buffer_free(&BUFFER_ITEMS(tile_filter, &self->filters)[i].items);
    buffer_free(&self->filters);
}

static const tile_tester *choose_tester(tile_filter_kind kind, isa which) {
    switch (kind) {
    case BY_COUNTS:
        return ISA_CHOOSE(counts_tester, which);
    case BY_PATTERN:
        return ISA_CHOOSE(pattern_tester, which);
    case BY_SUPPLY:
        return ISA_CHOOSE(supply_tester, which);
    case BY_STEMS:
        return ISA_CHOOSE(stems_tester, which);
    default:
        return &matching_tester;
    }
}

void tile_filters_apply(const tile_filters *self, isa which, entry_batch *batch) {
    bool passes[BATCH_CAPACITY];
    for (size_t i = 0; i < BUFFER_COUNT(tile_filter, &self->filters); i++) {
        const tile_filter *filter = &BUFFER_ITEMS(tile_filter, &self->filters)[i];
        choose_tester(filter->kind, which)->test(filter, batch, passes);
        selection_narrow(&batch->selected, passes);
    }
}
