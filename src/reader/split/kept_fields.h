/* Which fields of the input a run takes, and where each file has them. */
#pragma once

#include "core/base/arena.h"
#include "core/base/monitor.h"
#include "reader/model/layout.h"

/* What makes the name of a field differ from that of a column. */
#define FIELD_PREFIX "input_"

/* The same for a field of --join. */
#define JOINED_PREFIX "joined_"

/* The start of a warning. It takes an option and a name. */
#define HIDDEN_FIELD "warning: %s %s means tilesift's own column; write "

typedef struct {
    const char *heading; /* the first file's, or field_N */
    size_t number;       /* from 0, in the first file */
    enum { FIND_BY_NUMBER, FIND_BY_HEADING, FIND_BY_EITHER, FIND_IF_THERE } search;
    enum { FOR_KEEP, FOR_OPTION, FOR_WEIGHT } purpose;
    size_t place;          /* of its name in --keep, from 1; 0 for one of `all` */
    bool is_text;          /* the format says so */
    bool is_unread;        /* nothing looks at its cells in a batch, so a format need not fill them */
    bool has_grouped_text; /* as in list_headings */
} kept_field;

/* Zeroed but for the first members, it is ready. The first file that is read fills in the rest. */
typedef struct kept_fields {
    const char *typed;  /* --keep; may be NULL */
    const char *weight; /* --weight; may be NULL */
    const monitor *monitor;
    bool is_joined;   /* they are those of a list of --join */
    const char *path; /* of that list */
    buffer named;  /* text: what other options may mean as fields. Those that the first file has are taken */
    buffer joined; /* text: the headings of the lists of --join, which the first two may name instead */
    const struct kept_fields *joined_lists; /* the fields of each of those */
    size_t join_count;

    bool is_known;
    bool keeps_all;
    bool has_semicolons;  /* between the fields of the first file */
    bool has_own_numbers; /* that file is JSON or a workbook */
    size_t count;
    size_t shown_count; /* those of --keep, which come first */
    kept_field *items;
    buffer all_headings; /* const char *: of every field of the first file */
    arena headings;
} kept_fields;

void kept_fields_free(kept_fields *self);

/* Fills the layout's `kept`. Fails if the list lacks a field that was named, or has one that `all` lacks. */
bool kept_fields_locate(kept_fields *self, const list_headings *headings, const char *list,
                        list_layout *layout, tilesift_error *error);

/* Whether `name` is `field_N` or, unless `bare` is false, N. Gives the number from 0. */
bool field_name_is_number(text name, bool bare, size_t *number);
/* `name` without FIELD_PREFIX; empty if it does not start so. */
text field_name_unprefixed(text name);
