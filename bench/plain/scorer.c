#include "plain.h"

#include <string.h>

/*                                   ABCDEFGHIJKLMNOPQRSTUVWXYZ, with : for 10 and < for 12 */
static const char tiles_in_bag[] = "9224<232911426821646422121";
static const char tile_points[] = "1332142418513113:11114484:";

static const char *judge(const char *word, int *score, int *blanks) {
    int taken[26] = {0};
    int length = 0;
    for (; word[length] != '\0'; length++) {
        int tile = (word[length] & ~0x20) - 'A';
        if (tile < 0 || tile >= 26)
            return "bad_char";
        if (taken[tile]++ < tiles_in_bag[tile] - '0')
            *score += tile_points[tile] - '0';
        else
            ++*blanks;
    }
    return length < 2 ? "too_short" : length > 15 ? "too_long" : *blanks > 2 ? "no_tiles" : NULL;
}

unsigned long plain_score(FILE *words, FILE *report) {
    unsigned long rows = 0;
    for (char word[1024]; fgets(word, sizeof word, words) != NULL; rows++) {
        int score = 0;
        int blanks = 0;
        word[strcspn(word, "\r\n")] = '\0';
        const char *rejection = judge(word, &score, &blanks);
        if (rejection == NULL)
            (void)fprintf(report, "%s,%d,%d,ok\n", word, score, blanks);
        else
            (void)fprintf(report, "%s,,,%s\n", word, rejection);
    }
    return rows;
}
