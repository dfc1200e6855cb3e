/* Finding a Hunspell dictionary's .aff file, beside it in a folder or an archive. */
#pragma once

#include "core/base/text_set.h"
#include "reader/archives/list_source.h"

enum { MAX_DICTIONARY_SIZE = 256 << 20 };

/* Zeroed, it is ready. It keeps every .aff of the latest archive, so that one pass serves all its
 * dictionaries. */
typedef struct {
    const char *archive;
    text_set members; /* by name, each with its place in `content` */
    buffer content;
    buffer name; /* of the file that was last found */
} affix_files;

/* The path of a .dic file's .aff, which is made in `storage`; NULL if there is none, or `path` is NULL. */
const char *affix_path_beside(const char *path, buffer *storage);

/* As output_check_not_input, for a list and its affixes. `affixes` is as the option gives it, and may be
 * NULL. */
bool output_check_not_list(const char *output, const char *list, const char *affixes, tilesift_error *error);

/* Both give text that lasts until the next call. `member` is ARCHIVE:MEMBER, or NULL outside an archive. If
 * there is no .aff, *content has NULL data. */
bool affix_files_find(affix_files *self, const char *path, const char *member, const monitor *watcher,
                      text *content, tilesift_error *error);
bool affix_files_read(affix_files *self, const char *path, text *content, tilesift_error *error);
void affix_files_free(affix_files *self);
