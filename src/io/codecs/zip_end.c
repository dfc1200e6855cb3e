#include "io/codecs/zip_end.h"

#include "io/codecs/little_endian.h"

enum {
    RECORD_SIZE = 22,
    ENTRIES_AT = 10,
    DIRECTORY_SIZE_AT = 12,
    DIRECTORY_OFFSET_AT = 16,
    ZIP64_LOCATOR_SIZE = 20,
    ZIP64_RECORD_SIZE = 56
};

const char *zip_end_find_fault(text tail, uint64_t size, uint64_t entries) {
    size_t end = tail.size;
    while (end >= RECORD_SIZE && !text_starts_with(text_from(tail, end - RECORD_SIZE), "PK\5\6"))
        end--;
    if (end < RECORD_SIZE)
        return "the directory at its end is missing";
    size_t start = end - RECORD_SIZE;
    const uint8_t *record = (const uint8_t *)tail.data + start;
    uint16_t listed = (uint16_t)little_endian_read(record + ENTRIES_AT);
    uint32_t offset = little_endian_read(record + DIRECTORY_OFFSET_AT);
    uint32_t directory_size = little_endian_read(record + DIRECTORY_SIZE_AT);
    bool is_zip64 = start >= ZIP64_LOCATOR_SIZE &&
                    text_starts_with(text_from(tail, start - ZIP64_LOCATOR_SIZE), "PK\6\7");
    uint64_t directory_end =
        size - tail.size + start - (is_zip64 ? ZIP64_LOCATOR_SIZE + ZIP64_RECORD_SIZE : 0);
    /* A number that does not fit is all ones. */
    if (offset != UINT32_MAX && directory_size != UINT32_MAX &&
        (uint32_t)(offset + directory_size) != (uint32_t)directory_end)
        return "its directory is out of place, as when two are joined";
    return listed == UINT16_MAX || listed == (uint16_t)entries
               ? NULL
               : "a member that its directory lists is missing";
}
