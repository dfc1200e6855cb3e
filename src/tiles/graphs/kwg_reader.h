/* The words of a KWG file, in order. A small graph can hold very many, so they are made as they are asked
 * for. */
#pragma once

#include "core/base/buffer.h"
#include "tiles/graphs/kwg.h"
#include "tiles/sets/speller.h"

/* The last list may start at the highest index. */
enum { KWG_MAX_BYTES = sizeof(uint32_t) * (KWG_MAX_NODES + UINT8_MAX) };

typedef struct kwg_reader kwg_reader;

/* Checks the whole graph, and refuses one of over a billion words. It borrows `file` and `tiles`. The caller
 * frees *opened, also after a failure. Errors have no place. */
bool kwg_reader_open(text file, const speller *tiles, kwg_reader **opened, tilesift_error *error);
void kwg_reader_free(kwg_reader *self);

/* Which tiles the graph's numbers are taken for, since the file does not say. */
void kwg_reader_describe(const kwg_reader *self, char *note, size_t capacity);

/* The next word, which lasts until the next call; empty after the last. It fails at a word whose text would
 * be spelled with other tiles, as C and H would become CH. */
bool kwg_reader_next(kwg_reader *self, text *word, tilesift_error *error);
