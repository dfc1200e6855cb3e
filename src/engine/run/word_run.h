/* A report on words in memory: a row for each, in order. */
#pragma once

#include "io/arrow/string_arrays.h"

typedef struct {
    const tilesift_scorer *scorer;
    string_arrays *words;
    /* Only the columns, `against` and how to read it, and the report and its form count. */
    const tilesift_batch_options *options;
    const tilesift_run_options *run;
} word_request;

/* As tilesift_stream_words. The stream shares the words. */
bool word_run_stream(const word_request *request, struct ArrowArrayStream *stream, tilesift_error *error);
/* Writes the same rows to the options' report. */
bool word_run_write(const word_request *request, tilesift_error *error);
