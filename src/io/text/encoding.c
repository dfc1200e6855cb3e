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

bool encoding_is_utf8(const char *name) {
    return text_is_among(text_of(name), "UTF-8|UTF8");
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
    if (name == NULL || encoding_is_utf8(name))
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

static bool load_code_page(code_page *self, const char *name) {
    iconv_t converter;
    if (!open_converter(&converter, name))
        return false;
    self->name = name;
    for (size_t i = 0; i < COUNT_OF(self->upper_half); i++) {
        char byte = (char)(0x80 + i);
        char decoded[UTF8_MAX_BYTES];
        char *from = &byte;
        char *to = decoded;
        size_t left = 1;
        size_t room = sizeof decoded;
        const char *start = decoded;
        bool known = iconv(converter, &from, &left, &to, &room) != (size_t)-1 && to > decoded;
        self->upper_half[i] = known ? utf8_next(&start, to) : UTF8_REPLACEMENT;
    }
    iconv_close(converter);
    return true;
}

static bool can_write(const code_page *self, text letters) {
    for (const char *at = letters.data; at < text_end(letters);) {
        int32_t letter = utf8_next(&at, text_end(letters));
        bool found = letter < 0x80;
        for (size_t i = 0; i < COUNT_OF(self->upper_half); i++)
            found |= self->upper_half[i] == letter;
        if (!found)
            return false;
    }
    return true;
}

/* In the wrong code page, some letters come out as signs such as ² or £. */
static bool reads_as_words(const code_page *self, text sample) {
    for (size_t i = 0; i < sample.size; i++) {
        int32_t read =
            (uint8_t)sample.data[i] < 0x80 ? 'a' : self->upper_half[(uint8_t)sample.data[i] - 0x80];
        bool letter = read == 'a' || (read >= 0xC0 && read < 0x250 && read != 0xD7 && read != 0xF7) ||
                      (read >= 0x386 && read < 0x530);
        if (!letter && read != 0xA0 && read != 0xB7 && !(read >= 0x2010 && read < 0x2020))
            return false;
    }
    return true;
}

bool code_page_choose(code_page *self, text letters, text sample, tilesift_error *error) {
    static const char *const names[] = {"Windows-1252", "Windows-1250", "Windows-1251", "Windows-1254",
                                        "Windows-1253"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        bool loaded = load_code_page(self, names[i]);
        if (!loaded && errno != EINVAL)
            return error_memory(error);
        if (loaded && (letters.size > 0 ? can_write(self, letters) : reads_as_words(self, sample)))
            return true;
    }
    if (!load_code_page(self, names[0])) {
        /* A system without iconv's modules can still read UTF-8, and Latin-1 needs no table. */
        self->name = "ISO-8859-1";
        for (size_t i = 0; i < COUNT_OF(self->upper_half); i++)
            self->upper_half[i] = (int32_t)(0x80 + i);
    }
    return true;
}

void code_page_decode(const code_page *self, text bytes, buffer *out) {
    for (size_t i = 0; i < bytes.size; i++) {
        uint8_t byte = (uint8_t)bytes.data[i];
        buffer_append_character(out, byte < 0x80 ? byte : self->upper_half[byte - 0x80]);
    }
}

text encoding_trim_and_decode(text value, const code_page *fallback, buffer *decoded) {
    value = text_trim(value);
    decoded->size = 0;
    if (fallback == NULL || text_is_utf8(value))
        return value;
    code_page_decode(fallback, value, decoded);
    return text_trim(buffer_text(decoded));
}
