#include "reader/sniff/header_hash.h"

#include "core/base/hash.h"
#include "core/base/utf8.h"
#include "io/tables/record.h"

header_hash header_hash_of(text record, char separator) {
    header_hash self = {0};
    /* A later file's byte-order mark would hide a quote. */
    record = text_from(record, text_starts_with(record, UTF8_BOM) ? strlen(UTF8_BOM) : 0);
    field_end ending = FIELD_SEPARATED;
    for (uint64_t column = 1; ending == FIELD_SEPARATED; column++) {
        field taken;
        ending = field_next(&record, separator, &taken);
        text cell = text_trim(taken.content);
        if (cell.size == 0)
            continue;
        uint64_t hash = hash_mix(hash_add(HASH_START, cell));
        self.in_any_order += hash;
        self.in_order += hash_mix(hash + column);
        self.headings++;
        cell = text_first(cell, sizeof self.longest);
        if (cell.size > self.longest_size) {
            memcpy(self.longest, cell.data, cell.size);
            self.longest_size = cell.size;
        }
    }
    return self;
}
