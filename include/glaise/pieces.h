/// Whole pieces: moving, mirroring, joining, cutting, splitting, resampling and hollowing.
///
/// Each change is one undo step, and carries colour, wetness and the freeze mask along. Joining,
/// subtracting, cutting and hollowing leave frozen clay as it is.
#ifndef GLAISE_PIECES_H
#define GLAISE_PIECES_H

#include <glaise/clay.h>
#include <glaise/geometry.h>

/// Scales and turns about a point, and then shifts.
typedef struct glaise_move {
    size_t struct_size;
    glaise_vec3 about;
    double scale;
    glaise_quat rotation;
    glaise_vec3 offset;
} glaise_move;

static inline glaise_move glaise_move_defaults(void) {
    glaise_move move = {sizeof move, {0, 0, 0}, 1, {0, 0, 0, 1}, {0, 0, 0}};
    return move;
}

/// Moves the clay and its pins. A move that takes cells to cells, such as a quarter turn, keeps
/// every bit. Any other resamples the clay and keeps its mass, times the scale cubed.
GLAISE_API glaise_status glaise_clay_move(glaise_clay *clay, const glaise_move *move,
                                          const glaise_monitor *monitor, glaise_error *error);

/// Flips the clay and its pins over a plane, as exactly as a move.
GLAISE_API glaise_status glaise_clay_mirror(glaise_clay *clay, glaise_plane plane,
                                            const glaise_monitor *monitor, glaise_error *error);

/// Replaces what is behind a plane with a mirror image of what is in front of it.
GLAISE_API glaise_status glaise_clay_make_symmetric(glaise_clay *clay, glaise_plane plane,
                                                    const glaise_monitor *monitor,
                                                    glaise_error *error);

/// Changes the cell size, and keeps the shape and its volume. Warns if thin walls are lost.
GLAISE_API glaise_status glaise_clay_resample(glaise_clay *clay, double cell,
                                              const glaise_monitor *monitor, glaise_error *error);

/// Moves and resamples in one go, which is quicker and blurs less.
GLAISE_API glaise_status glaise_clay_move_and_resample(glaise_clay *clay, const glaise_move *move,
                                                       double cell, const glaise_monitor *monitor,
                                                       glaise_error *error);

/// A new piece of the clay that lies within a shape, with the pins that touch it.
GLAISE_API glaise_status glaise_clay_copy_within(const glaise_clay *clay, const glaise_shape *shape,
                                                 const glaise_monitor *monitor, glaise_clay **copy,
                                                 glaise_error *error);

/// Pastes `other` into the clay, with its colours but not its pins. It may have any cell size, may
/// be the clay itself, and is not changed. `move` places it, and may be NULL. `blend` is as for
/// glaise_clay_add.
GLAISE_API glaise_status glaise_clay_join(glaise_clay *clay, const glaise_clay *other,
                                          const glaise_move *move, double blend,
                                          const glaise_monitor *monitor, glaise_error *error);

/// Carves `other` out of the clay. The arguments are as for glaise_clay_join.
GLAISE_API glaise_status glaise_clay_subtract(glaise_clay *clay, const glaise_clay *other,
                                              const glaise_move *move, double blend,
                                              const glaise_monitor *monitor, glaise_error *error);

/// Counts the separate parts, and makes a new piece of each, the largest first, until `capacity`
/// are made. Each keeps its cavities and the pins that touch it. The masses of all the parts add up
/// to the clay's, which is not changed. `parts` may be NULL if `capacity` is 0.
GLAISE_API glaise_status glaise_clay_split(const glaise_clay *clay, const glaise_monitor *monitor,
                                           glaise_clay **parts, size_t capacity, size_t *count,
                                           glaise_error *error);

typedef enum glaise_keep {
    GLAISE_KEEP_BOTH,
    GLAISE_KEEP_FRONT, ///< of a plane
    GLAISE_KEEP_BACK,
    GLAISE_KEEP_LEFT, ///< of a line, seen along the sight. Its ends go straight on without limit
    GLAISE_KEEP_RIGHT,
    GLAISE_KEEP_INSIDE, ///< of a line, closed into a loop
    GLAISE_KEEP_OUTSIDE,
    GLAISE_KEEP_COUNT,
} glaise_keep;

#define GLAISE_MAX_CUT_POINTS 10000

typedef struct glaise_cut_def {
    size_t struct_size;
    glaise_plane plane;        ///< used if there are no points
    const glaise_vec3 *points; ///< a drawn line: the wire passes through it, along the sight
    const double *pressures;   ///< NULL, or one from 0 to 1 for each point. They scale the radius
    size_t point_count;
    /// The way in which the wire goes in. A line needs it. For a plane, zero means downward, or
    /// along -Z if the plane is level.
    glaise_vec3 sight;
    double radius;   ///< of the wire. If both sides stay, it is at least one cell
    double strength; ///< the share of the piece's extent along the sight that is cut; 1 by default
    glaise_keep keep;
} glaise_cut_def;

static inline glaise_cut_def glaise_cut_defaults(void) {
    glaise_cut_def def = {sizeof def, {{0, 0, 0}, {0, 1, 0}}, NULL, NULL, 0, {0, 0, 0}, 0,
                          1,          GLAISE_KEEP_BOTH};
    return def;
}

/// Cuts with a wire, which removes the clay that it passes through, and leaves no crumbs.
GLAISE_API glaise_status glaise_clay_cut(glaise_clay *clay, const glaise_cut_def *def,
                                         const glaise_monitor *monitor, glaise_error *error);

#define GLAISE_MAX_DRAINS 1000

typedef struct glaise_hollow_def {
    size_t struct_size;
    double wall;         ///< 2 mm by default, and at least two cells
    double drain_radius; ///< 0, the default, drills no holes. Otherwise at least one cell
    /// A hole goes through the wall nearest to each. With none, one goes through the bottom of each
    /// cavity.
    const glaise_vec3 *drains;
    size_t drain_count;
} glaise_hollow_def;

static inline glaise_hollow_def glaise_hollow_defaults(void) {
    glaise_hollow_def def = {sizeof def, 2, 0, NULL, 0};
    return def;
}

/// Removes the clay deeper than the wall. Limbs too thin for a useful cavity stay solid, with a
/// warning if that is all there is. `def` may be NULL for the defaults.
GLAISE_API glaise_status glaise_clay_hollow(glaise_clay *clay, const glaise_hollow_def *def,
                                            const glaise_monitor *monitor, glaise_error *error);

#endif
