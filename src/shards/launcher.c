#include "shards/launcher.h"

#include <stdlib.h>

#include "base/number.h"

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
    return !has_highest || lowest + (self->count - 1) * step == highest ||
           error_argument(error, "--shard auto: the job array has gaps; give --shard K/N");
}

bool shard_from_launcher(shard *self, tilesift_error *error) {
    static const char *const ranks[][2] = {
        {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
        {"PMI_RANK", "PMI_SIZE"}, /* MPICH and Intel MPI */
        {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
        {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
        {"SLURM_PROCID", "SLURM_NTASKS"},
    };
    if (getenv("SLURM_ARRAY_TASK_ID") != NULL)
        return from_job_array(self, error);
    for (size_t i = 0; i < COUNT_OF(ranks); i++) {
        if (read_variable(ranks[i][0], &self->index) && read_variable(ranks[i][1], &self->count)) {
            self->index++;
            return true;
        }
    }
    return error_argument(error, "--shard auto: there is no Slurm job array, MPI rank or Slurm task; run "
                                 "under mpirun or srun, or give --shard K/N");
}
