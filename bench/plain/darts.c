#include "plain.h"

enum { NUMBERS = 21, SEGMENTS = 62, LONGEST_ROW = 512 };

/* The bull is the 21st number, and has no treble. */
static int number_of(int segment) {
    return segment % NUMBERS == 20 ? 25 : segment % NUMBERS + 1;
}

static unsigned long extend(char *setup, int size, int lowest, int score, int thrown, int darts,
                            FILE *listing) {
    unsigned long rows = NUMBERS;
    setup[size] = '\0';
    for (int last = 0; last < NUMBERS; last++)
        (void)fprintf(listing, "%d,%d,%sD%d\n", score + 2 * number_of(last), thrown + 1, setup,
                      number_of(last));
    for (int segment = lowest; thrown + 1 < darts && segment < SEGMENTS; segment++) {
        int ring = segment / NUMBERS;
        int added =
            snprintf(setup + size, (size_t)(LONGEST_ROW - size), "%c%d ", "SDT"[ring], number_of(segment));
        rows += extend(setup, size + added, segment, score + (ring + 1) * number_of(segment), thrown + 1,
                       darts, listing);
    }
    return rows;
}

unsigned long plain_list_checkouts(int darts, FILE *listing) {
    char setup[LONGEST_ROW];
    return extend(setup, 0, 0, 0, 0, darts, listing);
}
