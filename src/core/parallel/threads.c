#include "core/parallel/threads.h"

#include <omp.h>
#include <stdlib.h>

#include "core/base/number.h"
#include "core/parallel/cgroup.h"
#include "core/parallel/team.h"

unsigned threads_choose(int requested) {
    /* OpenMP's default follows OMP_NUM_THREADS and the affinity, but no runtime reads the quota. */
    unsigned count = (unsigned)(requested > 0 ? requested : omp_get_max_threads());
    if (requested <= 0 && getenv("OMP_NUM_THREADS") == NULL) {
        uint64_t quota = cgroup_cpu_quota(OWN_CGROUP);
        count = (unsigned)MIN(count, quota);
    }
    return MIN(count, TEAM_MAX_THREADS);
}
