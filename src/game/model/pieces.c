#include "game/model/pieces.h"

void rack_add(rack *self, piece added) {
    size_t place = self->size++;
    for (; place > 0 && self->pieces[place - 1] % PIECE_BLANK > added % PIECE_BLANK; place--)
        self->pieces[place] = self->pieces[place - 1];
    self->pieces[place] = added;
}

bool rack_take(rack *self, piece laid) {
    for (size_t i = 0; i < self->size; i++) {
        if (self->pieces[i] == piece_on_rack(laid)) {
            self->size--;
            memmove(self->pieces + i, self->pieces + i + 1, (self->size - i) * sizeof(piece));
            return true;
        }
    }
    return false;
}

int64_t pieces_points(const tile_set *set, const piece *pieces, size_t count) {
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += piece_points(set, pieces[i]);
    return sum;
}

size_t move_count_new(const move *self) {
    size_t count = 0;
    for (size_t i = 0; i < self->length; i++)
        count += self->pieces[i] != PIECE_NONE;
    return count;
}

rack rack_after(const rack *before, const move *played) {
    rack kept = *before;
    for (size_t i = 0; i < played->length; i++)
        if (played->pieces[i] != PIECE_NONE)
            rack_take(&kept, played->pieces[i]);
    return kept;
}

int move_compare(const move *left, const move *right) {
    if (left->score != right->score)
        return left->score > right->score ? -1 : 1;
    if (left->step != right->step || left->start != right->start)
        return left->step != right->step ? left->step - right->step : left->start - right->start;
    for (size_t i = 0; i < left->length && i < right->length; i++)
        if (left->pieces[i] != right->pieces[i])
            return left->pieces[i] - right->pieces[i];
    return left->length - right->length;
}
