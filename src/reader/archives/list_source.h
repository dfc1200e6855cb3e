/* The decoded bytes of a series of lists, chunk by chunk. A file is one list, unless it is a tar or zip
 * archive, whose regular files are lists, or a workbook, of which one sheet is. */
#pragma once

#include "io/arrow/arrow_table.h"
#include "io/codecs/decompressor.h"
#include "io/codecs/prefetching_reader.h"
#include "io/files/spill_file.h"
#include "reader/workbook/workbook.h"

/* Zeroed, it takes every member, and the first visible worksheet. */
typedef struct {
    const char *member; /* a glob on each line */
    const char *sheet;
    bool wants_words; /* so not what comes with a dictionary, unless the glob names it */
} archive_choice;

typedef struct {
    chunk_info stored;
    bool ends_list;
} list_chunk_info;

/* Zeroed, it is closed. It must not move while it is open. */
typedef struct {
    prefetch_plan plan;
    archive_choice choice;
    buffer file_paths; /* those of the plan that are no table's name */
    prefetching_reader *files;
    size_t file;
    enum { BETWEEN_FILES, IN_LIST_FILE, BETWEEN_MEMBERS, IN_MEMBER, IN_WORKBOOK } state;
    buffer name; /* of the present member, as ARCHIVE:MEMBER; else empty */

    /* Of an archive or a workbook. */
    chunk stored;
    bool stored_is_unread;
    chunk_info progress;
    input_file zip; /* if it is read by its directory */
    spill_file copy;
    unpacker *archive;
    const char *next_member;
    tilesift_error next_fault; /* met in looking for it */
    input_file member;
    decompressor decoder;
    workbook *book;
} list_source;

/* The paths that name one of `tables` are not opened, and the caller passes them. */
bool list_source_open(list_source *self, const prefetch_plan *plan, const tilesift_table *const *tables,
                      archive_choice choice, tilesift_error *error);
void list_source_close(list_source *self);

/* As prefetching_reader_next. A workbook gives an empty chunk that does not end the list: read `book`, and
 * then call list_source_pass_file. */
bool list_source_next(list_source *self, chunk *into, list_chunk_info *step, tilesift_error *error);
/* Moves on from a workbook or a table to the next file. `book` stays open until that is read. */
void list_source_pass_file(list_source *self);

bool list_source_starts_container(text head);

/* Whether the latest chunk came from an archive or a workbook. */
static inline bool list_source_is_in_container(const list_source *self) {
    return self->archive != NULL || self->book != NULL;
}
