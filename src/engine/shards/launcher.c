#include "engine/shards/launcher.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/base/number.h"

static bool read_variable(const char *name, uint64_t *number) {
    const char *value = getenv(name);
    return value != NULL && number_parse(text_of(value), UINT32_MAX, number);
}

static bool from_job_array(shard *self, tilesift_error *error) {
    uint64_t id = 0;
    uint64_t lowest = 0;
    uint64_t highest = 0;
    uint64_t step = 1;
    if (!read_variable("SLURM_ARRAY_TASK_ID", &id) || !read_variable("SLURM_ARRAY_TASK_MIN", &lowest))
        return error_argument(
            error, "--shard auto: the job array's SLURM_ARRAY_TASK_MIN is not set; give --shard K/N");
    if (!read_variable("SLURM_ARRAY_TASK_STEP", &step) || step == 0)
        step = 1;
    bool has_highest = read_variable("SLURM_ARRAY_TASK_MAX", &highest);
    if (!read_variable("SLURM_ARRAY_TASK_COUNT", &self->count))
        self->count = has_highest ? (highest - lowest) / step + 1 : 0;
    self->index = (id - lowest) / step + 1;
    /* `sbatch --array=17` is a new array of one task. Task 0 or 1 alone may well be a whole array. */
    if (self->count == 1 && id > 1)
        return error_argument(error,
                              "--shard auto: task %" PRIu64 " is alone in its job array, so the number of "
                              "shards is unknown; give --shard K/N to do one shard again",
                              id);
    return !has_highest || lowest + (self->count - 1) * step == highest ||
           error_argument(error, "--shard auto: the job array has gaps; give --shard K/N");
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

bool shard_from_launcher(shard *self, tilesift_error *error) {
    static const char *const ranks[][2] = {
        {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
        {"PMI_RANK", "PMI_SIZE"}, /* MPICH and Intel MPI */
        {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
        {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
    };
    if (getenv("SLURM_ARRAY_TASK_ID") != NULL)
        return from_job_array(self, error);
    for (size_t i = 0; i < COUNT_OF(ranks); i++) {
        if (read_variable(ranks[i][0], &self->index) && read_variable(ranks[i][1], &self->count)) {
            self->index++;
            return true;
        }
    }
    if (getenv("SLURM_JOB_ID") != NULL || getenv("SLURM_PROCID") != NULL)
        return from_slurm_job(self, error);
    return error_argument(error, "--shard auto: there is no Slurm job array, MPI rank or Slurm task; run "
                                 "under mpirun or srun, or give --shard K/N");
}
