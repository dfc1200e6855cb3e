#include "engine/sort/block_rows.h"

#include "core/base/load_first.h"
#include "engine/sort/encoders.h"

void block_rows_clear(block_rows *self) {
    record_sorter_clear(&self->sorter);
    self->row_count = self->buffers_used = 0;
    sort_key_space_clear(&self->key_space);
    arena_reset(&self->storage);
}

void block_rows_free(block_rows *self) {
    record_sorter_free(&self->sorter);
    sort_key_space_free(&self->key_space);
    for (size_t i = 0; i < BUFFER_COUNT(buffer, &self->row_buffers); i++)
        buffer_free(&BUFFER_ITEMS(buffer, &self->row_buffers)[i]);
    buffer_free(&self->row_buffers);
    buffer_free(&self->row_ends);
    arena_free(&self->storage);
}

/* A row's group is 1 more than its key, or LONGER_KEYS. */
enum { LONGER_KEYS = 0, GROUP_COUNT = UINT8_MAX + 2 };

/* A counting sort. Afterwards order[i] is the place in the selection of the ith row. The rows are counted in
 * several stretches at once, since one count would wait for the one before it whenever their group is the
 * same. */
static void sort_into_groups(const batch_keys *keys, size_t count, uint16_t *restrict order,
                             uint32_t *restrict sizes) {
    enum { STRETCHES = 4, PADDING = GROUP_COUNT };
    uint16_t groups[BATCH_ENTRIES];
    uint32_t next[GROUP_COUNT + 1][STRETCHES] = {{0}};
    size_t length = (count + STRETCHES - 1) / STRETCHES;
    for (size_t i = 0; i < count; i++)
        groups[i] = (uint16_t)(((uint8_t)keys->data[i][0] + 1) & -(keys->size[i] == 1));
    for (size_t i = count; i < STRETCHES * length; i++)
        groups[i] = PADDING;
    for (size_t i = 0; i < length; i++) {
        size_t found[STRETCHES];
        for (size_t stretch = 0; stretch < STRETCHES; stretch++)
            found[stretch] = groups[stretch * length + i];
        LOADS_END_HERE();
        for (size_t stretch = 0; stretch < STRETCHES; stretch++)
            next[found[stretch]][stretch]++;
    }
    for (uint32_t group = 0, start = 0; group <= PADDING; group++) {
        uint32_t first = start;
        for (size_t stretch = 0; stretch < STRETCHES; stretch++) {
            uint32_t size = next[group][stretch];
            next[group][stretch] = start;
            start += size;
        }
        sizes[group] = start - first;
    }
    for (size_t i = 0; i < length; i++) {
        size_t found[STRETCHES];
        for (size_t stretch = 0; stretch < STRETCHES; stretch++)
            found[stretch] = groups[stretch * length + i];
        LOADS_END_HERE();
        for (size_t stretch = 0; stretch < STRETCHES; stretch++)
            found[stretch] = next[found[stretch]][stretch]++;
        LOADS_END_HERE();
        for (size_t stretch = 0; stretch < STRETCHES; stretch++)
            order[found[stretch]] = (uint16_t)(stretch * length + i);
    }
}

/* The same where only the rows that have no value are worth joining, which takes no counting. */
static void put_missing_last(const batch_keys *keys, size_t count, uint16_t *restrict order,
                             uint32_t *restrict sizes) {
    uint16_t missing[BATCH_ENTRIES];
    size_t missing_count = 0;
    for (size_t i = 0; i < count; i++) {
        order[i - missing_count] = missing[missing_count] = (uint16_t)i;
        missing_count += (uint8_t)keys->data[i][0] == NO_VALUE;
    }
    memcpy(order + count - missing_count, missing, missing_count * sizeof *order);
    sizes[LONGER_KEYS] = (uint32_t)(count - missing_count);
    sizes[NO_VALUE + 1] = (uint32_t)missing_count;
}

/* NULL if memory ran out. */
static buffer *take_row_buffer(block_rows *self) {
    if (self->buffers_used == BUFFER_COUNT(buffer, &self->row_buffers))
        buffer_append(&self->row_buffers, &(buffer){0}, sizeof(buffer));
    if (self->row_buffers.failed)
        return NULL;
    buffer *taken = &BUFFER_ITEMS(buffer, &self->row_buffers)[self->buffers_used++];
    taken->size = self->row_ends.size = 0;
    return taken;
}

static void add_records(block_rows *self, const uint16_t *order, const uint32_t *sizes, const char *rows) {
    const batch_keys *keys = &self->key_space.keys;
    const uint32_t *ends = BUFFER_ITEMS(uint32_t, &self->row_ends);
    sort_record records[BATCH_ENTRIES];
    sort_record *to = records;
    size_t row = 0;
    uint32_t start = 0;
    for (size_t longer = sizes[LONGER_KEYS]; row < longer; start = ends[row++])
        *to++ =
            (sort_record){keys->data[order[row]], rows + start, keys->size[order[row]], ends[row] - start};
    for (size_t group = 1; group < GROUP_COUNT; row += sizes[group++]) {
        if (sizes[group] > 0) {
            uint32_t end = ends[row + sizes[group] - 1];
            *to++ = (sort_record){keys->data[order[row]], rows + start, 1, end - start};
            start = end;
        }
    }
    record_sorter_add(&self->sorter, records, (size_t)(to - records));
}

bool block_rows_add(block_rows *self, const sort_order *order, bool joins, entry_batch *batch,
                    const row_writer *writer, row_writer_space *writer_space, tilesift_error *error) {
    size_t count = batch->selected.count;
    if (count == 0)
        return true;
    buffer *rows = take_row_buffer(self);
    if (rows == NULL || !sort_keys_make(order, batch, &self->key_space))
        return error_memory(error);
    uint16_t places[BATCH_ENTRIES];
    uint32_t sizes[GROUP_COUNT + 1] = {0};
    if (joins && order->count == 1) {
        (order->columns[0].column->type == COLUMN_NUMBER ? sort_into_groups : put_missing_last)(
            &self->key_space.keys, count, places, sizes);
        if (sizes[LONGER_KEYS] < count)
            selection_reorder(&batch->selected, places);
    } else {
        for (; sizes[LONGER_KEYS] < count; sizes[LONGER_KEYS]++)
            places[sizes[LONGER_KEYS]] = (uint16_t)sizes[LONGER_KEYS];
    }
    self->row_count += count;
    if (!row_writer_write(writer, batch, writer_space, rows, &self->row_ends, error))
        return false;
    add_records(self, places, sizes, rows->data);
    return true;
}
