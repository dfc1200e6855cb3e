#include "cli/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "io/files/output_file.h"

static atomic_int received;

static void die_by(int number) {
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static void on_deadline(int number) {
    (void)number;
    die_by(atomic_load(&received));
}

/* A thread may be stuck writing to a pipe that nobody reads, so cleaning up gets a deadline. */
static void on_interrupt(int number) {
    if (atomic_exchange(&received, number) != 0)
        return;
    (void)signal(SIGALRM, on_deadline);
    alarm(1);
}

static bool was_interrupted(void *context) {
    (void)context;
    return atomic_load(&received) != 0;
}

void signals_ignore_write_failures(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

void signals_attach(tilesift_run_options *run) {
    for (size_t i = 0; i < COUNT_OF(output_interrupts); i++) {
        struct sigaction before;
        /* One that is ignored, as under nohup, stays so. */
        if (sigaction(output_interrupts[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(output_interrupts[i], &(struct sigaction){.sa_handler = on_interrupt}, NULL);
    }
    run->cancelled = was_interrupted;
}

void signals_finish(tilesift_status status) {
    if (atomic_load(&received) != 0)
        die_by(atomic_load(&received));
    if (status == TILESIFT_OUTPUT_CLOSED)
        die_by(SIGPIPE);
}
