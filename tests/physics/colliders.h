// Colliders for tests, and poses to put them at.
#pragma once

#include "support/check.h"

static const glaise_pose HOME = {{0, 0, 0}, {0, 0, 0, 1}};
static const glaise_vec3 ZERO = {0, 0, 0};

static inline glaise_pose at(double x, double y, double z) {
    return (glaise_pose){{x, y, z}, {0, 0, 0, 1}};
}

static inline glaise_pose random_pose(uint64_t *seed, double reach) {
    glaise_vec3 direction = random_direction(seed);
    glaise_vec3 position = glaise_vec3_scale(direction, random_between(seed, 0, reach));
    return (glaise_pose){position, random_rotation(seed)};
}

// Every collider of a test is destroyed after it.
static glaise_collider *made[32];
static size_t made_count;

static inline int clear(void **state __attribute__((unused))) {
    while (made_count) {
        glaise_collider_destroy(made[--made_count]);
    }
    return 0;
}

static inline glaise_collider *shaped(glaise_shape shape) {
    CHECK_OK(glaise_collider_from_shape(&shape, &made[made_count], &test_error));
    return made[made_count++];
}

static inline glaise_collider *box_hull(glaise_vec3 half) {
    glaise_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] =
            glaise_vec3_multiply(half, VEC(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1));
    }
    CHECK_OK(glaise_collider_from_hull(corners, 8, &made[made_count], &test_error));
    return made[made_count++];
}

static inline glaise_collider *meshed(const glaise_mesh *mesh) {
    CHECK_OK(glaise_collider_from_mesh(mesh, &made[made_count], &test_error));
    return made[made_count++];
}

static inline glaise_collider *soup(const float *positions, size_t triangles) {
    uint32_t indices[1200];
    REQUIRE(triangles <= 400);
    for (uint32_t i = 0; i < 3 * triangles; i++) {
        indices[i] = i;
    }
    glaise_mesh *mesh;
    CHECK_OK(glaise_mesh_create(positions, 3 * triangles, indices, triangles, &mesh, &test_error));
    glaise_collider *collider = meshed(mesh);
    glaise_mesh_destroy(mesh);
    return collider;
}

static inline glaise_collider *of_clay(glaise_shape shape, const glaise_shape *hole) {
    glaise_clay_def def = glaise_clay_defaults();
    def.cell = 1;
    glaise_clay *clay;
    CHECK_OK(glaise_clay_create(test_context, &def, &clay, &test_error));
    glaise_collider *none;
    CHECK_FAILS(glaise_collider_from_clay(clay, &none, &test_error), GLAISE_ERROR_DATA, "no clay");
    CHECK_OK(glaise_clay_add(clay, &shape, 0, NULL, &test_error));
    if (hole) {
        CHECK_OK(glaise_clay_carve(clay, hole, 0, NULL, &test_error));
    }
    CHECK_OK(glaise_collider_from_clay(clay, &made[made_count], &test_error));
    glaise_clay_destroy(clay);
    return made[made_count++];
}

static inline glaise_collider *ground(void) {
    CHECK_OK(glaise_collider_from_plane(ZERO, VEC(0, 3, 0), &made[made_count], &test_error));
    return made[made_count++];
}

static inline glaise_contact nearest(const glaise_collider *a, glaise_pose pose_a,
                                     const glaise_collider *b, glaise_pose pose_b) {
    glaise_contact contact;
    REQUIRE(glaise_collide_nearest(a, pose_a, b, pose_b, &contact));
    CHECK_NEAR(glaise_vec3_norm(contact.normal), 1, 1e-9);
    return contact;
}

#define CASE(name) cmocka_unit_test_teardown(name, clear)
