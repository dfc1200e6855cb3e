/* Data files that the build compiles into the library. Each list of names ends in NULL. */
#pragma once

extern const char *const embedded_tilesets_names[];
extern const char *const embedded_tilesets_contents[];
extern const char *const embedded_boards_names[];
extern const char *const embedded_boards_contents[];
