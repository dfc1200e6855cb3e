#include "tiles/sets/tile_names.h"

#include "core/base/escape.h"
#include "core/base/number.h"

/* Characters of three bytes or more include the full-width forms that start a formula. */
static bool is_plain_name(text name) {
    for (size_t i = 0; i < name.size; i++) {
        uint8_t byte = (uint8_t)name.data[i];
        if (byte >= 0xE0 || (byte < 0x80 && !text_is_plain_ascii((text){name.data + i, 1})))
            return false;
    }
    return true;
}

bool tile_names_init(tile_names *self, const tile_set *set) {
    buffer name = {0};
    for (size_t id = 0; id < set->size; id++) {
        for (size_t blank = 0; blank < 2; blank++) {
            tile_text *written = &self->texts[blank][id + 1];
            name.size = 0;
            tile_set_append_tile(set, (tile_id)id, blank, &name);
            memcpy(written->bytes, buffer_text(&name).data, name.size);
            written->size = (uint8_t)name.size;
            written->is_plain = is_plain_name(buffer_text(&name));
            self->longest = MAX(self->longest, name.size);
        }
    }
    bool made = !name.failed;
    buffer_free(&name);
    return made;
}
