/* A dictionary as the list of its forms. A block has a stem's two fields once, before as many of its forms as
 * fit. */
#include <stdio.h>

#include "core/base/hash.h"
#include "core/base/number.h"
#include "core/base/utf8.h"
#include "io/text/text_file.h"
#include "reader/hunspell/hunspell.h"
#include "reader/hunspell/inflector.h"
#include "reader/model/cells.h"

enum { FIELD_FORM, FIELD_STEM, FIELD_FLAGS };
enum {
    BILLION = 1000000000,
    MAX_FORMS = BILLION,
    MIN_SAMPLED = 3,
    MAX_SAMPLED = 1000,
    SAMPLE_WORK = 48 << 20,
    BLOCK_WORK = 8 << 20
};

typedef struct {
    text rest;
    uint64_t line; /* of the latest stem */
    text stem;     /* as it is stored */
    text after;    /* the rest of its line, less the slash */
    bool has_flags;
} stem_cursor;

typedef struct {
    const list_settings *settings;
    buffer stored;
    transcoder decoder;
    affix_table table;
    inflector inflector;
    enum { WAITING, UNPREPARED, PREPARED } stage;
    stem_cursor at;
    buffer unescaped;
    buffer decoded_flags;
    size_t next_form;
} dictionary;

static bool next_stem(const dictionary *self, stem_cursor *at) {
    for (text line; text_next_line(&at->rest, &line);) {
        at->line++;
        if (line.size == 0 || ascii_is_blank(line.data[0]) || line.data[0] == '/' ||
            (line.data[0] == '#' && !self->settings->keep_comments))
            continue;
        at->stem = stem_of_line(line);
        at->has_flags = text_starts_with(text_from(line, at->stem.size), "/");
        at->after = text_from(line, at->stem.size + at->has_flags);
        while (ascii_is_blank(text_end(at->stem)[-1]))
            at->stem.size--;
        return true;
    }
    return false;
}

static flag_set flags_of(dictionary *self, const stem_cursor *at) {
    size_t size = 0;
    while (at->has_flags && size < at->after.size && !ascii_is_blank(at->after.data[size]))
        size++;
    return affixes_read_flags(&self->table, text_first(at->after, size));
}

static text word_of(dictionary *self, text stem) {
    if (text_contains(stem, '\\')) {
        self->unescaped.size = 0;
        for (size_t i = 0; i < stem.size; i++)
            if (!text_starts_with(text_from(stem, i), "\\/"))
                buffer_append_byte(&self->unescaped, stem.data[i]);
        stem = buffer_text(&self->unescaped);
    }
    return affixes_decode_word(&self->table, &self->decoder, stem);
}

static bool inflect(dictionary *self, const stem_cursor *at, list_block *block, tilesift_error *error) {
    block->fault_line = at->line;
    if (at->stem.size + at->after.size > LIST_LINE_LIMIT)
        return error_set(error, TILESIFT_BAD_INPUT, LIST_LONG_LINE);
    return inflector_run(&self->inflector, word_of(self, at->stem), flags_of(self, at), at->line, error) &&
           affixes_check(&self->table, error) && buffer_check(&self->unescaped, error);
}

static bool refuse_size(const dictionary *self, double forms, list_block *block, tilesift_error *error) {
    const list_settings *settings = self->settings;
    block->fault_line = 1;
    return error_set(error, TILESIFT_BAD_INPUT,
                     "the dictionary has some %.0f billion forms, and the limit is one billion; %s, "
                     "or read the stems with %sformat hunspell-stems",
                     forms / BILLION,
                     settings->longest_wanted > 0
                         ? "give a shorter --length or --max-length"
                         : "first make a list of the short ones, as with `score --length 2-7 --to words`",
                     list_option_prefix(settings));
}

/* Takes a stem at random from each stretch of the file. Returns how many, and in *stems how many there are.
 */
static size_t take_sample(const dictionary *self, stem_cursor sample[MAX_SAMPLED], size_t *stems) {
    size_t stride = text_count_line_ends(self->at.rest) / MAX_SAMPLED + 1;
    size_t count = 0;
    for (stem_cursor at = self->at; next_stem(self, &at); ++*stems)
        if (*stems % stride == hash_mix(*stems / stride + 1) % stride && count < MAX_SAMPLED)
            sample[count++] = at;
    return count;
}

/* It goes through the sample by the golden ratio, so that what it has seen is spread evenly wherever it has
 * to stop. The stem with the most forms is left out, as one giant says little about the others. */
static bool check_size(dictionary *self, list_block *block, tilesift_error *error) {
    inflector *counter = &self->inflector;
    stem_cursor sample[MAX_SAMPLED];
    size_t stems = 0;
    size_t count = take_sample(self, sample, &stems);
    size_t taken = 0;
    uint64_t most = 0;
    counter->task = COUNTS_FORMS;
    for (uint32_t phase = 0; taken < count && (taken < MIN_SAMPLED || inflector_work(counter) < SAMPLE_WORK);
         taken++) {
        uint64_t before = counter->count;
        phase += 0x9E3779B9U;
        if (!inflect(self, &sample[(uint64_t)phase * count >> 32], block, error) &&
            error->status != TILESIFT_BAD_INPUT)
            return false;
        most = MAX(most, counter->count - before);
    }
    double forms = (double)(counter->count - most) / (double)(MAX(taken, 2) - 1) * (double)stems;
    counter->count = 0;
    return forms <= MAX_FORMS || refuse_size(self, forms, block, error);
}

static bool prepare(dictionary *self, list_block *block, tilesift_error *error) {
    if (!inflector_init(&self->inflector, &self->table, self->settings->speller,
                        self->settings->longest_wanted, error) ||
        !check_size(self, block, error))
        return false;
    self->inflector.task = BARS_FORMS;
    const affix_flag *special = self->table.special;
    bool has_bars =
        (special[SPECIAL_FORBIDDEN] | special[SPECIAL_RARE] | special[SPECIAL_ONLY_IN_COMPOUNDS]) != 0;
    for (stem_cursor at = self->at; has_bars && next_stem(self, &at);)
        if (!inflect(self, &at, block, error))
            return false;
    self->inflector.task = MAKES_FORMS;
    form_list_clear(&self->inflector.forms);
    return true;
}

static void add_fields(dictionary *self, list_block *block) {
    /* They are there even if none is kept, as shards are cut by the size of the text. */
    list_block_add_cell(block, buffer_text(&self->inflector.words[0]));
    text flags = self->at.after;
    if (self->decoder.active && !text_is_ascii(flags)) {
        self->decoded_flags.size = 0;
        transcoder_convert(&self->decoder, flags, true, &self->decoded_flags);
        flags = buffer_text(&self->decoded_flags);
    }
    list_block_add_cell(block, flags);
}

static bool add_rows(dictionary *self, list_block *block, tilesift_error *error) {
    const form_list *forms = &self->inflector.forms;
    const uint32_t *ends = BUFFER_ITEMS(uint32_t, &forms->ends);
    indexed_row row = {.record_start = (uint32_t)chunk_text(&block->text).size,
                       .first_cell = (uint32_t)BUFFER_COUNT(uint32_t, &block->storage.cell_ends),
                       .line = (uint32_t)(self->at.line - 1 - block->lines_above)};
    add_fields(self, block);
    uint32_t from = self->next_form > 0 ? ends[self->next_form - 1] + 1 : 0;
    size_t last = self->next_form;
    while (last + 1 < form_list_count(forms) && ends[last] - from < CHUNK_USUAL_SIZE)
        last++;
    uint32_t shift = (uint32_t)chunk_text(&block->text).size - from;
    buffer *rows = &block->storage.rows;
    buffer_append(&block->text.bytes, forms->lines.data + from, ends[last] + 1 - from);
    if (!buffer_reserve(rows, (last + 1 - self->next_form) * sizeof row) || !list_block_check(block, error) ||
        self->decoded_flags.failed)
        return error_memory(error);
    /* Changing `row` and copying it whole would stall the CPU on each form. */
    indexed_row *added = BUFFER_ITEMS(indexed_row, rows) + BUFFER_COUNT(indexed_row, rows);
    for (size_t form = self->next_form; form <= last; from = ends[form++] + 1)
        *added++ = (indexed_row){from + shift,       ends[form] + shift, row.record_start,
                                 ends[form] + shift, row.first_cell,     row.line};
    rows->size += (last + 1 - self->next_form) * sizeof row;
    self->next_form = last + 1;
    block->tally.lines = row.line;
    return true;
}

static bool fill(void *state, text_supply input, list_block *block, bool *has_ended, tilesift_error *error) {
    (void)input;
    dictionary *self = state;
    /* A run that keeps fields reads a block before it has settled which lengths it wants. */
    if (self->stage == WAITING) {
        self->stage = UNPREPARED;
        return true;
    }
    if (self->stage == UNPREPARED && !prepare(self, block, error))
        return false;
    self->stage = PREPARED;
    uint64_t last_work = inflector_work(&self->inflector) + BLOCK_WORK;
    while (!*has_ended && !list_block_is_full(block) && inflector_work(&self->inflector) < last_work) {
        if (self->next_form < form_list_count(&self->inflector.forms)) {
            if (!add_rows(self, block, error))
                return false;
            continue;
        }
        self->next_form = 0;
        *has_ended = !next_stem(self, &self->at);
        if (!*has_ended && !inflect(self, &self->at, block, error))
            return false;
    }
    block->fault_line = 0;
    /* The sample may have missed them. */
    return self->inflector.count <= 2 * (uint64_t)MAX_FORMS ||
           refuse_size(self, (double)self->inflector.count, block, error);
}

static void take_fields(record_splitter *self, bool *is_plain) {
    (void)is_plain;
    const field_places *kept = &splitter_layout(self)->kept;
    const uint32_t *cell_ends = BUFFER_ITEMS(uint32_t, &self->block->storage.cell_ends);
    entry_batch *batch = self->batch;
    const indexed_row *rows = splitter_indexed_row(self, 0);
    uint32_t base = rows->record_start;
    for (size_t slot = 0; slot < kept->count; slot++) {
        text_spans *field = &batch->fields[slot];
        size_t number = kept->numbers[slot];
        if (number == FIELD_FORM)
            *field = batch->raw_words;
        else if (number > FIELD_FLAGS)
            memset(field, 0, sizeof *field);
        for (size_t row = 0; row < batch->count && (number == FIELD_STEM || number == FIELD_FLAGS); row++) {
            const uint32_t *ends = cell_ends + rows[row].first_cell;
            field->start[row] = (number == FIELD_STEM ? rows[row].record_start : ends[0] + 1) - base;
            field->end[row] = ends[number - FIELD_STEM] - base;
        }
    }
}

static void close_dictionary(void *state) {
    dictionary *self = state;
    if (self == NULL)
        return;
    inflector_free(&self->inflector);
    affixes_free(&self->table);
    transcoder_close(&self->decoder);
    buffer_free(&self->stored);
    buffer_free(&self->unescaped);
    buffer_free(&self->decoded_flags);
    free(self);
}

const format forms_format = {.parser = &(const format_parser){.fill = fill, .close = close_dictionary},
                             .take_fields = take_fields};

/* A byte-order mark says more than SET. A file that has one is left in UTF-8, without it. */
static bool undo_mark(text *content, buffer *storage, const char **encoding, tilesift_error *error) {
    bool is_wide =
        *encoding != NULL && text_is_among(text_first(text_of(*encoding), 5), "UTF-1|UTF-3|UCS-2|UCS-4");
    if (!is_wide && !text_starts_with(*content, UTF8_BOM) && !text_starts_with(*content, "\xFF\xFE") &&
        !text_starts_with(*content, "\xFE\xFF"))
        return true;
    bool is_decoded = text_file_transcode(*content, is_wide ? *encoding : NULL, storage, error);
    *content = buffer_text(storage);
    *encoding = NULL;
    return is_decoded;
}

static bool read_files(dictionary *self, const dictionary_files *files, tilesift_error *error) {
    buffer copy = {0};
    text affixes = files->affixes;
    const char *affix_encoding = NULL;
    char declared[ENCODING_NAME_CAPACITY];
    bool is_read = undo_mark(&affixes, &copy, &affix_encoding, error);
    affixes_find_encoding(affixes, declared);
    text stems = buffer_text(files->stems);
    /* With no SET, Hunspell compares bytes, and calls them Latin-1. */
    const char *encoding = files->encoding != NULL                        ? files->encoding
                           : declared[0] != '\0'                          ? declared
                           : text_is_utf8(stems) && text_is_utf8(affixes) ? NULL
                                                                          : "ISO-8859-1";
    affix_encoding = affixes.data != files->affixes.data                 ? NULL
                     : text_contains(stems, '\0') && declared[0] != '\0' ? declared
                                                                         : encoding;
    is_read = is_read && affixes_parse(&self->table, affixes, affix_encoding, files->affix_name, error) &&
              undo_mark(&stems, &self->stored, &encoding, error) &&
              transcoder_open(&self->decoder, encoding, text_of(""), error);
    buffer_free(&copy);
    if (!is_read && error->status == TILESIFT_BAD_ARGUMENT)
        return error_input(error, files->affix_name, 0,
                           "the file declares the encoding '%s', which iconv does not know; give %sencoding",
                           declared, list_option_prefix(self->settings));
    if (self->stored.data == NULL)
        buffer_swap(&self->stored, files->stems);
    self->at.rest = text_first(stems, stems.size - text_ends_with(stems, "\x1A"));
    return is_read;
}

static bool has_flags(const dictionary *self) {
    stem_cursor at = self->at;
    while (!at.has_flags && next_stem(self, &at))
        continue;
    return at.has_flags;
}

bool forms_open(const dictionary_files *files, const list_settings *settings, list_block *block,
                list_headings *headings, void **state, tilesift_error *error) {
    dictionary *self = *state = calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error);
    self->settings = settings;
    self->stage = settings->kept != NULL ? WAITING : UNPREPARED;
    if (!read_files(self, files, error))
        return false;
    if (!self->table.has_directives && has_flags(self))
        return error_input(error, files->affix_name, 0,
                           "this says nothing of the dictionary's flags; check that it is its .aff file, or "
                           "give %sformat hunspell-stems",
                           list_option_prefix(settings));
    stem_cursor below = self->at;
    /* The first line has the number of stems. */
    if (files->skip < 0 && next_stem(self, &below) && number_take_digits(&below.stem).size > 0 &&
        (below.stem.size == 0 || !ascii_is_letter(below.stem.data[0])))
        self->at = below;
    text line;
    while ((int64_t)self->at.line < files->skip && text_next_line(&self->at.rest, &line))
        self->at.line++;
    self->at.rest.size =
        size_without_last_lines(self->at.rest, (size_t)MAX(block->layout.reading.skip_last, 0));
    block->heading_lines = self->at.line;
    block->layout.reading.skip = (int64_t)self->at.line;
    (void)snprintf(block->note, LIST_NOTE_SIZE, "the forms of a Hunspell dictionary%s",
                   self->table.makes_compounds   ? "; it also makes compounds, which are not listed"
                   : self->table.rules.size == 0 ? ", whose .aff file has no affixes"
                                                 : "");
    headings_add(headings, text_of(""));
    headings_add(headings, text_of("stem"));
    headings_add(headings, text_of("flags"));
    return true;
}
