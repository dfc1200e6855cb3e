/* Turning signals into an orderly end: the run cleans up, and then the signal takes its usual course. */
#pragma once

#include "tilesift/common.h"

/* Sets the run's `cancelled`. */
void signals_attach(tilesift_run_options *run);
/* Ends the process by the signal that interrupted it, or by SIGPIPE if the output closed. Else returns. */
void signals_finish(tilesift_status status);
