#include "io/arrow/cell_text.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "core/base/escape.h"
#include "core/base/number.h"
#include "core/base/utf8_locale.h"

enum { SECONDS_A_DAY = 86400 };

/* `digits` times ten to the minus `scale`. */
static void append_scaled(buffer *out, bool is_negative, text digits, int scale) {
    size_t decimals = (size_t)MAX(scale, 0);
    size_t whole = digits.size - MIN(digits.size, decimals);
    buffer_append(out, "-", is_negative);
    buffer_append_text(out, whole > 0 ? text_first(digits, whole) : text_of("0"));
    if (scale < 0)
        buffer_printf(out, "e%d", -scale);
    if (scale <= 0)
        return;
    buffer_append_byte(out, '.');
    buffer_append_repeated(out, "0", decimals - (digits.size - whole));
    buffer_append_text(out, text_from(digits, whole));
}

static void append_integer(buffer *out, int64_t number, bool is_signed, int scale) {
    char digits[NUMBER_MAX_DIGITS];
    bool is_negative = is_signed && number < 0;
    uint64_t size = is_negative ? 0 - (uint64_t)number : (uint64_t)number;
    append_scaled(out, is_negative, (text){digits, number_print(size, digits)}, scale);
}

/* Most floats in tables have few decimals, and printf is slow. A quotient of exact numbers is rounded as its
 * text would be. */
static bool append_short_float(buffer *out, double number, bool is_single) {
    enum { MAX_DECIMALS = 8 };
    double power = 10;
    for (int scale = 1; scale <= MAX_DECIMALS && fabs(number) * power < (is_single ? 1e7 : 1e15); scale++) {
        int64_t scaled = (int64_t)(number * power + copysign(0.5, number));
        double quotient = (double)scaled / power;
        if (is_single ? (float)quotient == (float)number : quotient == number) {
            append_integer(out, scaled, true, scale);
            return true;
        }
        power *= 10;
    }
    return false;
}

static void append_float(buffer *out, double number, bool is_single) {
    /* Unlike "inf", this is a number wherever it goes. */
    if (isinf(number))
        buffer_append_string(out, number < 0 ? "-1e999" : "1e999");
    if (!isfinite(number) || append_short_float(out, number, is_single))
        return;
    char written[40];
    locale_t earlier = utf8_locale_enter();
    for (int digits = is_single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(written, sizeof written, "%.*g", digits, number);
        if (digits == DBL_DECIMAL_DIG ||
            (is_single ? strtof(written, NULL) == (float)number : strtod(written, NULL) == number))
            break;
    }
    utf8_locale_leave(earlier);
    buffer_append_string(out, written);
}

/* It is in two's complement, with the lowest byte first. */
static void append_decimal(buffer *out, text stored, int scale) {
    uint8_t bytes[32];
    char digits[80];
    char *start = digits + sizeof digits;
    bool is_negative = (uint8_t)stored.data[stored.size - 1] >> 7;
    size_t used = stored.size;
    for (unsigned i = 0, carry = is_negative; i < used; i++, carry >>= 8) {
        carry += (uint8_t)(is_negative ? ~stored.data[i] : stored.data[i]);
        bytes[i] = (uint8_t)carry;
    }
    do {
        unsigned rest = 0;
        for (size_t i = used; i-- > 0; rest %= 10) {
            rest = rest << 8 | bytes[i];
            bytes[i] = (uint8_t)(rest / 10);
        }
        *--start = (char)('0' + rest);
        while (used > 0 && bytes[used - 1] == 0)
            used--;
    } while (used > 0);
    append_scaled(out, is_negative, text_between(start, digits + sizeof digits), scale);
}

/* The text sorts as the moments do: a column's fractions have one length, and the + of a zone comes before
 * their point, which a Z would not. */
static void append_moment(buffer *out, const arrow_type *type, int64_t ticks) {
    int64_t ticks_a_second = 1;
    for (int i = 0; i < type->scale; i++)
        ticks_a_second *= 10;
    int64_t fraction = (ticks % ticks_a_second + ticks_a_second) % ticks_a_second;
    time_t seconds = (time_t)(ticks / ticks_a_second - (ticks % ticks_a_second < 0));
    if (type->meaning == MEANS_DATE && type->scale == 0)
        seconds *= SECONDS_A_DAY;
    struct tm parts;
    if (gmtime_r(&seconds, &parts) == NULL) {
        append_integer(out, ticks, true, type->scale);
        return;
    }
    if (type->meaning != MEANS_TIME)
        buffer_printf(out, "%04ld-%02d-%02d", parts.tm_year + 1900L, parts.tm_mon + 1, parts.tm_mday);
    if (type->meaning == MEANS_DATE)
        return;
    buffer_append(out, "T", type->meaning == MEANS_TIMESTAMP);
    buffer_printf(out, "%02d:%02d:%02d", parts.tm_hour, parts.tm_min, parts.tm_sec);
    if (fraction > 0)
        buffer_printf(out, ".%0*" PRId64, type->scale, fraction);
    bool has_zone = type->meaning == MEANS_TIMESTAMP && !text_ends_with(text_of(type->schema->format), ":");
    buffer_append_string(out, has_zone ? "+00:00" : "");
}

/* Older programs store text as bytes. */
static void append_bytes(buffer *out, text bytes, bool may_be_text) {
    if (may_be_text && text_is_utf8(bytes))
        buffer_append_text(out, bytes);
    else
        for (size_t i = 0; i < bytes.size; i++)
            buffer_printf(out, "%02x", (uint8_t)bytes.data[i]);
}

static void append_scalar(buffer *out, arrow_cell cell) {
    const arrow_type *type = cell.type;
    if (type->layout == LAYOUT_BITS)
        buffer_append_string(out, arrow_cell_integer(cell) ? "true" : "false");
    else if (type->meaning == MEANS_BYTES || type->meaning == MEANS_TEXT)
        append_bytes(out, arrow_cell_bytes(cell), type->layout != LAYOUT_FIXED);
    else if (type->meaning == MEANS_FLOAT)
        append_float(out, arrow_cell_float(cell), type->width < sizeof(double));
    else if (type->meaning == MEANS_DECIMAL)
        append_decimal(out, arrow_cell_bytes(cell), type->scale);
    else if (type->meaning == MEANS_DATE || type->meaning == MEANS_TIME || type->meaning == MEANS_TIMESTAMP)
        append_moment(out, type, arrow_cell_integer(cell));
    else
        append_integer(out, arrow_cell_integer(cell), type->meaning != MEANS_UNSIGNED, type->scale);
}

static void append_json_string(buffer *out, text value) {
    buffer_append_byte(out, '"');
    escape_json(out, value, true);
    buffer_append_byte(out, '"');
}

static void append_json(buffer *out, arrow_cell cell) {
    if (!arrow_cell_decode(&cell) ||
        (cell.type->meaning == MEANS_FLOAT && !isfinite(arrow_cell_float(cell)))) {
        buffer_append_string(out, "null");
    } else if (cell.type->layout == LAYOUT_STRUCT) {
        buffer_append_byte(out, '{');
        for (size_t i = 0; i < cell.type->child_count; i++) {
            buffer_append(out, ",", i > 0);
            append_json_string(out, text_of(arrow_type_name(&cell.type->children[i])));
            buffer_append_byte(out, ':');
            append_json(out, arrow_cell_child(cell, i, cell.place));
        }
        buffer_append_byte(out, '}');
    } else if (cell.type->layout >= LAYOUT_LIST) {
        buffer_append_byte(out, '[');
        for (size_t first = 0, count = arrow_cell_items(cell, &first), i = 0; i < count; i++) {
            buffer_append(out, ",", i > 0);
            append_json(out, arrow_cell_child(cell, 0, first + i));
        }
        buffer_append_byte(out, ']');
    } else if (cell.type->layout == LAYOUT_BITS || arrow_type_is_number(cell.type)) {
        append_scalar(out, cell);
    } else {
        buffer value = {0};
        append_json_string(out, arrow_cell_text(cell, &value));
        out->failed |= value.failed;
        buffer_free(&value);
    }
}

text arrow_cell_text(arrow_cell cell, buffer *scratch) {
    if (!arrow_cell_decode(&cell))
        return text_of("");
    if (cell.type->meaning == MEANS_TEXT)
        return arrow_cell_bytes(cell);
    scratch->size = 0;
    (cell.type->layout >= LAYOUT_LIST ? append_json : append_scalar)(scratch, cell);
    return buffer_text(scratch);
}
