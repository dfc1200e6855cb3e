#include "core/base/options.h"

#include <string.h>

#include "tilesift/tilesift.h"

/* A member that a later release put in padding at the end would leave the size as it was. */
#define ENDS_WITH(type, member)                                                                              \
    _Static_assert(offsetof(type, member) + sizeof((type){0}.member) == sizeof(type),                        \
                   #type " must not end in padding")

ENDS_WITH(tilesift_run_options, cancelled);
ENDS_WITH(tilesift_scorer_rules, kernel);
ENDS_WITH(tilesift_summary_outputs, groups);
ENDS_WITH(tilesift_batch_options, where);
ENDS_WITH(tilesift_word_options, against);
ENDS_WITH(tilesift_darts_rules, prefer);
ENDS_WITH(tilesift_game_rules, leaves);

bool options_adopt(void *options, size_t size, const void *given, tilesift_error *error) {
    if (given == NULL)
        return true;
    size_t given_size = 0;
    memcpy(&given_size, given, sizeof given_size);
    if (given_size <= sizeof given_size || given_size > size || given_size % sizeof(void *) != 0)
        return error_argument(error,
                              "an options struct has the wrong size; start from its _INIT macro, and link a "
                              "library that is no older than its headers");
    memcpy(options, given, given_size);
    return true;
}
