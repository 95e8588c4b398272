#include "support/strokes.h"

#include <string.h>

TEST(undo_and_redo_restore_the_exact_cells) {
    enum { STEPS = 9 };
    glaise_clay *clay = make_ball(20);
    uint64_t hashes[STEPS + 1] = {glaise_clay_hash(clay)};
    uint64_t seed = 1;
    for (int i = 1; i <= STEPS; i++) {
        glaise_shape dab = glaise_sphere(glaise_vec3_scale(random_direction(&seed), 20), 5);
        if (i % 3) {
            (i % 3 == 1 ? add_shape : carve_shape)(clay, dab);
        } else {
            press_at_random(clay, &seed);
        }
        hashes[i] = glaise_clay_hash(clay);
        REQUIRE(hashes[i] != hashes[i - 1]);
    }
    for (int i = STEPS - 1; i >= 0; i--) {
        REQUIRE(glaise_clay_undo(clay) && glaise_clay_hash(clay) == hashes[i]);
    }
    REQUIRE(glaise_clay_undo(clay) && glaise_clay_mass(clay) == 0 && !glaise_clay_undo(clay));
    for (int i = 0; i <= STEPS; i++) {
        REQUIRE(glaise_clay_redo(clay) && glaise_clay_hash(clay) == hashes[i]);
    }
    REQUIRE(!glaise_clay_redo(clay) && glaise_clay_undo(clay) && glaise_clay_redo_steps(clay) == 1);
    add_shape(clay, glaise_sphere(VEC(0, 20, 0), 3));
    REQUIRE(!glaise_clay_redo(clay));
    glaise_clay_destroy(clay);
    REQUIRE(glaise_context_memory_used(test_context) == 0);
}

TEST(the_history_stays_within_its_budget) {
    const size_t budget = 300000;
    glaise_clay *clay = make_ball(30);
    glaise_clay_set_history_limit(clay, budget);
    uint64_t seed = 2;
    for (int i = 0; i < 60; i++) {
        carve_shape(clay, glaise_sphere(glaise_vec3_scale(random_direction(&seed), 30), 4));
    }
    size_t steps = glaise_clay_undo_steps(clay);
    REQUIRE(steps > 5 && steps < 30);
    size_t with_history = glaise_context_memory_used(test_context);
    glaise_clay_set_history_limit(clay, 0);
    size_t history = with_history - glaise_context_memory_used(test_context);
    REQUIRE(history <= budget && history > budget * 3 / 4 && !glaise_clay_undo(clay));
    glaise_clay_destroy(clay);
}

TEST(old_steps_give_way_to_new_work_under_the_memory_limit) {
    glaise_context_def def = glaise_context_defaults();
    def.memory_limit = 3 << 20;
    glaise_context *context;
    CHECK_OK(glaise_context_create(&def, &context, &test_error));
    glaise_clay *clay = make_clay(context, 1);
    for (int i = 0; i < 40; i++) {
        add_shape(clay, glaise_sphere(VEC(0, 0, 0), 20 + i * 0.1));
    }
    REQUIRE(glaise_clay_undo_steps(clay) < 10 && glaise_clay_undo(clay));
    glaise_clay_destroy(clay);
    glaise_context_destroy(context);
}

static bool stop_after(void *user, const char *stage, double fraction) {
    (void)stage;
    (void)fraction;
    return (*(int *)user)-- > 0;
}

TEST(a_cancelled_call_changes_nothing) {
    glaise_clay *clay = make_ball(20);
    uint64_t hash = glaise_clay_hash(clay);
    int64_t mass = glaise_clay_mass(clay);
    int allowed = 2;
    glaise_monitor monitor = {.progress = stop_after, .user = &allowed};
    glaise_shape big = glaise_sphere(VEC(0, 0, 0), 90);
    CHECK_FAILS(glaise_clay_add(clay, &big, 0, &monitor, &test_error), GLAISE_CANCELLED, "adding");
    glaise_shape tool = glaise_sphere(VEC(0, 22, 0), 5);
    glaise_stroke_def def = glaise_stroke_defaults();
    def.tools = &tool;
    def.tool_count = 1;
    glaise_stroke *stroke;
    CHECK_OK(glaise_stroke_begin(clay, &def, &stroke, &test_error));
    REQUIRE(glaise_clay_hash(clay) != hash && !glaise_clay_undo(clay));
    CHECK_FAILS(glaise_clay_add(clay, &tool, 0, NULL, &test_error), GLAISE_ERROR_ARGUMENT,
                "under way");
    allowed = 8;
    tool.center.x = 20;
    CHECK_FAILS(glaise_stroke_move(stroke, &tool, NULL, &monitor, &test_error), GLAISE_CANCELLED,
                "sculpting");
    REQUIRE(glaise_clay_mass(clay) == mass);
    glaise_stroke_cancel(stroke);
    REQUIRE(glaise_clay_hash(clay) == hash && glaise_clay_undo_steps(clay) == 1);
    glaise_clay_destroy(clay);
}

TEST(running_out_of_memory_changes_nothing) {
    int failures = 0;
    for (glaise_status status = GLAISE_ERROR_MEMORY; status != GLAISE_OK; failures++) {
        glaise_context_def def = glaise_context_defaults();
        def.memory_limit = 250000 + 30000 * (size_t)failures;
        glaise_context *context;
        CHECK_OK(glaise_context_create(&def, &context, &test_error));
        glaise_clay *clay = make_clay(context, 1);
        add_shape(clay, glaise_sphere(VEC(0, 0, 0), 12));
        uint64_t hash = glaise_clay_hash(clay);
        glaise_shape tool = glaise_sphere(VEC(0, 0, 0), 4);
        glaise_stroke_def stroke = glaise_stroke_defaults();
        stroke.tools = &tool;
        stroke.tool_count = 1;
        glaise_path path = {(const glaise_vec3[]){{0, 17, 0}, {0, 12, 0}}, 2, NULL};
        status = glaise_clay_stroke(clay, &stroke, &path, NULL, &test_error);
        REQUIRE((status == GLAISE_OK) == (glaise_clay_hash(clay) != hash));
        REQUIRE(status == GLAISE_OK || strstr(test_error.message, "memory limit"));
        glaise_clay_destroy(clay);
        REQUIRE(glaise_context_memory_used(context) == 0);
        glaise_context_destroy(context);
    }
    REQUIRE(failures > 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undo_and_redo_restore_the_exact_cells),
        cmocka_unit_test(the_history_stays_within_its_budget),
        cmocka_unit_test(old_steps_give_way_to_new_work_under_the_memory_limit),
        cmocka_unit_test(a_cancelled_call_changes_nothing),
        cmocka_unit_test(running_out_of_memory_changes_nothing),
    };
    return RUN_TESTS(tests);
}
