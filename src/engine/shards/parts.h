/* The files that `merge` is given: all summaries or all partial reports, one for each shard of one run. */
#pragma once

#include "engine/shards/partial_file.h"
#include "engine/shards/shard.h"

typedef struct {
    const char *path;
    const char *name;
    size_t given_at;
    bool is_partial;
    shard number;
    /* A summary; or a partial report's header, which only the first that was given keeps. */
    dom_value *document;
    uint64_t header_checksum;
    partial_reader *reader; /* only a pipe stays open, as there may be more parts than descriptors */
} merge_part;

/* Zeroed, it can be freed. */
typedef struct {
    merge_part *parts; /* in the order of the shards */
    size_t count;
    const dom_value *report; /* what all the partial reports say of theirs; NULL for summaries */
    monitor *monitor;
} part_list;

/* Refuses files that do not make up a whole run. */
bool part_list_load(part_list *self, const char *const *paths, size_t count, monitor *watcher,
                    tilesift_error *error);
void part_list_free(part_list *self);

/* Leaves a partial report's reader at its first chunk. */
bool merge_part_resume(merge_part *self, const monitor *watcher, tilesift_error *error);
void merge_part_close(merge_part *self);
