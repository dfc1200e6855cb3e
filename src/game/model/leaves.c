#include "game/model/leaves.h"

#include <endian.h>
#include <math.h>
#include <stdlib.h>

#include "core/base/number.h"
#include "game/model/notation.h"
#include "io/codecs/compression.h"
#include "io/files/input_file.h"
#include "io/tables/record.h"
#include "io/tables/table.h"
#include "io/text/text_file.h"
#include "tiles/graphs/kwg.h"

#define bad_leaves(error, ...) error_set(error, TILESIFT_BAD_INPUT, __VA_ARGS__)

leave_value leaves_find(const leave_values *self, const rack *kept) {
    tile_kind kinds[MAX_RACK_SIZE] = {0};
    rack_kinds(kept, kinds);
    return self->model.weights != NULL ? leave_model_find(&self->model, kinds, kept->size)
                                       : leave_table_find(&self->table, kinds, kept->size);
}

void leaves_find_subsets(const leave_values *self, const rack *in_hand, leave_value *values) {
    tile_kind kinds[MAX_RACK_SIZE] = {0};
    rack_kinds(in_hand, kinds);
    if (self->model.weights != NULL)
        leave_model_find_subsets(&self->model, kinds, in_hand->size, values);
    else
        leave_table_find_subsets(&self->table, kinds, in_hand->size, values);
}

static bool add_leave(game_rules *rules, const tile_kind *kinds, size_t size, double points,
                      tilesift_error *error) {
    if (!(fabs(points) <= MAX_LEAVE_POINTS))
        return bad_leaves(error, "a leave's value is not a number from -%d to %d", MAX_LEAVE_POINTS,
                          MAX_LEAVE_POINTS);
    return leave_table_add(&rules->leaves.table, kinds, size, leave_value_round(points * PER_POINT), error);
}

/* KLV2 is a count of nodes, a graph in KWG's nodes, a count of leaves, and a float for each in the order of a
 * walk. */
typedef struct {
    game_rules *rules;
    text stored;
    size_t node_count;
    size_t next_value; /* its place among the file's 32-bit numbers */
    tile_kind key[MAX_RACK_SIZE];
} klv_walk;

static uint32_t number_at(text stored, size_t place) {
    uint32_t number = 0;
    memcpy(&number, stored.data + place * sizeof number, sizeof number);
    return le32toh(number);
}

static bool has_klv_sizes(text stored) {
    uint64_t numbers = stored.size / sizeof(uint32_t);
    uint64_t nodes = numbers > 0 ? number_at(stored, 0) : 0;
    return stored.size % sizeof(uint32_t) == 0 && nodes > 0 && nodes + 2 <= numbers &&
           nodes + 2 + number_at(stored, (size_t)nodes + 1) == numbers;
}

static bool fail_as_damaged(tilesift_error *error) {
    return bad_leaves(error, "this KLV2 file is damaged or cut short; get it again");
}

/* Every branch ends in a leave and each leave uses up a value, so no file makes the walk long. */
static bool walk_siblings(klv_walk *self, size_t index, size_t depth, tilesift_error *error) {
    for (unsigned least = depth > 0 ? self->key[depth - 1] : 0;; index++) {
        uint32_t node = index < self->node_count ? number_at(self->stored, 1 + index) : 0;
        bool ends = node & KWG_ENDS_WORD;
        if (depth == MAX_RACK_SIZE || kwg_tile(node) < least || (!ends && kwg_children(node) == 0) ||
            (ends && self->next_value == self->stored.size / sizeof(uint32_t)))
            return fail_as_damaged(error);
        if (kwg_tile(node) > self->rules->alphabet.set.size)
            return bad_leaves(error, "these leaves have tile %u, and the set has %zu; check --tiles",
                              kwg_tile(node), self->rules->alphabet.set.size);
        self->key[depth] = (tile_kind)kwg_tile(node);
        float value = 0;
        if (ends)
            memcpy(&value, &(uint32_t){number_at(self->stored, self->next_value++)}, sizeof value);
        if ((ends && !add_leave(self->rules, self->key, depth + 1, value, error)) ||
            (kwg_children(node) != 0 && !walk_siblings(self, kwg_children(node), depth + 1, error)))
            return false;
        if (node & KWG_LAST_SIBLING)
            return true;
        least = kwg_tile(node) + 1;
    }
}

static bool parse_klv(game_rules *rules, text stored, tilesift_error *error) {
    if (!has_klv_sizes(stored))
        return fail_as_damaged(error);
    klv_walk walk = {rules, stored, number_at(stored, 0), number_at(stored, 0) + (size_t)2, {0}};
    uint32_t first = kwg_children(number_at(stored, 1));
    return (first == 0 || walk_siblings(&walk, first, 0, error)) &&
           (walk.next_value == stored.size / sizeof(uint32_t) || fail_as_damaged(error));
}

/* A spreadsheet may have written a decimal comma. */
static bool parse_value(text cell, double *value, tilesift_error *error) {
    char digits[64] = "";
    for (size_t i = 0; i < cell.size && cell.size < sizeof digits; i++)
        digits[i] = (char)(cell.data[i] == ',' ? '.' : cell.data[i]);
    return (strlen(digits) == cell.size && decimal_parse(digits, value)) ||
           bad_leaves(error, "'%.*s' is not a value; write a row as QU,-1.5", TEXT_SHOWN(cell));
}

static bool parse_row(game_rules *rules, const table *rows, tilesift_error *error) {
    size_t columns = rows->has_header ? record_count_fields(rows->header, rows->separator) : 2;
    if (text_trim(record_field(rows->record, rows->separator, columns).content).size > 0)
        return bad_leaves(error, "the row has more than %zu cells; write a value as 8.5, or put it in quotes",
                          columns);
    rack kept;
    double value = 0;
    tile_kind kinds[MAX_RACK_SIZE] = {0};
    if (!rack_parse(&rules->alphabet, rows->cells[0], MAX_RACK_SIZE, &kept, error))
        return false;
    rack_kinds(&kept, kinds);
    return parse_value(rows->cells[1], &value, error) && add_leave(rules, kinds, kept.size, value, error);
}

static bool parse_table(game_rules *rules, text content, const char *file, tilesift_error *error) {
    enum { HEAD_SIZE = 64 << 10 };
    static const table_shape shape = {{"leave|leaves|rack|tiles", "value|values|equity"}, 2, true, 0};
    table rows = {0};
    table_step step = TABLE_FAILED;
    bool read = table_open(&rows, text_first(content, HEAD_SIZE), file, &shape, error);
    /* Looking for a header in a million rows would take longer than reading them. */
    if (read)
        rows.rest = text_between(rows.rest.data, text_end(content));
    while (read && (step = table_next(&rows, error)) == TABLE_ROW_READ)
        read = parse_row(rules, &rows, error) || error_at(error, file, rows.line);
    table_close(&rows);
    return read && step == TABLE_ENDED;
}

static bool parse_either(game_rules *rules, text stored, const char *file, tilesift_error *error) {
    if (has_klv_sizes(stored) || text_has_extension(text_of(file), KLV_EXTENSION))
        return parse_klv(rules, stored, error) || error_at(error, file, 0);
    buffer content = {0};
    bool read = text_file_decode(stored, file, &content, error) &&
                parse_table(rules, buffer_text(&content), file, error);
    buffer_free(&content);
    return read;
}

bool leaves_parse(game_rules *rules, text stored, const char *file, tilesift_error *error) {
    game_rules_drop_leaves(rules);
    rules->strategy = STRATEGY_LEAVES;
    bool read = leave_table_init(&rules->leaves.table, &rules->alphabet.set, rules->rack_size, error) &&
                parse_either(rules, stored, file, error) &&
                (rules->leaves.table.count > 0 ||
                 error_input(error, file, 0, "it has no leaves; give KLV2, or CSV of leave,value"));
    if (!read)
        game_rules_drop_leaves(rules);
    return read;
}

bool leaves_load(game_rules *rules, const char *path, tilesift_error *error) {
    enum { LIMIT = 1 << 30 };
    buffer stored = {0};
    game_rules_drop_leaves(rules);
    if (path_is_named(path, ".klv"))
        return error_input(error, path, 0,
                           "the older .klv format cannot be read; give a .klv2, or CSV of leave,value");
    if (path_is_named(path, ".kbwg"))
        return error_input(error, path, 0,
                           "a .kbwg holds words, not leave values; give a .klv2, or CSV of leave,value");
    bool loaded = text_file_read_bytes(path, LIMIT, &stored, error) &&
                  leaves_parse(rules, buffer_text(&stored), input_name(path), error);
    buffer_free(&stored);
    return loaded;
}
