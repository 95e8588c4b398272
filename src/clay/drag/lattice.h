// The lattice: chunks joined through shared nodes, for the solver, and through shared control
// points, for the smooth map. Chunks share them only where their clay is connected (the virtual
// node method of Molino, Bao and Fedkiw, 2004).
#pragma once

#include "clay/drag/chunks.h"

typedef struct lattice_cell {
    int nodes[8];         ///< at the cube's corners
    int controls[AROUND]; ///< at the centres of the cubes around, its own too
    double per_reach;     ///< 1 over the distance that influence carries here
    double remoteness;    ///< from the nearest tool through the clay, in reaches
    bool live;            ///< near enough to move
    double weakness;      ///< the share of its stiffness that a neck has lost
} lattice_cell;

typedef struct lattice_control {
    int3 cube;
    int chunk; ///< one that lies in its cube, or NO_CHUNK if it lies beside the clay
} lattice_control;

typedef struct lattice {
    chunk_set cut;
    const grid *first;   ///< the clay when the drag began, which is what the pins hold
    lattice_cell *cells; ///< one for each chunk
    int cell_count;
    lattice_control *controls;
    int control_count;
    glaise_vec3 *rest; ///< each node's place
    int node_count;
    int free_count; ///< the nodes that may move come first
} lattice;

/// Makes the cells and the controls from `cut`. False if memory ran out.
bool lattice_join(lattice *l);

/// Makes the nodes, once the cells know whether they are live. False if memory ran out.
bool lattice_place_nodes(lattice *l);

void lattice_release(lattice *l);

/// The chunk that is joined to this one in a cube around it, or NO_CHUNK.
static inline int lattice_neighbour(const lattice *l, int chunk_index, int around) {
    return l->controls[l->cells[chunk_index].controls[around]].chunk;
}

/// Spreads `remoteness` from the cells that have one, up to `limit`.
void lattice_spread_remoteness(lattice *l, double limit);

/// Visits chunks outward from one, through the clay, as far as the caller lets it spread.
typedef struct chunk_walk {
    int *queue;
    bool *seen;
    int count, next;
} chunk_walk;

/// Release it even on failure. False if memory ran out.
bool chunk_walk_create(chunk_walk *walk, const lattice *l);

void chunk_walk_release(chunk_walk *walk);

void chunk_walk_start(chunk_walk *walk, int first);

/// NO_CHUNK after the last.
static inline int chunk_walk_next(chunk_walk *walk) {
    return walk->next < walk->count ? walk->queue[walk->next++] : NO_CHUNK;
}

/// Lets the walk go on to the chunks that are joined to this one.
void chunk_walk_spread(chunk_walk *walk, const lattice *l, int from);
