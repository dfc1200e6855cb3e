/* The library's general path, which takes one entry at a time, made callable from C++. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "tilesift/score.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    tilesift_verdict verdict;
    const char *cell;     /* the entry as a CSV cell */
    const uint8_t *tiles; /* each one's place in the set */
    size_t tile_count;    /* 0 if the entry cannot be spelled */
} judged_entry;

/* `entry` lasts until the call returns. */
typedef void (*entry_visitor)(void *context, const judged_entry *entry);

/* Visits the entry of each line in turn. Returns false if memory ran out. */
bool general_path_judge(const tilesift_scorer *scorer, const char *lines, size_t size, entry_visitor visit,
                        void *context);

/* The number of draws that spell a valid word. */
uint64_t general_path_combinations(const tilesift_scorer *scorer, const uint8_t *tiles, size_t count);

/* A bit for each tile of a valid word that takes a blank. */
uint64_t general_path_blanks(const tilesift_scorer *scorer, const uint8_t *tiles, size_t count);

#ifdef __cplusplus
}
#endif
