#include "report/sort_key.h"

#include "base/number.h"
#include "score/combinations.h"

/* Above the first byte of any key. */
enum { NO_KEY = 0xFE, FIGURE_BYTES = 4, HIGHEST_FIGURE = 0xFFFFFF };

static void append_figure(buffer *key, size_t figure) {
    for (int shift = 8 * (FIGURE_BYTES - 1); shift >= 0; shift -= 8)
        buffer_append_byte(key, (char)((HIGHEST_FIGURE - figure) >> shift));
}

/* The number of bytes, and then the bytes from the top, all turned over so that more comes first. */
static void append_combinations(entry_view *entry, buffer *key) {
    limb draws[BIG_MOST_LIMBS];
    size_t size =
        count_combinations(&entry->scorer->binomials, &entry->scorer->set, entry_spelling(entry), draws) *
        sizeof(limb);
    while (size > 0 && (uint8_t)(draws[(size - 1) / sizeof(limb)] >> 8 * ((size - 1) % sizeof(limb))) == 0)
        size--;
    if (!buffer_reserve(key, 1 + size))
        return;
    char *to = buffer_end(key);
    key->size += 1 + size;
    *to++ = (char)(sizeof draws - size);
    while (size-- > 0)
        *to++ = (char)~(draws[size / sizeof(limb)] >> 8 * (size % sizeof(limb)));
}

void sort_key_append(sort_order order, entry_view *entry, buffer *key) {
    size_t start = key->size;
    if (order == SORT_SCORE || order == SORT_COMBINATIONS ? !verdict_is_ok(entry->result)
                                                          : !entry_has_tiles(entry)) {
        buffer_append_byte(key, (char)NO_KEY);
    } else if (order == SORT_SCORE || order == SORT_LENGTH) {
        append_figure(key, order == SORT_SCORE ? entry->result.score : entry_length(entry));
    } else if (order == SORT_COMBINATIONS) {
        append_combinations(entry, key);
    } else {
        if (order == SORT_WORD)
            buffer_append_text(key, buffer_text(&entry_spelling(entry)->tiles));
        else
            entry_append_sorted_tiles(entry, key);
        for (size_t i = start; i < key->size; i++) /* so that the first tile differs from padding */
            key->data[i] = (char)((uint8_t)key->data[i] + 1);
    }
}

verdict sort_key_least_to_pass(sort_order order, uint64_t cutoff) {
    uint64_t turned = cutoff >> (64 - 8 * FIGURE_BYTES);
    uint64_t least = turned <= HIGHEST_FIGURE ? HIGHEST_FIGURE - turned + 1 : 0;
    return (verdict){.score = (uint16_t)(order == SORT_SCORE ? MIN(least, UINT16_MAX) : 0),
                     .length = (uint8_t)(order == SORT_LENGTH ? MIN(least, UINT8_MAX) : 0)};
}
