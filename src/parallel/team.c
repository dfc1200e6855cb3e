#include "parallel/team.h"

#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#ifdef __GLIBC__
#include <execinfo.h>
#endif

#include "base/number.h"

static void *pass_gate(void *gate) {
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

/* The stack that OpenMP was told to give a thread, as a number and a unit; or 0. */
static size_t requested_stack_size(void) {
    static const char units[] = "BKMG";
    const char *setting = getenv("OMP_STACKSIZE");
    setting = setting != NULL ? setting : getenv("GOMP_STACKSIZE");
    text written = text_trim(text_of(setting != NULL ? setting : ""));
    const char *unit = written.size > 0 ? strchr(units, ascii_upper(written.data[written.size - 1])) : NULL;
    int shift = unit != NULL ? 10 * (int)(unit - units) : 10;
    uint64_t number = 0;
    written.size -= unit != NULL;
    return number_parse(text_trim(written), SIZE_MAX >> shift, &number) ? (size_t)number << shift : 0;
}

/* How many threads can run at once, with the caller's. */
static unsigned count_startable(unsigned wanted) {
    pthread_t started[TEAM_MOST_THREADS];
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    pthread_attr_t like_openmp;
    if (pthread_attr_init(&like_openmp) != 0)
        return 1;
    (void)pthread_attr_setstacksize(&like_openmp, requested_stack_size()); /* 0 leaves the default */
    unsigned count = 1;
    pthread_mutex_lock(&gate);
    while (count < MIN(wanted, TEAM_MOST_THREADS) &&
           pthread_create(&started[count], &like_openmp, pass_gate, &gate) == 0)
        count++;
    pthread_mutex_unlock(&gate);
    for (unsigned i = 1; i < count; i++)
        pthread_join(started[i], NULL);
    pthread_attr_destroy(&like_openmp);
    return count;
}

/* glibc loads libgcc at the first pthread_exit, and aborts if memory has run out by then. A backtrace loads
 * it too, but fails politely. */
static bool prepare_thread_exit(void) {
#ifdef __GLIBC__
    void *frame = NULL;
    return backtrace(&frame, 1) > 0;
#else
    return true;
#endif
}

/* OpenMP ends the process if it cannot start a thread, or allocate its own records. So find out how many
 * threads can be had while room for those is set aside. */
static unsigned count_available(unsigned wanted) {
    enum { ROOM_FOR_OPENMP = 2 << 20 };
    if (wanted <= 1 || !prepare_thread_exit())
        return 1;
    void *room = mmap(NULL, ROOM_FOR_OPENMP, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED)
        return 1;
    unsigned count = count_startable(wanted);
    munmap(room, ROOM_FOR_OPENMP);
    /* At a limit, leave half of what it allows for the run's own memory. */
    return count == wanted ? count : (count + 1) / 2;
}

/* Linux may start a thread on its parent's core, and leave it there for some ticks while other cores idle.
 * The thread is moved, not bound. The short list of tools/bench takes about a tenth longer without this. */
static void leave_core(int core) {
    cpu_set_t allowed;
    if (core < 0 || sched_getcpu() != core || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t others = allowed;
    CPU_CLR((size_t)core, &others);
    if (sched_setaffinity(0, sizeof others, &others) == 0)
        sched_setaffinity(0, sizeof allowed, &allowed);
}

void team_run(unsigned threads, team_work work, void *context) {
    unsigned size = count_available(threads);
    if (size == 1) {
        work(context, 0, 1);
        return;
    }
    int callers_core = sched_getcpu();
#pragma omp parallel num_threads(size)
    {
        unsigned worker = (unsigned)omp_get_thread_num();
        if (worker > 0)
            leave_core(callers_core);
#pragma omp barrier
        work(context, worker, (unsigned)omp_get_num_threads());
    }
    /* libgomp would keep its threads, and after a fork the child would wait for them for ever. libomp
     * keeps its own even so, but starts anew in a child. */
    omp_pause_resource_all(omp_pause_soft);
}
