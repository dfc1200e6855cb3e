/* Finding a list's layout from its start. */
#pragma once

#include "sniff/list_layout.h"

/* A guess in progress. */
typedef struct {
    const char *name; /* of the file */
    const list_settings *settings;
    text body; /* whole lines of the head, less the titles and headers found so far */
    list_layout layout;
    text header;      /* the last row that was skipped as one; else empty */
    text column_name; /* empty if no heading names the words */
    bool several_columns;
    bool skipped_title;
    bool skipped_header;
} layout_guess;

/* Checks the settings that are typed as text, and fills in `format`. */
bool layout_choose_format(list_settings *settings, const char *format, tilesift_error *error);

/* A guess starts with its name, settings and body. A JSON body starts at its bracket. */
bool layout_detect(layout_guess *self, tilesift_error *error);

/* What was taken, for a person; empty for plain lines. `head` is the body as it began. */
void layout_describe(const layout_guess *self, text head, char note[LIST_NOTE_SIZE]);
