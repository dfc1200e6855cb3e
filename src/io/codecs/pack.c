/* Rewriting a list as independent zstd frames, with a seek table. */
#include <stdlib.h>

#include "core/parallel/threads.h"
#include "io/codecs/compressor.h"
#include "io/codecs/decompressor.h"
#include "io/codecs/jobs.h"
#include "io/codecs/seek_table.h"
#include "io/files/binary.h"
#include "io/tables/record.h"
#include "tilesift/batch.h"

enum { FRAME_SIZE = 1 << 20 };

typedef struct {
    buffer lines;
    uint64_t read_until;
    bool is_first;
} pack_job;

typedef struct {
    monitor monitor;
    decoded_file input;
    buffer carried;
    bool started;
    compressor *compressors;
    buffer frames; /* frame_sizes */
} packer;

/* A frame with no line end, as in one long line of JSON, is cut where it is full. */
static size_t whole_lines(text bytes) {
    size_t size = records_whole_size(bytes, 0);
    /* In little-endian UTF-16, a zero is the rest of the line end. */
    size += size % 2 == 1 && size < bytes.size && bytes.data[size] == '\0';
    return size > 0 ? size : bytes.size;
}

static bool read_frame(void *context, void *described, bool *last, tilesift_error *error) {
    packer *self = context;
    pack_job *job = described;
    job->lines.size = 0;
    buffer_append_text(&job->lines, buffer_text(&self->carried));
    if (!decompressor_fill(&self->input.decoder, &job->lines, FRAME_SIZE - self->carried.size, last, error))
        return decompressor_locate_error(error, self->input.file.name, 0);
    text all = buffer_text(&job->lines);
    if (!self->started && !binary_refuse_known(all, self->input.file.name, error))
        return false;
    job->is_first = !self->started;
    self->started = true;
    job->lines.size = *last ? all.size : whole_lines(all);
    job->read_until = decompressor_position(&self->input.decoder);
    self->carried.size = 0;
    buffer_append_text(&self->carried, text_from(all, job->lines.size));
    return buffer_check(&self->carried, error);
}

static bool compress_frame(void *context, void *described, unsigned worker, buffer *out,
                           tilesift_error *error) {
    const packer *self = context;
    const pack_job *job = described;
    /* Only an empty list gets an empty frame. */
    return (job->lines.size == 0 && !job->is_first) ||
           compressor_zstd_frame(&self->compressors[worker], buffer_text(&job->lines), out, error);
}

static bool record_frame(void *context, void *described, const sink_block *written, tilesift_error *error) {
    packer *self = context;
    const pack_job *job = described;
    if (written->bytes.size > 0)
        buffer_append(&self->frames,
                      &(frame_sizes){(uint32_t)written->bytes.size, (uint32_t)job->lines.size, 0},
                      sizeof(frame_sizes));
    monitor_progress(&self->monitor, job->read_until, self->input.file.size);
    return buffer_check(&self->frames, error);
}

static void release_job(void *described) {
    buffer_free(&((pack_job *)described)->lines);
}

static bool pack(packer *self, const char *output, tilesift_error *error) {
    unsigned threads = threads_choose(self->monitor.options.threads);
    self->compressors = calloc(threads, sizeof *self->compressors);
    if (self->compressors == NULL)
        return error_memory(error);
    job_plan plan = {self,        sizeof(pack_job), read_frame,     compress_frame, record_frame,
                     release_job, threads,          &self->monitor, false};
    sink *out = NULL;
    buffer mark = {0};
    buffer table = {0};
    pack_mark_write(&mark);
    buffer_append(&self->frames, &(frame_sizes){.stored = (uint32_t)mark.size}, sizeof(frame_sizes));
    bool done = sink_open(&(sink_plan){output, OUTPUT_AS_IS, threads, &self->monitor}, &out, error) &&
                sink_write(out, &mark, error) && jobs_write(&plan, out, error);
    seek_table_write(BUFFER_ITEMS(frame_sizes, &self->frames), BUFFER_COUNT(frame_sizes, &self->frames),
                     &table);
    done = done && sink_write(out, &table, error) && sink_commit(out, error);
    buffer_free(&mark);
    buffer_free(&table);
    sink_close(out);
    for (unsigned i = 0; i < threads; i++)
        compressor_free(&self->compressors[i]);
    free(self->compressors);
    return done;
}

tilesift_status tilesift_pack(const char *list, const char *output, const tilesift_run_options *run,
                              tilesift_error *error) {
    packer self = {0};
    bool done = (output == NULL || path_compression(output) != COMPRESSION_GZIP ||
                 error_argument(error, "%s: a packed list is zstd; name it .zst", output)) &&
                monitor_init(&self.monitor, run, error) && output_check_not_input(output, list, error) &&
                decoded_file_open(&self.input, list, &self.monitor, error) && pack(&self, output, error);
    buffer_free(&self.frames);
    buffer_free(&self.carried);
    decoded_file_close(&self.input);
    return error_status(done, error);
}
