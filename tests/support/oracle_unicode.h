/* As much of Unicode as the oracle's cases use, from a small table of its own. */
#pragma once

#include "support/testing.h"

enum {
    ORACLE_PLAIN_LETTERS = 38, /* the table starts with these, which fold into nothing else */
    ORACLE_TILE_LETTERS = 58,  /* and goes on with those that a set may have or lack */
    ORACLE_LETTERS = 63,
    ORACLE_LONE_MARK = 0x332 /* joins no letter, and keeps no other mark from joining one */
};

typedef struct {
    uint32_t upper;
    uint32_t lower;
    uint32_t base; /* for an accented letter: the capital that is left without its last mark */
    uint32_t mark;
    const char *written_out; /* for a ligature or a full-width form */
} oracle_letter;

extern const oracle_letter oracle_letters[ORACLE_LETTERS];

/* In either case. NULL for any other character. */
const oracle_letter *oracle_find_letter(uint32_t character);
uint32_t oracle_upper(uint32_t character);
uint32_t oracle_lower(uint32_t character);
bool oracle_is_mark(uint32_t character);

/* Takes the first character off valid UTF-8. */
uint32_t oracle_take_character(text *rest);
void oracle_append_character(buffer *out, uint32_t character);
void oracle_append_decomposed(buffer *out, uint32_t character);
void oracle_append_upper(buffer *out, text value);
void oracle_append_lower(buffer *out, text value);

/* Joins letters with their marks and drops invisible characters. Returns how many characters are left. */
size_t oracle_normalise(text value, uint32_t *characters, size_t capacity);
