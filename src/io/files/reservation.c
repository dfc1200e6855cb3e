#include "io/files/reservation.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "core/base/number.h"

/* A small file would gain nothing. A step is no larger than the file is already. */
enum { MIN_FILE_SIZE = 1 << 20, MAX_STEP = 16 << 20, MIN_FREE_STEPS = 64 };

/* Other file systems may lose by it: Btrfs stops compressing, and NFS asks its server. On a nearly full
 * disk, the space could be missed by a sort's spill file or by another program. */
static bool is_worth_reserving(int descriptor, uint64_t step) {
    struct statfs disk;
    return fstatfs(descriptor, &disk) == 0 && disk.f_type == EXT4_SUPER_MAGIC &&
           disk.f_bavail * (uint64_t)disk.f_bsize / MIN_FREE_STEPS >= step;
}

void reservation_use(reservation *self, int descriptor, size_t size) {
    uint64_t start = MAX(self->used, self->end);
    self->used += size;
    if (self->has_stopped || self->used <= MAX(self->end, MIN_FILE_SIZE))
        return;
    uint64_t step = self->used - start + MIN(self->used, MAX_STEP);
    self->has_stopped = !is_worth_reserving(descriptor, step);
    if (self->has_stopped)
        return;
    /* Even a call that fails may have taken some. */
    self->end = start + step;
    self->has_stopped = fallocate(descriptor, FALLOC_FL_KEEP_SIZE, (off_t)start, (off_t)step) != 0;
}

bool reservation_release(const reservation *self, int descriptor) {
    return self->end <= self->used || ftruncate(descriptor, (off_t)self->used) == 0;
}
