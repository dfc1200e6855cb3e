#include "engine/summary/summary_text.h"

#include "core/base/escape.h"
#include "core/base/number.h"
#include "engine/summary/histogram.h"

enum { LABEL_WIDTH = 14, COUNT_WIDTH = 13, SHARE_WIDTH = 7, BAR_WIDTH = 40, MAX_BARS = 16 };

typedef struct {
    buffer *out;
    bool colour;
    int count_width;
    buffer cell;
} page;

static void style(const page *self, const char *code) {
    if (self->colour)
        buffer_printf(self->out, "\x1B[%sm", code);
}

/* Writes what was put in `cell`, aligned right, or left if the width is negative. */
static void put_cell(page *self, int width) {
    buffer_printf(self->out, "%*s", width, buffer_string(&self->cell));
    self->cell.size = 0;
}

static void put_count(page *self, uint64_t count) {
    put_cell(self, -LABEL_WIDTH);
    buffer_append_grouped(&self->cell, count);
    put_cell(self, self->count_width);
}

static void put_share(page *self, uint64_t count, uint64_t total) {
    put_count(self, count);
    buffer_append_percentage(&self->cell, count, total, 1);
    put_cell(self, SHARE_WIDTH);
    buffer_append_byte(self->out, '%');
}

static void put_heading(const page *self, const char *heading) {
    buffer_append_byte(self->out, '\n');
    style(self, "1");
    buffer_append_string(self->out, heading);
    style(self, "0");
    buffer_append_byte(self->out, '\n');
}

static void put_counts(page *self, const summary *counts) {
    uint64_t entries = summary_entries(counts);
    if (counts->weight != NULL) {
        buffer_append_string(self->out, "Weighted by ");
        escape_plain(self->out, text_of(counts->weight));
        buffer_append_byte(self->out, '\n');
    }
    buffer_append_string(&self->cell, "Entries");
    style(self, "1");
    put_count(self, entries);
    style(self, "0");
    for (size_t status = 0; status < WORD_STATUS_COUNT; status++) {
        buffer_append_byte(self->out, '\n');
        buffer_printf(&self->cell, "  %s", word_statuses[status].name);
        put_share(self, counts->status[status], entries);
    }
    buffer_append_byte(self->out, '\n');
    buffer_append_string(&self->cell, "Skipped lines");
    put_count(self, counts->skipped_lines);
    buffer_append_byte(self->out, '\n');
}

/* The character comes last, where neither its width nor its direction can disturb the columns. */
static void put_bad_characters(page *self, const summary *counts) {
    commonest_characters found = character_counts_commonest(&counts->bad_characters);
    uint64_t total = counts->status[TILESIFT_WORD_BAD_CHAR];
    put_heading(self, "Characters that cannot be spelled");
    for (const character_count *at = found.items; at < found.items + found.count; at++) {
        buffer_append_string(&self->cell, "  ");
        buffer_append_code_point(&self->cell, at->character);
        put_share(self, at->count, total);
        character_describe(at->character, &self->cell);
        buffer_append_string(self->out, self->cell.size > 0 ? "  " : "");
        put_cell(self, 0);
        buffer_append_byte(self->out, '\n');
    }
    if (found.others > 0) {
        buffer_append_string(&self->cell, "  others");
        put_share(self, found.others, total);
        buffer_append_byte(self->out, '\n');
    }
}

static void put_bar(const page *self, uint64_t count, uint64_t tallest) {
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    size_t length = MAX(1, (size_t)(8 * BAR_WIDTH * (double)count / (double)tallest));
    buffer_append_string(self->out, "  ");
    style(self, "36");
    buffer_append_repeated(self->out, "█", length / 8);
    buffer_append_string(self->out, eighths[length % 8]);
    style(self, "0");
}

static void put_scores(page *self, const summary *counts) {
    buffer_append_string(&self->cell, "Scores (mean ");
    buffer_append_ratio(&self->cell, summary_score_sum(counts), counts->status[TILESIFT_WORD_OK], 2);
    buffer_append_byte(&self->cell, ')');
    put_heading(self, buffer_string(&self->cell));
    self->cell.size = 0;
    histogram scores = histogram_of(counts->by_score, counts->score_count, MAX_BARS);
    for (size_t bar = 0; bar < scores.bar_count; bar++) {
        buffer_append_string(&self->cell, "  ");
        histogram_append_label(&scores, bar, &self->cell);
        put_count(self, scores.bars[bar]);
        if (scores.bars[bar] > 0)
            put_bar(self, scores.bars[bar], scores.tallest);
        buffer_append_byte(self->out, '\n');
    }
}

void summary_write_text(const summary *self, bool colour, buffer *out) {
    char digits[NUMBER_MAX_DIGITS];
    int size = (int)number_print(summary_entries(self), digits);
    page sheet = {out, colour, MAX(COUNT_WIDTH, size + (size - 1) / 3), {0}};
    put_counts(&sheet, self);
    if (self->status[TILESIFT_WORD_BAD_CHAR] > 0 && !self->lacks_letters)
        put_bad_characters(&sheet, self);
    if (self->status[TILESIFT_WORD_OK] > 0)
        put_scores(&sheet, self);
    if (self->best.count > 0)
        put_heading(&sheet, "Best words");
    for (size_t i = 0; i < self->best.count; i++) {
        buffer_printf(out, "  %3u  ", self->best.items[i].score);
        escape_plain(out, buffer_text(&self->best.items[i].word));
        buffer_append_byte(out, '\n');
    }
    out->failed |= sheet.cell.failed || self->best.failed;
    buffer_free(&sheet.cell);
}
