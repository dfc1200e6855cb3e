#include "cli/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "core/base/buffer.h"
#include "core/base/number.h"
#include "io/files/input_file.h"

/* A short run never shows a bar. */
static const double FIRST_DRAW_SECONDS = 0.2;
static const double REDRAW_SECONDS = 0.1;

static struct {
    const char *_Atomic unit;      /* Python's threads may each run a command */
    _Atomic uint64_t record_count; /* if not 0, any other total is of the games that learning plays */
    double started;
    double next_draw;
    bool hidden;
    bool shown;
} bar = {.unit = "B"};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static bool is_capable_terminal(int descriptor) {
    const char *kind = getenv("TERM");
    return isatty(descriptor) && (kind == NULL || strcmp(kind, "dumb") != 0);
}

static size_t terminal_width(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

static void append_amount(buffer *out, double amount, const char *unit) {
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P"};
    size_t prefix = 0;
    for (; amount >= 1000 && prefix + 1 < COUNT_OF(prefixes); prefix++)
        amount /= 1000;
    bool is_whole = prefix == 0 && amount == (double)(int)amount;
    buffer_printf(out, "%5.*f%s%s%s", !is_whole, amount, prefix == 0 && unit[0] == ' ' ? "" : " ",
                  prefixes[prefix], unit);
}

static void draw_progress(void *context, uint64_t done, uint64_t total) {
    enum { BAR_WIDTH = 24 };
    (void)context;
    double time = now();
    bool is_learning = bar.record_count > 0 && total != bar.record_count;
    const char *unit = is_learning ? " games" : bar.unit;
    /* Learning writes no rows, so it is shown even where they go to the terminal. */
    if (bar.hidden && !is_learning) {
        terminal_clear_progress();
        return;
    }
    if (time < bar.next_draw || done == 0)
        return;
    bar.next_draw = time + REDRAW_SECONDS;
    double rate = (double)done / (time - bar.started);
    buffer line = {0};
    if (done <= total) {
        double share = (double)done / (double)total;
        size_t filled = (size_t)(share * (double)BAR_WIDTH);
        buffer_append_byte(&line, '[');
        buffer_append_repeated(&line, "#", filled);
        buffer_append_repeated(&line, ".", BAR_WIDTH - filled);
        buffer_printf(&line, "] %3d%%  ", (int)(100 * share));
    }
    append_amount(&line, (double)done, unit);
    buffer_append_string(&line, "  ");
    append_amount(&line, rate, unit);
    buffer_append_string(&line, "/s");
    if (done <= total) {
        unsigned long left = (unsigned long)((double)(total - done) / rate) + 1;
        buffer_printf(&line, "  %lu:%02lu left", left / 60, left % 60);
    }
    (void)fprintf(stderr, "\r%.*s\x1B[K", (int)terminal_width() - 1, buffer_string(&line));

    bar.shown = true;
    buffer_free(&line);
}

/* At the end, the bar makes way for whatever is printed next. */
static void report_progress(void *context, uint64_t done, uint64_t total) {
    if (done > 0 && done == total)
        terminal_clear_progress();
    else
        draw_progress(context, done, total);
}

static void report_notice(void *context, const char *message) {
    (void)context;
    terminal_say(message);
}

void terminal_attach(tilesift_run_options *run) {
    run->notice = report_notice;
    if (is_capable_terminal(STDERR_FILENO))
        run->progress = report_progress;
    bar.started = now();
    bar.next_draw = bar.started + FIRST_DRAW_SECONDS;
}

void terminal_expect_rows(const char *path) {
    bar.hidden = path_is_standard(path) && isatty(STDOUT_FILENO);
}

void terminal_set_progress_unit(const char *unit) {
    bar.unit = unit;
}

void terminal_expect_learning(uint64_t record_count) {
    bar.record_count = record_count;
}

void terminal_clear_progress(void) {
    if (bar.shown)
        (void)fputs("\r\x1B[K", stderr);
    bar.shown = false;
}

void terminal_say(const char *message) {
    terminal_clear_progress();
    (void)fprintf(stderr, "tilesift: %s\n", message);
}

bool terminal_takes_colour(const char *path) {
    const char *refusal = getenv("NO_COLOR");
    return path_is_standard(path) && is_capable_terminal(STDOUT_FILENO) &&
           (refusal == NULL || *refusal == '\0');
}
