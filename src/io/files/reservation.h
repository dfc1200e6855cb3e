/* Disk space that is taken ahead of the writer of a new file. ext4 then need not account for each page as it
 * is written. This is only for speed, so a refusal is no error. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Zeroed, it is ready for an empty file. */
typedef struct {
    uint64_t used;
    uint64_t end; /* of the space that was asked for */
    bool has_stopped;
} reservation;

/* Comes before each write of `size` bytes to the file's end. */
void reservation_use(reservation *self, int descriptor, size_t size);
/* Gives back the space past what was used. It sets errno if it fails. */
bool reservation_release(const reservation *self, int descriptor);
