/* The tile-count kernel: it scores one entry in each lane of a vector, with no branch on the data. */
#pragma once

#include "lists/slice.h"
#include "score/verdict.h"
#include "simd/tables.h"

/* Each character becomes a one-byte code. They are ordered so that an entry's lowest code says what it is. */
enum {
    CODE_DEFER, /* needs trimming, quoting, decoding or full spelling: not for the kernel */
    CODE_INNER, /* cannot be spelled, and needs trimming or guarding if it is at an end: space and hyphen */
    CODE_BAD,   /* cannot be spelled */
    CODE_FIRST_FREE, /* from here: characters that only occur inside longer tiles */
    CODE_FIRST_TILE = TABLE_ROW
};

enum { KERNEL_MOST_LEADS = 4, KERNEL_MOST_PAIRS = 8, KERNEL_SCORED_TILES = 15 };

/* Two codes in a row that are one tile, or that start a longer spelling if `merged` is CODE_DEFER. */
typedef struct {
    uint8_t first;
    uint8_t second;
    uint8_t merged;
} code_pair;

typedef struct {
    text_table ascii;
    /* Two-byte characters: a table of second bytes for each first byte that the alphabet uses. */
    size_t lead_count;
    uint8_t leads[KERNEL_MOST_LEADS];
    byte_table after_lead[KERNEL_MOST_LEADS];
    compress_table compress;
    size_t pair_count;
    code_pair pairs[KERNEL_MOST_PAIRS];

    /* 1 to 16 in every lane; compilers would otherwise make each anew in the loop. */
    LINE_ALIGNED uint8_t ordinals[16][64];
    bool by_column;   /* `tiles` is indexed by a code's low four bits, rather than by all of it */
    twin_table tiles; /* the number in the bag, capped at a kernel's width; the points, capped at 255 */
    byte_table blank_points; /* by the number of blanks */
    uint8_t blanks;
    uint8_t min_length;
    uint8_t max_length;
} kernel_tables;

/* Where the bytes of a stretch of MASK_BITS went when second bytes were dropped. */
typedef struct {
    uint64_t kept;
    uint32_t first;
} code_stretch;

/* One thread's working space, and the result. Zeroed, it is ready. */
typedef struct {
    LINE_ALIGNED verdict verdicts[SLICE_CAPACITY];
    /* The entries whose verdicts are not filled in. Every other entry is plain: it needs no refining, and
     * is its own cell in any CSV file whose delimiter is deferred. */
    uint32_t deferred[SLICE_CAPACITY];
    size_t deferred_count;

    buffer codes;
    buffer stretches;
    LINE_ALIGNED uint32_t start[SLICE_CAPACITY]; /* in `codes`, if characters were packed */
    uint32_t end[SLICE_CAPACITY];
    uint8_t length[SLICE_CAPACITY];
} kernel_space;

typedef struct {
    uint32_t keys[SLICE_ENTRIES];
    bool all_fit;       /* if not, the keys mean nothing */
    bool reaches_floor; /* some score does */
} verdict_keys;

typedef struct {
    /* Returns false if memory ran out. It may overwrite the slice's arrays beyond its count. */
    bool (*score)(const kernel_tables *tables, slice *entries, kernel_space *space);
    /* The number of verdicts with an outcome below `limit`. */
    uint32_t (*count_below)(const verdict *verdicts, size_t count, uint8_t limit);
    void (*make_keys)(const verdict *verdicts, size_t count, unsigned floor, verdict_keys *made);
} kernel;

ISA_DECLARE(kernel, kernel);
