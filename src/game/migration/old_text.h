/* The text of a lexicon's lists, as releases 1.0 and 1.1 decoded it. */
#pragma once

#include "core/base/monitor.h"
#include "game/migration/old_layouts.h"
#include "tiles/sets/tile_set.h"

typedef struct {
    buffer content;
    uint64_t extension; /* a hash of that of a member's name */
    bool is_sheet;      /* a workbook's first, even if that is hidden, as CSV */
} old_text;

typedef struct {
    const char *path;
    const char *encoding; /* the option; may be NULL */
    bool follows_affixes; /* 1.1 took the encoding of a .dic from its .aff */
    bool has_met_affixes; /* set if that made a difference */
    const monitor *watcher;
} old_text_source;

/* Appends an old_text for the file, or for each member of an archive. */
bool old_texts_read(old_text_source *source, buffer *texts, tilesift_error *error);
void old_texts_free(buffer *texts);

/* The first of five Windows code pages that has all the set's letters, or else the first of all. */
bool old_code_page_choose(old_code_page *page, const tile_set *set, tilesift_error *error);
