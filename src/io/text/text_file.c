#include "io/text/text_file.h"

#include <sys/stat.h>

#include "core/base/names.h"
#include "core/base/utf8.h"
#include "io/codecs/decompressor.h"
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

bool text_file_read_bytes(const char *path, size_t limit, buffer *out, tilesift_error *error) {
    enum { STEP = 16 << 10 };
    monitor silent = {0};
    decoded_file input;
    if (!decoded_file_open(&input, path, &silent, error))
        return false;
    bool read = true;
    for (bool ended = false; read && !ended;) {
        read = decompressor_fill(&input.decoder, out, STEP, &ended, error);
        if (read && out->size > limit)
            read = error_set(error, TILESIFT_BAD_INPUT,
                             "the file is over %zu MiB; check that it is the right one", limit >> 20);
    }
    read = read || decompressor_locate_error(error, input.file.name, 0);
    decoded_file_close(&input);
    return read;
}

static bool append_as_utf8(text rest, text letters, buffer *out, tilesift_error *error) {
    code_page fallback = {0};
    if (text_starts_with(rest, UTF8_BOM))
        rest = text_from(rest, strlen(UTF8_BOM));
    rest.size -= text_ends_with(rest, "\x1A");
    for (text line; text_next_line(&rest, &line);) {
        line = text_between(line.data, rest.data);
        if (text_is_utf8(line))
            buffer_append_text(out, line);
        else if (fallback.name != NULL ||
                 code_page_choose(&fallback, letters, text_between(line.data, text_end(rest)), error))
            code_page_decode(&fallback, line, out);
        else
            return false;
    }
    return buffer_check(out, error);
}

bool text_file_decode(text stored, const char *file, text letters, buffer *out, tilesift_error *error) {
    buffer converted = {0};
    transcoder converter = {0};
    bool read = binary_refuse_known(stored, file, error) && transcoder_open(&converter, NULL, stored, error);
    if (read)
        transcoder_convert(&converter, stored, true, &converted);
    read = read && buffer_check(&converted, error) &&
           binary_refuse_unknown(buffer_text(&converted), file, error) &&
           append_as_utf8(buffer_text(&converted), letters, out, error);
    transcoder_close(&converter);
    buffer_free(&converted);
    return read;
}

bool text_file_read(const char *path, text letters, buffer *out, tilesift_error *error) {
    buffer stored = {0};
    bool read = text_file_read_bytes(path, TEXT_FILE_LIMIT, &stored, error) &&
                text_file_decode(buffer_text(&stored), input_name(path), letters, out, error);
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
    return text_file_looks_like_path(name) && text_file_read(name, text_of(""), out, error);
}
