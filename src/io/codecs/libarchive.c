#include "io/codecs/libarchive.h"

#include "core/base/late_library.h"

#define LATE_FUNCTION(name) {"archive_" #name, offsetof(libarchive, archive_##name)},

const libarchive *libarchive_load(tilesift_error *error) {
    static const late_function wanted[] = {LIBARCHIVE_FUNCTIONS(LATE_FUNCTION){0}};
    static libarchive functions;
    static late_library library = {"libarchive.so.13", wanted, &functions, false};
    const char *problem = late_library_load(&library);
    if (problem == NULL)
        return &functions;
    error_fill(
        error, TILESIFT_BAD_INPUT,
        "this format needs libarchive, which cannot be loaded (%s); install it, or unpack the file first",
        problem);
    return NULL;
}
