/* The chart as a page for the wall. */
#include "darts/checkouts/chart.h"

/* Widths in tenths of an em. */
enum { SCORE_WIDTH = 42, DART_WIDTH = 24, CHANCE_WIDTH = 36 };

/* The number of columns that allows the largest type on one sheet of A4 or Letter. Sizes are in tenths of a
 * millimetre. */
static size_t fit_page(size_t rows, size_t widest, size_t *type_size) {
    enum { WIDTH = 1860, HEIGHT = 2200, MAX_FONT_SIZE = 50, MAX_COLUMNS = 24 };
    size_t best = 1;
    *type_size = 0;
    for (size_t columns = 1; columns <= MAX_COLUMNS; columns++) {
        size_t by_width = WIDTH * (size_t)10 / (columns * widest);
        size_t by_height = HEIGHT * (size_t)10 / (15 * (rows / columns + 1));
        size_t size = MIN(MIN(by_width, by_height), MAX_FONT_SIZE);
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
    ".last{font-weight:700;color:#b3121d}\n"
    ".chance{float:right;width:3.6em;text-align:right;color:#555}\n"
    "i{color:#555}\n"
    "@media screen{body{padding:4mm}}\n"
    "@media screen and (max-width:190mm){ul{columns:19em "
    "auto!important;font-size:1rem!important}li{white-space:normal}}\n";

/* As players write them: 20, 25 and Bull. Returns their width. */
static size_t put_darts(buffer *out, const route *shown, bool marks_last) {
    for (const segment *dart = shown->darts; dart < shown->darts + shown->count; dart++) {
        buffer_append_string(
            out, marks_last && dart + 1 == shown->darts + shown->count ? "<span class=\"last\">" : "<span>");
        if (segment_equals(*dart, (segment){RING_DOUBLE, BULL}))
            buffer_append_string(out, "Bull");
        else if (dart->ring == RING_SINGLE)
            buffer_append_number(out, dart->number);
        else
            segment_append(out, *dart);
        buffer_append_string(out, " </span>");
    }
    return shown->count * DART_WIDTH;
}

static size_t put_setup(const adviser *helper, size_t score, buffer *out) {
    advice found = adviser_find(helper, score);
    buffer_append_string(out, "<i>");
    size_t width = put_darts(out, &found.setup, false);
    if (found.setup.count > 0)
        buffer_printf(out, "→ %zu", found.left);
    buffer_append_string(out, found.setup.count > 0 ? "</i>" : "no finish</i>");
    return MAX(width, (size_t)DART_WIDTH) + (size_t)DART_WIDTH * 5 / 4;
}

static size_t put_two_dart_route(const chart *self, size_t score, const route *best, buffer *out) {
    const tilesift_darts *rules = self->routes.rules;
    if (rules->max_darts <= 2 || rules->is_exact)
        return 0;
    route shorter = self->player != NULL
                        ? self->player->with_two_darts[score]
                        : router_find_from(&self->routes, (visit_state){.score = score, .in_hand = 2});
    if (shorter.count == 0 || (shorter.count == best->count &&
                               memcmp(shorter.darts, best->darts, best->count * sizeof(segment)) == 0))
        return 0;
    buffer_append_string(out, "<i>\u00A0· ");
    size_t width = put_darts(out, &shorter, false);
    buffer_append_string(out, "</i>");
    return width + DART_WIDTH / 2;
}

/* Returns its width. */
static size_t put_row(const chart *self, const adviser *helper, size_t score, buffer *out) {
    route best = chart_route(self, score);
    size_t width = SCORE_WIDTH + (self->player != NULL ? CHANCE_WIDTH : 0);
    buffer_append_string(out, "<li>");
    if (self->player != NULL && best.count > 0) {
        buffer_append_string(out, "<span class=\"chance\">");
        buffer_append_quotient(out, 100 * self->player->chances[score], 1, 1);
        buffer_append_string(out, "%</span>");
    }
    buffer_printf(out, "<b>%zu</b>", score);
    width += put_darts(out, &best, true);
    width += best.count > 0 ? put_two_dart_route(self, score, &best, out) : put_setup(helper, score, out);
    buffer_append_string(out, "</li>\n");
    return width;
}

static void put_heading(const chart *self, buffer *out) {
    const tilesift_darts *rules = self->routes.rules;
    buffer_printf(out,
                  "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                  "<title>Darts checkouts</title>\n<style>\n%s</style>\n<h1>Darts checkouts</h1>\n",
                  page_style);
    buffer_printf(out,
                  "<p>%s %u dart%s, %s in, %s out. D is a double, and T a treble. In italics: %s"
                  "with no finish, a set-up and what it leaves.",
                  rules->is_exact ? "Exactly" : "At most", rules->max_darts, rules->max_darts == 1 ? "" : "s",
                  dart_rule_names[rules->in_rule], dart_rule_names[rules->out_rule],
                  rules->max_darts > 2 && !rules->is_exact ? "the route with only two darts in hand or, "
                                                           : "");
    if (self->player != NULL) {
        buffer_append_string(out, " The chances are for a sigma of ");
        buffer_append_quotient(out, self->player->sigma, 1, 1);
        buffer_append_string(out, " mm; 0 is an aim just off the board.");
    }
    buffer_append_string(out, "</p>\n");
}

bool chart_write_page(const chart *self, buffer *out, tilesift_error *error) {
    adviser helper;
    buffer rows = {0};
    size_t widest = SCORE_WIDTH;
    bool done = adviser_init(&helper, &self->routes, error);
    for (size_t row = 1; done && row <= self->count; row++) {
        size_t width = put_row(self, &helper, self->lowest + self->count - row, &rows);
        widest = MAX(widest, width);
        done = monitor_step(self->routes.watcher, row, self->count, error);
    }
    size_t type_size = 0;
    size_t columns = fit_page(self->count, widest, &type_size);
    put_heading(self, out);
    buffer_printf(out, "<ul style=\"columns:%zu;font-size:%zu.%zumm\">\n", columns, type_size / 10,
                  type_size % 10);
    buffer_append_text(out, buffer_text(&rows));
    buffer_append_string(out, "</ul>\n</html>\n");
    done = done && buffer_check(&rows, error);
    buffer_free(&rows);
    adviser_free(&helper);
    return done;
}
