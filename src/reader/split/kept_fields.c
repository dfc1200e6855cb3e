#include "reader/split/kept_fields.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/escape.h"
#include "core/base/number.h"
#include "io/text/unicode.h"

void kept_fields_free(kept_fields *self) {
    free(self->items);
    buffer_free(&self->named);
    buffer_free(&self->joined);
    buffer_free(&self->all_headings);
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

static const char *option_for(const kept_field *field) {
    return field->purpose == FOR_WEIGHT ? "--weight" : field->purpose == FOR_KEEP ? "--keep" : "the option";
}

/* Of several fields with the heading, `likeliest` goes first. */
static size_t find_heading(const list_headings *headings, text name, size_t likeliest) {
    if (name.size > 0 && unicode_equals_ignore_case(headings_name(headings, likeliest), name))
        return likeliest;
    return headings_find(headings, name);
}

static text certain_name(const list_headings *headings, size_t field) {
    return headings->is_tentative ? text_of("") : headings_name(headings, field);
}

static bool lacks_field(const list_headings *headings, text name, const char *file, const kept_field *wanted,
                        tilesift_error *error) {
    buffer known = {0};
    for (size_t field = 0; field < headings->count; field++)
        if (headings_name(headings, field).size > 0)
            buffer_printf(&known, "%s%.*s", known.size > 0 ? ", " : "",
                          TEXT_SHOWN(headings_name(headings, field)));
    error_input(error, file, 0, "no field is headed '%.*s'; give %s a field's number%s%s", TEXT_SHOWN(name),
                option_for(wanted), known.size > 0 ? ", or one of: " : ", as the file has no header",
                buffer_string(&known));
    buffer_free(&known);
    return false;
}

/* NULL if memory ran out. */
static const char *store_heading(kept_fields *self, text heading, size_t number) {
    buffer name = {0};
    if (heading.size == 0)
        buffer_printf(&name, "field_%zu", number + 1);
    escape_plain(&name, heading);
    buffer_append_byte(&name, '\0');
    const char *stored = name.failed ? NULL : arena_copy(&self->headings, buffer_text(&name));
    buffer_free(&name);
    return stored;
}

static bool add(kept_fields *self, kept_field added, text heading, tilesift_error *error) {
    if (self->count == MAX_KEPT_FIELDS)
        return error_argument(error, "--keep: a report can keep %d fields; name fewer", MAX_KEPT_FIELDS);
    added.search = heading.size == 0 ? FIND_BY_NUMBER : added.search;
    added.heading = store_heading(self, heading, added.number);
    self->items[self->count++] = added;
    self->shown_count += added.purpose == FOR_KEEP;
    return added.heading != NULL || error_memory(error);
}

static bool add_known(kept_fields *self, const list_headings *headings, kept_field added,
                      tilesift_error *error) {
    added.is_text = headings_is_text(headings, added.number);
    added.has_grouped_text =
        added.number < COUNT_OF(headings->has_grouped_text) && headings->has_grouped_text[added.number];
    return add(self, added,
               (added.search == FIND_BY_HEADING ? headings_name : certain_name)(headings, added.number),
               error);
}

/* Fills in the number and the search, and returns whether the name is a heading or a number. */
static bool find_named(const list_headings *headings, text name, kept_field *found) {
    size_t number = 0;
    bool is_bare_number =
        name.size > 0 && ascii_is_digit(name.data[0]) && field_name_is_number(name, true, &number);
    size_t headed = find_heading(headings, name, 0);
    if (headed == FIELD_ABSENT)
        headed = find_heading(headings, field_name_unprefixed(name), 0);
    /* A heading such as 1999 is taken for one if the file has not that many fields. */
    bool is_heading = headed != FIELD_ABSENT && !(is_bare_number && number < headings->count);
    bool is_found = is_heading || is_bare_number || field_name_is_number(name, false, &number);
    found->search = is_heading ? FIND_BY_HEADING : FIND_BY_NUMBER;
    found->number = is_heading ? headed : is_found ? number : 0;
    return is_found;
}

static bool is_joined_number(const kept_fields *self, size_t number) {
    for (size_t join = 0; join < self->join_count; join++)
        for (size_t i = 0; i < self->joined_lists[join].count; i++)
            if (self->joined_lists[join].items[i].number == number)
                return true;
    return false;
}

static bool means_joined_field(const kept_fields *self, const list_headings *headings, text name) {
    bool is_joined = self->joined.size > 0 && without_prefix(name, JOINED_PREFIX).size > 0;
    for (size_t i = 0; i < BUFFER_COUNT(text, &self->joined); i++)
        is_joined |= unicode_equals_ignore_case(BUFFER_ITEMS(text, &self->joined)[i], name);
    size_t number = 0;
    is_joined |= field_name_is_number(name, true, &number) && number >= headings->count &&
                 is_joined_number(self, number);
    bool is_unheaded_field = field_name_is_number(name, false, &number) && number < headings->count &&
                             certain_name(headings, number).size == 0;
    return is_joined && !is_unheaded_field && find_heading(headings, name, 0) == FIELD_ABSENT;
}

static bool add_named(kept_fields *self, const list_headings *headings, text name, const char *file,
                      kept_field added, tilesift_error *error) {
    bool is_weight = added.purpose == FOR_WEIGHT;
    if (means_joined_field(self, headings, name))
        return true;
    if (find_named(headings, name, &added)) {
        if (added.number >= headings->count && headings->count > 0 && !self->keeps_all)
            monitor_notice(self->monitor,
                           "warning: %s: the first rows have no field %zu, as they have at most %zu; check "
                           "%s and --format",
                           file, added.number + 1, headings->count, option_for(&added));
        return add_known(self, headings, added, error);
    }
    if (name.size == 0 || number_parse(name, UINT64_MAX, &(uint64_t){0}))
        return error_argument(error, "%s '%s' is no good; give %s by name or by number from 1 to %d",
                              option_for(&added), is_weight ? self->weight : self->typed,
                              is_weight ? "one field" : "all, or fields", FIELD_ABSENT);
    /* Beside `all`, a name is for a field that comes later. */
    added.search = self->keeps_all && !is_weight ? FIND_IF_THERE : FIND_BY_HEADING;
    return added.search == FIND_IF_THERE || headings->count == 0
               ? add(self, added, name, error)
               : lacks_field(headings, name, file, &added, error);
}

static bool add_for_option(kept_fields *self, const list_headings *headings, text name,
                           tilesift_error *error) {
    kept_field added = {.purpose = FOR_OPTION};
    bool is_found = find_named(headings, name, &added);
    for (const kept_field *taken = self->items; taken < self->items + self->count; taken++)
        if (is_found ? taken->number == added.number && taken->search != FIND_IF_THERE
                     : unicode_equals_ignore_case(text_of(taken->heading), name))
            return true;
    return !is_found || added.number >= headings->count || add_known(self, headings, added, error);
}

static bool note_all_headings(kept_fields *self, const list_headings *headings, tilesift_error *error) {
    for (size_t field = headings->is_framed;
         field + headings->is_framed < MIN(headings->count, MAX_KEPT_FIELDS + 1); field++) {
        const char *heading = store_heading(self, certain_name(headings, field), field);
        if (heading == NULL)
            return error_memory(error);
        buffer_append(&self->all_headings, &heading, sizeof heading);
    }
    return buffer_check(&self->all_headings, error);
}

static bool learn(kept_fields *self, const list_headings *headings, const char *list, size_t column,
                  tilesift_error *error) {
    self->items = calloc(MAX_KEPT_FIELDS, sizeof *self->items);
    self->count = 0;
    self->is_known = true;
    if (self->items == NULL)
        return error_memory(error);
    bool added = note_all_headings(self, headings, error);
    text rest = self->typed != NULL ? text_of(self->typed) : (text){0};
    for (text names = rest, name; text_next_item(&names, ',', &name);)
        self->keeps_all |= text_equals_ignore_case(name, "all");
    for (size_t field = headings->is_framed;
         added && self->keeps_all && field + headings->is_framed < headings->count; field++)
        added = field == column ||
                add_known(self, headings, (kept_field){.number = field, .search = FIND_BY_EITHER}, error);
    size_t place = 1;
    for (text name; added && text_next_item(&rest, ',', &name); place++) {
        size_t number = headings_find(headings, name);
        bool is_in_all = self->keeps_all &&
                         (number != FIELD_ABSENT || field_name_is_number(name, true, &number)) &&
                         number < headings->count && number != column;
        added = is_in_all || text_equals_ignore_case(name, "all") ||
                add_named(self, headings, name, list, (kept_field){.place = place}, error);
    }
    for (size_t i = 0; added && i < BUFFER_COUNT(text, &self->named); i++)
        added = add_for_option(self, headings, BUFFER_ITEMS(text, &self->named)[i], error);
    return added && (self->weight == NULL || add_named(self, headings, text_trim(text_of(self->weight)), list,
                                                       (kept_field){.purpose = FOR_WEIGHT}, error));
}

static bool is_among(const uint16_t *numbers, size_t count, size_t wanted) {
    for (size_t i = 0; i < count; i++)
        if (numbers[i] == wanted)
            return true;
    return false;
}

static bool find_numbers(const kept_fields *self, const list_headings *headings, const char *list,
                         size_t column, uint16_t *numbers, tilesift_error *error) {
    for (size_t i = 0; i < self->count; i++) {
        const kept_field *wanted = &self->items[i];
        numbers[i] = (uint16_t)(wanted->search == FIND_BY_NUMBER
                                    ? FIELD_ABSENT
                                    : find_heading(headings, text_of(wanted->heading), wanted->number));
        if (numbers[i] == FIELD_ABSENT && wanted->search == FIND_BY_HEADING && headings->count > 0)
            return lacks_field(headings, text_of(wanted->heading), list, wanted, error);
    }
    for (size_t i = 0; i < self->count; i++) {
        const kept_field *wanted = &self->items[i];
        /* `all` must not show the entry, or another heading's field, under this heading. */
        bool is_taken =
            self->keeps_all && wanted->purpose == FOR_KEEP &&
            (wanted->number == column || is_among(numbers, self->shown_count, wanted->number) ||
             (wanted->search == FIND_BY_EITHER && certain_name(headings, wanted->number).size > 0));
        if (numbers[i] == FIELD_ABSENT &&
            (wanted->search == FIND_BY_NUMBER || wanted->search == FIND_BY_EITHER) && !is_taken)
            numbers[i] = (uint16_t)wanted->number;
    }
    return true;
}

/* A record is then read once, from left to right. */
static void order_by_number(const kept_fields *self, const list_headings *headings, const uint16_t *numbers,
                            field_places *places) {
    places->count = self->count;
    for (size_t i = 0; i < places->count; i++) {
        size_t slot = 0;
        for (size_t other = 0; other < places->count; other++)
            slot += numbers[other] < numbers[i] || (numbers[other] == numbers[i] && other < i);
        places->slot_of[i] = (uint16_t)slot;
        places->numbers[slot] = numbers[i];
        places->name_hashes[slot] =
            heading_hash(numbers[i] < headings->count ? headings_name(headings, numbers[i])
                                                      : text_of(self->items[i].heading));
    }
}

static bool check_nothing_is_left(const kept_fields *self, const list_headings *headings, const char *list,
                                  size_t column, const uint16_t *numbers, tilesift_error *error) {
    for (size_t field = headings->is_framed; field + headings->is_framed < headings->count; field++) {
        if (field == column || is_among(numbers, self->shown_count, field))
            continue;
        char digits[NUMBER_MAX_DIGITS];
        text name = certain_name(headings, field);
        name = name.size > 0 ? name : (text){digits, number_print(field + 1, digits)};
        if (self->is_joined)
            return error_input(error, list, 0, JOIN_LACKS_FIELD, TEXT_SHOWN(name));
        offers_ask(
            error,
            "--keep all has no column for field '%.*s', which the first file lacks; name the fields in "
            "place of all, or keep this one too.",
            TEXT_SHOWN(name));
        offers_add_option(error, "--keep", name,
                          &(offer_examples){.shown = "empty where a file lacks it", .count = 1});
        return error_at(error, list, 0);
    }
    return true;
}

bool kept_fields_locate(kept_fields *self, const list_headings *headings, const char *list,
                        list_layout *layout, tilesift_error *error) {
    uint16_t numbers[MAX_KEPT_FIELDS] = {0};
    if (!self->is_known) {
        self->has_semicolons = layout->reading.separator == ';';
        self->has_own_numbers = reading_has_own_numbers(&layout->reading);
    }
    if (!(self->is_known || learn(self, headings, list, layout->column, error)) ||
        !find_numbers(self, headings, list, layout->column, numbers, error))
        return false;
    order_by_number(self, headings, numbers, &layout->kept);
    size_t first_unkept = MAX(headings->count, layout->column + 1);
    for (size_t i = 0; i < self->count; i++)
        first_unkept = numbers[i] != FIELD_ABSENT ? MAX(first_unkept, numbers[i] + 1U) : first_unkept;
    layout->kept.first_unkept = self->keeps_all ? first_unkept : SIZE_MAX;
    return !self->keeps_all || check_nothing_is_left(self, headings, list, layout->column, numbers, error);
}
