/* The forms of a stem: those that Hunspell accepts without compounding or a change of case. */
#pragma once

#include "reader/hunspell/form_list.h"
#include "reader/hunspell/length_bound.h"

/* Zeroed, it can be freed. It must not move once it is ready. */
typedef struct {
    const affix_table *table;
    rule_index index;
    length_bound lengths;
    affix_side inner_side; /* of up to two affixes; one more may stand on the other side */
    affix_side outer_side;
    uint64_t earned_work;
    text_set barred; /* the forms of forbidden stems, each with its place in Hunspell's search */

    /* Of the present stem. */
    enum { MAKES_FORMS, BARS_FORMS, COUNTS_FORMS } task;
    flag_set flags;
    uint64_t line;
    buffer outer_flags; /* affix_flag: those of the stem's that have rules on that side */
    buffer lent_flags;  /* affix_flag: what those rules allow on the inner side */
    uint8_t is_lent[FLAG_COUNT / 8];
    buffer words[4]; /* the stem, and then after each affix */
    buffer converted[2];
    uint64_t last_work;
    const char *problem;

    form_list forms;
    uint64_t count; /* of the forms of all stems so far, repeats too */
} inflector;

/* `longest` is in tiles, or 0 for no limit. Longer forms may be left out. */
bool inflector_init(inflector *self, const affix_table *table, const speller *tiles, uint64_t longest,
                    tilesift_error *error);
void inflector_free(inflector *self);

/* MAKES_FORMS replaces `forms`. BARS_FORMS must have seen every stem first, if the table has forbidden words
 * or words for compounds only. An error has no place. */
bool inflector_run(inflector *self, text stem, flag_set flags, uint64_t line, tilesift_error *error);

/* A measure of its time so far. */
static inline uint64_t inflector_work(const inflector *self) {
    return self->index.work;
}
