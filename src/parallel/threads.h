/* How many threads a run should use. */
#pragma once

/* `requested` if it is above 0; else OMP_NUM_THREADS; else the CPU affinity, capped by the cgroup quota. */
unsigned threads_choose(int requested);

/* The whole CPUs that a process may use, or 0 for no limit. `membership` is its /proc/PID/cgroup file and
 * `root` the place where the cgroup hierarchies are mounted. */
unsigned threads_cgroup_quota(const char *membership, const char *root);
