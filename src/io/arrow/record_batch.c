#include "io/arrow/record_batch.h"

#include <stdlib.h>

#include "core/base/number.h"

record_batch *record_batch_new(const record_layout *layout, size_t expected_rows) {
    enum { SHORT_TEXT = 4 };
    record_batch *self = calloc(1, sizeof *self + layout->count * sizeof(record_column));
    if (self == NULL || (self->children = calloc(layout->count, sizeof *self->children)) == NULL) {
        free(self);
        return NULL;
    }
    self->column_count = layout->count;
    for (size_t i = 0; i < layout->count; i++) {
        record_column *column = &self->columns[i];
        column->type = layout->fields[i].type;
        self->children[i] = &column->array;
        if (field_has_numbers(column->type)) {
            buffer_reserve(&column->values, expected_rows * sizeof(int64_t));
        } else if (column->type != FIELD_SOURCE) {
            buffer_reserve(&column->values, (expected_rows + 1) * sizeof(int32_t));
            buffer_append(&column->values, &(int32_t){0}, sizeof(int32_t));
            buffer_reserve(&column->bytes, expected_rows * SHORT_TEXT);
        }
    }
    return self;
}

void record_batch_free(record_batch *self) {
    if (self == NULL)
        return;
    for (record_column *at = self->columns; at < self->columns + self->column_count; at++) {
        buffer_free(&at->values);
        buffer_free(&at->bytes);
        buffer_free(&at->validity);
    }
    string_slice_free(&self->source);
    free(self->children);
    free(self);
}

static void append_text(record_column *self, const record_column *added, size_t rows) {
    self->values.failed |= self->bytes.size + added->bytes.size > INT32_MAX;
    if (!buffer_reserve(&self->values, rows * sizeof(int32_t)))
        return;
    int32_t *to = (int32_t *)(void *)buffer_end(&self->values);
    for (size_t row = 0; row < rows; row++)
        to[row] = (int32_t)self->bytes.size + BUFFER_ITEMS(int32_t, &added->values)[row + 1];
    self->values.size += rows * sizeof(int32_t);
    buffer_append_text(&self->bytes, buffer_text(&added->bytes));
}

void record_batch_append(record_batch *self, const record_batch *added) {
    for (size_t i = 0; i < self->column_count; i++) {
        if (field_has_numbers(self->columns[i].type))
            buffer_append_text(&self->columns[i].values, buffer_text(&added->columns[i].values));
        else
            append_text(&self->columns[i], &added->columns[i], added->rows);
    }
    self->rows += added->rows;
    self->is_sealed = false;
}

/* The buffer's padding takes the rest of the last byte. */
static void mark_numbers(buffer *numbers, size_t size, uint8_t *restrict bits) {
    memset(buffer_end(numbers), UINT8_MAX, 7 * sizeof(uint64_t));
    const uint64_t *restrict eight = BUFFER_ITEMS(uint64_t, numbers);
    for (size_t i = 0; i < size; i++, eight += 8) {
        uint64_t nulls = 0;
#pragma GCC unroll 8
        for (unsigned bit = 0; bit < 8; bit++)
            nulls |= eight[bit] >> 63 << bit;
        bits[i] = (uint8_t)~nulls;
    }
}

static void mark_signed(const uint64_t *numbers, size_t rows, uint8_t *bits) {
    for (size_t row = 0; row < rows; row++)
        bits[row / 8] |= (uint8_t)((numbers[row] != NULL_BITS) << row % 8);
}

static void mark_digits(const int32_t *offsets, size_t rows, uint8_t *bits) {
    for (size_t row = 0; row < rows; row++)
        bits[row / 8] |= (uint8_t)((offsets[row + 1] > offsets[row]) << row % 8);
}

/* Returns their number. */
static size_t mark_nulls(const record_batch *self, record_column *column, size_t size) {
    uint8_t *bits = memset(column->validity.data, 0, size + sizeof(uint64_t));
    bool may_lack = field_has_numbers(column->type) || column->type == FIELD_DIGITS;
    if (column->type == FIELD_NUMBER)
        mark_numbers(&column->values, size, bits);
    else if (field_has_numbers(column->type))
        mark_signed(BUFFER_ITEMS(uint64_t, &column->values), self->rows, bits);
    else if (column->type == FIELD_DIGITS)
        mark_digits(BUFFER_ITEMS(int32_t, &column->values), self->rows, bits);
    const uint8_t *given = BUFFER_ITEMS(uint8_t, &self->source.validity);
    for (size_t i = 0; self->source.null_count > 0 && i < size; i++)
        bits[i] = may_lack ? bits[i] & given[i] : given[i];
    size_t nulls = self->rows;
    for (size_t i = 0; i < size; i += sizeof(uint64_t))
        nulls -= (size_t)__builtin_popcountll(*(const uint64_t *)(const void *)(bits + i));
    return nulls;
}

static void release_column(struct ArrowArray *array) {
    record_batch *self = array->private_data;
    array->release = NULL;
    if (atomic_fetch_sub(&self->users, 1) == 1)
        record_batch_free(self);
}

static bool seal_column(record_batch *self, record_column *column) {
    size_t size = (self->rows + 7) / 8;
    bool may_lack =
        field_has_numbers(column->type) || column->type == FIELD_DIGITS || self->source.null_count > 0;
    if (column->values.failed || column->bytes.failed ||
        (may_lack && !buffer_reserve(&column->validity, size)))
        return false;
    size_t nulls = may_lack ? mark_nulls(self, column, size) : 0;
    bool is_source = column->type == FIELD_SOURCE;
    column->buffers[0] = nulls > 0 ? column->validity.data : NULL;
    column->buffers[1] = is_source ? (const void *)self->source.offsets : column->values.data;
    column->buffers[2] = is_source ? self->source.bytes : column->bytes.data;
    column->array = (struct ArrowArray){.length = (int64_t)self->rows,
                                        .null_count = (int64_t)nulls,
                                        .n_buffers = field_has_numbers(column->type) ? 2 : 3,
                                        .buffers = column->buffers,
                                        .release = release_column,
                                        .private_data = self};
    return true;
}

bool record_batch_seal(record_batch *self, tilesift_error *error) {
    for (size_t i = 0; !self->is_sealed && i < self->column_count; i++)
        if (!seal_column(self, &self->columns[i]))
            return error_memory(error);
    self->is_sealed = true;
    return true;
}

static void release_batch(struct ArrowArray *array) {
    for (int64_t i = 0; i < array->n_children; i++)
        if (array->children[i]->release != NULL)
            array->children[i]->release(array->children[i]);
    release_column(array);
}

void record_batch_export(record_batch *self, struct ArrowArray *out) {
    static const void *no_validity[1];
    atomic_init(&self->users, self->column_count + 1);
    *out = (struct ArrowArray){.length = (int64_t)self->rows,
                               .n_buffers = 1,
                               .n_children = (int64_t)self->column_count,
                               .buffers = no_validity,
                               .children = self->children,
                               .release = release_batch,
                               .private_data = self};
}
