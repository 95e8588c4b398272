#include "script/point_type.h"

#include "script/state.h"
#include "script/suggest.h"

const char *const AXIS_NAMES[3] = {"x", "y", "z"};

static const char TYPE_NAME[] = "point";

// Turns the key "x", "y" or "z" into 1, 2 or 3, so that each number is held once.
static void number_the_key(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    size_t axis =
        lua_type(lua, 2) == LUA_TSTRING ? find_name(lua_tostring(lua, 2), AXIS_NAMES, 3) : 3;
    if (axis < 3) {
        lua_pushinteger(lua, (lua_Integer)axis + 1);
        lua_replace(lua, 2);
    }
}

static int get(lua_State *lua) {
    lua_settop(lua, 2);
    number_the_key(lua);
    lua_rawget(lua, 1);
    return 1;
}

static int set(lua_State *lua) {
    lua_settop(lua, 3);
    number_the_key(lua);
    lua_rawset(lua, 1);
    return 0;
}

static int describe(lua_State *lua) {
    lua_settop(lua, 1);
    for (int axis = 1; axis <= 3; axis++) {
        lua_geti(lua, 1, axis);
    }
    char text[64];
    snprintf(text, sizeof text, "{%g, %g, %g}", lua_tonumber(lua, 2), lua_tonumber(lua, 3),
             lua_tonumber(lua, 4));
    lua_pushstring(lua, text);
    return 1;
}

void point_type_open(lua_State *lua) {
    static const luaL_Reg events[] = {
        {"__index", get}, {"__newindex", set}, {"__tostring", describe}, {0}};
    luaL_newmetatable(lua, TYPE_NAME);
    luaL_setfuncs(lua, events, 0);
    lua_pop(lua, 1);
}

void point_push(lua_State *lua, glaise_vec3 point) {
    const double numbers[3] = {point.x, point.y, point.z};
    lua_createtable(lua, 3, 0);
    for (int axis = 0; axis < 3; axis++) {
        lua_pushnumber(lua, numbers[axis]);
        lua_rawseti(lua, -2, axis + 1);
    }
    luaL_setmetatable(lua, TYPE_NAME);
}
