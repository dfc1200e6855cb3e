/* Reading the events of a GCG record, with the quirks of real ones. */
#pragma once

#include "core/base/error.h"
#include "core/base/text.h"

typedef enum {
    EVENT_PLACEMENT,
    EVENT_EXCHANGE, /* or a pass */
    EVENT_WITHDRAWAL,
    EVENT_CHALLENGE,
    EVENT_TIME,
    EVENT_GOING_OUT,
    EVENT_RACK_PENALTY
} event_kind;

typedef struct {
    event_kind kind;
    text nickname;
    text rack;   /* may be empty */
    text action; /* as written, without the rack */
    text square;
    text tiles; /* the word, or what is in the round brackets */
    int64_t score;
    int64_t total;
} gcg_event;

/* Zeroed but for `rest`, it is ready. */
typedef struct {
    text rest;
    uint64_t line;
    bool in_note;
    bool is_record; /* it has had an event or a player */
} gcg_reader;

typedef enum { GCG_EVENT, GCG_END, GCG_FAILED } gcg_step;

/* An error has no place; the reader's line is it. */
gcg_step gcg_next(gcg_reader *self, gcg_event *event, tilesift_error *error);

typedef struct {
    text name; /* without its # */
    text value;
} gcg_pragma;

/* Steps through the pragmas alone. False at the end. */
bool gcg_next_pragma(gcg_reader *self, gcg_pragma *pragma);

enum { GCG_MAX_PLAYERS = 100 };

/* Whether its name is `prefix` and a player's number, as in #rack2. *index counts from 0. */
bool gcg_pragma_is_numbered(const gcg_pragma *self, const char *prefix, size_t *index);
/* Refuses two players with one nickname, as their events cannot be told apart. */
bool gcg_check_nicknames(text content, const char *file, tilesift_error *error);
