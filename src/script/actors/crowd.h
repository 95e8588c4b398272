// What the bindings of particles and of actors share.
#pragma once

#include "script/object_type.h"

#include <glaise/actors.h>

extern const object_type PARTICLES_TYPE, ACTORS_TYPE;

/// The seed and capacity fields, which may be left out.
void read_crowd(fields *table, size_t most, uint64_t *seed, size_t *capacity);

/// Reads a list, which may be empty. Its colliders last until the binding returns.
size_t read_obstacles(value list, glaise_obstacle obstacles[GLAISE_MAX_OBSTACLES]);

/// The arguments of a step method: its seconds, and how many such steps.
size_t read_steps(lua_State *lua, double *seconds);

/// The argument of a get method, counted from 0.
size_t read_member(lua_State *lua, size_t count);

/// Pushes a table with these two fields.
void push_member(lua_State *lua, glaise_vec3 position, glaise_vec3 velocity);
