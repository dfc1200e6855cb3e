/* Hunspell dictionaries: a .dic file of stems, and the .aff file that says how to inflect them. */
#pragma once

#include "reader/hunspell/affixes.h"
#include "reader/model/format.h"

/* The stems alone, and all their forms. */
extern const format stems_format, forms_format;

/* It asks if the stems have flags, unless they are what is wanted. */
bool stems_propose(const list_sample *whole, reading_choice *choice);
/* What a line of a .dic starts with, up to its flags or notes. A slash in it is written \/. */
text stem_of_line(text line);

typedef struct {
    text affixes;
    const char *affix_name;
    buffer *stems;        /* the whole .dic, which is taken */
    const char *encoding; /* of both; NULL leaves it to SET */
    int64_t skip;         /* as in a reading */
} dictionary_files;

/* Makes the state of the forms' parser, which the caller closes even after a failure. Errors have their
 * place. */
bool forms_open(const dictionary_files *files, const list_settings *settings, list_block *block,
                list_headings *headings, void **state, tilesift_error *error);
