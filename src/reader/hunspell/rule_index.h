/* Which of a flag's rules fit a word. */
#pragma once

#include "reader/hunspell/affixes.h"

/* Places in an index's `listed`, which hold until it is trimmed. */
typedef struct {
    uint32_t first;
    uint32_t end;
} rule_span;

/* Zeroed, it can be freed. */
typedef struct {
    const affix_table *table;
    uint32_t *roots; /* by side and flag; 0 if there is no rule */
    buffer nodes;
    buffer listed;        /* uint32_t: the rules of each node, in the file's order */
    size_t lasting_nodes; /* the sizes of these two with the roots alone */
    size_t lasting_listed;
    struct index_edge *edges;
    size_t edge_capacity;
    uint64_t work; /* rules tested so far */
} rule_index;

bool rule_index_init(rule_index *self, const affix_table *table, tilesift_error *error);
void rule_index_free(rule_index *self);
/* Forgets what it has learned, if that has grown large. */
void rule_index_trim(rule_index *self);

static inline uint32_t rule_index_root(const rule_index *self, affix_side side, affix_flag flag) {
    return self->roots[2U * flag + side];
}

/* Every rule of a root. */
rule_span rule_index_all(const rule_index *self, uint32_t root);
/* Those whose condition and stripped letters `word` has. None if memory ran out, which fails `nodes`. */
rule_span rule_index_find(rule_index *self, uint32_t root, affix_side side, text word);

static inline uint32_t rule_index_at(const rule_index *self, uint32_t place) {
    return BUFFER_ITEMS(uint32_t, &self->listed)[place];
}
