/* Passes that come before the report's, to find out what no set in memory can tell: whether a list that has
 * spilled has an entry, which entries are repeats, and which differ between two lists. Each leaves notes on
 * rows, which all later passes act on. */
#include "engine/columns/table.h"
#include "engine/run/run_state.h"
#include "io/files/input_file.h"

/* A key entry is about this much larger than a line. */
enum { ENTRY_GROWTH = 3 };

static finding *add_finding(score_run *self, finding use, size_t memory) {
    finding *added = &self->findings[self->finding_count++];
    *added = use;
    added->notes.records.chunks.memory = memory / 16 + 1;
    return added;
}

static bool end_pass(score_run *self, finding *found, const sort_plan *plan, tilesift_error *error) {
    bool done = row_notes_sort(&found->notes, plan, error);
    score_run_use_memory(self, found->notes.records.chunks.latest.size);
    return done && list_reader_rewind(&self->reader, error);
}

/* `known` may be NULL, and so may `counter`. */
static bool match_rows(score_run *self, match_kind kind, spool *known, finding use, size_t memory,
                       const line_counter *counter, tilesift_error *error) {
    sort_plan plan = self->sorting;
    plan.memory = memory;
    partitions entries = {0};
    uint64_t expected =
        ENTRY_GROWTH * (self->bytes_total - self->bytes_done) + (known != NULL ? spool_size(known) : 0);
    sorter *report_sorter = self->sorter;
    bool done = partitions_open(&entries, &plan, self->bytes_total > 0 ? expected : 0, error) &&
                (known == NULL || partitions_add_spool(&entries, known, error));
    self->partitions = &entries;
    self->sorter = entries.sorter;
    done = done && score_run_pass(self, counter, error);
    self->partitions = NULL;
    self->sorter = report_sorter;
    self->pass = PASS_REPORT;
    finding *found = add_finding(self, use, memory);
    done = done && matches_note(kind, &entries, &found->notes, error);
    partitions_close(&entries);
    return done && end_pass(self, found, &plan, error);
}

/* Blocks that were read while the run was planned may be cut otherwise than a later pass would cut them. */
static bool start_pass(score_run *self, tilesift_error *error) {
    list_reader_expect_rewind(&self->reader);
    return self->reader.spooling != SPOOL_UNUSED || self->reader.ahead.latest.data == NULL ||
           list_reader_rewind(&self->reader, error);
}

static bool look_up_lists(score_run *self, tilesift_error *error) {
    for (list_filter *list = self->filters.lists; list < self->filters.lists + self->filters.list_count;
         list++) {
        self->pass = PASS_LIST;
        if (list->set == NULL &&
            !(start_pass(self, error) &&
              match_rows(self, MATCH_LISTED, &list->overflow,
                         (finding){.use = list->wanted ? NOTED_ARE_KEPT : NOTED_ARE_DROPPED}, self->memory,
                         NULL, error)))
            return false;
    }
    for (size_t join = 0; join < self->joins.count; join++) {
        joined_list *list = &self->joins.lists[join];
        self->pass = PASS_JOIN;
        if (list->spellings == NULL &&
            !(start_pass(self, error) &&
              match_rows(self, MATCH_JOINED, &list->overflow,
                         (finding){.use = NOTED_ARE_JOINED, .join = join}, self->memory, NULL, error)))
            return false;
    }
    self->pass = PASS_REPORT;
    return true;
}

static finding use_of_repeats(const score_run *self) {
    return (finding){.use = self->task == TASK_CHECK ? NOTED_ARE_DUPLICATES : NOTED_ARE_DROPPED};
}

static bool find_repeats(score_run *self, tilesift_error *error) {
    self->pass = PASS_REPEATS;
    return start_pass(self, error) &&
           match_rows(self, self->ranks_repeats ? MATCH_RANKED_REPEATS : MATCH_REPEATS, NULL,
                      use_of_repeats(self), self->memory, NULL, error);
}

static bool find_differences(score_run *self, tilesift_error *error) {
    self->pass = PASS_DIFF;
    if (!start_pass(self, error) || !match_rows(self, MATCH_DIFFERENCES, NULL,
                                                (finding){.use = NOTED_ARE_KEPT}, self->memory, NULL, error))
        return false;
    for (size_t i = 0; self->options.lowercase_only && i < COUNT_OF(self->has_entries); i++)
        if (!self->has_entries[i])
            monitor_notice(&self->monitor,
                           "warning: %s: --lowercase-only leaves nothing of this list; if it is in capitals, "
                           "as a word graph is, filter the other list first",
                           input_name(self->request->paths[i]));
    return true;
}

static text first_place_of(const uint64_t *value) {
    return (text){(const char *)value, sizeof *value};
}

bool score_run_find_later_repeats(score_run *self, tilesift_error *error) {
    spool seen = {.memory = 1};
    size_t memory = self->seen->memory;
    bool done = word_set_pour(self->seen, self->task == TASK_CHECK ? first_place_of : NULL, &seen, error);
    word_set_free(self->seen);
    self->seen = NULL;
    score_run_release_waiting_batches(self);
    score_run_use_memory(self, 0);
    /* The report's pass goes on from here afterwards. */
    list_walk walk = self->walk;
    pass_position position = self->position;
    self->pass = PASS_REPEATS;
    list_reader_mark(&self->reader);
    done = done && match_rows(self, MATCH_REPEATS, &seen, use_of_repeats(self), memory, &walk.counter, error);
    self->walk = walk;
    self->position = position;
    spool_free(&seen);
    return done;
}

static bool start_looking_for_repeats(score_run *self, tilesift_error *error) {
    if ((self->seen = word_set_new(self->threads, self->settings.isa)) == NULL)
        return error_memory(error);
    self->seen->keeps_values = self->task == TASK_CHECK;
    self->seen->list_bytes = self->bytes_total;
    self->seen->memory = score_run_memory_share(self);
    return true;
}

/* A cell of `anagrams` can be as long as the lexicon, so it is worth a pass to make it only for the top. */
static bool finds_top_first(const score_run *self) {
    bool shows_anagrams = false;
    for (size_t i = 0; i < self->columns.shown_count; i++)
        shows_anagrams |= self->columns.shown[i].column == &anagrams_column;
    return shows_anagrams && self->options.top > 0 && score_run_has_report(self);
}

static bool note_top_row(void *context, text key, text id, tilesift_error *error) {
    (void)key;
    uint64_t row_id;
    memcpy(&row_id, id.data, sizeof row_id);
    return note_writer_add(context, row_id, (text){0}, error);
}

static bool find_top(score_run *self, tilesift_error *error) {
    sort_plan plan = self->sorting;
    plan.memory = self->memory;
    self->pass = PASS_TOP;
    bool done = start_pass(self, error) &&
                ((self->sorter = sorter_new(&plan)) != NULL || error_memory(error)) &&
                score_run_pass(self, NULL, error);
    self->pass = PASS_REPORT;
    finding *found = add_finding(self, (finding){.use = NOTED_ARE_WRITTEN}, plan.memory);
    note_writer notes = {.notes = &found->notes};
    done = note_writer_end(
        &notes, done && sorter_visit(self->sorter, (record_visitor){note_top_row, &notes}, error), error);
    sorter_free(self->sorter);
    self->sorter = NULL;
    return done && end_pass(self, found, &plan, error);
}

bool score_run_early_passes(score_run *self, tilesift_error *error) {
    bool is_diff = self->task == TASK_DIFF;
    if (!look_up_lists(self, error) || (is_diff && !find_differences(self, error)))
        return false;
    /* A difference is the first of its spelling already. */
    bool seeks_repeats = is_diff ? self->options.unique_by != NULL : score_run_finds_repeats(self);
    /* A set can serve only one pass, and only where the first in the input wins. */
    bool needs_pass = self->finding_count > 0 || finds_top_first(self) || self->ranks_repeats;
    return (!seeks_repeats || (needs_pass ? find_repeats : start_looking_for_repeats)(self, error)) &&
           (!finds_top_first(self) || find_top(self, error));
}
