#include "script/pose_type.h"

#include "script/point_type.h"
#include "script/values.h"

bool read_pose(value given, glaise_pose *pose) {
    if (!given.index) {
        return false;
    }
    *pose = glaise_pose_identity();
    fields table = fields_open(given);
    read_point(optional(&table, "position"), &pose->position);
    read_rotation(optional(&table, "rotation"), &pose->rotation);
    fields_close(&table);
    return true;
}

void pose_push(lua_State *lua, glaise_pose pose) {
    glaise_vec3 turn = glaise_quat_to_rotation_vector(pose.rotation);
    double angle = glaise_vec3_norm(turn);
    lua_newtable(lua);
    point_push(lua, pose.position);
    lua_setfield(lua, -2, "position");
    lua_newtable(lua);
    point_push(lua, angle > 0 ? glaise_vec3_normalize(turn) : glaise_vec3_make(0, 1, 0));
    lua_setfield(lua, -2, "axis");
    lua_pushnumber(lua, angle / GLAISE_PI * 180);
    lua_setfield(lua, -2, "degrees");
    lua_setfield(lua, -2, "rotation");
}
