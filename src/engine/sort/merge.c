#include "engine/sort/merge.h"

#include <stdlib.h>

#include "core/base/aligned.h"
#include "core/base/number.h"
#include "engine/sort/sort_keys.h"
#include "io/codecs/jobs.h"

typedef struct {
    page_reader reader;
    size_t next;   /* the page's first record that no job has */
    text last_key; /* of the page */
    /* While a job is cut, its part of the page ends between these. */
    size_t low;
    size_t high;
    text middle_key;
    size_t part_count; /* in that job */
} merge_input;

typedef struct {
    const sorted_page *page;
    uint32_t first;
    uint32_t end;
    size_t input;
    size_t rank; /* among the parts from that input */
} page_part;

typedef struct {
    buffer parts; /* page_part, in the order of the inputs once the job is cut */
    arena copies; /* of spilled pages, since their readers move on */
    size_t most;  /* records */
} merge_job;

typedef struct {
    LINE_ALIGNED record_sorter sorter;
} merge_worker;

typedef struct {
    const merge_plan *plan;
    /* One of these four takes the records. */
    sink *report;
    merged_run *result;
    record_visitor visitor;
    const record_visitor *visitors; /* by worker */
    merge_input *inputs;
    merge_input **heap; /* of those that have a page, with the one that ends first on top */
    size_t heap_size;
    size_t taken; /* records */
    buffer bound;
    buffer spare_parts;
    merge_input **searching;
    merge_worker *workers;
} merger;

/* Equal keys go by their runs, which keeps them in input order. */
static bool comes_before(text left_key, const merge_input *left, text right_key, const merge_input *right) {
    int order = sort_key_compare(left_key, right_key);
    return order != 0 ? order < 0 : left < right;
}

static bool ends_before(const merge_input *left, const merge_input *right) {
    return comes_before(left->last_key, left, right->last_key, right);
}

static void sift_down(merger *self, size_t place) {
    merge_input **heap = self->heap;
    for (size_t child; (child = 2 * place + 1) < self->heap_size; place = child) {
        child += child + 1 < self->heap_size && ends_before(heap[child + 1], heap[child]);
        if (!ends_before(heap[child], heap[place]))
            return;
        merge_input *held = heap[place];
        heap[place] = heap[child];
        heap[child] = held;
    }
}

static bool turn_page(merge_input *input, tilesift_error *error) {
    if (!page_reader_next(&input->reader, error))
        return false;
    input->next = 0;
    if (input->reader.page != NULL)
        input->last_key = sorted_page_key(input->reader.page, input->reader.page->count - 1);
    return true;
}

/* Gives the job the page's records up to before `end`. */
static bool take(merger *self, merge_input *input, size_t end, merge_job *job, tilesift_error *error) {
    const sorted_page *page = input->reader.page;
    if (input->reader.file != NULL &&
        (page = (const void *)arena_copy(&job->copies, (text){(const char *)page, page->size})) == NULL)
        return error_memory(error);
    page_part part = {page, (uint32_t)input->next, (uint32_t)end, (size_t)(input - self->inputs),
                      input->part_count++};
    buffer_append(&job->parts, &part, sizeof part);
    self->taken += end - input->next;
    input->next = end;
    return buffer_check(&job->parts, error);
}

/* Leaves each input's `low` at its first record after the bound. The searches go in step, since each would
 * otherwise wait alone for memory. */
static void find_bound(merger *self, const merge_input *bounding) {
    text bound = buffer_text(&self->bound);
    size_t count = 0;
    for (size_t i = 0; i < self->heap_size; i++) {
        merge_input *input = self->searching[count] = self->heap[i];
        input->low = input->next;
        input->high = input->reader.page->count;
        /* In a list that was sorted already, most runs have nothing to give. */
        count += comes_before(sorted_page_key(input->reader.page, input->low), input, bound, bounding);
    }
    while (count > 0) {
        for (merge_input **at = self->searching; at < self->searching + count; at++) {
            (*at)->middle_key = sorted_page_key((*at)->reader.page, ((*at)->low + (*at)->high) / 2);
            __builtin_prefetch((*at)->middle_key.data);
        }
        size_t left = 0;
        for (size_t i = 0; i < count; i++) {
            merge_input *input = self->searching[left] = self->searching[i];
            size_t middle = (input->low + input->high) / 2;
            bool is_before = comes_before(input->middle_key, input, bound, bounding);
            input->low = is_before ? middle + 1 : input->low;
            input->high = is_before ? input->high : middle;
            left += input->low < input->high;
        }
        count = left;
    }
}

/* Equal keys then stay in input order. */
static bool order_parts(merger *self, merge_job *job, tilesift_error *error) {
    if (!buffer_reserve(&self->spare_parts, job->parts.size))
        return error_memory(error);
    size_t start = 0;
    for (merge_input *input = self->inputs; input < self->inputs + self->plan->run_count; input++) {
        input->low = start;
        start += input->part_count;
        input->part_count = 0;
    }
    const page_part *parts = BUFFER_ITEMS(page_part, &job->parts);
    for (size_t i = 0; i < start; i++)
        BUFFER_ITEMS(page_part, &self->spare_parts)
    [self->inputs[parts[i].input].low + parts[i].rank] = parts[i];
    self->spare_parts.size = job->parts.size;
    buffer_swap(&self->spare_parts, &job->parts);
    self->spare_parts.size = 0;
    return true;
}

/* Takes the pages that end first, and then from every other run what comes before the last of those ends. */
static bool cut_job(void *context, void *described, bool *last, tilesift_error *error) {
    merger *self = context;
    merge_job *job = described;
    const merge_input *bounding = NULL;
    job->parts.size = 0;
    job->most = self->plan->limit - self->taken;
    arena_reset(&job->copies);
    bool keeps_ties = self->visitors != NULL && self->plan->threads > 1;
    for (size_t size = 0;
         self->heap_size > 0 && self->taken < self->plan->limit &&
         (size < self->plan->job_size ||
          (keeps_ties && text_equals(self->heap[0]->last_key, buffer_text(&self->bound))));) {
        merge_input *input = self->heap[0];
        bounding = input;
        size += input->reader.page->size;
        self->bound.size = 0;
        buffer_append_text(&self->bound, input->last_key);
        if (!buffer_check(&self->bound, error) || !take(self, input, input->reader.page->count, job, error) ||
            !turn_page(input, error))
            return false;
        if (input->reader.page == NULL)
            self->heap[0] = self->heap[--self->heap_size];
        sift_down(self, 0);
    }
    if (bounding != NULL)
        find_bound(self, keeps_ties ? self->inputs + self->plan->run_count : bounding);
    for (merge_input **at = self->heap; at < self->heap + self->heap_size; at++)
        if ((*at)->low > (*at)->next && !take(self, *at, (*at)->low, job, error))
            return false;
    *last = self->heap_size == 0 || self->taken >= self->plan->limit;
    return order_parts(self, job, error);
}

static bool visit_records(const record_sorter *sorted, size_t count, record_visitor visitor,
                          tilesift_error *error) {
    enum { LEAD = 4, FETCHED = 8 * CACHE_LINE };
    for (size_t rank = 0; rank < count; rank++) {
        const sort_record *soon = record_sorter_at(sorted, MIN(rank + LEAD, count - 1));
        for (size_t done = 0; done < MIN(soon->rows_size, FETCHED); done += CACHE_LINE)
            __builtin_prefetch(soon->rows + done);
        const sort_record *record = record_sorter_at(sorted, rank);
        if (!visitor.visit(visitor.context, (text){record->key, record->key_size},
                           (text){record->rows, record->rows_size}, error))
            return false;
    }
    return true;
}

static bool sort_job(void *context, void *described, unsigned worker, buffer *out, tilesift_error *error) {
    const merger *self = context;
    merge_job *job = described;
    record_sorter *sorter = &self->workers[worker].sorter;
    page_part *parts = BUFFER_ITEMS(page_part, &job->parts);
    size_t count = BUFFER_COUNT(page_part, &job->parts);
    record_sorter_clear(sorter);
    for (size_t i = 0; i < count; i++)
        sorted_page_add_records(parts[i].page, parts[i].first, parts[i].end, sorter);
    if (!record_sorter_sort(sorter, error))
        return false;
    size_t taken = MIN(record_sorter_count(sorter), job->most);
    if (self->visitors != NULL)
        return visit_records(sorter, taken, self->visitors[worker], error);
    if (self->report != NULL)
        sorted_rows_append(sorter, taken, self->plan->isa, out);
    else if (buffer_reserve(out, sorted_pages_bound(sorter, taken)))
        out->size += sorted_pages_write(sorter, taken, WINDOW_ROWS, self->plan->isa, buffer_end(out));
    return buffer_check(out, error);
}

static bool store_pages(void *context, void *described, const sink_block *made, tilesift_error *error) {
    (void)described;
    merged_run *result = ((merger *)context)->result;
    text pages = buffer_text(&made->bytes);
    for (text rest = pages; rest.size > 0;) {
        const sorted_page *page = (const void *)rest.data;
        rest = text_from(rest, page->size);
        result->records += page->count;
        result->last_key.size = 0;
        buffer_append_text(&result->last_key, sorted_page_key(page, page->count - 1));
    }
    if (pages.size == 0 || !buffer_check(&result->last_key, error))
        return pages.size == 0;
    if (result->file != NULL) {
        result->run.size += pages.size;
        return spill_file_append(result->file, pages, error);
    }
    page_chunk *stored = page_chunk_new(result->storage, pages.size);
    if (stored == NULL)
        return error_memory(error);
    memcpy(stored->pages, pages.data, pages.size);
    sorted_run_add_chunk(&result->run, stored);
    return true;
}

static bool visit_pages(void *context, void *described, const sink_block *made, tilesift_error *error) {
    (void)described;
    record_visitor visitor = ((merger *)context)->visitor;
    for (text rest = buffer_text(&made->bytes); rest.size > 0;) {
        const sorted_page *page = (const void *)rest.data;
        rest = text_from(rest, page->size);
        const uint32_t *at = sorted_page_offsets(page);
        for (const uint32_t *end = at + 2 * (size_t)page->count; at < end; at += 2)
            if (!visitor.visit(visitor.context, (text){page->bytes + at[0], at[1] - at[0]},
                               (text){page->bytes + at[1], at[2] - at[1]}, error))
                return false;
    }
    return true;
}

static void release_job(void *described) {
    merge_job *job = described;
    buffer_free(&job->parts);
    arena_free(&job->copies);
}

static bool open_inputs(merger *self, tilesift_error *error) {
    for (size_t i = 0; i < self->plan->run_count; i++) {
        self->inputs[i].reader = page_reader_of(&self->plan->runs[i], self->plan->spilled);
        self->heap[self->heap_size++] = &self->inputs[i];
        if (!turn_page(&self->inputs[i], error))
            return false;
    }
    for (size_t place = self->heap_size / 2; place-- > 0;)
        sift_down(self, place);
    return true;
}

static bool merge(merger self, tilesift_error *error) {
    const merge_plan *plan = self.plan;
    self.inputs = calloc(plan->run_count + 1, sizeof(merge_input));
    self.heap = calloc(plan->run_count + 1, sizeof(merge_input *));
    self.searching = calloc(plan->run_count + 1, sizeof(merge_input *));
    self.workers = aligned_calloc(plan->threads, sizeof(merge_worker));
    job_plan jobs = {.context = &self,
                     .job_size = sizeof(merge_job),
                     .make = cut_job,
                     .fill = sort_job,
                     .finish = self.report != NULL   ? NULL
                               : self.result != NULL ? store_pages
                                                     : visit_pages,
                     .release = release_job,
                     .threads = plan->threads,
                     .monitor = plan->monitor,
                     .has_uneven_jobs = true};
    bool allocated =
        self.inputs != NULL && self.heap != NULL && self.searching != NULL && self.workers != NULL;
    bool merged =
        allocated ? open_inputs(&self, error) && jobs_write(&jobs, self.report, error) : error_memory(error);
    for (size_t i = 0; allocated && i < plan->run_count; i++)
        buffer_free(&self.inputs[i].reader.window);
    for (unsigned i = 0; allocated && i < plan->threads; i++)
        record_sorter_free(&self.workers[i].sorter);
    buffer_free(&self.bound);
    free(self.inputs);
    free(self.heap);
    free(self.searching);
    buffer_free(&self.spare_parts);
    free(self.workers);
    return merged;
}

bool merge_into_run(const merge_plan *plan, merged_run *result, tilesift_error *error) {
    result->run = (sorted_run){.offset = result->file != NULL ? result->file->size : 0};
    return merge((merger){.plan = plan, .result = result}, error);
}

bool merge_into_report(const merge_plan *plan, sink *out, tilesift_error *error) {
    return merge((merger){.plan = plan, .report = out}, error);
}

bool merge_into_visits(const merge_plan *plan, record_visitor visitor, tilesift_error *error) {
    return merge((merger){.plan = plan, .visitor = visitor}, error);
}

bool merge_into_threads(const merge_plan *plan, const record_visitor *visitors, tilesift_error *error) {
    return merge((merger){.plan = plan, .visitors = visitors}, error);
}
