// The palm and the wrist, and how the fingers join them. Measures are in millimetres.
#include "hand/skin_form.h"

static const double BIND_DEGREES[JOINTS] = {
    0,   8,  0,  10, 14, // thumb
    13,  16, 24, 16,     // index
    1,   16, 24, 16,     // middle
    -11, 16, 24, 16,     // ring
    -24, 16, 24, 16,     // little
};

// Sections of the slab that makes the palm and the wrist. Its round edges lie beyond `left` and
// `right`.
typedef struct station {
    double left, right, top, bottom;
} station;

static const double FIRST_STATION = 60, STATION_STEP = 20; // along -Z
static const station STATIONS[] = {
    {-13, 13, 23, -16}, {-13, 13, 21.5, -15.5}, {-12, 12.5, 20, -15},   {-12.5, 13, 18, -14.5},
    {-16, 22, 17, -14}, {-20, 27, 15.5, -12.8}, {-23, 31, 13.5, -12.4}, {-24, 31.5, 11, -12.8},
    {-24, 31, 9, -12},  {-24, 31, 9, -12},
};
enum { STATION_COUNT = sizeof STATIONS / sizeof *STATIONS };

static const double WRIST_END = 35;

// The lines of the palm, as parabolas in X and Z.
typedef struct palm_line {
    double from[2], to[2], sag, depth;
} palm_line;

static const palm_line LINES[] = {
    {{44, -58}, {-14, -80}, -6, 0.55}, // heart
    {{-38, -68}, {27, -42}, -4, 0.5},  // head
    {{-36, -66}, {0, -4}, -11, 0.5},   // life
    {{-26, 4}, {28, 4}, -2, 0.3},      // wrist
};

static const glaise_vec3 BACK_COLOUR = {0.91, 0.74, 0.63}, PALM_COLOUR = {0.95, 0.76, 0.68};
static const glaise_vec3 FLUSH_COLOUR = {0.92, 0.67, 0.6}, NAIL_COLOUR = {0.98, 0.82, 0.79};

glaise_hand_pose skin_bind_pose(glaise_side side, double size) {
    glaise_hand_pose pose = {.side = side, .size = size, .wrist = glaise_pose_identity()};
    for (int i = 0; i < JOINTS; i++) {
        pose.angles[i] = BIND_DEGREES[i] * GLAISE_PI / 180;
    }
    return pose;
}

void skin_form_make(skin_form *form) {
    glaise_hand_pose pose = skin_bind_pose(GLAISE_RIGHT, GLAISE_USUAL_HAND_SIZE);
    skeleton_make(&form->skeleton, pose.side, pose.size);
    skeleton_place(&form->skeleton, &pose, &form->placed);
    for (int i = 0; i < FINGER_BONES; i++) {
        const bone *b = &form->skeleton.bones[i];
        glaise_pose frame = form->placed.frames[b->joint];
        form->fingers[i / PHALANGES][i % PHALANGES] = (phalanx){
            b->joint, frame.position, mat3_from_quat(frame.rotation), -b->ends[1].z, b->radius};
    }
}

// On a cubic B-spline.
static station station_at(double z) {
    double place = lesser(greater((FIRST_STATION - z) / STATION_STEP, 1), STATION_COUNT - 2.001);
    int first = (int)place - 1;
    double t = place - (int)place, u = 1 - t;
    const double weights[] = {u * u * u, 4 - 3 * t * t * (1 + u), 4 - 3 * u * u * (1 + t),
                              t * t * t};
    station sum = {0};
    for (int i = 0; i < 4; i++) {
        const station *s = &STATIONS[first + i];
        double w = weights[i] / 6;
        sum = (station){sum.left + w * s->left, sum.right + w * s->right, sum.top + w * s->top,
                        sum.bottom + w * s->bottom};
    }
    return sum;
}

static double slab_distance(glaise_vec3 p) {
    station s = station_at(p.z);
    double across = (p.x - 0.6 * s.left - 0.4 * s.right) / (0.5 * (s.right - s.left) + 12);
    double top = s.top - 6.5 * lesser(across * across, 2);
    s.bottom += ramp(-20, 10, p.z) * (4 * lesser(across * across, 2) - 0.6);
    double knuckles = -81 + 0.009 * (p.x + 8) * (p.x + 8);
    glaise_vec3 out = {greater(greater(s.left - p.x, p.x - s.right), 0), p.y - (top + s.bottom) / 2,
                       greater(knuckles - p.z, 0)};
    return glaise_vec3_norm(out) - (top - s.bottom) / 2;
}

static double line_depth(const palm_line *line, glaise_vec3 p) {
    double x = line->to[0] - line->from[0], z = line->to[1] - line->from[1];
    double length = sqrt(x * x + z * z);
    double px = (p.x - line->from[0]) / length, pz = (p.z - line->from[1]) / length;
    double t = (px * x + pz * z) / length;
    double aside = pz * x - px * z - 4 * line->sag * t * (1 - t);
    return line->depth * bump(aside, 2.3) * ramp(0.55, 0.3, fabs(t - 0.5));
}

// The tendons fan out over the back, and rise to the knuckles.
static double tendon_height(const skin_form *form, glaise_vec3 p) {
    double height = 0;
    for (int finger = GLAISE_INDEX; finger < FINGERS; finger++) {
        glaise_vec3 knuckle = form->fingers[finger][0].origin;
        double t = p.z / knuckle.z, aside = p.x - knuckle.x * (0.3 + 0.7 * t);
        height += 0.6 * bump(aside, 6) * bump(t - 0.8, 0.7) +
                  1.3 * bump(p.x - knuckle.x, 13) * bump(p.z - knuckle.z, 17);
    }
    return height + 1.6 * bump(p.x - 19, 11) * bump(p.z - 14, 13); // the head of the ulna
}

static double relief_depth(const skin_form *form, glaise_vec3 p) {
    if (p.y > 0) {
        return -tendon_height(form, p) * ramp(0, 9, p.y);
    }
    double depth = 0;
    for (size_t i = 0; i < sizeof LINES / sizeof *LINES; i++) {
        depth += line_depth(&LINES[i], p);
    }
    return depth * ramp(-3, -9, p.y) * ramp(-20, -16, p.y);
}

// The four fingers. Their fillets swell into webs, which slope from the knuckles to the palm's
// side.
static double fingers_distance(const skin_form *form, glaise_vec3 point) {
    double distance = INFINITY;
    for (int finger = GLAISE_INDEX; finger < FINGERS; finger++) {
        const phalanx *b = form->fingers[finger];
        glaise_vec3 p = phalanx_local(b, point);
        if (p.z > 30 || fabs(p.x) > 26) {
            continue;
        }
        double web = 26 * ramp(0.72 * b->length, 0.25 * b->length, -p.z + 0.8 * p.y);
        double own = skin_finger_distance(form, finger, point);
        own = blend(own, egg_distance(p, (glaise_vec3){0, -4.5, -5}, (glaise_vec3){8, 7, 14}), 3);
        distance = blend(distance, own, web * ramp(10, 0, p.y));
    }
    return distance;
}

// The thumb, with the mound at its root and the web that ties it to the index.
static double thumb_distance(const skin_form *form, glaise_vec3 p) {
    if (p.x > 35) {
        return INFINITY;
    }
    const phalanx *b = form->fingers[GLAISE_THUMB];
    glaise_vec3 knuckle = b[1].origin;
    double mound = cone_distance(p, (glaise_vec3){-13, -5, -19}, 11.5,
                                 glaise_vec3_lerp(knuckle, (glaise_vec3){-14, -11, -30}, 0.4), 10);
    double muscle = cone_distance(p, glaise_vec3_lerp(b->origin, knuckle, 0.55), 9,
                                  (glaise_vec3){-25, 1, -62}, 8);
    glaise_vec3 edge = phalanx_point(&b[1], (glaise_vec3){0, -1, -7});
    double web = cone_distance(p, edge, 4.5, (glaise_vec3){-26, -4, -67}, 4.5);
    web = blend(web, cone_distance(p, knuckle, 7, (glaise_vec3){-25, -2, -62}, 7), 6);
    return blend(blend(skin_finger_distance(form, GLAISE_THUMB, p), mound, 7),
                 blend(muscle, web, 10), 7);
}

double skin_distance(const skin_form *form, glaise_vec3 point) {
    double heel = egg_distance(point, (glaise_vec3){21, -5.5, -33}, (glaise_vec3){14, 9.3, 30});
    double distance = blend(slab_distance(point), heel, 6);
    distance = blend(distance, fingers_distance(form, point), 7);
    distance = blend(distance, thumb_distance(form, point), 10);
    if (fabs(distance) < 6) {
        distance += relief_depth(form, point) * ramp(6, 3, fabs(distance));
    }
    return -blend(-distance, WRIST_END - point.z, 6);
}

glaise_vec3 skin_colour(const skin_form *form, glaise_vec3 point, glaise_vec3 normal) {
    glaise_vec3 colour = glaise_vec3_lerp(BACK_COLOUR, PALM_COLOUR, ramp(0.3, -0.5, normal.y));
    for (int finger = 0; finger < FINGERS; finger++) {
        const phalanx *b = form->fingers[finger];
        glaise_vec3 tip = fingertip_of(&form->placed, finger);
        double flush = 0.9 * bump(glaise_vec3_distance(point, tip), 26);
        for (int i = finger == GLAISE_THUMB; i < PHALANGES; i++) {
            glaise_vec3 knuckle = phalanx_point(&b[i], (glaise_vec3){0, b[i].radius, 0});
            flush += 0.5 * bump(glaise_vec3_distance(point, knuckle), 13);
        }
        colour = glaise_vec3_lerp(colour, FLUSH_COLOUR, within_unit(flush));
        if (glaise_vec3_distance(point, tip) < 1.5 * b[2].radius) {
            double nail = ramp(0.3, -0.7, skin_nail_distance(form, finger, point));
            colour = glaise_vec3_lerp(colour, NAIL_COLOUR, nail);
        }
    }
    return colour;
}
