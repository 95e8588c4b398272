// Turning what a script returns into a document.
#pragma once

#include <lua.h>

/// Makes the script's `pieces` from every value on the stack. Leaves it NULL if there is no clay.
void pieces_collect(lua_State *lua);
