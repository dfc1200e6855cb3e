#include "io/text/text_file.h"

#include <sys/stat.h>

#include "core/base/names.h"
#include "core/base/utf8.h"
#include "io/files/binary.h"
#include "io/text/encoding.h"

bool text_file_check_format(text content, const char *file, tilesift_error *error) {
    static const char mark[] = "# tilesift format ";
    text number = {"", 0};
    if (!text_starts_with(content, mark))
        return true;
    content = text_from(content, strlen(mark));
    text_next_token(&content, " \t\r\n,;", &number);
    return text_equals_ignore_case(number, "1") ||
           error_input(error, file, 1, "this file has format %.*s, from a later release; upgrade tilesift",
                       TEXT_SHOWN(number));
}

bool text_file_read_rest(decoded_file *input, bool has_ended, size_t limit, buffer *out,
                         tilesift_error *error) {
    enum { STEP = 16 << 10 };
    bool read = true;
    while (read && !has_ended) {
        read = decompressor_fill(&input->decoder, out, STEP, &has_ended, error);
        if (read && out->size > limit)
            read = error_set(error, TILESIFT_BAD_INPUT,
                             "the file is over %zu MiB; check that it is the right one", limit >> 20);
    }
    return read || decompressor_locate_error(error, input->file.name, 0);
}

bool text_file_read_bytes(const char *path, size_t limit, buffer *out, tilesift_error *error) {
    monitor silent = {0};
    decoded_file input;
    if (!decoded_file_open(&input, path, &silent, error))
        return false;
    bool read = text_file_read_rest(&input, false, limit, out, error);
    decoded_file_close(&input);
    return read;
}

static text without_utf8_mark(text content) {
    return text_from(content, text_starts_with(content, UTF8_BOM) ? strlen(UTF8_BOM) : 0);
}

bool text_file_transcode(text stored, const char *encoding, buffer *out, tilesift_error *error) {
    transcoder converter = {0};
    if (!transcoder_open(&converter, encoding, stored, error))
        return false;
    out->size = 0;
    transcoder_convert(&converter, without_utf8_mark(stored), true, out);
    transcoder_close(&converter);
    buffer_consume(out, out->size - without_utf8_mark(buffer_text(out)).size);
    out->size -= text_ends_with(buffer_text(out), "\x1A");
    return buffer_check(out, error);
}

bool text_file_decode(text stored, const char *file, buffer *out, tilesift_error *error) {
    return binary_refuse_known(stored, file, error) && text_file_transcode(stored, NULL, out, error) &&
           encoding_check_no_nuls(buffer_text(out), file, error) &&
           binary_refuse_unknown(buffer_text(out), file, error);
}

bool text_file_read(const char *path, buffer *out, tilesift_error *error) {
    buffer stored = {0};
    bool read = text_file_read_bytes(path, TEXT_FILE_LIMIT, &stored, error) &&
                text_file_decode(buffer_text(&stored), input_name(path), out, error);
    buffer_free(&stored);
    return read;
}

bool text_file_looks_like_path(const char *name) {
    struct stat status;
    return strpbrk(name, "./") != NULL || path_is_standard(name) || stat(name, &status) == 0;
}

bool text_file_read_or_built_in(const char *name, const char *const *built_in_names,
                                const char *const *built_in_contents, const char *kind, buffer *out,
                                tilesift_error *error) {
    int index = 0;
    if (names_choose(built_in_names, text_of(name), kind, &index, error)) {
        buffer_append_string(out, built_in_contents[index]);
        return buffer_check(out, error);
    }
    return text_file_looks_like_path(name) && text_file_read(name, out, error);
}
