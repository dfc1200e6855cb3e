/* What a set would have been told, once it has no room: entries end to end, which last for one call only.
 * Each is a key and a mark, then the content of a long key, and then perhaps more bytes after their size. */
#pragma once

#include "tiles/batch/tile_key.h"

/* The low bits of a mark are a row's id: its block's number, and then its own there. */
enum { ROW_BITS = 24, ROW_ID_BITS = 61 };
#define MARK_NO_ROW (UINT64_C(1) << ROW_ID_BITS) /* it only says that the spelling is there */
#define MARK_OLD_LIST (MARK_NO_ROW << 1)         /* of `diff` */
#define MARK_HAS_EXTRA (MARK_OLD_LIST << 1)

static inline uint64_t row_id_of(uint64_t block, size_t row) {
    return block << ROW_BITS | row;
}

typedef struct {
    tile_key key;
    uint64_t mark;
    text extra;
} key_entry;

enum { KEY_ENTRY_HEAD = sizeof(tile_key) + sizeof(uint64_t) };

static inline uint64_t key_entry_row(const key_entry *self) {
    return self->mark % MARK_NO_ROW;
}

static inline void key_entry_append(buffer *out, const tile_key *key, uint64_t mark, text extra) {
    if (!buffer_reserve(out, KEY_ENTRY_HEAD))
        return;
    mark |= extra.size > 0 ? MARK_HAS_EXTRA : 0;
    char *to = buffer_end(out);
    out->size += KEY_ENTRY_HEAD;
    memcpy(to, key, sizeof *key);
    memcpy(to + sizeof *key, &mark, sizeof mark);
    if (__builtin_expect(tile_key_is_long(key), 0))
        buffer_append_text(out, tile_key_content(key));
    if (extra.size > 0) {
        buffer_append(out, &(uint32_t){(uint32_t)extra.size}, sizeof(uint32_t));
        buffer_append_padded(out, extra, KEY_WIDTH);
    }
}

/* Returns its end. It borrows the bytes. */
static inline const char *key_entry_read(const char *from, key_entry *entry) {
    memcpy(&entry->key, from, sizeof entry->key);
    memcpy(&entry->mark, from + sizeof entry->key, sizeof entry->mark);
    from += KEY_ENTRY_HEAD;
    if (__builtin_expect(tile_key_is_long(&entry->key), 0)) {
        entry->key.apart.data = from;
        from += entry->key.apart.size;
    }
    uint32_t size = 0;
    if (entry->mark & MARK_HAS_EXTRA) {
        memcpy(&size, from, sizeof size);
        from += sizeof size;
    }
    entry->extra = (text){from, size};
    return from + size;
}
