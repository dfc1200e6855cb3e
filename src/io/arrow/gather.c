#include "io/arrow/gather.h"

#include <stdlib.h>

#include "core/base/number.h"
#include "core/base/text_set.h"
#include "io/arrow/cell_text.h"
#include "io/arrow/owned_array.h"

enum { VALIDITY, VALUES, BYTES, SIZES_OF_BYTES };

bool gatherer_init(gatherer *self, const arrow_type *type, const struct ArrowArray *const *sources,
                   size_t count) {
    *self = (gatherer){.type = type,
                       .sources = calloc(count + 1, sizeof *sources),
                       .source_count = count,
                       .children = calloc(type->child_count + 1, sizeof *self)};
    if (self->sources == NULL || self->children == NULL)
        return false;
    /* The sources' own place serves meanwhile for those of each child. */
    for (size_t child = 0; child < type->child_count; child++) {
        for (size_t i = 0; i < count; i++)
            self->sources[i] = arrow_child_array(type, sources[i], child);
        if (!gatherer_init(&self->children[child], &type->children[child], self->sources, count))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        self->sources[i] = sources[i];
    return true;
}

void gatherer_free(gatherer *self) {
    for (size_t i = 0; self->children != NULL && i < self->type->child_count; i++)
        gatherer_free(&self->children[i]);
    if (self->dictionary.release != NULL)
        self->dictionary.release(&self->dictionary);
    free(self->children);
    free(self->sources);
    free(self->first_codes);
    buffer_free(&self->codes);
}

static arrow_cell cell_of(const gatherer *self, cell_pick pick) {
    return (arrow_cell){self->type, self->sources[pick.source], pick.place};
}

/* NULL if memory ran out. */
static char *append_zeros(buffer *out, size_t size) {
    if (!buffer_reserve(out, size))
        return NULL;
    out->size += size;
    return memset(buffer_end(out) - size, 0, size);
}

/* The lowest bytes come first on every machine that this runs on. */
static void append_integer(buffer *out, size_t number, size_t width) {
    buffer_append_padded(out, (text){(const char *)&(uint64_t){number}, MIN(width, sizeof(uint64_t))},
                         sizeof(uint64_t));
}

static bool check_offset(size_t offset, size_t width, tilesift_error *error) {
    return width == sizeof(int64_t) || offset <= INT32_MAX ||
           error_set(
               error, TILESIFT_BAD_INPUT,
               "some thousands of its cells are too large together for its type; cast it to a large one");
}

/* Returns how many are null. */
static int64_t take_bits(const gatherer *self, const cell_pick *picks, size_t count, buffer *buffers) {
    bool has_bits = self->type->layout == LAYOUT_BITS;
    uint8_t *validity = (uint8_t *)append_zeros(&buffers[VALIDITY], (count + 7) / 8);
    uint8_t *bits = has_bits ? (uint8_t *)append_zeros(&buffers[VALUES], (count + 7) / 8) : NULL;
    int64_t nulls = 0;
    for (size_t i = 0; validity != NULL && i < count; i++) {
        arrow_cell cell = cell_of(self, picks[i]);
        bool is_null = arrow_cell_is_null(cell);
        nulls += is_null;
        validity[i / 8] |= (uint8_t)(!is_null << i % 8);
        if (bits != NULL && !is_null)
            bits[i / 8] |= (uint8_t)(arrow_cell_integer(cell) << i % 8);
    }
    return nulls;
}

static void take_fixed(const gatherer *self, const cell_pick *picks, size_t count, buffer *values) {
    size_t width = self->type->width;
    char *to = append_zeros(values, count * width);
    for (size_t i = 0; to != NULL && width > 0 && i < count; i++) {
        const char *from = self->sources[picks[i].source]->buffers[VALUES];
        /* A constant size makes it one move. */
        if (width == sizeof(uint64_t))
            memcpy(to + i * width, from + picks[i].place * width, sizeof(uint64_t));
        else
            memcpy(to + i * width, from + picks[i].place * width, width);
    }
}

static text bytes_of(arrow_cell cell) {
    return arrow_cell_is_null(cell) ? text_of("") : arrow_cell_bytes(cell);
}

static bool take_bytes(const gatherer *self, const cell_pick *picks, size_t count, buffer *buffers,
                       tilesift_error *error) {
    append_integer(&buffers[VALUES], 0, self->type->width);
    for (size_t i = 0; i < count; i++) {
        buffer_append_text(&buffers[BYTES], bytes_of(cell_of(self, picks[i])));
        append_integer(&buffers[VALUES], buffers[BYTES].size, self->type->width);
    }
    return check_offset(buffers[BYTES].size, self->type->width, error);
}

static bool take_views(const gatherer *self, const cell_pick *picks, size_t count, buffer *buffers,
                       tilesift_error *error) {
    for (size_t i = 0; i < count; i++) {
        text value = bytes_of(cell_of(self, picks[i]));
        string_view view = {.size = (int32_t)value.size};
        bool is_apart = value.size > sizeof view.bytes;
        memcpy(view.bytes, value.data, is_apart ? sizeof view.apart.start : value.size);
        if (is_apart) {
            view.apart.offset = (int32_t)buffers[BYTES].size;
            buffer_append_text(&buffers[BYTES], value);
        }
        buffer_append(&buffers[VALUES], &view, sizeof view);
    }
    append_integer(&buffers[SIZES_OF_BYTES], buffers[BYTES].size, sizeof(int64_t));
    return check_offset(buffers[BYTES].size, sizeof(int32_t), error);
}

static void pick_items(buffer *items, arrow_cell parent, size_t source, size_t child, size_t first,
                       size_t count) {
    size_t place = arrow_cell_child(parent, child, first).place;
    for (size_t i = 0; i < count; i++)
        buffer_append(items, &(cell_pick){source, place + i}, sizeof(cell_pick));
}

static bool take_and_free(gatherer *self, buffer *picks, struct ArrowArray *out, tilesift_error *error) {
    bool is_taken = buffer_check(picks, error) && gatherer_take(self, BUFFER_ITEMS(cell_pick, picks),
                                                                BUFFER_COUNT(cell_pick, picks), out, error);
    buffer_free(picks);
    return is_taken;
}

static bool take_lists(gatherer *self, const cell_pick *picks, size_t count, buffer *buffers,
                       struct ArrowArray *out, tilesift_error *error) {
    arrow_layout layout = self->type->layout;
    size_t width = self->type->width;
    buffer items = {0};
    for (size_t i = 0; i < count; i++) {
        arrow_cell cell = cell_of(self, picks[i]);
        size_t first = 0;
        size_t size =
            layout != LAYOUT_FIXED_LIST && arrow_cell_is_null(cell) ? 0 : arrow_cell_items(cell, &first);
        if (layout != LAYOUT_FIXED_LIST)
            append_integer(&buffers[VALUES], BUFFER_COUNT(cell_pick, &items), width);
        if (layout == LAYOUT_LIST_VIEW)
            append_integer(&buffers[BYTES], size, width);
        pick_items(&items, cell, picks[i].source, 0, first, size);
    }
    size_t total = BUFFER_COUNT(cell_pick, &items);
    if (layout == LAYOUT_LIST)
        append_integer(&buffers[VALUES], total, width);
    return take_and_free(self->children, &items, out->children[0], error) &&
           (layout == LAYOUT_FIXED_LIST || check_offset(total, width, error));
}

static bool take_members(gatherer *self, const cell_pick *picks, size_t count, struct ArrowArray *out,
                         tilesift_error *error) {
    for (size_t child = 0; child < self->type->child_count; child++) {
        buffer members = {0};
        for (size_t i = 0; i < count; i++)
            pick_items(&members, cell_of(self, picks[i]), picks[i].source, child, picks[i].place, 1);
        if (!take_and_free(&self->children[child], &members, out->children[child], error))
            return false;
    }
    return true;
}

/* As the slices of one array do. */
static bool share_their_values(const struct ArrowArray *left, const struct ArrowArray *right) {
    return left->length == right->length && left->offset == right->offset && left->n_children == 0 &&
           left->dictionary == NULL && left->n_buffers == right->n_buffers && left->n_buffers > 0 &&
           memcmp(left->buffers, right->buffers, (size_t)left->n_buffers * sizeof *left->buffers) == 0;
}

typedef struct {
    text_set codes; /* by a value's key */
    buffer picks;   /* of the different values */
    buffer key;
    buffer scratch;
} dictionary_merge;

static size_t find_code(dictionary_merge *self, arrow_cell value, size_t source) {
    cell_pick pick = {source, value.place};
    bool has_value = arrow_cell_decode(&value);
    bool has_bytes = value.type->layout >= LAYOUT_FIXED && value.type->layout <= LAYOUT_VIEWS;
    self->key.size = 0;
    buffer_append_byte(&self->key, (char)has_value);
    if (has_value)
        buffer_append_text(&self->key,
                           has_bytes ? arrow_cell_bytes(value) : arrow_cell_text(value, &self->scratch));
    bool is_new = false;
    size_t member = text_set_add(&self->codes, buffer_text(&self->key), &is_new);
    size_t code = BUFFER_COUNT(cell_pick, &self->picks);
    self->picks.failed |= self->codes.members.failed || self->key.failed || self->scratch.failed;
    if (self->picks.failed)
        return 0;
    if (is_new) {
        memcpy(text_set_value(&self->codes, member), &code, sizeof code);
        buffer_append(&self->picks, &pick, sizeof pick);
    }
    memcpy(&code, text_set_value(&self->codes, member), sizeof code);
    return code;
}

static bool merge_dictionaries(gatherer *self, tilesift_error *error) {
    gatherer *values = self->children;
    dictionary_merge merge = {.codes.value_size = sizeof(size_t)};
    if ((self->first_codes = calloc(self->source_count + 1, sizeof *self->first_codes)) == NULL)
        return error_memory(error);
    for (size_t source = 0; source < self->source_count; source++) {
        const struct ArrowArray *array = values->sources[source];
        bool is_repeat = source > 0 && share_their_values(array, values->sources[source - 1]);
        self->first_codes[source] =
            is_repeat ? self->first_codes[source - 1] : BUFFER_COUNT(size_t, &self->codes);
        for (size_t i = 0; !is_repeat && i < (size_t)array->length; i++)
            buffer_append(&self->codes,
                          &(size_t){find_code(&merge, arrow_cell_at(values->type, array, i), source)},
                          sizeof(size_t));
    }
    text_set_free(&merge.codes);
    buffer_free(&merge.key);
    buffer_free(&merge.scratch);
    size_t bits = 8 * self->type->width - (self->type->meaning == MEANS_SIGNED);
    size_t count = BUFFER_COUNT(cell_pick, &merge.picks);
    return take_and_free(values, &merge.picks, &self->dictionary, error) &&
           buffer_check(&self->codes, error) &&
           (bits >= 63 || count <= UINT64_C(1) << bits ||
            error_set(error, TILESIFT_BAD_INPUT,
                      "its batches have %zu categories in all, too many for its type; give it wider indices",
                      count));
}

static bool take_codes(gatherer *self, const cell_pick *picks, size_t count, buffer *codes,
                       struct ArrowArray *out, tilesift_error *error) {
    if (self->first_codes == NULL && !merge_dictionaries(self, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        arrow_cell cell = cell_of(self, picks[i]);
        size_t code = 0;
        if (!arrow_cell_is_null(cell))
            code = BUFFER_ITEMS(
                size_t, &self->codes)[self->first_codes[picks[i].source] + (size_t)arrow_cell_integer(cell)];
        append_integer(codes, code, self->type->width);
    }
    return owned_array_share(&self->dictionary, out->dictionary) || error_memory(error);
}

static bool take_values(gatherer *self, const cell_pick *picks, size_t count, buffer *buffers,
                        struct ArrowArray *out, tilesift_error *error) {
    switch (self->type->layout) {
    case LAYOUT_FIXED:
        take_fixed(self, picks, count, &buffers[VALUES]);
        return true;
    case LAYOUT_BYTES:
        return take_bytes(self, picks, count, buffers, error);
    case LAYOUT_VIEWS:
        return take_views(self, picks, count, buffers, error);
    case LAYOUT_DICTIONARY:
        return take_codes(self, picks, count, &buffers[VALUES], out, error);
    case LAYOUT_LIST:
    case LAYOUT_LIST_VIEW:
    case LAYOUT_FIXED_LIST:
        return take_lists(self, picks, count, buffers, out, error);
    case LAYOUT_STRUCT:
        return take_members(self, picks, count, out, error);
    default:
        return true;
    }
}

bool gatherer_take(gatherer *self, const cell_pick *picks, size_t count, struct ArrowArray *out,
                   tilesift_error *error) {
    arrow_layout layout = self->type->layout;
    bool has_dictionary = layout == LAYOUT_DICTIONARY;
    buffer *buffers = owned_array_start(out, arrow_layout_buffers(layout) + (layout == LAYOUT_VIEWS),
                                        has_dictionary ? 0 : self->type->child_count, has_dictionary);
    if (buffers == NULL)
        return error_memory(error);
    out->length = (int64_t)count;
    out->null_count = take_bits(self, picks, count, buffers);
    return buffer_check(&buffers[VALIDITY], error) && take_values(self, picks, count, buffers, out, error) &&
           (owned_array_finish(out) || error_memory(error));
}
