/* Exact counts of checkouts. */
#pragma once

#include "core/base/big.h"
#include "darts/board/rules.h"

/* `total` has BIG_MAX_LIMBS. */
bool darts_count_all(const tilesift_darts *rules, limb *total, const monitor *watcher, tilesift_error *error);
