#include "io/arrow/arrow_type.h"

#include <stdlib.h>

/* A format that ends in a colon has parameters after it. */
static const struct known_format {
    const char *format;
    arrow_layout layout;
    arrow_meaning meaning;
    uint8_t width;
    uint8_t scale;
} known_formats[] = {
    {"n", LAYOUT_NULLS, MEANS_BYTES, 0, 0},        {"b", LAYOUT_BITS, MEANS_BYTES, 0, 0},
    {"c", LAYOUT_FIXED, MEANS_SIGNED, 1, 0},       {"C", LAYOUT_FIXED, MEANS_UNSIGNED, 1, 0},
    {"s", LAYOUT_FIXED, MEANS_SIGNED, 2, 0},       {"S", LAYOUT_FIXED, MEANS_UNSIGNED, 2, 0},
    {"i", LAYOUT_FIXED, MEANS_SIGNED, 4, 0},       {"I", LAYOUT_FIXED, MEANS_UNSIGNED, 4, 0},
    {"l", LAYOUT_FIXED, MEANS_SIGNED, 8, 0},       {"L", LAYOUT_FIXED, MEANS_UNSIGNED, 8, 0},
    {"e", LAYOUT_FIXED, MEANS_FLOAT, 2, 0},        {"f", LAYOUT_FIXED, MEANS_FLOAT, 4, 0},
    {"g", LAYOUT_FIXED, MEANS_FLOAT, 8, 0},        {"d:", LAYOUT_FIXED, MEANS_DECIMAL, 16, 0},
    {"u", LAYOUT_BYTES, MEANS_TEXT, 4, 0},         {"z", LAYOUT_BYTES, MEANS_BYTES, 4, 0},
    {"U", LAYOUT_BYTES, MEANS_TEXT, 8, 0},         {"Z", LAYOUT_BYTES, MEANS_BYTES, 8, 0},
    {"vu", LAYOUT_VIEWS, MEANS_TEXT, 16, 0},       {"vz", LAYOUT_VIEWS, MEANS_BYTES, 16, 0},
    {"tdD", LAYOUT_FIXED, MEANS_DATE, 4, 0},       {"tdm", LAYOUT_FIXED, MEANS_DATE, 8, 3},
    {"tts", LAYOUT_FIXED, MEANS_TIME, 4, 0},       {"ttm", LAYOUT_FIXED, MEANS_TIME, 4, 3},
    {"ttu", LAYOUT_FIXED, MEANS_TIME, 8, 6},       {"ttn", LAYOUT_FIXED, MEANS_TIME, 8, 9},
    {"tss:", LAYOUT_FIXED, MEANS_TIMESTAMP, 8, 0}, {"tsm:", LAYOUT_FIXED, MEANS_TIMESTAMP, 8, 3},
    {"tsu:", LAYOUT_FIXED, MEANS_TIMESTAMP, 8, 6}, {"tsn:", LAYOUT_FIXED, MEANS_TIMESTAMP, 8, 9},
    {"tDs", LAYOUT_FIXED, MEANS_DURATION, 8, 0},   {"tDm", LAYOUT_FIXED, MEANS_DURATION, 8, 3},
    {"tDu", LAYOUT_FIXED, MEANS_DURATION, 8, 6},   {"tDn", LAYOUT_FIXED, MEANS_DURATION, 8, 9},
    {"tiM", LAYOUT_FIXED, MEANS_BYTES, 4, 0},      {"tiD", LAYOUT_FIXED, MEANS_BYTES, 8, 0},
    {"tin", LAYOUT_FIXED, MEANS_BYTES, 16, 0},     {"w:", LAYOUT_FIXED, MEANS_BYTES, 0, 0},
    {"+l", LAYOUT_LIST, MEANS_BYTES, 4, 0},        {"+L", LAYOUT_LIST, MEANS_BYTES, 8, 0},
    {"+vl", LAYOUT_LIST_VIEW, MEANS_BYTES, 4, 0},  {"+vL", LAYOUT_LIST_VIEW, MEANS_BYTES, 8, 0},
    {"+m", LAYOUT_LIST, MEANS_BYTES, 4, 0},        {"+w:", LAYOUT_FIXED_LIST, MEANS_BYTES, 0, 0},
    {"+s", LAYOUT_STRUCT, MEANS_BYTES, 0, 0},
};

/* "PRECISION,SCALE" and perhaps ",BITS". */
static bool take_decimal(arrow_type *self, const char *parameters) {
    enum { MAX_SCALE = 1000 };
    char *rest = strchr(parameters, ',');
    if (rest == NULL)
        return false;
    long scale = strtol(rest + 1, &rest, 10);
    long bits = *rest == ',' ? strtol(rest + 1, NULL, 10) : 128;
    self->scale = (int)scale;
    self->width = (size_t)bits / 8;
    return scale >= -MAX_SCALE && scale <= MAX_SCALE &&
           (bits == 32 || bits == 64 || bits == 128 || bits == 256);
}

static void take_format(arrow_type *self, const char *format) {
    for (const struct known_format *at = known_formats; at < known_formats + COUNT_OF(known_formats); at++) {
        bool has_parameters = text_ends_with(text_of(at->format), ":");
        if (has_parameters ? !text_starts_with(text_of(format), at->format) : strcmp(format, at->format) != 0)
            continue;
        const char *parameters = format + strlen(at->format);
        self->meaning = at->meaning;
        self->width = has_parameters && at->width == 0 ? strtoul(parameters, NULL, 10) : at->width;
        self->scale = at->scale;
        if (at->meaning != MEANS_DECIMAL || take_decimal(self, parameters))
            self->layout = at->layout;
    }
}

bool arrow_type_parse(arrow_type *self, const struct ArrowSchema *schema, arena *storage) {
    *self = (arrow_type){.schema = schema};
    take_format(self, schema->format);
    bool is_dictionary = schema->dictionary != NULL;
    if (is_dictionary)
        self->layout = self->meaning == MEANS_SIGNED || self->meaning == MEANS_UNSIGNED ? LAYOUT_DICTIONARY
                                                                                        : LAYOUT_UNKNOWN;
    if (self->layout < LAYOUT_DICTIONARY)
        return true;
    self->child_count = is_dictionary ? 1 : (size_t)schema->n_children;
    if ((self->children = arena_take(storage, (self->child_count + 1) * sizeof *self)) == NULL)
        return false;
    if (self->layout != LAYOUT_STRUCT && self->child_count != 1)
        self->layout = LAYOUT_UNKNOWN;
    for (size_t i = 0; i < self->child_count; i++) {
        if (!arrow_type_parse(&self->children[i], is_dictionary ? schema->dictionary : schema->children[i],
                              storage))
            return false;
        if (self->children[i].layout == LAYOUT_UNKNOWN)
            self->layout = LAYOUT_UNKNOWN;
    }
    return true;
}

bool arrow_type_equals(const arrow_type *left, const arrow_type *right) {
    bool is_equal = strcmp(left->schema->format, right->schema->format) == 0 &&
                    left->layout == right->layout && left->child_count == right->child_count;
    for (size_t i = 0; is_equal && i < left->child_count; i++)
        is_equal = arrow_type_equals(&left->children[i], &right->children[i]) &&
                   (left->layout != LAYOUT_STRUCT ||
                    strcmp(arrow_type_name(&left->children[i]), arrow_type_name(&right->children[i])) == 0);
    return is_equal;
}

size_t arrow_layout_buffers(arrow_layout layout) {
    static const size_t counts[] = {[LAYOUT_BITS] = 2,      [LAYOUT_FIXED] = 2,      [LAYOUT_BYTES] = 3,
                                    [LAYOUT_VIEWS] = 3,     [LAYOUT_DICTIONARY] = 2, [LAYOUT_LIST] = 2,
                                    [LAYOUT_LIST_VIEW] = 3, [LAYOUT_FIXED_LIST] = 1, [LAYOUT_STRUCT] = 1};
    return counts[layout];
}

bool arrow_type_fits(const arrow_type *self, const struct ArrowArray *array) {
    if (array == NULL || array->length < 0 || array->offset < 0 ||
        array->n_buffers < (int64_t)arrow_layout_buffers(self->layout))
        return false;
    bool fits = self->layout <= LAYOUT_DICTIONARY || array->n_children == (int64_t)self->child_count;
    for (size_t i = 0; fits && self->layout != LAYOUT_UNKNOWN && i < self->child_count; i++)
        fits = arrow_type_fits(&self->children[i], arrow_child_array(self, array, i));
    return fits;
}
