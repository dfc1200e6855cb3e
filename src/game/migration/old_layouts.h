/* The ways in which releases 1.0 and 1.1 split a list into entries. They guessed which one; that is not kept.
 */
#pragma once

#include "core/base/buffer.h"

enum { OLD_HEAD_SIZE = 64 << 10 }; /* what they guessed from */

/* What each byte from 0x80 up stood for, in an entry that was not UTF-8. */
typedef struct {
    char upper_half[128][4];
} old_code_page;

typedef enum {
    OLD_LINES,
    OLD_QUOTED_LINES,
    OLD_STEMS,
    OLD_SPACED,
    OLD_PHRASES,
    OLD_TABLE,
    OLD_TABLE_WITH_BARE_QUOTES,
    OLD_COMMA_LINE,
    /* No line above the entries of these was ever taken for one. */
    OLD_JSON_ITEMS,
    OLD_JSON_INNER_ARRAY,
    OLD_JSON_KEYS,
    OLD_LITERALS
} old_kind;

typedef struct {
    old_kind kind;
    char separator;
    bool is_fenced;
    size_t field;    /* from 0 */
    uint64_t header; /* the hash of a row that is dropped wherever it comes, or 0 */
} old_layout;

typedef struct {
    text content;
    const old_code_page *fallback; /* may be NULL */
    const char *format;            /* these two are the options, and may be NULL */
    const char *field;
} old_list;

/* Zeroed, it is empty. */
typedef struct {
    buffer bytes;  /* each entry and a line end, as a lexicon's checksum takes them */
    buffer sizes;  /* size_t, of each entry */
    buffer starts; /* size_t, rising: 0, and the places in `bytes` after what may be a title or a header */
} old_entries;

/* Appends each old_layout that the list may have had, the commonest first. */
void old_layouts_propose(const old_list *list, buffer *layouts);
bool old_layout_split(const old_layout *layout, const old_list *list, old_entries *entries,
                      tilesift_error *error);
void old_entries_free(old_entries *self);
