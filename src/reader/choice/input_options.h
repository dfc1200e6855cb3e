/* The input options as a whole: gathering them, and storing them. */
#pragma once

#include "core/base/arena.h"
#include "io/json/json.h"
#include "reader/model/reading.h"

/* From the members of a public struct whose names start with `prefix`, which is list_ or nothing. */
#define LIST_OPTIONS_OF(owner, prefix)                                                                       \
    ((list_options){(owner)->prefix##format, (owner)->prefix##field, (owner)->prefix##separator,             \
                    (owner)->prefix##encoding, (owner)->prefix##extract, (owner)->prefix##member,            \
                    (owner)->prefix##sheet, (owner)->prefix##affixes, (owner)->prefix##skip,                 \
                    (owner)->prefix##skip_last, (owner)->prefix##keep_comments})

/* Its name without the dashes in front, or NULL if none is given. */
const char *list_options_first_given(const list_options *self);
/* Fails if one is given. `remedy` names the options that take a LIST. */
bool list_options_refuse_unused(const list_options *self, const char *remedy, tilesift_error *error);
bool list_options_are_utf8(const list_options *self);
/* Replaces each text with a copy in `storage`. */
bool list_options_copy_texts(list_options *self, arena *storage, tilesift_error *error);

/* Each one that is given is a member, named as in the public structs. */
void list_options_put(const list_options *self, const char *prefix, dom_value **object);
/* It borrows from `object`. False if a member has the wrong type. */
bool list_options_get(list_options *self, const char *prefix, const dom_value *object);
