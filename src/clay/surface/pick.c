// Ray picking. The ray jumps over uniform cubes of the tree, and visits every cube of cells
// elsewhere, so it cannot step over thin clay.
#include "clay/clay.h"
#include "clay/surface/field.h"

#include <glaise/surface.h>

enum { SAMPLES_PER_CUBE = 8, BISECTIONS = 30 };

// In cells: enough to carry a point over a cube's face, despite rounding.
static const double NUDGE = 1e-6;

typedef struct ray {
    glaise_vec3 origin, direction;
} ray;

typedef struct span {
    double enter, leave;
} span;

static glaise_vec3 ray_point(const ray *r, double t) {
    return glaise_vec3_add(r->origin, glaise_vec3_scale(r->direction, t));
}

static span clip_axis(span s, double origin, double direction, int32_t low, int32_t high) {
    if (direction == 0) {
        return origin >= low && origin <= high ? s : (span){INFINITY, -INFINITY};
    }
    double a = (low - origin) / direction;
    double b = (high - origin) / direction;
    return (span){fmax(s.enter, fmin(a, b)), fmin(s.leave, fmax(a, b))};
}

static span clip(const ray *r, int3 low, int3 high) {
    span s = clip_axis((span){0, INFINITY}, r->origin.x, r->direction.x, low.x, high.x);
    s = clip_axis(s, r->origin.y, r->direction.y, low.y, high.y);
    return clip_axis(s, r->origin.z, r->direction.z, low.z, high.z);
}

static span clip_bricks(const ray *r, int_box box) {
    return clip(r, brick_first_cell(box.min),
                int3_offset(brick_first_cell(box.max), BRICK_SIDE - 1));
}

static grid_step find_leaf(void *user, grid_region region) {
    *(grid_region *)user = region;
    return region.content ? GRID_STOP : GRID_ENTER;
}

static bool is_inside(const ray *r, double t, int3 low, const double corners[8]) {
    return field_interpolate(corners, glaise_vec3_sub(ray_point(r, t), int3_to_vec3(low))) < 0;
}

// Where in `part` the ray first changes sides, or NAN.
static double cross_cube(const grid *g, const ray *r, int3 low, span part, bool inside) {
    double corners[8];
    field_corners(g, low, corners);
    int alike = 0;
    for (int i = 0; i < 8; i++) {
        alike += (corners[i] < 0) == inside;
    }
    double step = (part.leave - part.enter) / SAMPLES_PER_CUBE;
    for (int sample = 1; alike < 8 && sample <= SAMPLES_PER_CUBE; sample++) {
        double after = part.enter + sample * step;
        if (is_inside(r, after, low, corners) == inside) {
            continue;
        }
        double before = after - step;
        for (int i = 0; i < BISECTIONS; i++) {
            double middle = (before + after) / 2;
            *(is_inside(r, middle, low, corners) == inside ? &before : &after) = middle;
        }
        return before;
    }
    return NAN;
}

static double march(const grid *g, const ray *r, double length) {
    bool inside = field_distance(g, r->origin) < 0;
    for (double t = 0; t < length;) {
        int3 low = int3_floor(ray_point(r, t + NUDGE));
        int3 at = brick_of_cell(low);
        grid_region leaf = {{at, at}, &brick_empty};
        grid_walk(g, leaf.box, find_leaf, &leaf);
        if (leaf.content == (inside ? &brick_solid : &brick_empty)) {
            span clear = clip_bricks(r, leaf.box);
            if (clear.enter <= t + NUDGE && clear.leave > t + NUDGE) {
                t = clear.leave;
                continue;
            }
        }
        span part = {t, fmax(clip(r, low, int3_offset(low, 1)).leave, t + NUDGE)};
        double crossing = cross_cube(g, r, low, part, inside);
        if (!isnan(crossing)) {
            return crossing;
        }
        t = part.leave;
    }
    return NAN;
}

bool glaise_clay_pick(const glaise_clay *clay, glaise_vec3 origin, glaise_vec3 direction,
                      glaise_hit *hit) {
    ray r = {glaise_vec3_scale(origin, 1 / clay->now.cell), glaise_vec3_normalize(direction)};
    if (!glaise_vec3_is_finite(r.origin) || !(glaise_vec3_norm(r.direction) > 0.5)) {
        return false;
    }
    span whole = clip_bricks(&r, grid_extent());
    if (!(whole.enter < whole.leave)) {
        return false;
    }
    r.origin = ray_point(&r, whole.enter);
    if (!(glaise_vec3_norm(r.origin) < 2.0 * GLAISE_MAX_CELLS)) {
        return false; // the origin was so far away that rounding lost the grid
    }
    double t = march(&clay->now.grid, &r, fmin(whole.leave - whole.enter, 4.0 * GLAISE_MAX_CELLS));
    if (isnan(t)) {
        return false;
    }
    glaise_vec3 point = ray_point(&r, t);
    glaise_vec3 normal = field_normal(&clay->now.grid, point);
    *hit = (glaise_hit){glaise_vec3_scale(point, clay->now.cell),
                        glaise_vec3_norm(normal) > 0 ? normal : glaise_vec3_scale(r.direction, -1),
                        (whole.enter + t) * clay->now.cell};
    return true;
}
