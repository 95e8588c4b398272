// Laying a lattice over the clay that some tools can reach.
#pragma once

#include "clay/drag/grips.h"

/// Displacement tapers to exactly zero at this many reaches from a tool, through the clay.
#define REACHES_TO_REST 3.0

/// The fluidity at a point given in cells: the piece's, and what was painted there.
double local_fluidity(const clay_state *state, double fluidity, glaise_vec3 point);

/// Fills in a lattice and the grips of the tools, each of which learns what it holds. Release both
/// even on failure. It aims for `budget` chunks. False if memory ran out.
bool plan_lattice(lattice *l, grip_list *grips, const clay_state *state, const grid *first,
                  double fluidity, hold *tools, size_t count, int budget);

/// A lattice over all the clay, every cell of it live. Release it even on failure. False if memory
/// ran out.
bool plan_whole_lattice(lattice *l, const grid *g, int budget);

/// The remoteness from which a cell is no longer live.
double plan_live_limit(const lattice *l, const lattice_cell *cell);
