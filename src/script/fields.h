// Reading what a script passes to a binding, with errors that name the place and the remedy.
//
//     fields table = fields_open(argument(lua, 1, NULL));
//     read_point(optional(&table, "center"), &center);
//     read_positive(required(&table, "radius"), &radius);
//     fields_close(&table);
//
// Each name is written once: the table remembers what it was asked for, and fields_close refuses
// the rest. A missing field is reported there too, since a misspelling is its likelier cause. So
// act on the values only after fields_close. The read_* functions are in values.h.
#pragma once

#include "script/binding.h"

/// An argument, a field or an item of a list. It stays on the stack until the binding returns.
typedef struct value {
    lua_State *lua;
    int index;                  ///< 0 if it was left out
    const struct value *parent; ///< the table that holds it, if any
    const char *name;           ///< NULL for an item, and for a table of arguments
    lua_Integer position;       ///< an item's, from 1
} value;

/// An argument that must be given. With no name, it is a table of fields that may be left out.
value argument(lua_State *lua, int index, const char *name);

enum { MOST_FIELDS = 24 };

typedef struct fields {
    value table;
    const char *names[MOST_FIELDS];
    size_t count;
    const char *missing;
} fields;

/// A table that was left out reads as an empty one.
fields fields_open(value table);
value optional(fields *table, const char *name);
value required(fields *table, const char *name);
void fields_close(const fields *table);

/// The length of a list of `things`. Refuses an empty list, a gap and a named field.
size_t list_length(value list, const char *things);

/// Counts from 0. In a long loop, pop each item once it is read.
value list_item(const value *list, size_t index);

/// Raises "clay:stroke: tools[2].radius " and then the text.
PRINTF_LIKE(2) _Noreturn void value_fail(value culprit, const char *format, ...);

/// Raises "... must be `wanted`, not" and what it is.
_Noreturn void value_refuse(value culprit, const char *wanted);
