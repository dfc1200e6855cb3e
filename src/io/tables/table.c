#include "io/tables/table.h"

#include "core/base/number.h"
#include "core/base/utf8_check.h"
#include "io/tables/record.h"

#define ABSENT SIZE_MAX

static bool match_header(table *self, text record, const table_shape *shape) {
    size_t seen[TABLE_MAX_COLUMNS] = {0};
    for (size_t i = 0; i < TABLE_MAX_COLUMNS; i++)
        self->place[i] = ABSENT;
    field_end ending = FIELD_SEPARATED;
    for (size_t column = 0; ending == FIELD_SEPARATED; column++) {
        field cell;
        ending = field_next(&record, self->separator, &cell);
        for (size_t i = 0; i < TABLE_MAX_COLUMNS && shape->names[i] != NULL; i++)
            if (text_is_among(text_trim(cell.content), shape->names[i]) && seen[i]++ == shape->repeat)
                self->place[i] = column;
    }
    for (size_t i = 0; i < shape->required; i++)
        if (self->place[i] == ABSENT)
            return false;
    return true;
}

static bool find_header(table *self, text content, const char *separators, const table_shape *shape) {
    self->next_line = 1;
    self->rest = content;
    for (text line; text_next_line(&self->rest, &line);) {
        self->next_line++;
        for (const char *separator = separators; *separator != '\0'; separator++) {
            self->separator = *separator;
            self->header = line;
            self->has_header = match_header(self, line, shape);
            if (self->has_header)
                return true;
        }
    }
    return false;
}

/* The separator that gives the most lines enough fields. */
static void assume_columns(table *self, text content, const char *separators, const table_shape *shape) {
    size_t most = 0;
    self->separator = ',';
    for (const char *separator = separators; *separator != '\0'; separator++) {
        size_t count = 0;
        text rest = content;
        for (text line; text_next_line(&rest, &line);)
            count += record_count_fields(line, *separator) >= shape->required;
        if (count > most) {
            most = count;
            self->separator = *separator;
        }
    }
    for (size_t i = 0; i < TABLE_MAX_COLUMNS; i++)
        self->place[i] = shape->names[i] != NULL ? i : ABSENT;
    self->next_line = 1;
    self->rest = content;
}

bool table_open(table *self, text content, const char *name, const table_shape *shape,
                tilesift_error *error) {
    *self = (table){.name = name};
    text rest = content;
    text first = {"", 0};
    text_next_line(&rest, &first);
    char separators[] = TABLE_SEPARATORS "?";
    separators[strlen(TABLE_SEPARATORS)] = record_declared_separator(first);
    if (find_header(self, content, separators, shape))
        return true;
    if (shape->header_optional) {
        assume_columns(self, content, separators, shape);
        return true;
    }
    buffer wanted = {0};
    for (size_t i = 0; i < shape->required; i++)
        buffer_printf(&wanted, "%s%.*s", i > 0 ? "," : "", (int)strcspn(shape->names[i], "|"),
                      shape->names[i]);
    error_input(error, name, 1, "no row has all the columns' names; head them %s", buffer_string(&wanted));
    buffer_free(&wanted);
    return false;
}

/* Returns whether any cell has something in it. */
static bool read_cells(table *self) {
    self->values.size = 0;
    bool filled = false;
    for (size_t i = 0; i < TABLE_MAX_COLUMNS; i++) {
        size_t before = self->values.size;
        if (self->place[i] != ABSENT)
            field_append(&self->values, record_field(self->record, self->separator, self->place[i]));
        self->cells[i] = text_trim(text_from(buffer_text(&self->values), before));
        filled |= self->cells[i].size > 0;
    }
    return filled;
}

static bool check_cells(const table *self, tilesift_error *error) {
    for (size_t i = 0; i < TABLE_MAX_COLUMNS; i++)
        if (self->cells[i].size > 0 && !utf8_check(self->cells[i], self->name, self->line, error))
            return false;
    return true;
}

table_step table_next(table *self, tilesift_error *error) {
    while (self->rest.size > 0) {
        self->line = self->next_line;
        if (record_next(&self->rest, (char)(line_is_comment(self->rest) ? 0 : self->separator),
                        &self->record) == FIELD_UNCLOSED) {
            error_input(error, self->name, self->line, "a quote is never closed; close it, or remove it");
            return TABLE_FAILED;
        }
        self->next_line += 1 + text_count_line_ends(self->record);
        /* Room for the whole record keeps earlier cells in place while later ones are added. */
        if (!buffer_reserve(&self->values, self->record.size)) {
            error_memory(error);
            return TABLE_FAILED;
        }
        if (!line_is_comment(self->record) && !line_is_fence(self->record) &&
            record_declared_separator(self->record) == 0 && read_cells(self))
            return check_cells(self, error) ? TABLE_ROW_READ : TABLE_FAILED;
    }
    return TABLE_ENDED;
}

/* No name at all, or one of a series such as "Dart 2" or "2nd dart". */
static bool continues_a_column(text name) {
    name = text_trim(name);
    return name.size == 0 || ascii_is_digit(name.data[0]) || ascii_is_digit(name.data[name.size - 1]) ||
           text_equals_ignore_case(text_first(name, strlen("second")), "second") ||
           text_equals_ignore_case(text_first(name, strlen("third")), "third");
}

void table_append_cell_and_overflow(const table *self, size_t column, buffer *out) {
    text rest = self->record;
    text names = self->has_header ? self->header : text_of("");
    field_end ending = FIELD_SEPARATED;
    for (size_t place = 0; ending == FIELD_SEPARATED; place++) {
        field cell;
        field name;
        ending = field_next(&rest, self->separator, &cell);
        field_next(&names, self->separator, &name);
        if (place > self->place[column] && !continues_a_column(name.content))
            return;
        if (place > self->place[column])
            buffer_append_byte(out, ' ');
        if (place >= self->place[column])
            field_append(out, cell);
    }
}

void table_close(table *self) {
    buffer_free(&self->values);
}

bool table_number(text cell, uint64_t highest, uint64_t *number) {
    size_t size = cell.size;
    while (size > 0 && cell.data[size - 1] == '0')
        size--;
    /* Three zeros may be thousands instead. */
    if (size > 0 && (cell.data[size - 1] == '.' || cell.data[size - 1] == ',') && cell.size - size != 3)
        cell.size = size - 1;
    return number_parse(cell, highest, number);
}
