/* The limits that Linux's control groups put on a process. */
#pragma once

#include <stdint.h>

/* The arguments for this process. */
#define OWN_CGROUP "/proc/self/cgroup", "/sys/fs/cgroup"

/* In whole CPUs and in bytes; UINT64_MAX for no limit. `membership` is a /proc/PID/cgroup file, and `root`
 * the place where the hierarchies are mounted. */
uint64_t cgroup_cpu_quota(const char *membership, const char *root);
uint64_t cgroup_memory_limit(const char *membership, const char *root);
