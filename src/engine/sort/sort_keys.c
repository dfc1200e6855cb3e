#include "engine/sort/sort_keys.h"

#include "core/base/number.h"
#include "engine/sort/encoders.h"

void sort_key_space_clear(sort_key_space *self) {
    arena_reset(&self->values.storage);
    arena_reset(&self->joined_keys);
}

void sort_key_space_free(sort_key_space *self) {
    column_values_free(&self->values);
    free(self->parts);
    buffer_free(&self->joined);
    buffer_free(&self->joined_ends);
    arena_free(&self->joined_keys);
}

static void invert_from(buffer *key, size_t start, bool inverts) {
    for (size_t i = start; inverts && i < key->size; i++)
        key->data[i] = (char)~key->data[i];
}

/* More digits make a larger number, so their count goes first. */
static void append_digits(buffer *key, text digits) {
    buffer_append(
        key, (uint8_t[]){(uint8_t)(digits.size >> 16), (uint8_t)(digits.size >> 8), (uint8_t)digits.size}, 3);
    buffer_append_text(key, digits);
}

/* Makes the scratch buffer a cell, and empties it. */
static bool take_scratch(column_values *values, size_t i, cells *out) {
    cell_set(out, i,
             (text){arena_copy(&values->storage, buffer_text(&values->scratch)), values->scratch.size});
    values->scratch.size = 0;
    return out->data[i] != NULL && !values->scratch.failed;
}

static bool encode_huge_numbers(bool descending, column_values *values, size_t count, cells *out) {
    for (size_t i = 0; i < count; i++) {
        if (values->numbers[i] != NUMBER_HUGE)
            continue;
        buffer_append_byte(&values->scratch, (char)HUGE_NUMBER);
        append_digits(&values->scratch, values->huge_digits[i]);
        invert_from(&values->scratch, 0, descending);
        if (!take_scratch(values, i, out))
            return false;
    }
    return true;
}

/* The first byte of a text's key. Numbers are split by sign: the negative ones come first in a rising order,
 * and the others in a falling one. Either way, the first group goes from the largest size to the smallest. */
enum { FIRST_NUMBERS = 1, LATER_NUMBERS, OTHER_TEXT };

static bool encode_numeral(const numeral *number, bool descending, column_values *values, size_t i) {
    uint8_t *key = arena_take(&values->storage, number->digits.size + NUMERAL_KEY_OVERHEAD);
    if (key == NULL)
        return false;
    bool inverts = number->negative != descending;
    key[0] = inverts ? FIRST_NUMBERS : LATER_NUMBERS;
    uint8_t *end = numeral_write_key(number, key + 1);
    for (uint8_t *at = key + 1; inverts && at < end; at++)
        *at = (uint8_t) ~*at;
    cell_set(values->text, i, text_between((char *)key, (char *)end));
    return true;
}

/* As it is shown, text holds no zero. */
static void append_text(buffer *key, text value, bool keeps_line_ends, bool descending) {
    buffer_append_byte(key, OTHER_TEXT);
    size_t start = key->size;
    escape_controls(key, value, keeps_line_ends);
    buffer_append_byte(key, '\0');
    invert_from(key, start, descending);
}

static bool encode_text(const sort_column *by, column_values *values, size_t count, cells *out) {
    bool is_field = by->column->type == COLUMN_FIELD;
    bool has_numerals = column_may_have_numerals(by->column);
    for (size_t i = 0; i < count; i++) {
        text value = cell_at(values->text, i);
        numeral number;
        if (has_numerals && numeral_parse(value, values->mark, &number)) {
            if (!encode_numeral(&number, by->numbers_descend, values, i))
                return false;
            continue;
        }
        if (value.size == 0) {
            static const char no_value[1 + CELL_PADDING] = {(char)NO_VALUE};
            cell_set(out, i, (text){no_value, 1});
            continue;
        }
        append_text(&values->scratch, value, is_field, by->text_descends);
        if (!take_scratch(values, i, out))
            return false;
    }
    return true;
}

bool sort_column_encode(const sort_column *by, row_window window, column_values *values, cells *out) {
    const key_encoder *encoder = ISA_CHOOSE(key_encoder, window.scorer->isa);
    uint8_t *slots = arena_take(&values->storage, (window.count + 1) * KEY_SLOT);
    if (slots == NULL || !column_compute(by->column, window, values, out))
        return false;
    values->scratch.size = 0;
    if (by->column->type == COLUMN_NUMBER)
        return !encoder->numbers(by->numbers_descend, values, window.count, slots) ||
               encode_huge_numbers(by->numbers_descend, values, window.count, out);
    if (by->column->type == COLUMN_TILES)
        return encoder->tiles(&window.scorer->set, by->text_descends, values, window.count, slots);
    return encode_text(by, values, window.count, out);
}

/* Makes the first part the whole key. The parts' own memory is then free for the next window. */
static bool join_parts(const sort_order *self, size_t count, sort_key_space *space) {
    space->joined.size = space->joined_ends.size = 0;
    cells_join(self->scorer->isa, space->parts, self->count, count, &space->joined, &space->joined_ends);
    arena_reset(&space->values.storage);
    const char *keys = arena_copy(&space->joined_keys, buffer_text(&space->joined));
    if (keys == NULL || space->joined.failed || space->joined_ends.failed)
        return false;
    const uint32_t *ends = BUFFER_ITEMS(uint32_t, &space->joined_ends);
    for (size_t i = 0, start = 0; i < count; start = ends[i++])
        cell_set(space->parts, i, (text){keys + start, ends[i] - start});
    return true;
}

bool sort_keys_make(const sort_order *self, const entry_batch *batch, sort_key_space *space) {
    if (space->parts == NULL && (space->parts = aligned_calloc(self->count, sizeof(cells))) == NULL)
        return false;
    for (size_t first = 0; first < batch->selected.count; first += WINDOW_ROWS) {
        row_window window = row_window_at(self->scorer, batch, first);
        for (size_t i = 0; i < self->count; i++)
            if (!sort_column_encode(&self->columns[i], window, &space->values, &space->parts[i]))
                return false;
        if (self->count > 1 && !join_parts(self, window.count, space))
            return false;
        memcpy(space->keys.data + first, space->parts->data, window.count * sizeof *space->keys.data);
        memcpy(space->keys.size + first, space->parts->size, window.count * sizeof *space->keys.size);
    }
    return true;
}

size_t sort_key_of_number(uint64_t number, char key[MAX_NUMBER_KEY]) {
    if (number == NUMBER_NONE || number < SMALL_LIMIT) {
        key[0] = (char)(number == NUMBER_NONE ? NO_VALUE : number + 1);
        return 1;
    }
    unsigned size = (unsigned)(71 - __builtin_clzll(number)) / 8;
    key[0] = (char)(SMALL_LIMIT + size);
    big_endian_store(key + 1, number << (64 - 8 * size));
    return 1 + size;
}

/* Returns false if the key starts with no value, or with a huge one. */
static bool decode_number(text key, bool descending, uint64_t *number) {
    uint8_t inversion = descending ? UINT8_MAX : 0;
    unsigned first = (uint8_t)key.data[0] ^ inversion;
    if ((uint8_t)key.data[0] == NO_VALUE || first == HUGE_NUMBER)
        return false;
    *number = first <= SMALL_LIMIT ? first - 1 : 0;
    for (unsigned i = 1; i + SMALL_LIMIT <= first; i++)
        *number = *number << 8 | ((uint8_t)key.data[i] ^ inversion);
    return true;
}

/* If the first column is a number, that turns most rows away far quicker than their keys could be made. */
static bool narrow_by_number(const sort_order *self, text cutoff, entry_batch *batch, sort_key_space *space) {
    const sort_column *by = &self->columns[0];
    uint64_t edge = 0;
    if (by->column->type != COLUMN_NUMBER || !decode_number(cutoff, by->numbers_descend, &edge))
        return true;
    /* The numbers that pass are the `span` from `lowest` on. A tie passes only if a later column may break
     * it. */
    bool ties_pass = self->count > 1;
    uint64_t lowest = by->numbers_descend ? edge + !ties_pass : 0;
    uint64_t span = by->numbers_descend ? NUMBER_NONE - lowest : edge + ties_pass;
    bool passes[BATCH_ENTRIES];
    for (size_t first = 0; first < batch->selected.count; first += WINDOW_ROWS) {
        row_window window = row_window_at(self->scorer, batch, first);
        if (!column_compute(by->column, window, &space->values, NULL))
            return false;
        ISA_CHOOSE(key_encoder, self->scorer->isa)
            ->test_numbers(space->values.numbers, window.count, lowest, span, passes + first);
    }
    selection_narrow(&batch->selected, passes);
    return true;
}

bool sort_keys_narrow(const sort_order *self, text cutoff, entry_batch *batch, sort_key_space *space) {
    if (!narrow_by_number(self, cutoff, batch, space) || !sort_keys_make(self, batch, space))
        return false;
    bool passes[BATCH_ENTRIES];
    for (size_t i = 0; i < batch->selected.count; i++)
        passes[i] = sort_key_compare((text){space->keys.data[i], space->keys.size[i]}, cutoff) < 0;
    selection_narrow(&batch->selected, passes);
    return true;
}
