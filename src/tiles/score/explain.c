#include "tiles/score/explain.h"

#include "core/base/escape.h"
#include "core/base/number.h"
#include "core/base/utf8.h"

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static void explain_sum(const tile_set *set, const spelling *spelled, buffer *out) {
    uint64_t blanks = tile_set_draw(set, spelling_tiles(spelled), spelled->tiles.size);
    for (size_t i = 0; i < spelled->tiles.size; i++) {
        tile_id id = spelling_tiles(spelled)[i];
        bool blank = blanks >> i & 1;
        buffer_append_string(out, i > 0 ? " + " : "");
        tile_set_append_tile(set, id, blank, out);
        buffer_printf(out, " %u%s", blank ? set->blank_points : set->tiles[id].points,
                      blank ? " (blank)" : "");
    }
}

/* Appends the tiles that the bag cannot supply, in the set's order. Returns how many. */
static size_t explain_missing(const tile_set *set, const spelling *spelled, buffer *out) {
    uint32_t needed[TILE_SET_MAX_TILES] = {0};
    size_t missing = 0;
    for (size_t i = 0; i < spelled->tiles.size; i++)
        needed[spelling_tiles(spelled)[i]]++;
    for (size_t id = 0; id < set->size; id++)
        for (; needed[id] > set->tiles[id].count; needed[id]--, missing++)
            tile_set_append_tile(set, (tile_id)id, false, out);
    return missing;
}

/* The fault lies just after the longest start of the entry that can be spelled. */
static void explain_bad_character(const tilesift_scorer *scorer, text entry, spelling *spelled, buffer *out) {
    enum { SEARCHED_BYTES = 1024 };
    const char *fault = entry.data;
    for (const char *at = entry.data; at < text_end(text_first(entry, SEARCHED_BYTES));) {
        utf8_next(&at, text_end(entry));
        if (speller_spell(&scorer->speller, text_between(entry.data, at), spelled))
            fault = at;
    }
    if (fault - entry.data >= SEARCHED_BYTES) {
        buffer_append_string(out, "no tile spells one of its characters");
        return;
    }
    const char *after = fault;
    utf8_next(&after, text_end(entry));
    buffer_append_string(out, "no tile spells \"");
    escape_plain(out, text_between(fault, after));
    buffer_append_byte(out, '"');
}

void explain_verdict(const tilesift_scorer *scorer, text entry, verdict result, spelling *spelled,
                     buffer *out) {
    size_t length = spelled->tiles.size;
    if (verdict_is_ok(result)) {
        explain_sum(&scorer->set, spelled, out);
        return;
    }
    buffer_printf(out, "%s: ", word_statuses[outcome_status(result.outcome)].name);
    if (result.outcome == OUTCOME_BAD_CHAR) {
        explain_bad_character(scorer, entry, spelled, out);
    } else if (result.outcome == OUTCOME_TOO_SHORT) {
        buffer_printf(out, "%zu tile%s, and the fewest is %u", length, plural(length), scorer->min_length);
    } else if (result.outcome == OUTCOME_TOO_LONG) {
        buffer_printf(out, "%zu tiles, and the most is %u", length, scorer->max_length);
    } else {
        buffer_append_string(out, "the bag lacks ");
        size_t missing = explain_missing(&scorer->set, spelled, out);
        buffer_printf(out, ", which takes %zu blank%s, and it has %u", missing, plural(missing),
                      scorer->set.blanks);
    }
}
