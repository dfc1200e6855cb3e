/* The file is read in three passes, since what says how to read flags and letters may come after some. */
#include "reader/hunspell/affixes.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/base/number.h"
#include "core/base/utf8.h"

enum { MAX_WORDS = 5, LONGEST_PART = 64 << 10, DEFAULT_FORBIDDEN = 65510, MAX_HELD = 128 << 20 };

#define COMMON_DIRECTIVES                                                                                    \
    "SET|FLAG|TRY|PFX|SFX|NOSUGGEST|KEEPCASE|WORDCHARS|NEEDAFFIX|FORBIDDENWORD|ONLYINCOMPOUND|COMPOUNDFLAG|" \
    "COMPOUNDRULE"

typedef struct {
    affix_table *table;
    text rest;
    uint64_t line;
    text words[MAX_WORDS]; /* of the line; empty past its last */
    size_t count;
    tilesift_error *error;
} parser;

/* Goes to the next line that is neither empty nor a comment. */
static bool next_line(parser *self) {
    for (text line; text_next_line(&self->rest, &line);) {
        self->line++;
        self->count = 0;
        for (text *word = self->words; word < self->words + MAX_WORDS; word++) {
            self->count += text_next_word(&line, word);
            *word = word < self->words + self->count ? *word : text_of("");
        }
        if (self->count > 0 && self->words[0].data[0] != '#')
            return true;
    }
    return false;
}

static bool is_directive(const parser *self, const char *name) {
    return text_equals(self->words[0], text_of(name));
}

void affixes_find_encoding(text content, char encoding[ENCODING_NAME_CAPACITY]) {
    encoding[0] = '\0';
    content = text_from(content, text_starts_with(content, UTF8_BOM) ? strlen(UTF8_BOM) : 0);
    for (parser lines = {.rest = content}; encoding[0] == '\0' && next_line(&lines);) {
        text name = is_directive(&lines, "SET") ? lines.words[1] : text_of("");
        /* iconv has other names for these two. */
        name = text_equals(name, text_of("TIS620-2533")) ? text_of("TIS-620") : name;
        name = text_from(name, text_starts_with(name, "microsoft-") ? strlen("microsoft-") : 0);
        if (name.size > 0)
            (void)snprintf(encoding, ENCODING_NAME_CAPACITY, "%.*s", TEXT_SHOWN(name));
    }
}

static text decode(affix_table *self, transcoder *decoder, text stored) {
    if (!decoder->active || text_is_ascii(stored))
        return stored;
    self->decoded.size = 0;
    transcoder_convert(decoder, stored, true, &self->decoded);
    return buffer_text(&self->decoded);
}

static text take_character(text *rest) {
    const char *start = rest->data;
    const char *after = start;
    utf8_next(&after, text_end(*rest));
    *rest = text_between(after, text_end(*rest));
    return text_between(start, after);
}

text affixes_decode_word(affix_table *self, transcoder *decoder, text stored) {
    text rest = decode(self, decoder, stored);
    if (self->ignored.count == 0)
        return rest;
    if (rest.data == stored.data) {
        self->decoded.size = 0;
        buffer_append_text(&self->decoded, stored);
        rest = buffer_text(&self->decoded);
    }
    self->decoded.size = 0;
    while (rest.size > 0) {
        text character = take_character(&rest);
        if (text_set_find(&self->ignored, character) == 0) {
            memmove(buffer_end(&self->decoded), character.data, character.size);
            self->decoded.size += character.size;
        }
    }
    return buffer_text(&self->decoded);
}

flag_set affixes_read_flags(affix_table *self, text written) {
    uint64_t number = 0;
    if (self->aliases.size == 0)
        return flags_parse(self->syntax, written, &self->flag_space);
    bool is_known =
        number_parse(number_take_digits(&written), BUFFER_COUNT(flag_set, &self->aliases), &number) &&
        number > 0;
    return is_known ? BUFFER_ITEMS(flag_set, &self->aliases)[number - 1] : (flag_set){0};
}

static bool keep_text(parser *self, text *value) {
    value->data = arena_copy(&self->table->storage, *value);
    return value->data != NULL || error_memory(self->error);
}

static bool keep_flags(parser *self, flag_set *flags) {
    if (flags->count == 0)
        return true;
    text bytes = {(const char *)flags->items, flags->count * sizeof(affix_flag)};
    flags->items = (const affix_flag *)(void *)arena_copy(&self->table->storage, bytes);
    return flags->items != NULL || error_memory(self->error);
}

static bool need_words(const parser *self, size_t count, const char *form) {
    return self->count >= count ||
           error_set(self->error, TILESIFT_BAD_INPUT, "the line is not complete; its form is '%s'", form);
}

/* A rule takes many times the memory of its line. */
static bool check_held(const parser *self) {
    const affix_table *table = self->table;
    size_t held = table->rules.size + table->aliases.size + table->storage.taken +
                  table->output.patterns.members.size + table->output.replacements.size;
    return held <= MAX_HELD || error_set(self->error, TILESIFT_BAD_INPUT,
                                         "the rules need over 128 MiB; check that this is an .aff file");
}

/* Reads the lines that the present one announces. */
static bool parse_table(parser *self, bool (*parse_row)(parser *self, const parser *header)) {
    bool has_rules = is_directive(self, "PFX") || is_directive(self, "SFX");
    size_t place = has_rules ? 3 : 1;
    const parser header = *self;
    text digits = self->words[place];
    uint64_t count = 0;
    if (!number_parse(number_take_digits(&digits), UINT64_MAX, &count) || count == 0)
        return error_set(self->error, TILESIFT_BAD_INPUT,
                         "%.*s needs the number of lines that follow it, and '%.*s' is none; correct it, or "
                         "the number above",
                         TEXT_SHOWN(self->words[0]), TEXT_SHOWN(self->words[place]));
    for (uint64_t row = 0; row < count; row++) {
        bool has_line = next_line(self);
        /* Hunspell does not look at a rule's first word, but at its flag. */
        if (!has_line || (!has_rules && !text_equals(self->words[0], header.words[0])))
            return error_set(self->error, TILESIFT_BAD_INPUT,
                             "line %" PRIu64 " announces %" PRIu64 " lines of %.*s, but there are %" PRIu64
                             "; correct the number",
                             header.line, count, TEXT_SHOWN(header.words[0]), row);
        if (!parse_row(self, &header) || !affixes_check(self->table, self->error) || !check_held(self))
            return false;
    }
    return true;
}

static bool parse_alias(parser *self, const parser *header) {
    (void)header;
    affix_table *table = self->table;
    flag_set flags = flags_parse(table->syntax, self->words[1], &table->flag_space);
    if (!keep_flags(self, &flags))
        return false;
    buffer_append(&table->aliases, &flags, sizeof flags);
    return buffer_check(&table->aliases, self->error);
}

static bool parse_conversion(parser *self, const parser *header) {
    (void)header;
    affix_table *table = self->table;
    text from = decode(table, &table->decoder, self->words[1]);
    if (!need_words(self, 3, "OCONV PATTERN REPLACEMENT") || !affixes_check(table, self->error) ||
        !keep_text(self, &from))
        return false;
    text to = decode(table, &table->decoder, self->words[2]);
    if (MAX(from.size, to.size) > LONGEST_CONVERTED)
        return error_set(self->error, TILESIFT_BAD_INPUT, "each side of OCONV can have %d bytes; shorten it",
                         LONGEST_CONVERTED);
    return from.size == 0 || conversion_add(&table->output, from, to) || error_memory(self->error);
}

/* NULL if memory ran out. */
static int32_t *characters_of(parser *self, text value, size_t *count) {
    int32_t *characters = arena_take(&self->table->storage, value.size * sizeof *characters);
    *count = 0;
    for (const char *at = value.data; characters != NULL && at < text_end(value);)
        characters[(*count)++] = utf8_next(&at, text_end(value));
    return characters;
}

static bool parse_condition(parser *self, text written, affix_rule *rule) {
    size_t count = 0;
    written = text_equals(written, text_of(".")) ? text_of("")
                                                 : decode(self->table, &self->table->decoder, written);
    const int32_t *characters = characters_of(self, written, &count);
    condition_step *steps = arena_take(&self->table->storage, count * sizeof *steps);
    if (characters == NULL || steps == NULL)
        return error_memory(self->error);
    size_t length = 0;
    for (size_t at = 0; at < count; at++) {
        condition_step step = {characters + at, characters[at] != '.', characters[at] == '.'};
        if (characters[at] == '[') {
            step.is_negated = at + 1 < count && characters[at + 1] == '^';
            at += 1U + step.is_negated;
            for (step.characters = characters + at, step.count = 0; at < count && characters[at] != ']'; at++)
                step.count++;
        }
        steps[rule->side == SIDE_PREFIX ? length : count - 1 - length] = step;
        length++;
    }
    rule->condition = rule->side == SIDE_PREFIX ? steps : steps + count - length;
    rule->condition_length = length;
    return true;
}

static bool parse_strip(parser *self, text written, affix_rule *rule) {
    rule->strip = text_equals(written, text_of("0")) ? text_of("")
                                                     : decode(self->table, &self->table->decoder, written);
    int32_t *characters = characters_of(self, rule->strip, &rule->stripped_length);
    if (characters == NULL)
        return error_memory(self->error);
    for (size_t first = 0, end = rule->stripped_length; rule->side == SIDE_SUFFIX && first + 1 < end;
         first++, end--) {
        int32_t held = characters[first];
        characters[first] = characters[end - 1];
        characters[end - 1] = held;
    }
    rule->stripped = characters;
    return keep_text(self, &rule->strip);
}

static affix_flag first_flag(const parser *self, text written) {
    return flag_take(self->table->syntax, &written);
}

static bool parse_rule(parser *self, const parser *header) {
    affix_table *table = self->table;
    affix_rule rule = {.flag = first_flag(self, header->words[1]),
                       .side = is_directive(header, "SFX") ? SIDE_SUFFIX : SIDE_PREFIX,
                       .crosses = header->words[2].data[0] == 'Y'};
    if (self->count > 1 && first_flag(self, self->words[1]) != rule.flag)
        return error_set(self->error, TILESIFT_BAD_INPUT,
                         "this is no rule for the flag '%.*s', of which line %" PRIu64
                         " announces more; correct the flag or that number",
                         TEXT_SHOWN(header->words[1]), header->line);
    if (!need_words(self, 4,
                    rule.side == SIDE_SUFFIX ? "SFX FLAG STRIP ADD CONDITION"
                                             : "PFX FLAG STRIP ADD CONDITION"))
        return false;
    text add = self->words[3];
    if (MAX(add.size, self->words[2].size) > LONGEST_PART || self->words[4].size > LONGEST_PART)
        return error_set(
            self->error, TILESIFT_BAD_INPUT,
            "the affix is longer than 64 KiB, or its condition is; check that this is an .aff file");
    const char *slash = memchr(add.data, '/', add.size);
    if (slash != NULL) {
        rule.continuations = affixes_read_flags(table, text_between(slash + 1, text_end(add)));
        add = text_between(add.data, slash);
    }
    rule.add =
        text_equals(add, text_of("0")) ? text_of("") : affixes_decode_word(table, &table->decoder, add);
    if (!keep_text(self, &rule.add) || !(table->aliases.size > 0 || keep_flags(self, &rule.continuations)) ||
        !parse_strip(self, self->words[2], &rule) || !parse_condition(self, self->words[4], &rule))
        return false;
    rule.needs_affix = flags_have(rule.continuations, table->special[SPECIAL_NEEDS_AFFIX]);
    rule.is_circumfix = flags_have(rule.continuations, table->special[SPECIAL_CIRCUMFIX]);
    rule.is_only_in_compounds = flags_have(rule.continuations, table->special[SPECIAL_ONLY_IN_COMPOUNDS]);
    buffer_append(&table->rules, &rule, sizeof rule);
    return buffer_check(&table->rules, self->error);
}

static bool parse_notation(parser *self) {
    affix_table *table = self->table;
    text value = self->words[1];
    if (is_directive(self, "FLAG"))
        table->syntax = text_starts_with(value, "long")    ? FLAGS_LONG
                        : text_starts_with(value, "num")   ? FLAGS_NUMBER
                        : text_starts_with(value, "UTF-8") ? FLAGS_UTF8
                                                           : table->syntax;
    for (text rest = is_directive(self, "IGNORE") ? decode(table, &table->decoder, value) : text_of("");
         rest.size > 0;)
        text_set_add(&table->ignored, take_character(&rest), &(bool){false});
    table->twofold_side = is_directive(self, "COMPLEXPREFIXES") ? SIDE_PREFIX : table->twofold_side;
    table->forbids_rare |= is_directive(self, "FORBIDWARN");
    table->has_directives |= self->count > 1 && !ascii_is_lower(self->words[0].data[0]) &&
                             text_is_among(self->words[0], COMMON_DIRECTIVES);
    table->may_strip_all |= is_directive(self, "FULLSTRIP");
    table->makes_compounds |= is_directive(self, "COMPOUNDFLAG") || is_directive(self, "COMPOUNDBEGIN") ||
                              is_directive(self, "COMPOUNDRULE");
    return buffer_check(&table->ignored.members, self->error);
}

static bool parse_meanings(parser *self) {
    static const struct {
        const char *name;
        size_t index;
    } specials[] = {{"NEEDAFFIX", SPECIAL_NEEDS_AFFIX},   {"PSEUDOROOT", SPECIAL_NEEDS_AFFIX},
                    {"CIRCUMFIX", SPECIAL_CIRCUMFIX},     {"ONLYINCOMPOUND", SPECIAL_ONLY_IN_COMPOUNDS},
                    {"FORBIDDENWORD", SPECIAL_FORBIDDEN}, {"WARN", SPECIAL_RARE}};
    for (size_t i = 0; i < COUNT_OF(specials); i++) {
        if (!is_directive(self, specials[i].name))
            continue;
        affix_flag *special = &self->table->special[specials[i].index];
        affix_flag flag = first_flag(self, self->words[1]);
        if (self->count < 2 || (*special != 0 && *special != flag))
            return error_set(self->error, TILESIFT_BAD_INPUT,
                             "%s needs one flag, once in the file; correct it", specials[i].name);
        *special = flag;
    }
    return is_directive(self, "AF") ? parse_table(self, parse_alias)
                                    : !is_directive(self, "OCONV") || parse_table(self, parse_conversion);
}

static bool parse_rules(parser *self) {
    return !(is_directive(self, "PFX") || is_directive(self, "SFX")) ||
           (need_words(self, 4, is_directive(self, "SFX") ? "SFX FLAG Y|N COUNT" : "PFX FLAG Y|N COUNT") &&
            parse_table(self, parse_rule));
}

bool affixes_parse(affix_table *self, text content, const char *encoding, const char *file,
                   tilesift_error *error) {
    static bool (*const passes[])(parser * self) = {parse_notation, parse_meanings, parse_rules};
    *self = (affix_table){.twofold_side = SIDE_SUFFIX};
    if (!transcoder_open(&self->decoder, encoding, text_of(""), error))
        return false;
    for (size_t pass = 0; pass < COUNT_OF(passes); pass++)
        for (parser lines = {.table = self, .rest = content, .error = error}; next_line(&lines);)
            if (!passes[pass](&lines))
                return error->status == TILESIFT_BAD_INPUT && error_at(error, file, lines.line);
    if (self->syntax == FLAGS_NUMBER && self->special[SPECIAL_FORBIDDEN] == 0)
        self->special[SPECIAL_FORBIDDEN] = DEFAULT_FORBIDDEN;
    self->special[SPECIAL_RARE] = self->forbids_rare ? self->special[SPECIAL_RARE] : 0;
    return affixes_check(self, error);
}

void affixes_free(affix_table *self) {
    buffer_free(&self->rules);
    buffer_free(&self->aliases);
    text_set_free(&self->ignored);
    conversion_free(&self->output);
    transcoder_close(&self->decoder);
    buffer_free(&self->decoded);
    buffer_free(&self->flag_space);
    arena_free(&self->storage);
}
