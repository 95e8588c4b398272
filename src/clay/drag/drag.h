// A drag: the large-scale layer, which grab and push share.
//
// While a lattice is laid, the clay's grid is the snapshot that the lattice deforms, and a display
// shows it through the warp. The grid is resampled only when the drag is committed: at its end, and
// when the lattice is too strained or has run into something. Then a new one is laid.
#pragma once

#include "clay/clay.h"
#include "clay/drag/neck.h"
#include "clay/drag/solver.h"
#include "clay/drag/warp.h"

typedef struct drag {
    glaise_clay *clay;
    grid first; ///< the clay when the drag began
    size_t count;
    int chunk_budget; ///< how fine a lattice to lay
    hold *holds;      ///< the caller fills these in before laying. One with no radius holds nothing
    rigid_motion *hands;
    bool laid, moving;
    lattice lattice;
    grip_list grips;
    body body;
    solver solver;
    warp warp;
    neck neck;
    chunk_walk walk;
} drag;

/// Release it even on failure. False if memory ran out.
bool drag_create(drag *d, glaise_clay *clay, size_t tool_count);

void drag_release(drag *d);

/// Lays a lattice over what the holds can reach. Unless they grip, they only set that reach.
glaise_status drag_lay(drag *d, bool gripping, glaise_error *error);

/// The solver's iterations for a step in which a tool moved so many cells: a fixed amount of work.
int drag_effort(const drag *d, double travel);

/// Brings the warp up to date with the body.
void drag_show(drag *d);

/// The largest strain_of in the lattice.
double drag_strain(const drag *d);

/// Whether moving clay has run into other clay. Committing then welds them.
glaise_status drag_has_collided(const drag *d, bool *collided, glaise_error *error);

/// Whether clay pressed up from the snapshot is nearing the edge of what the warp covers.
bool drag_is_outgrown(const drag *d);

/// Resamples the clay and takes up the lattice. On failure both stay as they are.
glaise_status drag_commit(drag *d, const glaise_monitor *monitor, glaise_error *error);

/// Where a point of a chunk, or near it, now is. `derivative` may be NULL.
glaise_vec3 drag_carry(const drag *d, int chunk_index, glaise_vec3 point, mat3 *derivative);
