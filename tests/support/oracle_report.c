#include "support/oracle_report.h"

#include <gmp.h>
#include <search.h>

const char *const oracle_column_names[] = {"word",      "score",        "blanks", "status",
                                           "length",    "face_value",   "tiles",  "missing",
                                           "alphagram", "combinations", "file",   "line"};

/* A cell as it is shown, and bytes that sort as it does. */
typedef struct {
    buffer shown;
    buffer order;
    bool is_number;
    bool has_value;
} cell;

typedef struct {
    text word;
    int line;
    oracle_verdict verdict;
    buffer identity; /* alike for entries that are spelled alike */
    cell keys[ORACLE_MOST];
} entry;

static bool is(const char *name, const char *wanted) {
    return strcmp(name, wanted) == 0;
}

static int copies(const oracle_verdict *word, int tile, int among) {
    int count = 0;
    for (int i = 0; i < among; i++)
        count += word->tiles[i] == tile;
    return count;
}

static void add_tile(cell *self, const oracle_set *set, int tile, bool blank) {
    text upper = text_of(set->tiles[tile].upper);
    buffer lower = {0};
    oracle_append_lower(&lower, upper);
    int letters = 0;
    for (size_t i = 0; i < upper.size; i++)
        letters += (upper.data[i] & 0xC0) != 0x80;
    bool caseless = blank && text_equals(upper, buffer_text(&lower));
    buffer_printf(&self->shown, "%s%s%s",
                  caseless      ? "[?"
                  : letters > 1 ? "["
                                : "",
                  blank ? buffer_string(&lower) : upper.data, caseless || letters > 1 ? "]" : "");
    buffer_append_byte(&self->order, (char)(tile + 1));
    buffer_free(&lower);
}

/* The coefficients of a polynomial count the draws that leave so many places to blanks. */
void oracle_append_combinations(const oracle_set *set, const oracle_verdict *word, buffer *out) {
    enum { TERMS = 65 };
    mpz_t ways[TERMS + 2];
    for (int i = 0; i < TERMS + 2; i++)
        mpz_init_set_ui(ways[i], i == 0);
    mpz_ptr sum = ways[TERMS];
    mpz_ptr choices = ways[TERMS + 1];
    for (int tile = 0; tile < set->size; tile++) {
        int needed = copies(word, tile, word->length);
        for (int blanks = word->length; needed > 0 && blanks >= 0; blanks--) {
            mpz_set_ui(sum, 0);
            for (int here = 0; here <= blanks && here <= needed; here++) {
                mpz_bin_uiui(choices, (unsigned)set->tiles[tile].count, (unsigned)(needed - here));
                mpz_addmul(sum, choices, ways[blanks - here]);
            }
            mpz_set(ways[blanks], sum);
        }
    }
    mpz_set_ui(sum, 0);
    for (int blanks = 0; blanks <= word->length; blanks++) {
        mpz_bin_uiui(choices, (unsigned)set->blanks, (unsigned)blanks);
        mpz_addmul(sum, choices, ways[blanks]);
    }
    char digits[400];
    buffer_append_string(out, mpz_get_str(digits, 10, sum));
    for (int i = 0; i < TERMS + 2; i++)
        mpz_clear(ways[i]);
}

static void fill_number(cell *self, const oracle_set *set, const entry *row, const char *column) {
    const oracle_verdict *word = &row->verdict;
    int face_value = 0;
    for (int i = 0; i < word->length; i++)
        face_value += set->tiles[word->tiles[i]].points;
    bool by_tiles = is(column, "length") || is(column, "face_value");
    self->is_number = true;
    self->has_value =
        is(column, "line") || is(word->status, "ok") || (by_tiles && !is(word->status, "bad_char"));
    if (self->has_value && is(column, "combinations"))
        oracle_append_combinations(set, word, &self->shown);
    else if (self->has_value)
        buffer_printf(&self->shown, "%d",
                      is(column, "line")     ? row->line
                      : is(column, "score")  ? word->score
                      : is(column, "blanks") ? word->blanks
                      : is(column, "length") ? word->length
                                             : face_value);
    buffer_printf(&self->order, "%04zu%s", self->shown.size, buffer_string(&self->shown));
}

static cell cell_of(const oracle_set *set, const entry *row, const char *column) {
    const oracle_verdict *word = &row->verdict;
    cell self = {0};
    if (is(column, "word")) {
        buffer_append_text(&self.shown, row->word);
        for (int i = 0; i < word->length; i++)
            buffer_append_byte(&self.order, (char)(word->tiles[i] + 1));
    } else if (is(column, "status") || is(column, "file")) {
        buffer_append_string(&self.shown, is(column, "file") ? "list" : word->status);
        buffer_append_text(&self.order, buffer_text(&self.shown));
    } else if (is(column, "tiles")) {
        for (int i = 0; i < word->length && is(word->status, "ok"); i++)
            add_tile(&self, set, word->tiles[i],
                     copies(word, word->tiles[i], i) >= set->tiles[word->tiles[i]].count);
    } else if (is(column, "alphagram") || is(column, "missing")) {
        for (int tile = 0; tile < set->size; tile++)
            for (int left = copies(word, tile, word->length);
                 left > (is(column, "missing") ? set->tiles[tile].count : 0); left--)
                add_tile(&self, set, tile, false);
    } else {
        fill_number(&self, set, row, column);
        return self;
    }
    self.has_value = self.order.size > 0;
    return self;
}

static void cell_free(cell *self) {
    buffer_free(&self->shown);
    buffer_free(&self->order);
}

static bool fits(const int *pattern, int size, const uint8_t *tiles, int length) {
    if (size == 0)
        return length == 0;
    if (*pattern == ORACLE_ANY_TILES)
        return fits(pattern + 1, size - 1, tiles, length) ||
               (length > 0 && fits(pattern, size, tiles + 1, length - 1));
    return length > 0 && (*pattern == ORACLE_ANY_TILE || *pattern == *tiles) &&
           fits(pattern + 1, size - 1, tiles + 1, length - 1);
}

typedef struct {
    entry *items;
    size_t count;
} entry_list;

static void append_normalised_upper(text word, buffer *out) {
    uint32_t characters[2 * ORACLE_LONGEST];
    for (size_t i = 0, count = oracle_normalise(word, characters, COUNT_OF(characters)); i < count; i++)
        oracle_append_character(out, oracle_upper(characters[i]));
}

static entry_list read_entries(const oracle_set *set, text lines) {
    entry_list self = {calloc(text_count_line_ends(lines) + 1, sizeof(entry)), 0};
    require(self.items != NULL);
    text line;
    for (int number = 1; text_next_line(&lines, &line); number++) {
        text word = oracle_entry_of(line);
        if (word.size == 0)
            continue;
        entry *added = &self.items[self.count++];
        *added = (entry){.word = word, .line = number, .verdict = oracle_judge(set, word)};
        buffer_append_string(&added->identity, is(added->verdict.status, "bad_char") ? "text " : "tiles ");
        if (is(added->verdict.status, "bad_char"))
            append_normalised_upper(word, &added->identity);
        buffer_append(&added->identity, added->verdict.tiles, (size_t)added->verdict.length);
    }
    return self;
}

static void free_entries(entry_list list) {
    for (size_t i = 0; i < list.count; i++) {
        buffer_free(&list.items[i].identity);
        for (size_t key = 0; key < ORACLE_MOST; key++)
            cell_free(&list.items[i].keys[key]);
    }
    free(list.items);
}

static int compare_identities(const void *left_item, const void *right_item) {
    const buffer *left = &((const entry *)left_item)->identity;
    const buffer *right = &((const entry *)right_item)->identity;
    return left->size != right->size ? (int)left->size - (int)right->size
                                     : memcmp(left->data, right->data, left->size);
}

/* A tree of the C library's, with one entry for each spelling. */
typedef struct {
    void *root;
} spelling_set;

static bool holds(spelling_set set, const entry *row) {
    return tfind(row, &set.root, compare_identities) != NULL;
}

static void add_spelling(spelling_set *set, const entry *row) {
    require(tsearch(row, &set->root, compare_identities) != NULL);
}

static bool has_wanted_case(const oracle_query *query, const entry *row) {
    buffer lower = {0};
    oracle_append_lower(&lower, row->word);
    bool is_lower = text_equals(buffer_text(&lower), row->word);
    buffer_free(&lower);
    return !query->lowercase_only || is_lower;
}

static spelling_set spellings_of(const oracle_query *query, entry_list list) {
    spelling_set self = {0};
    for (size_t i = 0; i < list.count; i++)
        if (has_wanted_case(query, &list.items[i]))
            add_spelling(&self, &list.items[i]);
    return self;
}

static void keep_entry(void *item) {
    (void)item;
}

static bool passes(const oracle_query *query, const entry *row) {
    const oracle_verdict *word = &row->verdict;
    bool spelled = !is(word->status, "bad_char");
    return (query->only == NULL || is(word->status, query->only) ||
            (is(query->only, "rejected") && !is(word->status, "ok"))) &&
           (!query->by_score ||
            (is(word->status, "ok") && word->score >= query->scores[0] && word->score <= query->scores[1])) &&
           (!query->by_length ||
            (spelled && word->length >= query->lengths[0] && word->length <= query->lengths[1])) &&
           (query->pattern_size == 0 ||
            (spelled && fits(query->pattern, query->pattern_size, word->tiles, word->length))) &&
           has_wanted_case(query, row);
}

static int compare_entries(const void *left_item, const void *right_item, void *context) {
    const oracle_query *query = context;
    entry *left = *(entry *const *)left_item;
    entry *right = *(entry *const *)right_item;
    for (size_t i = 0; i < ORACLE_MOST && query->sort[i].column != NULL; i++) {
        if (left->keys[i].has_value != right->keys[i].has_value)
            return left->keys[i].has_value ? -1 : 1;
        bool highest_first = left->keys[i].is_number && !is(query->sort[i].column, "line");
        bool descending =
            is(query->sort[i].direction, "") ? highest_first : is(query->sort[i].direction, ":desc");
        int order = strcmp(buffer_string(&left->keys[i].order), buffer_string(&right->keys[i].order));
        if (order != 0)
            return descending ? -order : order;
    }
    return left->line - right->line;
}

static void append_member(const char *name, const cell *value, buffer *out) {
    buffer_printf(out, "\"%s\":%s", name, !value->is_number ? "\"" : value->has_value ? "" : "null");
    for (size_t i = 0; i < value->shown.size; i++) {
        char byte = value->shown.data[i];
        if (byte == '"' || byte == '\t' || byte == '\1')
            buffer_append_string(out, byte == '"' ? "\\\"" : byte == '\t' ? "\\t" : "\xEF\xBF\xBD");
        else
            buffer_append_byte(out, byte);
    }
    buffer_append_string(out, value->is_number ? "" : "\"");
}

static void append_row(const oracle_set *set, const oracle_query *query, const entry *row, buffer *out) {
    size_t start = out->size;
    for (size_t i = 0; i < ORACLE_MOST && query->columns[i] != NULL; i++) {
        cell value = cell_of(set, row, query->columns[i]);
        if (query->json_lines) {
            buffer_append_string(out, i > 0 ? "," : "{");
            append_member(query->columns[i], &value, out);
        } else {
            buffer_append_string(out, i > 0 ? query->delimiter : "");
            oracle_append_cell(buffer_text(&value.shown), query->delimiter, !query->no_guard, out);
        }
        cell_free(&value);
    }
    buffer_append_string(out, query->json_lines ? "}\n" : out->size == start ? "\"\"\n" : "\n");
}

void oracle_report(const oracle_set *set, const oracle_query *query, text lines, buffer *out) {
    entry_list all = read_entries(set, lines);
    entry_list lexicon = read_entries(set, query->lexicon);
    entry_list excluded = read_entries(set, query->exclude);
    spelling_set listed = spellings_of(query, lexicon);
    spelling_set barred = spellings_of(query, excluded);
    entry **rows = calloc(all.count + 1, sizeof *rows);
    require(rows != NULL);
    size_t count = 0;
    for (entry *row = all.items; row < all.items + all.count; row++) {
        bool kept =
            passes(query, row) && (query->lexicon.data == NULL || holds(listed, row)) && !holds(barred, row);
        for (size_t i = 0; kept && i < ORACLE_MOST && query->sort[i].column != NULL; i++)
            row->keys[i] = cell_of(set, row, query->sort[i].column);
        if (kept)
            rows[count++] = row;
    }
    qsort_r(rows, count, sizeof *rows, compare_entries, (void *)query);
    for (size_t i = 0, shown = 0; i < count && (query->top < 0 || shown < (size_t)query->top); i++) {
        if (holds(barred, rows[i]))
            continue;
        if (query->unique)
            add_spelling(&barred, rows[i]);
        append_row(set, query, rows[i], out);
        shown++;
    }
    free(rows);
    tdestroy(listed.root, keep_entry);
    tdestroy(barred.root, keep_entry);
    free_entries(all);
    free_entries(lexicon);
    free_entries(excluded);
}
