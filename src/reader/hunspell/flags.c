#include "reader/hunspell/flags.h"

#include <stdlib.h>

#include "core/base/number.h"
#include "core/base/utf8.h"

affix_flag flag_take(flag_syntax syntax, text *rest) {
    const char *at = rest->data;
    uint64_t flag = 0;
    if (rest->size == 0)
        return 0;
    if (syntax == FLAGS_NUMBER) {
        text digits = *rest;
        const char *comma = memchr(at, ',', rest->size);
        /* Hunspell keeps a number's low 16 bits, and has no use for the highest, which here stands for 0. */
        bool is_number = number_parse(number_take_digits(&digits), INT32_MAX, &flag);
        flag = !is_number ? 0 : (affix_flag)flag != 0 ? flag : UINT16_MAX;
        at = comma != NULL ? comma + 1 : text_end(*rest);
    } else if (syntax == FLAGS_UTF8) {
        int32_t character = utf8_next(&at, text_end(*rest));
        flag = character >= 0 && character <= UINT16_MAX ? (uint64_t)character : UTF8_REPLACEMENT;
    } else if (syntax == FLAGS_LONG) {
        flag = rest->size > 1 ? (uint64_t)(uint8_t)at[0] << 8 | (uint8_t)at[1] : 0;
        at += MIN(rest->size, 2);
    } else {
        flag = (uint8_t)*at++;
    }
    *rest = text_between(at, text_end(*rest));
    return (affix_flag)flag;
}

static int compare_flags(const void *left, const void *right) {
    return *(const affix_flag *)left - *(const affix_flag *)right;
}

flag_set flags_parse(flag_syntax syntax, text written, buffer *storage) {
    storage->size = 0;
    if (!buffer_reserve(storage, written.size * sizeof(affix_flag)))
        return (flag_set){0};
    affix_flag *flags = BUFFER_ITEMS(affix_flag, storage);
    size_t count = 0;
    bool is_sorted = true;
    while (written.size > 0) {
        flags[count] = flag_take(syntax, &written);
        is_sorted &= count == 0 || flags[count - 1] <= flags[count];
        count += flags[count] != 0;
    }
    if (!is_sorted)
        qsort(flags, count, sizeof *flags, compare_flags);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || flags[kept - 1] != flags[i])
            flags[kept++] = flags[i];
    return (flag_set){flags, kept};
}
