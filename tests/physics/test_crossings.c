#include "colliders.h"

#include <stdlib.h>

enum { SOUP = 120 };

static void corners_of(const glaise_collider *c, glaise_pose pose, size_t t,
                       glaise_vec3 corners[3]) {
    for (size_t i = 0; i < 3; i++) {
        const float *p = glaise_mesh_positions(glaise_collider_mesh(c)) + 9 * t + 3 * i;
        corners[i] = glaise_pose_apply(pose, VEC(p[0], p[1], p[2]));
    }
}

// Adds the points at which the edges of one triangle pierce another.
static int pierce(const glaise_vec3 edges[3], const glaise_vec3 face[3], glaise_vec3 *sum) {
    int count = 0;
    for (int i = 0; i < 3; i++) {
        glaise_line edge = {edges[i], glaise_vec3_sub(edges[(i + 1) % 3], edges[i])};
        double t;
        if (glaise_ray_triangle(edge, face, &t, NULL) && t <= 1) {
            *sum = glaise_vec3_add(*sum, glaise_line_at(edge, t));
            count++;
        }
    }
    return count;
}

static bool note_crossing(void *user, const glaise_crossing *pair) {
    glaise_vec3 *sums = user;
    sums[pair->triangle_a * SOUP + pair->triangle_b] = glaise_vec3_add(pair->from, pair->to);
    return true;
}

static glaise_collider *random_soup(uint64_t *seed) {
    float positions[9 * SOUP];
    for (size_t i = 0; i < 9 * SOUP; i++) {
        positions[i] =
            (float)(i % 9 < 3 ? random_between(seed, -8, 8)
                              : positions[i / 9 * 9 + i % 3] + random_between(seed, -3, 3));
    }
    return soup(positions, SOUP);
}

TEST(crossings_of_random_soups_are_those_of_brute_force) {
    uint64_t seed = 5;
    size_t total = 0, misses = 0;
    for (int round = 0; round < 14; round++) {
        glaise_collider *a = random_soup(&seed), *b = random_soup(&seed);
        glaise_pose pose_a = random_pose(&seed, 2), pose_b = random_pose(&seed, 1 + 4 * round);
        glaise_vec3 *sums = calloc((size_t)SOUP * SOUP, sizeof *sums);
        REQUIRE(sums);
        size_t count = glaise_collide_triangles(a, pose_a, b, pose_b, note_crossing, sums),
               truth = 0;
        for (size_t i = 0; i < (size_t)SOUP * SOUP; i++) {
            glaise_vec3 first[3], second[3], sum = ZERO;
            corners_of(a, pose_a, i / SOUP, first);
            corners_of(b, pose_b, i % SOUP, second);
            truth += pierce(first, second, &sum) + pierce(second, first, &sum) > 0;
            CHECK_NEAR(glaise_vec3_distance(sum, sums[i]), 0, 1e-8);
        }
        free(sums);
        assert_int_equal(count, truth);
        assert_int_equal(glaise_collide_triangles(a, pose_a, b, pose_b, NULL, NULL), truth > 0);
        REQUIRE((nearest(a, pose_a, b, pose_b).distance <= 0) == (truth > 0));
        total += truth;
        misses += truth == 0;
    }
    REQUIRE(total > 100 && misses > 1);
}

TEST(bars_cross_with_no_vertex_inside_and_flat_triangles_overlap) {
    glaise_collider *bar = box_hull(VEC(9, 1, 1)), *other = box_hull(VEC(1, 1, 9));
    REQUIRE(glaise_collide_triangles(bar, HOME, other, at(0, 1.9, 0), NULL, NULL) == 1);
    REQUIRE(glaise_collide_triangles(bar, HOME, other, at(0, 2.001, 0), NULL, NULL) == 0);
    glaise_contact c = nearest(meshed(glaise_collider_mesh(bar)), HOME,
                               meshed(glaise_collider_mesh(other)), at(0, 1.9, 0));
    CHECK_NEAR(c.distance, -0.1, 1e-6);
    glaise_collider *flat = soup((float[]){0, 0, 0, 4, 0, 0, 0, 4, 0}, 1);
    REQUIRE(glaise_collide_triangles(flat, HOME, flat, at(1, 1, 0), NULL, NULL) == 1);
    REQUIRE(glaise_collide_triangles(flat, HOME, flat, at(4, 0, 0), NULL, NULL) == 1);
    REQUIRE(glaise_collide_triangles(flat, HOME, flat, at(2.1, 2.1, 0), NULL, NULL) == 0);
    REQUIRE(!glaise_collider_contains(flat, VEC(1, 1, -0.1)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(crossings_of_random_soups_are_those_of_brute_force),
        CASE(bars_cross_with_no_vertex_inside_and_flat_triangles_overlap),
    };
    return RUN_TESTS(tests);
}
