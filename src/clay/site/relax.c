#include "clay/site/relax.h"

void site_apply_tension(site *s, tension settings) {
    site_pass(s, KERNEL_FOR(s->grid->context, tension_brick), &settings);
}

void site_redistance(site *s, int iterations, double polish) {
    // The finest ripple has fourth differences of 48 times its height: this just removes it.
    float rate = (float)(polish / 48);
    for (int i = 0; i < iterations; i++) {
        site_pass(s, KERNEL_FOR(s->grid->context, redistance_brick), &rate);
    }
}
