// Making clay, adding and carving, and undo.
#include "script/clay_type.h"
#include "script/shape_type.h"
#include "script/values.h"

static int make_clay(lua_State *lua) {
    script_state *script = script_of(lua);
    glaise_clay_def def = glaise_clay_defaults();
    fields table = fields_open(argument(lua, 1, NULL));
    read_positive(optional(&table, "cell"), &def.cell);
    read_bytes(optional(&table, "history"), &def.history_limit);
    fields_close(&table);
    glaise_clay **clay = clay_push(lua);
    CALL_LIBRARY(lua, glaise_clay_create(script->context, &def, clay, &script->error));
    return 1;
}

static int copy(lua_State *lua) {
    glaise_clay **made = clay_push(lua);
    CALL_LIBRARY(lua, glaise_clay_copy(clay_at(lua, 1), made, &script_of(lua)->error));
    return 1;
}

typedef glaise_status shape_edit(glaise_clay *clay, const glaise_shape *shape, double blend,
                                 const glaise_monitor *monitor, glaise_error *error);

static int edit_with_shape(lua_State *lua, shape_edit *edit) {
    script_state *script = script_of(lua);
    script_shape given = {0};
    read_shape(argument(lua, 2, "its first argument"), &given);
    fields table = fields_open(argument(lua, 3, NULL));
    read_not_negative(optional(&table, "blend"), &given.blend);
    fields_close(&table);
    CALL_LIBRARY(
        lua, edit(clay_at(lua, 1), &given.shape, given.blend, &script->monitor, &script->error));
    lua_settop(lua, 1);
    return 1;
}

static int add(lua_State *lua) {
    return edit_with_shape(lua, glaise_clay_add);
}

static int carve(lua_State *lua) {
    return edit_with_shape(lua, glaise_clay_carve);
}

static int undo(lua_State *lua) {
    lua_pushboolean(lua, glaise_clay_undo(clay_at(lua, 1)));
    return 1;
}

static int redo(lua_State *lua) {
    lua_pushboolean(lua, glaise_clay_redo(clay_at(lua, 1)));
    return 1;
}

const binding CLAY_BINDINGS[] = {
    {"glaise.clay", make_clay, 1},
    {"clay:copy", copy, 0},
    {"clay:add", add, 2},
    {"clay:carve", carve, 2},
    {"clay:undo", undo, 0},
    {"clay:redo", redo, 0},
    {0},
};
