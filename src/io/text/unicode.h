/* What the project needs to know of Unicode, from utf8proc. */
#pragma once

#include "core/base/buffer.h"

/* Turkish has I and ı, and İ and i. */
enum { CAPITAL_DOTTED_I = 0x130, SMALL_DOTLESS_I = 0x131 };

/* Replaces `characters`, an array of int32_t, with the NFC of `value` less its invisible characters.
 * Returns false if it is not UTF-8, or if memory ran out. */
bool unicode_normalise(text value, buffer *characters);

/* Appends `value` as unicode_normalise gives it, with each character passed through `change` if that is not
 * NULL. */
bool unicode_append_normalised(buffer *out, text value, int32_t (*change)(int32_t));

/* Whether unicode_normalise leaves a character as it is wherever it stands. Exact below U+0800. */
bool unicode_is_stable(int32_t character);

int32_t unicode_upper(int32_t character);
int32_t unicode_lower(int32_t character);
bool unicode_is_mark(int32_t character);
/* A letter, or a mark that words cannot do without, such as a vowel of Hindi or Thai. Accents, and the
 * optional vowels of Hebrew and Arabic, are not among those. */
bool unicode_spells_words(int32_t character);
/* An accented letter without its accents; any other character as it is. */
int32_t unicode_base_letter(int32_t character);
/* The capitals that a ligature stands for, or NULL. */
const char *unicode_ligature(int32_t character);
/* A full-width form as ASCII; any other character as it is. */
int32_t unicode_narrow(int32_t character);

bool unicode_equals_ignore_case(text left, text right);
/* Title case counts too. */
bool unicode_is_upper_case(int32_t character);
bool unicode_is_lower_case(int32_t character);
bool unicode_has_upper_case(text value);
bool unicode_has_lower_case(text value);
/* Columns on a terminal. */
size_t unicode_width(text value);

const char *unicode_library_version(void);
