#include "reader/xml/xml.h"

#include <stdio.h>

#include "reader/model/cells.h"
#include "reader/xml/html.h"
#include "reader/xml/walker.h"

enum { MAX_PLACES = 64, LONGEST_FIELD = 96, FEW_VALUES = 5 };

/* What the sample has in an element or attribute. */
typedef struct {
    char field[LONGEST_FIELD];
    int rank; /* of its name as a heading for words; 0 if it is none */
    size_t count;
    distinct_counter distinct;
    size_t words;
    size_t numbers;
    bool is_grouped; /* it comes again within what comes again, as a row's cells do */
} xml_place;

typedef struct {
    xml_place places[MAX_PLACES];
    size_t count;
    size_t most; /* values in one place */
} xml_census;

static bool count_value(void *context, const xml_value *found, tilesift_error *error) {
    (void)error;
    xml_census *self = context;
    char field[LONGEST_FIELD];
    bool is_attribute = found->attribute != NULL;
    if (found->value.size == 0 || (is_attribute && text_starts_with(text_of(found->attribute), "xmlns")) ||
        snprintf(field, sizeof field, "%s%s%s", found->element, is_attribute ? "@" : "",
                 is_attribute ? found->attribute : "") >= (int)sizeof field)
        return true;
    size_t index = 0;
    while (index < self->count && strcmp(self->places[index].field, field) != 0)
        index++;
    if (index == MAX_PLACES)
        return true;
    xml_place *place = &self->places[index];
    if (index == self->count) {
        self->count++;
        memcpy(place->field, field, sizeof field);
        place->rank = heading_rank(text_of(xml_local_name(is_attribute ? found->attribute : found->element)));
    }
    distinct_add(&place->distinct, found->value);
    place->count++;
    place->words += cell_is_word(found->value) && (found->value.size > 1 || !is_attribute);
    place->numbers += cell_is_number(found->value);
    place->is_grouped |= found->repetitions > 1;
    self->most = place->count > self->most ? place->count : self->most;
    return true;
}

/* Returns whether the sample is well formed, as far as it goes. */
static bool take_census(xml_census *self, const list_sample *sample, reading_choice *choice) {
    tilesift_error error = {0};
    xml_walker *walker =
        xml_walker_new(sample->settings, sample_given(sample)->encoding[0] != '\0', count_value, self);
    bool is_parsed =
        walker != NULL && xml_walker_feed(walker, text_first(sample->body, XML_PIECE_SIZE),
                                          sample->is_whole && sample->body.size <= XML_PIECE_SIZE, &error);
    choice->is_out_of_memory |= walker == NULL || error.status == TILESIFT_NO_MEMORY;
    xml_walker_free(walker);
    return is_parsed;
}

/* A few values beside many others are only a title, or a list of authors. */
static bool is_repeated(const xml_census *self, const xml_place *place) {
    return place->count >= FEW_VALUES ||
           (place->count * 10 > self->most && (place->count > 1 || self->most == 1));
}

static bool holds_words(const xml_place *place) {
    return place->words * 2 > place->count &&
           (place->distinct.count * 2 > place->count || place->distinct.count > (size_t)FEW_VALUES * 10);
}

/* In this order the places are offered. */
static size_t likelihood(const xml_census *self, const xml_place *place) {
    if (!is_repeated(self, place))
        return 0;
    size_t tier = holds_words(place) ? 2 + (place->rank > 0) : place->numbers * 2 < place->count;
    return 1 + tier * (2 * self->most + 2) + 2 * place->distinct.count + (strchr(place->field, '@') == NULL);
}

/* NULL if there is doubt. */
static const xml_place *find_words(const xml_census *self) {
    const xml_place *best = NULL;
    size_t with_words = 0;
    size_t with_text = 0;
    size_t most_words = 0;
    bool is_tied = false;
    bool has_heading_for_sentences = false;
    const xml_place *other = NULL;
    for (const xml_place *place = self->places; place < self->places + self->count; place++) {
        if (!is_repeated(self, place) || place->numbers * 2 > place->count)
            continue;
        with_text++;
        other = place;
        has_heading_for_sentences |= place->rank > 0 && !holds_words(place);
        if (!holds_words(place))
            continue;
        with_words++;
        most_words = place->count > most_words ? place->count : most_words;
        is_tied = best != NULL && place->rank <= best->rank && (is_tied || place->rank == best->rank);
        best = best == NULL || place->rank > best->rank ? place : best;
    }
    if (best == NULL)
        return with_text == 1 && !other->is_grouped && other->count > 1 ? other : NULL;
    if (best->rank > 0)
        return !is_tied && best->count * 2 > most_words && (!best->is_grouped || with_words == 1) ? best
                                                                                                  : NULL;
    return with_words == 1 && !best->is_grouped && !has_heading_for_sentences ? best : NULL;
}

static void offer(reading_choice *choice, const list_sample *sample, const xml_place *place) {
    reading offered = sample_reading(sample, FORMAT_XML);
    reading_set_field(&offered, text_of(place->field));
    choice_add(choice, &offered);
}

static void ask(xml_census *self, const list_sample *sample, reading_choice *choice) {
    choice_ask(choice, 0, "which element or attribute of the XML holds the words?");
    while (choice->count < MAX_OFFERS) {
        xml_place *best = self->places;
        for (xml_place *place = self->places; place < self->places + self->count; place++)
            best = likelihood(self, place) > likelihood(self, best) ? place : best;
        if (likelihood(self, best) == 0)
            break;
        offer(choice, sample, best);
        best->count = 0;
    }
    if (choice->count == 0)
        choice_add_format(choice, sample, FORMAT_LINES);
}

static bool is_html(const list_sample *sample) {
    text rest = text_first(sample->body, 1024);
    for (text tag; text_next_token(&rest, "<", &tag);)
        if (text_is_among(text_first(tag, 5), "html>|html ") ||
            text_is_among(text_first(tag, 13), "!doctype html"))
            return true;
    return false;
}

bool xml_propose(const list_sample *sample, reading_choice *choice) {
    const reading *given = sample_given(sample);
    text start = sample->body;
    while (start.size > 0 && (uint8_t)start.data[0] <= ' ')
        start = text_from(start, 1);
    bool is_forced = given->format == FORMAT_XML;
    if (!is_forced && !text_starts_with(start, "<"))
        return false;
    if (!is_forced && given->field[0] == '\0' && is_html(sample))
        return html_propose(sample, true, choice);
    bool is_declared = is_forced || text_starts_with(start, "<?xml") ||
                       text_starts_with(start, "<!DOCTYPE") || sample_is_named(sample, ".xml");
    xml_census census = {0};
    bool is_parsed = take_census(&census, sample, choice);
    /* A vocabulary may start with tokens such as <unk>. */
    if (!is_declared && (!is_parsed || (census.most < 2 && !sample->is_whole && given->field[0] == '\0')))
        return html_propose(sample, false, choice);
    const xml_place *words = find_words(&census);
    /* The parser will tell what is wrong with a sample that is not well formed. */
    if (given->field[0] != '\0' || (!is_parsed && words == NULL))
        choice_add_format(choice, sample, FORMAT_XML);
    else if (words != NULL)
        offer(choice, sample, words);
    else
        ask(&census, sample, choice);
    return true;
}
