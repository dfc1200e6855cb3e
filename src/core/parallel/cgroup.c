#include "core/parallel/cgroup.h"

#include <limits.h>
#include <stdio.h>

#include "core/base/number.h"

/* Reads up to two numbers from a file's first line. "max", -1 and a missing file leave them 0. */
static void read_numbers(const char *folder, const char *name, uint64_t numbers[2]) {
    char path[PATH_MAX];
    char line[64];
    numbers[0] = numbers[1] = 0;
    FILE *file = snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX ? fopen(path, "re") : NULL;
    if (file == NULL)
        return;
    if (fgets(line, sizeof line, file) != NULL) {
        text rest = {line, strcspn(line, "\n")};
        text word;
        for (int i = 0; i < 2 && text_next_word(&rest, &word); i++)
            number_parse(word, UINT64_MAX, &numbers[i]);
    }
    (void)fclose(file);
}

static uint64_t read_cpu_quota(const char *folder) {
    uint64_t quota[2];
    read_numbers(folder, "cpu.max", quota);
    if (quota[1] == 0) {
        uint64_t period[2];
        read_numbers(folder, "cpu.cfs_quota_us", quota);
        read_numbers(folder, "cpu.cfs_period_us", period);
        quota[1] = period[0];
    }
    return quota[0] > 0 && quota[1] > 0 ? (quota[0] - 1) / quota[1] + 1 : UINT64_MAX;
}

static uint64_t read_memory_limit(const char *folder) {
    uint64_t limit[2];
    read_numbers(folder, "memory.max", limit);
    if (limit[0] == 0)
        read_numbers(folder, "memory.limit_in_bytes", limit);
    return limit[0] > 0 ? limit[0] : UINT64_MAX;
}

typedef uint64_t (*limit_reader)(const char *folder);

/* A group is bound by its ancestors too, and in a container only some of them are visible. */
static uint64_t lowest_on_path(const char *root, const char *controllers, const char *group,
                               limit_reader read_limit) {
    char folder[PATH_MAX];
    uint64_t lowest = UINT64_MAX;
    if (snprintf(folder, sizeof folder, "%s/%s%s/", root, controllers, group) >= PATH_MAX)
        return lowest;
    for (char *slash; (slash = strrchr(folder + strlen(root), '/')) != NULL;) {
        *slash = '\0';
        uint64_t limit = read_limit(folder);
        lowest = MIN(lowest, limit);
    }
    return lowest;
}

static bool lists_controller(const char *controllers, const char *wanted) {
    text rest = text_of(controllers);
    for (text name; text_next_token(&rest, ",", &name);)
        if (text_equals(name, text_of(wanted)))
            return true;
    return false;
}

/* A version 1 hierarchy is mounted under its controllers' names, but not always in the order that the kernel
 * lists them: cpuacct,cpu may be at cpu,cpuacct, or at cpu. */
static uint64_t lowest_in_hierarchy(const char *root, const char *controllers, const char *wanted,
                                    const char *group, limit_reader read_limit) {
    uint64_t lowest = lowest_on_path(root, controllers, group, read_limit);
    const char *comma = strrchr(controllers, ',');
    char last_first[NAME_MAX + 1];
    if (comma == NULL || snprintf(last_first, sizeof last_first, "%s,%.*s", comma + 1,
                                  (int)(comma - controllers), controllers) > NAME_MAX)
        return lowest;
    const char *other_mounts[] = {last_first, wanted};
    for (size_t i = 0; i < COUNT_OF(other_mounts) && lowest == UINT64_MAX; i++)
        lowest = lowest_on_path(root, other_mounts[i], group, read_limit);
    return lowest;
}

static uint64_t lowest_limit(const char *membership, const char *root, const char *controller,
                             limit_reader read_limit) {
    FILE *file = fopen(membership, "re");
    if (file == NULL)
        return UINT64_MAX;
    uint64_t lowest = UINT64_MAX;
    for (char line[PATH_MAX]; fgets(line, sizeof line, file) != NULL;) {
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(++controllers, ':') : NULL;
        if (group == NULL)
            continue;
        *group++ = '\0';
        if (*controllers == '\0' || lists_controller(controllers, controller)) {
            uint64_t limit = lowest_in_hierarchy(root, controllers, controller, group, read_limit);
            lowest = MIN(lowest, limit);
        }
    }
    (void)fclose(file);
    return lowest;
}

uint64_t cgroup_cpu_quota(const char *membership, const char *root) {
    return lowest_limit(membership, root, "cpu", read_cpu_quota);
}

uint64_t cgroup_memory_limit(const char *membership, const char *root) {
    return lowest_limit(membership, root, "memory", read_memory_limit);
}
