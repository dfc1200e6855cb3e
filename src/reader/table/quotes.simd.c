#include "reader/table/quotes.h"

#include "core/simd/places.h"

/* Moves bits on by one byte, with the last of the word before in front. */
VECTOR_INLINE uint64_t follow(uint64_t bits, uint64_t *carry) {
    uint64_t moved = bits << 1 | *carry;
    *carry = bits >> (MASK_BITS - 1);
    return moved;
}

static block_quoting survey(text lines, char separator, size_t *whole) {
    uint64_t in_quotes = 0;
    uint64_t carries[4] = {1, 0, 0, 0};
    uint64_t irregular = 0;
    uint64_t inner = 0;
    size_t size = 0;
    for (size_t at = 0; at < lines.size; at += MASK_BITS) {
        const char *bytes = lines.data + at;
        uint64_t used = bits_in_use(lines.size - at);
        uint64_t quotes = bits_of_byte(bytes, '"') & used;
        uint64_t line_ends = (bits_of_byte(bytes, '\n') | bits_of_byte(bytes, '\r')) & used;
        uint64_t ends = (bits_of_byte(bytes, separator) & used) | line_ends;
        uint64_t inside = bits_inside_quotes(quotes, &in_quotes);
        irregular |= quotes & inside & ~follow(ends | quotes, &carries[0]);
        irregular |= follow(quotes & ~inside, &carries[1]) & ~(ends | quotes);
        /* Between tabs, a quote that is alone in its field may be text. */
        if (separator == '\t')
            irregular |= (follow(quotes & inside, &carries[2]) & (ends | bits_of_byte(bytes, ' '))) |
                         (quotes & ~inside & follow(ends, &carries[3]));
        inner |= ends & inside;
        line_ends &= ~inside;
        size = line_ends != 0 ? at + bits_highest(line_ends) + 1 : size;
    }
    *whole = size;
    return irregular != 0 ? QUOTES_IRREGULAR : inner != 0 ? QUOTES_REGULAR : QUOTES_SIMPLE;
}

static void mask_inner(text records, char separator, char *copy, buffer *inner_ends) {
    uint64_t in_quotes = 0;
    for (size_t at = 0; at < records.size; at += MASK_BITS) {
        const char *bytes = records.data + at;
        uint64_t ends =
            bits_of_byte(bytes, '\n') | bits_of_byte(bytes, '\r') | bits_of_byte(bytes, separator);
        ends &= bits_inside_quotes(bits_of_byte(bytes, '"'), &in_quotes) & bits_in_use(records.size - at);
        for (; ends != 0; ends &= ends - 1)
            mask_byte(records, (uint32_t)at + bits_lowest(ends), copy, inner_ends);
    }
}

const quote_scanner VECTOR_SYMBOL(quote_scanner) = {survey, mask_inner};
