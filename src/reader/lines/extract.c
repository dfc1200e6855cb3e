#include "reader/lines/extract.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "reader/model/cells.h"
#include "reader/model/format.h"

/* What one line may cost: some milliseconds, and some memory on each thread. */
enum { MATCH_LIMIT = 2000000, FIRST_STACK_SIZE = 32 << 10, MAX_STACK_SIZE = 4 << 20 };

typedef struct extractor {
    char *pattern;
    pcre2_code *code;
    pcre2_match_data *found;
    pcre2_match_context *limits;
    pcre2_jit_stack *stack;
    size_t group;
} extractor;

static pcre2_code *compile(const char *pattern, int *fault, size_t *place) {
    return pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
                         PCRE2_UTF | PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C, fault, place, NULL);
}

bool extract_check_pattern(const char *pattern, const char *prefix, tilesift_error *error) {
    int fault = 0;
    size_t place = 0;
    pcre2_code *code = compile(pattern, &fault, &place);
    bool is_valid = code != NULL;
    pcre2_code_free(code);
    if (is_valid || fault == PCRE2_ERROR_HEAP_FAILED)
        return is_valid || error_memory(error);
    PCRE2_UCHAR cause[128];
    pcre2_get_error_message(fault, cause, sizeof cause);
    return error_argument(error, "%sextract: '%.*s' is no good (%s, at byte %zu); give a PCRE2 pattern",
                          prefix, TEXT_SHOWN(text_of(pattern)), (const char *)cause, place);
}

void extract_release(record_splitter *self) {
    extractor *held = self->extractor;
    if (held == NULL)
        return;
    pcre2_jit_stack_free(held->stack);
    pcre2_match_context_free(held->limits);
    pcre2_match_data_free(held->found);
    pcre2_code_free(held->code);
    free(held->pattern);
    free(held);
    self->extractor = NULL;
}

static bool prepare(record_splitter *splitter, const char *pattern) {
    if (splitter->extractor != NULL && strcmp(splitter->extractor->pattern, pattern) == 0)
        return true;
    extract_release(splitter);
    extractor *self = splitter->extractor = calloc(1, sizeof *self);
    if (self == NULL || (self->pattern = strdup(pattern)) == NULL ||
        (self->code = compile(pattern, &(int){0}, &(size_t){0})) == NULL ||
        (self->found = pcre2_match_data_create_from_pattern(self->code, NULL)) == NULL ||
        (self->limits = pcre2_match_context_create(NULL)) == NULL) {
        extract_release(splitter);
        return false;
    }
    self->group = pcre2_get_ovector_count(self->found) > 1;
    /* Where there is no JIT compiler, PCRE2 interprets the pattern. */
    pcre2_jit_compile(self->code, PCRE2_JIT_COMPLETE);
    self->stack = pcre2_jit_stack_create(FIRST_STACK_SIZE, MAX_STACK_SIZE, NULL);
    pcre2_jit_stack_assign(self->limits, NULL, self->stack);
    pcre2_set_match_limit(self->limits, MATCH_LIMIT);
    pcre2_set_heap_limit(self->limits, MAX_STACK_SIZE >> 10);
    return true;
}

void extract_entries(record_splitter *self, const char *pattern) {
    entry_batch *batch = self->batch;
    self->unescaped.failed |= !prepare(self, pattern);
    if (self->unescaped.failed)
        return;
    const extractor *search = self->extractor;
    const size_t *bounds = pcre2_get_ovector_pointer(search->found) + 2 * search->group;
    bool is_utf8 = text_is_ascii(batch->bytes) || text_is_utf8(batch->bytes);
    bool has_comments = splitter_layout(self)->reading.format != FORMAT_GRAPH &&
                        (splitter_layout(self)->reading.is_fenced || text_contains(batch->bytes, '#'));
    for (size_t row = 0; row < batch->count; row++) {
        text line = entry_batch_word(batch, row);
        text subject = is_utf8 ? line : with_letters_for_bad_bytes(line, &self->unescaped);
        int result = has_comments && splitter_skips_line(self, line)
                         ? PCRE2_ERROR_NOMATCH
                         : pcre2_match(search->code, (PCRE2_SPTR)subject.data, subject.size, 0,
                                       PCRE2_NO_UTF_CHECK, search->found, search->limits);
        bool is_found = result > (int)search->group && bounds[0] < bounds[1];
        splitter_set_entry(
            self, row, is_found ? text_from(text_first(line, bounds[1]), bounds[0]) : text_first(line, 0));
        if (result < PCRE2_ERROR_NOMATCH)
            error_fill(
                splitter_stop(self, row, line.data), TILESIFT_BAD_INPUT,
                "%sextract costs too much on this line; anchor the pattern, or repeat less inside a repeat",
                list_option_prefix(self->settings));
    }
}
