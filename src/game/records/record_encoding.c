#include "game/records/record_encoding.h"

#include <stdio.h>

#include "core/base/utf8.h"
#include "game/records/gcg.h"
#include "io/files/binary.h"
#include "io/text/encoding.h"
#include "io/text/text_file.h"

/* Shows the first line of `sample` as the encoding would have it. */
static void offer(const char *encoding, text sample, tilesift_error *error) {
    buffer decoded = {0};
    tilesift_error unavailable;
    text line = text_of("");
    if (text_file_transcode(sample, encoding, &decoded, &unavailable)) {
        text rest = buffer_text(&decoded);
        text_next_line(&rest, &line);
        error_append_line(error, "  --encoding %s  # %.*s", encoding, TEXT_SHOWN(line));
    }
    buffer_free(&decoded);
}

static bool check_used_text(text used, const char *file, uint64_t line, tilesift_error *error) {
    static const char *const usual[] = {"Windows-1252", "Windows-1250", "Windows-1251", "ISO-8859-2"};
    if (text_is_utf8(used))
        return true;
    error_input(error, file, line,
                "'%.*s' is not UTF-8; what is the record's encoding? Add one of these:", TEXT_SHOWN(used));
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        offer(usual[i], used, error);
    return false;
}

/* The line number is that of the first fault, whether in a pragma or in an event. */
static bool check_names_and_moves(text content, const char *file, tilesift_error *error) {
    gcg_reader events = {.rest = content};
    gcg_event event;
    text move = text_of("");
    tilesift_error left_for_the_replay;
    while (text_is_utf8(move) && gcg_next(&events, &event, &left_for_the_replay) == GCG_EVENT)
        move = text_between(event.nickname.data, text_end(event.action));
    gcg_reader pragmas = {.rest = text_between(content.data, events.rest.data)};
    for (gcg_pragma pragma; gcg_next_pragma(&pragmas, &pragma);)
        if ((text_starts_with(pragma.name, "player") || text_starts_with(pragma.name, "rack")) &&
            !check_used_text(pragma.value, file, pragmas.line, error))
            return false;
    return check_used_text(move, file, events.line, error);
}

/* Leaves `out` alone if the record states no encoding. */
static bool transcode_as_stated(text stored, const char *file, buffer *out, tilesift_error *error) {
    gcg_reader reader = {.rest = stored};
    for (gcg_pragma pragma; gcg_next_pragma(&reader, &pragma);) {
        if (!text_equals_ignore_case(pragma.name, "character-encoding") || pragma.value.size == 0)
            continue;
        char name[128];
        (void)snprintf(name, sizeof name, "%.*s", TEXT_SHOWN(pragma.value));
        if (text_file_transcode(stored, name, out, error))
            return true;
        return error->status == TILESIFT_BAD_ARGUMENT &&
               error_input(error, file, reader.line,
                           "unknown encoding '%s'; give --encoding with a name that `iconv -l` lists", name);
    }
    return true;
}

bool record_decode(text stored, const char *file, const char *encoding, buffer *out, tilesift_error *error) {
    if (!binary_refuse_known(stored, file, error) || !text_file_transcode(stored, encoding, out, error))
        return false;
    /* In UTF-16, no pragma is found among the stored bytes. */
    if (encoding == NULL && !text_starts_with(stored, UTF8_BOM) &&
        !transcode_as_stated(stored, file, out, error))
        return false;
    text content = buffer_text(out);
    const char *likely = encoding_suggested_by_nuls(content);
    if (likely != NULL) {
        error_input(error, file, 1, ENCODING_HAS_NULS ". Add this:");
        offer(likely, stored, error);
        return false;
    }
    return binary_refuse_unknown(content, file, error) &&
           (encoding != NULL || text_is_utf8(content) || check_names_and_moves(content, file, error));
}
