#include "clay/pieces/survey.h"

static grid_step check_uniform(void *user, grid_region region) {
    const brick **seen = user;
    if (!region.content) {
        return GRID_ENTER;
    }
    bool alike = brick_is_uniform(region.content) && (!*seen || *seen == region.content);
    *seen = region.content;
    return alike ? GRID_SKIP : GRID_STOP;
}

coverage grid_coverage(const grid *g, int_box box) {
    const brick *seen = int_box_contains(grid_extent(), box) ? NULL : &brick_empty;
    if (!grid_walk(g, box, check_uniform, &seen)) {
        return COVERS_PART;
    }
    return seen == &brick_solid ? COVERS_ALL : COVERS_NONE;
}

static grid_step count_near_surface(void *user, grid_region region) {
    if (!region.content) {
        return GRID_ENTER;
    }
    int count = 0;
    for (int i = 0; !brick_is_uniform(region.content) && i < BRICK_CELLS; i++) {
        count += (uint16_t)(region.content->cells[i] + CELL_UNIT / 2) < CELL_UNIT;
    }
    *(double *)user += count;
    return GRID_SKIP;
}

double grid_area(const grid *g) {
    double area = 0;
    grid_walk(g, grid_extent(), count_near_surface, &area);
    return area;
}

typedef struct sounding {
    glaise_vec3 direction;
    double lowest;
} sounding;

static grid_step sound_region(void *user, grid_region region) {
    sounding *job = user;
    double middle = glaise_vec3_dot(bricks_center(region.box), job->direction);
    if (middle - bricks_radius(region.box) - 1 > job->lowest) {
        return GRID_SKIP;
    }
    if (!region.content) {
        return GRID_ENTER;
    }
    for (int i = 0; !brick_is_uniform(region.content) && i < BRICK_CELLS; i++) {
        if (region.content->cells[i] < 0) {
            glaise_vec3 cell = int3_to_vec3(cell_in_brick(region.box.min, i));
            job->lowest = fmin(job->lowest, glaise_vec3_dot(cell, job->direction) +
                                                (double)region.content->cells[i] / CELL_UNIT);
        }
    }
    return GRID_SKIP;
}

double grid_lowest(const grid *g, glaise_vec3 direction) {
    sounding job = {direction, INFINITY};
    grid_walk(g, grid_extent(), sound_region, &job);
    return job.lowest;
}
