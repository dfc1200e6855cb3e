#include "engine/lexicon/key_list.h"

#include "core/base/byte_order.h"
#include "core/base/number.h"
#include "core/base/xxhash.h"
#include "engine/lexicon/key_hash.h"
#include "io/text/unicode.h"

uint64_t long_key_hash(const tile_key *key) {
    return XXH3_64bits(key->apart.data, key->apart.size);
}

void key_list_clear(key_list *self) {
    self->parts = 1;
    self->count = self->keys.size = self->hashes.size = self->answers.size = 0;
    arena_reset(&self->long_keys);
}

void key_list_free(key_list *self) {
    buffer_free(&self->keys);
    buffer_free(&self->hashes);
    buffer_free(&self->answers);
    buffer_free(&self->values);
    buffer_free(&self->found_values);
    buffer_free(&self->scratch);
    buffer_free(&self->places);
    buffer_free(&self->spare_keys);
    buffer_free(&self->spare_hashes);
    arena_free(&self->long_keys);
}

/* Eight bytes at once: adding sets the top bit of those from a on, and of those after z. */
static uint64_t upper_case_ascii(uint64_t bytes) {
    uint64_t low_bits = bytes & EACH_BYTE(0x7F);
    uint64_t lower =
        (low_bits + EACH_BYTE(0x80 - 'a')) & ~((low_bits + EACH_BYTE(0x7F - 'z')) | bytes) & EACH_BYTE(0x80);
    return bytes - (lower >> 2);
}

/* Returns false unless the word is short and ASCII, as most with an apostrophe or a hyphen are. */
static bool make_short_text_key(text word, tile_key *key) {
    if (word.size > KEY_MAX_SHORT)
        return false;
    uint64_t all_bits = 0;
    uint64_t tag = byte_order_swap_unless(__ORDER_BIG_ENDIAN__, TAG_SHORT_TEXT + word.size);
    for (size_t half = 0; half < 2; half++) {
        uint64_t bytes = tiles_half(word.data, word.size, half);
        all_bits |= bytes;
        key->halves[half] = upper_case_ascii(bytes) | (half == 1 ? tag : 0);
    }
    return (all_bits & EACH_BYTE(0x80)) == 0;
}

static bool make_text_key(key_list *self, text word, tile_key *key) {
    buffer *upper = &self->scratch;
    upper->size = 0;
    if (text_is_ascii(word) || !unicode_append_normalised(upper, word, unicode_upper)) {
        buffer_append_text(upper, word);
        for (size_t done = 0; done < upper->size; done += sizeof(uint64_t)) {
            uint64_t bytes;
            memcpy(&bytes, upper->data + done, sizeof bytes);
            bytes = upper_case_ascii(bytes);
            memcpy(upper->data + done, &bytes, sizeof bytes);
        }
    }
    uint8_t *content = upper->failed ? NULL : tile_key_prepare(key, upper->size, &self->long_keys);
    if (content == NULL)
        return false;
    memcpy(content, buffer_text(upper).data, upper->size);
    key->bytes[KEY_TAG] = (uint8_t)(tile_key_is_long(key) ? TAG_LONG_TEXT : TAG_SHORT_TEXT + upper->size);
    return true;
}

/* For a key that is long, or whose entry cannot be spelled. Returns false if memory ran out. */
static inline __attribute__((always_inline)) bool complete_key(key_list *self, text word, tile_key *key,
                                                               uint64_t *hash) {
    if (key->bytes[KEY_TAG] == TAG_NONE && !make_short_text_key(word, key) && !make_text_key(self, word, key))
        return false;
    *hash = key_hash(key);
    if (!tile_key_is_long(key))
        return true;
    /* Some of the hash, so that a set seldom follows the pointer of another key. */
    memcpy(key->apart.check, hash, sizeof key->apart.check);
    if (key->bytes[KEY_TAG] == TAG_LONG_TILES)
        key->apart.data = arena_copy(&self->long_keys, tile_key_content(key));
    return key->apart.data != NULL;
}

/* Takes the keys whose bits are set. Each kind gets a loop of its own, so that no branch has to guess. */
static inline bool complete_keys(key_list *self, const entry_batch *batch, size_t first, uint64_t which) {
    tile_key *keys = BUFFER_ITEMS(tile_key, &self->keys) + self->count;
    uint64_t *hashes = BUFFER_ITEMS(uint64_t, &self->hashes) + self->count;
    for (; which != 0; which &= which - 1) {
        size_t i = first + (size_t)__builtin_ctzll(which);
        if (!complete_key(self, entry_batch_word(batch, batch->selected.rows[i]), &keys[i], &hashes[i]))
            return false;
    }
    return true;
}

/* Of a batch's tags, those of tiles have the first bit, and only the long one has the second. */
enum { TAG_BIT_OF_TILES = 4, TAG_BIT_OF_LONG = 5 };

/* One bit of each of 64 bytes. A multiplication gathers eight. */
static inline uint64_t gather_bit(const uint8_t *bytes, unsigned bit) {
    uint64_t bits = 0;
    for (unsigned first = 0; first < 64; first += 8)
        bits |= (little_endian_word(bytes + first) >> bit & EACH_BYTE(1)) * 0x0102040810204080 >> 56 << first;
    return bits;
}

bool key_list_reserve(key_list *self, size_t more) {
    return buffer_reserve(&self->keys, more * sizeof(tile_key)) &&
           buffer_reserve(&self->hashes, more * sizeof(uint64_t)) &&
           buffer_reserve(&self->answers, more * sizeof(bool)) &&
           buffer_reserve(&self->found_values, (self->count + more) * sizeof(uint64_t *));
}

bool key_list_add(key_list *self, const entry_batch *batch, const tile_key *row_keys, tilesift_error *error) {
    enum { TOGETHER = 64 };
    size_t count = batch->selected.count;
    if (!key_list_reserve(self, count))
        return error_memory(error);
    tile_key *keys = BUFFER_ITEMS(tile_key, &self->keys) + self->count;
    uint64_t *hashes = BUFFER_ITEMS(uint64_t, &self->hashes) + self->count;
    if (entry_batch_is_all_selected(batch))
        memcpy(keys, row_keys, count * sizeof *keys);
    else
        for (size_t i = 0; i < count; i++)
            keys[i] = row_keys[batch->selected.rows[i]];
    for (size_t first = 0; first < count; first += TOGETHER) {
        uint8_t tags[TOGETHER];
        size_t together = MIN(count - first, TOGETHER);
        memset(tags, TAG_SHORT_TILES, sizeof tags);
#pragma GCC unroll 4
        for (size_t i = 0; i < together; i++) {
            tags[i] = keys[first + i].bytes[KEY_TAG];
            hashes[first + i] = short_key_hash(&keys[first + i]);
        }
        uint64_t unspellable = ~gather_bit(tags, TAG_BIT_OF_TILES);
        uint64_t long_ones = gather_bit(tags, TAG_BIT_OF_LONG);
        if (!complete_keys(self, batch, first, unspellable) || !complete_keys(self, batch, first, long_ones))
            return error_memory(error);
    }
    self->count += count;
    self->keys.size = self->count * sizeof *keys;
    self->hashes.size = self->count * sizeof *hashes;
    self->answers.size = self->count * sizeof(bool);
    return true;
}

bool key_list_divide(key_list *self, size_t parts, tilesift_error *error) {
    uint32_t count = (uint32_t)self->count;
    self->parts = parts;
    memset(self->first, 0, sizeof self->first);
    if (parts == 1) {
        self->first[1] = count;
        return true;
    }
    if (!buffer_reserve(&self->places, count * sizeof(uint32_t)) ||
        !buffer_reserve(&self->spare_keys, self->keys.size) ||
        !buffer_reserve(&self->spare_hashes, self->hashes.size))
        return error_memory(error);
    const tile_key *keys = BUFFER_ITEMS(tile_key, &self->keys);
    const uint64_t *hashes = BUFFER_ITEMS(uint64_t, &self->hashes);
    uint32_t *places = BUFFER_ITEMS(uint32_t, &self->places);
    uint32_t sizes[WORD_SET_MAX_PARTS] = {0};
    for (uint32_t i = 0; i < count; i++)
        places[i] = sizes[hash_part(hashes[i], parts)]++;
    for (size_t part = 0; part < parts; part++)
        self->first[part + 1] = self->first[part] + sizes[part];
    for (uint32_t i = 0; i < count; i++)
        places[i] += (uint32_t)self->first[hash_part(hashes[i], parts)];
    tile_key *moved_keys = BUFFER_ITEMS(tile_key, &self->spare_keys);
    uint64_t *moved_hashes = BUFFER_ITEMS(uint64_t, &self->spare_hashes);
    for (uint32_t i = 0; i < count; i++) {
        moved_keys[places[i]] = keys[i];
        moved_hashes[places[i]] = hashes[i];
    }
    buffer_swap(&self->keys, &self->spare_keys);
    buffer_swap(&self->hashes, &self->spare_hashes);
    return true;
}

void key_list_narrow(const key_list *self, size_t first, selection *selected) {
    const bool *answers = BUFFER_ITEMS(bool, &self->answers);
    bool in_order[BATCH_ENTRIES];
    for (size_t i = 0; self->parts > 1 && i < selected->count; i++)
        in_order[i] = answers[BUFFER_ITEMS(uint32_t, &self->places)[first + i]];
    selection_narrow(selected, self->parts > 1 ? in_order : answers + first);
}
