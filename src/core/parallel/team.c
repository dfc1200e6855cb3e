#include "core/parallel/team.h"

#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "core/base/number.h"
#include "core/parallel/waiting.h"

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
    pthread_t started[TEAM_MAX_THREADS];
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    pthread_attr_t like_openmp;
    if (pthread_attr_init(&like_openmp) != 0)
        return 1;
    (void)pthread_attr_setstacksize(&like_openmp, requested_stack_size()); /* 0 leaves the default */
    unsigned count = 1;
    pthread_mutex_lock(&gate);
    while (count < MIN(wanted, TEAM_MAX_THREADS) &&
           pthread_create(&started[count], &like_openmp, pass_gate, &gate) == 0)
        count++;
    pthread_mutex_unlock(&gate);
    for (unsigned i = 1; i < count; i++)
        pthread_join(started[i], NULL);
    pthread_attr_destroy(&like_openmp);
    return count;
}

/* OpenMP ends the process if it cannot start a thread, or allocate its own records. So find out how many
 * threads can be had while room for those is set aside. */
static unsigned count_available(unsigned wanted) {
    enum { ROOM_FOR_OPENMP = 2 << 20 };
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

typedef struct {
    unsigned threads;
    team_work work;
    void *context;
    pthread_mutex_t lock;
    pthread_cond_t ended;
    bool has_ended;
} team;

static void run_region(const team *self, unsigned size) {
    int leaders_core = sched_getcpu();
#pragma omp parallel num_threads(size)
    {
        unsigned worker = (unsigned)omp_get_thread_num();
        if (worker > 0)
            leave_core(leaders_core);
#pragma omp barrier
        self->work(self->context, worker, (unsigned)omp_get_num_threads());
    }
    /* Ends libgomp's threads now, and not just soon. libomp keeps its own, but starts anew after a fork. */
    omp_pause_resource_all(omp_pause_soft);
}

static void *lead(void *context) {
    team *self = context;
    unsigned size = count_available(self->threads);
    if (size > 1)
        run_region(self, size);
    else
        self->work(self->context, 0, 1);
    pthread_mutex_lock(&self->lock);
    self->has_ended = true;
    pthread_mutex_unlock(&self->lock);
    pthread_cond_signal(&self->ended);
    return NULL;
}

/* libgomp keeps a pool of threads for each thread that starts a region. A forked child would wait for ever
 * for a pool that was kept, and the caller's pool is not ours to end. So a new thread leads each team. */
void team_run(unsigned threads, team_work work, void *context, monitor *watcher) {
    team self = {threads, work, context, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, false};
    pthread_t leader;
    bool is_nested = threads > 1 && omp_get_active_level() >= omp_get_max_active_levels();
    if (threads <= 1 || is_nested || !threads_can_exit() || pthread_create(&leader, NULL, lead, &self) != 0) {
        work(context, 0, 1);
        return;
    }
    for (bool has_ended = false; !has_ended;) {
        /* Some callers can find the answer only on their own thread. */
        if (monitor_cancelled(watcher))
            atomic_store(&watcher->abandoned, true);
        pthread_mutex_lock(&self.lock);
        if (!self.has_ended)
            wait_with_timeout(&self.ended, &self.lock);
        has_ended = self.has_ended;
        pthread_mutex_unlock(&self.lock);
    }
    pthread_join(leader, NULL);
}
