/* After a slip the audit follows the record, not the truth, so that one slip is one row. */
#include "game/records/audit.h"

#include <inttypes.h>

#include "core/base/escape.h"
#include "game/model/notation.h"
#include "game/model/placement.h"
#include "game/model/state.h"
#include "game/records/gcg.h"
#include "game/records/record_run.h"

typedef struct {
    size_t name; /* its place among the nicknames, which rises with each new player */
    int64_t total;
    move last_placement; /* with the score as recorded; a pass if there is none to take back */
} account;

typedef struct {
    const game_rules *rules;
    position board;
    text_set nicknames;
    buffer accounts;
    buffer tiles;
} auditor;

typedef struct {
    int64_t computed;
    bool illegal;
    bool phony;
} finding;

static account *find_account(auditor *self, text nickname) {
    bool added = false;
    size_t name = text_set_add(&self->nicknames, nickname, &added);
    if (added)
        buffer_append(&self->accounts, &(account){.name = name}, sizeof(account));
    if (self->nicknames.members.failed || self->accounts.failed)
        return NULL;
    account *found = BUFFER_ITEMS(account, &self->accounts);
    for (size_t count = BUFFER_COUNT(account, &self->accounts); count > 1; count -= count / 2)
        found += found[count / 2].name <= name ? count / 2 : 0;
    return found;
}

static bool audit_placement(auditor *self, const gcg_event *event, account *mover, finding *found,
                            tilesift_error *error) {
    move written;
    if (!placement_parse(&self->rules->alphabet, event->square, event->tiles, &written, error))
        return false;
    tilesift_error broken;
    move checked = written;
    found->illegal = !placement_check(self->rules, &self->board, &checked, &broken);
    found->phony = !found->illegal && game_rules_have_lexicon(self->rules) &&
                   !placement_check_words(self->rules, &self->board, &checked, &broken);
    found->computed = checked.score;
    placement_lay(self->rules, &self->board, &written);
    mover->last_placement = written;
    mover->last_placement.score = event->score;
    return true;
}

static void audit_withdrawal(auditor *self, gcg_event *event, account *mover, finding *found) {
    found->illegal = mover->last_placement.kind != MOVE_PLACE;
    found->computed = -mover->last_placement.score;
    /* Some programs write +0 and only lower the total. */
    if (event->score == 0 && event->total != mover->total)
        event->score = found->computed;
    placement_withdraw(&self->board, &mover->last_placement);
}

static bool audit_leftovers(auditor *self, const gcg_event *event, finding *found, tilesift_error *error) {
    size_t count = 0;
    if (!buffer_reserve(&self->tiles, event->tiles.size * sizeof(piece)))
        return error_memory(error);
    piece *pieces = BUFFER_ITEMS(piece, &self->tiles);
    if (!pieces_parse(&self->rules->alphabet, event->tiles, PIECES_OF_RACK, pieces, event->tiles.size, &count,
                      error))
        return false;
    int64_t points = pieces_points(&self->rules->alphabet.set, pieces, count);
    /* A record does not say which ending it was played with, so either is right. */
    bool doubled =
        event->score == 2 * points || (event->score != points && self->rules->ending == ENDING_DOUBLE);
    found->computed = event->kind == EVENT_RACK_PENALTY ? -points : doubled ? 2 * points : points;
    return true;
}

static bool audit_event(auditor *self, gcg_event *event, account *mover, finding *found,
                        tilesift_error *error) {
    switch (event->kind) {
    case EVENT_PLACEMENT:
        return audit_placement(self, event, mover, found, error);
    case EVENT_WITHDRAWAL:
        audit_withdrawal(self, event, mover, found);
        return true;
    case EVENT_GOING_OUT:
    case EVENT_RACK_PENALTY:
        return audit_leftovers(self, event, found, error);
    case EVENT_CHALLENGE: /* Each club has its own bonus, or its own penalty for a challenge that fails. */
        found->computed = event->score;
        return true;
    case EVENT_TIME: /* Only its sign is fixed. */
        found->computed = event->score < 0 ? event->score : -event->score;
        return true;
    case EVENT_EXCHANGE:
        return true;
    }
    return true;
}

static bool add_row(auditor *self, gcg_event *event, const char *file, uint64_t line, buffer *rows,
                    uint64_t *faults, tilesift_error *error) {
    account *mover = find_account(self, event->nickname);
    finding found = {0};
    if (mover == NULL)
        return error_memory(error);
    if (!audit_event(self, event, mover, &found, error))
        return false;
    const char *fault = found.illegal                                           ? "illegal"
                        : found.phony                                           ? "phony"
                        : found.computed != event->score                        ? "wrong_score"
                        : score_add(mover->total, event->score) != event->total ? "wrong_total"
                                                                                : NULL;
    mover->total = event->total;
    *faults += fault != NULL;
    escape_csv(rows, text_of(file), CSV_STANDARD);
    buffer_printf(rows, ",%" PRIu64 ",", line);
    escape_csv(rows, event->nickname, CSV_STANDARD);
    buffer_append_byte(rows, ',');
    escape_csv(rows, event->action, CSV_STANDARD);
    buffer_printf(rows, ",%" PRId64 ",", event->score);
    if (!found.illegal)
        buffer_printf(rows, "%" PRId64, found.computed);
    buffer_printf(rows, ",%s\n", fault ? fault : "ok");
    return true;
}

bool audit_record(const game_rules *rules, text content, const char *file, buffer *rows, uint64_t *faults,
                  tilesift_error *error) {
    auditor self = {.rules = rules};
    gcg_reader reader = {.rest = content};
    gcg_event event;
    gcg_step step;
    while ((step = gcg_next(&reader, &event, error)) == GCG_EVENT &&
           add_row(&self, &event, file, reader.line, rows, faults, error))
        continue;
    text_set_free(&self.nicknames);
    buffer_free(&self.accounts);
    buffer_free(&self.tiles);
    return step == GCG_END || error_at(error, file, reader.line);
}

static bool audit_file(const record_request *request, const record_file *file, size_t number, void *space,
                       const monitor *watcher, record_results *results, tilesift_error *error) {
    (void)request, (void)number, (void)space, (void)watcher;
    return audit_record(file->rules, buffer_text(&file->content), file->name, &results->rows,
                        &results->faults, error);
}

tilesift_status tilesift_game_audit(const tilesift_game_rules *rules, const char *const *paths, size_t count,
                                    const char *output, const tilesift_run_options *run,
                                    tilesift_error *error) {
    static const record_task task = {.header = "file,line,player,move,recorded,computed,verdict\n",
                                     .work = audit_file};
    uint64_t faults = 0;
    record_request request = {rules, paths, count, output, NULL, run};
    bool done = record_run(&request, &task, &faults, error) &&
                (faults == 0 || error_set(error, TILESIFT_NEGATIVE, "%" PRIu64 " %s wrong", faults,
                                          faults == 1 ? "event is" : "events are"));
    return error_status(done, error);
}
