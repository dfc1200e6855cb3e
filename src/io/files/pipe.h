/* What inputs and outputs both ask of a pipe. */
#pragma once

#include <fcntl.h>

/* The usual 64 KiB would put both ends to sleep several times a block. Other files are left as they are. */
static inline void pipe_widen(int descriptor) {
#ifdef F_SETPIPE_SZ
    (void)fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
#else
    (void)descriptor;
#endif
}
