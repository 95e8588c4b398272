#include "clay/drag/touch.h"

#include "clay/surface/field.h"
#include "math/mat3.h"

typedef struct feeling {
    const grid *grid;
    const solid *tool;
    double total, deepest;
    glaise_vec3 moment, deepest_at;
} feeling;

static void feel_brick(feeling *job, int3 at, const brick *b) {
    float distances[BRICK_CELLS];
    KERNEL_FOR(job->grid->context, solid_distances)(job->tool, at, distances);
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        float clay = (float)b->cells[cell] / CELL_UNIT;
        float depth = -distances[cell] - clay;
        if (depth > 0 && fabsf(clay) < 1) {
            glaise_vec3 point = int3_to_vec3(
                int3_add(brick_first_cell(at), (int3){cell & 7, cell >> 3 & 7, cell >> 6}));
            double weight = depth * (1 - fabsf(clay));
            job->total += weight;
            job->moment = vec3_add_scaled(job->moment, point, weight);
            job->deepest_at = depth > job->deepest ? point : job->deepest_at;
            job->deepest = fmax(job->deepest, depth);
        }
    }
}

static grid_step feel_region(void *user, grid_region region) {
    feeling *job = user;
    if ((region.content && brick_is_uniform(region.content)) ||
        KERNEL_FOR(job->grid->context, solid_distance)(job->tool, bricks_center(region.box)) >
            bricks_radius(region.box) + 1) {
        return GRID_SKIP;
    }
    if (region.content) {
        feel_brick(job, region.box.min, region.content);
    }
    return GRID_ENTER;
}

static double slope_along(const feeling *job, glaise_vec3 point, glaise_vec3 axis) {
    return KERNEL_FOR(job->grid->context, solid_distance)(job->tool, glaise_vec3_add(point, axis)) -
           KERNEL_FOR(job->grid->context, solid_distance)(job->tool, glaise_vec3_sub(point, axis));
}

touch touch_measure(const grid *g, const solid *tool) {
    feeling job = {.grid = g, .tool = tool};
    grid_walk(g, bricks_near(solid_bounds(tool), 2), feel_region, &job);
    if (job.total == 0) {
        return (touch){0};
    }
    // In a deep dent the contact's middle lies inside the tool, and the clay is further on.
    glaise_vec3 middle = glaise_vec3_scale(job.moment, 1 / job.total);
    glaise_vec3 inward =
        glaise_vec3_normalize((glaise_vec3){slope_along(&job, middle, (glaise_vec3){0.5, 0, 0}),
                                            slope_along(&job, middle, (glaise_vec3){0, 0.5, 0}),
                                            slope_along(&job, middle, (glaise_vec3){0, 0, 0.5})});
    double inside = -KERNEL_FOR(g->context, solid_distance)(tool, middle);
    glaise_vec3 point = vec3_add_scaled(middle, inward, inside - job.deepest);
    return (touch){job.deepest, fabs(field_distance(g, point)) < 1 ? point : job.deepest_at,
                   inward};
}
