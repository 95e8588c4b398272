// Short ways to take arguments and give results, for bindings of a line or two.
#pragma once

#include "script/maths/types.h"

double number_argument(lua_State *lua, int index, const char *name);
glaise_vec3 point_argument(lua_State *lua, int index, const char *name);
glaise_quat rotation_argument(lua_State *lua, int index, const char *name);

/// Each pushes a result and returns 1. They refuse one that has overflowed.
int give_number(lua_State *lua, double number);
int give_point(lua_State *lua, glaise_vec3 point);
int give_rotation(lua_State *lua, glaise_quat rotation);

/// Stops the script if a result is not finite.
void check_result(lua_State *lua, bool is_finite);

/// Sets a field of the table on top of the stack.
void put_point(lua_State *lua, const char *name, glaise_vec3 point);
