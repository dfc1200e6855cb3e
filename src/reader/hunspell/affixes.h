/* What a Hunspell .aff file says about inflection. All its text is in UTF-8 here. */
#pragma once

#include "core/base/arena.h"
#include "io/text/encoding.h"
#include "reader/hunspell/conversion.h"
#include "reader/hunspell/flags.h"

typedef enum { SIDE_PREFIX, SIDE_SUFFIX } affix_side;

/* What one character of a word must be. A dot is no characters, negated. */
typedef struct {
    const int32_t *characters;
    size_t count;
    bool is_negated;
} condition_step;

typedef struct {
    text add;
    text strip;
    affix_flag flag;
    affix_side side;
    bool crosses; /* it goes with an affix on the other side */
    bool needs_affix;
    bool is_circumfix;
    bool is_only_in_compounds;
    flag_set continuations;
    /* These two run from the word's edge inwards. */
    const condition_step *condition;
    size_t condition_length;
    const int32_t *stripped;
    size_t stripped_length;
} affix_rule;

enum {
    SPECIAL_NEEDS_AFFIX,
    SPECIAL_CIRCUMFIX,
    SPECIAL_ONLY_IN_COMPOUNDS,
    SPECIAL_FORBIDDEN,
    SPECIAL_RARE,
    SPECIAL_COUNT
};

/* Zeroed, it can be freed. */
typedef struct {
    buffer rules;   /* affix_rule, in the file's order */
    buffer aliases; /* flag_set */
    flag_syntax syntax;
    affix_flag special[SPECIAL_COUNT];
    affix_side twofold_side; /* where two affixes may stand */
    bool may_strip_all;
    bool makes_compounds;
    bool forbids_rare;   /* FORBIDWARN */
    bool has_directives; /* so it is an .aff file at all */
    text_set ignored;    /* characters */
    conversion output;
    transcoder decoder;
    buffer decoded;
    buffer flag_space;
    arena storage;
} affix_table;

enum { ENCODING_NAME_CAPACITY = 40 };

/* What SET says, by iconv's name; empty if there is no SET. */
void affixes_find_encoding(text content, char encoding[ENCODING_NAME_CAPACITY]);
/* `encoding` is NULL for UTF-8. An error names `file` and the line. */
bool affixes_parse(affix_table *self, text content, const char *encoding, const char *file,
                   tilesift_error *error);
void affixes_free(affix_table *self);

/* These two last until the next call, and must be followed by affixes_check. The first drops what IGNORE
 * names. */
text affixes_decode_word(affix_table *self, transcoder *decoder, text stored);
flag_set affixes_read_flags(affix_table *self, text written);

static inline bool affixes_check(const affix_table *self, tilesift_error *error) {
    return buffer_check(&self->decoded, error) && buffer_check(&self->flag_space, error);
}

static inline const affix_rule *affixes_rule(const affix_table *self, size_t index) {
    return BUFFER_ITEMS(affix_rule, &self->rules) + index;
}
