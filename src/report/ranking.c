#include "report/ranking.h"

#include <stdlib.h>

#include "base/names.h"
#include "base/number.h"
#include "codecs/jobs.h"
#include "report/sort_key.h"

const char *const sort_names[] = {"score", "length", "combinations", "word", "alphagram", NULL};

typedef struct {
    uint32_t key;
    uint32_t row;
} record_sizes;

/* Records are stored in input order, so their offsets break ties. */
typedef struct {
    uint64_t prefix;
    size_t offset;
} item;

static text key_of(const char *record) {
    record_sizes sizes;
    memcpy(&sizes, record, sizeof sizes);
    return (text){record + sizeof sizes, sizes.key};
}

static text row_of(const char *record) {
    record_sizes sizes;
    memcpy(&sizes, record, sizeof sizes);
    return (text){record + sizeof sizes + sizes.key, sizes.row};
}

bool ranking_init(ranking *self, const tilesift_batch_options *options, tilesift_error *error) {
    int order = 0;
    self->active = options->sort != NULL || options->top != -1;
    self->limit = options->top >= 0 ? (size_t)options->top : SIZE_MAX;
    atomic_init(&self->cutoff, UINT64_MAX);
    if (!number_check(options->top, -1, INT_MAX, "--top", error) ||
        !names_choose_option(sort_names, options->sort, "sort order", &order, error))
        return false;
    self->order = (sort_order)order;
    return true;
}

void ranking_free(ranking *self) {
    buffer_free(&self->records);
    buffer_free(&self->items);
}

static void offer_entry(const ranking *self, const row_format *format, entry_view *entry, row_source *source,
                        uint64_t cutoff, buffer *records) {
    size_t start = records->size;
    record_sizes sizes = {0, 0};
    buffer_append(records, &sizes, sizeof sizes);
    sort_key_append(self->order, entry, records);
    if (records->failed)
        return;
    text key = text_from(buffer_text(records), start + sizeof sizes);
    uint64_t prefix = sort_key_prefix(key);
    /* A tie goes to the earlier row, which is stored already. */
    if (prefix > cutoff || (prefix == cutoff && key.size < sizeof prefix)) {
        records->size = start;
        return;
    }
    rows_write_one(format, entry, source, records);
    sizes = (record_sizes){(uint32_t)key.size, (uint32_t)(records->size - start - sizeof sizes - key.size)};
    memcpy(records->data + start, &sizes, sizeof sizes);
}

void ranking_offer(const ranking *self, const row_format *format, scorer_space *space, row_source *source,
                   buffer *records) {
    uint64_t cutoff = atomic_load(&self->cutoff);
    const verdict *verdicts = space->kernel.verdicts;
    verdict least = sort_key_least_to_pass(self->order, cutoff);
    for (size_t i = 0, count = space->entries.count; i < count; i++) {
        if (verdicts[i].score < least.score || verdicts[i].length < least.length)
            continue;
        entry_view entry = entry_at(format->scorer, space, i);
        offer_entry(self, format, &entry, source, cutoff, records);
    }
}

static int compare_items(const void *left_item, const void *right_item, void *records) {
    const item *left = left_item;
    const item *right = right_item;
    text left_key = key_of((const char *)records + left->offset);
    text right_key = key_of((const char *)records + right->offset);
    int order = memcmp(left_key.data, right_key.data, MIN(left_key.size, right_key.size));
    if (order != 0 || left_key.size != right_key.size)
        return order != 0 ? order : left_key.size < right_key.size ? -1 : 1;
    return left->offset < right->offset ? -1 : 1;
}

/* A stable radix sort by prefix, which passes over the bytes that all prefixes share. */
static bool sort_by_prefix(buffer *items) {
    size_t count = BUFFER_COUNT(item, items);
    buffer spare = {0};
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= BUFFER_ITEMS(item, items)[i].prefix ^ BUFFER_ITEMS(item, items)[0].prefix;
    if (!buffer_reserve(&spare, items->size))
        return false;
    spare.size = items->size;
    for (int shift = 0; shift < 64; shift += 8) {
        const item *from = BUFFER_ITEMS(item, items);
        size_t places[257] = {0};
        if ((differing >> shift & 0xFF) == 0)
            continue;
        for (size_t i = 0; i < count; i++)
            places[(from[i].prefix >> shift & 0xFF) + 1]++;
        for (size_t byte = 1; byte < 256; byte++)
            places[byte] += places[byte - 1];
        for (size_t i = 0; i < count; i++)
            BUFFER_ITEMS(item, &spare)[places[from[i].prefix >> shift & 0xFF]++] = from[i];
        buffer_swap(items, &spare);
    }
    buffer_free(&spare);
    return true;
}

static bool sort_and_cut(ranking *self) {
    if (!sort_by_prefix(&self->items))
        return false;
    item *items = BUFFER_ITEMS(item, &self->items);
    size_t count = BUFFER_COUNT(item, &self->items);
    for (size_t start = 0, end = 0; start < MIN(count, self->limit); start = end) {
        while (end < count && items[end].prefix == items[start].prefix)
            end++;
        if (end - start > 1 && key_of(self->records.data + items[start].offset).size >= sizeof(uint64_t))
            qsort_r(items + start, end - start, sizeof *items, compare_items, self->records.data);
    }
    self->items.size = MIN(count, self->limit) * sizeof *items;
    return true;
}

static bool thin_out(ranking *self) {
    if (!sort_and_cut(self))
        return false;
    buffer kept = {0};
    item *items = BUFFER_ITEMS(item, &self->items);
    for (size_t i = 0; i < self->limit; i++) {
        const char *record = self->records.data + items[i].offset;
        items[i].offset = kept.size;
        buffer_append_text(&kept, text_between(record, text_end(row_of(record))));
    }
    buffer_free(&self->records);
    self->records = kept;
    atomic_store(&self->cutoff, self->limit > 0 ? items[self->limit - 1].prefix : 0);
    return !kept.failed;
}

void ranking_explain_memory(const ranking *self, tilesift_error *error) {
    error_fill(error, TILESIFT_NO_MEMORY,
               "out of memory while holding the rows to sort; use %s--top N, or filter them",
               self->limit < SIZE_MAX ? "a smaller " : "");
}

bool ranking_add(ranking *self, const buffer *records, tilesift_error *error) {
    size_t offset = self->records.size;
    buffer_append_text(&self->records, buffer_text(records));
    while (offset < self->records.size && !records->failed) {
        const char *record = self->records.data + offset;
        buffer_append(&self->items, &(item){sort_key_prefix(key_of(record)), offset}, sizeof(item));
        offset = (size_t)(text_end(row_of(record)) - self->records.data);
    }
    bool stored = !records->failed && !self->records.failed && !self->items.failed &&
                  (BUFFER_COUNT(item, &self->items) / 2 <= self->limit || thin_out(self));
    return stored || error_memory(error);
}

typedef struct {
    const ranking *sorted;
    size_t next;
} row_cursor;

static bool take_rows(void *context, void *job, bool *last, tilesift_error *error) {
    enum { ROWS_IN_A_JOB = 16384 };
    (void)error;
    row_cursor *cursor = context;
    size_t count = BUFFER_COUNT(item, &cursor->sorted->items);
    *(range *)job = (range){cursor->next, MIN(count, cursor->next + ROWS_IN_A_JOB)};
    cursor->next += ROWS_IN_A_JOB;
    *last = cursor->next >= count;
    return true;
}

static bool copy_rows(void *context, void *job, unsigned worker, buffer *out, tilesift_error *error) {
    (void)worker;
    const ranking *self = ((const row_cursor *)context)->sorted;
    for (uint64_t i = ((range *)job)->low; i < ((range *)job)->high; i++)
        buffer_append_text(out, row_of(self->records.data + BUFFER_ITEMS(item, &self->items)[i].offset));
    return buffer_check(out, error);
}

bool ranking_write(ranking *self, sink *out, unsigned threads, monitor *watcher, uint64_t *rows,
                   tilesift_error *error) {
    if (!sort_and_cut(self))
        return error_memory(error);
    *rows += BUFFER_COUNT(item, &self->items);
    row_cursor cursor = {self, 0};
    return jobs_write(&(job_plan){.context = &cursor,
                                  .job_size = sizeof(range),
                                  .make = take_rows,
                                  .fill = copy_rows,
                                  .threads = threads,
                                  .monitor = watcher},
                      out, error);
}
