/* All threads run one loop: pick a step under the lock, run it without. They sleep on condition variables,
 * since idle OpenMP threads spin and OpenMP tasks queue without bound. */
#include "core/parallel/pipeline.h"

#include <pthread.h>
#include <stdlib.h>

#include "core/parallel/team.h"

typedef struct {
    uint64_t sequence;
    size_t stage;    /* the next to run; 0 if the slot is free */
    unsigned worker; /* the last to fill it, whose cache may still hold its data */
    bool busy;
} slot;

typedef struct {
    const pipeline *plan;
    size_t stage_count;
    slot *slots;
    size_t slot_count;

    pthread_mutex_t lock;
    pthread_cond_t work_ready;
    pthread_cond_t slot_ready; /* for the thread that the first stage keeps */
    unsigned workers;
    uint64_t turn[PIPELINE_MAX_STAGES]; /* the next job of each ordered stage */
    uint64_t end;                       /* no job from this one on will finish */
    uint64_t finished;
    bool making;
    bool keep_thread;
    unsigned maker;
    bool wants_help;
    bool postponed;
    uint64_t assists_done;
    bool failed;
    tilesift_error *error;
} scheduler;

static void *context_of(const pipeline *plan, size_t stage) {
    return plan->stages[stage].own_context != NULL ? plan->stages[stage].own_context : plan->context;
}

static bool is_runnable(const scheduler *self, const slot *candidate) {
    return candidate->stage > 0 && !candidate->busy && candidate->sequence < self->end &&
           (!self->plan->stages[candidate->stage].ordered ||
            self->turn[candidate->stage] == candidate->sequence);
}

static slot *oldest_runnable(const scheduler *self) {
    slot *oldest = NULL;
    for (slot *at = self->slots; at < self->slots + self->slot_count; at++)
        if (is_runnable(self, at) && (oldest == NULL || at->sequence < oldest->sequence))
            oldest = at;
    return oldest;
}

/* A slot in which `worker` may make the next job, or NULL. */
static slot *slot_for_new_job(const scheduler *self, unsigned worker) {
    if (self->making || self->postponed || self->turn[0] >= self->end ||
        (self->keep_thread && worker != self->maker))
        return NULL;
    slot *chosen = NULL;
    for (slot *at = self->slots; at < self->slots + self->slot_count; at++)
        if (at->stage == 0 && (chosen == NULL || (at->worker == worker && chosen->worker != worker)))
            chosen = at;
    return chosen;
}

static slot *pick(const scheduler *self, unsigned worker, slot *previous) {
    slot *fresh = slot_for_new_job(self, worker);
    if (fresh != NULL && self->keep_thread)
        return fresh;
    if (previous != NULL && is_runnable(self, previous))
        return previous;
    slot *oldest = oldest_runnable(self);
    return oldest != NULL ? oldest : fresh;
}

/* Wakes one thread if there is more to do. That one will wake the next. */
static void offer_remaining_work(scheduler *self) {
    bool can_make = slot_for_new_job(self, self->maker) != NULL;
    if (can_make)
        pthread_cond_signal(&self->slot_ready);
    if ((can_make && !self->keep_thread) || self->wants_help || oldest_runnable(self) != NULL)
        pthread_cond_signal(&self->work_ready);
}

static void record_failure(scheduler *self, uint64_t sequence, const tilesift_error *error) {
    if (sequence >= self->end)
        return;
    self->end = sequence;
    self->failed = true;
    *self->error = *error;
    atomic_store(&self->plan->monitor->abandoned, true);
}

static void record_new_job(scheduler *self, const pipeline_job *job) {
    self->keep_thread = job->keep_thread && self->workers > 1;
    self->maker = job->worker;
    self->wants_help = job->wants_help;
    if (job->last && job->sequence < self->end)
        self->end = job->sequence + 1;
}

static void run_step(scheduler *self, slot *chosen, unsigned worker) {
    size_t stage = chosen->stage;
    uint64_t assists_before = self->assists_done;
    if (stage == 0) {
        self->making = true;
        chosen->sequence = self->turn[0];
    }
    chosen->busy = true;
    if (!self->plan->stages[stage].ordered)
        chosen->worker = worker;
    pipeline_job job = {
        .slot = (size_t)(chosen - self->slots), .worker = worker, .sequence = chosen->sequence};
    while (job.part < stage && self->plan->stages[stage - job.part - 1].run == self->plan->stages[stage].run)
        job.part++;
    offer_remaining_work(self);
    pthread_mutex_unlock(&self->lock);

    tilesift_error error;
    bool succeeded = (stage > 0 || monitor_check(self->plan->monitor, &error)) &&
                     self->plan->stages[stage].run(context_of(self->plan, stage), &job, &error);

    pthread_mutex_lock(&self->lock);
    chosen->busy = false;
    if (!succeeded) {
        record_failure(self, job.sequence, &error);
        return;
    }
    if (stage == 0) {
        self->making = false;
        record_new_job(self, &job);
        self->postponed = job.postponed && self->assists_done == assists_before;
        if (job.postponed)
            return;
    }
    self->turn[stage]++;
    chosen->stage = (stage + 1) % self->stage_count;
    self->finished += chosen->stage == 0;
}

static void run_assist(scheduler *self) {
    offer_remaining_work(self);
    uint64_t jobs_before = self->turn[0];
    pthread_mutex_unlock(&self->lock);
    bool found = self->plan->assist(context_of(self->plan, 0));
    pthread_mutex_lock(&self->lock);
    self->assists_done++;
    self->postponed = false;
    if (!found && self->turn[0] == jobs_before)
        self->wants_help = false;
}

static void serve(void *context, unsigned worker, unsigned workers) {
    scheduler *self = context;
    pthread_mutex_lock(&self->lock);
    self->workers = workers;
    for (slot *chosen = NULL; self->finished < self->end;) {
        chosen = pick(self, worker, chosen);
        if (chosen != NULL) {
            run_step(self, chosen, worker);
        } else if (self->wants_help) {
            run_assist(self);
        } else {
            offer_remaining_work(self);
            bool kept = self->keep_thread && worker == self->maker;
            pthread_cond_wait(kept ? &self->slot_ready : &self->work_ready, &self->lock);
        }
    }
    pthread_cond_broadcast(&self->work_ready);
    pthread_cond_broadcast(&self->slot_ready);
    pthread_mutex_unlock(&self->lock);
}

static size_t count_stages(const pipeline *plan) {
    size_t count = 0;
    while (count < PIPELINE_MAX_STAGES && plan->stages[count].run != NULL)
        count++;
    return count;
}

void pipeline_add(pipeline *plan, bool (*run)(void *context, pipeline_job *job, tilesift_error *error),
                  bool ordered, size_t parts) {
    for (size_t stage = count_stages(plan); parts > 0; parts--)
        plan->stages[stage++] = (pipeline_stage){run, ordered, NULL};
}

bool pipeline_run(const pipeline *plan, tilesift_error *error) {
    scheduler self = {
        .plan = plan,
        .stage_count = count_stages(plan),
        .slot_count =
            plan->saves_memory && plan->threads > 1 ? plan->threads + 1U : pipeline_slots(plan->threads),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .work_ready = PTHREAD_COND_INITIALIZER,
        .slot_ready = PTHREAD_COND_INITIALIZER,
        .end = UINT64_MAX,
        .error = error,
    };
    self.slots = calloc(self.slot_count, sizeof *self.slots);
    if (self.slots == NULL)
        return error_memory(error);
    for (size_t i = 0; i < self.slot_count; i++)
        self.slots[i].worker = (unsigned)(i % plan->threads);
    team_run(plan->threads, serve, &self, plan->monitor);
    free(self.slots);
    return !self.failed;
}
