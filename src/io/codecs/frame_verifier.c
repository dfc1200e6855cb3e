#include "io/codecs/frame_verifier.h"

#include <stdlib.h>

#include "core/base/number.h"
#include "core/base/xxhash.h"
#include "io/codecs/decoder.h"
#include "io/codecs/little_endian.h"

/* Of a longer table, only this many last entries are compared. A pack has a frame for each MiB. */
enum { MAX_FRAMES = 1 << 18, CHECKSUM_SIZE = 4, DESCRIPTOR_AT = 4, HAS_OWN_CHECKSUM = 4 };

void frame_verifier_reset(frame_verifier *self) {
    self->frames.size = self->tail.size = self->count = self->stored = self->decoded = 0;
    self->expects_table = false;
}

void frame_verifier_free(frame_verifier *self) {
    buffer_free(&self->frames);
    buffer_free(&self->tail);
    free(self->hasher);
    *self = (frame_verifier){0};
}

static bool lacks_table(tilesift_error *error) {
    return error_set(error, TILESIFT_BAD_INPUT,
                     "the packed list is cut short, as its seek table is missing; " DECODER_REMEDY);
}

static bool lacks_frame(tilesift_error *error) {
    return error_set(error, TILESIFT_BAD_INPUT,
                     "a frame is missing, or its size differs from the seek table's; " DECODER_REMEDY);
}

/* `back` counts from the last frame. */
static bool check_frame(const frame_verifier *self, size_t back, frame_sizes listed, const seek_table *table,
                        tilesift_error *error) {
    const frame_sizes *seen =
        BUFFER_ITEMS(frame_sizes, &self->frames) + BUFFER_COUNT(frame_sizes, &self->frames) - 1 - back;
    if (seen->stored != listed.stored || seen->decoded != listed.decoded)
        return lacks_frame(error);
    return !table->has_checksums || seen->decoded == 0 || seen->checksum == listed.checksum ||
           decoder_report_damage("zstd", "a frame's checksum differs from the seek table's", error);
}

/* Frames before those that it lists may be another file's, joined to this one. */
static bool check_table(frame_verifier *self, tilesift_error *error) {
    const uint8_t *footer = (const uint8_t *)buffer_end(&self->tail) - SEEK_FOOTER_SIZE;
    seek_table table;
    if (!seek_table_parse_footer(&table, footer) || seek_table_frame_size(&table) != self->stored)
        return decoder_report_damage("zstd", "its seek table is not valid", error);
    if (table.count > self->count || (self->expects_table && table.count != self->count))
        return lacks_frame(error);
    for (size_t back = 0; back < MIN(table.count, MAX_FRAMES); back++)
        if (!check_frame(self, back, seek_table_parse_entry(&table, footer - (back + 1) * table.entry_size),
                         &table, error))
            return false;
    frame_verifier_reset(self);
    return true;
}

static bool has_table_magic(const frame_verifier *self) {
    return self->stored >= sizeof(uint32_t) && little_endian_read(self->header) == SEEK_TABLE_FRAME_MAGIC;
}

static bool end_frame(frame_verifier *self, tilesift_error *error) {
    uint32_t last_number = little_endian_read((const uint8_t *)buffer_end(&self->tail) - sizeof(uint32_t));
    if (has_table_magic(self) && last_number == SEEKABLE_MAGIC && self->tail.size >= SEEK_FOOTER_SIZE)
        return check_table(self, error);
    text format =
        pack_mark_format((text){(const char *)self->header, (size_t)MIN(self->stored, sizeof self->header)});
    if (format.size > 0) {
        if (!text_equals(format, text_of(PACK_FORMAT)))
            return error_set(error, TILESIFT_BAD_INPUT,
                             "this packed list has format %.*s, from a later release; upgrade tilesift",
                             TEXT_SHOWN(format));
        if (self->expects_table)
            return lacks_table(error);
        self->frames.size = self->count = 0;
        self->expects_table = true;
    }
    bool is_hashed = self->decoded > 0 && !(self->header[DESCRIPTOR_AT] & HAS_OWN_CHECKSUM);
    frame_sizes frame = {(uint32_t)self->stored, (uint32_t)self->decoded,
                         is_hashed ? (uint32_t)XXH64_digest(self->hasher) : last_number};
    buffer_append_latest(&self->frames, (text){(const char *)&frame, sizeof frame},
                         MAX_FRAMES * sizeof frame);
    self->count++;
    self->tail.size = self->stored = self->decoded = 0;
    return buffer_check(&self->frames, error);
}

bool frame_verifier_add(frame_verifier *self, text stored, text decoded, bool ends_frame,
                        tilesift_error *error) {
    if (self->stored < sizeof self->header)
        memcpy(self->header + self->stored, stored.data,
               MIN(stored.size, sizeof self->header - (size_t)self->stored));
    self->stored += stored.size;
    buffer_append_latest(&self->tail, stored,
                         has_table_magic(self) ? MAX_FRAMES * SEEK_MAX_ENTRY_SIZE + SEEK_FOOTER_SIZE
                                               : CHECKSUM_SIZE);
    if (decoded.size > 0 && !(self->header[DESCRIPTOR_AT] & HAS_OWN_CHECKSUM)) {
        if (self->hasher == NULL && (self->hasher = calloc(1, sizeof(XXH64_state_t))) == NULL)
            return error_memory(error);
        if (self->decoded == 0)
            XXH64_reset(self->hasher, 0);
        XXH64_update(self->hasher, decoded.data, decoded.size);
    }
    self->decoded += decoded.size;
    return buffer_check(&self->tail, error) && (!ends_frame || end_frame(self, error));
}

bool frame_verifier_check_end(const frame_verifier *self, tilesift_error *error) {
    return !self->expects_table || lacks_table(error);
}

bool frame_verifier_check_stretch(const frame_verifier *self, const seek_table *table, const input_file *file,
                                  uint32_t first, uint32_t count, tilesift_error *error) {
    if (self->count != count)
        return lacks_frame(error);
    for (uint32_t back = 0; back < MIN(count, MAX_FRAMES); back++) {
        frame_sizes listed;
        if (!seek_table_read(table, file, first + count - 1 - back, &listed))
            return error_system(error, file->name, "read");
        if (!check_frame(self, back, listed, table, error))
            return false;
    }
    return true;
}
