#include "summary/summary_text.h"

#include "base/escape.h"
#include "base/number.h"
#include "summary/histogram.h"

enum { LABEL_WIDTH = 14, COUNT_WIDTH = 13, SHARE_WIDTH = 7, BAR_WIDTH = 40, MOST_BARS = 16 };

typedef struct {
    buffer *out;
    bool colour;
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
    put_cell(self, COUNT_WIDTH);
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
    buffer_append_string(&self->cell, "Entries");
    style(self, "1");
    put_count(self, entries);
    style(self, "0");
    for (size_t status = 0; status < WORD_STATUS_COUNT; status++) {
        buffer_append_byte(self->out, '\n');
        buffer_printf(&self->cell, "  %s", word_statuses[status].name);
        put_count(self, counts->status[status]);
        buffer_append_quotient(&self->cell, 100 * (double)counts->status[status], entries, 1);
        put_cell(self, SHARE_WIDTH);
        buffer_append_byte(self->out, '%');
    }
    buffer_append_byte(self->out, '\n');
    buffer_append_string(&self->cell, "Skipped lines");
    put_count(self, counts->skipped_lines);
    buffer_append_byte(self->out, '\n');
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
    buffer_append_quotient(&self->cell, (double)summary_score_sum(counts), counts->status[TILESIFT_WORD_OK],
                           2);
    buffer_append_byte(&self->cell, ')');
    put_heading(self, buffer_string(&self->cell));
    self->cell.size = 0;
    histogram scores = histogram_of(counts->by_score, counts->score_count, MOST_BARS);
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
    page sheet = {out, colour, {0}};
    put_counts(&sheet, self);
    if (self->status[TILESIFT_WORD_OK] > 0) {
        put_scores(&sheet, self);
        put_heading(&sheet, "Best words");
    }
    for (size_t i = 0; i < self->best.count; i++) {
        buffer_printf(out, "  %3u  ", self->best.items[i].score);
        escape_plain(out, buffer_text(&self->best.items[i].word));
        buffer_append_byte(out, '\n');
    }
    out->failed |= sheet.cell.failed || self->best.failed;
    buffer_free(&sheet.cell);
}
