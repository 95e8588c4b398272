// How tools, pins and the freeze mask hold the lattice: stiff springs at sample points in the clay,
// summed for each chunk. The samples lie where the clay is, so the hold does not snap to the nodes.
#pragma once

#include "clay/drag/lattice.h"
#include "clay/shapes/solid.h"
#include "clay/state.h"

enum { GRIP_STILL = -1 };

typedef struct grip {
    int chunk;
    int hand;             ///< the tool's index, or GRIP_STILL
    double springs[8][8]; ///< between the chunk's nodes
} grip;

typedef ARRAY(grip) grip_list;

/// A tool that holds clay. Lengths are in cells.
typedef struct hold {
    solid shape;
    double radius;
    glaise_vec3
        seed;  ///< it holds the clay that is connected, within it, to the cell nearest to this
    int chunk; ///< of that cell, which becomes the seed; NO_CHUNK if it holds nothing
} hold;

/// These return false if memory ran out.
bool grips_add_tool(grip_list *grips, const lattice *l, const clay_state *state, hold *tool,
                    int hand);
bool grips_add_still(grip_list *grips, const lattice *l, const clay_state *state);

/// From a point to the nearest pin, in cells; negative inside one.
double pins_distance(const clay_state *state, glaise_vec3 point);

/// How much of a point is free of the pins: 0 inside one, rising to 1 at `width` cells outside.
double pin_freedom_at(double distance, double width);

/// The same for clay that the drag itself brought into a pin, which would be shredded if the pin
/// took it from the hand. From a cell's value when the drag began, and now.
double arrival_freedom(int32_t first, int32_t now);
