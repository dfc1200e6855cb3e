#include "engine/shards/launcher.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/base/number.h"

static const struct {
    const char *rank;
    const char *size;
} launchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
    {"PMI_RANK", "PMI_SIZE"}, /* MPICH and Intel MPI */
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
};

static bool read_variable(const char *name, uint64_t *number) {
    const char *value = getenv(name);
    return value != NULL && number_parse(text_of(value), UINT32_MAX, number);
}

static bool is_one_of_several_ranks(void) {
    for (size_t i = 0; i < COUNT_OF(launchers); i++) {
        uint64_t number = 0;
        if ((read_variable(launchers[i].rank, &number) && number > 0) ||
            (read_variable(launchers[i].size, &number) && number > 1))
            return true;
    }
    return false;
}

/* Tasks that are queued again make a new, smaller array, so only the user knows the number of shards. */
static bool from_job_array(shard *self, uint64_t count, tilesift_error *error) {
    uint64_t task = 0;
    uint64_t highest = 0;
    if (is_one_of_several_ranks())
        return error_argument(error, "--shard auto: this task of a job array starts several ranks, which "
                                     "would all do the same shard; start one and give --shard auto/N, or "
                                     "give each its own --shard K/N");
    if (count == 0)
        return error_argument(error, "--shard auto: a task cannot tell a whole job array from a part that "
                                     "was queued again; give --shard auto/N, where N is the number of "
                                     "shards in the whole job");
    if (!read_variable("SLURM_ARRAY_TASK_ID", &task))
        return error_argument(error,
                              "--shard auto: SLURM_ARRAY_TASK_ID is no task's number; give --shard K/N");
    if (task > count)
        return error_argument(error,
                              "--shard auto/%" PRIu64 ": task %" PRIu64 " has no shard; number the job "
                              "array's tasks from 1 to %" PRIu64,
                              count, task, count);
    if (task == 0 && read_variable("SLURM_ARRAY_TASK_MAX", &highest) && highest == count)
        return error_argument(error,
                              "--shard auto/%" PRIu64 ": tasks 0 and %" PRIu64 " would do the same shard; "
                              "leave task 0 out of the job array",
                              count, count);
    *self = (shard){.index = task == 0 ? count : task, .count = count};
    return true;
}

/* A batch script is told that it is task 0 of all the job's tasks, though no other copy of it runs. */
static bool from_slurm_job(shard *self, tilesift_error *error) {
    uint64_t task = 0;
    bool is_known = read_variable("SLURM_PROCID", &task) && read_variable("SLURM_NTASKS", &self->count);
    self->index = task + 1;
    return (is_known && (task > 0 || self->count == 1)) ||
           error_argument(error, "--shard auto: this Slurm job runs the command only once, as srun did not "
                                 "start it; put srun before the command, or give --shard K/N");
}

static bool from_rank(shard *self, tilesift_error *error) {
    for (size_t i = 0; i < COUNT_OF(launchers); i++) {
        if (read_variable(launchers[i].rank, &self->index) &&
            read_variable(launchers[i].size, &self->count)) {
            self->index++;
            return true;
        }
    }
    if (getenv("SLURM_JOB_ID") != NULL || getenv("SLURM_PROCID") != NULL)
        return from_slurm_job(self, error);
    return error_argument(error, "--shard auto: there is no Slurm job array, MPI rank or Slurm task; run "
                                 "under mpirun or srun, or give --shard K/N");
}

bool shard_from_launcher(shard *self, uint64_t count, tilesift_error *error) {
    if (getenv("SLURM_ARRAY_TASK_ID") != NULL)
        return from_job_array(self, count, error);
    if (!from_rank(self, error))
        return false;
    /* With fewer ranks, every one would succeed and the last shards would be left undone. */
    return count == 0 || count == self->count ||
           error_argument(error,
                          "--shard auto/%" PRIu64 ": outside a job array each rank does one shard, and the "
                          "launcher started %" PRIu64 "; start %" PRIu64 ", or give --shard auto",
                          count, self->count, count);
}
