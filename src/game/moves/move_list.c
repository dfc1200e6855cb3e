#include "game/moves/move_list.h"

#include <endian.h>
#include <stdlib.h>

/* The start of a packed move, big-endian. Its pieces follow, and then zeros. */
typedef struct __attribute__((packed)) {
    uint64_t points;       /* of equity, turned so that more come first */
    uint16_t thousandths;  /* turned too, and then a bit for an exchange */
    uint16_t leave_points; /* fewer mean a higher score */
    uint16_t place;        /* DOWN, and the square */
} move_head;

enum { DOWN = 1 << 15, MAX_BYTES = sizeof(move_head) + (9 * MAX_RACK_SIZE + 7) / 8, POLL_EVERY = 1 << 14 };

void move_list_start(move_list *self, const tile_set *set, const position *board, size_t rack_size,
                     size_t max_moves, const monitor *watcher) {
    unsigned bits = 32 - (unsigned)__builtin_clz(2 * (unsigned)set->size + 1);
    *self = (move_list){.board = board,
                        .watcher = watcher,
                        .max_moves = max_moves,
                        .min_equity = max_moves > 0 ? INT64_MIN : INT64_MAX,
                        .kinds_of_tile = (unsigned)set->size,
                        .piece_bits = bits,
                        .stride = sizeof(move_head) + (bits * rack_size + 7) / 8,
                        .packed = self->packed};
    self->packed.size = 0;
}

/* Codes are in the order of the pieces, with 0 for none. */
static unsigned code_of(const move_list *self, piece laid) {
    return piece_is_blank(laid) ? self->kinds_of_tile + 1 + laid % PIECE_BLANK : laid;
}

static void pack(const move_list *self, const move *found, leave_value kept, uint8_t *out) {
    equity worth = equity_of(found->score, kept);
    move_head head = {
        htobe64((uint64_t)INT64_MAX - (uint64_t)worth.points),
        htobe16((uint16_t)(2 * (PER_POINT - worth.thousandths) + (found->kind == MOVE_EXCHANGE))),
        htobe16((uint16_t)(worth.points - found->score + MAX_LEAVE_POINTS)),
        htobe16((uint16_t)((found->step == STEP_DOWN ? DOWN : 0) | found->start))};
    memset(out, 0, self->stride);
    memcpy(out, &head, sizeof head);
    out += sizeof head;
    unsigned waiting = 0;
    unsigned bits = 0;
    for (size_t i = 0; i < found->length; i++) {
        if (found->pieces[i] == PIECE_NONE)
            continue;
        waiting = waiting << self->piece_bits | code_of(self, found->pieces[i]);
        for (bits += self->piece_bits; bits >= 8; bits -= 8)
            *out++ = (uint8_t)(waiting >> (bits - 8));
    }
    if (bits > 0)
        *out = (uint8_t)(waiting << (8 - bits));
}

static move_head head_at(const move_list *self, size_t index) {
    move_head head;
    memcpy(&head, self->packed.data + index * self->stride, sizeof head);
    return (move_head){(uint64_t)INT64_MAX - be64toh(head.points), be16toh(head.thousandths),
                       be16toh(head.leave_points), be16toh(head.place)};
}

static void pass_tiles_on_board(const position *board, move *placed) {
    while (placed->kind == MOVE_PLACE && board->squares[move_square(placed, placed->length)] != PIECE_NONE)
        placed->length++;
}

ranked_move move_list_at(const move_list *self, size_t index) {
    move_head head = head_at(self, index);
    int32_t leave_points = head.leave_points - MAX_LEAVE_POINTS;
    ranked_move found = {{.score = (int64_t)head.points - leave_points,
                          .kind = head.thousandths % 2 ? MOVE_EXCHANGE : MOVE_PLACE,
                          .start = head.place % DOWN,
                          .step = head.place & DOWN ? STEP_DOWN : STEP_ACROSS},
                         leave_points * PER_POINT + PER_POINT - head.thousandths / 2};
    const uint8_t *packed = BUFFER_ITEMS(uint8_t, &self->packed) + index * self->stride;
    unsigned waiting = 0;
    unsigned bits = 0;
    pass_tiles_on_board(self->board, &found.move);
    for (size_t i = sizeof head; i < self->stride; i++) {
        waiting = waiting << 8 | packed[i];
        for (bits += 8; bits >= self->piece_bits; bits -= self->piece_bits) {
            unsigned code = waiting >> (bits - self->piece_bits) & ((1U << self->piece_bits) - 1);
            if (code == 0)
                return found;
            found.move.pieces[found.move.length++] =
                (piece)(code > self->kinds_of_tile ? PIECE_BLANK + code - self->kinds_of_tile - 1 : code);
            pass_tiles_on_board(self->board, &found.move);
        }
    }
    return found;
}

void move_list_poll(move_list *self) {
    self->is_cancelled = self->is_cancelled || (self->watcher != NULL && monitor_cancelled(self->watcher));
    self->min_equity = self->is_cancelled ? INT64_MAX : self->min_equity;
}

static int compare_packed(const void *left, const void *right, void *stride) {
    return memcmp(left, right, *(const size_t *)stride);
}

/* qsort takes as much memory again, so long lists are first split in place, by each byte in turn. */
static void sort(move_list *self, uint8_t *moves, size_t count, size_t depth) {
    size_t stride = self->stride;
    if (count <= POLL_EVERY || depth == stride) {
        qsort_r(moves, count, stride, compare_packed, &stride);
        return;
    }
    size_t next[UINT8_MAX + 1];
    size_t ends[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < count; i++)
        ends[moves[i * stride + depth]]++;
    for (size_t byte = 0, start = 0; byte <= UINT8_MAX; start = ends[byte++]) {
        next[byte] = start;
        ends[byte] += start;
    }
    for (size_t byte = 0, start = 0; byte <= UINT8_MAX && !self->is_cancelled; start = ends[byte++]) {
        while (next[byte] < ends[byte]) {
            uint8_t *here = moves + next[byte] * stride;
            uint8_t *home = moves + next[here[depth]]++ * stride;
            uint8_t held[MAX_BYTES];
            if (home == here)
                continue;
            memcpy(held, home, stride);
            memcpy(home, here, stride);
            memcpy(here, held, stride);
        }
        sort(self, moves + start * stride, ends[byte] - start, depth + 1);
        move_list_poll(self);
    }
}

static void keep_the_best(move_list *self) {
    if (self->count > 1)
        sort(self, BUFFER_ITEMS(uint8_t, &self->packed), self->count, 0);
    if (self->count < self->max_moves || self->count == 0 || self->is_cancelled || self->keeps_ties)
        return;
    self->count = self->max_moves;
    self->packed.size = self->count * self->stride;
    self->min_equity = (int64_t)head_at(self, self->count - 1).points;
}

/* The latest move has been packed after the others, which all tie. */
static void keep_if_tied(move_list *self) {
    int order = self->count > 0
                    ? memcmp(buffer_end(&self->packed), self->packed.data, offsetof(move_head, leave_points))
                    : 0;
    if (order > 0)
        return;
    if (order < 0)
        memcpy(self->packed.data, buffer_end(&self->packed), self->stride);
    self->count = order < 0 ? 1 : self->count + 1;
    self->packed.size = self->count * self->stride;
    self->min_equity = (int64_t)head_at(self, 0).points;
}

void move_list_add(move_list *self, const move *found, leave_value kept) {
    if (equity_of(found->score, kept).points < self->min_equity)
        return;
    if (!buffer_reserve(&self->packed, self->stride)) {
        self->min_equity = INT64_MAX;
        return;
    }
    pack(self, found, kept, (uint8_t *)buffer_end(&self->packed));
    if (self->keeps_ties) {
        keep_if_tied(self);
        return;
    }
    self->packed.size += self->stride;
    if (++self->count % POLL_EVERY == 0)
        move_list_poll(self);
    if ((self->count + 1) / 2 >= self->max_moves)
        keep_the_best(self);
}

bool move_list_finish(move_list *self, tilesift_error *error) {
    if (self->packed.failed)
        return error_set(error, TILESIFT_NO_MEMORY,
                         OUT_OF_MEMORY " after %zu moves; ask for only the best, with --top", self->count);
    keep_the_best(self);
    return !self->is_cancelled || error_set(error, TILESIFT_CANCELLED, "interrupted");
}
