/* `tilesift-plain` scores standard input; `tilesift-plain N` lists the checkouts of at most N darts. */
#include <stdlib.h>

#include "plain.h"

int main(int count, char **words) {
    if (count > 1)
        plain_list_checkouts((int)(strtol(words[1], NULL, 10) % 100), stdout);
    else
        plain_score(stdin, stdout);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
