// A step of many particles or actors, and how it grows with their number at one density.
#include "bench.h"

enum { WARM_STEPS = 30, STEPS = 31 };

static const double STEP = 1.0 / 60;

static glaise_obstacle clay_ball(double radius) {
    glaise_clay *clay = bench_ball(radius);
    glaise_collider *collider;
    must(glaise_collider_from_clay(clay, &collider, &bench_error));
    glaise_clay_destroy(clay);
    return (glaise_obstacle){collider, glaise_pose_identity()};
}

static double time_particles(glaise_particles *particles, int warm_steps) {
    double times[STEPS];
    for (int i = -warm_steps; i < STEPS; i++) {
        double start = now();
        must(glaise_particles_step(particles, STEP, &bench_error));
        times[i < 0 ? 0 : i] = now() - start;
    }
    glaise_particles_destroy(particles);
    return quantile(times, STEPS, 0.5);
}

// Each lives for a second, so `count` are alive after one.
static double time_shower(size_t count, glaise_obstacle ball) {
    glaise_particles_def def = glaise_particles_defaults();
    def.capacity = count + count / 10;
    glaise_emitter_def cloud = glaise_emitter_defaults();
    cloud.position.y = 400;
    cloud.radius = 200;
    cloud.rate = (double)count;
    cloud.life = 1;
    glaise_particles *particles;
    must(glaise_particles_create(bench_context, &def, &particles, &bench_error));
    must(glaise_particles_emit(particles, 0, &cloud, &bench_error));
    must(glaise_particles_set_obstacles(particles, &ball, 1, &bench_error));
    return time_particles(particles, 60);
}

static double time_gas(size_t count) {
    glaise_particles_def def = glaise_particles_defaults();
    def.capacity = count;
    def.gravity.y = 0;
    def.interacting = true;
    glaise_emitter_def cloud = glaise_emitter_defaults();
    cloud.radius = def.radius * cbrt((double)count / 0.05);
    cloud.velocity.x = 10;
    cloud.spread = GLAISE_PI;
    cloud.burst = count;
    glaise_particles *particles;
    must(glaise_particles_create(bench_context, &def, &particles, &bench_error));
    must(glaise_particles_emit(particles, 0, &cloud, &bench_error));
    return time_particles(particles, 2);
}

static double time_flock(size_t count, glaise_obstacle ball) {
    glaise_actors_def def = glaise_actors_defaults();
    def.capacity = count;
    glaise_role bird = glaise_role_defaults();
    bird.separation = bird.alignment = bird.cohesion = 1;
    bird.min_speed = 20;
    glaise_actors *actors;
    must(glaise_actors_create(bench_context, &def, &actors, &bench_error));
    must(glaise_actors_set_role(actors, 0, &bird, &bench_error));
    must(glaise_actors_add(actors, (glaise_actor){0}, count, bird.sight * cbrt((double)count / 20),
                           &bench_error));
    must(glaise_actors_set_obstacles(actors, &ball, 1, &bench_error));
    double times[STEPS];
    for (int i = -WARM_STEPS; i < STEPS; i++) {
        double start = now();
        must(glaise_actors_step(actors, STEP, &bench_error));
        times[i < 0 ? 0 : i] = now() - start;
    }
    glaise_actors_destroy(actors);
    return quantile(times, STEPS, 0.5);
}

// Cache misses grow with the count, so "about ten times" allows for half as much again.
static void report_growth(const char *name, double fewer, double more, const char *counts) {
    report(name, more / fewer, AT_MOST, 15, "%.2f and %.2f ms a step for %s", fewer, more, counts);
}

void bench_actors(void) {
    glaise_obstacle large = clay_ball(50);
    glaise_obstacle small = clay_ball(20);
    report_growth("Particles on clay, ten times as many", time_shower(100000, large),
                  time_shower(1000000, large), "100,000 and 1,000,000");
    report_growth("Particles that meet, ten times as many", time_gas(100000), time_gas(1000000),
                  "100,000 and 1,000,000");
    double flock = time_flock(10000, small);
    report("A flock of 10,000, ms a step", flock, AT_MOST, FRAME, "around a ball of clay");
    report_growth("A flock, ten times as many", flock, time_flock(100000, small),
                  "10,000 and 100,000");
    glaise_collider_destroy((glaise_collider *)large.collider);
    glaise_collider_destroy((glaise_collider *)small.collider);
}
