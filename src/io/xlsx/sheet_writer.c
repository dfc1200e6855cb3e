#include "io/xlsx/sheet_writer.h"

#include <errno.h>
#include <xlsxwriter.h>

#include "core/base/late_library.h"
#include "core/base/number.h"
#include "core/base/utf8.h"
#include "core/base/utf8_locale.h"
#include "io/files/spill_file.h"

// clang-format off
#define FUNCTIONS(X) \
    X(workbook_new_opt) X(workbook_add_worksheet) X(workbook_add_format) X(workbook_set_properties) \
    X(workbook_close) X(lxw_workbook_free) X(format_set_bold) X(worksheet_write_string) \
    X(worksheet_write_number) X(worksheet_freeze_panes) X(worksheet_autofilter) X(worksheet_set_column) \
    X(lxw_strerror)
// clang-format on
#define MEMBER(name) __typeof__(name) *(name);
#define LATE_FUNCTION(name) {#name, offsetof(struct functions, name)},

static struct functions { FUNCTIONS(MEMBER) } lxw;

enum { MAX_CELL_CHARACTERS = 32767, MIN_WIDTH = 6, MAX_WIDTH = 60, FILTER_BUTTON_WIDTH = 4 };

struct sheet_writer {
    const char *name;
    spill_file zip; /* the library writes only to a path, and seeks in it */
    lxw_workbook *book;
    lxw_worksheet *sheet;
    lxw_format *header; /* NULL if there is none */
    buffer cell;
    lxw_row_t row;
    lxw_col_t column;
    lxw_col_t columns;
    size_t widths[];
};

static bool check(const sheet_writer *self, lxw_error result, tilesift_error *error) {
    if (result == LXW_NO_ERROR)
        return true;
    if (result == LXW_ERROR_MEMORY_MALLOC_FAILED)
        return error_memory(error);
    error_fill(error, TILESIFT_SYSTEM_ERROR, "cannot make the workbook (%s); check that TMPDIR has room",
               lxw.lxw_strerror(result));
    return error_at(error, self->name, 0);
}

static bool load(const char *name, tilesift_error *error) {
    static const late_function wanted[] = {FUNCTIONS(LATE_FUNCTION){0}};
    static late_library library = {"libxlsxwriter.so." LXW_SOVERSION, wanted, &lxw, false};
    const char *problem = late_library_load(&library);
    return problem == NULL ||
           error_set(
               error, TILESIFT_SYSTEM_ERROR,
               "%s: a workbook needs libxlsxwriter, which cannot be loaded (%s); install it, or write CSV",
               name, problem);
}

bool sheet_writer_open(const char *name, size_t columns, bool has_header, sheet_writer **opened,
                       tilesift_error *error) {
    sheet_writer *self = *opened = calloc(1, sizeof *self + columns * sizeof *self->widths);
    if (self == NULL)
        return error_memory(error);
    self->name = name;
    self->columns = (lxw_col_t)columns;
    if (!load(name, error) || !spill_file_append(&self->zip, text_of(""), error))
        return false;
    char path[sizeof "/dev/fd/" + NUMBER_MAX_DIGITS];
    (void)snprintf(path, sizeof path, "/dev/fd/%d", self->zip.descriptor);
    self->book = lxw.workbook_new_opt(
        path, &(lxw_workbook_options){.constant_memory = true, .tmpdir = (char *)spill_folder()});
    if (self->book == NULL || (has_header && (self->header = lxw.workbook_add_format(self->book)) == NULL))
        return error_memory(error);
    if ((self->sheet = lxw.workbook_add_worksheet(self->book, "report")) == NULL)
        return check(self, LXW_ERROR_CREATING_TMPFILE, error);
    if (has_header)
        lxw.format_set_bold(self->header);
    /* The date that its zip has too. The present one would make each run's bytes differ. */
    enum { YEAR_1980 = 315532800 };
    return check(self, lxw.workbook_set_properties(self->book, &(lxw_doc_properties){.created = YEAR_1980}),
                 error);
}

void sheet_writer_close(sheet_writer *self) {
    if (self == NULL)
        return;
    if (self->book != NULL) {
        /* The library closes this only once it has written the workbook. */
        if (self->sheet != NULL)
            (void)fclose(self->sheet->optimize_tmpfile);
        lxw.lxw_workbook_free(self->book);
    }
    spill_file_close(&self->zip);
    buffer_free(&self->cell);
    free(self);
}

static bool check_room(const sheet_writer *self, tilesift_error *error) {
    return self->row < SHEET_MAX_ROWS ||
           error_argument(error, "%s: a workbook holds 1,048,576 rows; use --top or a filter, or write CSV",
                          self->name);
}

static bool advance(sheet_writer *self, size_t width) {
    self->widths[self->column] = MAX(self->widths[self->column], width);
    if (++self->column == self->columns) {
        self->column = 0;
        self->row++;
    }
    return true;
}

/* Readers take _x0041_ for the letter A. The library takes a cell that starts with <r> for its own markup,
 * and lets through two characters that XML forbids. Returns the size in UTF-16. */
static size_t escape(text value, buffer *out) {
    size_t units = 0;
    for (const char *at = value.data; at < text_end(value);) {
        text rest = text_between(at, text_end(value));
        int32_t character = utf8_next(&at, text_end(value));
        bool is_special = (text_starts_with(rest, "_x") && rest.size >= sizeof "_x0041" - 1 &&
                           hexadecimal_parse((text){rest.data + 2, 4}, &(uint32_t){0})) ||
                          (units == 0 && text_starts_with(rest, "<r>")) || character == 0xFFFE ||
                          character == 0xFFFF;
        if (is_special)
            buffer_printf(out, "_x%04X_", (unsigned)character);
        else
            buffer_append_text(out, text_between(rest.data, at));
        units += is_special ? sizeof "_x0041_" - 1 : 1U + (character > 0xFFFF);
    }
    return units;
}

bool sheet_writer_add_text(sheet_writer *self, text value, tilesift_error *error) {
    lxw_format *format = self->row == 0 ? self->header : NULL;
    self->cell.size = 0;
    size_t size = escape(value, &self->cell);
    const char *escaped = buffer_string(&self->cell);
    if (size > MAX_CELL_CHARACTERS)
        return error_argument(
            error,
            "%s: the cell in row %u, column %u has over 32,767 characters, which a workbook "
            "cannot hold; leave that column out, or write CSV",
            self->name, self->row + 1, self->column + 1U);
    if (!check_room(self, error) || !buffer_check(&self->cell, error))
        return false;
    locale_t earlier = utf8_locale_enter();
    lxw_error result = size > 0
                           ? lxw.worksheet_write_string(self->sheet, self->row, self->column, escaped, format)
                           : LXW_NO_ERROR;
    utf8_locale_leave(earlier);
    return check(self, result, error) && advance(self, size + (format != NULL ? FILTER_BUTTON_WIDTH : 1));
}

bool sheet_writer_add_number(sheet_writer *self, double value, tilesift_error *error) {
    enum { LARGE = 100000, LARGE_WIDTH = 13 };
    if (!check_room(self, error))
        return false;
    /* Any call may print the row before, and the host's locale may have a decimal comma. */
    locale_t earlier = utf8_locale_enter();
    lxw_error result = lxw.worksheet_write_number(self->sheet, self->row, self->column, value, NULL);
    utf8_locale_leave(earlier);
    bool is_short = value > -LARGE && value < LARGE && value == (int)value;
    return check(self, result, error) && advance(self, is_short ? MIN_WIDTH : LARGE_WIDTH);
}

static lxw_error lay_out(const sheet_writer *self) {
    lxw_error result = LXW_NO_ERROR;
    for (lxw_col_t i = 0; result == LXW_NO_ERROR && i < self->columns; i++)
        result = lxw.worksheet_set_column(self->sheet, i, i,
                                          (double)MIN(MAX(self->widths[i], MIN_WIDTH), MAX_WIDTH), NULL);
    if (result != LXW_NO_ERROR || self->header == NULL)
        return result;
    lxw.worksheet_freeze_panes(self->sheet, 1, 0);
    return lxw.worksheet_autofilter(self->sheet, 0, 0, self->row - 1, (lxw_col_t)(self->columns - 1));
}

/* The library does not look at whether its temporary files were written. */
static lxw_error close_book(sheet_writer *self) {
    if (fflush(self->sheet->optimize_tmpfile) != 0 || ferror(self->sheet->optimize_tmpfile))
        return LXW_ERROR_CREATING_TMPFILE;
    locale_t earlier = utf8_locale_enter();
    errno = 0;
    lxw_error result = lxw.workbook_close(self->book);
    bool lacked_room = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    utf8_locale_leave(earlier);
    self->book = NULL;
    return lacked_room ? LXW_ERROR_CREATING_TMPFILE : result;
}

bool sheet_writer_finish(sheet_writer *self, sink *out, tilesift_error *error) {
    enum { PIECE_SIZE = 256 << 10 };
    if (!check(self, lay_out(self), error) || !check(self, close_book(self), error) ||
        !spill_file_find_size(&self->zip, error))
        return false;
    buffer *piece = &self->cell;
    if (!buffer_reserve(piece, PIECE_SIZE))
        return error_memory(error);
    for (uint64_t done = 0; done < self->zip.size; done += piece->size) {
        piece->size = (size_t)MIN(self->zip.size - done, PIECE_SIZE);
        if (!spill_file_read(&self->zip, done, piece->data, piece->size, error) ||
            !sink_write(out, piece, error))
            return false;
    }
    return true;
}
