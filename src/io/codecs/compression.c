#include "io/codecs/compression.h"

#include "core/base/number.h"

#ifdef TILESIFT_WITH_ISAL
#define GZIP_DECODER isal_decoder
#else
#define GZIP_DECODER zlib_decoder
#endif

const compression_format compression_formats[COMPRESSION_COUNT] = {
    [COMPRESSION_NONE] = {.name = "plain"},
    /* The second magic number is a skippable frame's. */
    [COMPRESSION_ZSTD] = {.name = "zstd",
                          .extension = ".zst",
                          .magics = {{{"\x28\xB5\x2F\xFD", 4}, 0}, {{"\x50\x2A\x4D\x18", 4}, 1}},
                          .decoder = &zstd_decoder},
    /* Tapes and some archivers pad a file with zeros. */
    [COMPRESSION_GZIP] = {.name = "gzip",
                          .extension = ".gz",
                          .magics = {{{"\x1F\x8B", 2}, 0}},
                          .decoder = &GZIP_DECODER,
                          .allows_zero_padding = true},
    [COMPRESSION_XZ] = {.name = "xz", .extension = ".xz", .magics = {{{"\3757zXZ\0", 6}, 0}}},
    /* Text could start with BZh, so the mark of the first block, or of the end, counts too. */
    [COMPRESSION_BZIP2] = {.name = "bzip2",
                           .extension = ".bz2",
                           .magics = {{{"BZh01AY&SY", 10}, 4}, {{"BZh0\x17rE8P\x90", 10}, 4}}},
    [COMPRESSION_LZ4] = {.name = "lz4",
                         .extension = ".lz4",
                         .magics = {{{"\x04\x22\x4D\x18", 4}, 0}, {{"\x02\x21\x4C\x18", 4}, 0}}},
};

compression path_compression(const char *path) {
    for (compression each = COMPRESSION_NONE + 1; each < COMPRESSION_COUNT; each++)
        if (text_has_extension(text_of(path), compression_formats[each].extension))
            return each;
    return COMPRESSION_NONE;
}

compression output_compression(const char *path) {
    compression named = path_compression(path);
    return compression_formats[named].decoder != NULL ? named : COMPRESSION_NONE;
}

text path_without_compression(const char *path, compression named) {
    return named == COMPRESSION_NONE ? text_of(path) : text_between(path, strrchr(path, '.'));
}

static bool agrees_as_far_as_both_go(text start, const magic_number *magic) {
    for (size_t i = 0; i < MIN(start.size, magic->bytes.size); i++) {
        unsigned free_bits = i + 1 == magic->free_at ? 0x0F : 0;
        if (((uint8_t)start.data[i] & ~free_bits) != (uint8_t)magic->bytes.data[i])
            return false;
    }
    return magic->bytes.size > 0;
}

/* Returns false if `start` is too short to tell. */
static bool match_magic(text start, compression *found) {
    *found = COMPRESSION_NONE;
    for (compression each = COMPRESSION_NONE + 1; each < COMPRESSION_COUNT; each++) {
        const magic_number *magics = compression_formats[each].magics;
        for (size_t i = 0; i < COMPRESSION_MAX_MAGICS; i++) {
            if (agrees_as_far_as_both_go(start, &magics[i])) {
                *found = each;
                return start.size >= magics[i].bytes.size;
            }
        }
    }
    return true;
}

/* Reads no further than it must, since a person may be typing. */
bool compression_detect(input_file *file, tilesift_error *error) {
    if (file->compression != NULL)
        return true;
    compression found = COMPRESSION_NONE;
    text start = {"", 0};
    while (!match_magic(start, &found)) {
        size_t before = start.size;
        if (!input_file_extend_start(file, &start, error))
            return false;
        if (start.size == before) {
            /* If the name promises compression, the file is empty or cut, which decoding will report. */
            found = path_compression(file->name);
            break;
        }
    }
    /* The index that starts a word graph can equal gzip's magic number, but 8, for deflate, never follows. */
    if (found == COMPRESSION_GZIP && text_has_extension(text_of(file->name), ".kwg")) {
        if (start.size == 2 && !input_file_extend_start(file, &start, error))
            return false;
        found = text_starts_with(start, "\x1F\x8B\x08") ? found : COMPRESSION_NONE;
    }
    file->compression = &compression_formats[found];
    return true;
}

void compression_describe_libraries(buffer *out) {
    for (compression each = COMPRESSION_NONE + 1; each < COMPRESSION_COUNT; each++) {
        if (compression_formats[each].decoder == NULL)
            continue;
        buffer_append_string(out, each > COMPRESSION_NONE + 1 ? ", " : "");
        compression_formats[each].decoder->describe_library(out);
    }
}
