/* Turning signals into an orderly end: the run cleans up, and then the signal takes its usual course. */
#pragma once

#include "tilesift/common.h"

/* A closed pipe or a limit on file size then shows as a failed write. */
void signals_ignore_write_failures(void);
/* Sets the run's `cancelled`. Only for a run that polls it until its output is whole: any other would go on
 * to replace the older file. */
void signals_attach(tilesift_run_options *run);
/* Ends the process by the signal that interrupted it, or by SIGPIPE if the output closed. Else returns. */
void signals_finish(tilesift_status status);
