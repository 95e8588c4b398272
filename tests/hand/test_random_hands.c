// Two hands that move at random through a pinned piece.
#include "support/hands.h"

static void flail(rig *r, glaise_side side, uint64_t *seed) {
    glaise_hand_input to = r->inputs[side];
    to.wrist.rotation = glaise_quat_slerp(to.wrist.rotation, random_rotation(seed), 0.3);
    for (int i = 0; i < GLAISE_FINGERS; i++) {
        to.pressures[i] = i == GLAISE_INDEX ? to.pressures[0] : random_between(seed, 0, 1);
    }
    place_pinch(&to, 0.7, glaise_vec3_scale(random_direction(seed), random_between(seed, 5, 30)));
    rig_glide(r, to, random_between(seed, 0.15, 0.3));
}

TEST(whatever_the_hands_do_the_clay_keeps_its_mass_and_stays_watertight) {
    for (uint64_t trial = 0; trial < 3; trial++) {
        uint64_t seed = trial + 1;
        glaise_clay *clay = make_clay(test_context, 2.5);
        add_shape(clay, glaise_capsule(VEC(-40, 0, 0), VEC(15, 5, 9), 18));
        CHECK_OK(glaise_clay_set_fluidity(clay, 0.3 * (double)(trial + 1), &test_error));
        CHECK_OK(glaise_clay_pin(clay, (glaise_pin){VEC(-40, 0, 0), 14}, &test_error));
        int64_t mass = glaise_clay_mass(clay);
        uint64_t hash = glaise_clay_hash(clay);
        rig r = rig_start(clay, NULL);
        r.as_landmarks = trial == 2;
        r.inputs[GLAISE_LEFT].form = GLAISE_FORM_PRESSURES;
        r.inputs[GLAISE_RIGHT].wrist.position = VEC(0, 120, 60);
        r.inputs[GLAISE_LEFT].wrist.position = VEC(-100, -50, 60);
        for (int move = 0; move < 6; move++) {
            flail(&r, (glaise_side)(move % 2), &seed);
            REQUIRE(glaise_clay_mass(clay) == mass);
            CHECK_BELOW(glaise_vec3_norm(right_hand(&r)->force), 3.3 + 1e-9);
        }
        rig_let_go(&r);
        REQUIRE(glaise_clay_mass(clay) == mass && glaise_clay_hash(clay) != hash);
        CHECK_BELOW((double)judge_clay(clay).shells, 4);
        rig_end(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_the_hands_do_the_clay_keeps_its_mass_and_stays_watertight),
    };
    return RUN_TESTS(tests);
}
