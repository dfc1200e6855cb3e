#include "reader/choice/formats.h"

#include "reader/code/code.h"
#include "reader/frame/frame.h"
#include "reader/graph/graph.h"
#include "reader/hunspell/hunspell.h"
#include "reader/json/json.h"
#include "reader/lines/lines.h"
#include "reader/model/cells.h"
#include "reader/table/table.h"
#include "reader/workbook/sheet.h"
#include "reader/xml/xml.h"

static const struct {
    const format *format;
    format_proposer propose;
} formats[FORMAT_COUNT] = {
    [FORMAT_LINES] = {&lines_format, lines_propose},
    [FORMAT_ITEMS] = {&items_format, items_propose},
    [FORMAT_PHRASES] = {&phrases_format, phrases_propose},
    [FORMAT_DEFINITIONS] = {&definitions_format, definitions_propose},
    [FORMAT_SPACES] = {&spaces_format, spaces_propose},
    [FORMAT_WORDS] = {&words_format, words_propose},
    [FORMAT_CSV] = {&table_format, table_propose},
    [FORMAT_TSV] = {&table_format, table_propose},
    [FORMAT_HUNSPELL] = {&forms_format, stems_propose},
    [FORMAT_STEMS] = {&stems_format, stems_propose},
    [FORMAT_JSON] = {&json_format, json_propose},
    [FORMAT_JSONL] = {&json_format, json_propose},
    [FORMAT_KEYS] = {&json_format, json_propose},
    [FORMAT_COLUMNS] = {&json_columns_format, json_propose},
    [FORMAT_XML] = {&xml_format, xml_propose},
    [FORMAT_STRINGS] = {&code_format, code_propose},
    [FORMAT_SHEET] = {&sheet_format, NULL},
    [FORMAT_GRAPH] = {&graph_format, NULL},
    [FORMAT_FRAME] = {&frame_format, NULL},
};

/* The first that takes the sample decides. The last of each list always does. */
static const format_proposer guesses[] = {json_propose,          xml_propose,   code_propose,
                                          stems_propose,         words_propose, comments_propose,
                                          table_propose_if_sure, items_propose, phrases_propose,
                                          definitions_propose,   table_propose, lines_propose};
static const format_proposer guesses_with_field[] = {json_propose, xml_propose, code_propose, table_propose,
                                                     spaces_propose};

/* A fence may have a sentence or two above it, as in a chat's answer, and more below the closing one. Returns
 * how many lines with text those are, or -1. */
static int64_t pass_fence(list_sample *sample) {
    enum { MAX_SENTENCES = 4 };
    text rest = sample->body;
    text line;
    for (size_t sentences = 0; !sample->is_fenced; sentences += count_words(line) > 0) {
        if (sentences > MAX_SENTENCES || !text_next_line(&rest, &line))
            return -1;
        sample->is_fenced = line_is_fence(line);
        if (!sample->is_fenced && count_words(line) == 1 && !line_is_comment(line))
            return -1;
    }
    sample_pass(sample, rest.data);
    text inside = rest;
    int64_t below = 0;
    for (size_t fences = 0; sample->is_whole && text_next_line(&rest, &line);
         below += fences > 0 && line_has_text(line)) {
        if (line_is_fence(line) && fences++ > 0)
            return -1;
        inside = line_is_fence(line) ? text_between(inside.data, line.data) : inside;
    }
    sample->body = inside;
    return below > 0 && below <= MAX_SKIP_LAST ? below : -1;
}

/* In a table with semicolons, ;;; is a row of empty cells, or starts one. */
static void pass_remarks(list_sample *sample) {
    list_sample below = *sample;
    text rest = sample->body;
    text line;
    bool has_more = false;
    while ((has_more = next_content_line(&rest, &line)) &&
           (text_starts_with(line, "//") || text_starts_with(line, ";;;") ||
            text_equals(line, text_of("---")))) {
        if (line.data[0] != ';' && below.body.data == sample->body.data)
            sample_pass(sample, rest.data);
        sample_pass(&below, rest.data);
    }
    if (has_more && !text_contains(line, ';'))
        *sample = below;
}

/* The usual case, which is quick to tell. */
static bool is_surely_plain(const list_sample *sample) {
    for (const char *mark = " \"/:=_<>[{(.)\xE2" TABLE_SEPARATORS; *mark != '\0'; mark++)
        if (text_contains(sample->body, *mark))
            return false;
    return !text_starts_with(sample->body, "'") && !sample_is_named(sample, ".csv") &&
           !sample_is_named(sample, ".tsv") && !sample_is_named(sample, ".dic");
}

static void propose_words(const list_sample *sample, reading_choice *choice) {
    const reading *given = sample_given(sample);
    bool has_field = given->field[0] != '\0';
    const format_proposer *next = has_field ? guesses_with_field : guesses;
    if (given->format != FORMAT_AUTO || given->separator != 0)
        formats[given->format != FORMAT_AUTO ? given->format : FORMAT_CSV].propose(sample, choice);
    else if (!has_field && is_surely_plain(sample))
        choice_add_format(choice, sample, FORMAT_LINES);
    else
        while (!(*next)(sample, choice))
            next++;
}

/* The guesses about words would only mislead, so it takes a heading. */
static void propose_headed_column(const list_sample *sample, reading_choice *choice) {
    list_settings named = *sample->settings;
    text rest = text_of(named.headings);
    for (text heading; text_next_item(&rest, '|', &heading); *choice = (reading_choice){0}) {
        list_sample trial = *sample;
        list_layout layout;
        list_headings headings = {0};
        trial.settings = &named;
        reading_set_field(&named.given, heading);
        bool is_json = json_propose(&trial, choice);
        bool fits = (is_json || (table_propose(&trial, choice) && choice->items[0].has_header)) &&
                    choice->question[0] == '\0' &&
                    list_layout_make(&layout, &choice->items[0], &trial, &headings, &(tilesift_error){0}) &&
                    (is_json ? layout.examples.count > 0 : layout.header.headings >= layout.width);
        headings_free(&headings);
        if (fits)
            return;
    }
    choice_add_format(choice, sample, FORMAT_LINES);
}

static void propose_below_top(const list_sample *whole, reading_choice *choice) {
    const reading *given = sample_given(whole);
    list_sample sample = *whole;
    if (whole->settings->extract != NULL || given->format == FORMAT_LINES) {
        choice_add_format(choice, whole, FORMAT_LINES);
        return;
    }
    int64_t below_fence = sample_has_open_top(whole) ? pass_fence(&sample) : -1;
    if (whole->settings->headings != NULL && given->field[0] == '\0') {
        propose_headed_column(&sample, choice);
    } else {
        if (sample_has_open_top(whole))
            pass_remarks(&sample);
        propose_words(&sample, choice);
    }
    for (size_t i = 0; i < choice->count && given->skip_last < 0 && below_fence > 0; i++)
        choice->items[i].skip_last = below_fence;
}

void readings_propose(const list_sample *sample, reading_choice *choice) {
    list_sample readable = *sample;
    buffer copy = {0};
    if (!text_is_ascii(sample->body) && !text_is_utf8(sample->body))
        readable.body = with_letters_for_bad_bytes(sample->body, &copy);
    choice->is_out_of_memory = copy.failed;
    if (!copy.failed)
        propose_below_top(&readable, choice);
    buffer_free(&copy);
}

void list_layout_start(list_layout *self, const reading *chosen, const list_settings *settings) {
    bool is_chosen = settings->settled_count == 0 && settings->headings == NULL;
    *self = (list_layout){.reading = *chosen,
                          .format = formats[chosen->format].format,
                          .is_chosen = is_chosen,
                          .is_guessed = is_chosen && settings->given.format == FORMAT_AUTO &&
                                        settings->given.field[0] == '\0'};
}

bool list_layout_make(list_layout *self, const reading *chosen, list_sample *sample, list_headings *headings,
                      tilesift_error *error) {
    list_layout_start(self, chosen, sample->settings);
    sample_skip_to(sample, chosen->skip);
    text rest = sample->body;
    bool has_text = next_content_line(&rest, &(text){0}) || sample->settings->keep_comments;
    if (self->format->prepare != NULL && !self->format->prepare(self, sample, headings, error))
        return headings->ends.failed && error_memory(error);
    if (self->format->take_fields == NULL)
        headings->count = has_text;
    return buffer_check(&headings->ends, error);
}
