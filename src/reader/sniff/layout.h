/* Finding a list's layout from its start. */
#pragma once

#include "reader/sniff/list_layout.h"

/* Lines such as `of the 9`, of which one word is taken. */
typedef enum { NO_PHRASES_CUT, PHRASES_BEFORE_NUMBERS, PHRASES_AFTER_NUMBERS } ambiguity;

/* A guess in progress. */
typedef struct {
    const char *name; /* of the file */
    const list_settings *settings;
    text body;         /* whole lines of the head, less the titles and headers found so far */
    bool is_whole;     /* the head is all of the list */
    const char *sheet; /* which of a workbook it is, as CSV with commas; else NULL */
    list_layout layout;
    text header;      /* the last row that was skipped as one; else empty */
    text column_name; /* empty if no heading names the words */
    bool several_columns;
    bool skipped_title;
    bool skipped_header;
    ambiguity cuts_phrases;
} layout_guess;

/* Checks the settings that are typed as text, and fills in `format`. */
bool list_settings_check(list_settings *settings, const char *format, tilesift_error *error);

/* A guess starts with its first five members. */
bool layout_detect(layout_guess *self, tilesift_error *error);
