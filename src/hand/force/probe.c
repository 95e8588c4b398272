#include "hand/force/probe.h"

#include "math/mat3.h"

// The density is 1 where the tool touches, and falls to 0 over this many millimetres.
static const double WIDTH = 5;

static const double CONTACT_FORCE = 0.5; // newtons at a density of 1; it grows as the square
static const double VISCOSITY = 0.004;   // newtons for each millimetre a second
static const double LESSER_WEIGHT = 0.25;
static const double STIFFNESS_SHARE = 0.9; // of the limit, since the gap is not exactly a distance

// In ticks. A device's position comes in steps, so its velocity needs smoothing.
enum { VELOCITY_SMOOTHING = 10, MIX_SMOOTHING = 150 };

// Past the density at which it would be stiffer than the coupling, it goes on straight.
static double contact_force(double density, double coupling, double width) {
    double knee = fmin(density, coupling * width / (2 * CONTACT_FORCE));
    return CONTACT_FORCE * knee * knee + coupling * width * (density - knee);
}

glaise_vec3 probe_force(feedback *f, limb *l, double fluidity) {
    const bone *tip = &l->proxy.placed.bones[tip_bone(GLAISE_INDEX)];
    glaise_vec3 real = fingertip_of(&l->real, GLAISE_INDEX);
    glaise_vec3 moved = glaise_vec3_scale(glaise_vec3_sub(real, f->probe_at), f->gain > 0);
    f->probe_at = real;
    f->probe_velocity = glaise_vec3_lerp(
        f->probe_velocity, glaise_vec3_scale(moved, 1 / GLAISE_TICK), 1.0 / VELOCITY_SMOOTHING);
    bool sculpts = f->lag_ticks > 0 && l->now.touching; // the clay has just changed under it
    f->sculpting += (sculpts - f->sculpting) / MIX_SMOOTHING;

    double width = WIDTH * l->skeleton.scale;
    bone ball = {tip->joint, {tip->ends[1], tip->ends[1]}, tip->radius};
    nearby near;
    KERNEL_FOR(l->proxy.context, feel_nearby)(l->proxy.relief, &ball, width + 1, &near);
    nearest_dot surface = KERNEL_FOR(l->proxy.context, feel_nearest)(&near, &ball);
    // The device may be deep in the clay, or through it. The proxy tells on which side it belongs.
    double gap = surface.gap + glaise_vec3_dot(surface.normal, glaise_vec3_sub(real, tip->ends[1]));
    double density = fmax(1 - gap / width, 0);
    double shift = (1 - LESSER_WEIGHT) * f->sculpting;
    double contact =
        (1 - shift) * contact_force(density, STIFFNESS_SHARE * l->now.drive.coupling, width);
    double drag = (LESSER_WEIGHT + shift) * (1 - fluidity / 2) * VISCOSITY * fmin(density, 2);
    return vec3_add_scaled(glaise_vec3_scale(surface.normal, contact), f->probe_velocity, -drag);
}
