/* Looking a name up in a list, and suggesting the nearest when it is not there. */
#pragma once

#include "core/base/error.h"
#include "core/base/text.h"

/* The name that `typed` is most likely a slip for, or NULL. Lists of names end in NULL. */
const char *names_nearest(const char *const *names, text typed);

/* Finds `typed`, in any case. The error calls it an unknown `kind`. */
bool names_choose(const char *const *names, text typed, const char *kind, int *index, tilesift_error *error);

/* The same for an option that may be NULL, which stands for the first name. */
static inline bool names_choose_option(const char *const *names, const char *typed, const char *kind,
                                       int *index, tilesift_error *error) {
    return names_choose(names, text_of(typed ? typed : names[0]), kind, index, error);
}
