#include "codecs/seek_table.h"

#include "base/number.h"
#include "codecs/compression.h"
#include "codecs/little_endian.h"

#define TABLE_FRAME_MAGIC 0x184D2A5EU
#define SEEKABLE_MAGIC 0x8F92EAB1U
enum {
    HEADER_SIZE = 8,
    FOOTER_SIZE = 9,
    ENTRY_SIZE = 8,
    CHECKED_ENTRY_SIZE = 12,
    HAS_CHECKSUMS = 0x80,
    RESERVED_BITS = 0x7C
};

static frame_sizes parse_entry(const uint8_t *entry) {
    return (frame_sizes){little_endian_read(entry), little_endian_read(entry + 4)};
}

static bool frames_fill_the_file(seek_table *self, const input_file *file) {
    enum { PAGE_ENTRIES = 512 };
    uint8_t page[PAGE_ENTRIES * CHECKED_ENTRY_SIZE];
    uint64_t stored = 0;
    for (uint64_t first = 0; first < self->count; first += PAGE_ENTRIES) {
        size_t count = (size_t)MIN(PAGE_ENTRIES, self->count - first);
        if (!input_file_peek(file, self->offset + first * self->entry_size, page, count * self->entry_size))
            return false;
        for (size_t i = 0; i < count; i++) {
            frame_sizes sizes = parse_entry(page + i * self->entry_size);
            if (sizes.stored == 0)
                return false;
            stored += sizes.stored;
            self->decoded_size += sizes.decoded;
        }
    }
    return stored + HEADER_SIZE == self->offset;
}

bool seek_table_find(seek_table *self, const input_file *file) {
    uint8_t footer[FOOTER_SIZE];
    uint8_t header[HEADER_SIZE];
    if (!file->seekable || !file_has_compression(file, COMPRESSION_ZSTD) ||
        file->size < HEADER_SIZE + FOOTER_SIZE ||
        !input_file_peek(file, file->size - FOOTER_SIZE, footer, sizeof footer) ||
        little_endian_read(footer + 5) != SEEKABLE_MAGIC || (footer[4] & RESERVED_BITS) != 0)
        return false;
    *self = (seek_table){.entry_size = footer[4] & HAS_CHECKSUMS ? CHECKED_ENTRY_SIZE : ENTRY_SIZE,
                         .count = little_endian_read(footer)};
    uint64_t content_size = (uint64_t)self->count * self->entry_size + FOOTER_SIZE;
    if (self->count == 0 || content_size + HEADER_SIZE > file->size)
        return false;
    self->offset = file->size - content_size;
    return input_file_peek(file, self->offset - HEADER_SIZE, header, sizeof header) &&
           little_endian_read(header) == TABLE_FRAME_MAGIC &&
           little_endian_read(header + 4) == content_size && frames_fill_the_file(self, file);
}

bool seek_table_read(const seek_table *self, const input_file *file, uint32_t index, frame_sizes *sizes) {
    uint8_t entry[ENTRY_SIZE];
    if (index >= self->count ||
        !input_file_peek(file, self->offset + (uint64_t)index * self->entry_size, entry, sizeof entry))
        return false;
    *sizes = parse_entry(entry);
    return true;
}

void seek_table_write(const frame_sizes *frames, size_t count, buffer *out) {
    little_endian_append(out, TABLE_FRAME_MAGIC);
    little_endian_append(out, (uint32_t)(count * ENTRY_SIZE + FOOTER_SIZE));
    for (size_t i = 0; i < count; i++) {
        little_endian_append(out, frames[i].stored);
        little_endian_append(out, frames[i].decoded);
    }
    little_endian_append(out, (uint32_t)count);
    buffer_append_byte(out, 0); /* The frames carry their own checksums. */
    little_endian_append(out, SEEKABLE_MAGIC);
}
