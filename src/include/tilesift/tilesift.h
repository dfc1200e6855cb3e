/* All of libtilesift. common.h has the rules that hold throughout. */
#ifndef TILESIFT_TILESIFT_H
#define TILESIFT_TILESIFT_H

#include "tilesift/arrow.h"
#include "tilesift/batch.h"
#include "tilesift/darts.h"
#include "tilesift/game.h"
#include "tilesift/score.h"

#endif
