/* Arrow arrays and schemas of any shape whose memory is ours. Each is freed by its own `release`. */
#pragma once

#include "core/base/buffer.h"
#include "tilesift/arrow.h"

enum { MAX_OWNED_BUFFERS = 4 };

/* Starts an array whose children, or dictionary, are zeroed for the caller to fill. Returns its empty
 * buffers, or NULL if memory ran out. */
buffer *owned_array_start(struct ArrowArray *out, size_t buffer_count, size_t child_count,
                          bool has_dictionary);
/* Once the buffers and `null_count` are filled. Returns false if memory ran out. */
bool owned_array_finish(struct ArrowArray *self);

/* After a failure of these two, which means that memory ran out, `out` must be released if it can be. The
 * first copies no buffer. */
bool owned_array_share(const struct ArrowArray *self, struct ArrowArray *out);
bool schema_copy(const struct ArrowSchema *schema, const char *name, size_t tag, struct ArrowSchema *out);
/* Whether schema_copy made it, and with what tag. */
bool schema_is_copy(const struct ArrowSchema *schema, size_t *tag);
