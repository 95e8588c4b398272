#include "script/maths/calls.h"

void maths_types_open(lua_State *lua) {
    binding_open_value(lua, "point", true, POINT_OPERATORS);
    binding_open_value(lua, "rotation", false, ROTATION_OPERATORS);
    binding_open_value(lua, "matrix", false, MATRIX_OPERATORS);
    binding_open_value(lua, "transform", true, TRANSFORM_OPERATORS);
    binding_open_value(lua, "plane", true, NULL);
    binding_open_value(lua, "line", true, NULL);
    binding_open_value(lua, "segment", true, NULL);
}

double number_argument(lua_State *lua, int index, const char *name) {
    double number = 0;
    read_number(argument(lua, index, name), &number);
    return number;
}

glaise_vec3 point_argument(lua_State *lua, int index, const char *name) {
    glaise_vec3 point = {0, 0, 0};
    read_point(argument(lua, index, name), &point);
    return point;
}

glaise_quat rotation_argument(lua_State *lua, int index, const char *name) {
    glaise_quat rotation = glaise_quat_identity();
    read_rotation(argument(lua, index, name), &rotation);
    return rotation;
}

void check_result(lua_State *lua, bool is_finite) {
    if (!is_finite) {
        script_fail(lua, "%s gives a number that is too large", binding_name(lua));
    }
}

int give_number(lua_State *lua, double number) {
    check_result(lua, isfinite(number));
    lua_pushnumber(lua, number);
    return 1;
}

int give_point(lua_State *lua, glaise_vec3 point) {
    check_result(lua, glaise_vec3_is_finite(point));
    point_push(lua, glaise_vec3_add(point, (glaise_vec3){0, 0, 0})); // so that none prints as -0
    return 1;
}

int give_rotation(lua_State *lua, glaise_quat rotation) {
    check_result(lua, isfinite(rotation.x + rotation.y + rotation.z + rotation.w));
    rotation_push(lua, rotation);
    return 1;
}

void put_point(lua_State *lua, const char *name, glaise_vec3 point) {
    point_push(lua, point);
    lua_setfield(lua, -2, name);
}
