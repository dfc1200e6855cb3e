/* Writing a model's value of every leave that the bag allows, from one tile to one short of a rack. */
#pragma once

#include "game/model/rules.h"
#include "io/codecs/sink.h"

enum { MAX_WRITTEN_LEAVES = 50000000 };

typedef enum { LEAVES_AS_CSV, LEAVES_AS_KLV } leave_format;

/* It stops counting just past MAX_WRITTEN_LEAVES. */
uint64_t leave_file_count(const game_rules *rules);
/* For rules that have 1 to MAX_WRITTEN_LEAVES. */
bool leave_file_write(const game_rules *rules, const leave_model *model, leave_format format, sink *out,
                      const monitor *watcher, tilesift_error *error);
