// Integrating a point's motion, and its two responses to a floor.
#include <glaise/dynamics.h>

#include "base/def.h"
#include "base/error.h"
#include "physics/bodies/terse.h"

static const double ON_FLOOR = 1e-9; // mm

// Both integrators diverge once a step times the fastest rate of the motion passes about 2.
static const double STABLE_RATE = 2;

static const char *fault_of(const glaise_point_def *def) {
    if (!is_positive(def->mass) || !is_positive(def->step)) {
        return "the mass and the step must be finite and above 0";
    }
    if (!glaise_vec3_is_finite(def->gravity) || !glaise_vec3_is_finite(def->force) ||
        !glaise_vec3_is_finite(def->wind)) {
        return "the gravity, force and wind must be finite";
    }
    if (!is_amount(def->linear_drag) || !is_amount(def->quadratic_drag) ||
        !is_amount(def->stiffness)) {
        return "drag and stiffness must be finite, and 0 or more";
    }
    if (!is_share(def->damping)) {
        return "the damping must be from 0 to 1";
    }
    if (!glaise_vec3_is_finite(def->floor_point) || !is_positive(norm(def->floor_normal))) {
        return "the floor needs a finite point, and a finite normal other than 0";
    }
    return (unsigned)def->integrator > GLAISE_SEMI_IMPLICIT_EULER ||
                   (unsigned)def->response > GLAISE_PENALTY_SPRING
               ? "there is no such integrator or response"
               : NULL;
}

static bool is_finite(const glaise_point_state *state) {
    return isfinite(state->time) && glaise_vec3_is_finite(state->position) &&
           glaise_vec3_is_finite(state->velocity);
}

static glaise_status read_def(const glaise_point_def *given, const glaise_point_state *state,
                              glaise_point_def *def, glaise_error *error) {
    *def = glaise_point_defaults();
    TRY(DEF_READ(def, given, error));
    const char *fault =
        is_finite(state) ? fault_of(def) : "the time, position and velocity must be finite";
    if (fault) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "%s", fault);
    }
    def->floor_normal = glaise_vec3_normalize(def->floor_normal);
    return GLAISE_OK;
}

static double height_of(const glaise_point_def *def, const glaise_point_state *state) {
    return dot(sub(state->position, def->floor_point), def->floor_normal);
}

static glaise_vec3 flow_past(const glaise_point_def *def, const glaise_point_state *state) {
    return scale(sub(def->wind, state->velocity), 1 / MM_PER_METRE);
}

static glaise_vec3 force_on(const glaise_point_def *def, const glaise_point_state *state) {
    glaise_vec3 flow = flow_past(def, state);
    glaise_vec3 force = vec3_add_scaled(def->force, def->gravity, def->mass / GLAISE_NEWTON);
    force = vec3_add_scaled(force, flow, def->linear_drag + def->quadratic_drag * norm(flow));
    if (def->response == GLAISE_PENALTY_SPRING) {
        double depth = fmax(-height_of(def, state), 0) / MM_PER_METRE;
        force = vec3_add_scaled(force, def->floor_normal, def->stiffness * depth);
    }
    return def->other_force ? add(force, def->other_force(def->user, state)) : force;
}

// While the point slides, the floor bears whatever presses on it.
static glaise_vec3 acceleration_of(const glaise_point_def *def, const glaise_point_state *state,
                                   bool sliding) {
    glaise_vec3 free = scale(force_on(def, state), GLAISE_NEWTON / def->mass);
    double borne = sliding ? fmin(dot(free, def->floor_normal), 0) : 0;
    return vec3_add_scaled(free, def->floor_normal, -borne);
}

static glaise_point_state moved(glaise_point_state from, glaise_vec3 velocity,
                                glaise_vec3 acceleration, double h) {
    return (glaise_point_state){from.time + h, vec3_add_scaled(from.position, velocity, h),
                                vec3_add_scaled(from.velocity, acceleration, h)};
}

static glaise_point_state integrate(const glaise_point_def *def, glaise_point_state from, double h,
                                    bool sliding) {
    glaise_vec3 acceleration = acceleration_of(def, &from, sliding);
    if (def->integrator == GLAISE_SEMI_IMPLICIT_EULER) {
        return moved(from, vec3_add_scaled(from.velocity, acceleration, h), acceleration, h);
    }
    static const double AHEAD[3] = {0.5, 0.5, 1};
    static const double WEIGHT[3] = {2, 2, 1};
    glaise_point_state trial = from;
    glaise_vec3 velocities = from.velocity;
    glaise_vec3 accelerations = acceleration;
    for (int i = 0; i < 3; i++) {
        trial = moved(from, trial.velocity, acceleration, AHEAD[i] * h);
        acceleration = acceleration_of(def, &trial, sliding);
        velocities = vec3_add_scaled(velocities, trial.velocity, WEIGHT[i]);
        accelerations = vec3_add_scaled(accelerations, acceleration, WEIGHT[i]);
    }
    return moved(from, scale(velocities, 1.0 / 6), scale(accelerations, 1.0 / 6), h);
}

// Puts the point on the floor, leaving it at `speed`.
static glaise_point_state on_floor(const glaise_point_def *def, glaise_point_state state,
                                   double speed) {
    glaise_vec3 up = def->floor_normal;
    state.position = vec3_add_scaled(state.position, up, -height_of(def, &state));
    state.velocity = vec3_add_scaled(state.velocity, up, speed - dot(state.velocity, up));
    return state;
}

// The point is under the floor after `h`.
static double time_to_floor(const glaise_point_def *def, glaise_point_state from, double h) {
    enum { HALVINGS = 48 };
    double above = 0;
    for (int i = 0; i < HALVINGS; i++) {
        h /= 2;
        glaise_point_state trial = integrate(def, from, above + h, false);
        above += height_of(def, &trial) >= 0 ? h : 0;
    }
    return above;
}

static bool has_settled(const glaise_point_def *def, const glaise_point_state *state) {
    double pressing = -dot(acceleration_of(def, state, false), def->floor_normal);
    return height_of(def, state) <= ON_FLOOR &&
           2 * fabs(dot(state->velocity, def->floor_normal)) <= pressing * def->step;
}

static glaise_point_state step_with_bounces(const glaise_point_def *def, glaise_point_state state,
                                            double left) {
    enum { MOST_BOUNCES = 4 };
    for (int i = 0; i < MOST_BOUNCES && !has_settled(def, &state); i++) {
        glaise_point_state end = integrate(def, state, left, false);
        if (!(height_of(def, &end) < 0)) {
            return end;
        }
        double flight = time_to_floor(def, state, left);
        state = integrate(def, state, flight, false);
        state = on_floor(def, state, def->damping * fabs(dot(state.velocity, def->floor_normal)));
        left -= flight;
    }
    return integrate(def, on_floor(def, state, 0), left, true);
}

// Per second.
static double fastest_rate(const glaise_point_def *def, const glaise_point_state *state) {
    double drag = def->linear_drag + 2 * def->quadratic_drag * norm(flow_past(def, state));
    double spring = def->response == GLAISE_PENALTY_SPRING ? def->stiffness : 0;
    return fmax(drag / def->mass, sqrt(spring / def->mass));
}

static glaise_status check_finite(bool finite, double time, glaise_error *error) {
    return finite ? GLAISE_OK
                  : FAIL(error, GLAISE_ERROR_ARGUMENT,
                         "at %g s the force or the motion is no longer finite", time);
}

glaise_status glaise_point_force(const glaise_point_def *given, const glaise_point_state *state,
                                 glaise_vec3 *force, glaise_error *error) {
    glaise_point_def def;
    TRY(read_def(given, state, &def, error));
    glaise_vec3 sum = force_on(&def, state);
    TRY(check_finite(glaise_vec3_is_finite(sum), state->time, error));
    *force = sum;
    return GLAISE_OK;
}

glaise_status glaise_point_advance(const glaise_point_def *given, glaise_point_state *state,
                                   double duration, glaise_error *error) {
    glaise_point_def def;
    TRY(read_def(given, state, &def, error));
    size_t count;
    TRY(count_steps(duration, def.step, GLAISE_MAX_POINT_STEPS, &count, error));
    glaise_point_state now = *state;
    if (def.response == GLAISE_BOUNCE && height_of(&def, &now) < 0) {
        now = on_floor(&def, now, dot(now.velocity, def.floor_normal));
    }
    for (size_t i = 0; i < count; i++) {
        double h = duration / (double)count;
        double rate = fastest_rate(&def, &now);
        if (h * rate >= STABLE_RATE) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT,
                        "a step of %g s is unstable with this drag or spring: use one under %g s",
                        h, STABLE_RATE / rate);
        }
        now = def.response == GLAISE_BOUNCE ? step_with_bounces(&def, now, h)
                                            : integrate(&def, now, h, false);
        TRY(check_finite(is_finite(&now), now.time, error));
    }
    now.time = state->time + duration;
    *state = now;
    return GLAISE_OK;
}
