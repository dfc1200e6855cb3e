#include "io/text/unicode.h"

#include <utf8proc.h>

#include "core/base/utf8.h"

#define NFC (UTF8PROC_STABLE | UTF8PROC_COMPOSE)
enum { MAX_DECOMPOSITION = 4 };

static bool is_invisible(int32_t character) {
    return character == 0xFEFF || character == 0x200B || character == 0x2060 || character == 0xAD;
}

static utf8proc_ssize_t decompose(int32_t character, int32_t parts[MAX_DECOMPOSITION]) {
    return utf8proc_decompose_char(character, parts, MAX_DECOMPOSITION, NFC, NULL);
}

/* Returns the number of parts, or -1 if `value` is not UTF-8. */
static utf8proc_ssize_t decompose_text(text value, int32_t *parts) {
    utf8proc_ssize_t count = 0;
    while (value.size > 0) {
        int32_t character = 0;
        utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)value.data, (utf8proc_ssize_t)value.size, &character);
        if (size < 0)
            return -1;
        count += decompose(character, parts + count);
        value = text_from(value, (size_t)size);
    }
    return count;
}

static uint8_t combining_class(int32_t character) {
    return (uint8_t)utf8proc_get_property(character)->combining_class;
}

/* A counting sort, which keeps the order within a class. */
static void sort_marks(int32_t *marks, size_t count, int32_t *spare) {
    size_t places[UINT8_MAX + 2] = {0};
    for (size_t i = 0; i < count; i++)
        places[combining_class(marks[i]) + 1]++;
    for (size_t i = 1; i < COUNT_OF(places); i++)
        places[i] += places[i - 1];
    for (size_t i = 0; i < count; i++)
        spare[places[combining_class(marks[i])]++] = marks[i];
    memcpy(marks, spare, count * sizeof *marks);
}

/* Puts each run of marks in canonical order. utf8proc_decompose would too, but in quadratic time. */
static void order_marks(int32_t *items, size_t count, int32_t *spare) {
    for (size_t start = 0, end = 0; start < count; start = ++end) {
        bool ordered = true;
        for (uint8_t previous = 0, next; end < count && (next = combining_class(items[end])) != 0; end++) {
            ordered &= previous <= next;
            previous = next;
        }
        if (!ordered)
            sort_marks(items + start, end - start, spare);
    }
}

bool unicode_normalise(text value, buffer *characters) {
    /* No character has over two parts for each of its bytes, so half of this is spare for sorting. */
    size_t capacity = MAX_DECOMPOSITION * value.size;
    characters->size = 0;
    if (!buffer_reserve(characters, capacity * sizeof(int32_t)))
        return false;
    int32_t *items = BUFFER_ITEMS(int32_t, characters);
    utf8proc_ssize_t count = decompose_text(value, items);
    if (count < 0)
        return false;
    order_marks(items, (size_t)count, items + count);
    count = utf8proc_normalize_utf32(items, count, NFC);
    size_t kept = 0;
    for (utf8proc_ssize_t i = 0; i < count; i++)
        if (!is_invisible(items[i]))
            items[kept++] = items[i];
    characters->size = kept * sizeof(int32_t);
    return true;
}

bool unicode_append_normalised(buffer *out, text value, int32_t (*change)(int32_t)) {
    buffer characters = {0};
    bool valid = unicode_normalise(value, &characters);
    for (size_t i = 0; i < BUFFER_COUNT(int32_t, &characters); i++) {
        int32_t character = BUFFER_ITEMS(int32_t, &characters)[i];
        buffer_append_character(out, change ? change(character) : character);
    }
    out->failed |= characters.failed;
    buffer_free(&characters);
    return valid && !out->failed;
}

bool unicode_is_stable(int32_t character) {
    int32_t parts[MAX_DECOMPOSITION];
    utf8proc_ssize_t count = utf8proc_normalize_utf32(parts, decompose(character, parts), NFC);
    return count == 1 && parts[0] == character && !unicode_is_mark(character) && !is_invisible(character);
}

int32_t unicode_upper(int32_t character) {
    return utf8proc_toupper(character);
}

int32_t unicode_lower(int32_t character) {
    return utf8proc_tolower(character);
}

static bool is_letter(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool unicode_is_mark(int32_t character) {
    return utf8proc_category(character) == UTF8PROC_CATEGORY_MN;
}

bool unicode_spells_words(int32_t character) {
    enum { LETTER_APOSTROPHE = 0x2BC, TATWEEL = 0x640 };
    /* Combining classes: Hebrew, Arabic and Syriac have a range, and accents have the highest. */
    enum { FIRST_POINT = 10, LAST_POINT = 36, FIRST_ACCENT = 200 };
    const utf8proc_property_t *property = utf8proc_get_property(character);
    if (property->ignorable || character == LETTER_APOSTROPHE || character == TATWEEL)
        return false;
    if (!unicode_is_mark(character))
        return is_letter(character) || property->category == UTF8PROC_CATEGORY_MC;
    uint8_t place = combining_class(character);
    return place < FIRST_POINT || (place > LAST_POINT && place < FIRST_ACCENT);
}

int32_t unicode_base_letter(int32_t character) {
    int32_t parts[MAX_DECOMPOSITION];
    /* A Hangul syllable decomposes too, but into letters. */
    bool accented = is_letter(character) && decompose(character, parts) > 1 && unicode_is_mark(parts[1]);
    return accented ? parts[0] : character;
}

/* NFKC would do these, but it also makes letters of symbols such as the trade mark sign. */
const char *unicode_ligature(int32_t character) {
    static const struct {
        int32_t character;
        const char *letters;
    } ligatures[] = {
        {0xDF, "SS"},   {0x1E9E, "SS"},  {0x152, "OE"},   {0x153, "OE"},  {0xC6, "AE"},
        {0xE6, "AE"},   {0x132, "IJ"},   {0x133, "IJ"},   {0xFB00, "FF"}, {0xFB01, "FI"},
        {0xFB02, "FL"}, {0xFB03, "FFI"}, {0xFB04, "FFL"}, {0xFB05, "ST"}, {0xFB06, "ST"},
    };
    for (size_t i = 0; i < COUNT_OF(ligatures); i++)
        if (ligatures[i].character == character)
            return ligatures[i].letters;
    return NULL;
}

int32_t unicode_narrow(int32_t character) {
    return character >= 0xFF01 && character <= 0xFF5E ? character - 0xFF01 + '!' : character;
}

bool unicode_equals_ignore_case(text left, text right) {
    const char *left_end = text_end(left);
    const char *right_end = text_end(right);
    while (left.data < left_end && right.data < right_end)
        if (unicode_upper(utf8_sanitise(utf8_next(&left.data, left_end))) !=
            unicode_upper(utf8_sanitise(utf8_next(&right.data, right_end))))
            return false;
    return left.data == left_end && right.data == right_end;
}

static bool is_in_case(int32_t character, utf8proc_category_t wanted) {
    utf8proc_category_t category = utf8proc_category(character);
    return category == wanted || category == UTF8PROC_CATEGORY_LT;
}

bool unicode_is_upper_case(int32_t character) {
    return is_in_case(character, UTF8PROC_CATEGORY_LU);
}

bool unicode_is_lower_case(int32_t character) {
    return is_in_case(character, UTF8PROC_CATEGORY_LL);
}

/* `ascii_a` is the case's first letter. Title case counts as both. */
static bool has_case(text value, char ascii_a, utf8proc_category_t wanted) {
    for (const char *at = value.data; at < text_end(value);) {
        int32_t character = utf8_next(&at, text_end(value));
        if (character < 0x80 ? character >= ascii_a && character <= ascii_a + ('z' - 'a')
                             : is_in_case(character, wanted))
            return true;
    }
    return false;
}

bool unicode_has_upper_case(text value) {
    return has_case(value, 'A', UTF8PROC_CATEGORY_LU);
}

bool unicode_has_lower_case(text value) {
    return has_case(value, 'a', UTF8PROC_CATEGORY_LL);
}

size_t unicode_width(text value) {
    size_t width = 0;
    for (const char *at = value.data; at < text_end(value);)
        width += (size_t)utf8proc_charwidth(utf8_sanitise(utf8_next(&at, text_end(value))));
    return width;
}

const char *unicode_library_version(void) {
    return utf8proc_version();
}
