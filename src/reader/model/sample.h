/* The start of a list, from which its reading is chosen. */
#pragma once

#include "reader/model/reading.h"

typedef struct {
    const char *name; /* of the list */
    const list_settings *settings;
    /* UTF-8 as far as is known, with zeros or more text after it. It ends at a line's end if it can. */
    text body;
    uint64_t lines_above; /* the body's */
    text line_above;      /* the last that --skip passed, or empty */
    bool is_whole;        /* the body runs to the end of the list */
    bool is_fenced;
} list_sample;

static inline const reading *sample_given(const list_sample *self) {
    return &self->settings->given;
}

/* Whether titles and headers may be looked for. */
static inline bool sample_has_open_top(const list_sample *self) {
    return sample_given(self)->skip < 0;
}

/* Whether its name ends in `extension`, before that of any compression. */
bool sample_is_named(const list_sample *self, const char *extension);
/* Moves the start of the body on to `place`, the start of a line in it. */
void sample_pass(list_sample *self, const char *place);
void sample_skip_to(list_sample *self, int64_t lines_above);
/* The line of the list, from 1, on which `place` in the body lies. */
uint64_t sample_line_at(const list_sample *self, const char *place);
/* The given reading with this format, from the start of the body. */
reading sample_reading(const list_sample *self, list_format format);

enum { MAX_OFFERS = 6, QUESTION_SIZE = 240 };

/* The readings that fit a sample, the likeliest first. One is taken, unless there is a question. */
typedef struct {
    reading items[MAX_OFFERS];
    size_t count;
    char question[QUESTION_SIZE]; /* such as "is 'a;b' a header or a row?" */
    uint64_t line;                /* that it is about, or 0 */
    bool is_out_of_memory;
    bool needs_more; /* a longer sample could change it */
} reading_choice;

/* Any past the sixth is dropped, and so is a repeat. */
void choice_add(reading_choice *self, const reading *added);
/* The same for the sample's reading with this format, which returns true, or with this --extract. */
bool choice_add_format(reading_choice *self, const list_sample *sample, list_format format);
PRINTF_LIKE(3, 4)
void choice_add_pattern(reading_choice *self, const list_sample *sample, const char *format, ...);
PRINTF_LIKE(3, 4) void choice_ask(reading_choice *self, uint64_t line, const char *format, ...);
