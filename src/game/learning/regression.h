/* Fitting a model's weights to what racks turned out to be worth. */
#pragma once

#include "core/base/monitor.h"
#include "game/model/leave_model.h"

typedef struct {
    double worth; /* in points */
    tile_kind kinds[MAX_RACK_SIZE];
} rack_sample;

/* Each sample is a sorted rack of `rack_size`. `is_vowel` is by kind. Sets the weights alone. */
bool regression_fit(leave_model *model, const rack_sample *samples, size_t count, size_t rack_size,
                    const bool *is_vowel, const monitor *watcher, tilesift_error *error);
