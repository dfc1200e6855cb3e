#include "io/codecs/seek_table.h"

#include "core/base/number.h"
#include "io/codecs/compression.h"
#include "io/codecs/little_endian.h"

#define MARK_FRAME_MAGIC 0x184D2A57U
#define MARK_NAME "tilesift pack "
enum { HEADER_SIZE = 8, ENTRY_SIZE = 8, HAS_CHECKSUMS = 0x80, RESERVED_BITS = 0x7C };

bool seek_table_parse_footer(seek_table *self, const uint8_t *footer) {
    bool has_checksums = footer[4] & HAS_CHECKSUMS;
    *self = (seek_table){.entry_size = has_checksums ? SEEK_MAX_ENTRY_SIZE : ENTRY_SIZE,
                         .count = little_endian_read(footer),
                         .has_checksums = has_checksums};
    return little_endian_read(footer + 5) == SEEKABLE_MAGIC && (footer[4] & RESERVED_BITS) == 0;
}

frame_sizes seek_table_parse_entry(const seek_table *self, const uint8_t *entry) {
    return (frame_sizes){little_endian_read(entry), little_endian_read(entry + 4),
                         self->has_checksums ? little_endian_read(entry + ENTRY_SIZE) : 0};
}

uint64_t seek_table_frame_size(const seek_table *self) {
    return HEADER_SIZE + (uint64_t)self->count * self->entry_size + SEEK_FOOTER_SIZE;
}

static bool frames_fill_the_file(seek_table *self, const input_file *file) {
    enum { PAGE_ENTRIES = 512 };
    uint8_t page[PAGE_ENTRIES * SEEK_MAX_ENTRY_SIZE];
    uint64_t stored = 0;
    for (uint64_t first = 0; first < self->count; first += PAGE_ENTRIES) {
        size_t count = (size_t)MIN(PAGE_ENTRIES, self->count - first);
        if (!input_file_peek(file, self->offset + first * self->entry_size, page, count * self->entry_size))
            return false;
        for (size_t i = 0; i < count; i++) {
            frame_sizes sizes = seek_table_parse_entry(self, page + i * self->entry_size);
            if (sizes.stored == 0)
                return false;
            stored += sizes.stored;
            self->decoded_size += sizes.decoded;
        }
    }
    return stored + HEADER_SIZE == self->offset;
}

bool seek_table_find(seek_table *self, const input_file *file) {
    uint8_t footer[SEEK_FOOTER_SIZE];
    uint8_t header[HEADER_SIZE];
    if (!file->seekable || !file_has_compression(file, COMPRESSION_ZSTD) ||
        file->size < HEADER_SIZE + SEEK_FOOTER_SIZE ||
        !input_file_peek(file, file->size - SEEK_FOOTER_SIZE, footer, sizeof footer) ||
        !seek_table_parse_footer(self, footer))
        return false;
    uint64_t content_size = seek_table_frame_size(self) - HEADER_SIZE;
    if (self->count == 0 || content_size + HEADER_SIZE > file->size)
        return false;
    self->offset = file->size - content_size;
    return input_file_peek(file, self->offset - HEADER_SIZE, header, sizeof header) &&
           little_endian_read(header) == SEEK_TABLE_FRAME_MAGIC &&
           little_endian_read(header + 4) == content_size && frames_fill_the_file(self, file);
}

bool seek_table_read(const seek_table *self, const input_file *file, uint32_t index, frame_sizes *sizes) {
    uint8_t entry[SEEK_MAX_ENTRY_SIZE];
    if (index >= self->count ||
        !input_file_peek(file, self->offset + (uint64_t)index * self->entry_size, entry, self->entry_size))
        return false;
    *sizes = seek_table_parse_entry(self, entry);
    return true;
}

void seek_table_write(const frame_sizes *frames, size_t count, buffer *out) {
    little_endian_append(out, SEEK_TABLE_FRAME_MAGIC);
    little_endian_append(out, (uint32_t)(count * ENTRY_SIZE + SEEK_FOOTER_SIZE));
    for (size_t i = 0; i < count; i++) {
        little_endian_append(out, frames[i].stored);
        little_endian_append(out, frames[i].decoded);
    }
    little_endian_append(out, (uint32_t)count);
    buffer_append_byte(out, 0); /* The frames carry their own checksums. */
    little_endian_append(out, SEEKABLE_MAGIC);
}

void pack_mark_write(buffer *out) {
    little_endian_append(out, MARK_FRAME_MAGIC);
    little_endian_append(out, sizeof MARK_NAME PACK_FORMAT - 1);
    buffer_append_string(out, MARK_NAME PACK_FORMAT);
}

text pack_mark_format(text frame) {
    bool is_mark = frame.size > HEADER_SIZE &&
                   little_endian_read((const uint8_t *)frame.data) == MARK_FRAME_MAGIC &&
                   text_starts_with(text_from(frame, HEADER_SIZE), MARK_NAME);
    return is_mark ? text_from(frame, HEADER_SIZE + strlen(MARK_NAME)) : text_of("");
}
