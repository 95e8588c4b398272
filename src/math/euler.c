#include <glaise/rotation.h>

// Nearer to gimbal lock than this, rounding errors would decide how the outer turns share.
static const double LOCKED = 1e-14;

static const int *axes_of(glaise_euler_order order) {
    static const int AXES[GLAISE_EULER_ORDERS][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0},
                                                     {2, 0, 1}, {2, 1, 0}, {0, 1, 0}, {0, 2, 0},
                                                     {1, 0, 1}, {1, 2, 1}, {2, 0, 2}, {2, 1, 2}};
    return AXES[(unsigned)order < GLAISE_EULER_ORDERS ? order : GLAISE_EULER_XYZ];
}

glaise_quat glaise_quat_from_euler(glaise_euler euler) {
    glaise_quat q = glaise_quat_identity();
    for (int i = 0; i < 3; i++) {
        glaise_vec3 axis = glaise_axis_direction((glaise_axis)axes_of(euler.order)[i]);
        glaise_quat turn = glaise_quat_from_axis_angle(axis, euler.angles[i]);
        q = euler.axes == GLAISE_EXTRINSIC ? glaise_quat_multiply(turn, q)
                                           : glaise_quat_multiply(q, turn);
    }
    return q;
}

// For an order such as XYX, the quaternion's components make two pairs. One pair's direction is
// half the sum of the outer angles, the other's is half their difference, and their lengths give
// the middle angle. An order such as XYZ is the same after a quarter turn about the middle axis.
// Only atan2 is needed, so no precision is lost near gimbal lock.
glaise_euler glaise_quat_to_euler(glaise_quat q, glaise_euler_order order, glaise_euler_axes axes) {
    const int *axis = axes_of(order);
    const double v[3] = {q.x, q.y, q.z};
    // Extrinsic turns multiply in the other order, which flips the sign of each cross term.
    bool cyclic = (axis[0] + 1) % 3 == axis[1];
    double hand = cyclic == (axes != GLAISE_EXTRINSIC) ? 1 : -1;
    double first = v[axis[0]], middle = v[axis[1]], other = hand * v[3 - axis[0] - axis[1]];
    bool repeats = axis[0] == axis[2];
    glaise_vec2 sum =
        repeats ? (glaise_vec2){q.w, first} : (glaise_vec2){q.w - middle, first - other};
    glaise_vec2 gap =
        repeats ? (glaise_vec2){middle, other} : (glaise_vec2){q.w + middle, first + other};
    double sum_length = hypot(sum.x, sum.y), gap_length = hypot(gap.x, gap.y);
    double half_sum = atan2(sum.y, sum.x), half_gap = atan2(gap.y, gap.x);
    if (gap_length < LOCKED) {
        half_gap = half_sum;
    } else if (sum_length < LOCKED) {
        half_sum = half_gap;
    }
    double tilt = 2 * atan2(gap_length, sum_length);
    double last = repeats || hand < 0 ? half_sum - half_gap : half_gap - half_sum;
    return (glaise_euler){{remainder(half_sum + half_gap, 2 * GLAISE_PI),
                           repeats ? tilt : tilt - GLAISE_PI / 2, remainder(last, 2 * GLAISE_PI)},
                          order,
                          axes};
}
