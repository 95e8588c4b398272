// The form of a finger. Its pads reach just to its capsules, and its back is leaner than they are.
#include "hand/skin_form.h"

// A finger's section at its joints and its tip, as shares of the radius of the capsule that starts
// there: half its depth, and how far its middle lies towards the back.
typedef struct section {
    double depth, lift;
} section;

static const section FINGER_SECTIONS[] = {{1.08, 0.02}, {1, 0}, {0.92, -0.04}, {0.8, -0.13}};
static const section THUMB_SECTIONS[] = {{0.95, 0}, {1.04, 0}, {0.98, -0.02}, {0.78, -0.14}};
static const double WIDTH_PER_DEPTH[PHALANGES] = {1.02, 1.09, 1.18};

// Beyond this many millimetres from a finger, its fine features make no difference.
static const double DETAIL_REACH = 3;

static double phalanx_distance(const phalanx *bones, const section *sections, int i,
                               glaise_vec3 point) {
    const phalanx *b = &bones[i];
    bool last = i == PHALANGES - 1;
    double r = b->radius, next = last ? r : bones[i + 1].radius;
    glaise_vec3 p = phalanx_local(b, point);
    glaise_vec3 from = {0, sections[i].lift * r, 0};
    glaise_vec3 to = {0, sections[i + 1].lift * next, -b->length - (last ? 0.17 * r : 0)};
    double t = within_unit(-p.z / b->length);
    double width =
        WIDTH_PER_DEPTH[i] + (last ? 0 : t * (WIDTH_PER_DEPTH[i + 1] - WIDTH_PER_DEPTH[i]));
    double shaft = cone_distance((glaise_vec3){p.x / width, p.y, p.z}, from, sections[i].depth * r,
                                 to, sections[i + 1].depth * next);
    if (shaft > 3 * DETAIL_REACH) {
        return shaft;
    }
    shaft += last ? 0 : 0.025 * r * bump(t - 0.55, 0.45);
    double middle = last ? 0.78 : i ? 0.5 : 0.62;
    glaise_vec3 pad = {0.84 * r, 0.66 * r, last ? 1.35 * r : 0.44 * b->length};
    return blend(shaft, egg_distance(p, (glaise_vec3){0, -0.34 * r, -middle * b->length}, pad), 2);
}

double skin_past_joint(const skin_form *form, int finger, int joint, glaise_vec3 point) {
    const phalanx *b = &form->fingers[finger][joint];
    glaise_vec3 back = glaise_vec3_normalize(glaise_vec3_add(b->axes.z, b[-1].axes.z));
    return glaise_vec3_dot(glaise_vec3_sub(b->origin, point), back);
}

double skin_nail_distance(const skin_form *form, int finger, glaise_vec3 point) {
    const phalanx *b = &form->fingers[finger][PHALANGES - 1];
    glaise_vec3 p = phalanx_local(b, point);
    double r = b->radius, corner = 0.52 * r;
    double across = fabs(p.x) - 0.68 * r + corner;
    double along = fabs(-p.z - b->length - 0.02 * r) - 0.84 * r + corner;
    double x = greater(across, 0), z = greater(along, 0);
    return greater(sqrt(x * x + z * z) + lesser(greater(across, along), 0) - corner,
                   -p.y - 0.05 * r);
}

// A nail is sunk at its root and stands proud at its free edge.
static double nail_depth(const skin_form *form, int finger, glaise_vec3 point) {
    double outside = skin_nail_distance(form, finger, point);
    const phalanx *b = &form->fingers[finger][PHALANGES - 1];
    double out =
        ramp(b->length - 0.6 * b->radius, b->length + b->radius, -phalanx_local(b, point).z);
    return 0.25 * bump(outside, 1.3) + (0.2 - 0.9 * out) * ramp(0.6, -0.6, outside);
}

// A crease on the palm's side of a joint, and a knuckle on its back.
static double joint_depth(const skin_form *form, int finger, int joint, glaise_vec3 point) {
    const phalanx *b = &form->fingers[finger][joint];
    glaise_vec3 p = phalanx_local(b, point);
    double past = skin_past_joint(form, finger, joint, point);
    double back = p.y / b->radius;
    return 0.35 * bump(past, 2.7) * ramp(-0.1, -0.8, back) -
           (joint == 1 ? 0.35 : 0.15) * bump(past, b->radius) * ramp(0.3, 0.9, back);
}

double skin_finger_distance(const skin_form *form, int finger, glaise_vec3 point) {
    const section *sections = finger == GLAISE_THUMB ? THUMB_SECTIONS : FINGER_SECTIONS;
    double distance = INFINITY;
    for (int i = 0; i < PHALANGES; i++) {
        distance = blend(distance, phalanx_distance(form->fingers[finger], sections, i, point), 1);
    }
    if (distance > DETAIL_REACH) {
        return distance;
    }
    double depth = nail_depth(form, finger, point) + joint_depth(form, finger, 1, point) +
                   joint_depth(form, finger, 2, point);
    return distance + depth * ramp(DETAIL_REACH, DETAIL_REACH / 2, distance);
}
