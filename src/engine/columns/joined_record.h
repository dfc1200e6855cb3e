/* A row of a list of --join, as it is stored: its entry, and then its fields. It starts with a uint32_t for
 * each cell, and one before them, which are the offsets around the cells. */
#pragma once

#include <stdint.h>

#include "core/base/text.h"

/* Set in the offset after a cell that may not be plain. */
#define RECORD_NOT_PLAIN 0x80000000U

static inline uint32_t joined_record_offset(const char *record, size_t place) {
    uint32_t offset;
    memcpy(&offset, record + place * sizeof offset, sizeof offset);
    return offset;
}

static inline text joined_record_cell(const char *record, size_t place) {
    return text_between(record + (joined_record_offset(record, place) & ~RECORD_NOT_PLAIN),
                        record + (joined_record_offset(record, place + 1) & ~RECORD_NOT_PLAIN));
}

static inline bool joined_record_is_plain(const char *record, size_t place) {
    return (joined_record_offset(record, place + 1) & RECORD_NOT_PLAIN) == 0;
}

static inline text joined_record_whole(const char *record) {
    size_t last = joined_record_offset(record, 0) / sizeof(uint32_t) - 1;
    return (text){record, joined_record_offset(record, last) & ~RECORD_NOT_PLAIN};
}
