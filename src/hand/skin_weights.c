// A point is shared among the fingers by its nearness to them, and each finger hands its share on
// from bone to bone across its joints.
#include "hand/skin_weights.h"

// A finger has no share in a point that is this much nearer to another. Past the webs, the gaps
// between the fingers are wider.
static const double SHARED_REACH = 9;

// Skin stretches over a short way on a joint's back, and folds over a longer one on its inside.
static double across_joint(const phalanx *b, glaise_vec3 point, double past) {
    double inside = ramp(0.6, -0.8, phalanx_local(b, point).y / b->radius);
    double reach = b->radius * (0.75 + 0.45 * inside);
    return ramp(-reach, reach, past);
}

static void share_along(const skin_form *form, int finger, glaise_vec3 point, double share,
                        double *weights) {
    const phalanx *b = form->fingers[finger];
    for (int i = 1; i < PHALANGES; i++) {
        double on = share * across_joint(&b[i], point, skin_past_joint(form, finger, i, point));
        weights[b[i - 1].joint] += share - on;
        share = on;
    }
    weights[b[PHALANGES - 1].joint] += share;
}

static double bone_distance(const bone *b, glaise_vec3 point) {
    return cone_distance(point, b->ends[0], b->radius, b->ends[1], b->radius);
}

// The thumb's flesh reaches far into the palm, so its share fades slowly.
static double thumb_share(const skin_form *form, glaise_vec3 point) {
    double nearest[2] = {INFINITY, INFINITY};
    for (int i = 0; i < BONES; i++) {
        double *own = &nearest[part_of_bone(i) == GLAISE_THUMB];
        *own = lesser(*own, bone_distance(&form->placed.bones[i], point));
    }
    double along = -phalanx_local(form->fingers[GLAISE_THUMB], point).z;
    return ramp(-17, 13, nearest[0] - nearest[1]) * ramp(-14, 16, along);
}

static double past_knuckle(const phalanx *b, glaise_vec3 point) {
    glaise_vec3 p = phalanx_local(b, point);
    double inside = ramp(6, -10, p.y);
    return ramp(-10 - 8 * inside, 12 + 6 * inside, -p.z);
}

static skin_weights heaviest(double *weights) {
    skin_weights kept = {0};
    double taken[SKIN_INFLUENCES], sum = 0;
    for (int i = 0; i < SKIN_INFLUENCES; i++) {
        int best = 0;
        for (int joint = 1; joint <= SKIN_WRIST; joint++) {
            best = weights[joint] > weights[best] ? joint : best;
        }
        kept.joints[i] = (uint8_t)best;
        sum += taken[i] = weights[best];
        weights[best] = 0;
    }
    for (int i = 0; i < SKIN_INFLUENCES; i++) {
        kept.weights[i] = (float)(taken[i] / sum);
    }
    return kept;
}

skin_weights skin_weigh(const skin_form *form, glaise_vec3 point) {
    double distances[FINGERS], shares[FINGERS], nearest = INFINITY, sum = 0;
    for (int finger = GLAISE_INDEX; finger < FINGERS; finger++) {
        distances[finger] = skin_finger_distance(form, finger, point);
        nearest = lesser(nearest, distances[finger]);
    }
    for (int finger = GLAISE_INDEX; finger < FINGERS; finger++) {
        double left = within_unit(1 - (distances[finger] - nearest) / SHARED_REACH);
        sum += shares[finger] = left * left;
    }
    double weights[SKIN_WRIST + 1] = {0};
    double thumb = thumb_share(form, point);
    share_along(form, GLAISE_THUMB, point, thumb, weights);
    for (int finger = GLAISE_INDEX; finger < FINGERS; finger++) {
        double share = (1 - thumb) * shares[finger] / sum;
        double on = share * past_knuckle(form->fingers[finger], point);
        weights[SKIN_WRIST] += share - on;
        share_along(form, finger, point, on, weights);
    }
    return heaviest(weights);
}
