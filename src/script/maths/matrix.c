// glaise.matrix, of size 3 or 4.
#include "script/maths/calls.h"

static const char TYPE_NAME[] = "matrix";

void matrix_push(lua_State *lua, int size, glaise_mat4 m) {
    for (int i = 0; i < 16; i++) {
        check_result(lua, isfinite(m.at[i / 4][i % 4]));
    }
    *(script_matrix *)lua_newuserdatauv(lua, sizeof(script_matrix), 0) = (script_matrix){size, m};
    luaL_setmetatable(lua, TYPE_NAME);
}

bool read_matrix(value given, script_matrix *matrix) {
    static const char *const names[] = {"x", "y", "z", "w"};
    if (!given.index) {
        return false;
    }
    const script_matrix *made = luaL_testudata(given.lua, given.index, TYPE_NAME);
    if (made) {
        *matrix = *made;
        return true;
    }
    size_t size = list_length(given, "rows");
    if (size != 3 && size != 4) {
        value_fail(given, "must have 3 or 4 rows, not %zu", size);
    }
    glaise_mat4 rows = glaise_mat4_identity();
    for (size_t row = 0; row < size; row++) {
        read_tuple(list_item(&given, row), names, size, read_number, rows.at[row]);
    }
    *matrix = (script_matrix){(int)size, glaise_mat4_transpose(rows)};
    return true;
}

static script_matrix self(lua_State *lua) {
    script_matrix matrix = {0};
    read_matrix(argument(lua, 1, "matrix"), &matrix);
    return matrix;
}

static int make(lua_State *lua) {
    size_t size = 0;
    if (lua_isnumber(lua, 1) && read_whole(argument(lua, 1, "the size"), 3, 4, &size)) {
        matrix_push(lua, (int)size, glaise_mat4_identity());
        return 1;
    }
    script_matrix a = self(lua);
    matrix_push(lua, a.size, a.m);
    return 1;
}

static int multiply(lua_State *lua) {
    script_matrix a = self(lua);
    const script_matrix *b = luaL_testudata(lua, 2, TYPE_NAME);
    if (!b) {
        return give_point(lua, glaise_mat4_point(a.m, point_argument(lua, 2, "the right side")));
    }
    matrix_push(lua, a.size > b->size ? a.size : b->size, glaise_mat4_multiply(a.m, b->m));
    return 1;
}

static int direction(lua_State *lua) {
    return give_point(lua,
                      glaise_mat4_direction(self(lua).m, point_argument(lua, 2, "the direction")));
}

static int normal(lua_State *lua) {
    return give_point(lua, glaise_mat4_normal(self(lua).m, point_argument(lua, 2, "the normal")));
}

static int transpose(lua_State *lua) {
    script_matrix a = self(lua);
    matrix_push(lua, a.size, glaise_mat4_transpose(a.m));
    return 1;
}

static int determinant(lua_State *lua) {
    return give_number(lua, glaise_mat4_determinant(self(lua).m));
}

static int inverse(lua_State *lua) {
    script_matrix a = self(lua);
    if (!glaise_mat4_inverse(a.m, &a.m)) {
        lua_pushnil(lua);
        lua_pushliteral(lua, "the matrix is singular");
        return 2;
    }
    matrix_push(lua, a.size, a.m);
    return 1;
}

static int is_rotation(lua_State *lua) {
    double tolerance = 1e-9;
    if (!lua_isnil(lua, 2)) {
        read_not_negative(argument(lua, 2, "the tolerance"), &tolerance);
    }
    lua_pushboolean(lua, glaise_mat4_is_rigid(self(lua).m, tolerance));
    return 1;
}

static int orthonormalize(lua_State *lua) {
    script_matrix a = self(lua);
    if (!glaise_mat4_orthonormalize(&a.m)) {
        script_fail(lua, "matrix:orthonormalize cannot mend a matrix that is singular or reflects");
    }
    matrix_push(lua, a.size, a.m);
    return 1;
}

static int to_transform(lua_State *lua) {
    glaise_transform frame;
    if (!glaise_transform_from_mat4(self(lua).m, &frame)) {
        lua_pushnil(lua);
        lua_pushliteral(lua, "the matrix shears, is singular or has perspective");
        return 2;
    }
    transform_push(lua, frame);
    return 1;
}

static int rows(lua_State *lua) {
    script_matrix a = self(lua);
    lua_createtable(lua, a.size, 0);
    for (int row = 0; row < a.size; row++) {
        lua_createtable(lua, a.size, 0);
        for (int column = 0; column < a.size; column++) {
            lua_pushnumber(lua, a.m.at[column][row]);
            lua_rawseti(lua, -2, column + 1);
        }
        lua_rawseti(lua, -2, row + 1);
    }
    return 1;
}

static int describe(lua_State *lua) {
    script_matrix a = self(lua);
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (int i = 0; i < a.size * a.size; i++) {
        const char *before = i == 0 ? "{{" : i % a.size == 0 ? "}, {" : ", ";
        char number[32];
        snprintf(number, sizeof number, "%s%g", before, a.m.at[i % a.size][i / a.size] + 0.0);
        luaL_addstring(&text, number);
    }
    luaL_addstring(&text, "}}");
    luaL_pushresult(&text);
    return 1;
}

const operator_row MATRIX_OPERATORS[] = {
    {"__mul", {"matrix *", multiply, 0}}, {"__tostring", {"matrix", describe, 0}}, {0}};

const binding MATRIX_BINDINGS[] = {
    {"glaise.matrix", make, 1},
    {"matrix:direction", direction, 1},
    {"matrix:normal", normal, 1},
    {"matrix:transpose", transpose, 0},
    {"matrix:determinant", determinant, 0},
    {"matrix:inverse", inverse, 0},
    {"matrix:is_rotation", is_rotation, 1},
    {"matrix:orthonormalize", orthonormalize, 0},
    {"matrix:transform", to_transform, 0},
    {"matrix:rows", rows, 0},
    {0},
};
