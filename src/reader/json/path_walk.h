/* Finds the values at a path in JSON, and checks all the rest of it.
 *
 * A record is an object on the path that is an item of an array, a member under *, or a line of JSON Lines.
 * It is taken whole. The containers around records may be of any size, so the walk can stop between any two
 * of their members, and go on in the next block from a small state. */
#pragma once

#include "io/json/scanner.h"
#include "reader/model/block.h"

enum { JSON_MAX_OUTER_DEPTH = 24, JSON_MAX_RECORD_SIZE = 16 << 20 };
#define JSON_LONG_RECORD "a record or string is longer than 16 MiB, or is not closed; check the file"

typedef struct {
    uint32_t objects; /* a bit for each container that the walk is in */
    uint8_t depth;
    uint8_t expects;
    bool has_value; /* at the top, one has been met */
    bool has_passed_header;
    uint16_t paths[JSON_MAX_OUTER_DEPTH]; /* how much of the path leads to each */
} json_state;

enum { JSON_EXPECTS_END, JSON_EXPECTS_FIRST, JSON_EXPECTS_NEXT };

typedef struct {
    const list_layout *layout;
    const list_settings *settings;
    buffer *rows;          /* indexed_row */
    tilesift_error *fault; /* has no place */
    uint32_t line_ends;    /* up to the fault, or in what was taken */
} json_findings;

/* Returns the size of what it has taken. */
size_t json_walk(json_state *state, text json, bool is_final, json_findings *found);
