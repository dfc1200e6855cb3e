/* The rows of a joined list that some spellings lead to.
 *
 * A spelling's value is the address of the first row that has it. The rare later rows that write it
 * otherwise, as `Polish` does after `polish`, are its variants, and are found by their text. */
#pragma once

#include "core/base/aligned.h"
#include "core/base/text_set.h"
#include "engine/columns/joined_record.h"
#include "engine/lexicon/key_entries.h"

/* Zeroed, it is empty. */
typedef struct {
    LINE_ALIGNED arena records;
    text_set variants;      /* each with its record's address */
    buffer variant_entries; /* the same as key entries, since a set cannot pour them out */
    buffer composed[2];
} join_rows;

/* A record's address is even, which leaves a bit of the value for this. */
enum { HAS_VARIANTS = 1 };

static inline const char *join_rows_first(uint64_t value) {
    return (const char *)(uintptr_t)(value & ~(uint64_t)HAS_VARIANTS); // NOLINT(performance-no-int-to-ptr)
}

void join_rows_clear(join_rows *self);
void join_rows_free(join_rows *self);

/* Copies the record, unless an earlier one has its text. *value is its spelling's, and 0 at first. Returns
 * false if memory ran out. */
bool join_rows_keep(join_rows *self, const tile_key *key, const char *record, uint64_t *value);
/* The record for a word whose spelling has the value. Many threads may call it, each with its own `scratch`,
 * which they must check. */
const char *join_rows_choose(const join_rows *self, uint64_t value, text word, buffer *scratch);
size_t join_rows_memory_used(const join_rows *self);
