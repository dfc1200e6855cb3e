#include "engine/spill/matches.h"

#include "engine/fields/join_rows.h"

typedef struct {
    note_writer notes;
    /* These last for one partition. */
    arena leaders;
    buffer candidates; /* uint64_t: a mark for each spelling, in the order in which they came */
    join_rows joined;
    buffer composed;
} matches;

static bool take_repeats(void *context, matched_entries matched, tilesift_error *error) {
    matches *self = context;
    for (size_t i = 0; i < matched.count; i++) {
        const key_entry *entry = &matched.entries[i];
        uint64_t *value = matched.values[i];
        bool has_place = entry->extra.size == sizeof *value;
        /* Otherwise the value has a bit for each list of `diff`. */
        uint64_t list = entry->mark & MARK_OLD_LIST ? 2 : 1;
        bool is_repeat = has_place ? !matched.are_first[i] : (*value & list) != 0;
        if (is_repeat && !note_writer_add(&self->notes, key_entry_row(entry),
                                          (text){(const char *)value, entry->extra.size}, error))
            return false;
        if (!has_place)
            *value |= list;
        else if (!is_repeat)
            memcpy(value, entry->extra.data, sizeof *value);
    }
    return true;
}

/* The row of a spelling that sorts first so far. */
typedef struct {
    uint64_t row_id;
    uint32_t size;
    uint32_t capacity;
    char key[];
} leader;

static bool take_ranked_repeats(void *context, matched_entries matched, tilesift_error *error) {
    matches *self = context;
    for (size_t i = 0; i < matched.count; i++) {
        const key_entry *entry = &matched.entries[i];
        leader *best = (leader *)(uintptr_t)*matched.values[i]; // NOLINT(performance-no-int-to-ptr)
        bool wins = best == NULL || sort_key_compare(entry->extra, (text){best->key, best->size}) < 0;
        if (best != NULL &&
            !note_writer_add(&self->notes, wins ? best->row_id : key_entry_row(entry), (text){0}, error))
            return false;
        if (!wins)
            continue;
        if (best == NULL || best->capacity < entry->extra.size) {
            uint32_t capacity = (uint32_t)entry->extra.size * (best != NULL ? 2 : 1);
            if ((best = arena_take(&self->leaders, sizeof *best + capacity)) == NULL)
                return error_memory(error);
            best->capacity = capacity;
            *matched.values[i] = (uintptr_t)best;
        }
        best->row_id = key_entry_row(entry);
        memcpy(best->key, entry->extra.data, best->size = (uint32_t)entry->extra.size);
    }
    return true;
}

static bool take_listed(void *context, matched_entries matched, tilesift_error *error) {
    matches *self = context;
    for (size_t i = 0; i < matched.count; i++) {
        if (matched.entries[i].mark & MARK_NO_ROW)
            *matched.values[i] = true;
        else if (*matched.values[i] &&
                 !note_writer_add(&self->notes, key_entry_row(&matched.entries[i]), (text){0}, error))
            return false;
    }
    return true;
}

static bool take_joined(void *context, matched_entries matched, tilesift_error *error) {
    matches *self = context;
    for (size_t i = 0; i < matched.count; i++) {
        const key_entry *entry = &matched.entries[i];
        if (entry->mark & MARK_NO_ROW) {
            if (!join_rows_keep(&self->joined, &entry->key, entry->extra.data, matched.values[i]))
                return error_memory(error);
        } else if (*matched.values[i] != 0) {
            const char *record =
                join_rows_choose(&self->joined, *matched.values[i], entry->extra, &self->composed);
            if (!note_writer_add(&self->notes, key_entry_row(entry), joined_record_whole(record), error))
                return false;
        }
    }
    return buffer_check(&self->composed, error);
}

/* A spelling's value is its place among the candidates. */
static bool take_differences(void *context, matched_entries matched, tilesift_error *error) {
    const uint64_t in_both = MARK_HAS_EXTRA | MARK_NO_ROW;
    buffer *list = &((matches *)context)->candidates;
    if (!buffer_reserve(list, matched.count * sizeof(uint64_t)))
        return error_memory(error);
    uint64_t *candidates = BUFFER_ITEMS(uint64_t, list);
    size_t count = BUFFER_COUNT(uint64_t, list);
    for (size_t i = 0; i < matched.count; i++) {
        uint64_t mark = matched.entries[i].mark;
        if (matched.are_first[i]) {
            candidates[*matched.values[i] = count++] = mark;
            continue;
        }
        uint64_t *held = &candidates[*matched.values[i]];
        if ((*held ^ mark) & MARK_OLD_LIST)
            *held = in_both;
        else if ((*held & in_both) == MARK_NO_ROW)
            *held = mark;
    }
    list->size = count * sizeof(uint64_t);
    return true;
}

static bool end_partition(void *context, tilesift_error *error) {
    matches *self = context;
    const uint64_t *candidates = BUFFER_ITEMS(uint64_t, &self->candidates);
    for (size_t i = 0; i < BUFFER_COUNT(uint64_t, &self->candidates); i++)
        if (!(candidates[i] & MARK_NO_ROW) &&
            !note_writer_add(&self->notes, candidates[i] % MARK_NO_ROW, (text){0}, error))
            return false;
    self->candidates.size = 0;
    arena_reset(&self->leaders);
    join_rows_clear(&self->joined);
    return true;
}

bool matches_note(match_kind kind, partitions *entries, row_notes *notes, tilesift_error *error) {
    static bool (*const takers[])(void *, matched_entries,
                                  tilesift_error *) = {[MATCH_REPEATS] = take_repeats,
                                                       [MATCH_RANKED_REPEATS] = take_ranked_repeats,
                                                       [MATCH_LISTED] = take_listed,
                                                       [MATCH_JOINED] = take_joined,
                                                       [MATCH_DIFFERENCES] = take_differences};
    unsigned threads = entries->sorter->plan.threads;
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    matches *all = aligned_calloc(threads, sizeof *all);
    if (all == NULL)
        return error_memory(error);
    for (matches *own = all; own < all + threads; own++)
        own->notes = (note_writer){.notes = notes, .lock = &lock};
    bool done =
        partitions_match(entries, (entry_matcher){all, sizeof *all, takers[kind], end_partition}, error);
    for (matches *own = all; own < all + threads; own++) {
        done = note_writer_end(&own->notes, done, error);
        arena_free(&own->leaders);
        buffer_free(&own->candidates);
        buffer_free(&own->composed);
        join_rows_free(&own->joined);
    }
    free(all);
    return done;
}
