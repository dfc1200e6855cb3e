/* Records whose keys start with a spelling, so that a sort brings those that are spelled alike together. The
 * spellings themselves come in no useful order. */
#pragma once

#include "tiles/batch/tile_key.h"

/* The room that one needs beside its content. */
enum { SPELLING_OVERHEAD = KEY_WIDTH + 1 };

/* Writes a key of a key_list: its tag, which for a short one holds its size, any other size, and its content.
 * Returns the end. */
static inline char *spelling_record_write(const tile_key *key, char *to) {
    text content = tile_key_content(key);
    *to++ = (char)key->bytes[KEY_TAG];
    if (tile_key_is_long(key))
        for (int shift = 24; shift >= 0; shift -= 8)
            *to++ = (char)(content.size >> shift);
    return tiles_copy(to, content);
}

/* The start of a record's key that is its spelling. */
static inline text spelling_record_part(text key) {
    uint8_t tag = (uint8_t)key.data[0];
    return text_first(key, tag < TAG_LONG_TILES
                               ? 1 + (size_t)(tag & KEY_MAX_SHORT)
                               : 1 + sizeof(uint32_t) + (size_t)(uint32_t)(big_endian_word(key.data) >> 24));
}
