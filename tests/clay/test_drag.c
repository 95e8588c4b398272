// A drag, move by move.
#include "support/grabs.h"

#include <stdlib.h>

// Stands in for a window: it keeps a copy of one vertex, and the volume, of each patch.
typedef struct display {
    glaise_mesher *mesher;
    struct {
        uint64_t key;
        double volume;
        glaise_vec3 vertex, normal;
        bool empty;
    } patches[4096];
    size_t count;
} display;

static glaise_vec3 vector_at(const float *floats, size_t index) {
    return VEC(floats[3 * index], floats[3 * index + 1], floats[3 * index + 2]);
}

static double shown_volume(display *shown, const glaise_clay *clay) {
    const glaise_patch *patches;
    size_t count;
    CHECK_OK(glaise_mesher_update(shown->mesher, clay, &patches, &count, &test_error));
    for (const glaise_patch *p = patches; p < patches + count; p++) {
        size_t i = 0;
        while (i < shown->count && shown->patches[i].key != p->key) {
            i++;
        }
        REQUIRE(i < 4096);
        shown->count += i == shown->count;
        shown->patches[i].key = p->key;
        shown->patches[i].volume = 0;
        shown->patches[i].empty = p->triangle_count == 0;
        for (const uint32_t *t = p->indices; t < p->indices + 3 * p->triangle_count; t += 3) {
            shown->patches[i].vertex = vector_at(p->positions, t[0]);
            shown->patches[i].normal = vector_at(p->normals, t[0]);
            shown->patches[i].volume +=
                glaise_vec3_dot(shown->patches[i].vertex,
                                glaise_vec3_cross(vector_at(p->positions, t[1]),
                                                  vector_at(p->positions, t[2]))) /
                6;
        }
    }
    double volume = 0;
    for (size_t i = 0; i < shown->count; i++) {
        volume += shown->patches[i].volume;
    }
    return volume;
}

static glaise_stroke *begin(glaise_clay *clay, glaise_brush brush, const glaise_shape *tool) {
    glaise_stroke_def def = glaise_stroke_defaults();
    def.brush = brush;
    def.tools = tool;
    def.tool_count = 1;
    glaise_stroke *stroke;
    CHECK_OK(glaise_stroke_begin(clay, &def, &stroke, &test_error));
    return stroke;
}

TEST(what_a_drag_shows_is_what_its_release_keeps) {
    for (int pushing = 0; pushing < 2; pushing++) {
        display *shown = calloc(1, sizeof *shown);
        REQUIRE(shown);
        CHECK_OK(glaise_mesher_create(&shown->mesher, &test_error));
        glaise_clay *clay = make_bar(1, VEC(70, 0, 10));
        set_fluidity(clay, 0.2);
        pin_at(clay, VEC(0, 0, 0), 13);
        double volume = shown_volume(shown, clay);
        glaise_shape tool =
            pushing ? glaise_sphere(VEC(60, -18, 9), 7) : glaise_sphere(VEC(70, 0, 10), 12);
        glaise_stroke *stroke = begin(clay, pushing ? GLAISE_BRUSH_PUSH : GLAISE_BRUSH_GRAB, &tool);
        for (int move = 0; move < 12; move++) {
            tool.center.y += 1.5;
            CHECK_OK(glaise_stroke_move(stroke, &tool, NULL, NULL, &test_error));
            CHECK_NEAR(shown_volume(shown, clay) / volume, 1, 0.01);
        }
        CHECK_OK(glaise_stroke_end(stroke, NULL, &test_error));
        for (size_t i = 0; i < shown->count; i++) {
            glaise_hit hit;
            REQUIRE(glaise_clay_nearest(clay, shown->patches[i].vertex, &hit));
            REQUIRE(shown->patches[i].empty ||
                    (fabs(hit.distance) < 0.3 &&
                     degrees_between(hit.normal, shown->patches[i].normal) < 5));
        }
        CHECK_BELOW(distance_to(clay, VEC(68, 16, 10)), -5);
        CHECK_NEAR(shown_volume(shown, clay), judge_clay(clay).volume, 1e-3);
        glaise_mesher_destroy(shown->mesher);
        glaise_clay_destroy(clay);
        free(shown);
    }
}

TEST(a_cancelled_drag_puts_back_the_clay_and_what_is_shown) {
    static display shown;
    CHECK_OK(glaise_mesher_create(&shown.mesher, &test_error));
    glaise_clay *clay = make_bar(1, VEC(40, 0, 0));
    pin_at(clay, VEC(0, 0, 0), 12);
    uint64_t hash = glaise_clay_hash(clay);
    double volume = shown_volume(&shown, clay);
    glaise_shape tool = glaise_sphere(VEC(40, 0, 0), 12);
    glaise_stroke *stroke = begin(clay, GLAISE_BRUSH_GRAB, &tool);
    tool.center.x = 65;
    CHECK_OK(glaise_stroke_move(stroke, &tool, NULL, NULL, &test_error));
    REQUIRE(shown_volume(&shown, clay) != volume && glaise_clay_hash(clay) != hash);
    glaise_stroke_cancel(stroke);
    CHECK_NEAR(shown_volume(&shown, clay), volume, 1e-6);
    REQUIRE(glaise_clay_hash(clay) == hash && glaise_clay_undo_steps(clay) == 2);
    glaise_mesher_destroy(shown.mesher);
    glaise_clay_destroy(clay);
}

static uint64_t maul(glaise_context *context) {
    glaise_clay *clay = make_clay(context, 1);
    add_shape(clay, glaise_torus(VEC(0, 0, 0), 11, 5));
    int64_t mass = glaise_clay_mass(clay);
    uint64_t seed = 5;
    for (int i = 0; i < 6; i++) {
        glaise_hit hit;
        REQUIRE(glaise_clay_nearest(clay, glaise_vec3_scale(random_direction(&seed), 40), &hit));
        set_fluidity(clay, random_between(&seed, 0.5, 0.95));
        glaise_vec3 move = glaise_vec3_scale(random_direction(&seed), 9);
        if (i % 3) {
            grab_and_turn(clay, hit.point, 5, move, random_direction(&seed), 50);
        } else {
            push_along(clay, 4, glaise_vec3_add(hit.point, glaise_vec3_scale(hit.normal, 5)),
                       hit.point);
        }
        REQUIRE(glaise_clay_mass(clay) == mass);
    }
    mesh_facts facts = judge_clay(clay);
    REQUIRE(facts.shells == 1);
    CHECK_NEAR(facts.volume / glaise_clay_volume(clay), 1, 0.01);
    uint64_t hash = glaise_clay_hash(clay);
    glaise_clay_destroy(clay);
    return hash;
}

TEST(random_drags_keep_the_mass_and_give_the_same_bytes_on_every_path) {
    glaise_context *single = make_context(1, false);
    glaise_context *plain = make_context(3, true);
    REQUIRE(maul(single) == maul(plain));
    glaise_context_destroy(single);
    glaise_context_destroy(plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_a_drag_shows_is_what_its_release_keeps),
        cmocka_unit_test(a_cancelled_drag_puts_back_the_clay_and_what_is_shown),
        cmocka_unit_test(random_drags_keep_the_mass_and_give_the_same_bytes_on_every_path),
    };
    return RUN_TESTS(tests);
}
