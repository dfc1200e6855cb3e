/* An error that asks how a list is to be read, and offers options to paste. */
#pragma once

#include "reader/model/reading.h"

enum { EXAMPLE_COUNT = 3 };

/* A reading's first entries, as an offer shows them. Zeroed, there are none. */
typedef struct {
    char shown[128];
    size_t count;
    size_t last_start; /* in `shown`, of the last that was added; its end if that did not fit */
} offer_examples;

/* At most `size` bytes of it, and no half of a character. */
text text_shortened(text value, size_t size);
/* Once there are enough, or for an empty entry, it does nothing. */
void examples_add(offer_examples *self, text entry);
offer_examples examples_without_last(offer_examples self);

#define OFFERS_FOLLOW " Add one of these:"
/* Starts the error, with no place: the question, and then OFFERS_FOLLOW. */
PRINTF_LIKE(2, 3) void offers_ask(tilesift_error *error, const char *format, ...);
/* Adds a line with the options that `offered` has and the settings lack. */
void offers_add(tilesift_error *error, const list_settings *settings, const reading *offered,
                const offer_examples *examples);
/* The same for one option that is no part of a reading. */
void offers_add_option(tilesift_error *error, const char *option, text value, const offer_examples *examples);

bool error_has_offers(const tilesift_error *error);

/* The few that are offered for bytes that are not UTF-8; then NULL. */
extern const char *const offered_encodings[];
/* Replaces `out`. Returns false if iconv lacks the encoding, or memory ran out. */
bool text_decode(text bytes, const char *encoding, buffer *out);
/* The whole error for such an entry or cell. */
void offers_ask_for_encoding(tilesift_error *error, const list_settings *settings, text bytes);
bool error_asks_for_encoding(const tilesift_error *error);
