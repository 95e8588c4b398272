#include "hand/force/cushions.h"

#include "math/mat3.h"

static const double REACH = 25;          // millimetres, for the usual size
static const double REPULSION = 1.5;     // newtons at a density of 1
static const double FRICTION = 0.004;    // newtons for each millimetre a second
static const double NORMAL_SHARE = 0.25; // of the friction, which also steadies the approach

// Each point is sampled this often, in ticks, and extrapolated in between.
enum { SAMPLING = 8 };

static void add_outer(symmetric m, glaise_vec3 v, double factor) {
    const double parts[6] = {v.x * v.x, v.y * v.y, v.z * v.z, v.x * v.y, v.x * v.z, v.y * v.z};
    for (int i = 0; i < 6; i++) {
        m[i] += factor * parts[i];
    }
}

static double density_at(const density_sample *sample, glaise_vec3 point) {
    double density = sample->value.density +
                     glaise_vec3_dot(sample->value.gradient, glaise_vec3_sub(point, sample->at));
    return fmax(density, 0);
}

// Saturates, so that a finger in a hole is not shot out of it.
static double eased(double density) {
    return density / sqrt(sqrt(1 + density * density * density * density));
}

static double gain_of(const limb *l, int index, double firmness) {
    return firmness * (1 - l->now.drive.pressures[part_of_bone(index)]);
}

void cushions_sample(limb *l, double firmness, uint64_t tick) {
    for (int i = 0; i < FINGER_BONES; i++) {
        // A finger's middle joint ends its first bone; the thumb's ends its second.
        bool has_one = i % PHALANGES == 2 || i % PHALANGES == (i < PHALANGES);
        double gain = has_one ? REPULSION * gain_of(l, i, firmness) : 0;
        const bone *b = &l->proxy.placed.bones[i];
        density_sample *sample = &l->densities[i];
        if (gain == 0) {
            *sample = (density_sample){0};
        } else if ((tick + (uint64_t)i) % SAMPLING == 0) {
            double reach = REACH * l->skeleton.scale;
            *sample =
                (density_sample){b->ends[1], KERNEL_FOR(l->proxy.context, feel_widened)(
                                                 l->proxy.relief, b->ends[1], reach, b->radius)};
        }
        double density = density_at(sample, b->ends[1]);
        cushion *c = &l->now.drive.cushions[i];
        *c = (cushion){.any = density > 0, .at = b->ends[1]};
        if (c->any) {
            glaise_vec3 out = sample->value.outward;
            c->force = glaise_vec3_scale(out, gain * eased(density));
            add_outer(c->stiffness, out, gain * glaise_vec3_norm(sample->value.gradient));
        }
    }
}

// Against the motion since the hand last moved.
void cushions_add_friction(const limb *l, drive *d, double firmness) {
    for (int i = 0; i < FINGER_BONES; i++) {
        cushion *c = &d->cushions[i];
        if (c->any) {
            const density_sample *sample = &l->densities[i];
            double damping =
                FRICTION / GLAISE_TICK * gain_of(l, i, firmness) * eased(density_at(sample, c->at));
            for (int axis = 0; axis < 3; axis++) {
                c->stiffness[axis] += damping;
            }
            add_outer(c->stiffness, sample->value.outward, (NORMAL_SHARE - 1) * damping);
        }
    }
}
