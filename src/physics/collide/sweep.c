// Time of impact by conservative advancement (Mirtich, 1996): nothing can touch before its fastest
// point has covered the distance.
#include "physics/collide/collider.h"

enum { MOST_STEPS = 1000 };

static const double LEAST_GAP = 1e-6;

static glaise_sweep normalized(glaise_sweep sweep) {
    sweep.from.rotation = glaise_quat_normalize(sweep.from.rotation);
    sweep.to.rotation = glaise_quat_normalize(sweep.to.rotation);
    return sweep;
}

bool glaise_collide_sweep(const glaise_collider *a, glaise_sweep sweep_a, const glaise_collider *b,
                          glaise_sweep sweep_b, double gap, glaise_impact *impact) {
    if (!pose_is_finite(sweep_a.from) || !pose_is_finite(sweep_a.to) ||
        !pose_is_finite(sweep_b.from) || !pose_is_finite(sweep_b.to)) {
        return false;
    }
    gap = fmax(gap, LEAST_GAP);
    sweep_a = normalized(sweep_a);
    sweep_b = normalized(sweep_b);
    glaise_vec3 before = glaise_vec3_sub(sweep_a.from.position, sweep_b.from.position);
    glaise_vec3 after = glaise_vec3_sub(sweep_a.to.position, sweep_b.to.position);
    glaise_vec3 velocity = glaise_vec3_sub(after, before);
    // A plane has no end, but only the part beside the other collider matters.
    double apart = fmax(glaise_vec3_norm(before), glaise_vec3_norm(after));
    double turn_a = glaise_quat_angle(sweep_a.from.rotation, sweep_a.to.rotation);
    double turn_b = glaise_quat_angle(sweep_b.from.rotation, sweep_b.to.rotation);
    double swirl = turn_a * (a->kind == COLLIDER_PLANE ? apart + b->swing : a->swing) +
                   turn_b * (b->kind == COLLIDER_PLANE ? apart + a->swing : b->swing);
    // Where a still plane parts them, only motion across it counts.
    bool parted_by_plane = (a->kind == COLLIDER_CONVEX && b->kind == COLLIDER_CONVEX) ||
                           (a->kind == COLLIDER_PLANE && turn_a < 1e-12) ||
                           (b->kind == COLLIDER_PLANE && turn_b < 1e-12);
    glaise_impact found = {0};
    for (int step = 0; found.time <= 1; step++) {
        if (!glaise_collide_nearest(a, glaise_pose_lerp(sweep_a.from, sweep_a.to, found.time), b,
                                    glaise_pose_lerp(sweep_b.from, sweep_b.to, found.time),
                                    &found.contact)) {
            return false;
        }
        if (found.contact.distance <= gap || step == MOST_STEPS) {
            *impact = found;
            return true;
        }
        double closing = swirl + (parted_by_plane ? glaise_vec3_dot(velocity, found.contact.normal)
                                                  : glaise_vec3_norm(velocity));
        if (!(closing > 0)) {
            return false;
        }
        // The end of the move is tried too, since it may lie within the gap.
        double next = found.time + (found.contact.distance - gap / 2) / closing;
        found.time = found.time < 1 ? fmin(next, 1) : 2;
    }
    return false;
}
