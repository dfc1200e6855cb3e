#include "core/base/names.h"

#include "core/base/buffer.h"
#include "core/base/number.h"

enum { MAX_NAME_LENGTH = 32 };

/* Edits that turn one into the other, where swapping two neighbours is one edit. */
static size_t edit_distance(text left, text right) {
    size_t cost[MAX_NAME_LENGTH + 1][MAX_NAME_LENGTH + 1];
    for (size_t i = 0; i <= left.size; i++) {
        for (size_t j = 0; j <= right.size; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best =
                cost[i - 1][j - 1] + (ascii_upper(left.data[i - 1]) != ascii_upper(right.data[j - 1]));
            best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && left.data[i - 1] == right.data[j - 2] &&
                left.data[i - 2] == right.data[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[left.size][right.size];
}

const char *names_nearest(const char *const *names, text typed) {
    typed = text_first(typed, MAX_NAME_LENGTH);
    const char *nearest = NULL;
    size_t least = typed.size / 3 + 2;
    for (; *names != NULL; names++) {
        text name = text_first(text_of(*names), MAX_NAME_LENGTH);
        bool abbreviated = typed.size > 1 && text_equals(text_first(name, typed.size), typed);
        size_t distance = abbreviated ? 1 : edit_distance(typed, name);
        if (distance < least) {
            least = distance;
            nearest = *names;
        }
    }
    return nearest;
}

bool names_choose(const char *const *names, text typed, const char *kind, int *index, tilesift_error *error) {
    for (*index = 0; names[*index] != NULL; ++*index)
        if (text_equals_ignore_case(typed, names[*index]))
            return true;
    const char *nearest = names_nearest(names, typed);
    if (nearest != NULL)
        return error_argument(error, "unknown %s '%.*s'; did you mean '%s'?", kind, TEXT_SHOWN(typed),
                              nearest);
    buffer choices = {0};
    for (size_t i = 0; names[i] != NULL; i++)
        buffer_printf(&choices, "%s%s", i > 0 ? ", " : "", names[i]);
    error_argument(error, "unknown %s '%.*s'; choose from %s", kind, TEXT_SHOWN(typed),
                   buffer_string(&choices));
    buffer_free(&choices);
    return false;
}
