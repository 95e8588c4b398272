#include "script/object_type.h"

#include <string.h>

void *object_push(lua_State *lua, const object_type *type, size_t size) {
    void *object = memset(lua_newuserdatauv(lua, size, 1), 0, size);
    luaL_setmetatable(lua, type->name);
    return object;
}

void *object_owned(value given, const object_type *type) {
    void **slot = object_read(given, type);
    if (!slot || !*slot) {
        value_fail(given, "has been collected as garbage");
    }
    return *slot;
}

void *object_test(value given, const object_type *type) {
    return given.index ? luaL_testudata(given.lua, given.index, type->name) : NULL;
}

void *object_read(value given, const object_type *type) {
    void *object = object_test(given, type);
    if (given.index && !object) {
        value_refuse(given, lua_pushfstring(given.lua, "what glaise.%s returns", type->name));
    }
    return object;
}
