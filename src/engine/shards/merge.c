#include "engine/shards/merge.h"

#include "core/parallel/threads.h"
#include "engine/shards/merge_reports.h"
#include "engine/summary/summary_files.h"
#include "engine/summary/summary_json.h"

static bool add_summaries(const part_list *list, const summary_files *files, summary *total,
                          tilesift_error *error) {
    for (const merge_part *part = list->parts; part < list->parts + list->count; part++) {
        if (!summary_add_json(total, part->document, part->name, error))
            return false;
        if (total->lacks_letters && files->paths[SUMMARY_LETTERS] != NULL)
            return error_input(error, part->name, 0,
                               "this summary has no \"by_tile\", as tilesift 1.0 did not count tiles; make "
                               "it again, or leave out --letters");
    }
    return true;
}

static bool merge_summaries(const merge_request *request, const part_list *list, summary_files *files,
                            tilesift_error *error) {
    summary total = {0};
    summary_context context = {.paths = request->paths, .path_count = request->count};
    bool merged = summary_init(&total, SUMMARY_MAX_SCORE, error) &&
                  add_summaries(list, files, &total, error) &&
                  summary_files_open(files, NULL, list->monitor, error) &&
                  summary_files_write(files, &total, &context, error) && summary_files_commit(files, error);
    summary_free(&total);
    return merged;
}

static bool check_outputs(const merge_request *request, summary_files *files, tilesift_error *error) {
    if (request->count == 0)
        return error_argument(error, "no summary or partial report was given");
    if (files->paths[SUMMARY_GROUPS] != NULL)
        return error_argument(error, "a summary holds no groups; use `stats --by` on the lists");
    for (size_t i = 0; i < request->count; i++)
        if (!summary_files_check_not_input(files, request->paths[i], error) ||
            !output_check_not_input(request->report, request->paths[i], error))
            return false;
    return summary_files_check_apart(files, NULL, error) &&
           summary_files_choose_forms(files, &(tilesift_batch_options){0}, error);
}

static bool choose_limits(const merge_request *request, sort_plan *sorting, tilesift_error *error) {
    if (!monitor_init(sorting->monitor, request->run, error))
        return false;
    sorting->threads = threads_choose(sorting->monitor->options.threads);
    if (!isa_choose(NULL, &sorting->isa, error) ||
        !sort_plan_choose_memory(sorting, request->typed_memory, error))
        return false;
    if (request->memory > 0)
        sorting->memory = request->memory;
    return true;
}

static bool check_kind(const merge_request *request, const merge_part *part, tilesift_error *error) {
    if (part->is_partial && request->report == NULL)
        return error_input(error, part->name, 0,
                           "this is a partial report, which gives no summary; leave out --json, --letters "
                           "and --html, or in C give tilesift_merge_reports a `report`");
    return part->is_partial || request->summary != NULL ||
           error_input(error, part->name, 0,
                       "this is a summary, which gives no report; set the option `summary`");
}

bool merge_shards(const merge_request *request, tilesift_error *error) {
    monitor watcher = {0};
    sort_plan sorting = {.monitor = &watcher};
    summary_files files = summary_files_for(request->summary);
    part_list list = {0};
    bool merged = check_outputs(request, &files, error) && choose_limits(request, &sorting, error) &&
                  part_list_load(&list, request->paths, request->count, &watcher, error) &&
                  check_kind(request, list.parts, error) &&
                  (list.report != NULL ? merge_reports(&list, request->report, &sorting, error)
                                       : merge_summaries(request, &list, &files, error));
    if (!merged && list.report != NULL && error_lacks_remedy_for_memory(error))
        error_fill(error, TILESIFT_NO_MEMORY, "out of memory while merging; give a smaller --memory");
    part_list_free(&list);
    summary_files_close(&files);
    return merged;
}

tilesift_status tilesift_merge(const char *const *paths, size_t count,
                               const tilesift_summary_outputs *outputs, tilesift_error *error) {
    merge_request request = {paths, count, .summary = outputs ? outputs : &(tilesift_summary_outputs){0}};
    return error_status(merge_shards(&request, error), error);
}

tilesift_status tilesift_merge_reports(const char *const *paths, size_t count,
                                       const tilesift_batch_options *options, const tilesift_run_options *run,
                                       tilesift_error *error) {
    merge_request request = {paths, count, .run = run};
    if (options != NULL)
        request = (merge_request){paths, count, options->summary, options->report, options->memory, run, 0};
    return error_status(merge_shards(&request, error), error);
}
