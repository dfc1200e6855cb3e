/* Listing every checkout. The counts let one thread stride over the tree and cut it into equal jobs; the
 * others walk each stretch leaf by leaf. */
#include "core/parallel/threads.h"
#include "darts/checkouts/count.h"
#include "darts/checkouts/walk.h"
#include "io/codecs/jobs.h"

enum { JOB_BYTES = 512 << 10, USUAL_DART_BYTES = 4, COPY_STEP = 32, MAX_PREFIX_SIZE = 16 + 5 * MAX_DARTS };
static const uint64_t MAX_ROWS_UNFORCED = 10000000000;

typedef struct {
    walk start;
    size_t rows;
} listing_job;

typedef struct {
    endings ends;
    walk next;
    monitor monitor;
    uint64_t rows_done;
    uint64_t rows_total;
} listing;

static bool make_job(void *context, void *described, bool *last, tilesift_error *error) {
    (void)error;
    walk *next = &((listing *)context)->next;
    listing_job *job = described;
    *job = (listing_job){*next, 0};
    for (size_t bytes = 0; !next->finished && bytes < JOB_BYTES;) {
        size_t rows = walk_rows(next);
        size_t size = rows * (next->darts + 2) * USUAL_DART_BYTES;
        if (!walk_at_leaf(next) && (rows == MANY_WAYS || bytes + size > JOB_BYTES)) {
            walk_descend(next);
        } else {
            job->rows += rows;
            bytes += size;
            walk_advance(next);
        }
    }
    *last = next->finished;
    return true;
}

/* The start that a leaf's rows share, such as "501,9,T20 T20 ". */
typedef struct {
    char bytes[MAX_PREFIX_SIZE + COPY_STEP];
    size_t size_at[MAX_DARTS]; /* by depth */
} prefix;

static size_t update_prefix(prefix *self, walk *at) {
    if (at->unchanged == 0) {
        char *to = self->bytes;
        to += number_print(at->score, to);
        *to++ = ',';
        to += number_print(at->darts, to);
        *to++ = ',';
        self->size_at[0] = (size_t)(to - self->bytes);
    }
    for (; at->unchanged < at->depth; at->unchanged++) {
        size_t size = self->size_at[at->unchanged];
        size += segment_print(at->ends->rules->board.segments[at->path[at->unchanged]], self->bytes + size);
        self->bytes[size] = ' ';
        self->size_at[at->unchanged + 1] = size + 1;
    }
    return self->size_at[at->depth];
}

static inline __attribute__((always_inline)) char *
write_rows(char *to, const char *start, size_t size, size_t copied, const ending *ends, size_t count) {
    char held[2 * COPY_STEP]; /* in registers, if `copied` is a constant */
    memcpy(held, start, sizeof held);
    for (const ending *end = ends; end < ends + count; end++) {
        size_t row_size = size + end->size;
        memcpy(to, copied <= sizeof held ? held : start, copied);
        memcpy(to + size, end, sizeof *end);
        to += row_size;
    }
    return to;
}

static bool fill_job(void *context, void *described, unsigned worker, buffer *out, tilesift_error *error) {
    (void)context;
    (void)worker;
    const listing_job *job = described;
    walk at = job->start;
    prefix start = {0};
    at.unchanged = 0;
    for (size_t done = 0; done < job->rows; walk_advance(&at)) {
        while (!walk_at_leaf(&at))
            walk_descend(&at);
        size_t size = update_prefix(&start, &at);
        size_t count = walk_rows(&at);
        if (!buffer_reserve(out, count * (size + sizeof(ending))))
            return error_memory(error);
        char *to = buffer_end(out);
        const ending *ends = walk_endings(&at);
        to = size <= COPY_STEP / 2 ? write_rows(to, start.bytes, size, COPY_STEP / 2, ends, count)
             : size <= COPY_STEP   ? write_rows(to, start.bytes, size, COPY_STEP, ends, count)
             : size <= 2 * (size_t)COPY_STEP
                 ? write_rows(to, start.bytes, size, 2 * (size_t)COPY_STEP, ends, count)
                 : write_rows(to, start.bytes, size, size, ends, count);
        out->size = (size_t)(to - out->data);
        done += count;
    }
    return true;
}

static bool finish_job(void *context, void *described, const sink_block *written, tilesift_error *error) {
    (void)written;
    (void)error;
    listing *self = context;
    self->rows_done += ((const listing_job *)described)->rows;
    monitor_progress(&self->monitor, self->rows_done, self->rows_total);
    return true;
}

static bool measure(listing *self, const tilesift_darts *rules, bool force, tilesift_error *error) {
    limb total[BIG_MAX_LIMBS];
    if (!darts_count_all(rules, total, &self->monitor, error))
        return false;
    uint64_t rows = big_capped(total, BIG_MAX_LIMBS);
    self->rows_total = rows < UINT64_MAX ? rows : 0;
    if (force || rows <= MAX_ROWS_UNFORCED)
        return true;
    buffer digits = {0};
    big_append(&digits, total, BIG_MAX_LIMBS);
    error_argument(error,
                   "the listing would have %s rows; narrow it with --score or --darts, or give --force",
                   buffer_string(&digits));
    buffer_free(&digits);
    return false;
}

tilesift_status tilesift_darts_list(const tilesift_darts *darts, bool force, const char *output,
                                    const tilesift_run_options *run, tilesift_error *error) {
    listing self = {0};
    bool done = monitor_init(&self.monitor, run, error) && measure(&self, darts, force, error) &&
                endings_init(&self.ends, darts, error);
    if (done) {
        walk_start(&self.next, &self.ends);
        job_plan plan = {.context = &self,
                         .job_size = sizeof(listing_job),
                         .make = make_job,
                         .fill = fill_job,
                         .finish = finish_job,
                         .threads = threads_choose(self.monitor.options.threads),
                         .monitor = &self.monitor};
        done = jobs_write_file(&plan, output, "score,darts,checkout\n", error);
    }
    endings_free(&self.ends);
    return error_status(done, error);
}
