/* The library's version, which the build supplies. */
#include "tilesift/common.h"

const char *tilesift_version(void) {
    return TILESIFT_VERSION_TEXT;
}
