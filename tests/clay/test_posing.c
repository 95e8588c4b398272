#include "support/colour.h"

static glaise_lattice *scaling(glaise_vec3 by) {
    glaise_lattice *l;
    CHECK_OK(glaise_lattice_create((glaise_bounds){{-9, -9, -9}, {9, 9, 9}},
                                   (const int[3]){2, 2, 2}, &l, &test_error));
    for (int n = 0; n < 8; n++) {
        glaise_vec3 p = glaise_lattice_rest(l, n & 1, n >> 1 & 1, n >> 2);
        CHECK_OK(glaise_lattice_set(l, n & 1, n >> 1 & 1, n >> 2,
                                    VEC(p.x * by.x, p.y * by.y, p.z * by.z), &test_error));
    }
    return l;
}

// A ball of radius 12, scaled by a lattice, is the ellipsoid of `expected` times that.
static void check_scaling(glaise_vec3 by, glaise_volume_rule rule, glaise_vec3 expected) {
    glaise_clay *rest = make_two_colour_ball(test_context, 12);
    glaise_lattice *l = scaling(by);
    glaise_clay *clay;
    CHECK_OK(glaise_clay_deform(rest, l, rule, NULL, &clay, &test_error));
    CHECK_NEAR(glaise_clay_volume(clay) / glaise_clay_volume(rest),
               expected.x * expected.y * expected.z, 1e-7); // mass is a whole number
    judge_clay(clay);
    glaise_mesh *mesh = into_mesh(clay);
    for (size_t i = 0; i < glaise_mesh_vertex_count(mesh); i++) {
        glaise_vec3 p = position_of(mesh, i);
        CHECK_NEAR(glaise_vec3_norm(VEC(p.x / expected.x, p.y / expected.y, p.z / expected.z)), 12,
                   0.15);
    }
    check_two_colours(mesh, 3 * expected.x, 1e-3);
    glaise_mesh_destroy(mesh);
    glaise_lattice_destroy(l);
    glaise_clay_destroy(rest);
}

TEST(a_lattice_squashes_and_stretches_at_the_same_volume) {
    check_scaling(VEC(1, 0.5, 1), GLAISE_VOLUME_KEPT, VEC(sqrt(2), 0.5, sqrt(2)));
    check_scaling(VEC(2, 1, 1), GLAISE_VOLUME_KEPT, VEC(2, sqrt(0.5), sqrt(0.5)));
}

TEST(a_lattice_scales_when_asked) {
    check_scaling(VEC(1.5, 1, 1.25), GLAISE_VOLUME_SCALED, VEC(1.5, 1, 1.25));
    check_scaling(VEC(2.9, 2.9, 2.9), GLAISE_VOLUME_SCALED, VEC(2.9, 2.9, 2.9));
    check_scaling(VEC(0.6, 0.6, 0.6), GLAISE_VOLUME_SCALED, VEC(0.6, 0.6, 0.6));
}

// Two prongs 2 mm apart, joined at x = 0. The upper is red, and has a hinge at x = 24.
static glaise_clay *make_fork(glaise_context *context) {
    glaise_clay *clay = make_clay(context, 1);
    add_coloured(clay, glaise_capsule(VEC(0, -5, 0), VEC(0, 5, 0), 4), 0, BLUE);
    add_coloured(clay, glaise_capsule(VEC(0, -5, 0), VEC(50, -5, 0), 4), 0, BLUE);
    add_coloured(clay, glaise_capsule(VEC(0, 5, 0), VEC(50, 5, 0), 4), 0, RED);
    return clay;
}

static glaise_rig *rig_fork(const glaise_clay *fork) {
    glaise_joint hinge = glaise_hinge(GLAISE_NO_JOINT, VEC(24, 0, 0), VEC(0, 0, 1));
    hinge.high = GLAISE_PI / 2;
    glaise_rig_def def = glaise_rig_defaults((glaise_joint_tree){&hinge, 1});
    def.root.position = VEC(0, 5, 0);
    glaise_rig *rig;
    CHECK_OK(glaise_rig_create(fork, &def, NULL, &rig, &test_error));
    return rig;
}

static glaise_clay *pose_fork(const glaise_rig *rig, double angle) {
    glaise_clay *posed;
    glaise_pose root = {{0, 5, 0}, {0, 0, 0, 1}};
    CHECK_OK(glaise_rig_pose(rig, root, &angle, NULL, &posed, &test_error));
    return posed;
}

TEST(a_hinge_turns_its_own_limb_and_leaves_its_neighbour) {
    glaise_clay *fork = make_fork(test_context);
    add_coloured(fork, glaise_sphere(VEC(46, 15, 0), 3), 0, RED);
    fill_frozen(fork, 1);
    CHECK_OK(glaise_clay_pin(fork, (glaise_pin){{48, 5, 0}, 3}, &test_error));
    glaise_rig *rig = rig_fork(fork);
    glaise_clay *posed = pose_fork(rig, 2); // past its limit of a right angle
    REQUIRE(glaise_clay_volume(posed) == glaise_clay_volume(fork));
    size_t count;
    const glaise_pin *pins = glaise_clay_pins(posed, &count);
    CHECK_BELOW(glaise_vec3_distance(pins[0].center, VEC(24, 29, 0)), 1e-6);
    CHECK_NEAR(material_at(posed, VEC(24, 29, 0)).frozen, 1, 1e-4);
    judge_clay(posed);
    glaise_mesh *mesh = into_mesh(posed);
    size_t seen[3] = {0, 0, 0};
    for (size_t i = 0; i < glaise_mesh_vertex_count(mesh); i++) {
        glaise_vec3 p = position_of(mesh, i);
        if (p.y > 20 && p.x < 18.5) { // the loose ball
            CHECK_NEAR(glaise_vec3_distance(p, VEC(14, 27, 0)), 3, 0.15);
            seen[0]++;
        } else if (p.y > 20) {
            // The side that faced the other prong shared its band of distances with it.
            CHECK_NEAR(glaise_vec3_distance(p, VEC(24, fmin(p.y, 31), 0)), 4, p.x > 26 ? 0.3 : 0.1);
            CHECK_BELOW(colour_gap(colour_of(mesh, i), RED), 1e-3);
            seen[1]++;
        } else if (p.x > 35) {
            CHECK_NEAR(glaise_vec3_distance(p, VEC(fmin(p.x, 50), -5, 0)), 4, 0.1);
            seen[2]++;
        }
    }
    REQUIRE(seen[0] > 100 && seen[1] > 300 && seen[2] > 300);
    glaise_mesh_destroy(mesh);
    glaise_rig_destroy(rig);
    glaise_clay_destroy(fork);
}

// Destroys both.
static void check_same(glaise_clay *first, glaise_clay *second) {
    glaise_mesh *a = into_mesh(first);
    glaise_mesh *b = into_mesh(second);
    size_t bytes = 3 * sizeof(float) * glaise_mesh_vertex_count(a);
    REQUIRE(glaise_mesh_vertex_count(a) == glaise_mesh_vertex_count(b));
    assert_memory_equal(glaise_mesh_positions(a), glaise_mesh_positions(b), bytes);
    assert_memory_equal(glaise_mesh_colours(a), glaise_mesh_colours(b), bytes);
    glaise_mesh_destroy(a);
    glaise_mesh_destroy(b);
}

TEST(poses_do_not_drift_or_depend_on_threads) {
    glaise_context *plain = make_context(1, true);
    glaise_clay *fork = make_fork(test_context);
    glaise_clay *other = make_fork(plain);
    glaise_rig *rig = rig_fork(fork);
    glaise_rig *fresh = rig_fork(other);
    uint64_t seed = 3;
    for (int i = 0; i < 8; i++) { // some of these press one prong into the other
        glaise_clay *posed = pose_fork(rig, random_between(&seed, -2, 2));
        REQUIRE(glaise_clay_volume(posed) == glaise_clay_volume(fork));
        judge_clay(posed);
        glaise_clay_destroy(posed);
    }
    check_same(pose_fork(rig, 1), pose_fork(fresh, 1));
    check_same(pose_fork(rig, 0), other);
    glaise_rig_destroy(rig);
    glaise_rig_destroy(fresh);
    glaise_clay_destroy(fork);
    glaise_context_destroy(plain);
}

static void check_refused(const glaise_clay *rest, glaise_vec3 by, glaise_status status,
                          const char *words) {
    glaise_lattice *l = scaling(by);
    glaise_clay *made;
    CHECK_FAILS(glaise_clay_deform(rest, l, GLAISE_VOLUME_KEPT, NULL, &made, &test_error), status,
                words);
    REQUIRE(!made);
    glaise_lattice_destroy(l);
}

TEST(impossible_deformations_are_refused) {
    glaise_clay *ball = make_ball(6);
    glaise_clay *empty = make_clay(test_context, 1);
    check_refused(ball, VEC(-1, 1, 1), GLAISE_ERROR_ARGUMENT, "inside out");
    check_refused(ball, VEC(0, 1, 1), GLAISE_ERROR_ARGUMENT, "flattens");
    check_refused(ball, VEC(4, 4, 4), GLAISE_ERROR_LIMIT, "volume by 64");
    check_refused(ball, VEC(1e200, 1, 1), GLAISE_ERROR_LIMIT, "stretches");
    check_refused(empty, VEC(1, 1, 1), GLAISE_ERROR_ARGUMENT, "no clay");

    glaise_joint hinge = glaise_hinge(GLAISE_NO_JOINT, VEC(2, 0, 0), VEC(0, 0, 1));
    glaise_rig_def def = glaise_rig_defaults((glaise_joint_tree){&hinge, 1});
    glaise_rig *rig;
    def.root.position.y = 50;
    CHECK_FAILS(glaise_rig_create(ball, &def, NULL, &rig, &test_error), GLAISE_ERROR_ARGUMENT,
                "no bone meets");
    def.root.position.y = 0;
    CHECK_OK(glaise_rig_create(ball, &def, NULL, &rig, &test_error));
    glaise_clay *posed;
    CHECK_FAILS(glaise_rig_pose(rig, def.root, &(double){NAN}, NULL, &posed, &test_error),
                GLAISE_ERROR_ARGUMENT, "finite");
    def.root.position.y = 1e9;
    CHECK_FAILS(glaise_rig_pose(rig, def.root, NULL, NULL, &posed, &test_error), GLAISE_ERROR_LIMIT,
                "from the origin");
    glaise_rig_destroy(rig);
    glaise_clay_destroy(ball);
    glaise_clay_destroy(empty);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lattice_squashes_and_stretches_at_the_same_volume),
        cmocka_unit_test(a_lattice_scales_when_asked),
        cmocka_unit_test(a_hinge_turns_its_own_limb_and_leaves_its_neighbour),
        cmocka_unit_test(poses_do_not_drift_or_depend_on_threads),
        cmocka_unit_test(impossible_deformations_are_refused),
    };
    return RUN_TESTS(tests);
}
