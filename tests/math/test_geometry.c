// Vectors, inverses, frames, planes, segments and rays.
#include "support/check.h"

#define CHECK_VEC(a, b, within) CHECK_BELOW(glaise_vec3_distance(a, b), within)

static const glaise_vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1}, ZERO = {0, 0, 0};

static glaise_vec3 random_point(uint64_t *seed) {
    glaise_vec3 direction = random_direction(seed);
    return glaise_vec3_scale(direction, random_between(seed, 0.5, 3));
}

static glaise_transform random_frame(uint64_t *seed) {
    glaise_transform frame;
    frame.position = random_point(seed);
    frame.rotation = random_rotation(seed);
    frame.scale = glaise_vec3_add(random_point(seed), VEC(4, random_bits(seed) % 2 ? 6 : -6, 9));
    return frame;
}

static double gap(glaise_mat4 a, glaise_mat4 b) {
    double sum = 0;
    for (int i = 0; i < 16; i++) {
        sum += fabs(a.at[i / 4][i % 4] - b.at[i / 4][i % 4]);
    }
    return sum;
}

TEST(vectors_of_any_size_have_angles_and_parts) {
    CHECK_NEAR(glaise_vec3_angle(VEC(1e-200, 0, 0), VEC(1e200, 1e200, 0)), GLAISE_PI / 4, 1e-15);
    CHECK_NEAR(glaise_vec3_angle(X, VEC(1, 1e-12, 0)), 1e-12, 1e-24);
    CHECK_NEAR(glaise_vec3_angle(X, VEC(-1, 1e-12, 0)), GLAISE_PI - 1e-12, 1e-15);
    REQUIRE(glaise_vec3_angle(X, ZERO) == 0);
    glaise_vec3 v = {1, 2, 3};
    CHECK_VEC(glaise_vec3_project(v, VEC(0, 5, 0)), VEC(0, 2, 0), 1e-15);
    CHECK_VEC(glaise_vec3_reflect(v, VEC(0, 5, 0)), VEC(1, -2, 3), 1e-15);
    CHECK_VEC(glaise_vec3_reject(v, ZERO), v, 1e-15);
    CHECK_NEAR(glaise_vec3_angle(glaise_vec3_perpendicular(v), v), GLAISE_PI / 2, 1e-15);
    CHECK_NEAR(glaise_vec3_angle(glaise_vec3_perpendicular(X), X), GLAISE_PI / 2, 1e-15);
}

TEST(matrices_invert_unless_they_are_singular) {
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        glaise_mat4 m, back;
        for (int i = 0; i < 16; i++) {
            m.at[i / 4][i % 4] = random_between(&seed, -1, 1);
        }
        REQUIRE(glaise_mat4_inverse(m, &back));
        CHECK_BELOW(gap(glaise_mat4_multiply(m, back), glaise_mat4_identity()), 1e-10);
        glaise_mat3 small = glaise_mat3_scale(glaise_mat4_linear(m), 1e-30), large;
        REQUIRE(glaise_mat3_inverse(small, &large));
        CHECK_BELOW(
            gap(glaise_mat4_make(glaise_mat3_multiply(small, large), ZERO), glaise_mat4_identity()),
            1e-10);
        for (int row = 0; row < 4; row++) {
            m.at[2][row] = 0.3 * m.at[0][row] + 0.7 * m.at[1][row];
        }
        REQUIRE(!glaise_mat4_inverse(m, &back) &&
                !glaise_mat3_inverse(glaise_mat4_linear(m), &large));
    }
    const glaise_mat4 vandermonde = {{{1, 1, 1, 1}, {1, 2, 4, 8}, {1, 3, 9, 27}, {1, 5, 25, 125}}};
    CHECK_NEAR(glaise_mat4_determinant(vandermonde), 1 * 2 * 4 * 1 * 3 * 2, 1e-12);
    REQUIRE(glaise_mat4_transpose(vandermonde).at[3][1] == 8);
    CHECK_VEC(glaise_mat4_point(vandermonde, X), VEC(2 / 126.0, 6 / 126.0, 26 / 126.0), 1e-15);
    glaise_mat4 back;
    REQUIRE(!glaise_mat4_inverse(glaise_mat4_make(glaise_mat3_identity(), VEC(NAN, 0, 0)), &back));
    REQUIRE(glaise_mat4_inverse(glaise_mat4_make(glaise_mat3_identity(), VEC(1e15, 0, 0)), &back));
}

TEST(a_stretched_rotation_is_mended_and_a_reflection_is_not_one) {
    uint64_t seed = 2;
    for (int i = 0; i < 300; i++) {
        glaise_mat3 turn = glaise_mat3_from_quat(random_rotation(&seed));
        glaise_vec3 along = glaise_vec3_scale(random_point(&seed), i % 2 ? 1e-3 : 30);
        glaise_mat3 m =
            glaise_mat3_multiply(turn, glaise_mat3_add_outer(glaise_mat3_identity(), along, along));
        REQUIRE(glaise_mat3_is_rotation(turn, 1e-14) && !glaise_mat3_is_rotation(m, 1e-9));
        REQUIRE(glaise_mat3_orthonormalize(&m));
        CHECK_BELOW(glaise_mat3_norm(glaise_mat3_add_scaled(m, turn, -1)), 1e-9);
    }
    glaise_mat3 mirror = {Y, X, Z}, flat = {X, X, Z};
    REQUIRE(!glaise_mat3_is_rotation(mirror, 1e-9));
    REQUIRE(!glaise_mat3_orthonormalize(&mirror) && !glaise_mat3_orthonormalize(&flat));
}

TEST(a_frame_scales_then_rotates_then_moves) {
    glaise_transform one = {{10, 0, 0}, glaise_quat_from_axis_angle(Z, GLAISE_PI / 2), {2, 1, 1}};
    CHECK_VEC(glaise_transform_to_world(one, GLAISE_AS_POINT, X), VEC(10, 2, 0), 1e-14);
    CHECK_VEC(glaise_transform_to_world(one, GLAISE_AS_DIRECTION, X), VEC(0, 2, 0), 1e-14);
    // inverse(R2) R1 takes X to -Z. R1 inverse(R2) would take it to Y.
    glaise_transform two = {ZERO, glaise_quat_from_axis_angle(X, GLAISE_PI / 2), {1, 1, 1}};
    CHECK_VEC(glaise_transform_between(one, two, GLAISE_AS_DIRECTION, X), VEC(0, 0, -2), 1e-14);
    one.scale.x = 0;
    glaise_mat4 back;
    REQUIRE(!glaise_transform_inverse(one, &back));
    REQUIRE(!glaise_transform_from_mat4(glaise_transform_to_mat4(one), &two));
    CHECK_VEC(glaise_transform_to_local(one, GLAISE_AS_POINT, VEC(9, 5, 3)), VEC(0, 1, 3), 1e-14);
}

TEST(under_uneven_scale_normals_stay_square_and_the_inverse_shears) {
    uint64_t seed = 3;
    for (int i = 0; i < 300; i++) {
        glaise_transform a = random_frame(&seed), b = random_frame(&seed), found;
        glaise_vec3 normal = random_direction(&seed),
                    along = glaise_vec3_reject(random_point(&seed), normal);
        glaise_vec3 carried = glaise_transform_between(a, b, GLAISE_AS_NORMAL, normal);
        CHECK_NEAR(glaise_vec3_norm(carried), 1, 1e-14);
        CHECK_NEAR(
            glaise_vec3_dot(carried, glaise_transform_between(a, b, GLAISE_AS_DIRECTION, along)), 0,
            1e-13);
        REQUIRE(glaise_vec3_dot(carried,
                                glaise_transform_between(a, b, GLAISE_AS_DIRECTION, normal)) > 0);
        glaise_mat4 m = glaise_transform_to_mat4(a), back;
        REQUIRE(glaise_transform_inverse(b, &back) && !glaise_transform_from_mat4(back, &found));
        CHECK_VEC(glaise_mat4_point(glaise_mat4_multiply(back, m), along),
                  glaise_transform_between(a, b, GLAISE_AS_POINT, along), 1e-13);
        REQUIRE(glaise_transform_from_mat4(m, &found));
        CHECK_BELOW(gap(glaise_transform_to_mat4(found), m), 1e-12);
    }
}

TEST(planes_have_the_right_sign_and_meet_segments) {
    glaise_plane p;
    REQUIRE(glaise_plane_from_points(VEC(0, 0, 5), VEC(2, 0, 5), VEC(0, 3, 5), &p));
    CHECK_VEC(p.normal, Z, 1e-15);
    REQUIRE(glaise_plane_offset(p) == -5 && glaise_plane_height(p, VEC(7, 7, 6)) == 1);
    CHECK_VEC(glaise_plane_project(p, VEC(1, 2, 3)), VEC(1, 2, 5), 1e-15);
    double t;
    REQUIRE(glaise_plane_meet_segment(p, (glaise_segment){{0, 0, 6}, {1, 1, 2}}, &t) && t == 0.25);
    REQUIRE(glaise_plane_meet_segment(p, (glaise_segment){{0, 0, 5}, {1, 1, 5}}, &t) && t == 0);
    REQUIRE(!glaise_plane_meet_segment(p, (glaise_segment){ZERO, Z}, &t));
    REQUIRE(!glaise_plane_meet_segment(p, (glaise_segment){ZERO, {0, 0, NAN}}, &t));
    REQUIRE(glaise_plane_meet_line(p, (glaise_line){ZERO, {1, 0, -2}}, &t) && t == -2.5);
    REQUIRE(!glaise_plane_meet_line(p, (glaise_line){ZERO, X}, &t));
    REQUIRE(
        !glaise_plane_from_points(VEC(0.1, 0.2, 0.3), VEC(0.2, 0.4, 0.6), VEC(0.3, 0.6, 0.9), &p));
    REQUIRE(!glaise_plane_from_vectors(ZERO, X, ZERO, &p) &&
            !glaise_plane_from_normal(X, ZERO, &p));
}

TEST(no_pair_of_points_on_two_segments_is_nearer_than_the_one_found) {
    uint64_t seed = 4;
    for (int i = 0; i < 400; i++) {
        glaise_vec3 p[4];
        for (int k = 0; k < 4; k++) {
            p[k] = random_point(&seed);
        }
        // Any, parallel, nearly parallel, a point, and in line.
        glaise_vec3 parallel = glaise_vec3_add(p[2], glaise_vec3_sub(p[0], p[1]));
        const glaise_segment seconds[] = {
            {p[2], p[3]},
            {p[2], parallel},
            {p[2], glaise_vec3_add_scaled(parallel, p[3], 1e-9)},
            {p[2], p[2]},
            {glaise_vec3_lerp(p[0], p[1], p[2].x), glaise_vec3_lerp(p[0], p[1], p[3].x)}};
        glaise_segment pair[2] = {{p[0], p[1]}, seconds[i % 5]};
        glaise_segment first = pair[i % 2], second = pair[1 - i % 2];
        double s, t, least = glaise_segments_nearest(first, second, &s, &t);
        REQUIRE(s >= 0 && s <= 1 && t >= 0 && t <= 1);
        CHECK_NEAR(glaise_vec3_distance(glaise_segment_at(first, s), glaise_segment_at(second, t)),
                   least, 1e-15);
        for (int a = 0; a <= 40; a++) {
            for (int b = 0; b <= 40; b++) {
                CHECK_BELOW(least - 1e-12,
                            glaise_vec3_distance(glaise_segment_at(first, a / 40.0),
                                                 glaise_segment_at(second, b / 40.0)));
            }
        }
    }
}

static double turning(glaise_vec2 a, glaise_vec2 b, glaise_vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool overlap(double a, double b, double c, double d) {
    return fmax(a, b) >= fmin(c, d) && fmax(c, d) >= fmin(a, b);
}

TEST(every_pair_of_flat_segments_on_a_small_grid_agrees_with_exact_arithmetic) {
    for (int i = 0; i < 1 << 16; i++) {
        glaise_vec2 p[4];
        for (int k = 0; k < 4; k++) {
            p[k] = (glaise_vec2){i >> 4 * k & 3, i >> (4 * k + 2) & 3};
        }
        bool meet = turning(p[0], p[1], p[2]) * turning(p[0], p[1], p[3]) <= 0 &&
                    turning(p[2], p[3], p[0]) * turning(p[2], p[3], p[1]) <= 0 &&
                    overlap(p[0].x, p[1].x, p[2].x, p[3].x) &&
                    overlap(p[0].y, p[1].y, p[2].y, p[3].y);
        double s = 0, t = 0;
        REQUIRE(meet == glaise_segments2_meet((glaise_segment2){p[0], p[1]},
                                              (glaise_segment2){p[2], p[3]}, &s, &t));
        if (meet) {
            CHECK_NEAR(p[0].x + s * (p[1].x - p[0].x), p[2].x + t * (p[3].x - p[2].x), 1e-14);
            CHECK_NEAR(p[0].y + s * (p[1].y - p[0].y), p[2].y + t * (p[3].y - p[2].y), 1e-14);
        }
    }
    glaise_vec2 u = {2, 0}, v = {1, 1}, found;
    REQUIRE(glaise_vec2_to_basis((glaise_vec2){7, 3}, u, v, &found) && found.x == 2 &&
            found.y == 3);
    REQUIRE(glaise_vec2_from_basis(found, u, v).x == 7 && !glaise_vec2_to_basis(u, v, v, &found));
}

TEST(rays_hit_faces_where_they_are_aimed_and_never_slip_through_a_shared_edge) {
    uint64_t seed = 5;
    for (int i = 0; i < 3000; i++) {
        glaise_transform frame = random_frame(&seed);
        glaise_vec3 c[4] = {ZERO, X, {1, 1, 0}, Y};
        double x = random_between(&seed, -0.5, 1.5),
               y = i % 2 ? x : random_between(&seed, -0.5, 1.5);
        for (int k = 0; k < 4; k++) {
            c[k] = glaise_transform_to_world(frame, GLAISE_AS_POINT, c[k]);
        }
        glaise_line ray = {.direction = random_point(&seed)};
        ray.origin = glaise_vec3_add_scaled(
            glaise_transform_to_world(frame, GLAISE_AS_POINT, VEC(x, y, 0)), ray.direction, -3);
        double t = 3;
        REQUIRE(glaise_ray_polygon(ray, c, 4, &t) == (x > 0 && x < 1 && y > 0 && y < 1));
        CHECK_NEAR(t, 3, 1e-9);
        glaise_triangle_point at = {x - y, y};
        REQUIRE(x == y || glaise_ray_triangle(ray, c, &t, &at) == (y > 0 && y < x && x < 1));
        CHECK_BELOW(hypot(at.u - (x - y), at.v - y), 1e-9);
        ray.origin = glaise_line_at(ray, 4);
        REQUIRE(!glaise_ray_polygon(ray, c, 4, &t));
    }
    double t;
    REQUIRE(!glaise_ray_triangle((glaise_line){{-1, 0.2, 0}, X}, (glaise_vec3[]){ZERO, X, Y}, &t,
                                 NULL));
    REQUIRE(
        !glaise_ray_triangle((glaise_line){Z, {0, 0, -1}}, (glaise_vec3[]){ZERO, X, X}, &t, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vectors_of_any_size_have_angles_and_parts),
        cmocka_unit_test(matrices_invert_unless_they_are_singular),
        cmocka_unit_test(a_stretched_rotation_is_mended_and_a_reflection_is_not_one),
        cmocka_unit_test(a_frame_scales_then_rotates_then_moves),
        cmocka_unit_test(under_uneven_scale_normals_stay_square_and_the_inverse_shears),
        cmocka_unit_test(planes_have_the_right_sign_and_meet_segments),
        cmocka_unit_test(no_pair_of_points_on_two_segments_is_nearer_than_the_one_found),
        cmocka_unit_test(every_pair_of_flat_segments_on_a_small_grid_agrees_with_exact_arithmetic),
        cmocka_unit_test(rays_hit_faces_where_they_are_aimed_and_never_slip_through_a_shared_edge),
    };
    return RUN_TESTS(tests);
}
