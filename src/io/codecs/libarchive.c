#include "io/codecs/libarchive.h"

#include <dlfcn.h>
#include <pthread.h>

#define SHARED_OBJECT "libarchive.so.13"

/* C has no cast from an object pointer to a function pointer. */
static bool find(void *library, const char *name, void *function) {
    void *found = dlsym(library, name);
    memcpy(function, &found, sizeof found);
    return found != NULL;
}

static bool find_all(void *library, libarchive *functions) {
#define FIND(name) &&find(library, "archive_" #name, (void *)&functions->archive_##name)
    return library != NULL LIBARCHIVE_FUNCTIONS(FIND);
}

const libarchive *libarchive_load(tilesift_error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static libarchive functions;
    static bool is_loaded;
    pthread_mutex_lock(&lock);
    bool loaded = is_loaded = is_loaded || find_all(dlopen(SHARED_OBJECT, RTLD_NOW | RTLD_LOCAL), &functions);
    pthread_mutex_unlock(&lock);
    if (loaded)
        return &functions;
    error_fill(
        error, TILESIFT_BAD_INPUT,
        "this format needs libarchive, which cannot be loaded (%s); install it, or unpack the file first",
        dlerror());
    return NULL;
}
