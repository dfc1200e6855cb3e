/* The paths at which JSON of no known shape has words. */
#include "core/base/number.h"
#include "io/json/scanner.h"
#include "reader/json/json.h"
#include "reader/model/cells.h"

enum { MAX_PATHS = 96, MAX_PATH_SIZE = 120, MAX_DEPTH = 6, MAX_NAMED_MEMBERS = 8 };

typedef struct {
    char path[MAX_PATH_SIZE];
    bool is_keys;
    size_t words;
    size_t objects; /* where an entry would have to be */
    distinct_counter distinct;
} path_census;

typedef struct {
    path_census items[MAX_PATHS];
    size_t count;
    buffer path;
} survey;

static void count_value(survey *self, bool is_keys, text value, bool is_object) {
    const char *path = buffer_string(&self->path);
    size_t i = 0;
    while (i < self->count && (self->items[i].is_keys != is_keys || strcmp(self->items[i].path, path) != 0))
        i++;
    if (i == MAX_PATHS || self->path.size >= MAX_PATH_SIZE)
        return;
    path_census *found = &self->items[i];
    self->count += i == self->count;
    memcpy(found->path, path, strlen(path) + 1);
    found->is_keys = is_keys;
    found->objects += is_object;
    if (!is_object && cell_is_word(value)) {
        found->words++;
        distinct_add(&found->distinct, value);
    }
}

static void visit(survey *self, json_scanner *in, unsigned depth, bool is_item);

static void visit_member(survey *self, json_scanner *in, text name, unsigned depth) {
    size_t size = self->path.size;
    buffer_append_string(&self->path, size > 0 ? "." : "");
    json_append_unescaped(&self->path, name);
    visit(self, in, depth + 1, false);
    self->path.size = size;
}

/* A record's members go by their names. Those of another object go by * as well, and only the first few by
 * name. */
static void visit_object(survey *self, json_scanner *in, unsigned depth, bool is_record) {
    bool started = false;
    text key;
    count_value(self, false, text_of(""), true);
    for (size_t number = 0; json_scanner_next_in(in, &started, '}') && json_scanner_take_key(in, &key);
         number++) {
        json_scanner again = *in;
        bool is_named = is_record || (number < MAX_NAMED_MEMBERS && !cell_is_number(key));
        if (is_named)
            visit_member(self, in, key, depth);
        if (is_record)
            continue;
        count_value(self, true, key, false);
        bool is_under_star = text_ends_with(buffer_text(&self->path), "*");
        if (!is_under_star || !is_named)
            visit_member(self, is_named ? &again : in, text_of("*"), depth);
    }
}

static void visit(survey *self, json_scanner *in, unsigned depth, bool is_item) {
    int next = json_scanner_peek(in);
    text value;
    if (next == '[' && depth < MAX_DEPTH) {
        for (bool started = false; json_scanner_next_in(in, &started, ']');)
            visit(self, in, depth + 1, true);
    } else if (next == '{' && depth < MAX_DEPTH) {
        visit_object(self, in, depth, is_item);
    } else if (json_scanner_take_value(in, &value) && next == '"') {
        count_value(self, false, json_cell(value), false);
    }
}

/* A known heading counts double, and a path with * a little less than one that gives as much without. */
static size_t weight_of(const path_census *found) {
    const char *last = strrchr(found->path, '.');
    size_t weight =
        4 * found->distinct.count * (heading_rank(text_of(last ? last + 1 : found->path)) > 0 ? 2 : 1);
    if (found->objects > 0 || weight == 0 || (found->path[0] == '\0' && !found->is_keys))
        return 0;
    return weight + (found->is_keys && found->path[0] == '\0' ? weight : 0) +
           (strchr(found->path, '*') == NULL);
}

void json_offer_paths(const list_sample *sample, list_format format, reading_choice *choice) {
    survey *self = calloc(1, sizeof *self);
    choice->is_out_of_memory |= self == NULL;
    if (self == NULL)
        return;
    json_scanner in = json_scanner_over(sample->body, true);
    do
        visit(self, &in, 0, format == FORMAT_JSONL);
    while (in.problem == NULL && json_scanner_peek(&in) >= 0);
    for (size_t round = 0; round < MAX_OFFERS; round++) {
        path_census *best = self->items;
        for (size_t i = 1; i < self->count; i++)
            best = weight_of(&self->items[i]) > weight_of(best) ? &self->items[i] : best;
        reading offered = sample_reading(sample, best->is_keys ? FORMAT_KEYS : format);
        reading_set_field(&offered, text_of(best->path));
        if (weight_of(best) > 0)
            choice_add(choice, &offered);
        best->distinct.count = 0;
    }
    choice->is_out_of_memory |= self->path.failed;
    buffer_free(&self->path);
    free(self);
}
