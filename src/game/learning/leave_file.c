#include "game/learning/leave_file.h"

#include <endian.h>

#include "core/base/escape.h"
#include "game/learning/leave_graph.h"
#include "game/model/notation.h"

uint64_t leave_file_count(const game_rules *rules) {
    const tile_set *set = &rules->alphabet.set;
    uint64_t by_size[MAX_RACK_SIZE] = {1};
    uint64_t total = 0;
    for (size_t kind = 0; kind <= set->size && total <= MAX_WRITTEN_LEAVES; kind++) {
        total = 0;
        for (size_t size = rules->rack_size - 1; size > 0; size--) {
            for (size_t copies = 1; copies <= MIN(size, kind_copies(set, kind)); copies++)
                by_size[size] += by_size[size - copies];
            total += by_size[size];
        }
    }
    return total;
}

typedef struct {
    const game_rules *rules;
    const leave_model *model;
    leave_format format;
    sink *out;
    const monitor *watcher;
    tile_kind kinds[MAX_RACK_SIZE];
    buffer name; /* of the leave, for CSV */
    buffer block;
} leave_writer;

static void append_number(buffer *out, uint32_t number) {
    buffer_append(out, &(uint32_t){htole32(number)}, sizeof number);
}

static void append_leave(leave_writer *self, tile_kind last, leave_value value) {
    if (self->format == LEAVES_AS_KLV) {
        uint32_t bits = 0;
        memcpy(&bits, &(float){(float)(value / (double)PER_POINT)}, sizeof bits);
        append_number(&self->block, bits);
        return;
    }
    piece_append(&self->name, &self->rules->alphabet.set, last == 0 ? PIECE_BLANK : last);
    /* A guard against formulas would read back as another tile. */
    escape_csv(&self->block, buffer_text(&self->name), &(const csv_dialect){",", false});
    buffer_append_byte(&self->block, ',');
    equity_append(&self->block, equity_of(0, value));
    buffer_append_byte(&self->block, '\n');
}

static bool flush(leave_writer *self, tilesift_error *error) {
    bool written = buffer_check(&self->name, error) && monitor_check(self->watcher, error) &&
                   sink_write(self->out, &self->block, error);
    self->block.size = 0;
    return written;
}

/* Writes, in dictionary order, the leaves that extend one of `size` tiles, which ends in `used` of `kind`. */
static bool write_longer(leave_writer *self, weight_sums sums, size_t size, size_t kind, size_t used,
                         tilesift_error *error) {
    enum { BLOCK_SIZE = 256 << 10 };
    const tile_set *set = &self->rules->alphabet.set;
    size_t name_size = self->name.size;
    for (; kind <= set->size; kind++, used = 0) {
        if (used == kind_copies(set, kind))
            continue;
        self->kinds[size] = (tile_kind)kind;
        self->name.size = name_size;
        weight_sums longer = leave_model_add(self->model, sums, self->kinds, size);
        append_leave(self, (tile_kind)kind, leave_model_value(self->model, longer, size + 1));
        if (size + 2 < self->rules->rack_size && !write_longer(self, longer, size + 1, kind, used + 1, error))
            return false;
    }
    return self->block.size < BLOCK_SIZE || flush(self, error);
}

/* KLV2 is a count of nodes, the nodes, a count of leaves, and a float for each. */
static bool start_klv(leave_writer *self, tilesift_error *error) {
    buffer nodes = {0};
    bool built = leave_graph_build(&self->rules->alphabet.set, self->rules->rack_size - 1, &nodes, error);
    append_number(&self->block, (uint32_t)BUFFER_COUNT(uint32_t, &nodes));
    for (size_t i = 0; i < BUFFER_COUNT(uint32_t, &nodes); i++)
        append_number(&self->block, BUFFER_ITEMS(uint32_t, &nodes)[i]);
    append_number(&self->block, (uint32_t)leave_file_count(self->rules));
    buffer_free(&nodes);
    return built;
}

bool leave_file_write(const game_rules *rules, const leave_model *model, leave_format format, sink *out,
                      const monitor *watcher, tilesift_error *error) {
    leave_writer self = {.rules = rules, .model = model, .format = format, .out = out, .watcher = watcher};
    buffer_append_string(&self.block, format == LEAVES_AS_CSV ? "leave,value\n" : "");
    bool written = (format == LEAVES_AS_CSV || start_klv(&self, error)) &&
                   write_longer(&self, (weight_sums){0}, 0, 0, 0, error) && flush(&self, error);
    buffer_free(&self.name);
    buffer_free(&self.block);
    return written;
}
