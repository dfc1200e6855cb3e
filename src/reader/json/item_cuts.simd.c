#include "reader/json/item_cuts.h"

#include "core/simd/places.h"

/* The bytes that a backslash escapes. *carry says whether the first is. */
VECTOR_INLINE uint64_t find_escaped(uint64_t backslashes, uint64_t *carry) {
    uint64_t escaped = *carry;
    *carry = 0;
    for (backslashes &= ~escaped; backslashes != 0;) {
        uint64_t first = backslashes & -backslashes;
        escaped |= first << 1;
        *carry = first >> (MASK_BITS - 1);
        backslashes &= ~(first | first << 1);
    }
    return escaped;
}

static size_t whole_items(text json) {
    uint64_t in_string = 0;
    uint64_t escapes = 0;
    size_t depth = 0;
    size_t size = 0;
    for (size_t at = 0; at < json.size; at += MASK_BITS) {
        const char *bytes = json.data + at;
        uint64_t quotes = bits_of_byte(bytes, '"') & ~find_escaped(bits_of_byte(bytes, '\\'), &escapes);
        uint64_t outside = ~bits_inside_quotes(quotes, &in_string) & bits_in_use(json.size - at);
        uint64_t opening = (bits_of_byte(bytes, '[') | bits_of_byte(bytes, '{')) & outside;
        uint64_t brackets = opening | ((bits_of_byte(bytes, ']') | bits_of_byte(bytes, '}')) & outside);
        uint64_t at_top = depth == 0 ? UINT64_MAX : 0;
        for (; brackets != 0; brackets &= brackets - 1) {
            uint64_t first = brackets & -brackets;
            depth += (opening & first) != 0 ? 1 : SIZE_MAX;
            if (depth == SIZE_MAX)
                return 0;
            at_top = (at_top & (first - 1)) | (depth == 0 ? ~(first - 1) : 0);
        }
        uint64_t commas = bits_of_byte(bytes, ',') & outside & at_top;
        size = commas != 0 ? at + bits_highest(commas) + 1 : size;
    }
    return size;
}

const item_cutter VECTOR_SYMBOL(item_cutter) = {whole_items};
