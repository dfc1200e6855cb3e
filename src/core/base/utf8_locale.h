/* Some library calls take their encoding from the locale. Ours is UTF-8, whatever the user's is. */
#pragma once

#include <locale.h>

/* Switches the calling thread alone. Returns what utf8_locale_leave needs. */
locale_t utf8_locale_enter(void);

static inline void utf8_locale_leave(locale_t earlier) {
    uselocale(earlier);
}
