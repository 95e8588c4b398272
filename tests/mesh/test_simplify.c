#include "support/clay.h"

#include "mesh/mesh.h"

#include <string.h>

static glaise_mesh *mesh_of(glaise_shape shape) {
    glaise_clay *clay = make_clay(test_context, 1);
    add_shape(clay, shape);
    return into_mesh(clay);
}

static void note_warning(void *user, const char *message) {
    REQUIRE(strstr(message, "fewer would"));
    *(bool *)user = true;
}

// Simplifies, and checks what must hold for any mesh.
static glaise_mesh *simplified(const glaise_mesh *mesh, size_t triangles, double volume_error) {
    bool warned = false;
    glaise_monitor monitor = {.warning = note_warning, .user = &warned};
    glaise_mesh *result;
    CHECK_OK(glaise_mesh_simplify(test_context, mesh, triangles, &monitor, &result, &test_error));
    mesh_facts before = check_watertight(mesh), after = check_watertight(result);
    REQUIRE(after.shells == before.shells && after.genus == before.genus);
    CHECK_NEAR(after.volume / before.volume, 1, volume_error);
    REQUIRE(warned == (result->triangle_count > triangles));
    // By Euler's formula, no vertex is unused; with the count above, none shares a position.
    REQUIRE((long)result->vertex_count - (long)result->triangle_count / 2 ==
            2 * ((long)after.shells - after.genus));
    REQUIRE(!result->normals == !mesh->normals);
    return result;
}

static size_t simplified_count(const glaise_mesh *mesh, size_t triangles, double volume_error) {
    glaise_mesh *result = simplified(mesh, triangles, volume_error);
    size_t count = result->triangle_count;
    glaise_mesh_destroy(result);
    return count;
}

static glaise_vec3 centroid(const glaise_mesh *mesh, size_t t) {
    glaise_vec3 middle = glaise_vec3_lerp(mesh_corner(mesh, t, 0), mesh_corner(mesh, t, 1), 0.5);
    return glaise_vec3_lerp(middle, mesh_corner(mesh, t, 2), 1.0 / 3);
}

TEST(a_ball_stays_round_with_true_normals) {
    glaise_mesh *ball = mesh_of(glaise_sphere(VEC(0, 0, 0), 20));
    glaise_mesh *result = simplified(ball, 1001, 1e-6);
    REQUIRE(result->triangle_count == 1000);
    // An equilateral triangle of the mean area sags by this much; no mesh can do far better.
    double sag = 20 * 8 * GLAISE_PI / (3 * sqrt(3) * 1000);
    for (size_t v = 0; v < result->vertex_count; v++) {
        CHECK_NEAR(glaise_vec3_norm(mesh_vertex(result, v)), 20, 2 * sag);
        CHECK_NEAR(glaise_vec3_norm(normal_of(result, v)), 1, 1e-6);
        CHECK_BELOW(degrees_between(normal_of(result, v), mesh_vertex(result, v)), 4);
    }
    for (size_t t = 0; t < result->triangle_count; t++) {
        CHECK_NEAR(glaise_vec3_norm(centroid(result, t)), 20, 2 * sag);
    }
    glaise_mesh_destroy(result);
    glaise_mesh_destroy(ball);
}

TEST(no_triangle_of_a_ring_flips_or_stands_on_edge) {
    glaise_mesh *ring = mesh_of(glaise_torus(VEC(0, 0, 0), 16, 5));
    // With more triangles, some steep slivers of marching cubes itself are still there.
    for (size_t triangles = 100; triangles <= 1600; triangles *= 2) {
        glaise_mesh *result = simplified(ring, triangles, 1e-6);
        REQUIRE(result->triangle_count == triangles);
        for (size_t t = 0; t < triangles; t++) {
            glaise_vec3 p = centroid(result, t);
            glaise_vec3 core = glaise_vec3_scale(glaise_vec3_normalize(VEC(p.x, 0, p.z)), 16);
            CHECK_BELOW(degrees_between(mesh_area_vector(result, t), glaise_vec3_sub(p, core)), 45);
        }
        glaise_mesh_destroy(result);
    }
    glaise_mesh_destroy(ring);
}

static void check_flat_faces(double rounding, size_t triangles) {
    glaise_shape box = glaise_box(VEC(0.1, 0.2, 0.3), VEC(50, 30, 40));
    box.rounding = rounding;
    glaise_mesh *mesh = mesh_of(box);
    glaise_mesh *result = simplified(mesh, triangles, 1e-6);
    double flat_area = 0, smear = 0;
    for (size_t t = 0; t < result->triangle_count; t++) {
        glaise_vec3 area = mesh_area_vector(result, t);
        double twice = glaise_vec3_norm(area);
        if (fmax(fabs(area.x), fmax(fabs(area.y), fabs(area.z))) > 0.9999 * twice) {
            flat_area += twice / 2;
            for (size_t corner = 3 * t; corner < 3 * t + 3; corner++) {
                glaise_vec3 normal = normal_of(result, result->indices[corner]);
                smear += degrees_between(normal, area) * twice / 6;
            }
        }
    }
    double x = 50 - 2 * rounding, y = 30 - 2 * rounding, z = 40 - 2 * rounding;
    CHECK_NEAR(flat_area / (2 * (x * y + y * z + z * x)), 1, 0.1);
    CHECK_BELOW(smear / flat_area, 1);
    glaise_mesh_destroy(result);
    glaise_mesh_destroy(mesh);
}

TEST(flat_faces_stay_flat_and_are_shaded_flat) {
    check_flat_faces(2, 600);
    check_flat_faces(0, 100);
}

TEST(asking_for_one_triangle_gives_the_fewest_and_warns) {
    glaise_mesh *ball = mesh_of(glaise_sphere(VEC(0, 0, 0), 8));
    REQUIRE(simplified_count(ball, 1, 1e-5) == 4);
    glaise_mesh_destroy(ball);
    glaise_mesh *ring = mesh_of(glaise_torus(VEC(0, 0, 0), 9, 3));
    // The least that any torus has is 14.
    CHECK_BELOW((double)simplified_count(ring, 0, 1e-5), 40);
    glaise_mesh_destroy(ring);
}

TEST(many_small_parts_all_survive) {
    uint64_t seed = 2;
    glaise_clay *clay = make_clay(test_context, 1);
    for (int i = 0; i < 100; i++) {
        glaise_vec3 centre = VEC(i % 10 * 9, (i - i % 10) * 0.9, random_between(&seed, 0, 1));
        add_shape(clay, glaise_sphere(centre, random_between(&seed, 1.2, 3)));
    }
    glaise_mesh *mesh = into_mesh(clay);
    REQUIRE(check_watertight(mesh).shells == 100);
    REQUIRE(simplified_count(mesh, 1000, 1e-5) == 1000);
    CHECK_BELOW((double)simplified_count(mesh, 1, 1e-5), 450);
    glaise_mesh_destroy(mesh);
}

// Cell-sized lumps and holes: thin bridges, cavities and handles everywhere.
static glaise_mesh *random_sponge(uint64_t *seed, glaise_vec3 corner) {
    glaise_clay *clay = make_clay(test_context, 1);
    for (int i = 0; i < 400; i++) {
        glaise_vec3 at = corner;
        at.x += random_between(seed, 0, 14);
        at.y += random_between(seed, 0, 14);
        at.z += random_between(seed, 0, 14);
        glaise_shape lump = glaise_sphere(at, random_between(seed, 0.7, 1.8));
        (i % 3 ? add_shape : carve_shape)(clay, lump);
    }
    return into_mesh(clay);
}

TEST(random_sponges_keep_their_parts_holes_and_volume) {
    for (uint64_t i = 1; i <= 5; i++) {
        uint64_t seed = i;
        glaise_mesh *mesh = random_sponge(&seed, VEC(0, 0, 0));
        CHECK_BELOW(5, (double)check_watertight(mesh).genus);
        size_t half = mesh->triangle_count / 4 * 2;
        REQUIRE(simplified_count(mesh, half, 1e-5) == half);
        CHECK_BELOW((double)simplified_count(mesh, 1, 1e-5), (double)half / 2);
        glaise_mesh_destroy(mesh);
    }
}

// Out here floats are a thirty-second of a cell apart.
TEST(vertices_stay_apart_where_floats_are_coarse) {
    uint64_t seed = 9;
    glaise_mesh *mesh = random_sponge(&seed, VEC(49e4, -49e4, 49e4));
    REQUIRE(simplified_count(mesh, 3000, 0.005) == 3000);
    glaise_mesh_destroy(mesh);
}

// A tetrahedron has a corner just where an octahedron would like to put its new vertex.
TEST(a_vertex_never_moves_onto_another) {
    const float corners[] = {1, 0, 0, -1, 0, 0, 0, 2, 0, 0, -2, 0, 0, 0, 3, 0, 0, -3};
    const uint32_t faces[] = {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4,
                              2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
    glaise_mesh *alone, *smaller, *both, *result;
    CHECK_OK(glaise_mesh_create(corners, 6, faces, 8, &alone, &test_error));
    smaller = simplified(alone, 6, 1e-6);
    size_t moved = 0;
    while (glaise_vec3_norm(mesh_vertex(smaller, moved)) ==
           round(glaise_vec3_norm(mesh_vertex(smaller, moved)))) {
        REQUIRE(++moved < smaller->vertex_count);
    }
    float positions[30];
    uint32_t indices[36] = {6, 8, 7, 6, 7, 9, 6, 9, 8, 7, 8, 9};
    memcpy(positions, corners, sizeof corners);
    memcpy(indices + 12, faces, sizeof faces);
    for (size_t i = 0; i < 12; i++) {
        positions[18 + i] = smaller->positions[3 * moved + i % 3] + (i / 3 == i % 3 + 1 ? 9.0F : 0);
    }
    CHECK_OK(glaise_mesh_create(positions, 10, indices, 12, &both, &test_error));
    result = simplified(both, 10, 1e-6);
    REQUIRE(result->triangle_count == 10);
    glaise_mesh_destroy(alone);
    glaise_mesh_destroy(smaller);
    glaise_mesh_destroy(both);
    glaise_mesh_destroy(result);
}

static void check_same(const glaise_mesh *a, const glaise_mesh *b) {
    REQUIRE(a->vertex_count == b->vertex_count && a->triangle_count == b->triangle_count);
    assert_memory_equal(a->positions, b->positions, 3 * a->vertex_count * sizeof(float));
    assert_memory_equal(a->normals, b->normals, 3 * a->vertex_count * sizeof(float));
    assert_memory_equal(a->indices, b->indices, 3 * a->triangle_count * sizeof(uint32_t));
}

static glaise_context *new_context(int threads, size_t memory_limit) {
    glaise_context_def def = glaise_context_defaults();
    def.threads = threads;
    def.memory_limit = memory_limit;
    glaise_context *context;
    CHECK_OK(glaise_context_create(&def, &context, &test_error));
    return context;
}

TEST(any_number_of_threads_gives_the_same_bytes) {
    glaise_mesh *ring = mesh_of(glaise_torus(VEC(0, 0, 0), 20, 8));
    glaise_mesh *results[2];
    for (int i = 0; i < 2; i++) {
        glaise_context *context = new_context(i ? 5 : 1, 100 << 20);
        CHECK_OK(glaise_mesh_simplify(context, ring, 500, NULL, &results[i], &test_error));
        glaise_context_destroy(context);
    }
    check_same(results[0], results[1]);
    glaise_mesh_destroy(results[0]);
    glaise_mesh_destroy(results[1]);
    glaise_mesh_destroy(ring);
}

TEST(a_mesh_that_is_small_enough_is_unchanged) {
    glaise_mesh *ball = mesh_of(glaise_sphere(VEC(0, 0, 0), 4));
    glaise_mesh *result = simplified(ball, ball->triangle_count, 0);
    check_same(ball, result);
    glaise_mesh_destroy(result);
    glaise_mesh_destroy(ball);
}

static void check_refused(glaise_context *context, const glaise_mesh *mesh,
                          const glaise_monitor *monitor, glaise_status status, const char *words) {
    glaise_mesh *result;
    CHECK_FAILS(glaise_mesh_simplify(context, mesh, 1, monitor, &result, &test_error), status,
                words);
    REQUIRE(!result);
}

TEST(open_pinched_and_doubled_meshes_are_refused) {
    const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, -1, 0, 0, 0, -1, 0, 0, 0, -1};
    // Two tetrahedra that share a vertex, and then one face again.
    const uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3, 0, 4,
                                5, 0, 6, 4, 0, 5, 6, 4, 6, 5, 4, 6, 5};
    const size_t counts[] = {3, 8, 9};
    for (int i = 0; i < 3; i++) {
        glaise_mesh *mesh;
        CHECK_OK(glaise_mesh_create(positions, 7, indices, counts[i], &mesh, &test_error));
        check_refused(test_context, mesh, NULL, GLAISE_ERROR_DATA, "not closed and manifold");
        glaise_mesh_destroy(mesh);
    }
}

static bool stop_halfway(void *user, const char *stage, double fraction) {
    (void)user;
    (void)stage;
    return fraction < 0.5;
}

TEST(the_memory_limit_and_cancelling_stop_it) {
    glaise_mesh *ball = mesh_of(glaise_sphere(VEC(0, 0, 0), 10));
    glaise_context *context = new_context(1, 100000);
    check_refused(context, ball, NULL, GLAISE_ERROR_LIMIT, "memory limit");
    check_refused(test_context, ball, &(glaise_monitor){.progress = stop_halfway}, GLAISE_CANCELLED,
                  "");
    glaise_context_destroy(context);
    glaise_mesh_destroy(ball);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_stays_round_with_true_normals),
        cmocka_unit_test(no_triangle_of_a_ring_flips_or_stands_on_edge),
        cmocka_unit_test(flat_faces_stay_flat_and_are_shaded_flat),
        cmocka_unit_test(asking_for_one_triangle_gives_the_fewest_and_warns),
        cmocka_unit_test(many_small_parts_all_survive),
        cmocka_unit_test(random_sponges_keep_their_parts_holes_and_volume),
        cmocka_unit_test(vertices_stay_apart_where_floats_are_coarse),
        cmocka_unit_test(a_vertex_never_moves_onto_another),
        cmocka_unit_test(any_number_of_threads_gives_the_same_bytes),
        cmocka_unit_test(a_mesh_that_is_small_enough_is_unchanged),
        cmocka_unit_test(open_pinched_and_doubled_meshes_are_refused),
        cmocka_unit_test(the_memory_limit_and_cancelling_stop_it),
    };
    return RUN_TESTS(tests);
}
