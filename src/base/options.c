#include "base/options.h"

#include <string.h>

bool options_adopt(void *options, size_t size, const void *given, tilesift_error *error) {
    if (given == NULL)
        return true;
    size_t given_size = 0;
    memcpy(&given_size, given, sizeof given_size);
    if (given_size <= sizeof given_size || given_size > size)
        return error_argument(error,
                              "an options struct has the wrong size; start from its _INIT macro, and link a "
                              "library that is no older than its headers");
    memcpy(options, given, given_size);
    return true;
}
