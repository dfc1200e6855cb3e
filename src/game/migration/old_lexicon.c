/* Each step of the checksum can be undone, so the search runs from the last entry to the first, and has
 * succeeded if it comes to the checksum's starting value. One pass thus tries every title and header. */
#include "game/migration/old_lexicon.h"

#include <stdlib.h>

#include "core/base/hash.h"
#include "core/base/number.h"
#include "core/base/text_set.h"
#include "game/migration/old_text.h"

/* The members of an archive multiply the ways, so its search has a budget, in bytes undone. */
enum { MAX_MEMBERS = 4096, ARCHIVE_BUDGET = 1 << 29, COST_OF_A_TRY = 16, COST_OF_A_LEAD = 256, LANES = 4 };

#define INVERSE_OF_HASH_PRIME 0xCE965057AFF6957BU

typedef struct {
    old_layout layout;
    old_entries entries; /* split when they are first needed */
    uint64_t digest;
    bool is_repeat; /* of an earlier candidate's entries */

    /* Undoing the entries after the last start takes a hash h to undone[h % 256] + (h - h % 256) * factor. */
    uint64_t factor;
    uint64_t undone[256];
    bool is_undone[256 / LANES];
} candidate;

typedef enum { ALIKE_IN_EXTENSION, ALIKE_IN_LAYOUTS, UNLIKE } likeness;

typedef struct member {
    old_list list;
    uint64_t marks[UNLIKE];     /* by likeness; members that are alike have the same */
    const struct member *model; /* a later one that is alike, or NULL */
    candidate *candidates;
    size_t count;
    const candidate *chosen;
    size_t start; /* which of its starts */
} member;

typedef struct {
    member *members;
    size_t count;
    size_t led;     /* how many of the first members `leads` is for, or 0 */
    text_set leads; /* every hash that they can give */
    int64_t budget;
    const monitor *watcher;
    tilesift_error *error;
    bool has_failed;
} search;

static uint64_t undo(uint64_t hash, text bytes) {
    for (size_t i = bytes.size; i-- > 0;)
        hash = hash * INVERSE_OF_HASH_PRIME ^ (uint8_t)bytes.data[i];
    return hash;
}

static size_t count_starts(const candidate *self) {
    return BUFFER_COUNT(size_t, &self->entries.starts);
}

/* The entries from one start to the next, or to the end. */
static text stretch_of(const candidate *self, size_t start) {
    const size_t *starts = BUFFER_ITEMS(size_t, &self->entries.starts);
    text all = buffer_text(&self->entries.bytes);
    return text_from(start + 1 < count_starts(self) ? text_first(all, starts[start + 1]) : all,
                     starts[start]);
}

static uint64_t undo_last_stretch(search *self, candidate *tried, uint64_t hash) {
    size_t low = hash % 256;
    if (!tried->is_undone[low / LANES]) {
        text bytes = stretch_of(tried, count_starts(tried) - 1);
        /* Each step waits for a multiplication, so a few hashes cost little more than one. */
        uint64_t lanes[LANES];
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] = low / LANES * LANES + lane;
        uint64_t factor = 1;
        for (size_t i = bytes.size; i-- > 0; factor *= INVERSE_OF_HASH_PRIME)
            for (size_t lane = 0; lane < LANES; lane++)
                lanes[lane] = lanes[lane] * INVERSE_OF_HASH_PRIME ^ (uint8_t)bytes.data[i];
        memcpy(&tried->undone[low / LANES * LANES], lanes, sizeof lanes);
        tried->factor = factor;
        tried->is_undone[low / LANES] = true;
        self->budget -= (int64_t)bytes.size;
    }
    return tried->undone[low] + (hash - low) * tried->factor;
}

static bool split_once(search *self, const member *owner, candidate *tried) {
    if (count_starts(tried) > 0)
        return true;
    self->has_failed = !monitor_check(self->watcher, self->error) ||
                       !old_layout_split(&tried->layout, &owner->list, &tried->entries, self->error);
    tried->digest = text_set_hash(buffer_text(&tried->entries.bytes)) ^
                    text_set_hash(buffer_text(&tried->entries.starts));
    for (const candidate *earlier = owner->candidates; earlier < tried; earlier++)
        tried->is_repeat |= earlier->digest == tried->digest;
    return !self->has_failed;
}

/* The candidate that is split as the member's model was, or NULL. */
static candidate *candidate_like_model(const member *owner) {
    for (size_t i = 0; owner->model != NULL && i < owner->count; i++) {
        const old_layout *own = &owner->candidates[i].layout;
        const old_layout *wanted = &owner->model->chosen->layout;
        if (own->kind == wanted->kind && own->separator == wanted->separator && own->field == wanted->field)
            return &owner->candidates[i];
    }
    return NULL;
}

/* Whether the first `count` members can have given the hash. */
// NOLINTNEXTLINE(misc-no-recursion): MAX_MEMBERS bounds it
static bool can_give(search *self, size_t count, uint64_t hash) {
    if (count == 0)
        return hash == HASH_START;
    if (count == self->led && text_set_find(&self->leads, (text){(const char *)&hash, sizeof hash}) == 0)
        return false;
    member *last = &self->members[count - 1];
    candidate *only = candidate_like_model(last);
    for (size_t i = 0; i < last->count && self->budget > 0 && !self->has_failed; i++) {
        candidate *tried = &last->candidates[i];
        if ((only != NULL && tried != only) || !split_once(self, last, tried))
            continue;
        last->chosen = tried;
        size_t starts = tried->is_repeat && only == NULL ? 0 : count_starts(tried);
        uint64_t before = hash;
        for (size_t start = starts; start-- > 0;) {
            bool is_last = start + 1 == starts;
            before = is_last ? undo_last_stretch(self, tried, hash) : undo(before, stretch_of(tried, start));
            self->budget -= COST_OF_A_TRY + (int64_t)(is_last ? 0 : stretch_of(tried, start).size);
            last->start = start;
            if ((only == NULL || start == MIN(last->model->start, starts - 1)) &&
                can_give(self, count - 1, before))
                return true;
        }
        if (self->count == 1)
            old_entries_free(&tried->entries);
    }
    return false;
}

static bool visit_chosen(void *context, entry_visitor visitor, tilesift_error *error) {
    const search *self = context;
    for (const member *at = self->members; at < self->members + self->count; at++) {
        const old_entries *entries = &at->chosen->entries;
        const char *first = stretch_of(at->chosen, at->start).data;
        text entry = {entries->bytes.data, 0};
        for (size_t i = 0; i < BUFFER_COUNT(size_t, &entries->sizes); i++, entry.data += entry.size + 1) {
            entry.size = BUFFER_ITEMS(size_t, &entries->sizes)[i];
            if (entry.data >= first && !visitor.take(visitor.context, entry, error))
                return false;
        }
    }
    return true;
}

static bool add_members(search *self, const buffer *texts, old_list list, tilesift_error *error) {
    const old_text *all = BUFFER_ITEMS(old_text, texts);
    size_t count = BUFFER_COUNT(old_text, texts);
    buffer layouts = {0};
    bool added = (self->members = calloc(count, sizeof *self->members)) != NULL;
    for (; added && self->count < count; self->count++) {
        member *next = &self->members[self->count];
        next->list = list;
        next->list.content = buffer_text(&all[self->count].content);
        next->list.format = all[self->count].is_sheet ? "csv" : list.format;
        next->marks[ALIKE_IN_EXTENSION] = all[self->count].extension;
        layouts.size = 0;
        old_layouts_propose(&next->list, &layouts);
        added = !layouts.failed && (next->candidates = calloc(BUFFER_COUNT(old_layout, &layouts) + 1,
                                                              sizeof(candidate))) != NULL;
        for (; added && next->count < BUFFER_COUNT(old_layout, &layouts); next->count++) {
            old_layout layout = BUFFER_ITEMS(old_layout, &layouts)[next->count];
            next->candidates[next->count].layout = layout;
            next->marks[ALIKE_IN_LAYOUTS] = hash_mix(next->marks[ALIKE_IN_LAYOUTS] + layout.kind);
        }
    }
    buffer_free(&layouts);
    return added || error_memory(error);
}

static void search_free(search *self) {
    for (member *at = self->members; at != NULL && at < self->members + self->count; at++) {
        for (size_t i = 0; i < at->count; i++)
            old_entries_free(&at->candidates[i].entries);
        free(at->candidates);
    }
    free(self->members);
    text_set_free(&self->leads);
}

/* Returns whether any member has one. */
static bool choose_models(search *self, likeness by) {
    bool has_any = false;
    for (member *at = self->members; at < self->members + self->count; at++) {
        at->model = NULL;
        for (member *later = at + 1; by != UNLIKE && later < self->members + self->count; later++)
            at->model = later->marks[by] == at->marks[by] ? later : at->model;
        has_any |= at->model != NULL;
    }
    return has_any;
}

/* Fills `next` with what the member can make of each of the leads, unless that passes the budget. */
static bool extend_leads(search *self, member *added, text_set *next) {
    for (candidate *tried = added->candidates; tried < added->candidates + added->count; tried++) {
        if (!split_once(self, added, tried))
            return false;
        for (size_t start = 0; !tried->is_repeat && start < count_starts(tried); start++) {
            text entries =
                text_between(stretch_of(tried, start).data, text_end(buffer_text(&tried->entries.bytes)));
            for (size_t offset = 0; text_set_next(&self->leads, &offset);) {
                uint64_t hash = 0;
                memcpy(&hash, text_set_member(&self->leads, offset).data, sizeof hash);
                hash = hash_add(hash, entries);
                text_set_add(next, (text){(const char *)&hash, sizeof hash}, &(bool){false});
                if ((self->budget -= COST_OF_A_LEAD + (int64_t)entries.size) < 0)
                    return false;
            }
        }
    }
    return true;
}

/* Working forwards through the first few members spares the search that many levels. */
static void find_leads(search *self) {
    text_set_add(&self->leads, (text){(const char *)&(uint64_t){HASH_START}, sizeof(uint64_t)},
                 &(bool){false});
    self->budget = ARCHIVE_BUDGET / 4;
    for (bool is_whole = true; is_whole && self->led + 1 < self->count; self->led += is_whole) {
        text_set next = {0};
        is_whole = extend_leads(self, &self->members[self->led], &next);
        self->has_failed |=
            !buffer_check(&self->leads.members, self->error) || !buffer_check(&next.members, self->error);
        text_set_free(is_whole ? &self->leads : &next);
        if (is_whole)
            self->leads = next;
    }
}

/* Members that are alike were most likely read alike, so that is tried first. */
static bool search_run(search *self, uint64_t checksum) {
    for (likeness by = ALIKE_IN_EXTENSION; by <= UNLIKE; by++) {
        if (by == UNLIKE && self->count > 2 && !self->has_failed)
            find_leads(self);
        self->budget = self->count > 1 ? ARCHIVE_BUDGET : INT64_MAX;
        if ((choose_models(self, by) || by == UNLIKE) && can_give(self, self->count, checksum))
            return true;
    }
    return false;
}

static bool find_in(game_rules *rules, old_text_source *source, old_list list, uint64_t checksum,
                    tilesift_error *error) {
    search self = {.watcher = source->watcher, .error = error};
    buffer texts = {0};
    bool searched = true;
    if (!old_texts_read(source, &texts, error))
        searched = error->status == TILESIFT_BAD_INPUT || error->status == TILESIFT_BAD_ARGUMENT;
    else if (BUFFER_COUNT(old_text, &texts) <= MAX_MEMBERS &&
             (searched = add_members(&self, &texts, list, error)))
        searched =
            search_run(&self, checksum)
                ? game_rules_build_lexicon(rules, (entry_source){visit_chosen, &self, source->path, false},
                                           source->watcher, error)
                : !self.has_failed;
    search_free(&self);
    old_texts_free(&texts);
    return searched;
}

bool old_lexicon_find(game_rules *rules, const char *path, uint64_t checksum, const monitor *watcher,
                      tilesift_error *error) {
    old_text_source source = {path, rules->lexicon_options.encoding, true, false, watcher};
    old_code_page fallback;
    old_list list = {.fallback = source.encoding == NULL ? &fallback : NULL,
                     .format = rules->lexicon_options.format,
                     .field = rules->lexicon_options.field};
    lexicon_free(&rules->lexicon);
    if (!old_code_page_choose(&fallback, &rules->alphabet.set, error) ||
        !find_in(rules, &source, list, checksum, error))
        return false;
    source.follows_affixes = false;
    return game_rules_have_lexicon(rules) || !source.has_met_affixes ||
           find_in(rules, &source, list, checksum, error);
}
