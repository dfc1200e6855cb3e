#include "core/base/late_library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static bool find_functions(const late_library *self) {
    void *library = dlopen(self->file, RTLD_NOW | RTLD_LOCAL);
    for (const late_function *at = self->functions; library != NULL && at->name != NULL; at++) {
        void *found = dlsym(library, at->name);
        if (found == NULL)
            return false;
        /* C has no cast from an object pointer to a function pointer. */
        memcpy((char *)self->pointers + at->offset, &found, sizeof found);
    }
    return library != NULL;
}

const char *late_library_load(late_library *self) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    bool is_loaded = self->is_loaded = self->is_loaded || find_functions(self);
    pthread_mutex_unlock(&lock);
    return is_loaded ? NULL : dlerror();
}
