#include "io/arrow/owned_array.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "core/base/arena.h"

typedef struct {
    atomic_size_t users;
    buffer buffers[MAX_OWNED_BUFFERS];
    const void *pointers[MAX_OWNED_BUFFERS];
} shared_buffers;

typedef struct {
    shared_buffers *shared;
    struct ArrowArray **children;
    size_t part_count;
    struct ArrowArray parts[]; /* the children, and then any dictionary */
} array_parts;

static void release_array(struct ArrowArray *array) {
    array_parts *self = array->private_data;
    for (size_t i = 0; i < self->part_count; i++)
        if (self->parts[i].release != NULL)
            self->parts[i].release(&self->parts[i]);
    if (self->shared != NULL && atomic_fetch_sub(&self->shared->users, 1) == 1) {
        for (size_t i = 0; i < MAX_OWNED_BUFFERS; i++)
            buffer_free(&self->shared->buffers[i]);
        free(self->shared);
    }
    free(self->children);
    free(self);
    array->release = NULL;
}

static array_parts *start_parts(struct ArrowArray *out, size_t child_count, bool has_dictionary) {
    array_parts *self = calloc(1, sizeof *self + (child_count + has_dictionary) * sizeof *out);
    *out = (struct ArrowArray){0};
    if (self == NULL)
        return NULL;
    self->part_count = child_count + has_dictionary;
    self->children = calloc(child_count + 1, sizeof *self->children);
    *out = (struct ArrowArray){.n_children = (int64_t)child_count,
                               .children = self->children,
                               .dictionary = has_dictionary ? &self->parts[child_count] : NULL,
                               .release = release_array,
                               .private_data = self};
    for (size_t i = 0; self->children != NULL && i < child_count; i++)
        self->children[i] = &self->parts[i];
    return self->children != NULL ? self : NULL;
}

buffer *owned_array_start(struct ArrowArray *out, size_t buffer_count, size_t child_count,
                          bool has_dictionary) {
    array_parts *self = start_parts(out, child_count, has_dictionary);
    if (self == NULL || (self->shared = calloc(1, sizeof *self->shared)) == NULL)
        return NULL;
    atomic_init(&self->shared->users, 1);
    out->n_buffers = (int64_t)buffer_count;
    out->buffers = self->shared->pointers;
    return self->shared->buffers;
}

bool owned_array_finish(struct ArrowArray *self) {
    shared_buffers *shared = ((array_parts *)self->private_data)->shared;
    for (int64_t i = self->null_count == 0; i < self->n_buffers; i++) {
        /* Some readers refuse a NULL, even for no bytes. */
        if (!buffer_reserve(&shared->buffers[i], 0))
            return false;
        shared->pointers[i] = shared->buffers[i].data;
    }
    return true;
}

bool owned_array_share(const struct ArrowArray *self, struct ArrowArray *out) {
    const array_parts *original = self->private_data;
    array_parts *copy = start_parts(out, (size_t)self->n_children, self->dictionary != NULL);
    if (copy == NULL)
        return false;
    copy->shared = original->shared;
    atomic_fetch_add(&copy->shared->users, 1);
    out->length = self->length;
    out->null_count = self->null_count;
    out->n_buffers = self->n_buffers;
    out->buffers = self->buffers;
    for (size_t i = 0; i < copy->part_count; i++)
        if (!owned_array_share(&original->parts[i], &copy->parts[i]))
            return false;
    return true;
}

typedef struct {
    size_t tag;
    arena storage;
    size_t part_count;
    struct ArrowSchema parts[];
} schema_parts;

static void release_schema(struct ArrowSchema *schema) {
    schema_parts *self = schema->private_data;
    for (size_t i = 0; i < self->part_count; i++)
        if (self->parts[i].release != NULL)
            self->parts[i].release(&self->parts[i]);
    arena_free(&self->storage);
    free(self);
    schema->release = NULL;
}

/* A count of pairs, and then each key and value after its size. */
static text whole_metadata(const char *metadata) {
    int32_t pairs = 0;
    memcpy(&pairs, metadata, sizeof pairs);
    const char *at = metadata + sizeof pairs;
    for (int32_t i = 0, size = 0; i < 2 * pairs; i++, at += sizeof size + (size_t)size)
        memcpy(&size, at, sizeof size);
    return text_between(metadata, at);
}

bool schema_copy(const struct ArrowSchema *schema, const char *name, size_t tag, struct ArrowSchema *out) {
    size_t child_count = (size_t)schema->n_children;
    size_t part_count = child_count + (schema->dictionary != NULL);
    schema_parts *self = calloc(1, sizeof *self + part_count * sizeof *out);
    *out = (struct ArrowSchema){0};
    if (self == NULL)
        return false;
    self->tag = tag;
    self->part_count = part_count;
    name = name != NULL ? name : "";
    *out = (struct ArrowSchema){.flags = schema->flags,
                                .n_children = schema->n_children,
                                .dictionary = schema->dictionary != NULL ? &self->parts[child_count] : NULL,
                                .release = release_schema,
                                .private_data = self};
    if ((out->children = arena_take(&self->storage, (child_count + 1) * sizeof *out->children)) == NULL ||
        (out->format = arena_copy(&self->storage, (text){schema->format, strlen(schema->format) + 1})) ==
            NULL ||
        (out->name = arena_copy(&self->storage, (text){name, strlen(name) + 1})) == NULL ||
        (schema->metadata != NULL &&
         (out->metadata = arena_copy(&self->storage, whole_metadata(schema->metadata))) == NULL))
        return false;
    for (size_t i = 0; i < part_count; i++) {
        const struct ArrowSchema *part = i < child_count ? schema->children[i] : schema->dictionary;
        out->children[i] = &self->parts[i];
        if (!schema_copy(part, part->name, tag, &self->parts[i]))
            return false;
    }
    return true;
}

bool schema_is_copy(const struct ArrowSchema *schema, size_t *tag) {
    if (schema->release != release_schema)
        return false;
    *tag = ((const schema_parts *)schema->private_data)->tag;
    return true;
}
