#include "core/simd/tables.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { BYTE_PAIRS = UINT16_MAX + 1 };

static unsigned find_steps(byte_table *self, unsigned used) {
    unsigned count = 0;
    for (unsigned i = 0; i < used; i++) {
        uint8_t rise = (uint8_t)(self->plain[i] - (i > 0 ? self->plain[i - 1] : 0));
        if (rise == 0)
            continue;
        if (count == TABLE_MAX_STEPS)
            return TABLE_TOO_MANY_STEPS;
        memset(self->steps[count].after, (int)i - 1, TABLE_ROW);
        memset(self->steps[count++].rise, rise, TABLE_ROW);
    }
    return count;
}

void byte_table_finish(byte_table *self, unsigned used) {
    self->step_count = find_steps(self, used);
    for (int i = 0; i < TABLE_SIZE; i++)
        self->chained[i] = self->plain[i] ^ (i < TABLE_ROW ? 0 : self->plain[i - TABLE_ROW]);
}

bool text_table_add_pairs(text_table *self) {
    const uint8_t *plain = self->single.plain;
    uint16_t *restrict pairs = malloc(BYTE_PAIRS * sizeof *pairs);
    if (pairs == NULL)
        return false;
    for (size_t high = 0; high <= UINT8_MAX; high++)
        for (size_t low = 0; low <= UINT8_MAX; low++)
            pairs[high << 8 | low] = (uint16_t)(plain[high] << 8 | plain[low]);
    self->pairs = pairs;
    return true;
}

bool twin_table_add_pairs(twin_table *self, bool one_row) {
    uint16_t both[UINT8_MAX + 1];
    self->pairs = malloc(BYTE_PAIRS * sizeof *self->pairs);
    if (self->pairs == NULL)
        return false;
    for (unsigned index = 0; index <= UINT8_MAX; index++) {
        unsigned place = one_row && index < TABLE_SIZE ? index % TABLE_ROW : index;
        memcpy(&both[index], (uint8_t[]){self->first.plain[place], self->second.plain[place]}, sizeof *both);
    }
    for (size_t high = 0; high <= UINT8_MAX; high++)
        for (size_t low = 0; low <= UINT8_MAX; low++)
            self->pairs[high << 8 | low] = (uint32_t)both[high] << 16 | both[low];
    return true;
}

void compress_table_init(compress_table *self) {
    *self = (compress_table){0};
    for (unsigned keep = 0; keep < 256; keep++)
        for (uint8_t lane = 0, kept = 0; lane < 8; lane++)
            if (keep >> lane & 1)
                self->lanes[keep][kept++] = lane;
}

static place_table shared_places;

/* Fills in `bits`, whose `count` places are listed, and every set that adds higher bits to them. */
static void add_places(unsigned bits, uint8_t *places, size_t count) {
    memcpy(&shared_places.first_four[bits], places, sizeof(uint32_t));
    for (uint8_t next = count > 0 ? places[count - 1] + 1 : 0; count < sizeof(uint32_t) && next < 16;
         next++) {
        places[count] = next;
        add_places(bits | 1U << next, places, count + 1);
    }
}

static void fill_places(void) {
    memset(shared_places.first_four, 0xFF, sizeof shared_places.first_four);
    add_places(0, (uint8_t[sizeof(uint32_t)]){0}, 0);
    for (size_t lane = 0; lane < sizeof shared_places.lanes; lane++)
        shared_places.lanes[lane] = (uint8_t)lane;
}

const place_table *place_table_get(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_places);
    return &shared_places;
}
