/* A flag can have thousands of rules, but words share their endings. So each flag has a trie over a word's
 * characters from its edge inwards, which is built as words come. A node lists the rules that its characters
 * have not ruled out, and is final once none of those looks any further. */
#include "reader/hunspell/rule_index.h"

#include <stdlib.h>

#include "core/base/hash.h"
#include "core/base/number.h"
#include "core/base/utf8.h"

enum { PAST_THE_WORD = -2, MIN_EDGES = 1024, KEPT_SIZE = 32 << 20 };

typedef struct {
    rule_span rules;
    bool is_final;
} index_node;

typedef struct index_edge {
    uint32_t from; /* 0 if the place is free */
    int32_t character;
    uint32_t to;
} index_edge;

static index_node *node_at(const rule_index *self, uint32_t node) {
    return BUFFER_ITEMS(index_node, &self->nodes) + node;
}

static size_t reach_of(const affix_rule *rule) {
    return MAX(rule->condition_length, rule->stripped_length);
}

bool rule_index_init(rule_index *self, const affix_table *table, tilesift_error *error) {
    size_t count = BUFFER_COUNT(affix_rule, &table->rules);
    *self = (rule_index){.table = table, .roots = calloc(2 * (size_t)FLAG_COUNT, sizeof *self->roots)};
    /* Node 0 has no rules. */
    buffer_append(&self->nodes, &(index_node){.is_final = true}, sizeof(index_node));
    if (self->roots == NULL || !buffer_reserve(&self->nodes, count * sizeof(index_node)) ||
        !buffer_reserve(&self->listed, count * sizeof(uint32_t)))
        return error_memory(error);
    for (size_t i = 0; i < count; i++) {
        const affix_rule *rule = affixes_rule(table, i);
        uint32_t *root = &self->roots[2U * rule->flag + rule->side];
        if (*root == 0) {
            *root = (uint32_t)BUFFER_COUNT(index_node, &self->nodes);
            buffer_append(&self->nodes, &(index_node){.is_final = true}, sizeof(index_node));
        }
        node_at(self, *root)->rules.end++;
        node_at(self, *root)->is_final &= reach_of(rule) == 0;
    }
    for (uint32_t node = 1, first = 0; node < BUFFER_COUNT(index_node, &self->nodes); node++) {
        uint32_t size = node_at(self, node)->rules.end;
        node_at(self, node)->rules = (rule_span){first, first};
        first += size;
    }
    for (uint32_t i = 0; i < count; i++) {
        const affix_rule *rule = affixes_rule(table, i);
        BUFFER_ITEMS(uint32_t, &self->listed)
        [node_at(self, rule_index_root(self, rule->side, rule->flag))->rules.end++] = i;
    }
    self->lasting_nodes = self->nodes.size;
    self->lasting_listed = self->listed.size = count * sizeof(uint32_t);
    return true;
}

void rule_index_free(rule_index *self) {
    free(self->roots);
    free(self->edges);
    buffer_free(&self->nodes);
    buffer_free(&self->listed);
}

void rule_index_trim(rule_index *self) {
    if (self->listed.size - self->lasting_listed + self->edge_capacity * sizeof(index_edge) < KEPT_SIZE)
        return;
    self->nodes.size = self->lasting_nodes;
    self->listed.size = self->lasting_listed;
    free(self->edges);
    self->edges = NULL;
    self->edge_capacity = 0;
}

rule_span rule_index_all(const rule_index *self, uint32_t root) {
    return node_at(self, root)->rules;
}

/* The edge, or the free place where it belongs. */
static index_edge *find_edge(const rule_index *self, uint32_t from, int32_t character) {
    for (uint64_t place = hash_mix((uint64_t)from << 32 | (uint32_t)character);; place++) {
        index_edge *edge = &self->edges[place & (self->edge_capacity - 1)];
        if (edge->from == 0 || (edge->from == from && edge->character == character))
            return edge;
    }
}

static bool grow_edges(rule_index *self) {
    rule_index earlier = *self;
    size_t capacity = MAX(2 * self->edge_capacity, MIN_EDGES);
    index_edge *edges = calloc(capacity, sizeof *edges);
    self->nodes.failed |= edges == NULL;
    if (edges == NULL)
        return false;
    self->edges = edges;
    self->edge_capacity = capacity;
    for (size_t i = 0; i < earlier.edge_capacity; i++)
        if (earlier.edges[i].from != 0)
            *find_edge(self, earlier.edges[i].from, earlier.edges[i].character) = earlier.edges[i];
    free(earlier.edges);
    return true;
}

static bool allows(rule_index *self, const affix_rule *rule, size_t depth, int32_t character) {
    if (depth >= reach_of(rule))
        return true;
    if (character == PAST_THE_WORD || (depth < rule->stripped_length && rule->stripped[depth] != character))
        return false;
    if (depth >= rule->condition_length)
        return true;
    const condition_step *step = &rule->condition[depth];
    size_t place = 0;
    while (place < step->count && step->characters[place] != character)
        place++;
    self->work += place / 16;
    return (place < step->count) != step->is_negated;
}

static uint32_t add_node(rule_index *self, uint32_t from, size_t depth, int32_t character) {
    rule_span rules = node_at(self, from)->rules;
    uint32_t first = (uint32_t)BUFFER_COUNT(uint32_t, &self->listed);
    index_node added = {{first, first}, true};
    self->nodes.failed |= !buffer_reserve(&self->listed, (rules.end - rules.first) * sizeof(uint32_t));
    if (!buffer_reserve(&self->nodes, sizeof added))
        return 0;
    for (uint32_t place = rules.first; place < rules.end; place++) {
        const affix_rule *rule = affixes_rule(self->table, rule_index_at(self, place));
        if (allows(self, rule, depth, character)) {
            BUFFER_ITEMS(uint32_t, &self->listed)[added.rules.end++] = rule_index_at(self, place);
            added.is_final &= reach_of(rule) <= depth + 1;
        }
    }
    self->work += rules.end - rules.first;
    self->listed.size = added.rules.end * sizeof(uint32_t);
    buffer_append(&self->nodes, &added, sizeof added);
    return (uint32_t)BUFFER_COUNT(index_node, &self->nodes) - 1;
}

static int32_t take_from_edge(text *word, affix_side side) {
    if (word->size == 0)
        return PAST_THE_WORD;
    const char *start = side == SIDE_PREFIX ? word->data : text_end(*word) - 1;
    while (start > word->data && utf8_is_continuation(*start))
        start--;
    const char *after = start;
    int32_t character = utf8_next(&after, text_end(*word));
    *word = side == SIDE_PREFIX ? text_between(after, text_end(*word)) : text_between(word->data, start);
    return character;
}

rule_span rule_index_find(rule_index *self, uint32_t root, affix_side side, text word) {
    uint32_t node = root;
    for (size_t depth = 0; !node_at(self, node)->is_final; depth++, self->work++) {
        if (2 * ((self->nodes.size - self->lasting_nodes) / sizeof(index_node)) >= self->edge_capacity &&
            !grow_edges(self))
            return (rule_span){0};
        int32_t character = take_from_edge(&word, side);
        index_edge *edge = find_edge(self, node, character);
        if (edge->from == 0) {
            uint32_t added = add_node(self, node, depth, character);
            if (added == 0)
                return (rule_span){0};
            *edge = (index_edge){node, character, added};
        }
        node = edge->to;
    }
    return node_at(self, node)->rules;
}
