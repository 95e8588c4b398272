// Poses in scripts: {position = {0, 0, 0}, rotation = {axis = {0, 0, 1}, degrees = 90}}.
#pragma once

#include "script/fields.h"

#include <glaise/math.h>

bool read_pose(value given, glaise_pose *pose);

void pose_push(lua_State *lua, glaise_pose pose);
