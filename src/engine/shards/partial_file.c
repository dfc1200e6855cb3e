#include "engine/shards/partial_file.h"

#include <stdlib.h>

#include "core/base/number.h"
#include "core/base/xxhash.h"
#include "engine/sort/record_chunk.h"
#include "io/text/text_file.h"

#define PARTIAL_START "{\"name\":\"" PARTIAL_NAME "\""

enum { MAX_CHUNK_SIZE = 64 << 20, MIN_READ = 4 << 10, MAX_READ = 1 << 20 };

/* The end mark is a heading too. Its size is 0, and the number of records follows it. */
typedef struct {
    uint32_t size;
    uint32_t inverted_size; /* so that a damaged size is not trusted with memory */
    uint64_t checksum;
} chunk_heading;

static chunk_heading heading_of(size_t size, uint64_t checksum) {
    return (chunk_heading){htole32((uint32_t)size), htole32(~(uint32_t)size), htole64(checksum)};
}

/* Each checksum is the seed of the next, so no chunk can be lost, moved or taken from another file. */
static uint64_t add_to_checksum(partial_totals *totals, text bytes) {
    return totals->checksum = XXH3_64bits_withSeed(bytes.data, bytes.size, totals->checksum);
}

static void append_number(buffer *out, uint64_t number) {
    buffer_append(out, &(uint64_t){htole64(number)}, sizeof number);
}

bool partial_writer_open(partial_writer *self, const sink_plan *plan, tilesift_error *error) {
    self->name = path_is_standard(plan->path) ? "standard output" : plan->path;
    return sink_open(plan, &self->out, error) &&
           (!sink_is_terminal(self->out) ||
            error_argument(error, "a partial report is binary, and this is a terminal; name a file with -o"));
}

static bool write_chunk(partial_writer *self, tilesift_error *error) {
    bool written = sink_write(self->out, &self->chunk, error);
    self->chunk.size = 0;
    return written;
}

bool partial_writer_start(partial_writer *self, dom_value *identity, dom_value *report,
                          tilesift_error *error) {
    dom_value *header = dom_new_object();
    dom_put(&header, "name", dom_new_string(text_of(PARTIAL_NAME)));
    dom_put(&header, "format", dom_new_integer(PARTIAL_FORMAT));
    dom_put(&header, "shard", identity);
    dom_put(&header, "report", report);
    dom_finish_line(header, &self->chunk);
    append_number(&self->chunk, add_to_checksum(&self->totals, buffer_text(&self->chunk)));
    return write_chunk(self, error);
}

static bool end_chunk(partial_writer *self, tilesift_error *error) {
    if (self->chunk.size == 0 || self->chunk.failed)
        return buffer_check(&self->chunk, error);
    text records = text_from(buffer_text(&self->chunk), sizeof(chunk_heading));
    if (records.size > MAX_CHUNK_SIZE)
        return error_argument(error, "%s: a row is too long for a partial report; show fewer columns",
                              self->name);
    chunk_heading heading = heading_of(records.size, add_to_checksum(&self->totals, records));
    memcpy(self->chunk.data, &heading, sizeof heading);
    return write_chunk(self, error);
}

bool partial_writer_add(void *context, text key, text rows, tilesift_error *error) {
    partial_writer *self = context;
    if (self->chunk.size == 0)
        buffer_append(&self->chunk, &(chunk_heading){0}, sizeof(chunk_heading));
    record_chunk_append(&self->chunk, key, rows);
    self->totals.records++;
    return self->chunk.size < RECORD_CHUNK_SIZE ? buffer_check(&self->chunk, error) : end_chunk(self, error);
}

bool partial_writer_finish(partial_writer *self, tilesift_error *error) {
    if (!end_chunk(self, error))
        return false;
    chunk_heading mark = heading_of(0, self->totals.checksum);
    buffer_append(&self->chunk, &mark, sizeof mark);
    append_number(&self->chunk, self->totals.records);
    return write_chunk(self, error);
}

void partial_writer_close(partial_writer *self) {
    sink_close(self->out);
    buffer_free(&self->chunk);
}

bool partial_is_damaged(const char *name, tilesift_error *error) {
    return error_input(error, name, 0,
                       "the partial report is damaged; copy it again, or run its shard again");
}

static bool is_cut_short(const partial_reader *self, tilesift_error *error) {
    return error_input(error, self->input.file.name, 0,
                       "the partial report is cut short; copy it again, or run its shard again");
}

static text unused_bytes(const partial_reader *self) {
    return text_from(buffer_text(&self->bytes), self->used);
}

/* Reads until that many bytes are at hand, or the file ends. */
static bool read_ahead(partial_reader *self, size_t size, tilesift_error *error) {
    while (unused_bytes(self).size < size && !self->has_ended) {
        if (self->used > 0)
            buffer_consume(&self->bytes, self->used);
        self->used = 0;
        size_t step = MIN(MAX(size - self->bytes.size, MIN_READ), MAX_READ);
        if (!decompressor_fill(&self->input.decoder, &self->bytes, step, &self->has_ended, error))
            return decompressor_locate_error(error, self->input.file.name, 0);
    }
    return true;
}

static bool take(partial_reader *self, size_t size, text *taken, tilesift_error *error) {
    if (!read_ahead(self, size, error))
        return false;
    *taken = text_first(unused_bytes(self), size);
    self->used += taken->size;
    return taken->size == size || is_cut_short(self, error);
}

static bool expect_number(partial_reader *self, uint64_t wanted, tilesift_error *error) {
    text stored;
    return take(self, sizeof wanted, &stored, error) &&
           (memcmp(stored.data, &(uint64_t){htole64(wanted)}, sizeof wanted) == 0 ||
            partial_is_damaged(self->input.file.name, error));
}

bool partial_reader_open(const char *path, const monitor *watcher, partial_reader **opened, bool *is_partial,
                         tilesift_error *error) {
    partial_reader *self = *opened = calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error);
    if (!decoded_file_open(&self->input, path, watcher, error) ||
        !read_ahead(self, strlen(PARTIAL_START), error))
        return false;
    *is_partial = text_starts_with(unused_bytes(self), PARTIAL_START);
    return true;
}

bool partial_reader_start(partial_reader *self, dom_value **header, tilesift_error *error) {
    const char *name = self->input.file.name;
    const char *line_end = NULL;
    while ((line_end = memchr(self->bytes.data, '\n', self->bytes.size)) == NULL) {
        if (self->has_ended)
            return is_cut_short(self, error);
        if (self->bytes.size >= TEXT_FILE_LIMIT)
            return partial_is_damaged(name, error);
        if (!read_ahead(self, 2 * self->bytes.size, error))
            return false;
    }
    text line = text_between(self->bytes.data, line_end + 1);
    self->used = line.size;
    if (!dom_parse(line, name, header, error))
        return error->status == TILESIFT_BAD_INPUT && partial_is_damaged(name, error);
    /* A later format may have another checksum, so its number comes first. */
    return dom_check_format(*header, PARTIAL_FORMAT, "partial report", name, error) &&
           expect_number(self, add_to_checksum(&self->totals, line), error);
}

static bool check_end(partial_reader *self, tilesift_error *error) {
    return expect_number(self, self->totals.records, error) && read_ahead(self, 1, error) &&
           (unused_bytes(self).size == 0 ||
            error_input(error, self->input.file.name, 0,
                        "there is more after the end of the partial report; give `merge` each shard's file "
                        "as it was written"));
}

bool partial_reader_next(partial_reader *self, text *records, tilesift_error *error) {
    const char *name = self->input.file.name;
    chunk_heading heading;
    if (!take(self, sizeof heading, records, error))
        return false;
    memcpy(&heading, records->data, sizeof heading);
    size_t size = le32toh(heading.size);
    if (heading.size != ~heading.inverted_size || size > MAX_CHUNK_SIZE)
        return partial_is_damaged(name, error);
    if (!take(self, size, records, error))
        return false;
    if (le64toh(heading.checksum) !=
        (size > 0 ? add_to_checksum(&self->totals, *records) : self->totals.checksum))
        return partial_is_damaged(name, error);
    text rest = *records;
    for (text key, rows; record_chunk_take(&rest, &key, &rows);)
        self->totals.records++;
    return size == 0 ? check_end(self, error) : rest.size == 0 || partial_is_damaged(name, error);
}

void partial_reader_close(partial_reader *self) {
    if (self == NULL)
        return;
    decoded_file_close(&self->input);
    buffer_free(&self->bytes);
    free(self);
}
