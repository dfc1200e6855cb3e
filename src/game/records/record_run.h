/* One task for each of many records, on all threads, with the results in order. */
#pragma once

#include "game/records/rules_cache.h"

typedef struct {
    buffer rows;
    buffer page;
    uint64_t faults;
} record_results;

typedef struct {
    const tilesift_game_rules *rules;
    const char *const *paths;
    size_t count;
    const char *output;
    const char *html; /* may be NULL */
    const tilesift_run_options *run;
} record_request;

typedef struct {
    const char *header;
    bool needs_search;
    void (*start_page)(buffer *out);
    const char *page_end;
    size_t space_size; /* of each thread's working space, which starts as zeros */
    void (*free_space)(void *space);
    /* `number` counts the records from 1. */
    bool (*work)(const record_request *request, const record_file *file, size_t number, void *space,
                 const monitor *watcher, record_results *results, tilesift_error *error);
} record_task;

/* Fails if any record is unreadable, but writes the others' results first. Adds up their faults. */
bool record_run(const record_request *request, const record_task *task, uint64_t *faults,
                tilesift_error *error);
