#include "engine/summary/summary_letters.h"

static void append_with_share(buffer *out, uint64_t count, uint64_t total) {
    buffer_append_byte(out, ',');
    buffer_append_number(out, count);
    buffer_append_byte(out, ',');
    buffer_append_percentage(out, count, total, 2);
}

void summary_write_letters(const summary *self, buffer *out) {
    summary_tile all = summary_all_tiles(self);
    buffer_append_string(out, "tile,uses,share,in_bag,bag_share\n");
    for (const summary_tile *at = self->tiles; at < self->tiles + self->tile_count; at++) {
        escape_csv(out, text_of(at->name), CSV_STANDARD);
        append_with_share(out, at->uses, all.uses);
        append_with_share(out, at->in_bag, all.in_bag);
        buffer_append_byte(out, '\n');
    }
}
