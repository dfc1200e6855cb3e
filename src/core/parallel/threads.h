/* How many threads a run should use. */
#pragma once

/* `requested` if it is above 0; else OMP_NUM_THREADS; else the CPU affinity, capped by the cgroup quota. */
unsigned threads_choose(int requested);
