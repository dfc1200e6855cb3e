#include "reader/lists/kept_fields.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/escape.h"
#include "core/base/number.h"
#include "io/text/unicode.h"

void kept_fields_free(kept_fields *self) {
    free(self->items);
    arena_free(&self->headings);
}

static text without_prefix(text name, const char *prefix) {
    bool found = text_equals_ignore_case(text_first(name, strlen(prefix)), prefix);
    return found ? text_from(name, strlen(prefix)) : text_of("");
}

text field_name_unprefixed(text name) {
    return without_prefix(name, FIELD_PREFIX);
}

bool field_name_is_number(text name, bool bare, size_t *number) {
    uint64_t parsed = 0;
    bool found = (bare && number_parse(name, FIELD_ABSENT, &parsed)) ||
                 number_parse(without_prefix(name, "field_"), FIELD_ABSENT, &parsed);
    *number = (size_t)parsed - 1;
    return found && parsed > 0;
}

static bool keeps_all(const kept_fields *self) {
    return self->typed != NULL && text_equals_ignore_case(text_trim(text_of(self->typed)), "all");
}

static size_t count_with_weight(const kept_fields *self) {
    return self->count + (self->weight != NULL);
}

static const char *option_for(bool is_weight) {
    return is_weight ? "--weight" : "--keep";
}

/* Of several fields with the heading, `likeliest` goes first. */
static size_t find_heading(const list_headings *headings, text name, size_t likeliest) {
    if (name.size > 0 && unicode_equals_ignore_case(heading_of(headings, likeliest), name))
        return likeliest;
    for (size_t field = 0; name.size > 0 && field < MIN(headings->count, FIELD_ABSENT); field++)
        if (unicode_equals_ignore_case(heading_of(headings, field), name))
            return field;
    return FIELD_ABSENT;
}

static bool lacks_field(const list_headings *headings, text name, const char *file, bool is_weight,
                        tilesift_error *error) {
    buffer known = {0};
    for (size_t field = 0; field < headings->count; field++)
        if (heading_of(headings, field).size > 0)
            buffer_printf(&known, "%s%.*s", known.size > 0 ? ", " : "",
                          TEXT_SHOWN(heading_of(headings, field)));
    error_input(error, file, 0, "no field is headed '%.*s'; give %s a field's number%s%s", TEXT_SHOWN(name),
                option_for(is_weight), known.size > 0 ? ", or one of: " : ", as the file has no header",
                buffer_string(&known));
    buffer_free(&known);
    return false;
}

static bool add(kept_fields *self, kept_field added, text heading, tilesift_error *error) {
    if (!added.is_weight && count_with_weight(self) == MAX_KEPT_FIELDS)
        return error_argument(error, "--keep: a report can keep %d fields; name fewer",
                              MAX_KEPT_FIELDS - (self->weight != NULL));
    buffer name = {0};
    if (heading.size == 0) {
        buffer_printf(&name, "field_%zu", added.number + 1);
        added.search = FIND_BY_NUMBER;
    }
    escape_plain(&name, heading);
    buffer_append_byte(&name, '\0');
    added.heading = name.failed ? NULL : arena_copy(&self->headings, buffer_text(&name));
    buffer_free(&name);
    self->items[self->count] = added;
    self->count += !added.is_weight;
    return added.heading != NULL || error_memory(error);
}

static bool add_named(kept_fields *self, const list_headings *headings, text name, const char *file,
                      bool is_weight, tilesift_error *error) {
    size_t number = 0;
    bool is_bare_number =
        name.size > 0 && ascii_is_digit(name.data[0]) && field_name_is_number(name, true, &number);
    size_t found = find_heading(headings, name, 0);
    if (found == FIELD_ABSENT)
        found = find_heading(headings, field_name_unprefixed(name), 0);
    /* A heading such as 1999 is taken for one if the file has not that many fields. */
    if (found != FIELD_ABSENT && !(is_bare_number && number < headings->count))
        return add(self, (kept_field){.number = found, .search = FIND_BY_HEADING, .is_weight = is_weight},
                   heading_of(headings, found), error);
    if (is_bare_number || field_name_is_number(name, false, &number)) {
        if (number >= headings->count && headings->count > 0)
            monitor_notice(self->monitor,
                           "warning: %s: the first rows have no field %zu, as they have at most %zu; check "
                           "%s and --format",
                           file, number + 1, headings->count, option_for(is_weight));
        return add(self, (kept_field){.number = number, .is_weight = is_weight}, heading_of(headings, number),
                   error);
    }
    if (name.size == 0 || number_parse(name, UINT64_MAX, &(uint64_t){0}))
        return error_argument(error, "%s '%s' is no good; give %s by name or by number from 1 to %d",
                              option_for(is_weight), is_weight ? self->weight : self->typed,
                              is_weight ? "one field" : "all, or fields", FIELD_ABSENT);
    return headings->count == 0
               ? add(self, (kept_field){.search = FIND_BY_HEADING, .is_weight = is_weight}, name, error)
               : lacks_field(headings, name, file, is_weight, error);
}

static bool learn(kept_fields *self, const list_headings *headings, const layout_guess *guess,
                  tilesift_error *error) {
    self->items = calloc(MAX_KEPT_FIELDS, sizeof *self->items);
    self->is_known = true;
    if (self->items == NULL)
        return error_memory(error);
    bool added = true;
    if (keeps_all(self)) {
        for (size_t field = headings->framed; added && field + headings->framed < headings->count; field++)
            added = field == guess->layout.field ||
                    add(self, (kept_field){.number = field, .search = FIND_BY_EITHER},
                        heading_of(headings, field), error);
    } else if (self->typed != NULL) {
        text rest = text_of(self->typed);
        for (text name; added && text_next_item(&rest, ',', &name);)
            added = add_named(self, headings, name, guess->name, false, error);
    }
    return added && (self->weight == NULL ||
                     add_named(self, headings, text_trim(text_of(self->weight)), guess->name, true, error));
}

static bool is_among(const uint16_t *numbers, size_t count, size_t wanted) {
    for (size_t i = 0; i < count; i++)
        if (numbers[i] == wanted)
            return true;
    return false;
}

static bool find_numbers(const kept_fields *self, const list_headings *headings, const layout_guess *guess,
                         uint16_t *numbers, tilesift_error *error) {
    for (size_t i = 0; i < count_with_weight(self); i++) {
        const kept_field *wanted = &self->items[i];
        numbers[i] = (uint16_t)(wanted->search == FIND_BY_NUMBER
                                    ? FIELD_ABSENT
                                    : find_heading(headings, text_of(wanted->heading), wanted->number));
        if (numbers[i] == FIELD_ABSENT && wanted->search == FIND_BY_HEADING && headings->count > 0)
            return lacks_field(headings, text_of(wanted->heading), guess->name, wanted->is_weight, error);
    }
    for (size_t i = 0; i < count_with_weight(self); i++) {
        size_t number = self->items[i].number;
        /* `all` must not show the entry, or another heading's field, under this heading. */
        bool is_taken = keeps_all(self) && !self->items[i].is_weight &&
                        (number == guess->layout.field || is_among(numbers, self->count, number));
        if (numbers[i] == FIELD_ABSENT && self->items[i].search != FIND_BY_HEADING && !is_taken)
            numbers[i] = (uint16_t)number;
    }
    return true;
}

/* A record is then read once, from left to right. */
static void order_by_number(field_places *places, const uint16_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t slot = 0;
        for (size_t other = 0; other < count; other++)
            slot += numbers[other] < numbers[i] || (numbers[other] == numbers[i] && other < i);
        places->slot_of[i] = (uint16_t)slot;
        places->numbers[slot] = numbers[i];
    }
    places->count = count;
}

/* The first field, from 1, that `all` leaves out or shows under another field's heading; or 0. */
static size_t find_extra_field(const kept_fields *self, const list_headings *headings,
                               const list_layout *layout, const uint16_t *numbers) {
    size_t end = MIN(headings->count - headings->framed, layout->kept.first_unkept);
    for (size_t field = headings->framed; field < end; field++)
        if (field != layout->field && !is_among(numbers, self->count, field))
            return field + 1;
    for (size_t i = 0; i < self->count; i++) {
        text heading = heading_of(headings, numbers[i]);
        if (self->items[i].search == FIND_BY_EITHER && heading.size > 0 &&
            !unicode_equals_ignore_case(heading, text_of(self->items[i].heading)))
            return numbers[i] + 1U;
    }
    return 0;
}

bool kept_fields_locate(kept_fields *self, layout_guess *guess, tilesift_error *error) {
    list_headings headings = {0};
    uint16_t numbers[MAX_KEPT_FIELDS] = {0};
    bool found = headings_find(&headings, guess, error) &&
                 (self->is_known || learn(self, &headings, guess, error)) &&
                 find_numbers(self, &headings, guess, numbers, error);
    if (found)
        order_by_number(&guess->layout.kept, numbers, count_with_weight(self));
    /* Fields that `all` leaves out are worth a warning, whether the head of the first file hid them or
     * another file has more. */
    guess->layout.kept.first_unkept =
        keeps_all(self) ? MIN(headings.count, self->count + 1 + 2 * (size_t)headings.framed) : SIZE_MAX;
    for (size_t i = 0; i < self->count; i++)
        if (numbers[i] != FIELD_ABSENT)
            guess->layout.kept.first_unkept = MAX(guess->layout.kept.first_unkept, numbers[i] + 1U);
    guess->layout.kept.first_unkept = MAX(guess->layout.kept.first_unkept, guess->layout.field + 1);
    if (found && keeps_all(self))
        guess->layout.kept.extra_field = find_extra_field(self, &headings, &guess->layout, numbers);
    headings_free(&headings);
    return found;
}
