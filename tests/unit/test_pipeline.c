/* The ordered pipeline, its team of threads and their number. */
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <sys/stat.h>

#include "core/parallel/cgroup.h"
#include "core/parallel/pipeline.h"
#include "core/parallel/team.h"
#include "core/parallel/threads.h"
#include "support/testing.h"

enum { JOBS = 2000, MAX_SLOTS = 256 };

typedef struct {
    uint64_t in_slot[MAX_SLOTS];
    uint64_t first_failure;
    bool keep_thread;
    atomic_uint in_flight;
    unsigned max_in_flight;
    uint64_t written;
    bool out_of_order;
} squares;

static bool make(void *context, pipeline_job *job, tilesift_error *error) {
    (void)error;
    squares *self = context;
    unsigned in_flight = atomic_fetch_add(&self->in_flight, 1) + 1;
    self->max_in_flight = in_flight > self->max_in_flight ? in_flight : self->max_in_flight;
    self->in_slot[job->slot] = job->sequence;
    job->last = job->sequence == JOBS - 1;
    job->keep_thread = self->keep_thread && job->sequence / 100 % 2;
    return true;
}

static bool square(void *context, pipeline_job *job, tilesift_error *error) {
    squares *self = context;
    for (int i = 0; job->sequence % 7 == 0 && i < 5; i++)
        sched_yield();
    self->in_slot[job->slot] *= self->in_slot[job->slot];
    return job->sequence < self->first_failure || error_argument(error, "job %d", (int)job->sequence);
}

static bool check(void *context, pipeline_job *job, tilesift_error *error) {
    (void)error;
    squares *self = context;
    self->out_of_order |= self->in_slot[job->slot] != self->written * self->written;
    self->written++;
    atomic_fetch_sub(&self->in_flight, 1);
    return true;
}

static bool run(squares *jobs, unsigned threads, monitor *watcher, tilesift_error *error) {
    return pipeline_run(&(pipeline){jobs,
                                    {{make, true, NULL}, {square, false, NULL}, {check, true, NULL}},
                                    NULL,
                                    threads,
                                    watcher,
                                    threads % 2 == 1},
                        error);
}

static const unsigned thread_counts[] = {1, 2, 3, 64};

static void jobs_finish_in_order_and_in_bounded_slots(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(thread_counts); i++) {
        squares jobs = {.first_failure = JOBS, .keep_thread = i % 2};
        monitor watcher = {0};
        tilesift_error error;
        assert_succeeds(run(&jobs, thread_counts[i / 2], &watcher, &error), error);
        assert_int_equal(jobs.written, JOBS);
        assert_false(jobs.out_of_order);
        assert_in_range(jobs.max_in_flight, 1, pipeline_slots(thread_counts[i / 2]));
    }
}

static void the_earliest_error_wins(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++) {
        squares jobs = {.first_failure = 700};
        monitor watcher = {0};
        tilesift_error error;
        assert_false(run(&jobs, thread_counts[i], &watcher, &error));
        assert_string_equal(error.message, "job 700");
        assert_int_equal(jobs.written, 700);
    }
}

static bool after_a_while(void *polls) {
    return atomic_fetch_add((atomic_int *)polls, 1) >= 50;
}

static void a_run_can_be_cancelled(void **state) {
    (void)state;
    atomic_int polls = 0;
    squares jobs = {.first_failure = JOBS};
    monitor watcher = {.options = {.context = &polls, .cancelled = after_a_while}};
    tilesift_error error;
    assert_false(run(&jobs, 4, &watcher, &error));
    assert_int_equal(error.status, TILESIFT_CANCELLED);
    assert_in_range(jobs.written, 0, 50);
}

static bool is_this_thread(void *thread) {
    return pthread_equal(pthread_self(), *(pthread_t *)thread);
}

static void work_until_cancelled(void *watcher, unsigned worker, unsigned workers) {
    (void)worker;
    for (tilesift_error error; workers > 1 && monitor_check(watcher, &error);)
        sched_yield();
}

static void the_callers_thread_alone_can_cancel(void **state) {
    (void)state;
    pthread_t caller = pthread_self();
    monitor watcher = {.options = {.context = &caller, .cancelled = is_this_thread}};
    team_run(2, work_until_cancelled, &watcher, &watcher);
    assert_true(watcher.abandoned);
}

typedef struct {
    unsigned calls;
    unsigned workers;
    int threads;
    cpu_set_t cores;
} member;

static void answer_roll_call(void *context, unsigned worker, unsigned workers) {
    member *self = (member *)context + worker;
    self->calls++;
    self->workers = workers;
    self->threads = omp_get_num_threads();
    sched_getaffinity(0, sizeof self->cores, &self->cores);
}

static void a_team_has_the_size_asked_for_and_stays_free_to_move(void **state) {
    (void)state;
    cpu_set_t cores;
    assert_int_equal(sched_getaffinity(0, sizeof cores, &cores), 0);
    unsigned sizes[] = {1, 2, 3, threads_choose(CPU_COUNT(&cores))};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        member members[TEAM_MAX_THREADS + 1] = {0};
        team_run(sizes[i], answer_roll_call, members, &(monitor){0});
        for (const member *at = members; at < members + sizes[i]; at++) {
            assert_int_equal(at->calls, 1);
            assert_int_equal(at->workers, sizes[i]);
            assert_true(CPU_EQUAL(&at->cores, &cores));
        }
        assert_int_equal(members[sizes[i]].calls, 0);
        assert_int_equal(members[0].threads, sizes[i]);
    }
}

static void the_callers_own_threads_are_left_alone(void **state) {
    enum { THREADS = 3 };
    static _Thread_local int regions;
    (void)state;
    for (int round = 1; round <= 2; round++) {
        member members[THREADS] = {0};
        atomic_int veterans = 0;
#pragma omp parallel num_threads(THREADS)
        veterans += ++regions == round;
        assert_int_equal(veterans, THREADS);
        team_run(THREADS, answer_roll_call, members, &(monitor){0});
    }
}

static void the_cgroup_quota_is_the_lowest_on_the_path(void **state) {
    (void)state;
    static const char *const folders[] = {"v2", "v2/job", "v2/job/step", "v1", "v1/cpu,cpuacct"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        assert_int_equal(mkdir(folders[i], 0700), 0);
    write_file("unified", text_of("0::/job/step\n"));
    write_file("v2/job/step/cpu.max", text_of("max 100000\n"));
    assert_int_equal(cgroup_cpu_quota("unified", "v2"), UINT64_MAX);
    write_file("v2/job/cpu.max", text_of("250000 100000\n"));
    assert_int_equal(cgroup_cpu_quota("unified", "v2"), 3);

    write_file("legacy", text_of("5:memory:/a\n4:cpu,cpuacct:/hidden/container\n"));
    write_file("v1/cpu,cpuacct/cpu.cfs_period_us", text_of("100000\n"));
    write_file("v1/cpu,cpuacct/cpu.cfs_quota_us", text_of("-1\n"));
    assert_int_equal(cgroup_cpu_quota("legacy", "v1"), UINT64_MAX);
    write_file("v1/cpu,cpuacct/cpu.cfs_quota_us", text_of("50000\n"));
    assert_int_equal(cgroup_cpu_quota("legacy", "v1"), 1);

    write_file("v2/job/step/memory.max", text_of("max\n"));
    assert_int_equal(cgroup_memory_limit("unified", "v2"), UINT64_MAX);
    write_file("v2/job/memory.max", text_of("8589934592\n"));
    assert_int_equal(cgroup_memory_limit("unified", "v2"), 8589934592);
    assert_int_equal(mkdir("v1/memory", 0700), 0);
    write_file("v1/memory/memory.limit_in_bytes", text_of("1048576\n"));
    assert_int_equal(cgroup_memory_limit("legacy", "v1"), 1048576);
}

static void a_cgroup_may_be_mounted_under_another_name(void **state) {
    (void)state;
    static const char *const mounts[][2] = {{"swapped", "swapped/cpu,cpuacct"}, {"alone", "alone/cpu"}};
    write_file("listed", text_of("4:cpuacct,cpu:/job\n"));
    write_file("other", text_of("3:cpuset,cpuacct:/job\n"));
    for (size_t i = 0; i < COUNT_OF(mounts); i++) {
        assert_int_equal(mkdir(mounts[i][0], 0700), 0);
        assert_int_equal(mkdir(mounts[i][1], 0700), 0);
        buffer path = {0};
        buffer_printf(&path, "%s/cpu.cfs_period_us", mounts[i][1]);
        write_file(buffer_string(&path), text_of("100000\n"));
        path.size = 0;
        buffer_printf(&path, "%s/cpu.cfs_quota_us", mounts[i][1]);
        write_file(buffer_string(&path), text_of("200000\n"));
        buffer_free(&path);
        assert_int_equal(cgroup_cpu_quota("listed", mounts[i][0]), 2);
        assert_int_equal(cgroup_cpu_quota("other", mounts[i][0]), UINT64_MAX);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_finish_in_order_and_in_bounded_slots),
        cmocka_unit_test(the_earliest_error_wins),
        cmocka_unit_test(a_run_can_be_cancelled),
        cmocka_unit_test(the_callers_thread_alone_can_cancel),
        cmocka_unit_test(a_team_has_the_size_asked_for_and_stays_free_to_move),
        cmocka_unit_test(the_callers_own_threads_are_left_alone),
        cmocka_unit_test(the_cgroup_quota_is_the_lowest_on_the_path),
        cmocka_unit_test(a_cgroup_may_be_mounted_under_another_name),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
