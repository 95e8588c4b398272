#include "clay/clay.h"
#include "support/clay.h"

#include <string.h>

TEST(a_ball_is_round_and_has_true_normals) {
    glaise_clay *clay = make_clay(test_context, 1);
    glaise_vec3 center = {0.3, -0.2, 0.45};
    add_shape(clay, glaise_sphere(center, 30));
    glaise_mesh *mesh = make_mesh(clay);
    size_t count = glaise_mesh_vertex_count(mesh);
    double squared = 0;
    for (size_t v = 0; v < count; v++) {
        glaise_vec3 out = glaise_vec3_sub(position_of(mesh, v), center);
        squared += pow(glaise_vec3_norm(out) - 30, 2);
        CHECK_BELOW(degrees_between(out, normal_of(mesh, v)), 0.1);
        CHECK_NEAR(glaise_vec3_norm(normal_of(mesh, v)), 1, 1e-6);
    }
    CHECK_BELOW(sqrt(squared / (double)count), 0.005);
    mesh_facts facts = check_watertight(mesh);
    REQUIRE(facts.shells == 1 && facts.genus == 0);
    CHECK_NEAR(facts.volume / (4 * GLAISE_PI * 9000), 1, 1e-3);
    glaise_mesh_destroy(mesh);
    glaise_clay_destroy(clay);
}

// Noise of `levels` values around zero, with some bricks left solid or empty.
static void fill_with_noise(glaise_clay *clay, int3 first, int levels, uint64_t *seed) {
    int_box box = {first, int3_offset(first, 2)};
    int3 at = box.min;
    do {
        int16_t cells[BRICK_CELLS];
        for (int i = 0; i < BRICK_CELLS; i++) {
            int level = (int)(random_bits(seed) % (uint64_t)levels) - levels / 2;
            cells[i] = (int16_t)(level * (CELL_EMPTY / (levels / 2)));
        }
        uint64_t kind = random_bits(seed) % 6;
        const brick *b = kind == 0   ? &brick_solid
                         : kind == 1 ? &brick_empty
                                     : brick_create(test_context, cells);
        REQUIRE(b && grid_put(&clay->now.grid, at, b));
    } while (int_box_next(box, &at));
}

TEST(random_fields_give_closed_manifolds) {
    const int levels[] = {2, 3, 5, 32768};
    const int3 places[] = {{-1, -1, -1}, {40, -3, 1}, {62490, -62490, 30000}};
    uint64_t seed = 1;
    for (int i = 0; i < 12; i++) {
        glaise_clay *clay = make_clay(test_context, random_between(&seed, 0.01, 3));
        fill_with_noise(clay, places[i % 3], levels[i % 4], &seed);
        glaise_mesh *mesh = make_mesh(clay);
        REQUIRE(glaise_mesh_triangle_count(mesh) > 10000);
        REQUIRE(check_watertight(mesh).volume > 0);
        for (size_t v = 0; v < glaise_mesh_vertex_count(mesh); v++) {
            CHECK_NEAR(glaise_vec3_norm(normal_of(mesh, v)), 1, 1e-6);
        }
        glaise_mesh_destroy(mesh);
        glaise_clay_destroy(clay);
    }
}

TEST(faces_exactly_on_cells_stay_closed_and_in_place) {
    glaise_clay *clay = make_clay(test_context, 0.5);
    add_shape(clay, glaise_box(VEC(4, 4, 4), VEC(8, 16, 24)));
    glaise_mesh *mesh = make_mesh(clay);
    mesh_facts facts = check_watertight(mesh);
    REQUIRE(facts.shells == 1 && facts.genus == 0);
    glaise_bounds bounds = glaise_mesh_bounds(mesh);
    CHECK_BELOW(glaise_vec3_distance(bounds.min, VEC(0, -4, -8)), 0.002);
    CHECK_BELOW(glaise_vec3_distance(bounds.max, VEC(8, 12, 16)), 0.002);
    glaise_mesh_destroy(mesh);
    glaise_clay_destroy(clay);
}

TEST(empty_clay_has_an_empty_mesh) {
    glaise_clay *clay = make_clay(test_context, 1);
    glaise_mesh *mesh = make_mesh(clay);
    REQUIRE(glaise_mesh_triangle_count(mesh) == 0);
    glaise_mesh_destroy(mesh);
    glaise_clay_destroy(clay);
}

// An order-free digest of triangles, with their positions and normals.
static uint64_t digest(const float *positions, const float *normals, const uint32_t *indices,
                       size_t triangle_count) {
    uint64_t sum = 0;
    for (size_t t = 0; t < triangle_count; t++) {
        uint64_t hash = 0;
        for (size_t i = 0; i < 9; i++) {
            uint32_t bits[2];
            memcpy(&bits[0], positions + 3 * (size_t)indices[3 * t + i / 3] + i % 3, 4);
            memcpy(&bits[1], normals + 3 * (size_t)indices[3 * t + i / 3] + i % 3, 4);
            hash ^= bits[0] | (uint64_t)bits[1] << 32;
            hash = random_bits(&hash);
        }
        sum += hash;
    }
    return sum;
}

// Stands in for a window: it keeps the latest patch of each brick.
typedef struct display {
    glaise_mesher *mesher;
    uint64_t keys[8192], digests[8192];
    size_t count;
} display;

static size_t check_display_follows(display *shown, const glaise_clay *clay) {
    const glaise_patch *patches;
    size_t count;
    CHECK_OK(glaise_mesher_update(shown->mesher, clay, &patches, &count, &test_error));
    for (const glaise_patch *p = patches; p < patches + count; p++) {
        size_t i = 0;
        while (i < shown->count && shown->keys[i] != p->key) {
            i++;
        }
        REQUIRE(i < 8192 && (i < shown->count || p->triangle_count > 0));
        shown->count += i == shown->count;
        shown->keys[i] = p->key;
        shown->digests[i] = digest(p->positions, p->normals, p->indices, p->triangle_count);
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < shown->count; i++) {
        sum += shown->digests[i];
    }
    glaise_mesh *mesh = make_mesh(clay);
    REQUIRE(sum == digest(glaise_mesh_positions(mesh), glaise_mesh_normals(mesh),
                          glaise_mesh_indices(mesh), glaise_mesh_triangle_count(mesh)));
    glaise_mesh_destroy(mesh);
    return count;
}

TEST(patches_add_up_to_the_whole_mesh_after_any_change) {
    static display shown;
    CHECK_OK(glaise_mesher_create(&shown.mesher, &test_error));
    glaise_clay *clay = make_ball(40);
    size_t all = check_display_follows(&shown, clay);
    REQUIRE(check_display_follows(&shown, clay) == 0);
    uint64_t seed = 2;
    for (int i = 0; i < 8; i++) {
        glaise_shape dab = glaise_sphere(glaise_vec3_scale(random_direction(&seed), 40), 4);
        (i % 2 ? add_shape : carve_shape)(clay, dab);
        REQUIRE(check_display_follows(&shown, clay) < all / 12);
    }
    REQUIRE(glaise_clay_undo(clay));
    REQUIRE(check_display_follows(&shown, clay) < all / 12);
    fill_with_noise(clay, (int3){3, 0, 0}, 5, &seed);
    check_display_follows(&shown, clay);
    REQUIRE(grid_fill(&clay->now.grid, (int_box){{-14, -6, -6}, {-2, 5, 5}}, &brick_solid));
    check_display_follows(&shown, clay);
    glaise_clay *other = make_clay(test_context, 2);
    add_shape(other, glaise_sphere(VEC(0, 0, 0), 20));
    check_display_follows(&shown, other);
    glaise_clay_destroy(other);
    glaise_clay_destroy(clay);
    glaise_mesher_destroy(shown.mesher);
}

TEST(every_processor_path_gives_the_same_mesh) {
    glaise_context *plain = make_context(3, true);
    glaise_mesh *meshes[2];
    for (int i = 0; i < 2; i++) {
        glaise_clay *clay = make_clay(i ? plain : test_context, 0.7);
        add_shape(clay, glaise_torus(VEC(1, 2, 3), 15, 6));
        meshes[i] = make_mesh(clay);
        glaise_clay_destroy(clay);
    }
    size_t floats = 12 * glaise_mesh_vertex_count(meshes[0]);
    REQUIRE(floats == 12 * glaise_mesh_vertex_count(meshes[1]));
    assert_memory_equal(glaise_mesh_positions(meshes[0]), glaise_mesh_positions(meshes[1]), floats);
    assert_memory_equal(glaise_mesh_normals(meshes[0]), glaise_mesh_normals(meshes[1]), floats);
    assert_memory_equal(glaise_mesh_indices(meshes[0]), glaise_mesh_indices(meshes[1]),
                        12 * glaise_mesh_triangle_count(meshes[0]));
    glaise_mesh_destroy(meshes[0]);
    glaise_mesh_destroy(meshes[1]);
    glaise_context_destroy(plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_is_round_and_has_true_normals),
        cmocka_unit_test(random_fields_give_closed_manifolds),
        cmocka_unit_test(faces_exactly_on_cells_stay_closed_and_in_place),
        cmocka_unit_test(empty_clay_has_an_empty_mesh),
        cmocka_unit_test(patches_add_up_to_the_whole_mesh_after_any_change),
        cmocka_unit_test(every_processor_path_gives_the_same_mesh),
    };
    return RUN_TESTS(tests);
}
