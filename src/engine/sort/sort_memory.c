#include "engine/sort/sort_memory.h"

#include <unistd.h>

#include "core/base/number.h"
#include "core/parallel/cgroup.h"

static uint64_t default_memory(void) {
    uint64_t machine = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t allowed = cgroup_memory_limit(OWN_CGROUP);
    return MIN(machine, allowed) / 4;
}

bool sort_memory_choose(const char *typed, size_t *memory, tilesift_error *error) {
    enum { MIN_MEMORY = 16 << 20 };
    uint64_t size = typed == NULL ? default_memory() : 0;
    if (typed != NULL && !(size_parse(text_of(typed), &size) && size >= MIN_MEMORY))
        return error_argument(
            error, "--memory: '%s' is no good; give 16M or more as a whole number, such as 1500M or 2G",
            typed);
    *memory = (size_t)MIN(MAX(size, MIN_MEMORY), SIZE_MAX / 2);
    return true;
}
