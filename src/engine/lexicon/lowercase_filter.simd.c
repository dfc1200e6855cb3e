/* One vector shows a word's ASCII capitals and its other characters. Only those others are looked up. */
#include "engine/lexicon/lowercase_filter.h"
#include "core/base/utf8.h"
#include "core/simd/vector.h"
#include "io/text/unicode.h"

enum { WIDTH = VECTOR_LANES < 32 ? VECTOR_LANES : 32 };

/* `others` marks the bytes from 0x80 on. */
static bool has_other_capital(text word, uint32_t others) {
    for (; others != 0; others &= others - 1) {
        const char *at = word.data + bits_lowest(others);
        if (!utf8_is_continuation(*at) && unicode_is_upper_case(utf8_next(&at, text_end(word))))
            return true;
    }
    return false;
}

static void test(const entry_batch *batch, bool *restrict passes) {
    text_spans spare;
    const text_spans *words = entry_batch_selected_spans(batch, &batch->words, &spare);
    const char *bytes = batch->bytes.data;
    size_t count = batch->selected.count;
    uint32_t capitals[BATCH_ENTRIES];
    uint32_t others[BATCH_ENTRIES];
    uint8_t is_unsure[BATCH_ENTRIES];
    uint32_t start[BATCH_ENTRIES];
    for (size_t i = 0; i < count; i++)
        start[i] = words->start[i] < SPAN_CLEANED ? words->start[i] : 0;
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++) {
        vector word = vector_load(bytes + start[i]);
        capitals[i] = (uint32_t)mask_bits(vector_within(word, 'A', 'Z'));
        others[i] = (uint32_t)mask_bits(vector_greater(vector_splat(0), word));
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t size = words->end[i] - words->start[i];
        uint32_t inside = ~(UINT32_MAX << size % WIDTH);
        others[i] &= inside;
        passes[i] = (capitals[i] & inside) == 0;
        is_unsure[i] = (size >= WIDTH) | (others[i] != 0);
    }
    for (size_t first = 0; first < count; first += VECTOR_LANES) {
        uint64_t lanes = mask_bits(vector_greater(vector_load(is_unsure + first), vector_splat(0)));
        for (lanes &= lanes_in_use(count - first); lanes != 0; lanes &= lanes - 1) {
            size_t i = first + bits_lowest(lanes);
            text word = entry_batch_text(batch, words, i);
            passes[i] = words->end[i] - words->start[i] >= WIDTH
                            ? !unicode_has_upper_case(word)
                            : passes[i] && !has_other_capital(word, others[i]);
        }
    }
}

const lowercase_filter VECTOR_SYMBOL(lowercase_filter) = {test};
