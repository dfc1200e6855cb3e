#include "core/parallel/waiting.h"

#include <time.h>
#ifdef __GLIBC__
#include <execinfo.h>
#endif

void wait_with_timeout(pthread_cond_t *condition, pthread_mutex_t *lock) {
    enum { SECOND = 1000000000, SPELL = SECOND / 20 };
    struct timespec end;
    clock_gettime(CLOCK_REALTIME, &end);
    end.tv_sec += (end.tv_nsec + SPELL) / SECOND;
    end.tv_nsec = (end.tv_nsec + SPELL) % SECOND;
    (void)pthread_cond_timedwait(condition, lock, &end);
}

/* glibc loads libgcc at the first pthread_exit, and aborts if memory has run out by then. A backtrace loads
 * it too, but fails politely. */
bool threads_can_exit(void) {
#ifdef __GLIBC__
    void *frame = NULL;
    return backtrace(&frame, 1) > 0;
#else
    return true;
#endif
}
