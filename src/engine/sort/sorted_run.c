#include "engine/sort/sorted_run.h"

#include "core/base/number.h"
#include "tiles/batch/cells.h"

/* A page ends with the record that reaches this size, or after a window of rows. */
enum { FULL_PAGE = 16 << 10 };

void sorted_page_add_records(const sorted_page *self, size_t first, size_t end, record_sorter *sorter) {
    sort_record records[WINDOW_ROWS];
    sort_record *to = records;
    const uint32_t *offsets = sorted_page_offsets(self);
    for (const uint32_t *at = offsets + 2 * first; at < offsets + 2 * end; at += 2) {
        __builtin_prefetch(self->bytes + at[0]);
        *to++ = (sort_record){self->bytes + at[0], self->bytes + at[1], at[1] - at[0], at[2] - at[1]};
    }
    record_sorter_add(sorter, records, end - first);
}

size_t sorted_pages_bound(const record_sorter *sorted, size_t count) {
    enum { PAGE_OVERHEAD = sizeof(sorted_page) + 2 * sizeof(uint32_t) };
    const sort_record *records = BUFFER_ITEMS(sort_record, &sorted->records);
    size_t bytes = 0;
    bool takes_all = count == record_sorter_count(sorted);
    for (size_t i = 0; i < count; i++) {
        const sort_record *record = takes_all ? &records[i] : record_sorter_at(sorted, i);
        bytes += (size_t)record->key_size + record->rows_size;
    }
    size_t pages = 2 + count / WINDOW_ROWS + bytes / FULL_PAGE;
    return bytes + count * 2 * sizeof(uint32_t) + pages * PAGE_OVERHEAD + CELL_PADDING;
}

static void write_page(const record_sorter *sorted, size_t first, size_t most, isa which, sorted_page *page) {
    enum { KEYS, ROWS };
    cells parts[2];
    uint32_t offsets[2 * WINDOW_ROWS + 1];
    parts[KEYS].has_separator = parts[ROWS].has_separator = false;
    const record_sorter from = *sorted;
    size_t count = 0;
    uint32_t size = offsets[0] = 0;
    for (; count < most && size < FULL_PAGE; count++) {
        const sort_record *record = record_sorter_at(&from, first + count);
        cell_set(&parts[KEYS], count, (text){record->key, record->key_size});
        cell_set(&parts[ROWS], count, (text){record->rows, record->rows_size});
        offsets[2 * count + 1] = size += record->key_size;
        offsets[2 * count + 2] = size += record->rows_size;
    }
    ISA_CHOOSE(cell_joiner, which)->copy(parts, COUNT_OF(parts), count, page->bytes);
    size_t padded = size + -(size_t)size % sizeof *offsets;
    memset(page->bytes + size, 0, sizeof *offsets);
    memcpy(page->bytes + padded, offsets, (2 * count + 1) * sizeof *offsets);
    *page =
        (sorted_page){(uint32_t)(sizeof *page + padded + (2 * count + 1) * sizeof *offsets), (uint32_t)count};
}

size_t sorted_pages_write(const record_sorter *sorted, size_t count, size_t first_page, isa which, char *to) {
    size_t size = 0;
    for (size_t done = 0; done < count;) {
        sorted_page *page = (void *)(to + size);
        write_page(sorted, done, MIN(count - done, done == 0 ? first_page : WINDOW_ROWS), which, page);
        done += page->count;
        size += page->size;
    }
    return size;
}

void sorted_rows_append(const record_sorter *sorted, size_t count, isa which, buffer *out) {
    const record_sorter from = *sorted;
    for (size_t first = 0; first < count; first += WINDOW_ROWS) {
        cells rows;
        rows.has_separator = false;
        size_t taken = MIN(count - first, WINDOW_ROWS);
        for (size_t i = 0; i < taken; i++) {
            const sort_record *record = record_sorter_at(&from, first + i);
            cell_set(&rows, i, (text){record->rows, record->rows_size});
            __builtin_prefetch(record->rows);
        }
        cells_join(which, &rows, 1, taken, out, NULL);
    }
}

page_chunk *page_chunk_new(arena *storage, size_t size) {
    page_chunk *made = arena_take(storage, sizeof *made + size);
    if (made != NULL)
        *made = (page_chunk){.size = size};
    return made;
}

void sorted_run_add_chunk(sorted_run *self, page_chunk *filled) {
    *(self->first != NULL ? &self->last->next : &self->first) = filled;
    self->last = filled;
    self->size += filled->size;
}

page_reader page_reader_of(const sorted_run *run, const spill_file *file) {
    return run->first != NULL ? (page_reader){.chunk = run->first, .unread = text_of("")}
                              : (page_reader){.file = file,
                                              .offset = run->offset,
                                              .end = run->offset + run->size,
                                              .unread = text_of("")};
}

/* Reads on until `size` bytes are unread. */
static bool read_ahead(page_reader *self, size_t size, tilesift_error *error) {
    if (self->unread.size >= size)
        return true;
    size_t more =
        (size_t)MIN(MAX(size, PAGE_READER_BUFFER_SIZE) - self->unread.size, self->end - self->offset);
    buffer_consume(&self->window, self->window.size - self->unread.size);
    if (!buffer_reserve(&self->window, more))
        return error_memory(error);
    if (!spill_file_read(self->file, self->offset, buffer_end(&self->window), more, error))
        return false;
    self->offset += more;
    self->window.size += more;
    self->unread = buffer_text(&self->window);
    return true;
}

bool page_reader_next(page_reader *self, tilesift_error *error) {
    if (self->unread.size == 0 && self->chunk != NULL) {
        self->unread = (text){self->chunk->pages, self->chunk->size};
        self->chunk = self->chunk->next;
    }
    self->page = NULL;
    if (self->unread.size == 0 && self->offset == self->end)
        return true;
    if (!read_ahead(self, sizeof(sorted_page), error) ||
        !read_ahead(self, ((const sorted_page *)(const void *)self->unread.data)->size, error))
        return false;
    self->page = (const void *)self->unread.data;
    self->unread = text_from(self->unread, self->page->size);
    return true;
}
