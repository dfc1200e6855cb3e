#include "engine/writers/typed_cells.h"

static uint64_t bits_of_real(double real) {
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

uint64_t typed_cell_bits(text cell, field_type type, decimal_mark mark) {
    numeral number;
    int64_t integer = 0;
    double real = 0;
    if (!numeral_parse(cell, mark, &number))
        return type == FIELD_NUMBER ? NUMBER_NONE : NULL_BITS;
    if (type == FIELD_REAL)
        return numeral_to_double(&number, &real) ? bits_of_real(real) : NULL_BITS;
    return numeral_to_integer(&number, &integer) ? (uint64_t)integer : NULL_BITS;
}

void typed_cell_append_json(text cell, field_type type, decimal_mark mark, buffer *out) {
    numeral number;
    if (!numeral_parse(cell, mark, &number))
        buffer_append_string(out, "null");
    else if (number.is_json && (number.looks_whole || type == FIELD_REAL))
        buffer_append_text(out, cell);
    else
        numeral_append_json(&number, out);
}

void typed_cells_to_bits(column_values *values, size_t count, field_type type) {
    for (size_t i = 0; i < count; i++) {
        text cell = cell_at(values->text, i);
        uint64_t small = 0;
        values->numbers[i] = !short_digits_parse(cell, &small) ? typed_cell_bits(cell, type, values->mark)
                             : type == FIELD_REAL              ? bits_of_real((double)(uint32_t)small)
                                                               : small;
    }
}

bool typed_cells_to_json(column_values *values, size_t count, field_type type) {
    static const char null[sizeof "null" + CELL_PADDING] = "null";
    for (size_t i = 0; i < count; i++) {
        text cell = cell_at(values->text, i);
        if (is_short_integer(cell))
            continue;
        if (cell.size == 0) {
            cell_set(values->text, i, (text){null, sizeof "null" - 1});
            continue;
        }
        values->scratch.size = 0;
        typed_cell_append_json(cell, type, values->mark, &values->scratch);
        cell_set(values->text, i,
                 (text){arena_copy(&values->storage, buffer_text(&values->scratch)), values->scratch.size});
        if (values->text->data[i] == NULL)
            return false;
    }
    return !values->scratch.failed;
}
