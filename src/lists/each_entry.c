#include "lists/each_entry.h"

#include <stdlib.h>

#include "lists/slice.h"
#include "lists/tracker.h"

static bool handle_block(slice *entries, entry_handler handle, void *context, tilesift_error *error) {
    while (slice_next(entries))
        for (size_t i = 0; i < entries->count; i++)
            if (slice_refine(entries, i) ? !handle(context, slice_entry(entries, i), error)
                                         : !slice_check(entries, error))
                return false;
    return slice_check(entries, error);
}

bool list_each_entry(const char *path, const code_page *fallback, const monitor *watcher,
                     entry_handler handle, void *context, tilesift_error *error) {
    list_settings settings = {.fallback = fallback};
    reader_plan plan = {.input = {&path, 1, CHUNK_USUAL_SIZE, watcher, 0, 0}, .settings = &settings};
    list_tracker tracker = {.plan = &plan};
    list_reader reader = {0};
    list_block block = {0};
    slice *entries = aligned_calloc(1, sizeof *entries);
    if (entries == NULL)
        return error_memory(error);
    bool read = isa_choose(NULL, &settings.isa, error) && list_reader_open(&reader, &plan, error);
    while (read && !block.last &&
           (read = monitor_check(watcher, error) && list_reader_next(&reader, &block, error))) {
        slice_begin(entries, &block, &settings);
        read = handle_block(entries, handle, context, error) && list_tracker_add(&tracker, &block, error);
    }
    buffer_free(&block.text.bytes);
    list_reader_close(&reader);
    slice_free(entries);
    free(entries);
    return read;
}
