#include "reader/choice/question.h"

#include "core/base/number.h"
#include "io/text/encoding.h"
#include "reader/choice/formats.h"
#include "reader/split/batches.h"

typedef struct {
    list_block block;
    record_splitter splitter;
    entry_batch batch;
    list_sample sample;
    bool is_used_up;
} trial;

typedef struct {
    offer_examples examples;
    bool has_bad_bytes;
    bool ends_in_total;
} trial_result;

static bool supply_sample(void *context, text *piece, bool *is_last, tilesift_error *error) {
    trial *self = context;
    *piece = self->sample.body;
    *is_last = self->sample.is_whole;
    bool was_used_up = self->is_used_up;
    self->is_used_up = true;
    return !was_used_up || error_set(error, TILESIFT_BAD_INPUT, "the sample has ended");
}

static bool fill_block(trial *self) {
    list_block *block = &self->block;
    const format *own = block->layout.format;
    const list_settings *settings = self->sample.settings;
    if (!list_block_clear(block))
        return false;
    block->own_end = SIZE_MAX;
    if (own->parser != NULL) {
        void *state = NULL;
        block->is_indexed = true;
        if (own->parser->open(&block->layout, settings, &state, &block->fault))
            own->parser->fill(state, (text_supply){supply_sample, self}, block, &block->ends_list,
                              &block->fault);
        own->parser->close(state);
    } else {
        block->ends_list = self->sample.is_whole && self->sample.body.size <= LIST_SAMPLE_SIZE;
        buffer_append_text(&block->text.bytes, text_first(self->sample.body, LIST_SAMPLE_SIZE));
        buffer_append_string(&block->text.bytes, block->ends_list ? "\n" : "");
        list_block_frame(block);
        block->text.bytes.size = block->text.begin + own->cut(&(cut_state){0}, block, settings, true);
    }
    list_block_frame(block);
    return list_block_check(block, &block->fault);
}

static trial_result try_reading(const list_sample *sample, const reading *tried) {
    trial_result result = {0};
    list_headings headings = {0};
    list_settings settings = *sample->settings;
    trial *self = aligned_calloc(1, sizeof *self);
    if (self == NULL)
        return result;
    settings.kept = NULL;
    settings.given.format = tried->format;
    self->sample = *sample;
    self->sample.settings = &settings;
    if (list_layout_make(&self->block.layout, tried, &self->sample, &headings, &self->block.fault) &&
        fill_block(self)) {
        for (splitter_begin(&self->splitter, &self->block, &settings);
             splitter_next(&self->splitter, &self->batch);)
            for (size_t row = 0; row < self->batch.count; row++)
                if (splitter_clean_entry(&self->splitter, row))
                    examples_add(&result.examples, entry_batch_word(&self->batch, row));
        result.has_bad_bytes = error_asks_for_encoding(&self->block.fault);
        result.ends_in_total = self->block.ends_list && self->block.tally.total_line > 0;
    }
    headings_free(&headings);
    splitter_free(&self->splitter);
    entry_batch_free(&self->batch);
    list_block_free(&self->block);
    free(self);
    return result;
}

static bool options_give(const list_sample *sample, const reading *options, const reading *wanted) {
    list_settings settings = *sample->settings;
    list_sample below = *sample;
    reading_choice choice = {0};
    settings.given = *options;
    below.settings = &settings;
    sample_skip_to(&below, options->skip);
    readings_propose(&below, &choice);
    return choice.question[0] == '\0' && choice.items[0].format == wanted->format &&
           choice.items[0].separator == wanted->separator;
}

/* A field often says enough without the format and the separator. */
static reading fewest_options(const list_sample *sample, const reading *wanted) {
    reading options = *wanted;
    options.skip = wanted->skip > 0 || wanted->format == FORMAT_CSV ? wanted->skip : -1;
    reading fewer = options;
    fewer.format = sample_given(sample)->format;
    fewer.separator = sample_given(sample)->separator;
    if (wanted->field[0] != '\0' && wanted->format != FORMAT_SPACES && options_give(sample, &fewer, wanted))
        return fewer;
    fewer.format = wanted->format;
    return wanted->separator != 0 && options_give(sample, &fewer, wanted) ? fewer : options;
}

/* Returns how many offers it has added, up to `room`. */
static size_t offer(const list_sample *sample, const list_settings *settings, reading wanted,
                    const char *encoding, size_t room, tilesift_error *error) {
    if (encoding != NULL)
        reading_set_encoding(&wanted, encoding);
    trial_result result = try_reading(sample, &wanted);
    reading options = fewest_options(sample, &wanted);
    size_t count = MIN(room, 1U + result.ends_in_total);
    for (size_t i = 0; i < count; i++) {
        options.skip_last = result.ends_in_total ? (int64_t)(i == 0) : options.skip_last;
        offer_examples shown =
            result.ends_in_total && i == 0 ? examples_without_last(result.examples) : result.examples;
        offers_add(error, settings, &options, &shown);
    }
    return count;
}

bool question_ask(const list_sample *sample, const reading_choice *choice, tilesift_error *error) {
    enum { READINGS_IN_FIRST_ENCODING = 3, CODE_PAGES = 4 };
    bool has_bad_bytes = !text_is_utf8(sample->body) && try_reading(sample, &choice->items[0]).has_bad_bytes;
    buffer decoded = {0};
    size_t room = MAX_OFFERS;
    offers_ask(error, "%s%s", choice->question, has_bad_bytes ? " Nor is the list UTF-8." : "");
    for (size_t page = 0; page < (has_bad_bytes ? CODE_PAGES : 1); page++) {
        const char *encoding = has_bad_bytes ? offered_encodings[page] : NULL;
        list_sample readable = *sample;
        if (has_bad_bytes && text_decode(sample->body, encoding, &decoded))
            readable.body = buffer_text(&decoded);
        size_t count = MIN(choice->count, !has_bad_bytes ? MAX_OFFERS
                                          : page == 0    ? READINGS_IN_FIRST_ENCODING
                                                         : 1);
        for (size_t i = 0; i < count; i++)
            room -= offer(&readable, sample->settings, choice->items[i], encoding, room, error);
    }
    buffer_free(&decoded);
    return error_at(error, sample->name, choice->line);
}

bool question_ask_for_utf16(const list_sample *sample, const char *encoding, tilesift_error *error) {
    buffer decoded = {0};
    list_sample readable = *sample;
    reading_choice choice = {0};
    if (!text_decode(text_first(sample->body, sample->body.size & ~(size_t)1), encoding, &decoded))
        return error_memory(error);
    readable.body = buffer_text(&decoded);
    sample_skip_to(&readable, sample_given(sample)->skip);
    readings_propose(&readable, &choice);
    offers_ask(error, ENCODING_HAS_NULS ". %s", choice.question[0] != '\0' ? choice.question : "Is it?");
    reading alone = READING_UNDECIDED;
    reading_set_encoding(&alone, encoding);
    if (choice.question[0] == '\0') {
        trial_result result = try_reading(&readable, &choice.items[0]);
        offers_add(error, sample->settings, &alone, &result.examples);
    }
    for (size_t i = 0, room = MAX_OFFERS; choice.question[0] != '\0' && i < choice.count; i++)
        room -= offer(&readable, sample->settings, choice.items[i], encoding, room, error);
    buffer_free(&decoded);
    return error_at(error, sample->name, 1);
}
