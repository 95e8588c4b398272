// Types whose objects are userdata with methods. The bindings "curve:point" and "curve:length"
// belong to the type "curve", which is listed in binding.c.
#pragma once

#include "script/fields.h"

typedef struct object_type {
    const char *name;      ///< at most 15 letters
    lua_CFunction collect; ///< frees what an object owns, and may be called twice; or NULL
} object_type;

/// Pushes an object of `size` bytes, all zero. It has one user value, to keep something alive.
void *object_push(lua_State *lua, const object_type *type, size_t size);

/// For a type whose object starts with a pointer to what it owns: that pointer. Refuses another
/// type, and an object that a finalizer has brought back.
void *object_owned(value given, const object_type *type);

/// NULL if the value was left out or is of another type.
void *object_test(value given, const object_type *type);

/// NULL if the value was left out. Refuses another type.
void *object_read(value given, const object_type *type);
