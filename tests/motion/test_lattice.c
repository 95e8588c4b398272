#include "support/colour.h"

static const glaise_bounds BOX = {{-10, -12, -9}, {11, 12, 10}};

static glaise_vec3 random_point(uint64_t *seed, double reach) {
    return glaise_vec3_scale(random_direction(seed), random_between(seed, 0, reach));
}

static glaise_lattice *make_lattice(int x, int y, int z, glaise_vec3 (*map)(glaise_vec3)) {
    glaise_lattice *l;
    CHECK_OK(glaise_lattice_create(BOX, (const int[3]){x, y, z}, &l, &test_error));
    for (int n = 0; n < x * y * z; n++) {
        int i = n % x;
        int j = n / x % y;
        int k = n / x / y;
        CHECK_OK(glaise_lattice_set(l, i, j, k, map(glaise_lattice_rest(l, i, j, k)), &test_error));
    }
    return l;
}

static glaise_vec3 trilinear(glaise_vec3 p) {
    return VEC(2 * p.x + p.y + 3, p.y - 0.01 * p.x * p.y * p.z, p.z + 0.1 * p.x * p.y);
}

static glaise_vec3 curved(glaise_vec3 p) {
    return VEC(p.x + 0.02 * p.y * p.y, p.y + sin(p.z / 3), p.z + cos(p.x / 4));
}

TEST(a_trilinear_map_is_exact_inside_and_outside) {
    uint64_t seed = 1;
    for (int count = 2; count < 7; count++) {
        glaise_lattice *l = make_lattice(count, 8 - count, 3, trilinear);
        for (int i = 0; i < 200; i++) {
            glaise_vec3 p = random_point(&seed, 30);
            CHECK_BELOW(glaise_vec3_distance(glaise_lattice_apply(l, p, NULL), trilinear(p)),
                        1e-10);
        }
        glaise_lattice_destroy(l);
    }
}

TEST(one_point_moves_space_as_a_b_spline) {
    glaise_lattice *l;
    glaise_bounds box = {{0, 0, 0}, {6, 6, 6}};
    CHECK_OK(glaise_lattice_create(box, (const int[3]){7, 7, 7}, &l, &test_error));
    CHECK_OK(glaise_lattice_set(l, 3, 3, 3, VEC(3, 3, 30), &test_error));
    CHECK_NEAR(glaise_lattice_apply(l, VEC(3, 3, 3), NULL).z, 3 + 8, 1e-12);
    CHECK_NEAR(glaise_lattice_apply(l, VEC(4, 3, 3), NULL).z, 3 + 2, 1e-12);
    REQUIRE(glaise_lattice_apply(l, VEC(5.01, 3, 3), NULL).z == 3);
    glaise_lattice_destroy(l);
}

TEST(the_derivatives_are_those_of_the_map) {
    uint64_t seed = 2;
    glaise_lattice *l = make_lattice(5, 4, 6, curved);
    for (int i = 0; i < 600; i++) {
        glaise_vec3 p = random_point(&seed, 20);
        glaise_vec3 step = glaise_vec3_scale(glaise_axis_direction((glaise_axis)(i % 3)), 1e-4);
        glaise_vec3 axes[3];
        glaise_lattice_apply(l, p, axes);
        glaise_vec3 change =
            glaise_vec3_sub(glaise_lattice_apply(l, glaise_vec3_add(p, step), NULL),
                            glaise_lattice_apply(l, glaise_vec3_sub(p, step), NULL));
        CHECK_BELOW(glaise_vec3_distance(glaise_vec3_scale(change, 5000), axes[i % 3]), 1e-7);
    }
    glaise_lattice_destroy(l);
}

static glaise_vec3 widened(glaise_vec3 p) {
    return VEC(2 * p.x, p.y, p.z);
}

TEST(a_ball_mesh_becomes_an_ellipsoid_with_its_normals_and_colours) {
    glaise_mesh *rest = into_mesh(make_two_colour_ball(test_context, 10));
    glaise_lattice *l = make_lattice(3, 3, 3, widened);
    glaise_mesh *mesh;
    CHECK_OK(glaise_lattice_apply_to_mesh(l, rest, &mesh, &test_error));
    CHECK_NEAR(glaise_mesh_volume(mesh) / glaise_mesh_volume(rest), 2, 1e-6);
    for (size_t i = 0; i < glaise_mesh_vertex_count(mesh); i++) {
        glaise_vec3 p = position_of(mesh, i);
        CHECK_BELOW(degrees_between(normal_of(mesh, i), VEC(p.x / 4, p.y, p.z)), 1);
        REQUIRE(colour_gap(colour_of(mesh, i), colour_of(rest, i)) == 0);
    }
    glaise_mesh_destroy(mesh);
    glaise_mesh_destroy(rest);
    glaise_lattice_destroy(l);
}

TEST(bad_lattices_are_refused) {
    glaise_lattice *l;
    const int two[3] = {2, 2, 2};
    CHECK_FAILS(glaise_lattice_create((glaise_bounds){{0, 0, 0}, {1, 0, 1}}, two, &l, &test_error),
                GLAISE_ERROR_ARGUMENT, "every axis");
    CHECK_FAILS(glaise_lattice_create(BOX, (const int[3]){2, 1, 2}, &l, &test_error),
                GLAISE_ERROR_ARGUMENT, "not 1");
    CHECK_OK(glaise_lattice_create(BOX, two, &l, &test_error));
    CHECK_FAILS(glaise_lattice_set(l, 0, 2, 0, VEC(0, 0, 0), &test_error), GLAISE_ERROR_ARGUMENT,
                "no point");
    CHECK_FAILS(glaise_lattice_set(l, 0, 0, 0, VEC(NAN, 0, 0), &test_error), GLAISE_ERROR_ARGUMENT,
                "finite");
    REQUIRE(glaise_lattice_apply(l, VEC(INFINITY, 1, 2), NULL).z == 2);
    glaise_lattice_destroy(l);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trilinear_map_is_exact_inside_and_outside),
        cmocka_unit_test(one_point_moves_space_as_a_b_spline),
        cmocka_unit_test(the_derivatives_are_those_of_the_map),
        cmocka_unit_test(a_ball_mesh_becomes_an_ellipsoid_with_its_normals_and_colours),
        cmocka_unit_test(bad_lattices_are_refused),
    };
    return RUN_TESTS(tests);
}
