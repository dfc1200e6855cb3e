#include "engine/spill/partitions.h"

#include "core/base/number.h"
#include "engine/lexicon/key_hash.h"

enum { GOOD_PARTITION_SIZE = 2 << 20, USUAL_BITS = 8, MAX_BITS = 16, ENTRIES_AT_ONCE = 1024 };

static unsigned bits_for(uint64_t size) {
    unsigned bits = 1;
    while (bits < MAX_BITS && size >> bits > GOOD_PARTITION_SIZE)
        bits++;
    return bits;
}

bool partitions_open(partitions *self, const sort_plan *plan, uint64_t expected_size, tilesift_error *error) {
    sort_plan whole = *plan;
    whole.limit = SIZE_MAX;
    whole.has_large_records = true;
    self->bits = expected_size > 0 ? bits_for(expected_size) : USUAL_BITS;
    self->size = 0;
    return (self->sorter = sorter_new(&whole)) != NULL || error_memory(error);
}

void partitions_close(partitions *self) {
    sorter_free(self->sorter);
    self->sorter = NULL;
}

/* A merge holds a whole record of each run, and one word that repeats can fill a block. */
static void add_records(block_rows *rows, text key, text entries) {
    enum { FULL_RECORD = 16 << 10 };
    key_entry entry;
    while (entries.size > 0) {
        const char *end = entries.size > FULL_RECORD ? entries.data : text_end(entries);
        while (end < text_end(entries) && end - entries.data < FULL_RECORD)
            end = key_entry_read(end, &entry);
        block_rows_add_records(
            rows, &(sort_record){key.data, entries.data, (uint32_t)key.size, (uint32_t)(end - entries.data)},
            1);
        entries = text_between(end, text_end(entries));
    }
}

bool partitions_divide(partitions *self, text entries, block_rows *rows, tilesift_error *error) {
    size_t count = (size_t)1 << self->bits;
    unsigned shift = 64 - self->bits;
    uint32_t *ends = arena_take(&rows->storage, count * sizeof *ends);
    uint8_t(*keys)[sizeof(uint16_t)] = arena_take(&rows->storage, count * sizeof *keys);
    uint16_t *homes = arena_take(&rows->storage, entries.size / KEY_ENTRY_HEAD * sizeof *homes);
    char *divided = entries.size <= UINT32_MAX ? arena_take(&rows->storage, entries.size) : NULL;
    if (ends == NULL || keys == NULL || homes == NULL || divided == NULL)
        return error_memory(error);
    atomic_fetch_add(&self->size, entries.size);
    memset(ends, 0, count * sizeof *ends);
    key_entry entry;
    uint16_t *home = homes;
    for (const char *at = entries.data, *end; at < text_end(entries); at = end) {
        end = key_entry_read(at, &entry);
        ends[ *home++ = (uint16_t)(key_hash(&entry.key) >> shift)] += (uint32_t)(end - at);
    }
    for (uint32_t partition = 0, start = 0; partition < count; partition++) {
        uint32_t size = ends[partition];
        ends[partition] = start;
        start += size;
    }
    home = homes;
    for (const char *at = entries.data, *end; at < text_end(entries); at = end, home++) {
        end = key_entry_read(at, &entry);
        char *to = divided + ends[*home];
        ends[*home] += (uint32_t)(end - at);
        if (end - at == KEY_ENTRY_HEAD)
            memcpy(to, at, KEY_ENTRY_HEAD);
        else
            memcpy(to, at, (size_t)(end - at));
    }
    for (uint32_t partition = 0, start = 0; partition < count; start = ends[partition++]) {
        keys[partition][0] = (uint8_t)(partition >> 8);
        keys[partition][1] = (uint8_t)partition;
        add_records(rows, (text){(const char *)keys[partition], sizeof *keys},
                    (text){divided + start, ends[partition] - start});
    }
    return true;
}

static bool divide_chunk(void *context, text entries, block_rows *rows, tilesift_error *error) {
    return partitions_divide(context, entries, rows, error);
}

bool partitions_add_spool(partitions *self, spool *chunks, tilesift_error *error) {
    bool done = sorter_add_chunks_by(self->sorter, (chunk_source){spool_next_chunk, chunks},
                                     (chunk_splitter){divide_chunk, self}, error);
    spool_free(chunks);
    return done;
}

typedef struct {
    spool chunks;
    buffer open;
} entry_spool;

static bool keep_entries(void *context, text key, text entries, tilesift_error *error) {
    (void)key;
    entry_spool *self = context;
    buffer_append_text(&self->open, entries);
    if (self->open.size < SPOOL_CHUNK_SIZE || self->open.failed)
        return buffer_check(&self->open, error);
    text full = buffer_text(&self->open);
    self->open.size = 0;
    return spool_add_chunk(&self->chunks, full, error);
}

/* For a list that has proved far larger than was guessed, as a pipe may. */
static bool divide_again(partitions *self, tilesift_error *error) {
    entry_spool all = {.chunks.memory = 1};
    sort_plan plan = self->sorter->plan;
    bool done = sorter_visit(self->sorter, (record_visitor){keep_entries, &all}, error) &&
                spool_add_chunk(&all.chunks, buffer_text(&all.open), error);
    partitions_close(self);
    done = done && partitions_open(self, &plan, self->size, error) &&
           partitions_add_spool(self, &all.chunks, error);
    spool_free(&all.chunks);
    buffer_free(&all.open);
    return done;
}

typedef struct {
    LINE_ALIGNED entry_matcher matcher;
    void *context;
    unsigned bits;
    const monitor *monitor;
    word_set *set;
    key_list keys;
    uint16_t partition;
    buffer waiting; /* entries of it, as a set is quicker with many at once */
    key_entry entries[ENTRIES_AT_ONCE];
} matching;

static bool match_waiting(matching *self, tilesift_error *error) {
    key_list *list = &self->keys;
    for (text rest = buffer_text(&self->waiting); rest.size > 0;) {
        tile_key *keys = BUFFER_ITEMS(tile_key, &list->keys);
        uint64_t *hashes = BUFFER_ITEMS(uint64_t, &list->hashes);
        const char *at = rest.data;
        size_t count = 0;
        for (; count < ENTRIES_AT_ONCE && at < text_end(rest); count++) {
            key_entry *entry = &self->entries[count];
            at = key_entry_read(at, entry);
            keys[count] = entry->key;
            /* The first bits are the same in all. */
            hashes[count] = key_hash(&entry->key) << self->bits;
        }
        rest = text_between(at, text_end(rest));
        list->count = list->first[1] = count;
        if (!word_set_add(self->set, 0, list, self->monitor, error) ||
            !self->matcher.take(self->context,
                                (matched_entries){self->entries, BUFFER_ITEMS(bool, &list->answers),
                                                  BUFFER_ITEMS(uint64_t *, &list->found_values), count},
                                error))
            return false;
    }
    self->waiting.size = 0;
    return true;
}

static bool end_partition(matching *self, tilesift_error *error) {
    bool done = match_waiting(self, error) && self->matcher.end_partition(self->context, error);
    word_set_clear(self->set);
    return done;
}

static bool take_entries(void *context, text key, text entries, tilesift_error *error) {
    matching *self = context;
    uint16_t partition = (uint16_t)(big_endian_word(key.data) >> 48);
    if (partition != self->partition && !end_partition(self, error))
        return false;
    self->partition = partition;
    buffer_append_text(&self->waiting, entries);
    return buffer_check(&self->waiting, error) &&
           (self->waiting.size < ENTRIES_AT_ONCE * KEY_ENTRY_HEAD / 4 * 3 || match_waiting(self, error));
}

static bool start_matching(matching *self, unsigned bits, isa which) {
    if ((self->set = word_set_new(1, which)) == NULL)
        return false;
    self->set->keeps_values = true;
    self->set->shared_bits = self->bits = bits;
    return key_list_reserve(&self->keys, ENTRIES_AT_ONCE);
}

bool partitions_match(partitions *self, entry_matcher matcher, tilesift_error *error) {
    uint64_t largest = MAX(self->sorter->plan.memory / 16, GOOD_PARTITION_SIZE + GOOD_PARTITION_SIZE / 2);
    if (self->size >> self->bits > largest && self->bits < MAX_BITS && !divide_again(self, error))
        return false;
    const sort_plan *plan = &self->sorter->plan;
    matching *states = aligned_calloc(plan->threads, sizeof *states);
    record_visitor *visitors = calloc(plan->threads, sizeof *visitors);
    bool done = states != NULL && visitors != NULL;
    for (unsigned i = 0; done && i < plan->threads; i++) {
        visitors[i] = (record_visitor){take_entries, &states[i]};
        states[i].matcher = matcher;
        states[i].context = (char *)matcher.contexts + i * matcher.context_size;
        states[i].monitor = plan->monitor;
        done = start_matching(&states[i], self->bits, plan->isa);
    }
    done = done ? sorter_visit_on_threads(self->sorter, visitors, error) : error_memory(error);
    for (unsigned i = 0; states != NULL && i < plan->threads; i++) {
        done = done && end_partition(&states[i], error);
        word_set_free(states[i].set);
        key_list_free(&states[i].keys);
        buffer_free(&states[i].waiting);
    }
    free(states);
    free(visitors);
    return done;
}
