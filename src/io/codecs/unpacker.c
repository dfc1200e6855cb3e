#include "io/codecs/unpacker.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/number.h"
#include "core/base/utf8_locale.h"
#include "io/codecs/decoder.h"
#include "io/codecs/libarchive.h"
#include "io/codecs/zip_end.h"

enum { FILE_READ_SIZE = 128 << 10, TAR_BLOCK = 512 };

#define UNKNOWN_METHOD "Unsupported ZIP compression method"

struct unpacker {
    const libarchive *library;
    struct archive *reader;
    unpacker_kind kind;
    const char *format_name;
    stored_pieces source;
    tilesift_error source_fault;
    uint64_t offset; /* of the next stored byte */
    bool drained;
    bool is_empty;
    bool is_encrypted;
    input_file *file; /* with `piece`, only for a zip file */
    buffer piece;
    buffer name;      /* of the present member */
    buffer tail;      /* the latest stored bytes of a zip */
    uint64_t entries; /* of any kind */
};

static la_ssize_t supply(struct archive *reader, void *context, const void **bytes) {
    (void)reader;
    unpacker *self = context;
    text piece = {"", 0};
    if (self->source_fault.status != TILESIFT_OK ||
        (!self->drained && !self->source.next(self->source.context, &piece, &self->source_fault)))
        return ARCHIVE_FATAL;
    if (self->kind == UNPACK_ZIP)
        buffer_append_latest(&self->tail, piece, ZIP_END_MAX_SIZE);
    self->offset += piece.size;
    self->drained = piece.size == 0;
    *bytes = piece.data;
    return (la_ssize_t)piece.size;
}

static la_int64_t seek(struct archive *reader, void *context, la_int64_t offset, int whence) {
    (void)reader;
    unpacker *self = context;
    uint64_t place = (uint64_t)offset + (whence == SEEK_SET   ? 0
                                         : whence == SEEK_CUR ? self->offset
                                                              : self->file->size);
    if (place > self->file->size)
        return ARCHIVE_FATAL;
    self->offset = place;
    self->drained = false;
    return (la_int64_t)place;
}

static bool read_file(void *context, text *piece, tilesift_error *error) {
    unpacker *self = context;
    bool read =
        monitor_check(self->file->monitor, error) &&
        (buffer_reserve(&self->piece, FILE_READ_SIZE) || error_memory(error)) &&
        input_file_read(self->file, self->offset, self->piece.data, FILE_READ_SIZE, &piece->size, error);
    piece->data = self->piece.data;
    return read;
}

static bool report_damage(const unpacker *self, const char *cause, tilesift_error *error) {
    if (self->source_fault.status != TILESIFT_OK) {
        *error = self->source_fault;
        return false;
    }
    if (self->library->archive_errno(self->reader) == ENOMEM)
        return error_memory(error);
    if (self->is_encrypted)
        return error_set(error, TILESIFT_BAD_INPUT,
                         "the member is encrypted; unpack it with unzip and its password");
    cause = cause != NULL ? cause : self->library->archive_error_string(self->reader);
    /* Only libarchive's message tells this case from damage. */
    if (cause != NULL && text_starts_with(text_of(cause), UNKNOWN_METHOD))
        return error_set(error, TILESIFT_BAD_INPUT,
                         "libarchive lacks this zip's compression method%s; unpack it with unzip or 7z",
                         cause + strlen(UNKNOWN_METHOD));
    return error_set(error, TILESIFT_BAD_INPUT, "the %s %s is cut short or damaged (%s); " DECODER_REMEDY,
                     self->format_name, self->kind == UNPACK_STREAM ? "stream" : "archive",
                     cause != NULL ? cause : "its data ends too soon");
}

/* Anything but ARCHIVE_OK for a filter would mean running another program. */
static bool choose_formats(const unpacker *self) {
    const libarchive *library = self->library;
    struct archive *reader = self->reader;
    if (self->kind == UNPACK_STREAM)
        return (library->archive_read_support_filter_xz(reader) |
                library->archive_read_support_filter_bzip2(reader) |
                library->archive_read_support_filter_lz4(reader) |
                library->archive_read_support_format_raw(reader) |
                library->archive_read_support_format_empty(reader)) == ARCHIVE_OK;
    if (self->kind == UNPACK_TAR)
        return library->archive_read_support_format_tar(reader) == ARCHIVE_OK &&
               library->archive_read_set_options(reader, "read_concatenated_archives") == ARCHIVE_OK;
    return library->archive_read_support_format_zip_seekable(reader) == ARCHIVE_OK &&
           library->archive_read_set_seek_callback(reader, seek) == ARCHIVE_OK;
}

static bool start(unpacker *self, tilesift_error *error) {
    const libarchive *library = self->library = libarchive_load(error);
    if (library == NULL)
        return false;
    self->reader = library->archive_read_new();
    if (self->reader == NULL)
        return error_memory(error);
    if (!choose_formats(self) ||
        library->archive_read_set_read_callback(self->reader, supply) != ARCHIVE_OK ||
        library->archive_read_set_callback_data(self->reader, self) != ARCHIVE_OK ||
        library->archive_read_open1(self->reader) != ARCHIVE_OK)
        return report_damage(self, self->file != NULL ? "the directory at its end is missing" : NULL, error);
    if (self->kind != UNPACK_STREAM)
        return true;
    /* With no filter that knows them, libarchive would hand on the stored bytes. */
    if (library->archive_filter_count(self->reader) < 2)
        return report_damage(self, "its header is not valid", error);
    struct archive_entry *entry = NULL;
    int result = library->archive_read_next_header(self->reader, &entry);
    self->is_empty = result == ARCHIVE_EOF;
    return result >= ARCHIVE_OK || report_damage(self, NULL, error);
}

bool unpacker_open(unpacker_kind kind, const char *format_name, stored_pieces source, unpacker **opened,
                   tilesift_error *error) {
    unpacker *self = *opened = malloc(sizeof *self);
    if (self == NULL)
        return error_memory(error);
    *self = (unpacker){.kind = kind, .format_name = format_name, .source = source};
    return start(self, error);
}

bool unpacker_open_zip_file(input_file *file, unpacker **opened, tilesift_error *error) {
    unpacker *self = *opened = malloc(sizeof *self);
    if (self == NULL)
        return error_memory(error);
    *self = (unpacker){.kind = UNPACK_ZIP, .format_name = "zip", .source = {read_file, self}, .file = file};
    return start(self, error);
}

void unpacker_close(unpacker *self) {
    if (self == NULL)
        return;
    if (self->reader != NULL)
        self->library->archive_read_free(self->reader);
    buffer_free(&self->piece);
    buffer_free(&self->name);
    buffer_free(&self->tail);
    free(self);
}

static bool check_zip_end(unpacker *self, tilesift_error *error) {
    seek(self->reader, self, -(la_int64_t)MIN(self->file->size, ZIP_END_MAX_SIZE), SEEK_END);
    self->tail.size = 0;
    const void *ignored = NULL;
    while (!self->drained)
        if (supply(self->reader, self, &ignored) < 0)
            return report_damage(self, NULL, error);
    const char *fault = zip_end_find_fault(buffer_text(&self->tail), self->offset, self->entries);
    return buffer_check(&self->tail, error) && (fault == NULL || report_damage(self, fault, error));
}

/* libarchive takes a tar archive that is cut between two members for a whole one. */
static bool check_tar_end(const unpacker *self, tilesift_error *error) {
    const libarchive *library = self->library;
    return library->archive_filter_bytes(self->reader, 0) -
                   library->archive_read_header_position(self->reader) >=
               TAR_BLOCK ||
           report_damage(self, "the mark at its end is missing", error);
}

/* Some Windows programs part a zip's folders with backslashes. In a tar archive, those are part of a name. */
static bool take_name(unpacker *self, const char *stored, tilesift_error *error) {
    self->name.size = 0;
    buffer_append_string(&self->name, stored != NULL ? stored : "\uFFFD");
    buffer_string(&self->name);
    for (size_t i = 0; self->kind == UNPACK_ZIP && i < self->name.size; i++)
        if (self->name.data[i] == '\\')
            self->name.data[i] = '/';
    return buffer_check(&self->name, error);
}

static bool find_regular_file(unpacker *self, const char **name, tilesift_error *error) {
    const libarchive *library = self->library;
    for (*name = NULL; *name == NULL;) {
        struct archive_entry *entry = NULL;
        self->is_encrypted = false;
        int result = library->archive_read_next_header(self->reader, &entry);
        if (result == ARCHIVE_EOF)
            return self->kind == UNPACK_TAR ? check_tar_end(self, error) : check_zip_end(self, error);
        self->entries++;
        /* A warning is about a name or an attribute that cannot be converted. */
        if (result != ARCHIVE_OK && result != ARCHIVE_WARN)
            return report_damage(self, NULL, error);
        if (library->archive_entry_filetype(entry) != AE_IFREG ||
            library->archive_entry_hardlink(entry) != NULL)
            continue;
        self->is_encrypted = library->archive_entry_is_encrypted(entry);
        if (!take_name(self, library->archive_entry_pathname(entry), error))
            return false;
        *name = text_ends_with(buffer_text(&self->name), "/") ? NULL : self->name.data;
    }
    return true;
}

bool unpacker_next_member(unpacker *self, const char **name, tilesift_error *error) {
    locale_t earlier = utf8_locale_enter();
    bool moved = find_regular_file(self, name, error);
    utf8_locale_leave(earlier);
    return moved;
}

/* libarchive stops without a word at a later stream whose header is damaged. Where an lz4 file ends inside
 * a skippable frame, it leaves a message but does not fail. */
static bool check_stream_end(unpacker *self, tilesift_error *error) {
    const void *ignored = NULL;
    if (self->library->archive_error_string(self->reader) != NULL)
        return report_damage(self, NULL, error);
    return (supply(self->reader, self, &ignored) == 0 &&
            (uint64_t)self->library->archive_filter_bytes(self->reader, -1) == self->offset) ||
           report_damage(self, "other bytes follow it", error);
}

bool unpacker_read(unpacker *self, void *into, size_t capacity, size_t *got, tilesift_error *error) {
    la_ssize_t size = self->is_empty ? 0 : self->library->archive_read_data(self->reader, into, capacity);
    if (size < 0)
        return report_damage(self, NULL, error);
    *got = (size_t)size;
    return size > 0 || self->kind != UNPACK_STREAM || check_stream_end(self, error);
}
