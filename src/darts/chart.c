#include "darts/chart.h"

#include "codecs/sink.h"
#include "darts/route.h"

typedef struct {
    router routes;
    size_t lowest;
    size_t count;
    size_t longest; /* darts in a route */
} chart;

static void find_extent(chart *self, const tilesift_darts *rules) {
    size_t highest = 0;
    for (size_t score = 1; score <= (size_t)rules->most_darts * rules->highest_value; score++) {
        size_t darts = router_find(&self->routes, score).count;
        self->lowest = self->lowest == 0 && darts > 0 ? score : self->lowest;
        highest = darts > 0 ? score : highest;
        self->longest = range_holds(rules->scores, score) ? MAX(self->longest, darts) : self->longest;
    }
    self->lowest = (size_t)MAX(MAX(self->lowest, 1), rules->scores.low);
    highest = (size_t)MIN(highest, rules->scores.high);
    self->count = highest >= self->lowest ? highest - self->lowest + 1 : 0;
}

static void write_table(const chart *self, bool markdown, buffer *out) {
    buffer_append_string(out, markdown ? "| score | checkout |\n|---:|---|\n" : "score,checkout\n");
    for (size_t score = self->lowest; score < self->lowest + self->count; score++) {
        route best = router_find(&self->routes, score);
        buffer_printf(out, markdown ? "| %zu | " : "%zu,", score);
        route_append(out, &best);
        buffer_append_string(out, markdown ? " |\n" : "\n");
    }
}

/* The number of columns that allows the largest type on one sheet of A4 or Letter. Sizes are in tenths of a
 * millimetre. */
static size_t fit_page(const chart *self, size_t *type_size) {
    enum { WIDTH = 1860, HEIGHT = 2280, LARGEST_TYPE = 50, MOST_COLUMNS = 24 };
    size_t best = 1;
    *type_size = 0;
    for (size_t columns = 1; columns <= MOST_COLUMNS; columns++) {
        size_t by_width = WIDTH * (size_t)10 / (columns * (42 + 24 * self->longest));
        size_t by_height = HEIGHT * (size_t)10 / (15 * (self->count / columns + 1));
        size_t size = MIN(MIN(by_width, by_height), LARGEST_TYPE);
        if (size > *type_size) {
            *type_size = size;
            best = columns;
        }
    }
    return best;
}

static const char page_style[] =
    "@page{margin:10mm}\n"
    "body{font-family:system-ui,sans-serif;color:#111;background:#fff;max-width:186mm;margin:0 auto}\n"
    "h1{font-size:7mm;margin:2mm 0 0}\n"
    "p{font-size:3.5mm;color:#555;margin:0 0 3mm}\n"
    "ul{list-style:none;margin:0;padding:0;column-gap:1em;line-height:1.5;font-variant-numeric:tabular-nums}"
    "\n"
    "li{break-inside:avoid;white-space:nowrap;box-shadow:0 1px #ddd}\n"
    "b{display:inline-block;width:2.4em;margin-right:.6em;text-align:right}\n"
    "span{display:inline-block;width:2.4em}\n"
    "span:last-child{font-weight:700;color:#b3121d}\n"
    "i{color:#777}\n"
    "@media screen{body{padding:4mm}}\n"
    "@media screen and (max-width:190mm){ul{columns:13em "
    "auto!important;font-size:1rem!important}li{white-space:normal}}\n";

static void write_page(const chart *self, const tilesift_darts *rules, buffer *out) {
    size_t type_size = 0;
    size_t columns = fit_page(self, &type_size);
    buffer_printf(out,
                  "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                  "<title>Darts checkouts</title>\n<style>\n%s</style>\n<h1>Darts checkouts</h1>\n",
                  page_style);
    buffer_printf(
        out, "<p>%s %u dart%s, %s in, %s out. S is a single, D a double, T a treble; D25 is the bull.</p>\n",
        rules->fewest_darts == rules->most_darts ? "Exactly" : "At most", rules->most_darts,
        rules->most_darts == 1 ? "" : "s", dart_rule_names[rules->in_rule], dart_rule_names[rules->out_rule]);
    buffer_printf(out, "<ul style=\"columns:%zu;font-size:%zu.%zumm\">\n", columns, type_size / 10,
                  type_size % 10);
    for (size_t score = self->lowest + self->count; score-- > self->lowest;) {
        route best = router_find(&self->routes, score);
        buffer_printf(out, "<li><b>%zu</b>%s", score, best.count == 0 ? "<i>no finish</i>" : "");
        for (size_t i = 0; i < best.count; i++) {
            buffer_append_string(out, "<span>");
            segment_append(out, best.darts[i]);
            buffer_append_string(out, " </span>");
        }
        buffer_append_string(out, "</li>\n");
    }
    buffer_append_string(out, "</ul>\n</html>\n");
}

bool chart_write(const tilesift_darts *darts, tilesift_chart_form form, buffer *out, tilesift_error *error) {
    chart self = {0};
    if (!number_check((int)form, TILESIFT_CHART_CSV, TILESIFT_CHART_HTML, "the chart's form", error) ||
        !router_init(&self.routes, darts, (size_t)darts->most_darts * darts->highest_value,
                     darts->most_darts - 1, error))
        return false;
    find_extent(&self, darts);
    if (form == TILESIFT_CHART_HTML)
        write_page(&self, darts, out);
    else
        write_table(&self, form == TILESIFT_CHART_MARKDOWN, out);
    router_free(&self.routes);
    return true;
}

tilesift_status tilesift_darts_chart(const tilesift_darts *darts, tilesift_chart_form form,
                                     const char *output, tilesift_error *error) {
    buffer content = {0};
    return error_status(
        chart_write(darts, form, &content, error) && sink_save_and_free(output, &content, error), error);
}
