#include "parallel/threads.h"

#include <limits.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/number.h"
#include "parallel/team.h"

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

static uint64_t folder_quota(const char *folder) {
    uint64_t quota[2];
    read_numbers(folder, "cpu.max", quota);
    if (quota[1] == 0) {
        uint64_t period[2];
        read_numbers(folder, "cpu.cfs_quota_us", quota);
        read_numbers(folder, "cpu.cfs_period_us", period);
        quota[1] = period[0];
    }
    return quota[0] > 0 && quota[1] > 0 ? (quota[0] - 1) / quota[1] + 1 : UINT_MAX;
}

/* A group is bound by its ancestors too, and in a container only some of them are visible. */
static uint64_t lowest_quota(const char *root, const char *controllers, const char *group) {
    char folder[PATH_MAX];
    uint64_t lowest = UINT_MAX;
    if (snprintf(folder, sizeof folder, "%s/%s%s/", root, controllers, group) >= PATH_MAX)
        return lowest;
    for (char *slash; (slash = strrchr(folder + strlen(root), '/')) != NULL;) {
        *slash = '\0';
        uint64_t quota = folder_quota(folder);
        lowest = MIN(lowest, quota);
    }
    return lowest;
}

unsigned threads_cgroup_quota(const char *membership, const char *root) {
    FILE *file = fopen(membership, "re");
    if (file == NULL)
        return 0;
    uint64_t lowest = UINT_MAX;
    for (char line[PATH_MAX]; fgets(line, sizeof line, file) != NULL;) {
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(++controllers, ':') : NULL;
        if (group == NULL)
            continue;
        *group++ = '\0';
        if (*controllers == '\0' || strstr(controllers, "cpu") != NULL) {
            uint64_t quota = lowest_quota(root, controllers, group);
            lowest = MIN(lowest, quota);
        }
    }
    (void)fclose(file);
    return lowest == UINT_MAX ? 0 : (unsigned)lowest;
}

unsigned threads_choose(int requested) {
    /* OpenMP's default follows OMP_NUM_THREADS and the affinity, but no runtime reads the quota. */
    unsigned count = (unsigned)(requested > 0 ? requested : omp_get_max_threads());
    if (requested <= 0 && getenv("OMP_NUM_THREADS") == NULL) {
        unsigned quota = threads_cgroup_quota("/proc/self/cgroup", "/sys/fs/cgroup");
        count = quota > 0 ? MIN(count, quota) : count;
    }
    return MIN(count, TEAM_MOST_THREADS);
}
