#include "engine/columns/table.h"

#define ADDRESS(name) &name##_column,
#define NAME(name) #name,

const column *const built_in_columns[] = {COLUMN_TABLE(ADDRESS) NULL};
const char *const column_names[] = {COLUMN_TABLE(NAME) NULL};
