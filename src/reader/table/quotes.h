/* The vector passes that follow a table's quotes, 64 bytes at a time. A running XOR of the quotes' bits marks
 * what lies inside them. That holds only if they are regular: each at a field's edge, or doubled. */
#pragma once

#include "reader/model/block.h"

typedef struct {
    /* For lines that start with a record. Unless they are irregular, *whole is the size of the whole records.
     */
    block_quoting (*survey)(text lines, char separator, size_t *whole);
    /* For whole records that are regular: overwrites the separators and line ends inside quotes in `copy`,
     * and appends the places of those line ends. */
    void (*mask)(text records, char separator, char *copy, buffer *inner_ends);
} quote_scanner;

ISA_DECLARE(quote_scanner, quote_scanner);

static inline void mask_byte(text records, uint32_t place, char *copy, buffer *inner_ends) {
    copy[place] = '"';
    if (records.data[place] == '\r' || (records.data[place] == '\n' && records.data[place - 1] != '\r'))
        buffer_append(inner_ends, &place, sizeof place);
}
