// One impact between two bodies outside any world.
#include "physics/bodies/touch.h"

static void settle(touch *t, body *a, body *b, double friction) {
    for (int i = 0; i < IMPACT_ROUNDS; i++) {
        if (touch_solve(t, a, b, 0, friction) <= IMPACT_PRECISION * t->closing) {
            return;
        }
    }
}

glaise_status glaise_impulse_apply(const glaise_mass *mass_a, glaise_body_state *a,
                                   const glaise_mass *mass_b, glaise_body_state *b,
                                   glaise_strike strike, glaise_vec3 *impulse,
                                   glaise_error *error) {
    if (!glaise_vec3_is_finite(strike.point) || !is_positive(norm(strike.normal)) ||
        !is_share(strike.restitution) || !is_amount(strike.friction)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "a strike needs a finite point, a normal other than 0, a restitution from 0 "
                    "to 1, and a friction of 0 or more");
    }
    if (!mass_a && !mass_b) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "one of the two bodies must have a mass");
    }
    body first = {0};
    body second = {0};
    TRY(body_set_mass(&first, mass_a, !mass_a, error));
    TRY(body_set_mass(&second, mass_b, !mass_b, error));
    TRY(body_set_state(&first, a, error));
    TRY(body_set_state(&second, b, error));
    touch t = touch_make(&first, &second, strike.point, glaise_vec3_normalize(strike.normal), 0);
    t.closing = -row_rate(&t.rows[NORMAL], &first, &second);
    if (t.closing > 0) {
        settle(&t, &first, &second, strike.friction);
        t.least = (1 + strike.restitution) * t.impulses[NORMAL];
        settle(&t, &first, &second, strike.friction);
    }
    *a = (glaise_body_state){a->pose, first.velocity, first.spin};
    *b = (glaise_body_state){b->pose, second.velocity, second.spin};
    if (impulse) {
        *impulse = scale(touch_vector(&t, t.impulses), -1 / GLAISE_NEWTON);
    }
    return GLAISE_OK;
}
