/* Pieces, moves and positions as text. Each character is one tile; longer tiles are in square brackets. */
#pragma once

#include "game/model/pieces.h"

void piece_append(buffer *out, const tile_set *set, piece shown);
void pieces_append(buffer *out, const tile_set *set, const piece *pieces, size_t count);
/* "8D WI.DY", "exchange ABC" or "pass". */
void move_append(buffer *out, const tile_set *set, const move *shown);
/* The rows of a CGP position. */
void position_append(buffer *out, const game_rules *rules, const position *shown);

/* Errors here have the status TILESIFT_BAD_INPUT and no place. */

/* Finds what else the set lets a reader take: Quackle's |CH|, and the long tiles that engines write bare. */
void notation_prepare(alphabet *tiles);

typedef enum { PIECES_OF_WORD, PIECES_OF_RACK } pieces_kind;

/* A word has "." for a tile on the board, and blanks in lower case. A rack has "?" for a blank, and any case.
 */
bool pieces_parse(const alphabet *tiles, text typed, pieces_kind kind, piece *pieces, size_t capacity,
                  size_t *count, tilesift_error *error);
bool rack_parse(const alphabet *tiles, text typed, size_t capacity, rack *parsed, tilesift_error *error);
bool placement_parse(const alphabet *tiles, text square_name, text word, move *parsed, tilesift_error *error);
/* Sets *any_case if it is a word all in lower case with no ".", whose blanks the rack should decide. */
bool move_parse(const alphabet *tiles, text typed, move *parsed, bool *any_case, tilesift_error *error);
/* Reads the rows and the first rack. */
bool position_parse(const game_rules *rules, text cgp, position *board, rack *in_hand, tilesift_error *error);

/* What a position may say after its first rack. */
typedef struct {
    rack other_rack; /* empty if it is left out */
    bool has_more_players;
    uint64_t scoreless_turns;
} position_sequel;

bool position_parse_sequel(const game_rules *rules, text cgp, position_sequel *sequel, tilesift_error *error);
