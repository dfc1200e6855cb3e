#include "engine/summary/summary_letters.h"

enum { AT_TILE, AT_USES, AT_IN_BAG = AT_USES + 2 };

bool summary_letters_choose_form(row_form *form, tilesift_error *error) {
    row_form_add(form, "tile", FIELD_TEXT);
    row_form_add(form, "uses", FIELD_NUMBER);
    row_form_add(form, "share", FIELD_REAL);
    row_form_add(form, "in_bag", FIELD_NUMBER);
    row_form_add(form, "bag_share", FIELD_REAL);
    return row_form_complete_table(form, "letters", error);
}

static void append_with_share(const row_form *form, size_t place, uint64_t count, uint64_t total,
                              buffer *out) {
    buffer share = {0};
    buffer_append_percentage(&share, count, total, 2);
    row_form_append_number(form, place, count, out);
    row_form_append_text(form, place + 1, buffer_text(&share), out);
    out->failed |= share.failed;
    buffer_free(&share);
}

void summary_write_letters(const summary *self, const row_form *form, buffer *out) {
    summary_tile all = summary_all_tiles(self);
    row_form_append_start(form, out);
    for (const summary_tile *at = self->tiles; at < self->tiles + self->tile_count; at++) {
        row_form_append_text(form, AT_TILE, text_of(at->name), out);
        append_with_share(form, AT_USES, at->uses, all.uses, out);
        append_with_share(form, AT_IN_BAG, at->in_bag, all.in_bag, out);
    }
}
