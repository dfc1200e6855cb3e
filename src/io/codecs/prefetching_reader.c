#include "io/codecs/prefetching_reader.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "core/base/number.h"
#include "io/codecs/decompressor.h"
#include "io/codecs/sections.h"

/* A section up to MAX_CHUNK_SIZE is decoded in one go. The budget is one of pzstd's usual frames. */
enum { MAX_CHUNK_SIZE = 2 << 20, BUDGET_PER_HELPER = 8 << 20 };

typedef struct waiting_chunk {
    struct waiting_chunk *next;
    chunk content;
    uint64_t stored_bytes;
} waiting_chunk;

typedef struct {
    input_file *file; /* the file's last section owns it */
    section_bounds bounds;
    decompressor decoder;
    uint64_t decoded;
    waiting_chunk *first;
    waiting_chunk *last;
    bool busy;            /* a thread is at work on it, without the lock */
    bool done;            /* nothing is left to decode */
    tilesift_error fault; /* comes after its chunks */
} section;

struct prefetching_reader {
    prefetch_plan plan;
    pthread_mutex_t lock;
    pthread_cond_t changed;

    bool planning; /* a thread has the next three, without the lock */
    size_t next_path;
    input_file *file; /* being divided, or NULL */
    section_cursor cursor;
    bool can_plan_ahead;

    waiting_chunk *spares;
    size_t waiting_bytes;
    size_t head; /* of the ring of sections */
    size_t count;
    size_t capacity;
    section sections[];
};

/* Each section may be another file, and the rest of the program needs descriptors too. */
static size_t max_open_files(void) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    return (size_t)MAX(MIN(limit.rlim_cur / 8, INT_MAX), 1);
}

bool prefetching_reader_open(const prefetch_plan *plan, prefetching_reader **opened, tilesift_error *error) {
    size_t capacity = plan->helpers > 0 ? MIN((size_t)plan->helpers + 2, max_open_files()) : 1;
    prefetching_reader *self = *opened = calloc(1, sizeof *self + capacity * sizeof(section));
    if (self == NULL)
        return error_memory(error);
    self->plan = *plan;
    self->capacity = capacity;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
    return true;
}

static section *section_at(prefetching_reader *self, size_t place) {
    return &self->sections[(self->head + place) % self->capacity];
}

static void close_file(input_file *file) {
    if (file != NULL)
        input_file_close(file);
    free(file);
}

static void retire_head(prefetching_reader *self) {
    section *head = section_at(self, 0);
    if (head->bounds.last)
        close_file(head->file);
    self->head = (self->head + 1) % self->capacity;
    self->count--;
}

static void free_chunks(waiting_chunk *first) {
    for (waiting_chunk *next; first != NULL; first = next) {
        next = first->next;
        buffer_free(&first->content.bytes);
        free(first);
    }
}

void prefetching_reader_close(prefetching_reader *self) {
    if (self == NULL)
        return;
    while (self->count > 0)
        retire_head(self);
    for (size_t i = 0; i < self->capacity; i++) {
        decompressor_free(&self->sections[i].decoder);
        free_chunks(self->sections[i].first);
    }
    close_file(self->file);
    free_chunks(self->spares);
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

static bool open_next_file(prefetching_reader *self, tilesift_error *error) {
    size_t index = self->next_path++;
    self->file = malloc(sizeof *self->file);
    if (self->file == NULL)
        return error_memory(error);
    if (!input_file_open(self->file, self->plan.paths[index], self->plan.monitor, error) ||
        !compression_detect(self->file, error))
        return false;
    section_cursor_start(&self->cursor, self->file, self->plan.chunk_size, index == 0 ? self->plan.start : 0);
    return true;
}

/* A pipe is left alone until its turn: opening it may wait, and its writer may be waiting for this run. */
static bool next_is_a_named_file(const prefetching_reader *self) {
    uint64_t size = 0;
    tilesift_error ignored;
    return self->next_path < self->plan.count && !path_is_standard(self->plan.paths[self->next_path]) &&
           input_check(self->plan.paths[self->next_path], &size, &ignored) && size > 0;
}

/* Adds a section to the ring. Called with the lock, which it drops meanwhile. */
static section *plan_section(prefetching_reader *self) {
    section *added = section_at(self, self->count);
    self->planning = true;
    pthread_mutex_unlock(&self->lock);
    added->fault.status = TILESIFT_OK;
    added->decoded = 0;
    added->done = self->file == NULL && !open_next_file(self, &added->fault);
    added->bounds = added->done ? (section_bounds){.last = true} : section_cursor_next(&self->cursor);
    if (added->bounds.is_unreadable) {
        error_system(&added->fault, self->file->name, "read");
        added->done = true;
    }
    added->file = self->file;
    decompressor_start(&added->decoder, added->file, added->bounds.offset, added->bounds.end);
    if (added->bounds.last)
        self->file = NULL;
    bool can_plan_ahead = self->file != NULL || (self->plan.helpers > 0 && next_is_a_named_file(self));
    pthread_mutex_lock(&self->lock);
    self->can_plan_ahead = can_plan_ahead;
    self->planning = false;
    self->count++;
    return added;
}

/* Returns whether the section is done. */
static bool fill_chunk(const prefetching_reader *self, section *from, chunk *into) {
    uint64_t promised = from->bounds.decoded_size;
    /* Room for one more byte lets the same call see the end. */
    size_t max_size = promised <= MAX_CHUNK_SIZE ? (size_t)promised + 1 : self->plan.chunk_size;
    bool ended = false;
    if (!(chunk_reset(into, max_size) || error_memory(&from->fault)) ||
        !decompressor_fill(&from->decoder, &into->bytes, max_size, &ended, &from->fault))
        ended = true;
    size_t size = chunk_text(into).size;
    from->decoded += size;
    const section_bounds *bounds = &from->bounds;
    if (from->fault.status == TILESIFT_OK && bounds->frames > 0 && (ended || from->decoded > promised)) {
        ended = true;
        /* What fails its check is not handed on. */
        if (!frame_verifier_check_stretch(&from->decoder.verifier, &bounds->table, from->file,
                                          bounds->first_frame, bounds->frames, &from->fault)) {
            into->bytes.size = into->begin;
            size = 0;
        }
    }
    size_t unwanted = (size_t)MIN(size, from->bounds.unwanted);
    into->begin += unwanted;
    from->bounds.unwanted -= unwanted;
    return ended;
}

/* Returns the stored bytes that it used. Called with the lock, which it drops meanwhile. */
static uint64_t decode_chunk(prefetching_reader *self, section *from, chunk *into) {
    from->busy = true;
    pthread_mutex_unlock(&self->lock);
    uint64_t before = decompressor_position(&from->decoder);
    bool done = fill_chunk(self, from, into);
    pthread_mutex_lock(&self->lock);
    from->busy = false;
    from->done = done;
    return decompressor_position(&from->decoder) - before;
}

static bool is_held_up(prefetching_reader *self) {
    return self->count == 0 ? self->planning
                            : section_at(self, 0)->busy && section_at(self, 0)->first == NULL;
}

static uint64_t take_waiting_chunk(prefetching_reader *self, section *from, chunk *into) {
    waiting_chunk *taken = from->first;
    from->first = taken->next;
    self->waiting_bytes -= chunk_text(&taken->content).size;
    chunk_swap(into, &taken->content);
    taken->next = self->spares;
    self->spares = taken;
    return taken->stored_bytes;
}

bool prefetching_reader_next(prefetching_reader *self, chunk *into, chunk_info *step, tilesift_error *error) {
    *step = (chunk_info){0};
    pthread_mutex_lock(&self->lock);
    while (is_held_up(self))
        pthread_cond_wait(&self->changed, &self->lock);
    section *head = self->count > 0 ? section_at(self, 0) : plan_section(self);
    if (head->first != NULL)
        step->stored_bytes = take_waiting_chunk(self, head, into);
    else if (!head->done)
        step->stored_bytes = decode_chunk(self, head, into);
    else
        chunk_reset(into, 0);
    bool exhausted = head->first == NULL && !head->busy && head->done;
    bool failed = exhausted && head->fault.status != TILESIFT_OK;
    step->ends_file = exhausted && head->bounds.last;
    step->streaming =
        !head->done && head->first == NULL && !file_has_compression(head->file, COMPRESSION_NONE);
    if (failed)
        *error = head->fault;
    if (exhausted)
        retire_head(self);
    pthread_mutex_unlock(&self->lock);
    return !failed;
}

void prefetching_reader_cut_file_short(prefetching_reader *self) {
    pthread_mutex_lock(&self->lock);
    while (self->planning)
        pthread_cond_wait(&self->changed, &self->lock);
    if (self->file != NULL && (self->count == 0 || section_at(self, 0)->file == self->file))
        self->cursor.offset = self->file->size;
    pthread_mutex_unlock(&self->lock);
}

bool prefetching_reader_would_block(prefetching_reader *self) {
    pthread_mutex_lock(&self->lock);
    bool held_up = is_held_up(self);
    pthread_mutex_unlock(&self->lock);
    return held_up;
}

static section *idle_section(prefetching_reader *self) {
    for (size_t place = 1; place < self->count; place++)
        if (!section_at(self, place)->busy && !section_at(self, place)->done)
            return section_at(self, place);
    return NULL;
}

static bool wants_help(prefetching_reader *self) {
    return self->waiting_bytes < (size_t)self->plan.helpers * BUDGET_PER_HELPER &&
           (idle_section(self) != NULL || (self->can_plan_ahead && self->count < self->capacity));
}

bool prefetching_reader_wants_help(prefetching_reader *self) {
    pthread_mutex_lock(&self->lock);
    bool wanted = wants_help(self);
    pthread_mutex_unlock(&self->lock);
    return wanted;
}

static void decode_ahead(prefetching_reader *self, section *from) {
    waiting_chunk *added = self->spares;
    self->spares = added->next;
    added->next = NULL;
    added->stored_bytes = decode_chunk(self, from, &added->content);
    self->waiting_bytes += chunk_text(&added->content).size;
    *(from->first != NULL ? &from->last->next : &from->first) = added;
    from->last = added;
}

bool prefetching_reader_help(prefetching_reader *self) {
    pthread_mutex_lock(&self->lock);
    section *chosen = NULL;
    if (wants_help(self) && (chosen = idle_section(self)) == NULL && !self->planning)
        chosen = plan_section(self);
    if (chosen != NULL && self->spares == NULL)
        self->spares = calloc(1, sizeof *self->spares);
    /* Without memory to spare, the section waits for its turn. */
    bool helped = chosen != NULL && self->spares != NULL;
    if (helped && !chosen->done)
        decode_ahead(self, chosen);
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
    return helped;
}
