/* Stepping through a record's turns: its placements, exchanges and passes. */
#pragma once

#include "core/base/arena.h"
#include "game/endgame/posing.h"
#include "game/records/gcg.h"

typedef struct {
    gcg_event event;
    uint64_t line;
    /* With the recorded score. An exchange that gives only a number has that many of PIECE_NONE. */
    move played;
    bool is_illegal; /* then it has only the tiles that fit */
} recorded_turn;

/* As it was recorded, but with "exchange ABC", "exchange 4" and "pass". */
void recorded_turn_append(const recorded_turn *self, buffer *out);

/* Zeroed, it can be freed. */
typedef struct {
    /* As it is before `turn`, or at the end. A rack that is not known is empty. The bag has the right number
     * of tiles, but not the right ones. */
    game_state state;
    recorded_turn turn;
    size_t turn_count; /* in the whole record */

    const char *file;
    const monitor *watcher;
    gcg_reader reader;
    buffer seats;
    arena names;
    bool has_turn;
    bool has_warned;
} replay;

/* Borrows its arguments. */
bool replay_open(replay *self, const game_rules *rules, text content, const char *file,
                 const monitor *watcher, tilesift_error *error);
void replay_free(replay *self);

/* Plays on to just before the next turn, which is GCG_EVENT. */
gcg_step replay_next(replay *self, tilesift_error *error);
bool replay_turn_is_withdrawn(const replay *self);
/* Plays a record that has just been opened to before turn `number`, from 1; with -1, to its end. */
bool replay_seek(replay *self, int number, tilesift_error *error);

text replay_nickname(const replay *self, size_t index);
/* As endgame_pose_game, but it also refuses a rack of which the record gives only a part. */
bool replay_pose_endgame(const replay *self, endgame *problem, tilesift_error *error);
