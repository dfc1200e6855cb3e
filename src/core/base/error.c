#include "core/base/error.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/base/text.h"
#include "core/base/utf8.h"

enum { CODE_POINT_SIZE = sizeof "<U+202E>" - 1 };

/* These are invisible, and reorder the text around them. */
static const uint16_t bidirectional_controls[] = {0x061C, 0x200E, 0x200F, 0x202A, 0x202B, 0x202C,
                                                  0x202D, 0x202E, 0x2066, 0x2067, 0x2068, 0x2069};

static size_t show_character(int32_t character, char shown[CODE_POINT_SIZE + 1]) {
    for (size_t i = 0; character >= bidirectional_controls[0] && i < COUNT_OF(bidirectional_controls); i++)
        if (character == bidirectional_controls[i])
            return (size_t)snprintf(shown, CODE_POINT_SIZE + 1, "<U+%04X>",
                                    (unsigned)bidirectional_controls[i]);
    return utf8_encode(utf8_sanitise(character), shown);
}

void message_format(char *message, size_t capacity, const char *format, va_list arguments) {
    char raw[sizeof(tilesift_error)];
    if (vsnprintf(raw, sizeof raw, format, arguments) < 0)
        raw[0] = '\0';
    size_t used = 0;
    for (const char *at = raw, *end = raw + strlen(raw); at < end && used + CODE_POINT_SIZE < capacity;)
        used += show_character(utf8_next(&at, end), message + used);
    message[used] = '\0';
}

void message_restore_controls(char *pasted) {
    for (size_t i = 0; i < COUNT_OF(bidirectional_controls); i++) {
        char shown[CODE_POINT_SIZE + 1];
        show_character(bidirectional_controls[i], shown);
        for (char *at = pasted; (at = strstr(at, shown)) != NULL;) {
            const char *rest = at + CODE_POINT_SIZE;
            at += utf8_encode(bidirectional_controls[i], at);
            memmove(at, rest, strlen(rest) + 1);
        }
    }
}

void error_fill(tilesift_error *error, tilesift_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    message_format(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
}

void error_append_line(tilesift_error *error, const char *format, ...) {
    char line[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    message_format(line, sizeof line, format, arguments);
    va_end(arguments);
    size_t used = strlen(error->message);
    size_t size = strlen(line) + 1;
    if (used + size + CODE_POINT_SIZE >= sizeof error->message)
        return;
    error->message[used] = '\n';
    memcpy(error->message + used + 1, line, size);
}

void error_locate(tilesift_error *error, const char *file, uint64_t line) {
    /* The end of a very long path says more than its start, and leaves room for the cause. */
    enum { MAX_PATH_SHOWN = 500 };
    size_t size = strlen(file);
    const char *cut = size > MAX_PATH_SHOWN ? "..." : "";
    file += size > MAX_PATH_SHOWN ? size - MAX_PATH_SHOWN : 0;
    char lines[sizeof error->message];
    memcpy(lines, error->message, strlen(error->message) + 1);
    char *rest = lines;
    const char *cause = strsep(&rest, "\n");
    if (line > 0)
        error_fill(error, error->status, "%s%s:%" PRIu64 ": %s", cut, file, line, cause);
    else
        error_fill(error, error->status, "%s%s: %s", cut, file, cause);
    while (rest != NULL)
        error_append_line(error, "%s", strsep(&rest, "\n"));
}

static const char *remedy_for(int number) {
    switch (number) {
    case ENOENT:
    case ENOTDIR:
        return "; check the path";
    case EISDIR:
        return "; name a file";
    case EACCES:
        return "; check the permissions";
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
        return "; free some space, or write a compressed .zst file";
    default:
        return "";
    }
}

void error_fill_from_errno(tilesift_error *error, const char *file, const char *action) {
    int number = errno;
    tilesift_status status = number == EPIPE    ? TILESIFT_OUTPUT_CLOSED
                             : number == ENOMEM ? TILESIFT_NO_MEMORY
                                                : TILESIFT_SYSTEM_ERROR;
    error_fill(error, status, "cannot %s: %s%s", action, strerror(number), remedy_for(number));
    error_locate(error, file, 0);
}
