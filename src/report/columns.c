#include "report/columns.h"

#include "base/number.h"
#include "base/utf8.h"
#include "score/combinations.h"
#include "score/explain.h"
#include "score/kernel_tables.h"

const char *const column_names[] = {"word",       "score", "blanks",  "status",    "length",
                                    "face_value", "tiles", "missing", "alphagram", "combinations",
                                    "file",       "line",  NULL};

static uint64_t face_value(entry_view *entry) {
    const spelling *word = entry_spelling(entry);
    uint64_t sum = 0;
    for (size_t i = 0; i < word->tiles.size; i++)
        sum += entry->scorer->set.tiles[spelling_tiles(word)[i]].points;
    return sum;
}

static void append_as_laid(entry_view *entry, buffer *out) {
    const tile_set *set = &entry->scorer->set;
    const spelling *word = entry_spelling(entry);
    uint8_t drawn[TILE_SET_MAX_TILES] = {0};
    for (size_t i = 0; i < word->tiles.size; i++) {
        tile_id id = spelling_tiles(word)[i];
        tile_set_append_tile(set, id, drawn[id]++ >= set->tiles[id].count, out);
    }
}

static text tiles_cell(column which, entry_view *entry, row_source *source) {
    source->cell.size = source->sorted.size = 0;
    if (which == COLUMN_TILES)
        append_as_laid(entry, &source->cell);
    else if (which == COLUMN_ALPHAGRAM)
        entry_append_sorted_tiles(entry, &source->sorted);
    else if (entry->result.outcome != OUTCOME_OK)
        explain_missing(&entry->scorer->set, entry_spelling(entry), &source->cell);
    for (size_t i = 0; i < source->sorted.size; i++)
        tile_set_append_tile(&entry->scorer->set, (tile_id)source->sorted.data[i], false, &source->cell);
    return buffer_text(&source->cell);
}

static void append_word(const entry_view *entry, const csv_dialect *dialect, buffer *out) {
    enum { USUAL_WIDTH = 32 };
    if (!slice_is_refined(&entry->space->entries, entry->index) &&
        kernel_tables_defer(&entry->scorer->tables, dialect->delimiter[0]))
        buffer_append_padded(out, entry_text(entry), USUAL_WIDTH);
    else
        escape_csv(out, entry_text(entry), dialect);
}

static void append_combinations(entry_view *entry, buffer *out) {
    limb draws[BIG_MOST_LIMBS];
    const tilesift_scorer *scorer = entry->scorer;
    big_append(out, draws,
               count_combinations(&scorer->binomials, &scorer->set, entry_spelling(entry), draws));
}

static void append_long_cell(column which, entry_view *entry, row_source *source, const csv_dialect *dialect,
                             buffer *out) {
    bool needs_ok = which == COLUMN_TILES || which == COLUMN_COMBINATIONS;
    if (which == COLUMN_WORD) {
        append_word(entry, dialect, out);
    } else if (which == COLUMN_FILE) {
        escape_csv(out, text_of(source->file), dialect);
    } else if (needs_ok ? !verdict_is_ok(entry->result) : !entry_has_tiles(entry)) {
        return;
    } else if (which == COLUMN_COMBINATIONS) {
        append_combinations(entry, out);
    } else {
        escape_csv(out, tiles_cell(which, entry, source), dialect);
        out->failed |= source->cell.failed || source->sorted.failed;
    }
}

enum { SHORT_CELL_ROOM = NUMBER_MAX_DIGITS };
#define NOT_SHORT SIZE_MAX

/* Returns the size of a number or a status, or NOT_SHORT. Whether an entry is rejected cannot be predicted,
 * so an empty cell is printed too, and then given no size. */
static size_t print_short_cell(column which, entry_view *entry, const row_source *source, char *to) {
    tilesift_word_status status = outcome_status(entry->result.outcome);
    switch (which) {
    case COLUMN_SCORE:
        return number_print(entry->result.score, to) * verdict_is_ok(entry->result);
    case COLUMN_BLANKS:
        return number_print((uint8_t)(entry->result.outcome - OUTCOME_OK), to) * verdict_is_ok(entry->result);
    case COLUMN_STATUS:
        memcpy(to, word_statuses[status].name, sizeof word_statuses[status].name);
        return word_statuses[status].size;
    case COLUMN_LENGTH:
        return number_print(entry_length(entry), to) * entry_has_tiles(entry);
    case COLUMN_FACE_VALUE:
        return entry_has_tiles(entry) ? number_print(face_value(entry), to) : 0;
    case COLUMN_LINE:
        return number_print(source->lines_before + slice_line(&entry->space->entries, entry->index), to);
    default:
        return NOT_SHORT;
    }
}

void columns_append(const column *columns, size_t count, entry_view *entry, row_source *source,
                    const csv_dialect *dialect, buffer *out) {
    size_t room = count * (SHORT_CELL_ROOM + UTF8_MAX_BYTES);
    size_t delimiter_size = utf8_size(dialect->delimiter[0]);
    if (!buffer_reserve(out, room))
        return;
    char *to = buffer_end(out);
    for (size_t i = 0; i < count; i++) {
        size_t size = print_short_cell(columns[i], entry, source, to);
        if (size != NOT_SHORT) {
            to += size;
        } else {
            out->size = (size_t)(to - out->data);
            append_long_cell(columns[i], entry, source, dialect, out);
            if (!buffer_reserve(out, room))
                return;
            to = buffer_end(out);
        }
        memcpy(to, dialect->delimiter, UTF8_MAX_BYTES);
        to += i + 1 < count ? delimiter_size : 0;
    }
    out->size = (size_t)(to - out->data);
}
