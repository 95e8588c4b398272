/// The potter's wheel. While it is on, strokes take their tools in the room's frame, and the piece
/// turns under them. The cells are never resampled: all other calls stay in the clay's own frame,
/// and a display turns the mesh by `angle`.
#ifndef GLAISE_WHEEL_H
#define GLAISE_WHEEL_H

#include <glaise/clay.h>

#define GLAISE_MAX_TURNS 10000 ///< in one move or one whole stroke

typedef struct glaise_wheel {
    bool on;
    glaise_axis axis;
    glaise_vec3 center; ///< the centre of mass when it was started
    /// The height of the wheel's head, which a press does not push clay through. About Y it is that
    /// of the lowest clay when the wheel was started. The other axes have none: it is -INFINITY.
    double head;
    double speed; ///< turns a second, anticlockwise seen from the axis's tip; may be negative
    double angle; ///< radians since it was started, in the same sense
} glaise_wheel;

/// Puts the piece on the wheel, at an angle of 0. If it already turns about this axis, only the
/// speed changes, so the pot stays centred. Fails for empty clay. None of this is an undo step.
GLAISE_API glaise_status glaise_clay_start_wheel(glaise_clay *clay, glaise_axis axis, double speed,
                                                 glaise_error *error);

/// A stroke that is under way keeps the frame that it had.
GLAISE_API void glaise_clay_stop_wheel(glaise_clay *clay);

/// Lets time pass. The next move of a stroke under way sweeps its tools through the angle turned.
GLAISE_API glaise_status glaise_clay_turn_wheel(glaise_clay *clay, double seconds,
                                                glaise_error *error);

GLAISE_API glaise_wheel glaise_clay_wheel(const glaise_clay *clay);

#endif
