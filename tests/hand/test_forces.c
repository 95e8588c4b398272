// Force feedback, against a simulated arm: no real device takes part.
#include "support/hands.h"

// The user's hand is a mass on a spring, in kilograms, newtons, millimetres and seconds.
static const double MASS = 0.15, SPRING = 0.25, DAMPER = 0.003;
static const double ENCODER_STEP = 0.03;

typedef struct arm {
    rig rig;
    glaise_vec3 wrist_from_tip;
    glaise_vec3 aim, at, velocity; // of the index's tip
    glaise_vec3 force;             // a tick late
    double largest_change;
    int snapshots;
} arm;

static arm arm_start(glaise_clay *clay, glaise_force_mode mode, glaise_vec3 at) {
    glaise_hands_def def = glaise_hands_defaults();
    def.force_mode = mode;
    arm a = {.rig = rig_start(clay, &def), .aim = at, .at = at};
    a.rig.inputs[GLAISE_RIGHT] = pointing_hand(65);
    place_index(&a.rig.inputs[GLAISE_RIGHT], VEC(0, 0, 0));
    a.wrist_from_tip = a.rig.inputs[GLAISE_RIGHT].wrist.position;
    return a;
}

static double encoded(double value) {
    return ENCODER_STEP * round(value / ENCODER_STEP);
}

static void arm_tick(arm *a) {
    glaise_vec3 pull = glaise_vec3_sub(glaise_vec3_scale(glaise_vec3_sub(a->aim, a->at), SPRING),
                                       glaise_vec3_scale(a->velocity, DAMPER));
    glaise_vec3 acceleration = glaise_vec3_scale(glaise_vec3_add(pull, a->force), 1000 / MASS);
    a->velocity = glaise_vec3_add(a->velocity, glaise_vec3_scale(acceleration, GLAISE_TICK));
    a->at = glaise_vec3_add(a->at, glaise_vec3_scale(a->velocity, GLAISE_TICK));
    a->force = right_hand(&a->rig)->force;
    a->rig.inputs[GLAISE_RIGHT].wrist.position = glaise_vec3_add(
        a->wrist_from_tip, VEC(encoded(a->at.x), encoded(a->at.y), encoded(a->at.z)));
    size_t patches_before;
    size_t patches;
    glaise_hands_patches(a->rig.hands, &patches_before);
    rig_tick(&a->rig);
    glaise_hands_patches(a->rig.hands, &patches);
    a->snapshots += patches > 0 && patches != patches_before;
    a->largest_change =
        fmax(a->largest_change, glaise_vec3_distance(a->force, right_hand(&a->rig)->force));
}

static void arm_move(arm *a, glaise_vec3 by, int ticks) {
    for (int i = 0; i < ticks; i++) {
        a->aim = glaise_vec3_add(a->aim, glaise_vec3_scale(by, 1.0 / ticks));
        arm_tick(a);
    }
}

TEST(contact_is_stable_and_sliding_is_smooth_at_every_fluidity) {
    for (int quarters = 0; quarters <= 4; quarters++) {
        for (int mode = GLAISE_FORCE_INDEX; mode <= GLAISE_FORCE_RESULTANT; mode++) {
            double fluidity = quarters / 4.0;
            arm a = arm_start(make_pinned_slab(1, 90, 50, fluidity), (glaise_force_mode)mode,
                              VEC(-20, 22, 0));
            arm_move(&a, VEC(0, -22 - 14 * (1 - fluidity), 0), 300);
            arm_move(&a, VEC(0, 0, 0), 1200);
            REQUIRE(right_hand(&a.rig)->touching);
            glaise_vec3 settled = a.at;
            for (int i = 0; i < 200; i++) {
                arm_tick(&a);
                CHECK_BELOW(glaise_vec3_distance(a.at, settled), 0.15);
            }
            a.largest_change = a.snapshots = 0;
            arm_move(&a, VEC(35, 0, 0), 700);
            REQUIRE(a.at.x > 0 && (fluidity < 0.5 || a.snapshots > 5));
            CHECK_BELOW(a.largest_change, 0.05);
            rig_end(&a.rig);
        }
    }
}

// The user is blind: they only keep the force at one size, and move across it.
TEST(a_probe_guided_by_force_alone_follows_a_bumpy_surface) {
    for (int probe = 0; probe < 2; probe++) {
        glaise_clay *clay = make_pinned_slab(1, 130, 50, probe ? 0.8 : 0);
        for (int i = -1; i <= 1; i++) {
            glaise_shape bump = glaise_sphere(VEC(32 * i, i - 14, 0), 19);
            CHECK_OK(glaise_clay_add(clay, &bump, 5, NULL, &test_error));
        }
        uint64_t hash = glaise_clay_hash(clay);
        arm a = arm_start(clay, probe ? GLAISE_FORCE_PROBE : GLAISE_FORCE_INDEX, VEC(-52, 14, 0));
        double wanted = probe ? 0.35 : 1.6;
        double low = INFINITY;
        double high = -INFINITY;
        for (int tick = 0; tick < 8500; tick++) {
            bool sliding = tick > 1500;
            glaise_vec3 out = glaise_vec3_normalize((glaise_vec3){a.force.x, a.force.y + 0.05, 0});
            double away = 0.06 * (glaise_vec3_norm(a.force) - wanted);
            double along = sliding ? 0.016 : 0;
            a.aim.x += away * out.x + along * out.y;
            a.aim.y += away * out.y - along * out.x;
            arm_tick(&a);
            glaise_hit hit;
            glaise_vec3 tip = probe ? a.at : right_hand(&a.rig)->fingertips[GLAISE_INDEX];
            if (sliding && tick % 50 == 0 && glaise_clay_nearest(clay, tip, &hit)) {
                low = fmin(low, hit.distance - 7.6);
                high = fmax(high, hit.distance - 7.6);
            }
        }
        REQUIRE(a.at.x > 40 && glaise_clay_hash(clay) == hash);
        CHECK_BELOW(high - low, 1);
        CHECK_NEAR(low, 0, 1);
        rig_end(&a.rig);
    }
}

static rig pressing_on_frozen_slab(const glaise_hands_def *def, double depth) {
    glaise_clay *clay = make_pinned_slab(2, 200, 240, 1);
    glaise_material frozen = glaise_plain_material();
    frozen.frozen = 1;
    CHECK_OK(glaise_clay_fill(clay, GLAISE_LAYER_FROZEN, frozen, NULL, &test_error));
    rig r = rig_start(clay, def);
    r.inputs[GLAISE_RIGHT] = pointing_hand(70);
    place_index(&r.inputs[GLAISE_RIGHT], VEC(0, 10, 0));
    rig_wait(&r, 0.06);
    rig_move(&r, VEC(0, -2.4 - depth, 0), 0.1);
    rig_wait(&r, 0.1);
    return r;
}

static void watch_limits(rig *r, void *user) {
    glaise_vec3 *last = user;
    CHECK_BELOW(glaise_vec3_distance(*last, right_hand(r)->force), 0.02 + 1e-12);
    *last = right_hand(r)->force;
    CHECK_BELOW(glaise_vec3_norm(*last), 1.5 + 1e-12);
}

TEST(the_force_is_limited_in_size_slope_and_stiffness) {
    for (int mode = GLAISE_FORCE_RESULTANT; mode <= GLAISE_FORCE_PROBE; mode += 2) {
        glaise_hands_def def = glaise_hands_defaults();
        def.force_mode = (glaise_force_mode)mode;
        def.force_limit = 1.5;
        def.slope_limit = 20;
        def.stiffness_limit = 100;
        rig r = pressing_on_frozen_slab(&def, 3);
        glaise_vec3 last = right_hand(&r)->force;
        double first = last.y;
        r.watch = watch_limits;
        r.user = &last;
        rig_move(&r, VEC(0, -4, 0), 0.02);
        rig_wait(&r, 0.1);
        CHECK_BELOW((last.y - first) / 4e-3, 100);
        REQUIRE(last.y > first + 0.1);
        rig_move(&r, VEC(0, -30, 0), 0.03);
        rig_wait(&r, 0.1);
        CHECK_NEAR(glaise_vec3_norm(last), 1.5, 1e-9);
        rig_end(&r);
    }
}

TEST(the_resultant_balances_the_wrists_spring_and_the_fingers_add_up_to_it) {
    glaise_hand_state hands[2];
    for (int glove = 0; glove < 2; glove++) {
        glaise_hands_def def = glaise_hands_defaults();
        def.force_mode = glove ? GLAISE_FORCE_FINGERS : GLAISE_FORCE_RESULTANT;
        rig r = pressing_on_frozen_slab(&def, 5);
        hands[glove] = *right_hand(&r);
        glaise_vec3 stretch = glaise_vec3_sub(hands[glove].pose.wrist.position,
                                              r.inputs[GLAISE_RIGHT].wrist.position);
        CHECK_BELOW(glaise_vec3_distance(hands[0].force, glaise_vec3_scale(stretch, 0.4)), 0.01);
        rig_end(&r);
    }
    REQUIRE(hands[0].force.y > 1 && hands[0].rumble > 0.3);
    CHECK_BELOW(glaise_vec3_distance(hands[1].fingers[GLAISE_INDEX], hands[0].force), 1e-6);
    REQUIRE(glaise_vec3_norm(hands[1].fingers[GLAISE_LITTLE]) + glaise_vec3_norm(hands[1].force) ==
            0);
    glaise_vec3 arm_to_tip =
        glaise_vec3_sub(hands[0].fingertips[GLAISE_INDEX], hands[0].pose.wrist.position);
    CHECK_BELOW(
        glaise_vec3_distance(hands[0].torque, glaise_vec3_cross(arm_to_tip, hands[0].force)), 1);
}

TEST(the_force_fades_to_zero_on_stale_input_nan_loss_and_clutch) {
    for (int cause = 0; cause < 4; cause++) {
        rig r = pressing_on_frozen_slab(NULL, 8);
        glaise_hand_input *input = &r.inputs[GLAISE_RIGHT];
        double last = glaise_vec3_norm(right_hand(&r)->force);
        REQUIRE(last > 1);
        input->pressures[GLAISE_RING] = cause == 1 ? NAN : 1;
        input->form = cause == 2 ? GLAISE_FORM_LOST : input->form;
        input->buttons = cause == 3 ? GLAISE_HAND_CLUTCH : 0;
        for (int tick = 0; tick < 160; tick++) {
            if (cause == 0) {
                r.state = glaise_hands_tick(r.hands);
            } else {
                rig_tick(&r);
            }
            double size = glaise_vec3_norm(right_hand(&r)->force);
            CHECK_NEAR(size, last, 0.07);
            last = size;
        }
        REQUIRE(last == 0 && glaise_vec3_is_finite(right_hand(&r)->fingertips[GLAISE_INDEX]));
        rig_end(&r);
    }
}

TEST(settings_out_of_range_are_refused) {
    glaise_clay *clay = make_ball(5);
    glaise_hands *hands;
    glaise_hands_def def = glaise_hands_defaults();
    def.force_limit = NAN;
    CHECK_FAILS(glaise_hands_create(clay, &def, &hands, &test_error), GLAISE_ERROR_ARGUMENT,
                "force limit");
    def = glaise_hands_defaults();
    def.size = 41;
    CHECK_FAILS(glaise_hands_create(clay, &def, &hands, &test_error), GLAISE_ERROR_LIMIT,
                "too coarse");
    def.size = 0;
    CHECK_FAILS(glaise_hands_create(clay, &def, &hands, &test_error), GLAISE_ERROR_ARGUMENT,
                "size");
    glaise_clay_destroy(clay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contact_is_stable_and_sliding_is_smooth_at_every_fluidity),
        cmocka_unit_test(a_probe_guided_by_force_alone_follows_a_bumpy_surface),
        cmocka_unit_test(the_force_is_limited_in_size_slope_and_stiffness),
        cmocka_unit_test(the_resultant_balances_the_wrists_spring_and_the_fingers_add_up_to_it),
        cmocka_unit_test(the_force_fades_to_zero_on_stale_input_nan_loss_and_clutch),
        cmocka_unit_test(settings_out_of_range_are_refused),
    };
    return RUN_TESTS(tests);
}
