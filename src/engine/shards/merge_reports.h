/* The report of a whole run, from the records of its partial reports. */
#pragma once

#include "engine/shards/parts.h"
#include "engine/sort/sorter.h"

/* Of `sorting`, the order and the limit are not used. */
bool merge_reports(part_list *parts, const char *output, const sort_plan *sorting, tilesift_error *error);
