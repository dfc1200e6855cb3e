/* For zstd, each block is a checksummed frame. For gzip, the blocks are byte-aligned stretches of a single
 * member, since some readers stop after the first. */
#include "io/codecs/sink.h"

#include <stdlib.h>
#include <unistd.h>

#include "core/base/number.h"
#include "io/codecs/compression.h"
#include "io/codecs/compressor.h"

struct sink {
    output_file file; /* unless there is a function */
    sink_function take;
    void *context;
    compression compression;
    char first_byte; /* or 0 */
    bool started;
    uint32_t checksum;
    uint64_t size;
    unsigned threads; /* the workers, and last the writer */
    compressor compressors[];
};

bool sink_open(const sink_plan *plan, sink **opened, tilesift_error *error) {
    *opened = NULL;
    if (plan->path == NULL)
        return error_argument(error, "no output was named; give a path, or - for standard output");
    unsigned threads = MAX(plan->threads, 1) + 1;
    sink *self = *opened = calloc(1, sizeof *self + threads * sizeof(compressor));
    if (self == NULL)
        return error_memory(error);
    self->threads = threads;
    self->compression = plan->flags & OUTPUT_AS_IS ? COMPRESSION_NONE : output_compression(plan->path);
    return output_file_open(&self->file, plan->path, plan->flags, plan->monitor, error);
}

bool sink_open_to_function(sink_function take, void *context, sink **opened, tilesift_error *error) {
    if ((*opened = malloc(sizeof **opened)) == NULL)
        return error_memory(error);
    **opened = (sink){.take = take, .context = context, .compression = COMPRESSION_NONE};
    return true;
}

void sink_close(sink *self) {
    if (self == NULL)
        return;
    if (self->take == NULL)
        output_file_close(&self->file);
    for (unsigned i = 0; i < self->threads; i++)
        compressor_free(&self->compressors[i]);
    free(self);
}

void sink_replace_first_byte(sink *self, char byte) {
    self->first_byte = byte;
}

bool sink_is_empty(const sink *self) {
    return self->size == 0;
}

bool sink_is_terminal(const sink *self) {
    return self->take == NULL && isatty(self->file.descriptor);
}

bool sink_compresses(const sink *self) {
    return self->compression != COMPRESSION_NONE;
}

bool sink_compress(sink *self, unsigned worker, sink_block *block, tilesift_error *error) {
    compressor *own = &self->compressors[worker];
    block->compressed.size = block->checksum = 0;
    if (!buffer_check(&block->bytes, error))
        return false;
    for (text rest = buffer_text(&block->bytes); sink_compresses(self) && rest.size > 0;) {
        text frame = text_first(rest, block->frame_size > 0 ? block->frame_size : rest.size);
        uint32_t checksum = 0;
        if (self->compression == COMPRESSION_ZSTD
                ? !compressor_zstd_frame(own, frame, &block->compressed, error)
                : !compressor_deflate(own, frame, &block->compressed, &checksum, error))
            return false;
        block->checksum = gzip_join_checksums(block->checksum, checksum, frame.size);
        rest = text_from(rest, frame.size);
    }
    return true;
}

static bool start_gzip(sink *self, tilesift_error *error) {
    return self->started || output_file_write(&self->file, GZIP_HEADER, error);
}

bool sink_put(sink *self, sink_block *block, tilesift_error *error) {
    if (self->take != NULL)
        return self->take(self->context, buffer_text(&block->bytes), error);
    if (self->first_byte != 0 && self->size == 0 && block->bytes.size > 0) {
        block->bytes.data[0] = self->first_byte;
        if (!sink_compress(self, self->threads - 1, block, error))
            return false;
    }
    if (self->compression == COMPRESSION_GZIP && block->bytes.size > 0) {
        if (!start_gzip(self, error))
            return false;
        self->checksum = gzip_join_checksums(self->checksum, block->checksum, block->bytes.size);
    }
    self->started |= block->bytes.size > 0;
    self->size += block->bytes.size;
    const buffer *bytes = self->compression == COMPRESSION_NONE ? &block->bytes : &block->compressed;
    return output_file_write(&self->file, buffer_text(bytes), error);
}

bool sink_write(sink *self, const buffer *bytes, tilesift_error *error) {
    sink_block block = {.bytes = *bytes};
    bool written = sink_compress(self, 0, &block, error) && sink_put(self, &block, error);
    buffer_free(&block.compressed);
    return written;
}

bool sink_commit(sink *self, tilesift_error *error) {
    buffer ending = {0};
    bool ready = true;
    if (self->compression == COMPRESSION_GZIP) {
        gzip_append_trailer(&ending, self->checksum, self->size);
        ready = buffer_check(&ending, error) && start_gzip(self, error);
    } else if (self->compression == COMPRESSION_ZSTD && !self->started) {
        ready = compressor_zstd_frame(&self->compressors[0], text_of(""), &ending, error);
    }
    ready = ready && (ending.size == 0 || output_file_write(&self->file, buffer_text(&ending), error));
    buffer_free(&ending);
    return ready && (self->take != NULL || output_file_commit(&self->file, error));
}

bool sink_save(const char *path, unsigned flags, const buffer *bytes, tilesift_error *error) {
    monitor silent = {0};
    sink *out = NULL;
    bool saved = sink_open(&(sink_plan){path, flags | OUTPUT_BRIEF, 1, &silent}, &out, error) &&
                 sink_write(out, bytes, error) && sink_commit(out, error);
    sink_close(out);
    return saved;
}
