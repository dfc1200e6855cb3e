#include "reader/walk/hunspell_affixes.h"

#include <stdio.h>

#include "core/base/utf8.h"

/* SET comes before the rules, under a licence at most. */
enum { SEARCHED_SIZE = 1 << 20 };

static void find_declaration(text rest, char encoding[ENCODING_NAME_CAPACITY]) {
    for (text line, word; text_next_line(&rest, &line);) {
        line = text_trim(line);
        if (text_next_word(&line, &word) && text_equals(word, text_of("SET")) &&
            text_next_word(&line, &word)) {
            /* iconv has other names for these two. */
            word = text_equals(word, text_of("TIS620-2533")) ? text_of("TIS-620") : word;
            word = text_from(word, text_starts_with(word, "microsoft-") ? strlen("microsoft-") : 0);
            (void)snprintf(encoding, ENCODING_NAME_CAPACITY, "%.*s", TEXT_SHOWN(word));
            return;
        }
    }
}

/* A file that is not there, or a pipe, declares nothing. */
static bool read_declaration(const char *path, const char *glob, const monitor *watcher,
                             char encoding[ENCODING_NAME_CAPACITY], tilesift_error *error) {
    uint64_t size = 0;
    if (path_is_standard(path) || !input_check(path, &size, error) || size == 0)
        return true;
    list_source source;
    chunk head = {0};
    list_chunk_info step;
    bool read = list_source_open(&source, &(prefetch_plan){&path, 1, SEARCHED_SIZE, watcher, 0, 0},
                                 (archive_choice){.member = glob}, error) &&
                list_source_next(&source, &head, &step, error);
    if (read)
        find_declaration(chunk_text(&head), encoding);
    buffer_free(&head.bytes);
    list_source_close(&source);
    return read || (glob != NULL && error->status == TILESIFT_BAD_INPUT) ||
           decompressor_locate_error(error, path, 0);
}

bool hunspell_find_encoding(const char *path, const char *member, const monitor *watcher,
                            char encoding[ENCODING_NAME_CAPACITY], tilesift_error *error) {
    const char *name = member != NULL ? member : path;
    encoding[0] = '\0';
    if (!path_is_named(name, ".dic"))
        return true;
    text stem = path_without_compression(name, path_compression(name));
    buffer beside = {0};
    for (const char *at = name; at < text_end(stem) - strlen("dic"); at++)
        buffer_printf(&beside, "%s%c", member != NULL && strchr("*?[\\", *at) != NULL ? "\\" : "", *at);
    buffer_append_string(&beside, ascii_is_lower(stem.data[stem.size - 1]) ? "aff" : "AFF");
    bool read = true;
    /* It may be compressed as the dictionary is. */
    for (int tries = *text_end(stem) != '\0' ? 2 : 1; read && tries > 0 && encoding[0] == '\0'; tries--) {
        const char *affixes = buffer_string(&beside);
        read = buffer_check(&beside, error) &&
               read_declaration(member != NULL ? path : affixes, member != NULL ? affixes : NULL, watcher,
                                encoding, error);
        buffer_append_string(&beside, text_end(stem));
    }
    buffer_free(&beside);
    return read;
}
