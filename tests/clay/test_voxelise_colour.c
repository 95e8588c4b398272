#include "mesh/triangle_tree.h"
#include "support/colour.h"

static glaise_clay *clay_from(const glaise_mesh *mesh, double cell, double size) {
    glaise_voxelise_def def = glaise_voxelise_defaults();
    def.cell = cell;
    def.size = size;
    glaise_clay *clay;
    CHECK_OK(glaise_clay_from_mesh(test_context, mesh, &def, NULL, &clay, &test_error));
    return clay;
}

static glaise_colour pattern(glaise_vec3 p) {
    return (glaise_colour){0.5 + p.x / 30, 0.5 + 0.5 * sin(p.y / 2), 0.5 - p.z / 30};
}

static void set_pattern(glaise_mesh *mesh, glaise_colour (*colour_at)(glaise_vec3)) {
    CHECK_OK(glaise_mesh_set_colours(mesh, glaise_mesh_positions(mesh), &test_error));
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        glaise_colour c = colour_at(position_of(mesh, v));
        memcpy(mesh->colours + 3 * v, (const float[]){(float)c.r, (float)c.g, (float)c.b},
               3 * sizeof(float));
    }
}

TEST(a_scaled_mesh_gives_its_colours_to_the_surface_and_the_clay_below) {
    glaise_mesh *mesh = into_mesh(make_ball(12));
    set_pattern(mesh, pattern);
    glaise_clay *clay = clay_from(mesh, 1, 48);
    uint64_t seed = 2;
    for (int i = 0; i < 200; i++) {
        glaise_vec3 out = random_direction(&seed);
        glaise_colour expected = pattern(glaise_vec3_scale(out, 12));
        CHECK_BELOW(colour_gap(material_at(clay, glaise_vec3_scale(out, 25)).colour, expected),
                    0.04);
        CHECK_BELOW(colour_gap(material_at(clay, glaise_vec3_scale(out, 22)).colour, expected),
                    0.08);
    }
    glaise_clay_destroy(clay);
    glaise_mesh_destroy(mesh);
}

TEST(a_mesh_of_two_colours_has_them_inside_too) {
    glaise_mesh *mesh = into_mesh(make_two_colour_ball(test_context, 12));
    glaise_clay *clay = clay_from(mesh, 1, 64);
    glaise_mesh_destroy(mesh);
    carve_shape(clay, glaise_box(VEC(0, 50, 0), VEC(100, 100, 100)));
    mesh = into_mesh(clay);
    check_two_colours(mesh, 16, 0.001);
    glaise_mesh_destroy(mesh);
}

static glaise_colour all_plain(glaise_vec3 p) {
    (void)p;
    return PLAIN;
}

TEST(a_mesh_in_the_colour_of_plain_clay_gives_plain_clay) {
    glaise_mesh *mesh = into_mesh(make_ball(6));
    set_pattern(mesh, all_plain);
    glaise_clay *clay = clay_from(mesh, 1, 0);
    assert_int_equal(glaise_clay_layers(clay), 0);
    glaise_clay_destroy(clay);
    glaise_mesh_destroy(mesh);
}

static double distance_to(const glaise_mesh *mesh, mesh_point on, glaise_vec3 point) {
    const glaise_vec3 corners[] = {mesh_corner(mesh, on.triangle, 0),
                                   mesh_corner(mesh, on.triangle, 1),
                                   mesh_corner(mesh, on.triangle, 2)};
    return glaise_vec3_distance(glaise_triangle_at(corners, on.at), point);
}

TEST(the_tree_finds_a_point_as_near_as_any_sample_of_any_triangle) {
    enum { TRIANGLES = 60, CORNERS = 3 * TRIANGLES, STEPS = 12 };
    uint64_t seed = 4;
    float positions[3 * CORNERS];
    uint32_t indices[CORNERS];
    for (size_t i = 0; i < 3 * (size_t)CORNERS; i++) {
        positions[i] = (float)(i % 9 < 3 ? random_between(&seed, -9, 9)
                                         : positions[i - 3] + random_between(&seed, -3, 3));
        indices[i / 3] = (uint32_t)(i / 3 % 21 == 1 ? i / 3 - 1 : i / 3); // some have no area
    }
    glaise_mesh *mesh;
    CHECK_OK(glaise_mesh_create(positions, CORNERS, indices, TRIANGLES, &mesh, &test_error));
    triangle_tree tree;
    REQUIRE(triangle_tree_build(&tree, mesh));
    for (int round = 0; round < 50; round++) {
        glaise_vec3 point = glaise_vec3_scale(random_direction(&seed), round * 0.3);
        mesh_point found = triangle_tree_nearest(&tree, point, 0, 1);
        REQUIRE(found.at.u >= 0 && found.at.v >= 0 && found.at.u + found.at.v <= 1 + 1e-12);
        for (uint32_t i = 0; i < TRIANGLES * STEPS * STEPS; i++) {
            uint32_t across = i / TRIANGLES % STEPS;
            double u = across / (STEPS - 1.0);
            double v = (1 - u) * floor((double)i / TRIANGLES / STEPS) / (STEPS - 1);
            CHECK_BELOW(distance_to(mesh, found, point),
                        distance_to(mesh, (mesh_point){i % TRIANGLES, {u, v}}, point) + 1e-9);
        }
    }
    triangle_tree_release(&tree);
    glaise_mesh_destroy(mesh);
}

TEST(simplifying_keeps_the_edge_between_two_colours) {
    glaise_mesh *mesh = into_mesh(make_two_colour_ball(test_context, 24));
    glaise_mesh *simple;
    CHECK_OK(glaise_mesh_simplify(test_context, mesh, 500, NULL, &simple, &test_error));
    check_watertight(simple);
    glaise_mesh *judged = into_mesh(clay_from(simple, 1, 0));
    check_two_colours(judged, 3, 0.1);
    glaise_mesh_destroy(judged);
    glaise_mesh_destroy(simple);
    glaise_mesh_destroy(mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scaled_mesh_gives_its_colours_to_the_surface_and_the_clay_below),
        cmocka_unit_test(a_mesh_of_two_colours_has_them_inside_too),
        cmocka_unit_test(a_mesh_in_the_colour_of_plain_clay_gives_plain_clay),
        cmocka_unit_test(the_tree_finds_a_point_as_near_as_any_sample_of_any_triangle),
        cmocka_unit_test(simplifying_keeps_the_edge_between_two_colours),
    };
    return RUN_TESTS(tests);
}
