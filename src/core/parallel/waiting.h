/* For a caller's thread that hands its work to others, and waits. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

/* As pthread_cond_wait, but it also returns in time to poll for cancellation. */
void wait_with_timeout(pthread_cond_t *condition, pthread_mutex_t *lock);

/* Call it before starting a thread. False if memory is too short for one to end cleanly. */
bool threads_can_exit(void);
