// The functions that scripts call. Each is one row of a list in a bind_*.c file.
#pragma once

#include "script/state.h"

typedef struct binding {
    /// As a script writes it: "glaise.sphere", "clay:add", or the property "clay.fluidity". The row
    /// that sets a property is named "=clay.fluidity", and gets the value as its argument.
    const char *name;
    lua_CFunction call;
    int most_arguments; ///< not counting the clay before a colon
} binding;

/// Each list ends with an empty row, and is named in binding.c.
extern const binding CLAY_BINDINGS[];
extern const binding SHAPE_BINDINGS[];
extern const binding STROKE_BINDINGS[];
extern const binding SYMMETRY_BINDINGS[];
extern const binding GRAB_BINDINGS[];
extern const binding PIN_BINDINGS[];
extern const binding COLOUR_BINDINGS[];
extern const binding PIECE_BINDINGS[];
extern const binding QUERY_BINDINGS[];
extern const binding FILE_BINDINGS[];
extern const binding HAND_BINDINGS[];
extern const binding LIVE_HANDS_BINDINGS[];
extern const binding REPLAY_BINDINGS[];
extern const binding JOINT_BINDINGS[];

/// Makes the `glaise` table and the types.
void bindings_open(lua_State *lua);

/// The name of the binding that is running.
const char *binding_name(lua_State *lua);
