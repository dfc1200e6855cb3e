#include "engine/select/conditions.h"

#include "core/base/names.h"
#include "core/base/number.h"
#include "core/base/utf8.h"
#include "engine/fields/named_fields.h"
#include "engine/select/filters.h"
#include "engine/writers/column_text.h"
#include "io/text/unicode.h"

#define RIGHT_FORMS                                                                                          \
    "write a column, then = != < <= > >= or ~, and then a value, as in 'length=5-7' or 'pos=noun'"

typedef struct {
    bool exists;
    bool is_excluded;
    numeral number;
} bound;

/* One of the values that | sets apart. A cell passes by either of its halves. */
typedef struct {
    bool has_range;
    bound low;
    bound high;
    range whole; /* the same for whole numbers from 0 to 2^63 - 1 */
    bool has_text;
    buffer sought; /* int32_t, folded */
} alternative;

typedef struct condition {
    const column *column;
    bool is_negated;
    bool seeks_part; /* of the cell's text */
    bool has_ranges;
    bool has_texts;
    buffer alternatives;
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

static range whole_numbers_between(const bound *low, const bound *high) {
    const range none = {1, 0};
    range whole = {0, INT64_MAX};
    if (low->exists && !low->number.negative) {
        if (!numeral_whole_part(&low->number, &whole.low))
            return none;
        whole.low += low->is_excluded || numeral_has_fraction(&low->number);
    }
    uint64_t highest = 0;
    if (!high->exists || (!high->number.negative && !numeral_whole_part(&high->number, &highest)))
        return whole;
    bool drops_one = high->is_excluded && !numeral_has_fraction(&high->number);
    return high->number.negative || highest < drops_one ? none : (range){whole.low, highest - drops_one};
}

/* What is being read. */
typedef struct {
    const speller *speller;
    const char *typed;
    decimal_mark mark;
    condition *made;
} condition_parser;

/* A dash may also be a sign, or part of an exponent. */
static bool parse_range(text written, decimal_mark mark, alternative *made) {
    made->low.exists = made->high.exists = true;
    if (numeral_parse(written, mark, &made->low.number)) {
        made->high = made->low;
        return true;
    }
    for (size_t dash = 1; dash < written.size; dash++) {
        text high = text_trim(text_from(written, dash + 1));
        made->high.exists = high.size > 0;
        if (written.data[dash] == '-' &&
            numeral_parse(text_trim(text_first(written, dash)), mark, &made->low.number) &&
            (high.size == 0 || numeral_parse(high, mark, &made->high.number)))
            return true;
    }
    return false;
}

static bool add_alternative(const condition_parser *self, alternative *made, text value,
                            tilesift_error *error) {
    condition *tested = self->made;
    made->whole = whole_numbers_between(&made->low, &made->high);
    tested->has_ranges |= made->has_range;
    tested->has_texts |= made->has_text;
    bool is_folded = !made->has_text || fold_text(tested, self->speller, value, &made->sought);
    buffer_append(&tested->alternatives, made, sizeof *made);
    if (tested->alternatives.failed)
        buffer_free(&made->sought);
    return (is_folded && !tested->alternatives.failed) || error_memory(error);
}

static bool is_month(text value) {
    return value.size == sizeof "2024-05" - 1 && value.data[4] == '-';
}

static bool parse_value(const condition_parser *self, text value, tilesift_error *error) {
    const column *tested = self->made->column;
    bool is_numeric = tested->type == COLUMN_NUMBER;
    alternative made = {0};
    made.has_range =
        (is_numeric || column_may_have_numerals(tested)) && parse_range(value, self->mark, &made);
    bool is_reversed =
        made.has_range && made.high.exists && numeral_compare(&made.low.number, &made.high.number) > 0;
    bool is_whole = made.has_range && !made.low.number.negative && !numeral_has_fraction(&made.low.number);
    if ((is_reversed && (is_numeric || !is_month(value))) || (is_numeric && !is_whole && value.size > 0))
        return error_argument(
            error, "--where: '%s' needs a range of %s, with the lower number first; write N, A-B or A-",
            self->typed, is_numeric ? "whole numbers, 0 or more" : "numbers");
    made.has_range &= !is_reversed;
    /* A field may also hold the very text 5-9. */
    made.has_text = !made.has_range || (!is_numeric && !numeral_parse(value, self->mark, &(numeral){0}));
    return add_alternative(self, &made, value, error);
}

/* It takes the names that --only does. */
static bool parse_status(const condition_parser *self, text value, tilesift_error *error) {
    int chosen = 0;
    if (!names_choose(only_names, value, "status", &chosen, error))
        return false;
    for (int status = 0; status < WORD_STATUS_COUNT; status++)
        if ((chosen == WORD_STATUS_COUNT ? status != TILESIFT_WORD_OK : status == chosen) &&
            !parse_value(self, text_of(only_names[status]), error))
            return false;
    return true;
}

static bool parse_comparison(const condition_parser *self, text rest, tilesift_error *error) {
    const column *tested = self->made->column;
    alternative made = {.has_range = true};
    bound *limit = rest.data[0] == '<' ? &made.high : &made.low;
    limit->exists = true;
    limit->is_excluded = !text_starts_with(text_from(rest, 1), "=");
    text value = text_trim(text_from(rest, limit->is_excluded ? 1 : 2));
    if (tested->type != COLUMN_NUMBER && !column_may_have_numerals(tested))
        return error_argument(error,
                              "--where: '%s' is no good, as %s holds no numbers; write %s=TEXT or %s~TEXT",
                              self->typed, tested->name, tested->name, tested->name);
    if (!numeral_parse(value, self->mark, &limit->number))
        return error_argument(error, "--where: '%s' needs a number such as 1200 or 0.5 after its sign%s%s",
                              self->typed, numeral_has_commas(value) ? ", or else " : "",
                              numeral_has_commas(value) ? field_mark_option(&tested->field) : "");
    return add_alternative(self, &made, value, error);
}

/* `rest` starts with the operator. */
static bool parse_test(const condition_parser *self, text rest, tilesift_error *error) {
    condition *made = self->made;
    if (rest.data[0] == '<' || rest.data[0] == '>')
        return parse_comparison(self, rest, error);
    made->is_negated = rest.data[0] == '!';
    rest = text_from(rest, made->is_negated || text_starts_with(rest, "=="));
    made->seeks_part = text_starts_with(rest, "~");
    bool is_turned = (text_starts_with(rest, "=<") || text_starts_with(rest, "=>")) &&
                     is_numeral(text_trim(text_from(rest, 2)));
    if (is_turned || !(made->seeks_part || text_starts_with(rest, "=")))
        return error_argument(error, "--where: '%s' is no good; " RIGHT_FORMS, self->typed);
    rest = text_from(rest, 1);
    if (made->seeks_part)
        return rest.size > 0 ? add_alternative(self, &(alternative){.has_text = true}, rest, error)
                             : error_argument(error, "--where: '%s' has no text after the ~; " RIGHT_FORMS,
                                              self->typed);
    for (text value; text_next_item(&rest, '|', &value);)
        if (!(made->column == &status_column ? parse_status : parse_value)(self, value, error))
            return false;
    return true;
}

/* A field's heading may have such a sign of its own. */
static const char *find_sign(const column_catalog *catalog, const char *typed) {
    const char *first = strpbrk(typed, CONDITION_SIGNS);
    for (const char *at = first; at != NULL; at = strpbrk(at + 1, CONDITION_SIGNS))
        if (catalog_find(catalog, text_trim(text_between(typed, at))) != NULL)
            return at;
    return first != typed ? first : NULL;
}

static bool parse(const conditions *self, condition *made, const column_catalog *catalog, const char *typed,
                  tilesift_error *error) {
    const char *sign = find_sign(catalog, typed);
    if (sign == NULL)
        return error_argument(error, "--where: '%s' is no good; " RIGHT_FORMS, typed);
    if (!catalog_choose(catalog, text_trim(text_between(typed, sign)), "column", &made->column, error))
        return false;
    catalog_warn_if_shadowed(catalog, made->column, "--where");
    choose_folding(made, &self->scorer->speller);
    const list_field *field = &made->column->field;
    bool takes_lone_commas = made->column->type == COLUMN_FIELD && field->mark == MARK_UNKNOWN &&
                             field->join == 0 && catalog->kept->has_semicolons;
    condition_parser parser = {&self->scorer->speller, typed,
                               takes_lone_commas ? MARK_LONE_COMMA : field->mark, made};
    if (!parse_test(&parser, text_of(sign), error))
        return false;
    catalog_note_use(catalog, made->column, made->has_ranges ? FIELD_IS_TESTED : 0);
    return true;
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
    for (size_t i = 0; i < self->count; i++) {
        buffer *alternatives = &self->items[i].alternatives;
        for (size_t j = 0; j < BUFFER_COUNT(alternative, alternatives); j++)
            buffer_free(&BUFFER_ITEMS(alternative, alternatives)[j].sought);
        buffer_free(alternatives);
    }
    free(self->items);
}

void condition_space_free(condition_space *self) {
    column_values_free(&self->values);
    buffer_free(&self->characters);
}

static bool is_number_in_range(const alternative *self, text written, decimal_mark mark) {
    numeral number;
    return numeral_parse(written, mark, &number) &&
           (!self->low.exists || numeral_compare(&number, &self->low.number) >= self->low.is_excluded) &&
           (!self->high.exists || numeral_compare(&self->high.number, &number) >= self->high.is_excluded);
}

/* These three set `passes` for the rows that pass, and leave the others. */
static void test_numbers(const alternative *self, const column_values *values, size_t count, bool *passes) {
    range wanted = self->has_range ? self->whole : (range){NUMBER_NONE, NUMBER_NONE};
    bool any_huge = false;
    for (size_t i = 0; i < count; i++) {
        passes[i] |= range_holds(wanted, values->numbers[i]);
        any_huge |= values->numbers[i] == NUMBER_HUGE;
    }
    for (size_t i = 0; any_huge && self->has_range && i < count; i++)
        if (values->numbers[i] == NUMBER_HUGE)
            passes[i] |= is_number_in_range(self, values->huge_digits[i], MARK_UNKNOWN);
}

static void test_numerals(const alternative *self, const column_values *values, size_t count, bool *passes) {
    for (size_t i = 0; i < count; i++) {
        text cell = cell_at(values->text, i);
        uint64_t small = 0;
        passes[i] |= short_digits_parse(cell, &small) ? range_holds(self->whole, small)
                                                      : is_number_in_range(self, cell, values->mark);
    }
}

/* Returns false if memory ran out. */
static bool test_texts(const condition *self, const speller *tiles, size_t count, condition_space *space,
                       bool *passes) {
    const alternative *first = BUFFER_ITEMS(alternative, &self->alternatives);
    const alternative *end = first + BUFFER_COUNT(alternative, &self->alternatives);
    for (size_t i = 0; i < count; i++) {
        if (passes[i])
            continue;
        if (!fold_text(self, tiles, cell_at(&space->text, i), &space->characters))
            return false;
        for (const alternative *at = first; at < end; at++)
            passes[i] |= self->seeks_part ? contains(&space->characters, &at->sought)
                                          : at->has_text && text_equals(buffer_text(&space->characters),
                                                                        buffer_text(&at->sought));
    }
    return true;
}

/* Returns false if memory ran out. */
static bool test_window(const conditions *self, const condition *tested, row_window window,
                        condition_space *space, bool *passes) {
    static const char no_number[CELL_PADDING] = "";
    column_values *values = &space->values;
    bool has_numbers = tested->column->type == COLUMN_NUMBER && !tested->seeks_part;
    arena_reset(&values->storage);
    if (has_numbers
            ? !column_compute(tested->column, window, values, &space->text)
            : !column_print(tested->column, self->tiles, text_of(no_number), window, values, &space->text))
        return false;
    memset(passes, false, window.count);
    for (size_t i = 0; i < BUFFER_COUNT(alternative, &tested->alternatives); i++) {
        const alternative *one = BUFFER_ITEMS(alternative, &tested->alternatives) + i;
        if (has_numbers || one->has_range)
            (has_numbers ? test_numbers : test_numerals)(one, values, window.count, passes);
    }
    if (!has_numbers && tested->has_texts &&
        !test_texts(tested, &self->scorer->speller, window.count, space, passes))
        return false;
    for (size_t i = 0; tested->is_negated && i < window.count; i++)
        passes[i] = !passes[i];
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
