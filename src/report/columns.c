#include "report/columns.h"

#include "score/combinations.h"
#include "score/explain.h"
#include "score/kernel_tables.h"

const char *const column_names[] = {"word",       "score", "blanks",  "status",    "length",
                                    "face_value", "tiles", "missing", "alphagram", "combinations",
                                    "file",       "line",  NULL};

static bool is_empty(column which, const entry_view *entry) {
    switch (which) {
    case COLUMN_SCORE:
    case COLUMN_BLANKS:
    case COLUMN_TILES:
    case COLUMN_COMBINATIONS:
        return !verdict_is_ok(entry->result);
    case COLUMN_LENGTH:
    case COLUMN_FACE_VALUE:
    case COLUMN_MISSING:
    case COLUMN_ALPHAGRAM:
        return !entry_has_tiles(entry);
    default:
        return false;
    }
}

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

void column_append(column which, entry_view *entry, row_source *source, const csv_dialect *dialect,
                   buffer *out) {
    limb draws[BIG_MOST_LIMBS];
    if (is_empty(which, entry))
        return;
    switch (which) {
    case COLUMN_WORD:
        append_word(entry, dialect, out);
        return;
    case COLUMN_SCORE:
        buffer_append_number(out, entry->result.score);
        return;
    case COLUMN_BLANKS:
        buffer_append_number(out, verdict_blanks(entry->result));
        return;
    case COLUMN_STATUS:
        buffer_append_string(out, word_status_names[outcome_status(entry->result.outcome)]);
        return;
    case COLUMN_LENGTH:
        buffer_append_number(out, entry_length(entry));
        return;
    case COLUMN_FACE_VALUE:
        buffer_append_number(out, face_value(entry));
        return;
    case COLUMN_TILES:
    case COLUMN_MISSING:
    case COLUMN_ALPHAGRAM:
        escape_csv(out, tiles_cell(which, entry, source), dialect);
        out->failed |= source->cell.failed || source->sorted.failed;
        return;
    case COLUMN_COMBINATIONS:
        big_append(
            out, draws,
            count_combinations(&entry->scorer->binomials, &entry->scorer->set, entry_spelling(entry), draws));
        return;
    case COLUMN_FILE:
        escape_csv(out, text_of(source->file), dialect);
        return;
    case COLUMN_LINE:
        buffer_append_number(out, source->lines_before + slice_line(&entry->space->entries, entry->index));
        return;
    }
}
