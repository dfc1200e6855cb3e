#include "engine/fields/field_checks.h"

#include "engine/fields/field_types.h"
#include <stdio.h>

static void offer_mark(tilesift_error *error, const column *field, text cell, decimal_mark mark) {
    buffer meaning = {0};
    numeral number;
    offer_examples shown = {0};
    buffer_printf(&meaning, "%.*s is ", TEXT_SHOWN(cell));
    if (numeral_parse(cell, mark, &number))
        numeral_append_json(&number, &meaning);
    else
        buffer_append_string(&meaning, "text");
    (void)snprintf(shown.shown, sizeof shown.shown, "%s", buffer_string(&meaning));
    shown.count = 1;
    offers_add_option(error, field_mark_option(&field->field), text_of(mark == MARK_COMMA ? "," : "."),
                      &shown);
    buffer_free(&meaning);
}

static void ask_for_mark(tilesift_error *error, const column *field, text cell) {
    bool has_comma = text_contains(cell, ',');
    bool point_is_likelier =
        (has_comma || field->field.is_mark_doubted) && numeral_parse(cell, MARK_POINT, &(numeral){0});
    offers_ask(error, "what does the %s mean in '%.*s', in field '%s'?", has_comma ? "comma" : "full stop",
               TEXT_SHOWN(cell), field->name);
    offer_mark(error, field, cell, point_is_likelier ? MARK_POINT : MARK_COMMA);
    offer_mark(error, field, cell, point_is_likelier ? MARK_COMMA : MARK_POINT);
}

static void offer_type(tilesift_error *error, const column_catalog *columns, const column *field,
                       cell_type type) {
    static const offer_examples meanings[] = {
        [CELLS_INTEGER] = {.shown = "whole numbers", .count = 1},
        [CELLS_REAL] = {.shown = "numbers with fractions", .count = 1},
        [CELLS_TEXT] = {.shown = "each cell as typed; it then sorts and compares as text too", .count = 1}};
    buffer value = {0};
    /* A comma would end the name. */
    if (strchr(field->name, ',') != NULL && field->field.join == 0)
        buffer_printf(&value, "field_%zu", columns->kept->items[field->field.number].number + 1);
    else
        buffer_append_string(&value, field->name);
    buffer_printf(&value, "=%s", cell_type_names[type]);
    offers_add_option(error, "--type", buffer_text(&value), &meanings[type]);
    buffer_free(&value);
}

static void ask_for_type(tilesift_error *error, const column_catalog *columns, const column *field, text cell,
                         decimal_mark mark) {
    list_field given = {.type = field->field.type, .is_type_given = true};
    offers_ask(error, "'%.*s' does not fit field '%s', which is %s%s.", TEXT_SHOWN(cell), field->name,
               cell_type_names[given.type], field->field.is_type_given ? "" : " in the first MiB");
    if (cell_type_of(cell, mark) == CELLS_REAL)
        offer_type(error, columns, field, CELLS_REAL);
    offer_type(error, columns, field, CELLS_TEXT);
    if (cell_fits(cell, mark, &given))
        offer_type(error, columns, field, given.type);
}

/* These four return the place of the first such cell, or `count`. */
static size_t find_grouped(const column_values *values, size_t count) {
    size_t i = 0;
    while (i < count && !numeral_may_be_grouped(cell_at(values->text, i)))
        i++;
    return i;
}

/* Beside 0,5 the full stop of 1.200 may set off thousands. */
static size_t find_unclear(const column_values *values, size_t count, bool asks_about_commas) {
    bool has_decimal_comma = false;
    size_t i = 0;
    for (; i < count; i++) {
        if (values->is_plain[i] || !numeral_has_commas(cell_at(values->text, i)))
            continue;
        if (numeral_parse(cell_at(values->text, i), values->mark, &(numeral){0}))
            has_decimal_comma = true;
        else if (asks_about_commas)
            break;
    }
    return has_decimal_comma ? find_grouped(values, i) : i;
}

static size_t find_doubtful(const list_field *field, const column_values *values, size_t count,
                            bool is_compared) {
    if (values->mark == MARK_COMMA && field->is_mark_doubted)
        return find_grouped(values, count);
    bool may_be_unclear = values->mark == MARK_LONE_COMMA || (values->mark == MARK_UNKNOWN && is_compared);
    return may_be_unclear ? find_unclear(values, count, is_compared) : count;
}

static size_t find_misfit(const list_field *field, const column_values *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text cell = cell_at(values->text, i);
        if (!is_short_integer(cell) && cell.size > 0 && !cell_fits(cell, values->mark, field))
            return i;
    }
    return count;
}

static bool are_short_integers(const cells *all, size_t count) {
    bool are = true;
    for (size_t i = 0; i < count; i++)
        are &= is_short_integer(cell_at(all, i));
    return are;
}

static bool check_field(field_check self, const column *field, entry_batch *batch, field_space *space,
                        row_fault *fault) {
    unsigned uses = field->field.uses & self.uses;
    bool is_compared = (uses & (FIELD_IS_TESTED | FIELD_IS_COUNTED)) && column_may_have_numerals(field);
    bool must_fit = (uses & FIELD_IS_TYPED) && field->field.type != CELLS_TEXT;
    bool may_ask =
        (is_compared || must_fit) && (field->field.mark < MARK_COMMA || field->field.is_mark_doubted);
    column_values *values = &space->values;
    batch->digit_fields |= must_fit ? list_field_bit(&field->field) : 0;
    for (size_t first = 0; (may_ask || must_fit) && first < batch->selected.count; first += WINDOW_ROWS) {
        row_window window = row_window_at(self.scorer, batch, first);
        if (!column_compute(field, window, values, &space->text))
            return false;
        if (are_short_integers(&space->text, window.count))
            continue;
        batch->digit_fields &= ~list_field_bit(&field->field);
        size_t doubtful =
            may_ask ? find_doubtful(&field->field, values, window.count, is_compared) : window.count;
        size_t misfit = must_fit ? find_misfit(&field->field, values, doubtful) : doubtful;
        if (misfit < doubtful)
            ask_for_type(row_fault_at(fault, batch, first + misfit), self.columns, field,
                         cell_at(&space->text, misfit), values->mark);
        else if (doubtful < window.count)
            ask_for_mark(row_fault_at(fault, batch, first + doubtful), field,
                         cell_at(&space->text, doubtful));
    }
    return true;
}

bool fields_check(field_check self, entry_batch *batch, field_space *space, row_fault *fault,
                  tilesift_error *error) {
    const column *fields = self.columns->fields;
    row_fault_narrow(fault, batch);
    for (const column *field = fields; field < fields + self.columns->field_count; field++)
        if (field->field.join == self.join && !check_field(self, field, batch, space, fault))
            return error_memory(error);
    return true;
}

static void refuse_empty_weight(const column *field, tilesift_error *error) {
    buffer condition = {0};
    offers_ask(error,
               "the weight is empty, in field '%s'; fill it in, give --weight another field, or leave such "
               "rows out.",
               field->name);
    if (field->field.join > 0)
        offers_add_option(error, "--lexicon", text_of(field->field.list),
                          &(offer_examples){.shown = "only the entries that this list has", .count = 1});
    buffer_printf(&condition,
                  "%s%s!=", built_in_column_named(text_of(field->name)) != NULL ? FIELD_PREFIX : "",
                  field->name);
    offers_add_option(error, "--where", buffer_text(&condition),
                      &(offer_examples){.shown = "only the entries that have a weight", .count = 1});
    if (condition.failed)
        error_memory(error);
    buffer_free(&condition);
}

void field_refuse_weight(const column *field, text cell, decimal_mark mark, tilesift_error *error) {
    numeral number;
    bool is_count = numeral_parse(cell, mark, &number) && !number.negative;
    bool follows_mark = !field->field.has_own_numbers || field->field.has_grouped_text;
    if (cell.size == 0) {
        refuse_empty_weight(field, error);
    } else if (is_count && !numeral_has_fraction(&number)) {
        error_fill(error, TILESIFT_BAD_INPUT,
                   "the weight %.*s is over 2^63 - 1; scale the field of --weight down", TEXT_SHOWN(cell));
    } else if (is_count && mark < MARK_COMMA && follows_mark && numeral_may_be_grouped(cell)) {
        offers_ask(error, "the weight '%.*s' is not a whole number, unless its full stop sets off thousands.",
                   TEXT_SHOWN(cell));
        offer_mark(error, field, cell, MARK_COMMA);
    } else {
        error_fill(
            error, TILESIFT_BAD_INPUT,
            "the weight '%.*s' is not a whole number, 0 or more; correct it, or give --weight another field",
            TEXT_SHOWN(cell));
    }
}
