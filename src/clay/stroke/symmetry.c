#include "clay/stroke/symmetry.h"

#include "base/def.h"
#include "base/error.h"
#include "clay/clay.h"
#include "clay/shapes/sweep.h"

// In radii. Two dabs this far apart add up to no more than one does at its centre.
static const double DABS_APART = 1.15;

// In radii. Grips move as one while they overlap, and part gradually beyond that.
static const double GRIPS_JOINED = 1;
static const double GRIPS_APART = 2.5;

glaise_status glaise_clay_set_symmetry(glaise_clay *clay, const glaise_symmetry *symmetry,
                                       glaise_error *error) {
    glaise_symmetry wanted = glaise_symmetry_defaults();
    TRY(DEF_READ(&wanted, symmetry, error));
    TRY(clay_check_axis(wanted.axis, error));
    if (wanted.radial < 1 || wanted.radial > GLAISE_MAX_RADIAL) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "radial symmetry must be from 1 to %d, not %d",
                    GLAISE_MAX_RADIAL, wanted.radial);
    }
    if (!glaise_vec3_is_finite(wanted.center)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the centre of symmetry is not finite");
    }
    clay->symmetry = wanted;
    return GLAISE_OK;
}

glaise_symmetry glaise_clay_symmetry(const glaise_clay *clay) {
    return clay->symmetry;
}

// With an even count around the axis, the second mirror across it would only repeat images.
static bool has_mirror(const glaise_symmetry *s, int axis) {
    int own = (int)s->axis;
    return s->mirror[axis] &&
           !(s->radial % 2 == 0 && axis == (own + 2) % 3 && s->mirror[(own + 1) % 3]);
}

size_t symmetry_count(const glaise_symmetry *symmetry) {
    return (size_t)symmetry->radial
           << (has_mirror(symmetry, 0) + has_mirror(symmetry, 1) + has_mirror(symmetry, 2));
}

// A bit for each axis that the image reverses.
static unsigned reversed_axes(const glaise_symmetry *symmetry, size_t index) {
    size_t choices = index / (size_t)symmetry->radial;
    unsigned axes = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (has_mirror(symmetry, axis)) {
            axes |= (unsigned)(choices & 1) << axis;
            choices >>= 1;
        }
    }
    return axes;
}

bool symmetry_is_reflection(const glaise_symmetry *symmetry, size_t index) {
    return __builtin_parity(reversed_axes(symmetry, index));
}

// Reversing any axis is reversing x and then turning by half a turn, or not at all.
static glaise_shape reflect(glaise_shape shape, int axis, glaise_vec3 center) {
    static const glaise_quat after_x[3] = {{0, 0, 0, 1}, {0, 0, 1, 0}, {0, 1, 0, 0}};
    glaise_vec3 normal = glaise_axis_direction((glaise_axis)axis);
    double height = glaise_vec3_dot(glaise_vec3_sub(shape.center, center), normal);
    shape.center = glaise_vec3_sub(shape.center, glaise_vec3_scale(normal, 2 * height));
    glaise_quat q = shape.rotation;
    shape.rotation = glaise_quat_multiply(after_x[axis], (glaise_quat){q.x, -q.y, -q.z, q.w});
    shape.half_axis.x = -shape.half_axis.x;
    return shape;
}

glaise_shape symmetry_image(const glaise_symmetry *symmetry, size_t index,
                            const glaise_shape *shape) {
    double turns = (double)(index % (size_t)symmetry->radial) / symmetry->radial;
    glaise_shape image = shape_turned(shape, symmetry->center,
                                      glaise_axis_direction(symmetry->axis), 2 * GLAISE_PI * turns);
    unsigned axes = reversed_axes(symmetry, index);
    for (int axis = 0; axis < 3; axis++) {
        if (axes >> axis & 1) {
            image = reflect(image, axis, symmetry->center);
        }
    }
    return image;
}

// Shapes of one size are the same if they are equally far from a few points in no special place.
static bool coincide(const glaise_context *context, const glaise_shape *a, const glaise_shape *b) {
    static const glaise_vec3 probes[] = {{0.9, 0.3, 0.1},   {-0.2, 0.8, 0.5},   {0.4, -0.3, 0.7},
                                         {-0.7, 0.1, -0.6}, {0.1, -0.9, -0.35}, {0.55, 0.6, -0.8}};
    const double tolerance = 1e-5; // of the size: a hundred times a float's error
    solid in_millimetres = solid_from_shape(a, 1);
    glaise_bounds bounds = solid_bounds(&in_millimetres);
    double size = glaise_vec3_distance(bounds.min, bounds.max);
    solid first = solid_from_shape(a, size);
    solid second = solid_from_shape(b, size);
    for (size_t i = 0; i < sizeof probes / sizeof *probes; i++) {
        glaise_vec3 point = glaise_vec3_add(first.center, probes[i]);
        if (fabsf(KERNEL_FOR(context, solid_distance)(&first, point) -
                  KERNEL_FOR(context, solid_distance)(&second, point)) > tolerance) {
            return false;
        }
    }
    return true;
}

bool symmetry_repeats(const glaise_context *context, const glaise_symmetry *symmetry, size_t index,
                      const glaise_shape *shape) {
    glaise_shape image = symmetry_image(symmetry, index, shape);
    for (size_t i = 0; i < index; i++) {
        glaise_shape earlier = symmetry_image(symmetry, i, shape);
        if (coincide(context, &earlier, &image)) {
            return true;
        }
    }
    return false;
}

static double radii_apart(const glaise_shape *tool, const glaise_shape *image) {
    glaise_vec3 gap = glaise_vec3_sub(image->center, tool->center);
    double distance = glaise_vec3_norm(gap);
    return distance > 0 ? distance / tool_extent(tool, glaise_vec3_scale(gap, 1 / distance)) : 0;
}

double symmetry_share(const glaise_symmetry *symmetry, const glaise_shape *tool) {
    double overlap = 1;
    for (size_t i = 1; i < symmetry_count(symmetry); i++) {
        glaise_shape image = symmetry_image(symmetry, i, tool);
        double apart = fmin(radii_apart(tool, &image) / DABS_APART, 1);
        overlap += (1 - apart * apart) * (1 - apart * apart);
    }
    return 1 / overlap;
}

glaise_shape symmetry_agree(const glaise_symmetry *symmetry, const glaise_shape *grip,
                            const glaise_shape *tool) {
    glaise_vec3 move = {0, 0, 0};
    glaise_quat turn = {0, 0, 0, 0};
    double total = 0;
    for (size_t i = 0; i < symmetry_count(symmetry); i++) {
        glaise_shape from = symmetry_image(symmetry, i, grip);
        glaise_shape to = symmetry_image(symmetry, i, tool);
        double t = (GRIPS_APART - radii_apart(grip, &from)) / (GRIPS_APART - GRIPS_JOINED);
        t = fmin(fmax(t, 0), 1);
        double weight = t * t * (3 - 2 * t);
        move = glaise_vec3_add(move,
                               glaise_vec3_scale(glaise_vec3_sub(to.center, from.center), weight));
        // All the images' turns have the same w, so they lie on one side and can be added.
        glaise_quat q = glaise_quat_multiply(to.rotation, glaise_quat_inverse(from.rotation));
        turn = (glaise_quat){turn.x + weight * q.x, turn.y + weight * q.y, turn.z + weight * q.z,
                             turn.w + weight * q.w};
        total += weight;
    }
    glaise_shape agreed = *tool;
    if (total > 1) {
        agreed.center = glaise_vec3_add(grip->center, glaise_vec3_scale(move, 1 / total));
        agreed.rotation = glaise_quat_multiply(glaise_quat_normalize(turn), grip->rotation);
    }
    return agreed;
}
