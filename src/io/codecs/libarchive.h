/* The functions of libarchive that are used. It is loaded when a file first needs it. */
#pragma once

#include <archive.h>
#include <archive_entry.h>

#include "core/base/error.h"

// clang-format off
#define LIBARCHIVE_FUNCTIONS(X) \
    X(read_new) X(read_free) X(read_open1) X(read_set_options) X(read_set_callback_data) \
    X(read_set_read_callback) X(read_set_seek_callback) X(read_support_filter_xz) \
    X(read_support_filter_bzip2) X(read_support_filter_lz4) X(read_support_format_raw) \
    X(read_support_format_empty) X(read_support_format_tar) X(read_support_format_zip_seekable) \
    X(read_next_header) X(read_header_position) X(read_data) \
    X(filter_count) X(filter_bytes) X(error_string) X(errno) X(entry_pathname) X(entry_filetype) \
    X(entry_hardlink) X(entry_is_encrypted)
// clang-format on

#define LIBARCHIVE_MEMBER(name) __typeof__(archive_##name) *archive_##name;

typedef struct {
    LIBARCHIVE_FUNCTIONS(LIBARCHIVE_MEMBER)
} libarchive;

/* NULL if it cannot be loaded. The error then has no place. */
const libarchive *libarchive_load(tilesift_error *error);
