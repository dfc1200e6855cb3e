#include "game/design/balance_page.h"

#include <math.h>

#include "core/base/escape.h"

static const char page_start[] =
    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
    "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>How do these tiles "
    "play?</title>\n"
    "<style>body{margin:0;background:#f1ede3;color:#23201a;font:16px/1.45 system-ui,sans-serif}"
    "main{max-width:1100px;margin:auto;padding:0 12px 24px}h1{font-size:1.6em;line-height:1.2;margin:32px 0 "
    "4px}"
    "h2{font-size:1.1em;margin:0 0 8px;overflow-wrap:anywhere}small,thead "
    "th{color:#6b6455;font-size:.85em;font-weight:400}"
    "section{background:#faf7f0;border-radius:10px;padding:12px;box-shadow:0 1px 3px #0002}"
    ".sets{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(320px,100%),1fr));gap:14px;margin-"
    "top:14px}"
    ".wide{overflow-x:auto}table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums}"
    "th,td{padding:3px 5px;text-align:right}thead "
    "td{text-align:left}tr>:first-child{text-align:left;font-weight:400}"
    ".wide tbody tr{border-top:1px solid #e0d9c6}.wide thead "
    "th{color:inherit;font-weight:600;overflow-wrap:anywhere;min-width:5em}"
    ".wide small{display:block}"
    "kbd{display:inline-block;min-width:1.1em;max-width:5em;overflow-wrap:anywhere;padding:0 "
    "4px;border-radius:4px;text-align:center;"
    "font:700 1em/1.4 system-ui,sans-serif;background:#f3dfae;border:1px solid #b59a55;unicode-bidi:isolate}"
    ".bar{width:42%;background:linear-gradient(#b9b09a,#b9b09a) center/1px 100% no-repeat}"
    ".bar i{display:block;height:14px;border-radius:2px;background:#2f7d9c;print-color-adjust:exact}.bar "
    ".bad{background:#c9603c}"
    "</style></head><body><main>\n<h1>How do these tiles play?</h1>\n";

static void append_rounded(buffer *out, double number, int decimals) {
    buffer_append_string(out, number * pow(10, decimals) <= -0.5 ? "&minus;" : "");
    buffer_append_quotient(out, fabs(number), 1, decimals);
}

static void append_margin(buffer *out, double margin, int decimals) {
    buffer_append_string(out, "<small>&plusmn;");
    append_rounded(out, margin, decimals);
    buffer_append_string(out, "</small>");
}

static void append_figures(const set_trial *trials, size_t count, buffer *out) {
    static const struct {
        const char *title;
        double scale;
        int decimals;
    } rows[] = {[FIGURE_SCORE] = {"Score", 1, 1},
                [FIGURE_BINGOS] = {"Bingos", 1, 2},
                [FIGURE_EXCHANGES] = {"Exchanges", 1, 2},
                [FIGURE_FIRST_WINS] = {"First player wins, %", 100, 1}};
    buffer_append_string(out, "<section class=\"wide\"><table><thead><tr><td></td>");
    for (const set_trial *trial = trials; trial < trials + count; trial++) {
        buffer_append_string(out, "<th scope=\"col\"><bdi>");
        escape_markup(out, text_of(trial->name));
        buffer_append_string(out, "</bdi></th>");
    }
    buffer_append_string(out, "</tr></thead><tbody>\n");
    for (figure_kind kind = 0; kind < FIGURE_KINDS; kind++) {
        buffer_printf(out, "<tr><th scope=\"row\">%s</th>", rows[kind].title);
        for (const set_trial *trial = trials; trial < trials + count; trial++) {
            buffer_append_string(out, "<td>");
            append_rounded(out, rows[kind].scale * set_trial_mean(trial, kind), rows[kind].decimals);
            if (trial->games >= MIN_GAMES_FOR_MARGINS)
                append_margin(out, rows[kind].scale * set_trial_margin(trial, kind), rows[kind].decimals);
            buffer_append_string(out, "</td>");
        }
        buffer_append_string(out, "</tr>\n");
    }
    buffer_append_string(out, "<tr><th scope=\"row\">Imbalance</th>");
    for (const set_trial *trial = trials; trial < trials + count; trial++) {
        buffer_append_string(out, "<td>");
        if (set_trial_has_values(trial)) {
            append_rounded(out, set_trial_imbalance(trial), 2);
            append_margin(out, trial->margins.imbalance, 2);
        } else {
            buffer_append_string(out, "unknown");
        }
        buffer_append_string(out, "</td>");
    }
    buffer_append_string(out, "</tr></tbody></table></section>\n");
}

/* The blank's bar would dwarf the others, so it is cut at their scale. */
static void append_chart(const set_trial *trial, double scale, buffer *out) {
    enum { HALF = 50 };
    tile_kind kinds[MAX_TILE_KINDS];
    buffer_append_string(out, "<section><h2><bdi>");
    escape_markup(out, text_of(trial->name));
    buffer_append_string(out, "</bdi></h2>");
    if (!set_trial_has_values(trial)) {
        buffer_append_string(out, "<p>No values could be learned under these rules.</p></section>\n");
        return;
    }
    buffer_append_string(out,
                         "<table><thead><tr><th>Tile</th><th>Count</th><th>Points</th><th>Value</th><td>");
    append_margin(out, trial->margins.value, 1);
    buffer_append_string(out, "</td></tr></thead><tbody>\n");
    for (size_t i = 0, count = list_kinds_in_bag(&trial->set, kinds); i < count; i++) {
        const tile *shown = kinds[i] > 0 ? &trial->set.tiles[kinds[i] - 1] : NULL;
        double value = trial->values[kinds[i]];
        double width = HALF * fmin(fabs(value) / scale, 1);
        buffer_append_string(out, "<tr><th scope=\"row\"><kbd>");
        escape_markup(out, text_of(shown != NULL ? shown->name : "?"));
        buffer_printf(out, "</kbd></th><td>%u</td><td>%u</td><td>", kind_copies(&trial->set, kinds[i]),
                      shown != NULL ? shown->points : trial->set.blank_points);
        append_rounded(out, value, 1);
        buffer_printf(out,
                      "</td><td class=\"bar\"><i%s style=\"margin-left:", value < 0 ? " class=\"bad\"" : "");
        append_rounded(out, value < 0 ? HALF - width : HALF, 1);
        buffer_append_string(out, "%;width:");
        append_rounded(out, width, 1);
        buffer_append_string(out, "%\"></i></td></tr>\n");
    }
    buffer_append_string(out, "</tbody></table></section>\n");
}

void balance_page_write(const set_trial *trials, size_t count, buffer *out) {
    double scale = 1;
    for (const set_trial *trial = trials; trial < trials + count; trial++)
        for (size_t kind = 1; kind <= trial->set.size; kind++)
            scale = kind_copies(&trial->set, kind) > 0 ? fmax(scale, fabs(trial->values[kind])) : scale;
    buffer_printf(out, "%s<p>Means for a player in a game, over ", page_start);
    buffer_append_grouped(out, trials->games);
    buffer_printf(out,
                  " game%s%s. Two figures may differ by 1.4 times their &plusmn; through chance alone.</p>\n",
                  trials->games == 1 ? "" : "s",
                  trials->games < MIN_GAMES_FOR_MARGINS ? ", too few to tell how sure they are" : "");
    append_figures(trials, count, out);
    buffer_append_string(
        out, "<p>A tile's <b>value</b> is what it is worth, in points, to keep it in place of drawing "
             "another. <b>Imbalance</b> is the root mean square of the values: the lower it is, the less a "
             "game hangs on "
             "the draw. The blank is left out of it, and its bar is cut short.</p>\n<div class=\"sets\">");
    for (const set_trial *trial = trials; trial < trials + count; trial++)
        append_chart(trial, scale, out);
    buffer_append_string(out, "</div></main></body></html>\n");
}
