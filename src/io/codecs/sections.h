/* Dividing a file into sections that decode on their own: ranges of a plain file, or the frames of a packed
 * or pzstd file. Any other file is one section. A file's compression must have been detected. */
#pragma once

#include "io/codecs/seek_table.h"

#define SECTION_SIZE_UNKNOWN UINT64_MAX

typedef struct {
    uint64_t offset;
    uint64_t end;
    uint64_t decoded_size;
    uint64_t unwanted; /* decoded bytes at its start that lie before the place that was asked for */
    bool last;
    bool is_unreadable; /* reading the table failed, and errno says why */
    /* The entries of the seek table that it spans; none if there is no table. */
    seek_table table;
    uint32_t first_frame;
    uint32_t frames;
} section_bounds;

typedef struct {
    const input_file *file;
    size_t min_size;
    uint64_t offset;
    uint64_t unwanted;
    bool has_table;
    seek_table table;
    uint32_t frame;
} section_cursor;

/* The sections will cover the decoded bytes from `start` on. Ranges and runs of frames are at least
 * `min_size`. */
void section_cursor_start(section_cursor *self, const input_file *file, size_t min_size, uint64_t start);
/* Call until a section is the last. */
section_bounds section_cursor_next(section_cursor *self);

/* The file's decoded size if it is known without decoding, which also means that any place can be reached
 * at once; else SECTION_SIZE_UNKNOWN. */
uint64_t sections_decoded_size(const input_file *file);
