/* Charts are placed in percentages across and pixels down, so that they fit any width and their text keeps
 * its size. */
#include "engine/summary/summary_html.h"

#include <inttypes.h>

#include "core/base/escape.h"
#include "core/base/number.h"
#include "engine/summary/histogram.h"
#include "io/files/input_file.h"

enum {
    PLOT_HEIGHT = 150,
    PLOT_TOP = 22,
    TILE_HEIGHT = 110,
    ROW_HEIGHT = 36,
    MAX_BARS = 60,
    MAX_LABELS = 9,
    MAX_PATHS = 5
};

static const char page_start[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n<title>Word list "
    "summary</title>\n<style>\n"
    ":root{color-scheme:light "
    "dark;--page:#f5f3ee;--card:#fff;--ink:#1d2126;--soft:#5d6670;--rule:#e2ded5;--ok:#1f7a6d;--bad:#b8532f;-"
    "-bag:#c9b68c}"
    "\n"
    "@media(prefers-color-scheme:dark){:root{--page:#14171a;--card:#1e2328;--ink:#e9ecef;--soft:#9aa5b0;--"
    "rule:#333b43;--ok:#4cc2b1;--bad:#ee8f68;--bag:#857653}}\n"
    "body{font:16px/1.4 "
    "system-ui,sans-serif;color:var(--ink);background:var(--page);max-width:62rem;margin:0 "
    "auto;padding:1rem}\n"
    "h1{font-size:1.6rem;margin:.4rem 0 0}h2{font-size:1rem;margin:0 0 .5rem}\n"
    "p{color:var(--soft);margin:.2rem 0 1rem;overflow-wrap:anywhere}\n"
    "main,dl{display:grid;gap:1rem;margin:0 0 1rem}\n"
    "main{grid-template-columns:repeat(auto-fit,minmax(min(100%,22rem),1fr))}\n"
    "dl{display:flex;flex-wrap:wrap}dl div{flex:1 0 7rem}\n"
    "section,dl div{background:var(--card);border:1px solid var(--rule);border-radius:.6rem;padding:.8rem "
    "1rem}\n"
    "dt{color:var(--soft);font-size:.85rem}dd{margin:0;font-size:1.35rem;font-weight:"
    "600}\n"
    "svg{overflow:visible;width:100%;display:block}text{fill:var(--ink);font-size:14px}.soft{fill:var(--soft)"
    ";font-size:12px}"
    "\n"
    "rect{fill:var(--ok)}.bad rect{fill:var(--bad)}line{stroke:var(--rule)}\n"
    ".wide{grid-column:1/-1}.stack{display:grid;gap:1rem}h2+p{font-size:.85rem;margin:-.4rem 0 .7rem}\n"
    "ol{display:grid;grid-template-columns:repeat(auto-fit,minmax(1.5rem,1fr));align-items:end;gap:.8rem 0;"
    "list-style:none;margin:0;padding:0}\n"
    "li{text-align:center;font-size:14px;overflow-wrap:anywhere}\n"
    "li svg{border-bottom:1px solid var(--rule);margin-bottom:3px}\n"
    "li small{display:block;color:var(--soft);font-size:10px}\n"
    ".uses{color:var(--ok)}.bag{fill:var(--bag);color:var(--bag)}\n"
    "</style>\n<h1>Word list summary</h1>\n<p>";

static void put_percent(buffer *out, const char *attribute, double part, uint64_t whole) {
    buffer_printf(out, " %s=\"", attribute);
    buffer_append_quotient(out, 100 * part, whole, 2);
    buffer_append_string(out, "%\"");
}

static void open_chart(buffer *out, const char *title, const char *class_name, size_t height) {
    buffer_printf(out,
                  "<section><h2>%s</h2>\n<svg class=\"%s\" height=\"%zu\" role=\"img\" aria-label=\"%s\">\n",
                  title, class_name, height, title);
}

static void put_column(buffer *out, const histogram *counts, size_t bar) {
    size_t height = (size_t)((double)counts->bars[bar] * (double)PLOT_HEIGHT / (double)counts->tallest);
    height += height == 0 && counts->bars[bar] > 0;
    buffer_printf(out, "<rect y=\"%zu\" height=\"%zu\"", PLOT_TOP + PLOT_HEIGHT - height, height);
    put_percent(out, "x", (double)bar + 0.08, counts->bar_count);
    put_percent(out, "width", 0.84, counts->bar_count);
    buffer_append_string(out, "><title>");
    histogram_append_label(counts, bar, out);
    buffer_append_string(out, ": ");
    buffer_append_grouped(out, counts->bars[bar]);
    buffer_append_string(out, "</title></rect>\n");
}

static void put_histogram(buffer *out, const char *title, const uint64_t *values, size_t size) {
    histogram counts = histogram_of(values, size, MAX_BARS);
    open_chart(out, title, "ok", PLOT_TOP + PLOT_HEIGHT + 20);
    buffer_printf(out, "<line x2=\"100%%\" y1=\"%d\" y2=\"%d\"/><text class=\"soft\" y=\"%d\">", PLOT_TOP,
                  PLOT_TOP, PLOT_TOP - 6);
    buffer_append_grouped(out, counts.tallest);
    buffer_append_string(out, " words</text>\n");
    size_t label_step = counts.bar_count <= 2 * (size_t)MAX_LABELS   ? 1
                        : counts.bar_count <= 5 * (size_t)MAX_LABELS ? 5
                                                                     : 10;
    for (size_t bar = 0; bar < counts.bar_count; bar++) {
        size_t value = counts.first + bar * counts.width;
        put_column(out, &counts, bar);
        if (value / counts.width % label_step != 0)
            continue;
        buffer_printf(out, "<text class=\"soft\" text-anchor=\"middle\" y=\"%d\"",
                      PLOT_TOP + PLOT_HEIGHT + 15);
        put_percent(out, "x", (double)bar + 0.5, counts.bar_count);
        buffer_printf(out, ">%zu</text>\n", value);
    }
    buffer_append_string(out, "</svg></section>\n");
}

static void put_labelled_bar(buffer *out, size_t row, text label, uint64_t figure, uint64_t largest) {
    size_t baseline = row * ROW_HEIGHT + 15;
    buffer_printf(out, "<text y=\"%zu\">", baseline);
    escape_markup(out, label);
    buffer_printf(out, "</text><text x=\"100%%\" y=\"%zu\" text-anchor=\"end\">", baseline);
    buffer_append_grouped(out, figure);
    buffer_printf(out, "</text><rect y=\"%zu\" height=\"8\" rx=\"2\"", baseline + 6);
    put_percent(out, "width", figure > 0 ? MAX((double)figure, (double)largest / 200) : 0, largest);
    buffer_append_string(out, "/>\n");
}

static void put_rejections(buffer *out, const summary *self) {
    static const char *const reasons[] = {"bad_char: cannot be spelled", "too_short: too few tiles",
                                          "too_long: too many tiles", "no_tiles: too few blanks"};
    uint64_t largest = 0;
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        largest = MAX(largest, self->status[i + 1]);
    open_chart(out, "Reasons for rejection", "bad", COUNT_OF(reasons) * ROW_HEIGHT);
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        put_labelled_bar(out, i, text_of(reasons[i]), self->status[i + 1], largest);
    buffer_append_string(out, "</svg></section>\n");
}

static void put_bad_characters(buffer *out, const summary *self) {
    commonest_characters found = character_counts_commonest(&self->bad_characters);
    uint64_t largest = MAX(found.items[0].count, found.others);
    buffer label = {0};
    open_chart(out, "Characters that cannot be spelled", "bad",
               (found.count + (found.others > 0)) * ROW_HEIGHT);
    for (size_t i = 0; i < found.count; i++) {
        label.size = 0;
        buffer_append_code_point(&label, found.items[i].character);
        buffer_append_string(&label, "\u2003");
        character_describe(found.items[i].character, &label);
        put_labelled_bar(out, i, buffer_text(&label), found.items[i].count, largest);
    }
    if (found.others > 0)
        put_labelled_bar(out, found.count, text_of("others"), found.others, largest);
    buffer_append_string(out, "</svg></section>\n");
    out->failed |= label.failed;
    buffer_free(&label);
}

static double share_of(uint64_t part, uint64_t whole) {
    return whole > 0 ? (double)part / (double)whole : 0;
}

static size_t height_of(double share, double largest) {
    return share > 0 ? MAX(1, (size_t)(share / largest * TILE_HEIGHT)) : 0;
}

static void put_tile(buffer *out, const summary_tile *self, const summary_tile *all, double largest) {
    size_t uses = height_of(share_of(self->uses, all->uses), largest);
    size_t bag = height_of(share_of(self->in_bag, all->in_bag), largest);
    size_t height = MAX(uses, bag);
    buffer_printf(out, "<li><svg height=\"%zu\" role=\"img\"><title>", height);
    buffer_append_percentage(out, self->uses, all->uses, 2);
    buffer_append_string(out, "% of the tiles used, ");
    buffer_append_percentage(out, self->in_bag, all->in_bag, 2);
    buffer_printf(out,
                  "%% of the bag</title><rect x=\"14%%\" width=\"36%%\" y=\"%zu\" height=\"%zu\"/>"
                  "<rect class=\"bag\" x=\"50%%\" width=\"36%%\" y=\"%zu\" height=\"%zu\"/></svg>",
                  height - uses, uses, height - bag, bag);
    escape_markup(out, text_of(self->name));
    buffer_append_string(out, "<small>");
    buffer_append_percentage(out, self->uses, all->uses, 1);
    buffer_append_string(out, "</small></li>\n");
}

/* Each tile is a chart of its own, so that a large set or a narrow screen takes more rows. */
static void put_letters(buffer *out, const summary *self) {
    summary_tile all = summary_all_tiles(self);
    const summary_tile *end = self->tiles + self->tile_count;
    double largest = 0;
    for (const summary_tile *at = self->tiles; at < end; at++)
        largest = MAX(largest, MAX(share_of(at->uses, all.uses), share_of(at->in_bag, all.in_bag)));
    buffer_append_string(
        out, "<section class=\"wide\"><h2>Letters</h2>\n<p><span class=\"uses\">■</span> share of "
             "uses (%) \u2003<span class=\"bag\">■</span>&nbsp;share of the bag</p>\n<ol>\n");
    for (const summary_tile *at = self->tiles; at < end; at++)
        put_tile(out, at, &all, largest);
    buffer_append_string(out, "</ol></section>\n");
}

static void put_best_words(buffer *out, const best_words *best) {
    open_chart(out, "Best words", "ok", best->count * ROW_HEIGHT);
    for (size_t i = 0; i < best->count; i++)
        put_labelled_bar(out, i, buffer_text(&best->items[i].word), best->items[i].score,
                         best->items[0].score);
    buffer_append_string(out, "</svg></section>\n");
}

static void put_figure(buffer *out, const char *name, uint64_t figure) {
    buffer_printf(out, "<div><dt>%s</dt><dd>", name);
    buffer_append_grouped(out, figure);
    buffer_append_string(out, "</dd></div>\n");
}

void summary_write_html(const summary *self, const char *const *paths, size_t path_count, const char *tiles,
                        buffer *out) {
    uint64_t valid = self->status[TILESIFT_WORD_OK];
    buffer_append_string(out, page_start);
    for (size_t i = 0; i < MIN(path_count, MAX_PATHS); i++) {
        buffer_append_string(out, i > 0 ? ", " : "");
        escape_markup(out, text_of(input_name(paths[i])));
    }
    if (path_count > MAX_PATHS)
        buffer_printf(out, " and %zu more", path_count - MAX_PATHS);
    buffer_append_string(out, tiles ? " · tiles: " : "");
    escape_markup(out, text_of(tiles ? tiles : ""));
    buffer_append_string(out, self->weight ? " · weighted by " : "");
    escape_markup(out, text_of(self->weight ? self->weight : ""));
    buffer_append_string(out, "</p>\n<dl>\n");
    put_figure(out, "Entries", summary_entries(self));
    put_figure(out, "Can be laid", valid);
    put_figure(out, "Rejected", summary_entries(self) - valid);
    buffer_append_string(out, "<div><dt>Mean score</dt><dd>");
    buffer_append_ratio(out, summary_score_sum(self), valid, 2);
    buffer_append_string(out, "</dd></div>\n</dl>\n<main>\n");
    if (valid > 0) {
        put_histogram(out, "Scores", self->by_score, self->score_count);
        put_histogram(out, "Lengths in tiles", self->by_length, COUNT_OF(self->by_length));
    }
    if (!self->lacks_letters)
        put_letters(out, self);
    if (self->best.count > 0)
        put_best_words(out, &self->best);
    buffer_append_string(out, "<div class=\"stack\">\n");
    put_rejections(out, self);
    if (self->status[TILESIFT_WORD_BAD_CHAR] > 0 && !self->lacks_letters)
        put_bad_characters(out, self);
    buffer_append_string(out, "</div>\n</main>\n</html>\n");
    out->failed |= self->best.failed;
}
