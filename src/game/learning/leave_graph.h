/* The minimal graph of a bag's sorted leaves, which KLV2 has as the index of its values. */
#pragma once

#include "game/model/leave_model.h"

/* Fills an empty buffer with KWG's nodes, in this machine's byte order, for leaves of 1 to `longest` tiles.
 */
bool leave_graph_build(const tile_set *set, size_t longest, buffer *nodes, tilesift_error *error);
