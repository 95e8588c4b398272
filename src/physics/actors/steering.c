// Steering behaviours (Reynolds, 1987 and 1999). Each urge asks for an acceleration, and their sum
// is cut down to what the actor can do.
#include "math/mat3.h"
#include "physics/actors/actors.h"
#include "physics/actors/chance.h"

// In seconds: how soon an actor would reach the velocity that it wants, and that of its neighbours.
static const double RESPONSE = 0.1;
static const double ALIGNING = 0.3;

// Crowding must outweigh the pull of a whole flock and its goal.
static const double CROWDING = 3;

// How fast a wanderer's direction spreads, for each root of a second.
static const double RESTLESSNESS = 2;

enum { MOST_PROBES = 12 };

typedef struct steering {
    const glaise_actors *actors;
    const neighbour *self;
    const glaise_role *role;
    mind *mind;
    glaise_vec3 push, matching; // accelerations; the second is towards wanted velocities
    double rate;                // at which `matching` closes the gap, per second
    double stop;                // how far off it means to stop
} steering;

static glaise_vec3 at_most(glaise_vec3 v, double length) {
    double norm = glaise_vec3_norm(v);
    return norm > length ? glaise_vec3_scale(v, length / norm) : v;
}

static void match(steering *s, glaise_vec3 velocity, double rate) {
    s->matching = vec3_add_scaled(s->matching, glaise_vec3_sub(velocity, s->self->velocity), rate);
    s->rate += rate;
}

static void head(steering *s, glaise_vec3 way, double speed, double weight) {
    if (weight > 0) {
        match(s, glaise_vec3_scale(glaise_vec3_normalize(way), speed), weight / RESPONSE);
    }
}

static glaise_vec3 towards(const steering *s, glaise_vec3 point) {
    return glaise_vec3_sub(point, s->self->position);
}

// Brakes with a quarter of its strength, and is critically damped at the end: it does not
// overshoot.
static double arriving_speed(steering *s, double distance) {
    s->stop = fmin(s->stop, distance);
    return fmin(fmin(s->role->max_speed, sqrt(s->role->max_acceleration * distance / 2)),
                distance / (4 * fmax(RESPONSE, s->actors->seconds)));
}

static void flock(steering *s) {
    const glaise_role *role = s->role;
    const glaise_actors *a = s->actors;
    const neighbour *found[GLAISE_MAX_NEIGHBOURS];
    size_t count = neighbours_find(&a->grid, s->self, role->sight, found);
    glaise_vec3 crowding = {0, 0, 0};
    glaise_vec3 center = {0, 0, 0};
    glaise_vec3 velocity = {0, 0, 0};
    double mates = 0;
    for (size_t i = 0; i < count; i++) {
        glaise_vec3 apart = towards(s, found[i]->position);
        if (glaise_vec3_dot(apart, apart) < role->space * role->space) {
            double distance;
            glaise_vec3 away = neighbours_away(s->self, found[i], a->def.seed, &distance);
            crowding = vec3_add_scaled(crowding, away, 1 - distance / role->space);
        }
        if (a->roles.count == 1 || &a->roles.items[a->items[found[i]->index].role] == role) {
            center = glaise_vec3_add(center, apart);
            velocity = glaise_vec3_add(velocity, found[i]->velocity);
            mates++;
        }
    }
    s->push = glaise_vec3_scale(crowding, CROWDING * role->separation * role->max_acceleration);
    if (mates > 0) {
        s->push = vec3_add_scaled(s->push, center,
                                  role->cohesion * role->max_acceleration / (mates * role->sight));
        match(s, glaise_vec3_scale(velocity, 1 / mates), role->alignment / ALIGNING);
    }
}

static void wander(steering *s) {
    chance c = chance_for(s->actors->def.seed, s->self->index, s->actors->steps + 1);
    s->mind->whim = glaise_vec3_normalize(vec3_add_scaled(s->mind->whim, chance_in_ball(&c),
                                                          RESTLESSNESS * sqrt(s->actors->seconds)));
    head(s, s->mind->whim, s->role->max_speed, s->role->wander);
}

// Its place on the path only moves on, so that a path may cross itself.
static void follow(steering *s) {
    const glaise_curve *path = s->role->path;
    mind *m = s->mind;
    if (!m->on_path) {
        m->on_path = true;
        m->progress =
            glaise_curve_distance_fast(path, glaise_curve_nearest(path, s->self->position));
    }
    double speed = s->role->max_speed;
    double lead = 3 * speed * fmax(RESPONSE, s->actors->seconds);
    glaise_vec3 here = glaise_curve_point(path, glaise_curve_parameter_fast(path, m->progress));
    glaise_vec3 aim =
        glaise_curve_point(path, glaise_curve_parameter_fast(path, m->progress + lead));
    // Measured along the chord to its aim, which also leads round a sharp corner.
    double gained =
        -glaise_vec3_dot(towards(s, here), glaise_vec3_normalize(glaise_vec3_sub(aim, here)));
    bool near = glaise_vec3_norm(towards(s, aim)) < lead / 2;
    m->progress += fmin(fmax(gained, near ? speed * s->actors->seconds : 0), lead);
    if (!glaise_curve_is_closed(path)) {
        double beyond_aim = fmax(glaise_curve_length(path) - m->progress - lead, 0);
        speed = arriving_speed(s, glaise_vec3_norm(towards(s, aim)) + beyond_aim);
    }
    head(s, towards(s, aim), speed, s->role->follow);
}

static glaise_vec3 way_round(const steering *s, glaise_vec3 ahead, glaise_vec3 normal) {
    glaise_vec3 aside = vec3_add_scaled(normal, ahead, -glaise_vec3_dot(normal, ahead));
    if (glaise_vec3_norm(aside) < 1e-3) { // head on: any side will do
        aside = glaise_vec3_cross(ahead, s->mind->whim);
    }
    return glaise_vec3_normalize(vec3_add_scaled(glaise_vec3_normalize(aside), normal, 0.5));
}

// Feels ahead as far as it needs to turn. The sooner and closer it would pass an obstacle, the more
// that overrides the rest; a sharp threshold would make its track wobble.
static glaise_vec3 avoid(const steering *s, glaise_vec3 wanted) {
    const glaise_role *role = s->role;
    double speed = glaise_vec3_norm(s->self->velocity);
    double turning = speed * (speed / role->max_acceleration + 2 * RESPONSE);
    double margin = 2 * role->radius + turning / MOST_PROBES;
    double range = fmin(turning + margin, s->stop - margin);
    glaise_vec3 ahead = glaise_vec3_normalize(s->self->velocity);
    glaise_vec3 way = {0, 0, 0};
    double alarm = 0;
    double gap = INFINITY;
    double at = fmax(s->mind->clearance - margin, 0);
    while (at < range && (gap > role->radius || alarm == 0)) {
        glaise_vec3 normal;
        gap =
            obstacles_distance(&s->actors->obstacles, vec3_add_scaled(s->self->position, ahead, at),
                               margin + range - at, &normal);
        double here = (1 - at / range) * fmin((margin - gap) / (margin - role->radius), 1);
        if (here > alarm && (at > 0 || glaise_vec3_dot(normal, ahead) < 0)) {
            alarm = here;
            way = way_round(s, ahead, normal);
        }
        at += fmax(gap - margin, range / MOST_PROBES);
    }
    return glaise_vec3_lerp(wanted, glaise_vec3_scale(way, role->max_acceleration),
                            fmin(3 * role->avoid * alarm, 1));
}

static void pursue_goals(steering *s) {
    const glaise_role *role = s->role;
    glaise_vec3 to_target = towards(s, role->target);
    head(s, to_target, role->max_speed, role->seek);
    if (role->arrive > 0) {
        head(s, to_target, arriving_speed(s, glaise_vec3_norm(to_target)), role->arrive);
    }
    glaise_vec3 away = glaise_vec3_sub(s->self->position, role->threat);
    if (role->flee > 0 && glaise_vec3_norm(away) < role->panic) {
        head(s, glaise_vec3_norm(away) > 0 ? away : s->mind->whim, role->max_speed, role->flee);
    }
    if (role->wander > 0) {
        wander(s);
    }
    if (role->follow > 0) {
        follow(s);
    }
}

glaise_vec3 steer(const glaise_actors *a, const neighbour *self) {
    const glaise_role *role = &a->roles.items[a->items[self->index].role];
    steering s = {
        .actors = a, .self = self, .role = role, .mind = &a->minds[self->index], .stop = INFINITY};
    if (role_is_social(role)) {
        flock(&s);
    }
    pursue_goals(&s);
    // However long the step, matching goes no further than the velocity that it wants.
    glaise_vec3 wanted =
        at_most(vec3_add_scaled(s.push, s.matching, 1 / fmax(s.rate * a->seconds, 1)),
                role->max_acceleration);
    if (role->avoid > 0 && a->obstacles.count > 0) {
        wanted = avoid(&s, wanted);
    }
    glaise_vec3 velocity = vec3_add_scaled(self->velocity, wanted, a->seconds);
    double speed = glaise_vec3_norm(velocity);
    if (speed < role->min_speed) {
        return glaise_vec3_scale(speed > 0 ? glaise_vec3_normalize(velocity) : s.mind->whim,
                                 role->min_speed);
    }
    return at_most(velocity, role->max_speed);
}
