/* The schema of a report's batches. */
#include <stdlib.h>

#include "io/arrow/record_batch.h"

static void release_field(struct ArrowSchema *schema) {
    free(schema->private_data);
    schema->release = NULL;
}

static void release_schema(struct ArrowSchema *schema) {
    for (int64_t i = 0; schema->children != NULL && i < schema->n_children; i++)
        if (schema->children[i]->release != NULL)
            schema->children[i]->release(schema->children[i]);
    free(schema->children);
    release_field(schema);
}

static const char *format_of(field_type type) {
    return type == FIELD_REAL ? "g" : field_has_numbers(type) ? "l" : "u";
}

bool record_layout_export(const record_layout *self, struct ArrowSchema *out) {
    struct ArrowSchema *fields = calloc(self->count, sizeof *fields);
    *out = (struct ArrowSchema){.format = "+s",
                                .name = "",
                                .children = calloc(self->count, sizeof *out->children),
                                .release = release_schema,
                                .private_data = fields};
    bool made = fields != NULL && out->children != NULL;
    for (size_t i = 0; made && i < self->count; i++) {
        char *name = strdup(self->fields[i].name);
        fields[i] = (struct ArrowSchema){.format = format_of(self->fields[i].type),
                                         .name = name,
                                         .flags = ARROW_FLAG_NULLABLE,
                                         .release = release_field,
                                         .private_data = name};
        out->children[out->n_children++] = &fields[i];
        made = name != NULL;
    }
    if (!made)
        release_schema(out);
    return made;
}
