/* The tile-count kernel: it scores one entry in each lane of a vector, with no branch on the data. */
#pragma once

#include "core/simd/isa.h"
#include "core/simd/tables.h"
#include "tiles/batch/entry_batch.h"

/* Each character becomes a one-byte code. They are ordered so that an entry's lowest code says what it is. */
enum {
    CODE_DEFER, /* needs trimming, quoting, decoding or full spelling: not for the kernel */
    CODE_INNER, /* cannot be spelled, and needs trimming or guarding if it is at an end: space and hyphen */
    CODE_BAD,   /* cannot be spelled */
    CODE_FIRST_FREE, /* from here: characters that only occur inside longer tiles */
    /* By far the commonest character that cannot be spelled. As an entry's lowest code, it shows that nothing
     * else is wrong, so a summary need not search the entry. */
    CODE_APOSTROPHE = TABLE_ROW - 1,
    CODE_FIRST_TILE
};

enum { KERNEL_MAX_LEADS = 4, KERNEL_MAX_GROUPS = 12, KERNEL_SCORED_TILES = 15 };

/* Two or three codes in a row that are one tile, such as CH or L·L. If `tile` is CODE_DEFER, they start a
 * longer spelling. */
typedef struct {
    uint8_t codes[3];
    uint8_t size;
    uint8_t tile;
} letter_group;

/* ß, and its bytes in UTF-8. */
enum { SHARP_S = 0xDF, SHARP_S_LEAD = 0xC3, SHARP_S_SECOND = 0x9F };

typedef struct {
    text_table ascii;
    /* Two-byte characters: a table of second bytes for each first byte that the alphabet uses. */
    size_t lead_count;
    uint8_t leads[KERNEL_MAX_LEADS];
    byte_table after_lead[KERNEL_MAX_LEADS];
    compress_table compress;
    uint8_t sharp_s_code; /* of S, if ß is spelled SS; each of its two bytes then gets this code */
    size_t group_count;
    letter_group groups[KERNEL_MAX_GROUPS]; /* the shorter first */

    /* 1 to 16 in every lane; compilers would otherwise make each anew in the loop. */
    LINE_ALIGNED uint8_t ordinals[16][64];
    uint8_t key_masks[KEY_WIDTH][KEY_WIDTH]; /* by length: 0xFF for each tile, and the tag */
    bool by_column;   /* `tiles` is indexed by a code's low four bits, rather than by all of it */
    twin_table tiles; /* the number in the bag, capped at a kernel's width; the points, capped at 255 */
    byte_table blank_points; /* by the number of blanks */
    text_table key_tiles;    /* from a code to the tile as a key has it */
    uint8_t blanks;
    uint8_t min_length;
    uint8_t max_length;
} kernel_tables;

/* Where the codes of MASK_BITS bytes went when some were squeezed out. */
typedef struct {
    uint64_t kept;
    uint32_t first;
} squeezed_word;

/* One thread's working space. Zeroed, it is ready. */
typedef struct {
    /* The rows whose verdicts and keys are not filled in. Every other row's word is plain. */
    uint32_t deferred[BATCH_CAPACITY];
    size_t deferred_count;

    buffer codes;
    buffer squeezed;
    text_spans spans; /* in `codes`, if some were squeezed out */
    uint8_t length[BATCH_CAPACITY];
} kernel_space;

typedef struct {
    uint32_t bins[BATCH_ENTRIES];
    bool all_fit;       /* if not, the bins mean nothing */
    bool reaches_floor; /* some score does */
} verdict_bins;

typedef struct {
    /* Returns false if memory ran out. It may overwrite the batch's arrays beyond its count. */
    bool (*score)(const kernel_tables *tables, entry_batch *batch, bool with_keys, kernel_space *space);
    /* The number of verdicts with an outcome below `limit`. */
    uint32_t (*count_below)(const verdict *verdicts, size_t count, uint8_t limit);
    void (*find_bins)(const verdict *verdicts, size_t count, unsigned floor, verdict_bins *made);
} kernel;

ISA_DECLARE(kernel, kernel);
