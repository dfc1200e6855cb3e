/* Replaying a GCG record and rescoring each event. */
#pragma once

#include "game/model/rules.h"

/* Appends a CSV row for each event, and adds the wrong ones to *faults. */
bool audit_record(const game_rules *rules, text content, const char *file, buffer *rows, uint64_t *faults,
                  tilesift_error *error);
