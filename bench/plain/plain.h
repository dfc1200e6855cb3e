/* The yardsticks: the plain C that someone would write for each job. */
#pragma once

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Writes a report, without a header, for ASCII words and the English tiles. Returns the number of rows. */
unsigned long plain_score(FILE *words, FILE *report);

/* Lists the double-out checkouts of at most `darts` darts, in no useful order. Returns the number of rows. */
unsigned long plain_list_checkouts(int darts, FILE *listing);

#ifdef __cplusplus
}
#endif
