#include "support/oracle_unicode.h"

enum {
    GRAVE = 0x300,
    ACUTE = 0x301,
    TILDE = 0x303,
    BREVE = 0x306,
    DOT_ABOVE = 0x307,
    DIAERESIS = 0x308,
    RING = 0x30A,
    CARON = 0x30C,
    CEDILLA = 0x327
};

const oracle_letter oracle_letters[] = {
    {'A', 'a', 0, 0, NULL},
    {'B', 'b', 0, 0, NULL},
    {'C', 'c', 0, 0, NULL},
    {'D', 'd', 0, 0, NULL},
    {'E', 'e', 0, 0, NULL},
    {'F', 'f', 0, 0, NULL},
    {'G', 'g', 0, 0, NULL},
    {'H', 'h', 0, 0, NULL},
    {'I', 'i', 0, 0, NULL},
    {'J', 'j', 0, 0, NULL},
    {'K', 'k', 0, 0, NULL},
    {'L', 'l', 0, 0, NULL},
    {'M', 'm', 0, 0, NULL},
    {'N', 'n', 0, 0, NULL},
    {'O', 'o', 0, 0, NULL},
    {'P', 'p', 0, 0, NULL},
    {'Q', 'q', 0, 0, NULL},
    {'R', 'r', 0, 0, NULL},
    {'S', 's', 0, 0, NULL},
    {'T', 't', 0, 0, NULL},
    {'U', 'u', 0, 0, NULL},
    {'V', 'v', 0, 0, NULL},
    {'W', 'w', 0, 0, NULL},
    {'X', 'x', 0, 0, NULL},
    {'Y', 'y', 0, 0, NULL},
    {'Z', 'z', 0, 0, NULL},
    {U'Ø', U'ø', 0, 0, NULL},
    {U'Ł', U'ł', 0, 0, NULL},
    {U'Đ', U'đ', 0, 0, NULL},
    {U'Þ', U'þ', 0, 0, NULL},
    {U'Ж', U'ж', 0, 0, NULL},
    {U'Я', U'я', 0, 0, NULL},
    {U'Б', U'б', 0, 0, NULL},
    {U'Ω', U'ω', 0, 0, NULL},
    {U'Δ', U'δ', 0, 0, NULL},
    {U'Ա', U'ա', 0, 0, NULL},
    {'\'', '\'', 0, 0, NULL},
    {'-', '-', 0, 0, NULL},
    {U'Á', U'á', 'A', ACUTE, NULL},
    {U'Å', U'å', 'A', RING, NULL},
    {U'Ã', U'ã', 'A', TILDE, NULL},
    {U'Ç', U'ç', 'C', CEDILLA, NULL},
    {U'Č', U'č', 'C', CARON, NULL},
    {U'É', U'é', 'E', ACUTE, NULL},
    {U'È', U'è', 'E', GRAVE, NULL},
    {U'Ḃ', U'ḃ', 'B', DOT_ABOVE, NULL},
    {U'Ñ', U'ñ', 'N', TILDE, NULL},
    {U'Ü', U'ü', 'U', DIAERESIS, NULL},
    {U'Ż', U'ż', 'Z', DOT_ABOVE, NULL},
    {U'Ǿ', U'ǿ', U'Ø', ACUTE, NULL},
    {U'Ӂ', U'ӂ', U'Ж', BREVE, NULL},
    {U'Ώ', U'ώ', U'Ω', ACUTE, NULL},
    {U'Ǘ', U'ǘ', U'Ü', ACUTE, NULL},
    {U'Ǽ', U'ǽ', U'Æ', ACUTE, NULL},
    {U'Ḉ', U'ḉ', U'Ç', ACUTE, NULL},
    {U'Æ', U'æ', 0, 0, "AE"},
    {U'Œ', U'œ', 0, 0, "OE"},
    {U'Ĳ', U'ĳ', 0, 0, "IJ"},
    {U'ß', U'ß', 0, 0, "SS"},
    {U'ﬁ', U'ﬁ', 0, 0, "FI"},
    {U'ﬃ', U'ﬃ', 0, 0, "FFI"},
    {U'Ａ', U'ａ', 0, 0, "A"},
    {U'Ｃ', U'ｃ', 0, 0, "C"},
};

const oracle_letter *oracle_find_letter(uint32_t character) {
    for (const oracle_letter *at = oracle_letters; at < oracle_letters + ORACLE_LETTERS; at++)
        if (at->upper == character || at->lower == character)
            return at;
    return NULL;
}

uint32_t oracle_upper(uint32_t character) {
    const oracle_letter *letter = oracle_find_letter(character);
    return letter != NULL ? letter->upper : character;
}

uint32_t oracle_lower(uint32_t character) {
    const oracle_letter *letter = oracle_find_letter(character);
    return letter != NULL ? letter->lower : character;
}

bool oracle_is_mark(uint32_t character) {
    return character >= 0x300 && character <= 0x36F;
}

uint32_t oracle_take_character(text *rest) {
    const uint8_t *bytes = (const uint8_t *)rest->data;
    size_t size = bytes[0] < 0x80 ? 1 : bytes[0] < 0xE0 ? 2 : 3;
    require(size <= rest->size && bytes[0] < 0xF0);
    *rest = text_from(*rest, size);
    return size == 1   ? bytes[0]
           : size == 2 ? (bytes[0] & 31U) << 6 | (bytes[1] & 63U)
                       : (bytes[0] & 15U) << 12 | (bytes[1] & 63U) << 6 | (bytes[2] & 63U);
}

void oracle_append_character(buffer *out, uint32_t character) {
    if (character >= 0x800) {
        buffer_append_byte(out, (char)(0xE0 | character >> 12));
        buffer_append_byte(out, (char)(0x80 | (character >> 6 & 63)));
    } else if (character >= 0x80) {
        buffer_append_byte(out, (char)(0xC0 | character >> 6));
    }
    buffer_append_byte(out, (char)(character < 0x80 ? character : 0x80 | (character & 63)));
}

void oracle_append_decomposed(buffer *out, uint32_t character) {
    const oracle_letter *letter = oracle_find_letter(character);
    if (letter == NULL || letter->mark == 0) {
        oracle_append_character(out, character);
        return;
    }
    oracle_append_decomposed(out, character == letter->upper ? letter->base : oracle_lower(letter->base));
    oracle_append_character(out, letter->mark);
}

void oracle_append_upper(buffer *out, text value) {
    while (value.size > 0)
        oracle_append_character(out, oracle_upper(oracle_take_character(&value)));
}

void oracle_append_lower(buffer *out, text value) {
    while (value.size > 0)
        oracle_append_character(out, oracle_lower(oracle_take_character(&value)));
}

static bool join(uint32_t *character, uint32_t mark) {
    for (const oracle_letter *at = oracle_letters; at < oracle_letters + ORACLE_LETTERS; at++) {
        if (at->mark == mark && at->base == oracle_upper(*character)) {
            *character = *character == at->base ? at->upper : at->lower;
            return true;
        }
    }
    return false;
}

static bool is_invisible(uint32_t character) {
    return character == 0xFEFF || character == 0x200B || character == 0x2060 || character == 0xAD;
}

size_t oracle_normalise(text value, uint32_t *characters, size_t capacity) {
    size_t count = 0;
    uint32_t *last_letter = NULL;
    while (value.size > 0) {
        uint32_t next = oracle_take_character(&value);
        require(count < capacity);
        if (is_invisible(next)) {
            last_letter = NULL;
        } else if (!oracle_is_mark(next)) {
            last_letter = &characters[count];
            characters[count++] = next;
        } else if (last_letter == NULL || !join(last_letter, next)) {
            characters[count++] = next;
        }
    }
    return count;
}
