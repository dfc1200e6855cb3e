/* The table of compression formats, and telling which one a file has. */
#pragma once

#include "io/codecs/decoder.h"
#include "io/files/input_file.h"

/* The rows of the table. */
typedef enum {
    COMPRESSION_NONE,
    COMPRESSION_ZSTD,
    COMPRESSION_GZIP,
    COMPRESSION_XZ,
    COMPRESSION_BZIP2,
    COMPRESSION_LZ4,
    COMPRESSION_COUNT
} compression;

enum { COMPRESSION_MAX_MAGICS = 2 };

typedef struct {
    text bytes;      /* no longer than an input_file's `peeked` */
    uint8_t free_at; /* the byte whose low four bits may have any value, from 1; or 0 */
} magic_number;

typedef struct compression_format {
    const char *name;
    const char *extension;
    magic_number magics[COMPRESSION_MAX_MAGICS];
    const decoder *decoder;   /* NULL if libarchive reads it. Such a format is never written */
    bool allows_zero_padding; /* between members and after the last */
} compression_format;

extern const compression_format compression_formats[COMPRESSION_COUNT];

/* The compression that a name promises. */
compression path_compression(const char *path);
/* The same, among those that can be written. */
compression output_compression(const char *path);
/* The name before the extension of that compression. */
text path_without_compression(const char *path, compression named);

/* Sets file->compression from the first bytes, unless that is done already. */
bool compression_detect(input_file *file, tilesift_error *error);

/* Only after compression_detect. */
static inline bool file_has_compression(const input_file *file, compression wanted) {
    return file->compression == &compression_formats[wanted];
}

/* "libzstd 1.5.4, zlib 1.2.13, ISA-L 2.30.0" */
void compression_describe_libraries(buffer *out);

/* Whether the name ends in `extension`, before that of any compression. */
static inline bool path_is_named(const char *path, const char *extension) {
    return text_has_extension(path_without_compression(path, path_compression(path)), extension);
}
