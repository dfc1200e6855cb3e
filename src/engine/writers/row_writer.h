/* The rows of a report. A row is a fixed series of pieces: the cells of its columns, and the text between
 * them. Each piece is made for a whole window of rows, and then they are joined. */
#pragma once

#include "engine/columns/catalog.h"
#include "engine/writers/column_text.h"
#include "engine/writers/row_form.h"
#include "engine/writers/tail_rows.h"

typedef struct {
    const column *column; /* NULL for text that is made ahead */
    field_type type;
    buffer text;
    /* 0 if the text is the same in every row. Otherwise there is one for each ready_index, and they
     * lie this far apart, which is a power of two. */
    size_t stride;
    buffer sizes;   /* uint32_t */
    char separator; /* a byte that follows the piece; or 0 */
} row_piece;

/* Zeroed, it can be freed. It never changes during a run. */
typedef struct {
    const tilesift_scorer *scorer;
    const column_catalog *columns;
    row_form form;
    unsigned needs;
    row_piece *pieces;
    size_t piece_count;
    tile_printer *tiles;
    row_tails tails; /* with no items, unless a row is a word and one such tail */
} row_writer;

/* One thread's working space. Zeroed, it is ready. */
typedef struct {
    column_values values;
    cells *pieces;
} row_writer_space;

/* As catalog_init, but a list of words shows only those. */
bool row_writer_choose_columns(const report_dialect *dialect, column_catalog *columns, const char *names,
                               const column *leading, const kept_fields *kept, tilesift_error *error);
/* Once the fields have their types. */
bool row_writer_init(row_writer *self, const tilesift_scorer *scorer, const column_catalog *columns,
                     const report_dialect *dialect, tilesift_error *error);
void row_writer_free(row_writer *self);
void row_writer_space_free(row_writer_space *self);

/* Appends a row for each selected entry. `ends` is as for cells_join. */
bool row_writer_write(const row_writer *self, const entry_batch *batch, row_writer_space *space, buffer *out,
                      buffer *ends, tilesift_error *error);

/* The same for some of the pieces, which is how text is made ahead. Returns false if memory ran out. */
bool row_writer_join_pieces(const row_writer *self, const row_piece *pieces, size_t count,
                            const entry_batch *batch, row_writer_space *space, buffer *out, buffer *ends);

/* One column of a window, as the dialect has it. In REPORT_CELLS, numbers are left in values->numbers.
 * Returns false if memory ran out. */
bool row_writer_make_cells(const row_writer *self, const column *shown, field_type type, row_window window,
                           column_values *values, cells *out);
