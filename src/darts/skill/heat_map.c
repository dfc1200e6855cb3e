/* The means as SVG. Its unit is a millimetre, and its y runs down. */
#include "darts/skill/mean_map.h"

#include <math.h>

#include "core/base/number.h"

enum { LEVELS = 32, SHOWN_RADIUS = 200, NUMBER_RADIUS = 185, KEY_WIDTH = 8 };

/* From dark to light, so that it also reads in grey. */
static void put_colour(buffer *out, int level) {
    static const int stops[][3] = {{20, 17, 48},   {78, 35, 122},  {172, 52, 104},
                                   {238, 112, 52}, {250, 190, 70}, {255, 250, 200}};
    int along = level * ((int)COUNT_OF(stops) - 1);
    int stop = MIN(along / (LEVELS - 1), (int)COUNT_OF(stops) - 2);
    buffer_append_byte(out, '#');
    for (size_t i = 0; i < 3; i++)
        buffer_printf(out, "%02x",
                      stops[stop][i] + (stops[stop + 1][i] - stops[stop][i]) * (along - stop * (LEVELS - 1)) /
                                           (LEVELS - 1));
}

static bool reaches(const mean_map *self, int x, int y, int level) {
    return x <= self->reach && x * x + y * y <= SHOWN_RADIUS * SHOWN_RADIUS &&
           self->means[y + self->reach][x + self->reach] * (double)LEVELS >= self->best.mean * level;
}

/* Each level is painted over the lower ones, which leaves no seams. */
static void put_level(const mean_map *self, int level, buffer *out) {
    buffer_append_string(out, "<path stroke=\"");
    put_colour(out, level);
    buffer_append_string(out, "\" d=\"");
    for (int y = -self->reach; y <= self->reach; y++) {
        for (int x = -self->reach; x <= self->reach; x++) {
            int start = x;
            while (reaches(self, x, y, level))
                x++;
            if (x > start)
                buffer_printf(out, "M%d %dh%d", start, -y, x - start);
        }
    }
    buffer_append_string(out, "\"/>\n");
}

static void put_wires(buffer *out) {
    buffer_append_string(out, "<g fill=\"none\" stroke=\"#fff\" stroke-opacity=\".55\" stroke-width=\".5\">");
    for (size_t i = 0; i < BANDS; i++) {
        buffer_append_string(out, "<circle r=\"");
        buffer_append_quotient(out, board_bands[i].edge, 1, 2);
        buffer_append_string(out, "\"/>");
    }
    for (int wedge = 0; wedge < WEDGES; wedge++)
        buffer_printf(out, "<path d=\"M0 %ldV%d\" transform=\"rotate(%d)\"/>", lround(board_bands[1].edge),
                      BOARD_RADIUS, (2 * wedge + 1) * 180 / WEDGES);
    buffer_append_string(out, "</g>\n");
    for (int wedge = 0; wedge < WEDGES; wedge++) {
        double angle = 2 * M_PI * wedge / (double)WEDGES;
        buffer_printf(out, "<text x=\"%ld\" y=\"%ld\" font-size=\"14\" fill=\"#fff\">%d</text>\n",
                      lround((double)NUMBER_RADIUS * sin(angle)),
                      5 - lround((double)NUMBER_RADIUS * cos(angle)), wedge_numbers[wedge]);
    }
}

static void put_key(const mean_map *self, buffer *out) {
    for (int level = 0; level < LEVELS; level++) {
        buffer_printf(out, "<rect x=\"%d\" y=\"212\" width=\"%d\" height=\"10\" fill=\"",
                      (level - LEVELS / 2) * KEY_WIDTH, (LEVELS - level) * KEY_WIDTH);
        put_colour(out, level);
        buffer_append_string(out, "\"/>");
    }
    buffer_append_string(
        out, "\n<text x=\"-138\" y=\"221\">0</text><text y=\"236\">mean score of a dart aimed there</text>"
             "<text x=\"146\" y=\"221\">");
    buffer_append_quotient(out, self->best.mean, 1, 1);
    buffer_append_string(out, "</text>\n");
}

void mean_map_write_svg(const mean_map *self, buffer *out) {
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"630\" height=\"750\" viewBox=\"-210 "
                  "-254 420 500\" "
                  "font-family=\"system-ui,sans-serif\" font-size=\"11\" "
                  "text-anchor=\"middle\">\n<title>Where to aim</title>\n"
                  "<rect x=\"-210\" y=\"-254\" width=\"420\" height=\"500\" fill=\"#fff\"/>\n"
                  "<text y=\"-230\" font-size=\"17\" font-weight=\"700\">Aim at %s, for ",
                  self->best.segment);
    buffer_append_quotient(out, self->best.mean, 1, 1);
    buffer_append_string(out, " a dart</text>\n<text y=\"-212\">for a sigma of ");
    buffer_append_quotient(out, self->sigma, 1, 1);
    buffer_printf(out, " mm; the ring marks the spot</text>\n<circle r=\"%d\" fill=\"", SHOWN_RADIUS);
    put_colour(out, 0);
    buffer_append_string(out, "\"/>\n<g transform=\"translate(-.5)\" stroke-width=\"1.5\">\n");
    for (int level = 1; level < LEVELS; level++)
        put_level(self, level, out);
    buffer_append_string(out, "</g>\n");
    put_wires(out);
    buffer_printf(
        out, "<circle cx=\"%d\" cy=\"%d\" r=\"4\" fill=\"none\" stroke=\"#0064c8\" stroke-width=\"1.5\"/>\n",
        self->best.x, -self->best.y);
    put_key(self, out);
    buffer_append_string(out, "</svg>\n");
}
