#include "engine/sort/sorter.h"

#include <unistd.h>

#include "core/base/hash.h"
#include "core/base/number.h"
#include "core/parallel/cgroup.h"
#include "core/parallel/pipeline.h"

/* With more runs than this, cutting a job from them would cost more than a round of merging saves. */
enum { MAX_MERGED_RUNS = 256 };
/* Sorting a job or a block touches several times its size, which should be near that of a core's own cache.
 */
enum { MAX_JOB_SIZE = 512 << 10, BLOCK_GROWTH = 2 };

/* The share of the memory that the blocks or the jobs under way may take, for each of the pipeline's slots. A
 * byte of either takes several, with its keys and the sort's own arrays. */
static size_t memory_for_slot(const sort_plan *plan) {
    return plan->memory / 16 / pipeline_slots(plan->threads);
}

static uint64_t default_memory(void) {
    uint64_t machine = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t allowed = cgroup_memory_limit(OWN_CGROUP);
    return MIN(machine, allowed) / 4;
}

bool sort_plan_choose_memory(sort_plan *self, const char *typed, tilesift_error *error) {
    enum { MIN_MEMORY = 16 << 20, MEMORY_PER_THREAD = 4 << 20 };
    uint64_t memory = typed == NULL ? default_memory() : 0;
    if (typed != NULL && !(size_parse(text_of(typed), &memory) && memory >= MIN_MEMORY))
        return error_argument(
            error, "--memory: '%s' is no good; give 16M or more as a whole number, such as 1500M or 2G",
            typed);
    self->memory = (size_t)MIN(MAX(memory, MIN_MEMORY), SIZE_MAX / 2);
    self->threads = (unsigned)MIN(self->threads, self->memory / MEMORY_PER_THREAD);
    return true;
}

size_t sorter_block_size(const sort_plan *plan, size_t usual) {
    bool can_grow = plan->limit == SIZE_MAX && memory_for_slot(plan) >= (size_t)4 * BLOCK_GROWTH * usual;
    return can_grow ? BLOCK_GROWTH * usual : usual;
}

sorter *sorter_new(const sort_plan *plan) {
    sorter *self = calloc(1, sizeof *self);
    if (self == NULL)
        return NULL;
    self->plan = *plan;
    self->next_trim = plan->limit < SIZE_MAX ? 2 * (uint64_t)plan->limit + 1 : UINT64_MAX;
    pthread_mutex_init(&self->block_storage_lock, NULL);
    return self;
}

static void release_runs(sorter *self) {
    buffer_free(&self->runs);
    spill_file_close(&self->spill);
    arena_free(&self->merged_storage);
    arena_free(&self->block_storage);
}

void sorter_free(sorter *self) {
    if (self == NULL)
        return;
    release_runs(self);
    buffer_free(&self->cutoff);
    pthread_mutex_destroy(&self->block_storage_lock);
    free(self);
}

bool sorter_add_batch(const sorter *self, entry_batch *batch, const row_writer *writer,
                      row_writer_space *writer_space, block_rows *rows, tilesift_error *error) {
    const sort_plan *plan = &self->plan;
    /* A tie with the cutoff goes to the earlier row, which is in the top already. */
    if (self->cutoff.size > 0 &&
        !sort_keys_narrow(&plan->order, buffer_text(&self->cutoff), batch, &rows->key_space))
        return error_memory(error);
    /* The top is counted in records, so each must be one row. */
    return plan->limit == 0 ||
           block_rows_add(rows, &plan->order, plan->limit == SIZE_MAX, batch, writer, writer_space, error);
}

static bool store_run(sorter *self, uint64_t sequence, const record_sorter *sorted, sorted_run *run,
                      tilesift_error *error) {
    size_t count = MIN(record_sorter_count(sorted), self->plan.limit);
    size_t room = sorted_pages_bound(sorted, count);
    pthread_mutex_lock(&self->block_storage_lock);
    page_chunk *stored = page_chunk_new(&self->block_storage, room);
    pthread_mutex_unlock(&self->block_storage_lock);
    if (stored == NULL)
        return error_memory(error);
    /* If the pages of all runs ended at about the same keys, a merge could not cut jobs of an even size. */
    size_t first_page = 1 + hash_mix(sequence) % WINDOW_ROWS;
    stored->size = sorted_pages_write(sorted, count, first_page, self->plan.isa, stored->pages);
    sorted_run_add_chunk(run, stored);
    return true;
}

bool sorter_sort_block(sorter *self, uint64_t sequence, block_rows *rows, sorted_block *sorted,
                       tilesift_error *error) {
    *sorted = (sorted_block){.rows = rows->row_count};
    bool stored = rows->row_count == 0 || (record_sorter_sort(&rows->sorter, error) &&
                                           store_run(self, sequence, &rows->sorter, &sorted->run, error));
    block_rows_clear(rows);
    return stored;
}

static size_t count_runs(const sorter *self) {
    return BUFFER_COUNT(sorted_run, &self->runs);
}

/* The rest is for the blocks and jobs that are under way. */
static uint64_t memory_for_runs(const sorter *self) {
    return self->plan.memory / 4 * 3;
}

bool sorter_collect(sorter *self, const sorted_block *sorted, tilesift_error *error) {
    if (sorted->rows == 0)
        return true;
    buffer_append(&self->runs, &sorted->run, sizeof sorted->run);
    self->held += sorted->run.size;
    self->rows += sorted->rows;
    if (self->held >= memory_for_runs(self) || self->rows >= self->next_trim ||
        count_runs(self) - self->spilled_count - self->merged_count >=
            (size_t)MAX_MERGED_RUNS * (self->plan.has_large_records ? 8 : 1))
        atomic_store(&self->wants_pause, true);
    return buffer_check(&self->runs, error);
}

static merge_plan plan_merge(const sorter *self, size_t first, size_t end) {
    const sort_plan *plan = &self->plan;
    return (merge_plan){.runs = end > first ? BUFFER_ITEMS(sorted_run, &self->runs) + first : NULL,
                        .run_count = end - first,
                        .spilled = &self->spill,
                        .limit = plan->limit,
                        .job_size = MIN(memory_for_slot(plan) + 1, MAX_JOB_SIZE),
                        .isa = plan->isa,
                        .threads = plan->threads,
                        .monitor = plan->monitor};
}

/* Merges the runs from `first` to before `end`, and puts the result in the list at `place`. */
static bool merge_runs(sorter *self, size_t first, size_t end, merged_run result, size_t place,
                       tilesift_error *error) {
    merge_plan plan = plan_merge(self, first, end);
    bool merged = merge_into_run(&plan, &result, error);
    BUFFER_ITEMS(sorted_run, &self->runs)[place] = result.run;
    bool lowers_cutoff = merged && result.records == self->plan.limit &&
                         (self->cutoff.size == 0 ||
                          sort_key_compare(buffer_text(&result.last_key), buffer_text(&self->cutoff)) < 0);
    if (lowers_cutoff)
        buffer_swap(&self->cutoff, &result.last_key);
    buffer_free(&result.last_key);
    return merged;
}

/* Makes one run of those in memory, from `first` on. */
static bool merge_held_runs(sorter *self, size_t first, bool spills, tilesift_error *error) {
    bool takes_all = first == self->spilled_count;
    arena own = {0};
    merged_run result = {.storage = takes_all ? &own : &self->merged_storage,
                         .file = spills ? &self->spill : NULL};
    bool merged = merge_runs(self, first, count_runs(self), result, first, error);
    if (takes_all) {
        arena_free(&self->merged_storage);
        self->merged_storage = own;
    }
    arena_reset(&self->block_storage);
    self->runs.size = (first + 1) * sizeof(sorted_run);
    self->spilled_count += spills;
    self->merged_count = count_runs(self) - self->spilled_count;
    self->held = self->merged_storage.taken;
    return merged;
}

bool sorter_make_room(sorter *self, tilesift_error *error) {
    enum { MAX_TRIM_INTERVAL = 1 << 18 };
    if (!atomic_exchange(&self->wants_pause, false))
        return true;
    bool has_limit = self->plan.limit < SIZE_MAX;
    /* Pauses are frequent only at first, when each one tightens the cutoff most. */
    if (has_limit)
        self->next_trim = self->rows + MAX(MIN(self->rows, MAX_TRIM_INTERVAL), (uint64_t)self->plan.limit);
    bool takes_all = has_limit || self->merged_count >= MAX_MERGED_RUNS;
    /* The runs and their merged copy are in memory together. */
    bool spills = self->held + (takes_all ? self->held : self->block_storage.taken) > memory_for_runs(self);
    size_t first = self->spilled_count + (takes_all || spills ? 0 : self->merged_count);
    if (!merge_held_runs(self, first, spills, error))
        return false;
    /* Once merged runs have taken their share, the blocks' memory cannot all be used again. */
    if (self->held + self->held / 2 > memory_for_runs(self))
        arena_free(&self->block_storage);
    return true;
}

/* Each spilled run needs a buffer, so there is a limit on how many can be merged at once. */
static bool thin_out_spilled_runs(sorter *self, tilesift_error *error) {
    size_t most = MAX(MIN(self->plan.memory / 4 / PAGE_READER_BUFFER_SIZE, MAX_MERGED_RUNS), 2);
    while (count_runs(self) > most) {
        spill_file next = {0};
        size_t count = 0;
        bool merged = true;
        for (size_t first = 0; merged && first < count_runs(self); first += most)
            merged = merge_runs(self, first, MIN(first + most, count_runs(self)), (merged_run){.file = &next},
                                count++, error);
        spill_file_close(&self->spill);
        self->spill = next;
        self->runs.size = count * sizeof(sorted_run);
        if (!merged)
            return false;
    }
    return true;
}

static bool prepare_last_merge(sorter *self, merge_plan *plan, tilesift_error *error) {
    if (self->spilled_count > 0) {
        if (count_runs(self) > self->spilled_count &&
            !merge_held_runs(self, self->spilled_count, true, error))
            return false;
        arena_free(&self->block_storage);
        if (!thin_out_spilled_runs(self, error))
            return false;
    }
    *plan = plan_merge(self, 0, count_runs(self));
    return true;
}

bool sorter_write(sorter *self, sink *out, tilesift_error *error) {
    merge_plan plan;
    return prepare_last_merge(self, &plan, error) && merge_into_report(&plan, out, error);
}

bool sorter_visit(sorter *self, record_visitor visitor, tilesift_error *error) {
    merge_plan plan;
    bool done = prepare_last_merge(self, &plan, error) && merge_into_visits(&plan, visitor, error);
    release_runs(self);
    return done;
}

bool sorter_visit_on_threads(sorter *self, const record_visitor *visitors, tilesift_error *error) {
    merge_plan plan;
    bool done = prepare_last_merge(self, &plan, error);
    if (self->spilled_count > 0)
        plan.threads = 1;
    done = done && merge_into_threads(&plan, visitors, error);
    release_runs(self);
    return done;
}
