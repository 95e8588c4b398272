/// Curves through or near points, and their arc length.
///
/// A curve is a chain of cubic segments. Its parameter `u` runs from 0 to 1, with an equal share
/// for each segment. A `u` or a distance beyond the ends is held at the end of an open curve, and
/// goes round a closed one; NaN counts as 0. A curve never changes, so threads may share it.
#ifndef GLAISE_CURVES_H
#define GLAISE_CURVES_H

#include <glaise/math.h>

#define GLAISE_MAX_CURVE_POINTS 100000
#define GLAISE_MAX_CURVE_CHORDS 4096

typedef enum glaise_curve_kind {
    GLAISE_CURVE_CATMULL_ROM, ///< through each point, with continuous velocity
    GLAISE_CURVE_HERMITE,     ///< the same, with the caller's tangents
    GLAISE_CURVE_TCB,         ///< through each point; a `continuity` other than 0 makes a corner
    /// Through every third point, with two handles between: 3n + 1 points, or 3n if closed. The
    /// velocity is continuous at a point that lies midway between its handles.
    GLAISE_CURVE_BEZIER,
    /// Near each point, with continuous acceleration. An open one reaches its first and last point.
    GLAISE_CURVE_B_SPLINE,
    GLAISE_CURVE_POLYLINE, ///< straight from point to point
    GLAISE_CURVE_KIND_COUNT,
} glaise_curve_kind;

/// Kochanek and Bartels's settings, each from -1 to 1. All at 0 give Catmull-Rom.
typedef struct glaise_tcb {
    double tension, continuity, bias;
} glaise_tcb;

typedef struct glaise_curve_def {
    size_t struct_size;
    glaise_curve_kind kind;
    const glaise_vec3 *points; ///< one or more, within 1e100 of the origin. They may repeat
    size_t count;
    bool closed;                 ///< the last point leads back to the first: do not repeat it
    const glaise_vec3 *tangents; ///< for Hermite: one for each point, in millimetres per segment
    const glaise_tcb *tcb;       ///< for TCB: one for each point
    /// For Catmull-Rom: no loop or cusp forms within a segment, however unevenly the points lie.
    /// The direction stays continuous, but not the speed with `u`.
    bool centripetal;
    size_t chords;           ///< of each segment, in the table of lengths; 32 by default
    glaise_context *context; ///< whose memory limit the curve counts against, or NULL
} glaise_curve_def;

static inline glaise_curve_def glaise_curve_defaults(void) {
    glaise_curve_def def = {
        sizeof def, GLAISE_CURVE_CATMULL_ROM, NULL, 0, false, NULL, NULL, false, 32, NULL};
    return def;
}

typedef struct glaise_curve glaise_curve;

/// Copies what it needs of the arrays.
GLAISE_API glaise_status glaise_curve_create(const glaise_curve_def *def, glaise_curve **curve,
                                             glaise_error *error);

GLAISE_API void glaise_curve_destroy(glaise_curve *curve);

GLAISE_API size_t glaise_curve_segments(const glaise_curve *curve);
GLAISE_API bool glaise_curve_is_closed(const glaise_curve *curve);

GLAISE_API glaise_vec3 glaise_curve_point(const glaise_curve *curve, double u);

/// The first and second derivatives by `u`. At a join, those of the segment that starts there.
GLAISE_API glaise_vec3 glaise_curve_velocity(const glaise_curve *curve, double u);
GLAISE_API glaise_vec3 glaise_curve_acceleration(const glaise_curve *curve, double u);

/// Of unit length. Where the curve rests, the way that it leaves, or at its end the way that it
/// came. Zero only for a curve of no length.
GLAISE_API glaise_vec3 glaise_curve_direction(const glaise_curve *curve, double u);

GLAISE_API double glaise_curve_length(const glaise_curve *curve);

/// The distance along the curve at `u`, and the `u` at a distance, by adaptive quadrature.
GLAISE_API double glaise_curve_distance(const glaise_curve *curve, double u);
GLAISE_API double glaise_curve_parameter(const glaise_curve *curve, double distance);

/// The same by linear look-up in the table, which is exact at the ends of each chord.
GLAISE_API double glaise_curve_distance_fast(const glaise_curve *curve, double u);
GLAISE_API double glaise_curve_parameter_fast(const glaise_curve *curve, double distance);

/// The point at a distance along the curve: equal steps give a constant speed.
static inline glaise_vec3 glaise_curve_along(const glaise_curve *curve, double distance) {
    return glaise_curve_point(curve, glaise_curve_parameter(curve, distance));
}

/// The `u` at which the curve is nearest to a point; 0 for a point that is not finite.
GLAISE_API double glaise_curve_nearest(const glaise_curve *curve, glaise_vec3 point);

/// Writes up to `capacity` values of `u`, from 0 to 1, whose points make a polyline within
/// `tolerance` of the curve. Returns how many there are in all. A segment gets at most
/// GLAISE_MAX_CURVE_CHORDS legs, which is also what a tolerance of 0 or less gives.
GLAISE_API size_t glaise_curve_flatten(const glaise_curve *curve, double tolerance,
                                       double *parameters, size_t capacity);

#endif
