#include "reader/archives/affix_files.h"

#include <unistd.h>

#include "io/codecs/compression.h"
#include "io/files/output_file.h"
#include "io/text/text_file.h"

typedef struct {
    size_t start;
    size_t size;
} member_place;

/* Each of the names that a .dic file's .aff may have, from `variant` 0 on; then NULL. */
static const char *affix_name_beside(const char *name, size_t variant, buffer *storage) {
    static const char *const compressions[] = {"", ".gz", ".zst", ".xz", ".bz2", ".lz4"};
    if (name == NULL || !path_is_named(name, ".dic") || variant == 2 * COUNT_OF(compressions))
        return NULL;
    text stem = path_without_compression(name, path_compression(name));
    storage->size = 0;
    buffer_append_text(storage, text_first(stem, stem.size - strlen("dic")));
    buffer_printf(storage, "%s%s", variant % 2 == 0 ? "aff" : "AFF", compressions[variant / 2]);
    return buffer_string(storage);
}

const char *affix_path_beside(const char *path, buffer *storage) {
    const char *beside = NULL;
    for (size_t variant = 0;
         (beside = affix_name_beside(path, variant, storage)) != NULL && access(beside, F_OK) != 0;)
        variant++;
    return beside;
}

bool output_check_not_list(const char *output, const char *list, const char *affixes, tilesift_error *error) {
    buffer beside = {0};
    bool is_apart =
        output_check_not_input(output, list, error) &&
        output_check_not_input(output, affixes != NULL ? affixes : affix_path_beside(list, &beside), error) &&
        buffer_check(&beside, error);
    buffer_free(&beside);
    return is_apart;
}

static bool read_file(affix_files *self, const char *path, text *content, tilesift_error *error) {
    self->archive = NULL;
    self->content.size = 0;
    if (!input_check(path, &(uint64_t){0}, error))
        return false;
    if (!input_can_be_read_again(path))
        return error_argument(
            error, "%s: the affixes are read more than once, so they cannot come from a pipe; name a file",
            input_name(path));
    bool is_read = text_file_read_bytes(path, MAX_DICTIONARY_SIZE, &self->content, error);
    *content = buffer_text(&self->content);
    return is_read && buffer_check(&self->name, error);
}

bool affix_files_read(affix_files *self, const char *path, text *content, tilesift_error *error) {
    self->name.size = 0;
    buffer_append_string(&self->name, path);
    return read_file(self, path, content, error);
}

static bool read_members(affix_files *self, list_source *source, tilesift_error *error) {
    chunk piece = {0};
    member_place place = {0};
    bool is_read = true;
    for (list_chunk_info step = {0}; is_read && !step.stored.ends_file;) {
        is_read =
            monitor_check(source->plan.monitor, error) && list_source_next(source, &piece, &step, error);
        if (is_read)
            buffer_append_text(&self->content, chunk_text(&piece));
        if (is_read && self->content.size > MAX_DICTIONARY_SIZE)
            is_read =
                error_set(error, TILESIFT_BAD_INPUT, "its .aff files have over 256 MiB; unpack it first");
        if (!is_read || !step.ends_list)
            continue;
        place.size = self->content.size - place.start;
        size_t member = text_set_add(&self->members, buffer_text(&source->name), &(bool){false});
        is_read = buffer_check(&self->members.members, error);
        if (is_read)
            memcpy(text_set_value(&self->members, member), &place, sizeof place);
        place.start = self->content.size;
    }
    buffer_free(&piece.bytes);
    return is_read && buffer_check(&self->content, error);
}

static bool read_archive(affix_files *self, const char *path, const monitor *watcher, tilesift_error *error) {
    self->archive = path;
    self->content.size = 0;
    self->members.value_size = sizeof(member_place);
    text_set_clear(&self->members);
    if (!input_can_be_read_again(path))
        return true;
    list_source source;
    bool is_read = list_source_open(&source, &(prefetch_plan){&path, 1, CHUNK_USUAL_SIZE, watcher, 0, 0},
                                    NULL, (archive_choice){.member = "*.[aA][fF][fF]*"}, error) &&
                   read_members(self, &source, error);
    /* Such an error before any member means that none matches. Damage is left for the run to meet. */
    bool has_none = !is_read && error->status == TILESIFT_BAD_INPUT && source.name.size == 0;
    list_source_close(&source);
    return is_read || has_none || decompressor_locate_error(error, path, 0);
}

bool affix_files_find(affix_files *self, const char *path, const char *member, const monitor *watcher,
                      text *content, tilesift_error *error) {
    *content = (text){0};
    if (member == NULL) {
        const char *beside = affix_path_beside(path, &self->name);
        return buffer_check(&self->name, error) &&
               (beside == NULL || read_file(self, beside, content, error));
    }
    for (size_t variant = 0; content->data == NULL && affix_name_beside(member, variant, &self->name) != NULL;
         variant++) {
        if (self->archive != path && !read_archive(self, path, watcher, error))
            return false;
        size_t found = text_set_find(&self->members, buffer_text(&self->name));
        member_place place;
        if (found != 0) {
            memcpy(&place, text_set_value(&self->members, found), sizeof place);
            *content = text_first(text_from(buffer_text(&self->content), place.start), place.size);
        }
    }
    return buffer_check(&self->name, error);
}

void affix_files_free(affix_files *self) {
    text_set_free(&self->members);
    buffer_free(&self->content);
    buffer_free(&self->name);
}
