/* A sorted run: rows in order, with their keys, as a series of pages. The pages are alike in memory and in
 * the spill file. They last for one call only, so their form can change freely. */
#pragma once

#include "core/base/arena.h"
#include "core/base/record_sort.h"
#include "core/simd/isa.h"
#include "io/files/spill_file.h"

/* The header is followed by each record's key and rows, and then by 2 * count + 1 offsets around those. */
typedef struct {
    uint32_t size; /* of all that, a multiple of 4 */
    uint32_t count;
    char bytes[];
} sorted_page;

static inline const uint32_t *sorted_page_offsets(const sorted_page *self) {
    return (const uint32_t *)(const void *)((const char *)self + self->size) - (2 * (size_t)self->count + 1);
}

static inline text sorted_page_key(const sorted_page *self, size_t record) {
    const uint32_t *around = sorted_page_offsets(self) + 2 * record;
    return (text){self->bytes + around[0], around[1] - around[0]};
}

/* Gives the sorter records `first` to before `end`, which point into the page. */
void sorted_page_add_records(const sorted_page *self, size_t first, size_t end, record_sorter *sorter);

/* Room enough for the pages of the sorter's first `count` records. */
size_t sorted_pages_bound(const record_sorter *sorted, size_t count);
/* Writes those pages, and returns their size. The first has at most `first_page` records, from 1 to
 * WINDOW_ROWS. */
size_t sorted_pages_write(const record_sorter *sorted, size_t count, size_t first_page, isa which, char *to);
/* Appends the bare rows of the same records. */
void sorted_rows_append(const record_sorter *sorted, size_t count, isa which, buffer *out);

typedef struct page_chunk {
    struct page_chunk *next;
    size_t size;
    char pages[];
} page_chunk;

/* It is in memory if it has chunks, and else in the spill file. Zeroed, it is empty. */
typedef struct {
    page_chunk *first;
    page_chunk *last;
    uint64_t offset;
    uint64_t size; /* of all its pages */
} sorted_run;

/* A chunk with room for `size` bytes of pages, for the caller to fill. NULL if memory ran out. */
page_chunk *page_chunk_new(arena *storage, size_t size);
void sorted_run_add_chunk(sorted_run *self, page_chunk *filled);

/* Goes through a run page by page. */
typedef struct {
    const sorted_page *page; /* NULL at the end. In a spilled run, it lasts until the next is read */
    const page_chunk *chunk;
    text unread; /* what follows the page in its chunk, or in `window` */
    const spill_file *file;
    uint64_t offset;
    uint64_t end;
    buffer window;
} page_reader;

enum { PAGE_READER_BUFFER_SIZE = 64 << 10 };

/* Call page_reader_next for the first page. The caller frees `window`. */
page_reader page_reader_of(const sorted_run *run, const spill_file *file);
bool page_reader_next(page_reader *self, tilesift_error *error);
