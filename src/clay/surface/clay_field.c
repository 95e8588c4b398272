// A snapshot of clay as a field: the cells within their band, and a search for the surface beyond.
#include <glaise/clay_field.h>
#include <glaise/surface.h>

#include "base/error.h"
#include "clay/clay.h"
#include "clay/surface/far_field.h"
#include "clay/surface/field.h"

// In cells. Up to here, neither the corners nor their neighbours reach the end of the band.
static const double TRUSTED = 2;

typedef struct snapshot {
    glaise_clay *clay;
    far_field far;
} snapshot;

static void release(void *user) {
    snapshot *s = user;
    far_field_release(&s->far);
    glaise_clay_destroy(s->clay);
    free(s);
}

static double sample(const void *user, glaise_vec3 point, double reach, glaise_vec3 *gradient) {
    const snapshot *s = user;
    double cell = s->clay->now.cell;
    glaise_vec3 at = glaise_vec3_scale(point, 1 / cell);
    double distance =
        bricks_distance(grid_extent(), at) == 0 ? field_distance(s->far.grid, at) : INFINITY;
    if (fmin(distance, TRUSTED) * cell > reach) {
        return fmin(distance, TRUSTED) * cell;
    }
    if (fabs(distance) < TRUSTED) {
        *gradient = field_normal(s->far.grid, at);
    } else {
        uint32_t leaf = 0;
        double limit = distance < 0 ? 1e15 : fmin(reach / cell + 1, 1e15);
        far_sample found = far_field_sample(&s->far, at, limit, &leaf);
        distance = found.distance;
        *gradient = glaise_vec3_normalize(found.gradient);
    }
    // Midway between two surfaces the differences cancel.
    glaise_hit hit;
    if (glaise_vec3_norm(*gradient) == 0 && distance * cell <= reach) {
        *gradient = glaise_clay_nearest(s->clay, point, &hit) ? hit.normal : (glaise_vec3){0, 1, 0};
    }
    return distance * cell;
}

static glaise_status prepare(snapshot *s, const glaise_clay *clay, glaise_bounds *bounds,
                             glaise_error *error) {
    TRY(glaise_clay_copy(clay, &s->clay, error));
    const grid *g = &s->clay->now.grid;
    if (!far_field_create(&s->far, g, grid_extent(), 0)) {
        return fail_memory(error);
    }
    if (s->far.surface.leaf_count == 0) {
        return FAIL(error, GLAISE_ERROR_DATA, "there is no clay to collide with");
    }
    int_box bricks = grid_bounds(g, grid_extent());
    double side = BRICK_SIDE * clay->now.cell;
    bounds->min = glaise_vec3_scale(int3_to_vec3(bricks.min), side);
    bounds->max = glaise_vec3_scale(int3_to_vec3(int3_add(bricks.max, (int3){1, 1, 1})), side);
    return GLAISE_OK;
}

glaise_status glaise_field_from_clay(const glaise_clay *clay, glaise_field **field,
                                     glaise_error *error) {
    *field = NULL;
    snapshot *s = calloc(1, sizeof *s);
    if (!s) {
        return fail_memory(error);
    }
    glaise_field_def def = {
        .struct_size = sizeof def, .sample = sample, .release = release, .user = s};
    glaise_status status = prepare(s, clay, &def.bounds, error);
    status = status == GLAISE_OK ? glaise_field_create(&def, field, error) : status;
    if (status != GLAISE_OK) {
        release(s);
    }
    return status;
}

glaise_status glaise_collider_from_clay(const glaise_clay *clay, glaise_collider **collider,
                                        glaise_error *error) {
    *collider = NULL;
    glaise_field *field;
    TRY(glaise_field_from_clay(clay, &field, error));
    glaise_mesh *mesh = NULL;
    glaise_status status = glaise_clay_mesh(clay, NULL, &mesh, error);
    if (status == GLAISE_OK) {
        status = glaise_collider_from_field(field, mesh, collider, error);
    }
    glaise_mesh_destroy(mesh);
    glaise_field_destroy(field);
    return status;
}
