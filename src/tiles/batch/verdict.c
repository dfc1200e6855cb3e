#include "tiles/batch/verdict.h"

#define STATUS_TEXT(name)                                                                                    \
    { #name, sizeof #name - 1 }

const status_text word_statuses[] = {STATUS_TEXT(ok), STATUS_TEXT(bad_char), STATUS_TEXT(too_short),
                                     STATUS_TEXT(too_long), STATUS_TEXT(no_tiles)};

const char *tilesift_word_status_name(tilesift_word_status status) {
    return (unsigned)status < WORD_STATUS_COUNT ? word_statuses[status].name : NULL;
}
