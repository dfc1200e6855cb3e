/* Which members of an xlsx workbook hold a sheet and the shared strings. */
#pragma once

#include "reader/workbook/xml_part.h"

/* Zeroed, it is empty. */
typedef struct {
    bool is_office_file; /* else it is a plain zip, and the rest is empty */
    buffer sheet_member;
    buffer strings_member; /* empty if there is none */
    buffer description;    /* "sheet 2 of 3 ('More')" */
} workbook_index;

/* `sheet` is a number from 1 or a name; NULL is the first visible worksheet. Errors have no place. */
bool workbook_index_read(workbook_index *self, input_file *zip, const char *sheet, tilesift_error *error);
void workbook_index_free(workbook_index *self);
