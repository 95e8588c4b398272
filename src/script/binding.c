#include "script/binding.h"

#include "script/clay_type.h"
#include "script/keys.h"
#include "script/point_type.h"
#include "script/suggest.h"

#include <string.h>

static const binding *const LISTS[] = {
    CLAY_BINDINGS, SHAPE_BINDINGS,  STROKE_BINDINGS, SYMMETRY_BINDINGS, PIN_BINDINGS,
    GRAB_BINDINGS, COLOUR_BINDINGS, PIECE_BINDINGS,  QUERY_BINDINGS,    FILE_BINDINGS};

static const binding *running(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

const char *binding_name(lua_State *lua) {
    const char *name = running(lua)->name;
    return name + (name[0] == '=');
}

static int dispatch(lua_State *lua) {
    script_poll(lua);
    const binding *row = running(lua);
    bool is_method = strncmp(row->name, "glaise.", strlen("glaise.")) != 0;
    if (is_method && !clay_at(lua, 1)) {
        script_fail(lua, "%s needs a clay: write it with a colon, not a dot", row->name);
    }
    while (lua_gettop(lua) > 0 && lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
    }
    int count = lua_gettop(lua) - is_method;
    if (count > row->most_arguments) {
        script_fail(lua, "%s takes %d argument%s, not %d%s", row->name, row->most_arguments,
                    row->most_arguments == 1 ? "" : "s", count,
                    row->most_arguments ? ": named fields and points go in braces" : "");
    }
    lua_settop(lua, is_method + row->most_arguments);
    return row->call(lua);
}

// Gives a member of the table in the first upvalue. The second is how its members' names start.
static int find_member(lua_State *lua) {
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
        return 1;
    }
    const char *wrong = luaL_tolstring(lua, 2, NULL);
    lua_Integer count = keys_push_sorted(lua, lua_upvalueindex(1));
    const char **names = lua_newuserdatauv(lua, (size_t)count * sizeof *names, 0);
    size_t named = 0;
    for (lua_Integer i = 1; i <= count; i++) {
        if (lua_rawgeti(lua, -2, i) == LUA_TSTRING) {
            names[named++] = lua_tostring(lua, -1);
        }
        lua_pop(lua, 1);
    }
    script_fail(lua, "there is no %s%s: %s", lua_tostring(lua, lua_upvalueindex(2)), wrong,
                suggest(wrong, names, named).text);
}

// Pushes a table of the bindings whose names start with `prefix`, and then its __index.
static void push_members(lua_State *lua, const char *prefix) {
    lua_newtable(lua);
    for (size_t i = 0; i < sizeof LISTS / sizeof *LISTS; i++) {
        for (const binding *row = LISTS[i]; row->name; row++) {
            if (strncmp(row->name, prefix, strlen(prefix)) == 0) {
                lua_pushlightuserdata(lua, (void *)row);
                lua_pushcclosure(lua, dispatch, 1);
                lua_setfield(lua, -2, row->name + strlen(prefix));
            }
        }
    }
    lua_pushvalue(lua, -1);
    lua_pushstring(lua, prefix + (prefix[0] == '='));
    lua_pushcclosure(lua, find_member, 2);
}

// A clay's __index. The upvalues are the getters, and the function that finds a method.
static int index_clay(lua_State *lua) {
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) {
        lua_pushvalue(lua, lua_upvalueindex(2));
    }
    bool is_method = lua_gettop(lua) == 4;
    lua_pushvalue(lua, 1);
    if (is_method) {
        lua_pushvalue(lua, 2);
    }
    lua_call(lua, 1 + is_method, 1);
    return 1;
}

// A clay's __newindex. The upvalue finds a setter.
static int assign_to_clay(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, 2);
    lua_call(lua, 2, 1);
    lua_replace(lua, 2);
    lua_pushvalue(lua, 1);
    lua_copy(lua, 2, 1);
    lua_replace(lua, 2);
    lua_call(lua, 2, 0);
    return 0;
}

static int open_glaise(lua_State *lua) {
    push_members(lua, "glaise.");
    lua_newtable(lua);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pushstring(lua, glaise_version());
    lua_setfield(lua, -2, "version");
    return 1;
}

void bindings_open(lua_State *lua) {
    point_type_open(lua);
    push_members(lua, "clay.");
    lua_pop(lua, 1);
    push_members(lua, "clay:");
    lua_remove(lua, -2);
    lua_pushcclosure(lua, index_clay, 2);
    push_members(lua, "=clay.");
    lua_remove(lua, -2);
    lua_pushcclosure(lua, assign_to_clay, 1);
    clay_type_open(lua);
    luaL_requiref(lua, "glaise", open_glaise, true);
    lua_pop(lua, 1);
}
