#include "io/codecs/sections.h"

#include "io/codecs/decompressor.h"
#include "io/codecs/little_endian.h"

static bool is_plain_file(const input_file *file) {
    return file->seekable && file_has_compression(file, COMPRESSION_NONE);
}

uint64_t sections_decoded_size(const input_file *file) {
    seek_table table;
    return is_plain_file(file)             ? file->size
           : seek_table_find(&table, file) ? table.decoded_size
                                           : SECTION_SIZE_UNKNOWN;
}

void section_cursor_start(section_cursor *self, const input_file *file, size_t min_size, uint64_t start) {
    *self = (section_cursor){.file = file, .min_size = min_size};
    *(is_plain_file(file) ? &self->offset : &self->unwanted) = start;
    self->has_table = seek_table_find(&self->table, file);
    for (frame_sizes sizes;
         self->has_table && self->unwanted > 0 && self->frame + 1 < self->table.count &&
         seek_table_read(&self->table, file, self->frame, &sizes) && sizes.decoded <= self->unwanted;
         self->frame++) {
        self->offset += sizes.stored;
        self->unwanted -= sizes.decoded;
    }
}

static void take_frames(section_cursor *self, section_bounds *bounds) {
    uint64_t end = bounds->offset;
    uint64_t decoded = 0;
    bounds->first_frame = self->frame;
    for (frame_sizes sizes; decoded < self->min_size && self->frame < self->table.count; self->frame++) {
        if (!seek_table_read(&self->table, self->file, self->frame, &sizes)) {
            bounds->is_unreadable = true;
            return;
        }
        end += sizes.stored;
        decoded += sizes.decoded;
    }
    bounds->end = end;
    bounds->last = self->frame == self->table.count;
    bounds->table = self->table;
    bounds->frames = self->frame - bounds->first_frame;
    bounds->decoded_size = decoded;
}

/* pzstd puts each frame's stored size in a skippable frame before it. Returns where the frame ends, or 0. */
static uint64_t pzstd_frame_end(const input_file *file, uint64_t offset) {
    static const uint8_t lead[] = {0x50, 0x2A, 0x4D, 0x18, 4, 0, 0, 0};
    static const uint8_t frame_magic[] = {0x28, 0xB5, 0x2F, 0xFD};
    enum { HEADER_SIZE = sizeof lead + 4 };
    uint8_t header[HEADER_SIZE + sizeof frame_magic];
    bool found = input_file_peek(file, offset, header, sizeof header) &&
                 memcmp(header, lead, sizeof lead) == 0 &&
                 memcmp(header + HEADER_SIZE, frame_magic, sizeof frame_magic) == 0;
    return found ? offset + HEADER_SIZE + little_endian_read(header + sizeof lead) : 0;
}

section_bounds section_cursor_next(section_cursor *self) {
    const input_file *file = self->file;
    section_bounds bounds = {.offset = self->offset,
                             .end = DECOMPRESS_TO_END,
                             .decoded_size = SECTION_SIZE_UNKNOWN,
                             .unwanted = self->unwanted};
    if (is_plain_file(file) && self->offset + self->min_size < file->size) {
        bounds.end = self->offset + self->min_size;
        bounds.decoded_size = self->min_size;
    } else if (self->has_table) {
        take_frames(self, &bounds);
    } else if (file->seekable && file_has_compression(file, COMPRESSION_ZSTD) && self->unwanted == 0) {
        uint64_t end = pzstd_frame_end(file, self->offset);
        if (end > 0 && pzstd_frame_end(file, end) > 0)
            bounds.end = end;
    }
    bounds.last |= bounds.end >= file->size;
    self->offset = bounds.end;
    self->unwanted = 0;
    return bounds;
}
