#include "reader/walk/list_start.h"

#include "core/base/number.h"
#include "core/base/utf8.h"
#include "io/codecs/compression.h"
#include "io/files/binary.h"
#include "reader/choice/formats.h"
#include "reader/choice/question.h"
#include "reader/frame/frame.h"
#include "reader/graph/graph.h"
#include "reader/hunspell/hunspell.h"
#include "reader/json/json.h"
#include "reader/model/cells.h"
#include "reader/split/kept_fields.h"
#include "reader/workbook/sheet.h"
#include "tiles/graphs/kwg_reader.h"

typedef struct {
    list_text *input;
    const list_settings *settings;
    const reading *settled;
    list_block *block;
    void **parser;
    list_sample sample;
    reading_choice choice;
    list_headings headings;
    buffer line_above;
    text affixes; /* of a Hunspell dictionary; else with NULL data */
} starter;

bool list_name_block(const list_text *input, list_block *block, tilesift_error *error) {
    buffer *name = &block->storage.member_name;
    name->size = 0;
    buffer_append_text(name, buffer_text(&input->source.name));
    block->name = name->size > 0 ? buffer_string(name) : input_name(input->source.plan.paths[block->file]);
    return buffer_check(name, error);
}

/* What the options say, or else what is settled. */
static const reading *known(const starter *self) {
    return self->settled != NULL ? self->settled : &self->settings->given;
}

static bool fail_with_source(const starter *self, uint64_t line, tilesift_error *error) {
    *error = self->input->fault;
    return error_at(error, self->block->name, list_source_is_in_container(&self->input->source) ? 0 : line);
}

/* A heading that is not UTF-8 does harm if it is kept, and may be the one that an option names. */
static bool check_headings(const starter *self, bool are_found, tilesift_error *error) {
    const field_places *kept = &self->block->layout.kept;
    if (known(self)->encoding[0] != '\0' ||
        (!are_found && (error->status != TILESIFT_BAD_INPUT || error_has_offers(error))))
        return are_found;
    for (size_t i = 0; i < (are_found ? kept->count : self->headings.count); i++) {
        text name = headings_name(&self->headings, are_found ? kept->numbers[i] : i);
        if (!text_is_utf8(name) && !self->headings.is_tentative) {
            offers_ask_for_encoding(error, self->settings, name);
            return error_at(error, self->block->name, self->sample.lines_above);
        }
    }
    return are_found;
}

static void find_hidden_fields(const own_columns *own, const list_headings *headings, list_layout *layout) {
    layout->hidden_fields = 0;
    for (size_t i = 0; own != NULL && !headings->is_tentative && own->names[i] != NULL; i++) {
        size_t field = headings_find(headings, text_of(own->names[i]));
        layout->hidden_fields |= (uint64_t)(field != FIELD_ABSENT && field != layout->column) << i;
    }
}

static bool locate_kept_fields(starter *self, tilesift_error *error) {
    if (!buffer_check(&self->headings.ends, error))
        return false;
    find_hidden_fields(self->settings->own, &self->headings, &self->block->layout);
    return self->settings->kept == NULL ||
           check_headings(self,
                          kept_fields_locate(self->settings->kept, &self->headings, self->block->name,
                                             &self->block->layout, error),
                          error);
}

static bool start_graph(starter *self, tilesift_error *error) {
    list_block *block = self->block;
    reading chosen = sample_reading(&self->sample, FORMAT_GRAPH);
    chosen.skip = MAX(known(self)->skip, 0);
    list_layout_start(&block->layout, &chosen, self->settings);
    if (!list_text_gather(self->input, &block->text, KWG_MAX_BYTES, error))
        return false;
    if (self->input->fault.status != TILESIFT_OK)
        return fail_with_source(self, 0, error);
    buffer_consume(&block->text.bytes, block->text.begin);
    block->heading_lines = (uint64_t)chosen.skip;
    self->headings.count = 1;
    return (graph_open(&block->text.bytes, self->settings, self->parser, block->note, error) ||
            decompressor_locate_error(error, block->name, 0)) &&
           locate_kept_fields(self, error);
}

static bool start_sheet(starter *self, tilesift_error *error) {
    list_block *block = self->block;
    workbook *book = self->input->source.book;
    offer_examples examples[MAX_OFFERS] = {0};
    list_layout_start(&block->layout, &(reading){.format = FORMAT_SHEET}, self->settings);
    self->sample.lines_above = (uint64_t)MAX(self->settings->given.skip, 0);
    if (!sheet_open(book, self->settings, self->parser, error))
        return false;
    if (self->settled != NULL)
        choice_add(&self->choice, self->settled);
    else
        sheet_propose(*self->parser, &self->sample, &self->choice, examples);
    if (self->choice.is_out_of_memory)
        return error_memory(error);
    if (self->choice.question[0] != '\0') {
        offers_ask(error, "%s", self->choice.question);
        for (size_t i = 0; i < self->choice.count; i++)
            offers_add(error, self->settings, &self->choice.items[i], &examples[i]);
        return error_at(error, block->name, self->choice.line);
    }
    list_layout_start(&block->layout, &self->choice.items[0], self->settings);
    if (!sheet_prepare(*self->parser, &block->layout, &self->sample, &self->headings, error))
        return false;
    block->heading_lines = block->layout.rows_above;
    list_layout_describe(&block->layout, &self->headings, text_of(""), workbook_describe(book), block->note);
    return locate_kept_fields(self, error);
}

static bool start_frame(starter *self, const tilesift_table *table, tilesift_error *error) {
    list_block *block = self->block;
    list_layout_start(&block->layout, &(reading){.format = FORMAT_FRAME}, self->settings);
    if (!frame_prepare(table, self->settings, &block->layout, &self->headings, error))
        return false;
    if (self->headings.count > 1)
        list_layout_describe(&block->layout, &self->headings, text_of(""), "a table", block->note);
    return locate_kept_fields(self, error) && frame_open(&block->layout, self->parser, error);
}

/* --affixes is for the dictionaries among a run's lists. */
static bool is_dictionary(const starter *self) {
    text rest = chunk_text(&self->block->text);
    text first = text_first(rest, 0);
    text_next_line(&rest, &first);
    return known(self)->format == FORMAT_HUNSPELL || path_is_named(self->block->name, ".dic") ||
           number_parse(text_trim(first), UINT64_MAX, &(uint64_t){0});
}

static bool find_affixes(starter *self, tilesift_error *error) {
    list_text *input = self->input;
    if (self->settings->affixes != NULL && is_dictionary(self))
        return affix_files_read(&input->affixes, self->settings->affixes, &self->affixes, error);
    return affix_files_find(&input->affixes, input->source.plan.paths[self->block->file],
                            input->source.name.size > 0 ? self->block->name : NULL,
                            input->source.plan.monitor, &self->affixes, error);
}

static bool wants_forms(const starter *self) {
    const reading *wanted = known(self);
    bool is_open = wanted->format == FORMAT_AUTO && wanted->field[0] == '\0' && wanted->separator == 0 &&
                   self->settings->extract == NULL;
    return self->affixes.data != NULL ? is_open || wanted->format == FORMAT_HUNSPELL
                                      : self->settled != NULL && wanted->format == FORMAT_HUNSPELL;
}

static bool start_dictionary(starter *self, tilesift_error *error) {
    list_block *block = self->block;
    reading chosen = *known(self);
    chosen.format = FORMAT_HUNSPELL;
    list_layout_start(&block->layout, &chosen, self->settings);
    if (self->affixes.data == NULL)
        return error_input(error, block->name, 0,
                           "the dictionary's .aff file is no longer beside it; put it back");
    if (!list_text_gather(self->input, &block->text, MAX_DICTIONARY_SIZE, error))
        return false;
    if (self->input->fault.status != TILESIFT_OK)
        return fail_with_source(self, 0, error);
    if (chunk_text(&block->text).size > MAX_DICTIONARY_SIZE)
        return error_input(error, block->name, 0, "a Hunspell dictionary can have 256 MiB; split it");
    buffer_consume(&block->text.bytes, block->text.begin);
    dictionary_files files = {self->affixes, buffer_string(&self->input->affixes.name), &block->text.bytes,
                              chosen.encoding[0] != '\0' ? chosen.encoding : NULL, chosen.skip};
    return binary_refuse_known(buffer_text(files.stems), block->name, error) &&
           forms_open(&files, self->settings, block, &self->headings, self->parser, error) &&
           locate_kept_fields(self, error);
}

/* A byte-order mark says more than an affix file. */
static bool open_transcoder(const starter *self, text stored, tilesift_error *error) {
    const char *name = self->block->name;
    const char *named = known(self)->encoding[0] != '\0' ? known(self)->encoding : NULL;
    transcoder *decoder = &self->input->transcoder;
    char declared[ENCODING_NAME_CAPACITY];
    if (!transcoder_open(decoder, named, stored, error))
        return false;
    if (named != NULL || decoder->active || text_starts_with(stored, UTF8_BOM) || self->affixes.data == NULL)
        return true;
    affixes_find_encoding(self->affixes, declared);
    if (declared[0] == '\0' || transcoder_open(decoder, declared, stored, error))
        return true;
    return error->status == TILESIFT_BAD_ARGUMENT &&
           error_input(error, name, 0,
                       "its .aff file declares the encoding '%s', which iconv does not know; give %sencoding",
                       declared, list_option_prefix(self->settings));
}

static bool decode(starter *self, tilesift_error *error) {
    list_text *input = self->input;
    chunk *head = &self->block->text;
    const char *name = self->block->name;
    if (!list_text_gather(input, head, LIST_SAMPLE_SIZE, error))
        return false;
    text stored = text_first(chunk_text(head), LIST_SAMPLE_SIZE);
    if (input->source.name.size > 0 && list_source_starts_container(stored))
        return error_input(error, name, 0,
                           "this is an archive or workbook inside an archive; unpack the outer one first");
    if (!binary_refuse_known(stored, name, error) || !open_transcoder(self, stored, error))
        return false;
    bool is_said = known(self)->encoding[0] != '\0';
    const char *wide = is_said || input->transcoder.active ? NULL : encoding_suggested_by_nuls(stored);
    if (wide != NULL) {
        self->sample.body = stored;
        self->sample.is_whole = list_text_has_ended(input) && stored.size == chunk_text(head).size;
        return question_ask_for_utf16(&self->sample, wide, error);
    }
    return list_text_decode(input, (size_t)MAX(known(self)->skip_last, 0), head, error) &&
           list_text_gather(input, head, LIST_SAMPLE_SIZE + sizeof UTF8_BOM, error) &&
           (is_said || input->fault.status != TILESIFT_OK ||
            binary_refuse_unknown(text_first(chunk_text(head), LIST_SAMPLE_SIZE), name, error));
}

static void pass_over(list_block *block, size_t size) {
    block->text.begin += size;
    block->offset += size;
}

/* There may be more of them than a sample holds. */
static bool skip_lines(starter *self, tilesift_error *error) {
    list_block *block = self->block;
    while ((int64_t)self->sample.lines_above < known(self)->skip && chunk_text(&block->text).size > 0) {
        text rest = chunk_text(&block->text);
        text line;
        text_next_line(&rest, &line);
        if (line.size > LIST_LINE_LIMIT)
            return error_input(error, block->name, self->sample.lines_above + 1, LIST_LONG_LINE);
        self->sample.lines_above++;
        self->sample.is_fenced |= line_is_fence(line) && known(self)->format != FORMAT_LINES;
        self->line_above.size = 0;
        buffer_append_text(&self->line_above, line);
        pass_over(block, (size_t)(rest.data - line.data));
        if (rest.size > LIST_SAMPLE_SIZE + 1 || !list_text_has_more(self->input))
            continue;
        memmove(block->text.bytes.data + CHUNK_HEADROOM, rest.data, rest.size);
        block->text.begin = CHUNK_HEADROOM;
        block->text.bytes.size = CHUNK_HEADROOM + rest.size;
        if (!list_text_gather(self->input, &block->text, 2 * (size_t)LIST_SAMPLE_SIZE, error))
            return false;
    }
    self->sample.line_above = buffer_text(&self->line_above);
    return buffer_check(&self->line_above, error);
}

static bool take_sample(starter *self, size_t size, tilesift_error *error) {
    if (!list_text_gather(self->input, &self->block->text, size, error))
        return false;
    list_block_frame(self->block);
    text all = chunk_text(&self->block->text);
    text body = text_first(all, size);
    /* Half a line could mislead, unless it is all there is to go by. */
    if (all.size > size && size == LIST_SAMPLE_SIZE && records_whole_size(body, 0) > size / 2)
        body.size = records_whole_size(body, 0);
    self->sample.is_whole = body.size == all.size && list_text_has_ended(self->input);
    body.size -= self->sample.is_whole && text_ends_with(body, "\x1A");
    self->sample.body = body;
    return true;
}

static bool choose(starter *self, tilesift_error *error) {
    if (self->settled != NULL) {
        choice_add(&self->choice, self->settled);
        return take_sample(
            self, self->settled->format == FORMAT_COLUMNS ? JSON_MAX_HELD_SIZE : LIST_SAMPLE_SIZE, error);
    }
    for (size_t size = LIST_SAMPLE_SIZE;; size *= 4) {
        self->choice = (reading_choice){0};
        if (!take_sample(self, MIN(size, JSON_MAX_HELD_SIZE) + (size > LIST_SAMPLE_SIZE ? size / 16 : 0),
                         error))
            return false;
        readings_propose(&self->sample, &self->choice);
        if (!self->choice.needs_more || size >= JSON_MAX_HELD_SIZE ||
            (chunk_text(&self->block->text).size <= size && !list_text_has_more(self->input)))
            break;
    }
    if (self->choice.is_out_of_memory)
        return error_memory(error);
    if (self->choice.question[0] == '\0')
        return true;
    /* Damage may be the cause of the doubt. */
    return self->input->fault.status != TILESIFT_OK ? fail_with_source(self, 0, error)
                                                    : question_ask(&self->sample, &self->choice, error);
}

static bool start_text(starter *self, tilesift_error *error) {
    list_block *block = self->block;
    if (!decode(self, error)) {
        if (self->input->source.name.size > 0 && error->status == TILESIFT_BAD_INPUT &&
            !error_has_offers(error))
            error_fill(error, TILESIFT_BAD_INPUT, "%s; or pick other members with %smember", error->message,
                       list_option_prefix(self->settings));
        return false;
    }
    pass_over(block, text_starts_with(chunk_text(&block->text), UTF8_BOM) ? strlen(UTF8_BOM) : 0);
    if (!skip_lines(self, error))
        return false;
    if (chunk_text(&block->text).size == 0 && self->input->fault.status != TILESIFT_OK)
        return fail_with_source(self, self->sample.lines_above + 1, error);
    if (!choose(self, error))
        return false;
    const reading *chosen = &self->choice.items[0];
    const char *top = self->sample.body.data;
    if (!list_layout_make(&block->layout, chosen, &self->sample, &self->headings, error))
        return check_headings(self, false, error);
    text above = text_between(top, self->sample.body.data);
    list_layout_describe(&block->layout, &self->headings, above, NULL, block->note);
    block->heading_lines = self->sample.lines_above;
    pass_over(block, above.size);
    /* The chooser finds last lines only in a whole list. */
    if (chosen->skip_last > 0 && known(self)->skip_last < 0)
        block->text.bytes.size =
            block->text.begin + size_without_last_lines(chunk_text(&block->text), (size_t)chosen->skip_last);
    const format_parser *parser = block->layout.format->parser;
    size_t usual_size = 2 * MAX(self->input->source.plan.chunk_size, LIST_SAMPLE_SIZE) + LIST_SAMPLE_SIZE;
    return locate_kept_fields(self, error) &&
           (parser == NULL && chunk_text(&block->text).size <= usual_size
                ? true
                : list_text_put_back(self->input, &block->text, parser != NULL ? 0 : LIST_SAMPLE_SIZE,
                                     error));
}

bool list_start(list_text *input, const list_settings *settings, const reading *settled, list_block *block,
                void **parser, tilesift_error *error) {
    starter self = {
        .input = input, .settings = settings, .settled = settled, .block = block, .parser = parser};
    list_text_begin(input);
    const tilesift_table *table = arrow_table_named(settings->tables, input->source.plan.paths[block->file]);
    if (table != NULL)
        input->source.name.size = 0;
    if ((table == NULL && !list_text_read(input, &block->text, error)) ||
        !list_name_block(input, block, error))
        return false;
    self.sample = (list_sample){
        .name = block->name, .settings = settings, .body = text_of(""), .line_above = text_of("")};
    if (path_is_named(block->name, ".kbwg"))
        return error_input(error, block->name, 0,
                           "a .kbwg word graph cannot be read; give the .kwg, or a list of its words");
    if (path_is_named(block->name, ".klv"))
        return error_input(error, block->name, 0, "a .klv holds leave values, not words; give a list");
    bool is_graph = settings->speller != NULL && path_is_named(block->name, KWG_EXTENSION);
    bool is_sheet = input->source.book != NULL && input->fault.status == TILESIFT_OK;
    if (settled != NULL && (is_sheet != (settled->format == FORMAT_SHEET) ||
                            (is_graph && !is_sheet) != (settled->format == FORMAT_GRAPH)))
        return error_input(error, block->name, 0, "this is another kind of file than was read before");
    bool has_started = table != NULL ? start_frame(&self, table, error)
                       : is_sheet    ? start_sheet(&self, error)
                       : is_graph    ? start_graph(&self, error)
                                     : find_affixes(&self, error) &&
                                        (wants_forms(&self) ? start_dictionary : start_text)(&self, error);
    headings_free(&self.headings);
    buffer_free(&self.line_above);
    return has_started;
}
