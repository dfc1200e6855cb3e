#include "reader/archives/list_source.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>

#include "core/base/utf8_locale.h"
#include "io/codecs/compression.h"

enum { TAR_HEADER_SIZE = 512, TAR_MAGIC_AT = 257, ZIP_NAME_AT = 30 };

typedef enum { NO_CONTAINER, CONTAINER_TAR, CONTAINER_ZIP, CONTAINER_LIKELY_WORKBOOK } container;

static bool has_at(text head, size_t offset, const char *bytes, size_t size) {
    return head.size >= offset + size && memcmp(head.data + offset, bytes, size) == 0;
}

static container find_container(text head, const char *path) {
    static const char *const office_members[] = {"[Content_Types].xml", "_rels/", "docProps/", "xl/",
                                                 "customXml/"};
    if (has_at(head, TAR_MAGIC_AT, "ustar", sizeof "ustar") ||
        has_at(head, TAR_MAGIC_AT, "ustar  ", sizeof "ustar  "))
        return CONTAINER_TAR;
    if (!text_starts_with(head, "PK\3\4") && !text_starts_with(head, "PK\5\6"))
        return NO_CONTAINER;
    /* An OpenDocument file is left for binary_refuse_known to name. */
    if (has_at(head, ZIP_NAME_AT, "mimetypeapplication/vnd.oasis", strlen("mimetypeapplication/vnd.oasis")))
        return NO_CONTAINER;
    for (size_t i = 0; i < COUNT_OF(office_members); i++)
        if (has_at(head, ZIP_NAME_AT, office_members[i], strlen(office_members[i])))
            return CONTAINER_LIKELY_WORKBOOK;
    return text_has_extension(text_of(path), ".xlsx") ? CONTAINER_LIKELY_WORKBOOK : CONTAINER_ZIP;
}

bool list_source_starts_container(text head) {
    return find_container(head, "") != NO_CONTAINER;
}

bool list_source_open(list_source *self, const prefetch_plan *plan, const tilesift_table *const *tables,
                      archive_choice choice, tilesift_error *error) {
    *self = (list_source){
        .plan = *plan, .choice = choice, .state = plan->start > 0 ? IN_LIST_FILE : BETWEEN_FILES};
    for (size_t i = 0; i < plan->count; i++)
        if (arrow_table_named(tables, plan->paths[i]) == NULL)
            buffer_append(&self->file_paths, &plan->paths[i], sizeof *plan->paths);
    prefetch_plan files = *plan;
    files.paths = BUFFER_ITEMS(const char *, &self->file_paths);
    files.count = BUFFER_COUNT(const char *, &self->file_paths);
    return buffer_check(&self->file_paths, error) && prefetching_reader_open(&files, &self->files, error);
}

static void close_container(list_source *self) {
    workbook_close(self->book);
    unpacker_close(self->archive);
    self->book = NULL;
    self->archive = NULL;
    input_file_close(&self->zip);
    spill_file_close(&self->copy);
}

void list_source_close(list_source *self) {
    close_container(self);
    decompressor_free(&self->decoder);
    prefetching_reader_close(self->files);
    buffer_free(&self->file_paths);
    buffer_free(&self->name);
    buffer_free(&self->stored.bytes);
}

static const char *present_path(const list_source *self) {
    return self->plan.paths[self->file];
}

static bool read_stored(list_source *self, chunk *into, tilesift_error *error) {
    uint64_t earlier = self->progress.stored_bytes;
    bool read = prefetching_reader_next(self->files, into, &self->progress, error);
    self->progress.stored_bytes += earlier;
    return read && buffer_check(&into->bytes, error);
}

static bool next_stored_piece(void *context, text *piece, tilesift_error *error) {
    list_source *self = context;
    *piece = self->stored_is_unread ? chunk_text(&self->stored) : text_of("");
    self->stored_is_unread = false;
    while (piece->size == 0 && !self->progress.ends_file) {
        if (!monitor_check(self->plan.monitor, error) || !read_stored(self, &self->stored, error))
            return false;
        *piece = chunk_text(&self->stored);
    }
    return true;
}

/* Reading to the end also checks the checksum of a compressed archive. */
static bool drain(list_source *self, spill_file *copy, tilesift_error *error) {
    for (text piece; next_stored_piece(self, &piece, error);) {
        if (piece.size == 0)
            return true;
        if (copy != NULL && !spill_file_append(copy, piece, error))
            return false;
    }
    return false;
}

/* A zip in a pipe, or in another compression, cannot be read by its directory. */
static bool reopen_zip(list_source *self, bool *reopened, tilesift_error *error) {
    const char *path = present_path(self);
    uint64_t size = 0;
    char magic[2];
    *reopened = false;
    if (path_is_standard(path) || !input_check(path, &size, error) || size == 0)
        return true;
    if (!input_file_open(&self->zip, path, self->plan.monitor, error))
        return false;
    *reopened = self->zip.seekable && input_file_peek(&self->zip, 0, magic, sizeof magic) &&
                memcmp(magic, "PK", sizeof magic) == 0;
    if (*reopened && !self->progress.ends_file)
        prefetching_reader_cut_file_short(self->files);
    if (!*reopened)
        input_file_close(&self->zip);
    return true;
}

/* Only the directory at its end says what a zip's members are, so one that cannot be reopened is copied. */
static bool open_zip(list_source *self, tilesift_error *error) {
    bool reopened = false;
    if (!reopen_zip(self, &reopened, error) || !drain(self, reopened ? NULL : &self->copy, error))
        return false;
    if (!reopened)
        self->zip = (input_file){.name = input_name(present_path(self)),
                                 .descriptor = self->copy.descriptor,
                                 .seekable = true,
                                 .size = self->copy.size,
                                 .monitor = self->plan.monitor};
    return true;
}

/* A spelling extension also has its manifest, its licence and patterns for hyphens. */
static bool comes_with_dictionary(const list_source *self, const char *name, const char *glob) {
    const char *slash = strrchr(name, '/');
    bool is_extension =
        path_is_named(present_path(self), ".oxt") || path_is_named(present_path(self), ".xpi");
    if (path_is_named(name, ".dic"))
        return text_starts_with(text_of(slash != NULL ? slash + 1 : name), "hyph_") &&
               (glob == NULL || strstr(glob, "hyph") == NULL);
    return path_is_named(name, ".aff") ? glob == NULL || !path_is_named(glob, ".aff")
                                       : glob == NULL && is_extension;
}

/* A glob may match the whole name, or its last part. A NULL one matches all. */
static bool glob_chooses(const list_source *self, const char *glob, const char *name, const char *last_part) {
    locale_t earlier = utf8_locale_enter();
    bool matches = glob == NULL || fnmatch(glob, name, 0) == 0 || fnmatch(glob, last_part, 0) == 0;
    utf8_locale_leave(earlier);
    return matches && !(self->choice.wants_words && comes_with_dictionary(self, name, glob));
}

static bool is_chosen(const list_source *self, const char *name) {
    text rest = text_of(name);
    text part = rest;
    for (text next; text_next_token(&rest, "/", &next); part = next)
        if ((next.data[0] == '.' && !text_is_among(next, ".|..")) || text_equals(next, text_of("__MACOSX")))
            return false;
    if (self->choice.member == NULL)
        return glob_chooses(self, NULL, name, part.data);
    text globs = text_of(self->choice.member);
    for (text line; text_next_token(&globs, "\n", &line);) {
        char glob[PATH_MAX];
        (void)snprintf(glob, sizeof glob, "%.*s", (int)line.size, line.data);
        if (glob_chooses(self, glob, name, part.data))
            return true;
    }
    return false;
}

static bool refuse_globs(const list_source *self, container kind, tilesift_error *error) {
    buffer shown = {0};
    text globs = text_of(self->choice.member);
    for (text glob; text_next_token(&globs, "\n", &glob);)
        buffer_printf(&shown, "%s%.*s", shown.size > 0 ? "' or '" : "", (int)glob.size, glob.data);
    error_fill(error, TILESIFT_BAD_INPUT, "no member matches '%s'; check --member against `%s FILE`",
               buffer_string(&shown), kind == CONTAINER_TAR ? "tar -tf" : "unzip -l");
    buffer_free(&shown);
    return false;
}

static bool find_next_member(list_source *self, tilesift_error *error) {
    do {
        if (!unpacker_next_member(self->archive, &self->next_member, error))
            return false;
        while (self->next_member != NULL && text_starts_with(text_of(self->next_member), "./"))
            self->next_member += strlen("./");
    } while (self->next_member != NULL && !is_chosen(self, self->next_member));
    return self->next_member != NULL || drain(self, NULL, error);
}

static bool open_container(list_source *self, container kind, tilesift_error *error) {
    if (kind != CONTAINER_TAR && !open_zip(self, error))
        return false;
    if (kind == CONTAINER_LIKELY_WORKBOOK) {
        self->state = IN_WORKBOOK;
        if (!workbook_open(&self->zip, self->choice.sheet, &self->book, error))
            return false;
        if (self->book != NULL)
            return true;
    }
    self->state = BETWEEN_MEMBERS;
    self->next_fault.status = TILESIFT_OK;
    bool opened = kind == CONTAINER_TAR
                      ? unpacker_open(UNPACK_TAR, "tar", (stored_pieces){next_stored_piece, self},
                                      &self->archive, error)
                      : unpacker_open_zip_file(&self->zip, &self->archive, error);
    if (!opened || !find_next_member(self, error))
        return false;
    if (self->next_member == NULL && self->choice.member != NULL)
        return refuse_globs(self, kind, error);
    return self->next_member != NULL ||
           error_set(error, TILESIFT_BAD_INPUT,
                     "the archive holds no list; check that it is the right one, or name one with --member");
}

static bool start_file(list_source *self, chunk *into, tilesift_error *error) {
    self->name.size = 0;
    self->state = IN_LIST_FILE;
    bool read = read_stored(self, into, error);
    while (read && chunk_text(into).size < TAR_HEADER_SIZE && !self->progress.ends_file) {
        read = read_stored(self, &self->stored, error);
        buffer_append_text(&into->bytes, chunk_text(&self->stored));
    }
    container kind = find_container(chunk_text(into), present_path(self));
    if (kind == NO_CONTAINER)
        return read;
    chunk_swap(into, &self->stored);
    self->stored_is_unread = true;
    return (chunk_reset(into, 0) || error_memory(error)) && read && open_container(self, kind, error);
}

static bool read_member(void *archive, void *into, size_t capacity, size_t *got, tilesift_error *error) {
    return unpacker_read(archive, into, capacity, got, error);
}

static bool start_member(list_source *self, tilesift_error *error) {
    self->name.size = 0;
    if (self->next_fault.status != TILESIFT_OK) {
        *error = self->next_fault;
        return false;
    }
    buffer_printf(&self->name, "%s:%s", input_name(present_path(self)), self->next_member);
    self->member = (input_file){.name = buffer_string(&self->name),
                                .monitor = self->plan.monitor,
                                .read_member = read_member,
                                .archive = self->archive};
    decompressor_start(&self->decoder, &self->member, 0, DECOMPRESS_TO_END);
    self->state = IN_MEMBER;
    return buffer_check(&self->name, error);
}

static bool read_container(list_source *self, chunk *into, list_chunk_info *step, tilesift_error *error) {
    size_t size = self->plan.chunk_size;
    if (!chunk_reset(into, size))
        return error_memory(error);
    if (self->state == IN_WORKBOOK)
        return true;
    if ((self->state == BETWEEN_MEMBERS && !start_member(self, error)) ||
        !decompressor_fill(&self->decoder, &into->bytes, size, &step->ends_list, error))
        return false;
    if (step->ends_list) {
        self->state = BETWEEN_MEMBERS;
        step->stored.ends_file = find_next_member(self, &self->next_fault) && self->next_member == NULL;
    }
    return true;
}

bool list_source_next(list_source *self, chunk *into, list_chunk_info *step, tilesift_error *error) {
    *step = (list_chunk_info){.stored.streaming = true};
    self->progress.stored_bytes = 0;
    if (self->state == BETWEEN_FILES)
        close_container(self);
    bool read = self->state == BETWEEN_FILES ? start_file(self, into, error)
                                             : self->state != IN_LIST_FILE || read_stored(self, into, error);
    if (self->state == IN_LIST_FILE)
        *step = (list_chunk_info){self->progress, self->progress.ends_file};
    else if (read)
        read = read_container(self, into, step, error);
    step->stored.stored_bytes = self->progress.stored_bytes;
    if (read && step->stored.ends_file) {
        self->state = BETWEEN_FILES;
        self->file++;
    }
    return read;
}

void list_source_pass_file(list_source *self) {
    self->state = BETWEEN_FILES;
    self->file++;
}
