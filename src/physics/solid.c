#include "physics/solid.h"

#include "base/def.h"
#include "base/error.h"

static const char *const KIND_NAMES[] = {
    [GLAISE_SPHERE] = "sphere", [GLAISE_ELLIPSOID] = "ellipsoid", [GLAISE_CAPSULE] = "capsule",
    [GLAISE_BOX] = "box",       [GLAISE_CYLINDER] = "cylinder",   [GLAISE_CONE] = "cone",
    [GLAISE_TORUS] = "torus",
};

// Far past anything that fits a grid, yet small enough that squares of it stay finite as floats.
static const double LARGEST_LENGTH = 1e12;

// In cells. Anything thinner is invisible, and would underflow.
static const double THINNEST = 1e-3;

static bool has_sharp_edges(glaise_shape_kind kind) {
    return kind == GLAISE_BOX || kind == GLAISE_CYLINDER || kind == GLAISE_CONE;
}

static bool all_finite(const glaise_shape *s) {
    double sum = glaise_vec3_norm(s->center) + glaise_vec3_norm(s->half_size) +
                 glaise_vec3_norm(s->half_axis) + fabs(s->radius) + fabs(s->second_radius) +
                 fabs(s->rounding) + fabs(s->rotation.x) + fabs(s->rotation.y) +
                 fabs(s->rotation.z) + fabs(s->rotation.w);
    return sum < LARGEST_LENGTH;
}

static const char *find_fault(const glaise_shape *s) {
    if (!all_finite(s)) {
        return "has a number that is not finite, or is far too large";
    }
    if (s->kind == GLAISE_ELLIPSOID || s->kind == GLAISE_BOX) {
        if (!(s->half_size.x > 0 && s->half_size.y > 0 && s->half_size.z > 0)) {
            return "needs a size above 0 along all three axes";
        }
    } else if (s->kind == GLAISE_CONE) {
        if (s->radius < 0 || s->second_radius < 0 || s->radius + s->second_radius == 0) {
            return "needs a radius above 0 at one end, and no negative one";
        }
    } else if (s->radius <= 0) {
        return "needs a radius above 0";
    }
    if (s->kind == GLAISE_TORUS && s->second_radius <= 0) {
        return "needs a tube radius above 0";
    }
    if ((s->kind == GLAISE_CYLINDER || s->kind == GLAISE_CONE) &&
        glaise_vec3_norm(s->half_axis) == 0) {
        return "needs two different ends";
    }
    return s->rounding < 0 ? "cannot have a negative rounding" : NULL;
}

glaise_status shape_read(const glaise_shape *given, glaise_shape *shape, glaise_error *error) {
    *shape = glaise_sphere((glaise_vec3){0, 0, 0}, 0);
    TRY(DEF_READ(shape, given, error));
    if ((size_t)shape->kind >= sizeof KIND_NAMES / sizeof *KIND_NAMES) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "%d is not a kind of shape", (int)shape->kind);
    }
    const char *fault = find_fault(shape);
    if (fault) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the %s %s", KIND_NAMES[shape->kind], fault);
    }
    shape->rotation = glaise_quat_normalize(shape->rotation);
    return GLAISE_OK;
}

static void stand_on_axis(solid *s, glaise_vec3 half_axis) {
    s->half_size[0] = s->half_size[2] = 0;
    s->half_size[1] = glaise_vec3_norm(half_axis);
    if (s->half_size[1] > 0) {
        s->axes[1] = glaise_vec3_normalize(half_axis);
        glaise_vec3 helper =
            fabs(s->axes[1].z) < 0.5 ? (glaise_vec3){0, 0, 1} : (glaise_vec3){1, 0, 0};
        s->axes[0] = glaise_vec3_normalize(glaise_vec3_cross(s->axes[1], helper));
        s->axes[2] = glaise_vec3_cross(s->axes[0], s->axes[1]);
    }
}

// The radius of the largest ball inside a box, cylinder or cone.
static double inner_radius(const solid *s) {
    if (s->kind == GLAISE_BOX) {
        return fmin(s->half_size[0], fmin(s->half_size[1], s->half_size[2]));
    }
    double taper = fabs(s->radius - s->second_radius) / (2 * s->half_size[1]);
    return fmin(s->half_size[1], fmax(s->radius, s->second_radius) / (hypot(1, taper) + taper));
}

glaise_shape shape_turned(const glaise_shape *shape, glaise_vec3 pivot, glaise_vec3 axis,
                          double angle) {
    glaise_shape turned = *shape;
    if (angle != 0) {
        glaise_quat turn = glaise_quat_from_axis_angle(axis, angle);
        turned.center =
            glaise_vec3_add(pivot, glaise_quat_rotate(turn, glaise_vec3_sub(shape->center, pivot)));
        turned.rotation = glaise_quat_multiply(turn, shape->rotation);
    }
    return turned;
}

solid solid_from_shape(const glaise_shape *shape, double cell) {
    glaise_quat turn = shape->rotation;
    solid s = {
        .kind = shape->kind,
        .center = glaise_vec3_scale(shape->center, 1 / cell),
        .axes = {glaise_quat_rotate(turn, (glaise_vec3){1, 0, 0}),
                 glaise_quat_rotate(turn, (glaise_vec3){0, 1, 0}),
                 glaise_quat_rotate(turn, (glaise_vec3){0, 0, 1})},
        .radius = shape->radius / cell,
        .second_radius =
            (shape->kind == GLAISE_CYLINDER ? shape->radius : shape->second_radius) / cell,
    };
    if (s.kind == GLAISE_ELLIPSOID || s.kind == GLAISE_BOX) {
        s.half_size[0] = fmax(shape->half_size.x / cell, THINNEST);
        s.half_size[1] = fmax(shape->half_size.y / cell, THINNEST);
        s.half_size[2] = fmax(shape->half_size.z / cell, THINNEST);
        s.radius = s.second_radius = 0;
    } else if (s.kind != GLAISE_SPHERE && s.kind != GLAISE_TORUS) {
        stand_on_axis(&s, glaise_quat_rotate(turn, glaise_vec3_scale(shape->half_axis, 1 / cell)));
    }
    if (has_sharp_edges(s.kind)) {
        s.half_size[1] = fmax(s.half_size[1], THINNEST);
        s.rounding = fmin(shape->rounding / cell, 0.999 * inner_radius(&s));
    }
    return s;
}

glaise_bounds solid_bounds(const solid *s) {
    double round = s->kind == GLAISE_TORUS  ? s->radius + s->second_radius
                   : s->kind == GLAISE_CONE ? fmax(s->radius, s->second_radius)
                                            : s->radius;
    glaise_vec3 reach = {round, round, round};
    for (int i = 0; i < 3; i++) {
        glaise_vec3 side = glaise_vec3_scale(s->axes[i], s->half_size[i]);
        reach = glaise_vec3_add(reach, (glaise_vec3){fabs(side.x), fabs(side.y), fabs(side.z)});
    }
    return (glaise_bounds){glaise_vec3_sub(s->center, reach), glaise_vec3_add(s->center, reach)};
}

double solid_area(const solid *s) {
    const double *h = s->half_size;
    double r = s->radius;
    double second = s->second_radius;
    switch (s->kind) {
    case GLAISE_ELLIPSOID: { // Thomsen's approximation
        const double p = 1.6075;
        double mean = (pow(h[0] * h[1], p) + pow(h[1] * h[2], p) + pow(h[2] * h[0], p)) / 3;
        return 4 * GLAISE_PI * pow(mean, 1 / p);
    }
    case GLAISE_BOX:
        return 8 * (h[0] * h[1] + h[1] * h[2] + h[2] * h[0]);
    case GLAISE_CYLINDER:
    case GLAISE_CONE:
        return GLAISE_PI * (r * r + second * second + (r + second) * hypot(r - second, 2 * h[1]));
    case GLAISE_TORUS:
        return 4 * GLAISE_PI * GLAISE_PI * fmax(r, second) * second;
    default:
        return 4 * GLAISE_PI * r * (r + h[1]);
    }
}
