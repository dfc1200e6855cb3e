/* A summary as JSON, the form in which it is stored. */
#pragma once

#include "io/json.h"
#include "report/summary.h"

enum { SUMMARY_FORMAT = 1 };

void summary_write_json(const summary *self, buffer *out);
