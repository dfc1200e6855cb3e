#include "io/text/encoding.h"

#include <errno.h>
#include <strings.h>

#include "core/base/utf8.h"
#include "core/base/utf8_check.h"

static bool open_converter(iconv_t *converter, const char *name) {
    *converter = iconv_open("UTF-8", name);
    return (intptr_t)*converter != -1;
}

static const char *encoding_by_mark(text head) {
    static const struct {
        text mark;
        const char *name;
    } marks[] = {
        {{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
        {{"\0\0\xFE\xFF", 4}, "UTF-32BE"},
        {{"\xFF\xFE", 2}, "UTF-16LE"},
        {{"\xFE\xFF", 2}, "UTF-16BE"},
    };
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (text_equals(text_first(head, marks[i].mark.size), marks[i].mark))
            return marks[i].name;
    return NULL;
}

const char *encoding_suggested_by_nuls(text head) {
    size_t nuls[2] = {0, 0};
    head = text_first(head, 4096);
    for (size_t i = 0; i < head.size; i++)
        nuls[i % 2] += head.data[i] == '\0';
    size_t high = nuls[1] > 0;
    if (nuls[1 - high] > 0 || nuls[high] < 2 || 4 * nuls[high] <= head.size)
        return NULL;
    return high == 1 ? "UTF-16LE" : "UTF-16BE";
}

bool encoding_check_no_nuls(text head, const char *file, tilesift_error *error) {
    const char *likely = encoding_suggested_by_nuls(head);
    return likely == NULL ||
           error_input(error, file, 1, ENCODING_HAS_NULS "; convert it with " ICONV_COMMAND, likely);
}

static size_t unit_of(const char *name) {
    if (strncasecmp(name, "UTF", 3) != 0 && strncasecmp(name, "UCS", 3) != 0)
        return 1;
    return strstr(name, "32") || strchr(name, '4') ? 4 : strstr(name, "16") || strchr(name, '2') ? 2 : 1;
}

bool transcoder_open(transcoder *self, const char *requested, text head, tilesift_error *error) {
    transcoder_close(self);
    const char *name = requested != NULL ? requested : encoding_by_mark(head);
    if (name == NULL || text_is_among(text_of(name), "UTF-8|UTF8"))
        return true;
    /* iconv takes an empty name for the locale's encoding, which would make the output depend on it. */
    errno = EINVAL;
    if (*name == '\0' || !open_converter(&self->converter, name))
        return errno == EINVAL
                   ? error_argument(error, "unknown encoding '%s'; `iconv -l` lists the names", name)
                   : error_memory(error);
    self->active = true;
    self->unit = unit_of(name);
    return true;
}

void transcoder_close(transcoder *self) {
    if (self->active)
        iconv_close(self->converter);
    buffer_free(&self->pending);
    self->active = false;
}

/* Returns 0 or the errno. A NULL `from` writes what the converter holds back. */
static int convert_some(transcoder *self, char **from, size_t *left, buffer *out) {
    enum { SPARE = 64 };
    size_t room = 2 * *left + SPARE;
    if (!buffer_reserve(out, room))
        return ENOMEM;
    char *to = buffer_end(out);
    int fault = iconv(self->converter, from, left, &to, &room) == (size_t)-1 ? errno : 0;
    out->size = (size_t)(to - out->data);
    return fault;
}

void transcoder_convert(transcoder *self, text piece, bool last, buffer *out) {
    if (!self->active) {
        buffer_append_text(out, piece);
        return;
    }
    buffer_append_text(&self->pending, piece);
    out->failed |= self->pending.failed;
    char *from = self->pending.data;
    size_t left = self->pending.size;
    while (left > 0 && !out->failed) {
        int fault = convert_some(self, &from, &left, out);
        if (fault == EINVAL && !last)
            break;
        if (fault == EINVAL || fault == EILSEQ) {
            size_t step = fault == EINVAL || left < self->unit ? left : self->unit;
            buffer_append_character(out, UTF8_REPLACEMENT);
            from += step;
            left -= step;
        }
    }
    buffer_consume(&self->pending, self->pending.size - left);
    if (last)
        convert_some(self, NULL, &left, out);
}
