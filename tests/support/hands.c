#include "support/hands.h"

enum { TICKS_PER_WORK = 16 };

rig rig_start(glaise_clay *clay, const glaise_hands_def *def) {
    rig r = {.clay = clay, .inputs = {glaise_hand_input_defaults(), glaise_hand_input_defaults()}};
    r.inputs[GLAISE_LEFT].side = GLAISE_LEFT;
    r.inputs[GLAISE_LEFT].form = GLAISE_FORM_LOST;
    CHECK_OK(glaise_hands_create(clay, def, &r.hands, &test_error));
    r.state = glaise_hands_show(r.hands);
    return r;
}

void rig_end(rig *r) {
    glaise_hands_destroy(r->hands);
    glaise_clay_destroy(r->clay);
}

glaise_hand_pose free_pose(const glaise_hand_input *input) {
    glaise_hand_pose pose = glaise_hand_rest(input->side, GLAISE_USUAL_HAND_SIZE);
    pose.wrist = input->wrist;
    glaise_hand_curl(&pose, input->pressures);
    return pose;
}

void rig_tick(rig *r) {
    enum { TICKS_PER_FRAME = 10 }; // of a camera
    for (int side = 0; side < 2; side++) {
        glaise_hand_input input = r->inputs[side];
        input.time = (double)r->state->ticks * GLAISE_TICK;
        if (r->as_landmarks && input.form == GLAISE_FORM_PRESSURES) {
            if (r->state->ticks % TICKS_PER_FRAME) {
                continue;
            }
            glaise_hand_pose pose = free_pose(&input);
            glaise_hand_landmarks(&pose, input.landmarks);
            input.form = GLAISE_FORM_LANDMARKS;
        }
        CHECK_OK(glaise_hands_feed(r->hands, &input, &test_error));
    }
    r->state = glaise_hands_tick(r->hands);
    if (r->state->ticks % TICKS_PER_WORK == 0) {
        CHECK_OK(glaise_hands_work(r->hands, NULL, &test_error));
    }
    if (r->watch) {
        r->watch(r, r->user);
    }
}

void rig_glide(rig *r, glaise_hand_input to, double seconds) {
    glaise_hand_input *now = &r->inputs[to.side];
    glaise_hand_input from = *now;
    long ticks = lround(seconds / GLAISE_TICK);
    for (long tick = 1; tick <= ticks; tick++) {
        double t = (double)tick / (double)ticks;
        *now = to;
        now->wrist = glaise_pose_lerp(from.wrist, to.wrist, t);
        for (int i = 0; i < GLAISE_FINGERS; i++) {
            now->pressures[i] = from.pressures[i] + t * (to.pressures[i] - from.pressures[i]);
        }
        rig_tick(r);
    }
}

void rig_wait(rig *r, double seconds) {
    rig_glide(r, r->inputs[GLAISE_RIGHT], seconds);
}

void rig_move(rig *r, glaise_vec3 by, double seconds) {
    glaise_hand_input to = r->inputs[GLAISE_RIGHT];
    to.wrist.position = glaise_vec3_add(to.wrist.position, by);
    rig_glide(r, to, seconds);
}

void rig_squeeze(rig *r, unsigned fingers, double pressure, double seconds) {
    glaise_hand_input to = r->inputs[GLAISE_RIGHT];
    for (int i = 0; i < GLAISE_FINGERS; i++) {
        to.pressures[i] = fingers >> i & 1 ? pressure : 0;
    }
    rig_glide(r, to, seconds);
}

void rig_let_go(rig *r) {
    CHECK_OK(glaise_hands_let_go(r->hands, NULL, &test_error));
}

static void shift(glaise_hand_input *input, glaise_vec3 from, glaise_vec3 to) {
    input->wrist.position = glaise_vec3_add(input->wrist.position, glaise_vec3_sub(to, from));
}

void place_index(glaise_hand_input *input, glaise_vec3 at) {
    glaise_hand_pose pose = free_pose(input);
    shift(input, glaise_hand_fingertip(&pose, GLAISE_INDEX).center, at);
}

void place_pinch(glaise_hand_input *input, double pressure, glaise_vec3 at) {
    glaise_hand_input closed = *input;
    closed.pressures[GLAISE_THUMB] = closed.pressures[GLAISE_INDEX] = pressure;
    glaise_hand_pose pose = free_pose(&closed);
    shift(input,
          glaise_vec3_lerp(glaise_hand_fingertip(&pose, GLAISE_INDEX).center,
                           glaise_hand_fingertip(&pose, GLAISE_THUMB).center, 0.5),
          at);
}

glaise_hand_input pointing_hand(double degrees) {
    glaise_hand_input input = glaise_hand_input_defaults();
    input.wrist.rotation = glaise_quat_from_axis_angle(VEC(-1, 0, 0), degrees * GLAISE_PI / 180);
    for (int i = GLAISE_MIDDLE; i < GLAISE_FINGERS; i++) {
        input.pressures[i] = 1;
    }
    return input;
}

double deepest_bone(const glaise_clay *clay, const glaise_hand_pose *pose) {
    enum { SAMPLES = 8 };
    glaise_shape bones[GLAISE_HAND_BONES];
    glaise_hand_bones(pose, bones);
    double deepest = -INFINITY;
    for (const glaise_shape *b = bones; b < bones + GLAISE_HAND_BONES; b++) {
        double half = glaise_vec3_norm(b->half_axis);
        glaise_hit hit;
        REQUIRE(glaise_clay_nearest(clay, b->center, &hit));
        bool matters = b->radius + half - hit.distance > deepest;
        for (int i = 0; matters && i <= SAMPLES; i++) {
            glaise_vec3 along = glaise_vec3_scale(b->half_axis, 2.0 * i / SAMPLES - 1);
            REQUIRE(glaise_clay_nearest(clay, glaise_vec3_add(b->center, along), &hit));
            deepest = fmax(deepest, b->radius - hit.distance);
        }
    }
    return deepest;
}

static glaise_clay *pinned(glaise_clay *clay, glaise_pin pin, double fluidity) {
    CHECK_OK(glaise_clay_set_fluidity(clay, fluidity, &test_error));
    CHECK_OK(glaise_clay_pin(clay, pin, &test_error));
    return clay;
}

glaise_clay *make_pinned_ball(double fluidity) {
    return pinned(make_ball(30), (glaise_pin){VEC(0, 0, 0), 10}, fluidity);
}

glaise_clay *make_pinned_slab(double cell, double width, double depth, double fluidity) {
    glaise_clay *clay = make_clay(test_context, cell);
    glaise_shape block = glaise_box(VEC(0, -12, 0), VEC(width, 24, depth));
    block.rounding = 4;
    add_shape(clay, block);
    return pinned(clay, (glaise_pin){VEC(0, -1016, 0), 1000}, fluidity);
}

glaise_clay *make_pinned_bar(double radius, double fluidity) {
    glaise_clay *clay = make_clay(test_context, 1);
    add_shape(clay, glaise_capsule(VEC(-70, 0, 0), VEC(10, 0, 0), radius));
    return pinned(clay, (glaise_pin){VEC(-70, 0, 0), 25}, fluidity);
}

double top_at(const glaise_clay *clay, double x, double z) {
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(clay, VEC(x, 200, z), VEC(0, -1, 0), &hit));
    return hit.point.y;
}
