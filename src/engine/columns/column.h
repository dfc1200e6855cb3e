/* A column computes typed values for a window of a batch's rows. It knows nothing of CSV, so that the
 * writers, the sort and the filters can all take any column. */
#pragma once

#include "core/base/numeral.h"
#include "tiles/batch/cells.h"
#include "tiles/score/scorer.h"

typedef enum {
    COLUMN_NUMBER, /* `numbers` */
    COLUMN_TILES,  /* `keys` and `blanked` */
    COLUMN_TEXT,   /* `text` and `is_plain` */
    COLUMN_FIELD   /* the same, but from a list: it keeps its line ends, and may be a number under `mark` */
} column_type;

/* What a field is in the reports that have types. Each can hold the cells of those before it. */
typedef enum { CELLS_INTEGER, CELLS_REAL, CELLS_TEXT } cell_type;

/* What a run does with a field, which decides what its cells must be like. */
enum {
    FIELD_IS_USED = 1,
    FIELD_IS_TESTED = 2,  /* against a number, by --where */
    FIELD_IS_COUNTED = 4, /* by a sort, or as a weight */
    FIELD_IS_TYPED = 8
};

typedef struct {
    size_t join;      /* its list among those of --join, from 1; or 0 for the input */
    size_t number;    /* among the fields that are taken from that list */
    const char *list; /* its path, if it is joined */
    decimal_mark mark;
    bool is_mark_doubted;  /* it is the input's, and the joined list may well have another */
    bool has_own_numbers;  /* its list's first file is JSON or a workbook */
    bool has_grouped_text; /* it has a text such as "1.200" there, which only the mark can be meant for */
    cell_type type;
    bool is_type_given;
    bool has_table_type; /* it is a column of the caller's tables, and --type has not named it */
    unsigned uses;
} list_field;

/* The mark by which its cells are read, in a file of that kind. */
static inline decimal_mark field_mark_in(const list_field *self, bool has_own_numbers) {
    return self->mark == MARK_COMMA && has_own_numbers && !self->has_grouped_text ? MARK_SPARE_COMMA
                                                                                  : self->mark;
}

static inline const char *field_mark_option(const list_field *self) {
    return self->join > 0 ? "--list-decimal-mark" : "--decimal-mark";
}

/* In a batch's `digit_fields`; 0 if it has none. */
static inline uint64_t list_field_bit(const list_field *self) {
    return self->join == 0 && self->number < 64 ? UINT64_C(1) << self->number : 0;
}

/* What must be in a batch for a column to be computed. */
enum {
    NEEDS_OUTCOME_AND_SCORE = 0, /* and nothing else, so the cells of a report can be made ahead */
    NEEDS_BATCH = 1,             /* something else that every batch has */
    NEEDS_KEYS = 2,
    NEEDS_LINES = 4,
    NEEDS_WORDS = 8, /* of the lexicon */
    NEEDS_HOOKS = 16,
    NEEDS_ANAGRAMS = 32,
    NEEDS_LEXICON = NEEDS_WORDS | NEEDS_HOOKS | NEEDS_ANAGRAMS /* any of them */
};

#define NUMBER_NONE UINT64_MAX
/* The number has over 63 bits, and is in `huge_digits`. */
#define NUMBER_HUGE (UINT64_MAX - 1)

typedef struct {
    const tilesift_scorer *scorer;
    const entry_batch *batch;
    const uint16_t *rows;    /* part of its selection */
    size_t count;            /* from 1 to WINDOW_ROWS */
    const list_field *field; /* for a field's column */
} row_window;

/* Value i is that of rows[i]. Zeroed, it is ready. */
typedef struct {
    LINE_ALIGNED uint64_t numbers[WINDOW_ROWS];
    text huge_digits[WINDOW_ROWS];

    tile_key keys[WINDOW_ROWS]; /* TAG_NONE for no value */
    size_t blanked_count;       /* of the keys that have blanks */
    struct {
        size_t place;
        uint64_t tiles; /* a bit for each that a blank stands for */
    } blanked[WINDOW_ROWS];

    cells *text;                /* belongs to the caller */
    bool is_plain[WINDOW_ROWS]; /* false if that is not known */
    decimal_mark mark;

    /* For whatever values point to. The caller resets the arena, and may use both for its own work. */
    arena storage;
    buffer scratch;
} column_values;

typedef struct column {
    const char *name;
    column_type type;
    unsigned needs;
    /* Returns false if memory ran out. */
    bool (*compute)(const row_window *window, column_values *values);
    bool sorts_lowest_first;       /* unlike most numbers */
    const struct column *sorts_as; /* if it is not ordered by its own values */
    list_field field;
} column;

/* Whether it is a field whose cells count as numbers where they look like them. */
static inline bool column_may_have_numerals(const column *self) {
    return self->type == COLUMN_FIELD && !(self->field.is_type_given && self->field.type == CELLS_TEXT);
}

/* The window of a batch's selection that starts at `first`. */
static inline row_window row_window_at(const tilesift_scorer *scorer, const entry_batch *batch,
                                       size_t first) {
    size_t left = batch->selected.count - first;
    return (row_window){scorer, batch, batch->selected.rows + first, left < WINDOW_ROWS ? left : WINDOW_ROWS,
                        NULL};
}

/* The window's items of one of the batch's arrays, with no gaps, so that a loop over them makes vector code.
 * They are gathered into `spare` unless they lie so already. */
static inline const void *row_window_gather(const row_window *self, const void *items, size_t item_size,
                                            void *spare) {
    const uint16_t *rows = self->rows;
    size_t count = self->count;
    if (!self->batch->selected.is_reordered && (size_t)(rows[count - 1] - rows[0]) == count - 1)
        return (const char *)items + rows[0] * item_size;
    for (size_t i = 0; i < count; i++)
        memcpy((char *)spare + i * item_size, (const char *)items + rows[i] * item_size, item_size);
    return spare;
}

static inline const verdict *row_window_verdicts(const row_window *self, verdict spare[WINDOW_ROWS]) {
    return row_window_gather(self, self->batch->verdicts, sizeof *spare, spare);
}

/* Any text goes to `out`. */
static inline bool column_compute(const column *self, row_window window, column_values *values, cells *out) {
    window.field = &self->field;
    values->text = out;
    values->blanked_count = 0;
    return self->compute(&window, values);
}

/* With no branch, since whether a row has a value cannot be predicted. The number is below 2^31. */
static inline uint64_t number_if(bool has_value, uint32_t number) {
    return (uint64_t)(int64_t)(int32_t)(number | ((uint32_t)has_value - 1));
}

static inline void column_values_free(column_values *self) {
    arena_free(&self->storage);
    buffer_free(&self->scratch);
}

/* Defines NAME_column in a *.simd.c file. Each copy of the file gives its own `compute`, and the portable
 * copy also defines the column, which chooses among them. */
typedef struct {
    bool (*compute)(const row_window *window, column_values *values);
} column_variant;

#define COLUMN_VARIANT(id, function)                                                                         \
    ISA_DECLARE(column_variant, id##_variant);                                                               \
    const column_variant VECTOR_SYMBOL(id##_variant) = {function};

#ifdef VECTOR_PORTABLE
#define VECTOR_COLUMN(id, function, ...)                                                                     \
    COLUMN_VARIANT(id, function)                                                                             \
    static bool choose_variant(const row_window *window, column_values *values) {                            \
        return ISA_CHOOSE(id##_variant, window->scorer->isa)->compute(window, values);                       \
    }                                                                                                        \
    const column id##_column = {.name = #id, .compute = choose_variant, __VA_ARGS__};
#else
#define VECTOR_COLUMN(id, function, ...) COLUMN_VARIANT(id, function)
#endif
