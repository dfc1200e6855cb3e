/* JSON objects as the rows of a table, whose headings are the first one's keys. */
#pragma once

#include "reader/converters/json_items.h"

/* Adds a valid record to the converter's sample. The first also gives the headings. */
void json_records_add_to_sample(converter *self, text record);
/* Makes the guess one of the sample's table, and finds its field of words. */
bool json_records_guess(converter *self, layout_guess *guess, tilesift_error *error);

/* Scans the record at the scanner, and writes its line unless the scanner meets a problem. */
converter_result json_records_convert(converter *self, json_scanner *scanner, tilesift_error *error);
