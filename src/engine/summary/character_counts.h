/* A count for each Unicode character. */
#pragma once

#include "core/base/buffer.h"

enum { CHARACTER_LIMIT = 0x110000, CHARACTERS_PER_PAGE = 2048, MAX_CHARACTERS_SHOWN = 6 };

/* Zeroed, it is empty. */
typedef struct {
    uint64_t *pages[CHARACTER_LIMIT / CHARACTERS_PER_PAGE]; /* each made when it is first needed */
    bool failed;                                            /* memory ran out */
} character_counts;

typedef struct {
    int32_t character;
    uint64_t count;
} character_count;

void character_counts_add(character_counts *self, int32_t character, uint64_t count);
uint64_t character_counts_get(const character_counts *self, int32_t character);
/* Steps by code point through those with a count. Zeroed, *at stands before the first. */
bool character_counts_next(const character_counts *self, character_count *at);
void character_counts_free(character_counts *self);

/* As many as a person wants to see: the commonest first, and ties by code point. */
typedef struct {
    character_count items[MAX_CHARACTERS_SHOWN];
    size_t count;
    uint64_t others; /* the counts of all the rest */
} commonest_characters;

commonest_characters character_counts_commonest(const character_counts *self);

/* Appends the character, unless it cannot be seen or would act on the text around it, and then its name, if
 * it is one that is easily missed. */
void character_describe(int32_t character, buffer *out);
