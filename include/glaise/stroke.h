/// Working the clay with moving tools. A stroke is one undo step.
#ifndef GLAISE_STROKE_H
#define GLAISE_STROKE_H

#include <glaise/colour.h>
#include <glaise/curves.h>
#include <glaise/timing.h>

#include <string.h>

typedef enum glaise_brush {
    /// Pushes clay aside: it rises around the tool, and the mass is unchanged. Cost follows the
    /// tool's size, not the clay's. Where the clay has nowhere to go, the tools stop.
    GLAISE_BRUSH_PRESS,

    // These eight mould the surface under the tool's centre, which may be half a radius off it.
    // They work by the distance travelled. A stroke shorter than a radius is made up to one whole
    // dab when it ends.

    GLAISE_BRUSH_BUILD,  ///< lays a flat strip of clay; inverted, scrapes one away
    GLAISE_BRUSH_CARVE,  ///< digs a round groove; inverted, draws a ridge
    GLAISE_BRUSH_SMOOTH, ///< removes bumps smaller than the tool, and keeps the mass
    GLAISE_BRUSH_FLATTEN,
    GLAISE_BRUSH_CREASE,  ///< cuts a sharp line; inverted, raises one
    GLAISE_BRUSH_INFLATE, ///< swells along the normals; inverted, shrinks
    GLAISE_BRUSH_SMEAR,   ///< drags the surface and its layers along, and keeps the mass
    GLAISE_BRUSH_STAMP,   ///< raises a picture of heights; inverted, presses it in

    // These two move the clay at large, and obey its fluidity and pins. Until their stroke ends,
    // only glaise_mesher_update shows all of that motion.

    GLAISE_BRUSH_PUSH, ///< carries the clay by 1 - fluidity of its motion, and presses the rest in
    GLAISE_BRUSH_GRAB, ///< holds the clay inside the tool, which follows it as it moves and turns

    // These five change the clay within the tool, and not its shape. Within a stroke they do not
    // add up.

    GLAISE_BRUSH_PAINT,  ///< towards `colour`; inverted, towards plain clay
    GLAISE_BRUSH_WET,    ///< towards a wetness of 1
    GLAISE_BRUSH_DRY,    ///< towards a wetness of -1
    GLAISE_BRUSH_FREEZE, ///< masks the clay against every brush, and against adding and carving
    GLAISE_BRUSH_THAW,
    GLAISE_BRUSH_COUNT,
} glaise_brush;

/// The brush's name in scripts, such as "press"; NULL if there is no such brush.
GLAISE_API const char *glaise_brush_name(glaise_brush brush);

/// Stands for the strength that suits the brush.
#define GLAISE_USUAL_STRENGTH (-1.0)

#define GLAISE_MAX_STAMP_SIDE 8192 ///< pixels

#define GLAISE_MAX_STROKE_LEGS 1000000 ///< that one tool's curve and timing are divided into

/// A picture whose longer side spans the tool. A height of 1 at full strength is a quarter of the
/// tool's radius. Its top points along the tool's own Y axis, or along -Z when seen from above.
typedef struct glaise_stamp {
    const float *heights; ///< from -1 to 1, row by row from the top. Copied when the stroke begins
    int width, height;
    double spacing;      ///< between prints, in radii. 0 sets them edge to edge
    bool follows_stroke; ///< its top points the way that the tool goes
} glaise_stamp;

typedef struct glaise_stroke_def {
    size_t struct_size;
    glaise_brush brush;
    const glaise_shape *tools; ///< spheres, capsules or ellipsoids, which all work at once
    size_t tool_count;
    const double *pressures; ///< for glaise_stroke_begin: as in glaise_stroke_move
    double strength;         ///< from 0 to 1, or GLAISE_USUAL_STRENGTH
    bool invert;             ///< does the opposite, for a brush that has one
    glaise_colour colour;    ///< for paint
    double softness; ///< for paint, wet, dry, freeze and thaw: the share of the radius that fades
    glaise_stamp stamp;

    // The rest is for glaise_clay_stroke alone.

    /// Lays each path on the nearest surface, and follows the surface between its points.
    bool snap;
    /// With `snap`, in millimetres: how far a pressing or pushing tool sinks in, where 0 means a
    /// third of its radius. For the other brushes, how far the tool's centre lies under the
    /// surface.
    double depth;
    /// On the wheel, how long the stroke takes. 0 means as many whole turns as round work needs.
    double seconds;
    /// NULL, or one for each tool, which follows it in place of its path's points; any may be NULL.
    /// That path's pressures lie evenly over the curve's parameter. If every tool has a curve,
    /// `paths` may be NULL.
    const glaise_curve *const *curves;
    /// NULL, or one for each tool: how far along its path it is, at each moment of the stroke.
    const glaise_timing *timings;

    /// For glaise_stroke_begin on the wheel: a press works whole rings at once, as on a very fast
    /// wheel, so the piece stays round however the tool moves. Keep to spheres, or to capsules
    /// that lie along the axis and are not turned from it by the symmetry.
    bool whole_rings;
} glaise_stroke_def;

static inline glaise_stroke_def glaise_stroke_defaults(void) {
    glaise_stroke_def def;
    memset(&def, 0, sizeof def);
    def.struct_size = sizeof def;
    def.brush = GLAISE_BRUSH_PRESS;
    def.strength = GLAISE_USUAL_STRENGTH;
    def.colour = glaise_colour_from_hex(GLAISE_PLAIN_HEX);
    def.softness = 0.5;
    return def;
}

/// The polyline that a tool's centre follows.
typedef struct glaise_path {
    const glaise_vec3 *points;
    size_t count;
    const double *pressures; ///< one for each point, from 0 to 1. NULL means 1 throughout
} glaise_path;

/// A whole stroke, with one path per tool; the tools' own centres are ignored. The tools start
/// together and arrive together, each at a constant speed unless it has a timing; if all follow
/// polylines of equally many points, they reach each point together. Warns if they had to stop
/// short.
GLAISE_API glaise_status glaise_clay_stroke(glaise_clay *clay, const glaise_stroke_def *def,
                                            const glaise_path *paths, const glaise_monitor *monitor,
                                            glaise_error *error);

/// A stroke that is under way, for a mouse or a hand to drive. Until it ends, the clay can be
/// measured, copied and meshed, but not otherwise changed.
typedef struct glaise_stroke glaise_stroke;

/// Puts the tools where `def` has them, which may be inside the clay.
GLAISE_API glaise_status glaise_stroke_begin(glaise_clay *clay, const glaise_stroke_def *def,
                                             glaise_stroke **stroke, glaise_error *error);

/// Sweeps each tool to its new position, rotation and size, however far that is. `tools` has the
/// count and the kinds that the stroke began with. On failure the tools stop on the way, and the
/// stroke can go on from there. `pressures` has one for each tool, from 0 to 1, and scales the
/// strength; NULL means 1.
GLAISE_API glaise_status glaise_stroke_move(glaise_stroke *stroke, const glaise_shape *tools,
                                            const double *pressures, const glaise_monitor *monitor,
                                            glaise_error *error);

/// Whether the tools stopped short of where they were last sent.
GLAISE_API bool glaise_stroke_is_blocked(const glaise_stroke *stroke);

/// Keeps the stroke's work and frees it. On failure the stroke is cancelled.
GLAISE_API glaise_status glaise_stroke_end(glaise_stroke *stroke, const glaise_monitor *monitor,
                                           glaise_error *error);

/// Puts the clay back as it was and frees the stroke.
GLAISE_API void glaise_stroke_cancel(glaise_stroke *stroke);

#endif
