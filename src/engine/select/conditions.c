#include "engine/select/conditions.h"

#include "core/base/number.h"
#include "core/base/utf8.h"
#include "engine/writers/column_text.h"
#include "io/text/unicode.h"

#define RIGHT_FORMS "write COLUMN=N, COLUMN=A-B or COLUMN=A- for numbers, or COLUMN~TEXT"

typedef struct condition {
    const column *column;
    bool is_range;
    plain_number low;
    plain_number high;
    bool has_high;
    range whole;                    /* the same for the numbers of at most 63 bits */
    buffer sought;                  /* int32_t, folded */
    int32_t folded[SPELLER_CACHED]; /* each common character without its case */
} condition;

/* Going through both cases makes the Greek sigmas alike. */
static int32_t fold_case(int32_t character) {
    return unicode_upper(unicode_lower(character));
}

/* A set that has both I and İ tells them apart, but says nothing of a field's language. */
static void choose_folding(condition *self, const speller *tiles) {
    for (int32_t character = 0; character < SPELLER_CACHED; character++)
        self->folded[character] = fold_case(character);
    if (tiles->turkish_case && self->column->type != COLUMN_FIELD)
        self->folded['i'] = self->folded[CAPITAL_DOTTED_I] = CAPITAL_DOTTED_I;
}

static int32_t fold_character(const condition *self, int32_t character) {
    return (uint32_t)character < SPELLER_CACHED ? self->folded[character]
                                                : fold_case(utf8_sanitise(character));
}

/* Replaces `characters`. Returns false if memory ran out. */
static bool fold_text(const condition *self, const speller *tiles, text value, buffer *characters) {
    characters->size = 0;
    if (!buffer_reserve(characters, value.size * sizeof(int32_t)))
        return false;
    int32_t *to = BUFFER_ITEMS(int32_t, characters);
    bool is_normal = true;
    for (const char *at = value.data, *end = text_end(value); at < end; to++) {
        int32_t character = utf8_next(&at, end);
        is_normal &= (uint32_t)character < SPELLER_CACHED && tiles->cached[character].stable;
        *to = fold_character(self, character);
    }
    characters->size = (size_t)((char *)to - characters->data);
    if (is_normal || !text_is_utf8(value))
        return true;
    if (!unicode_normalise(value, characters))
        return false;
    for (size_t i = 0; i < BUFFER_COUNT(int32_t, characters); i++)
        BUFFER_ITEMS(int32_t, characters)[i] = fold_character(self, BUFFER_ITEMS(int32_t, characters)[i]);
    return true;
}

/* Testing both ends first leaves few branches that cannot be predicted. */
static bool contains(const buffer *characters, const buffer *sought) {
    const int32_t *all = BUFFER_ITEMS(int32_t, characters);
    const int32_t *wanted = BUFFER_ITEMS(int32_t, sought);
    size_t last = BUFFER_COUNT(int32_t, sought) - 1;
    for (size_t at = 0; at + last < BUFFER_COUNT(int32_t, characters); at++)
        if (((all[at] ^ wanted[0]) | (all[at + last] ^ wanted[last])) == 0 &&
            memcmp(all + at, wanted, sought->size) == 0)
            return true;
    return false;
}

static uint64_t capped(plain_number number) {
    uint64_t parsed = 0;
    return number.whole.size == 0 || number_parse(number.whole, INT64_MAX, &parsed) ? parsed
                                                                                    : (uint64_t)INT64_MAX + 1;
}

/* A kept field may hold any plain number, so its bounds may be such too. */
static bool parse_range(condition *self, text written) {
    const char *dash = written.size > 0 ? memchr(written.data + 1, '-', written.size - 1) : NULL;
    text low = dash != NULL ? text_between(written.data, dash) : written;
    text high = dash != NULL ? text_between(dash + 1, text_end(written)) : written;
    self->is_range = true;
    self->has_high = high.size > 0;
    if (!plain_number_parse(low, &self->low) ||
        (self->has_high &&
         (!plain_number_parse(high, &self->high) || plain_number_compare(self->low, self->high) > 0)))
        return false;
    self->whole = (range){capped(self->low), self->has_high ? capped(self->high) : INT64_MAX};
    return self->column->type == COLUMN_FIELD || !(low.data[0] == '-' || text_contains(written, '.'));
}

/* A field's heading may have a = or ~ of its own. */
static const char *find_sign(const column_catalog *catalog, const char *typed) {
    for (const char *at = strpbrk(typed, "=~"); at != NULL; at = strpbrk(at + 1, "=~"))
        if (catalog_find(catalog, text_trim(text_between(typed, at))) != NULL)
            return at;
    const char *first = strpbrk(typed, "=~");
    return first != NULL && first > typed && strchr("<>!", first[-1]) == NULL ? first : NULL;
}

static bool parse(const conditions *self, condition *parsed, const column_catalog *catalog, const char *typed,
                  tilesift_error *error) {
    const char *sign = find_sign(catalog, typed);
    if (sign == NULL)
        return error_argument(error, "--where: '%s' is no good; " RIGHT_FORMS, typed);
    if (!catalog_choose(catalog, text_trim(text_between(typed, sign)), "column", &parsed->column, error))
        return false;
    catalog_warn_if_shadowed(catalog, parsed->column, "--where");
    choose_folding(parsed, &self->scorer->speller);
    if (*sign == '~')
        return (fold_text(parsed, &self->scorer->speller, text_of(sign + 1), &parsed->sought) ||
                error_memory(error)) &&
               (parsed->sought.size > 0 ||
                error_argument(error, "--where: '%s' has no text after the ~; " RIGHT_FORMS, typed));
    if (parsed->column->type != COLUMN_NUMBER && parsed->column->type != COLUMN_FIELD)
        return error_argument(error, "--where: '%s' is no good, as %s holds no numbers; write %s~TEXT", typed,
                              parsed->column->name, parsed->column->name);
    return parse_range(parsed, text_trim(text_of(sign + 1))) ||
           error_argument(
               error, "--where: '%s' needs a range of %s, with the lower number first; " RIGHT_FORMS, typed,
               parsed->column->type == COLUMN_FIELD ? "plain numbers" : "whole numbers, 0 or more");
}

bool conditions_init(conditions *self, const char *const *typed, const tilesift_scorer *scorer,
                     const column_catalog *catalog, const tile_printer *tiles, tilesift_error *error) {
    size_t count = strings_count(typed);
    *self = (conditions){.scorer = scorer, .tiles = tiles};
    if (count == 0)
        return true;
    self->items = calloc(count, sizeof *self->items);
    if (self->items == NULL)
        return error_memory(error);
    for (; *typed != NULL; typed++) {
        condition *added = &self->items[self->count++];
        if (!parse(self, added, catalog, *typed, error))
            return false;
        self->needs |= added->column->needs;
        self->needs_fields |= added->column->type == COLUMN_FIELD;
    }
    return true;
}

void conditions_free(conditions *self) {
    for (size_t i = 0; i < self->count; i++)
        buffer_free(&self->items[i].sought);
    free(self->items);
}

void condition_space_free(condition_space *self) {
    column_values_free(&self->values);
    buffer_free(&self->characters);
}

static bool is_number_in_range(const condition *self, text written) {
    plain_number number;
    return plain_number_parse(written, &number) && plain_number_compare(self->low, number) <= 0 &&
           (!self->has_high || plain_number_compare(number, self->high) <= 0);
}

static void test_numbers(const condition *self, const column_values *values, size_t count, bool *passes) {
    bool any_huge = false;
    for (size_t i = 0; i < count; i++) {
        passes[i] = range_holds(self->whole, values->numbers[i]);
        any_huge |= values->numbers[i] == NUMBER_HUGE;
    }
    for (size_t i = 0; any_huge && i < count; i++)
        if (values->numbers[i] == NUMBER_HUGE)
            passes[i] = is_number_in_range(self, values->huge_digits[i]);
}

/* Returns false if memory ran out. */
static bool test_window(const conditions *self, const condition *tested, row_window window,
                        condition_space *space, bool *passes) {
    static const char no_number[CELL_PADDING] = "";
    arena_reset(&space->values.storage);
    if (tested->is_range && tested->column->type == COLUMN_NUMBER) {
        if (!column_compute(tested->column, window, &space->values, &space->text))
            return false;
        test_numbers(tested, &space->values, window.count, passes);
        return true;
    }
    if (!column_print(tested->column, self->tiles, text_of(no_number), window, &space->values, &space->text))
        return false;
    for (size_t i = 0; i < window.count; i++) {
        text value = cell_at(&space->text, i);
        if (!tested->is_range && !fold_text(tested, &self->scorer->speller, value, &space->characters))
            return false;
        passes[i] = tested->is_range ? is_number_in_range(tested, value)
                                     : contains(&space->characters, &tested->sought);
    }
    return true;
}

bool conditions_apply(const conditions *self, entry_batch *batch, condition_space *space,
                      tilesift_error *error) {
    bool passes[BATCH_CAPACITY];
    for (size_t i = 0; i < self->count; i++) {
        for (size_t first = 0; first < batch->selected.count; first += WINDOW_ROWS)
            if (!test_window(self, &self->items[i], row_window_at(self->scorer, batch, first), space,
                             passes + first))
                return error_memory(error);
        selection_narrow(&batch->selected, passes);
    }
    return true;
}
