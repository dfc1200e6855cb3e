/* A sheet of an xlsx workbook as CSV with commas, a line for each row. Only the shared strings are held. */
#pragma once

#include "core/base/buffer.h"
#include "io/files/input_file.h"

typedef struct workbook workbook;

/* Borrows `zip`, which is seekable. The caller closes *opened, even after a failure. Errors have no place. */
bool workbook_open(input_file *zip, const char *sheet, workbook **opened, tilesift_error *error);
void workbook_close(workbook *self);

/* "sheet 2 of 3 ('More')" */
const char *workbook_describe(workbook *self);
/* Appends whole rows, until there are `size` bytes of them or the sheet has ended. */
bool workbook_read(workbook *self, buffer *out, size_t size, bool *ended, tilesift_error *error);
