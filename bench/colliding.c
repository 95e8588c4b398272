// Two bumpy balls at random poses, about half of which collide. Each side uses one thread.
#include "bench.h"
#include "fcl_peer.h"

#include <stdlib.h>

enum { POSES = 200, ROOM = 1 << 16, YES_OR_NO_REPEATS = 10 };

typedef struct scene {
    glaise_collider *ours;
    fcl_mesh *theirs;
    glaise_pose a[POSES], b[POSES];
    glaise_crossing found[ROOM];
    size_t count;
} scene;

static double uniform(unsigned short seed[3]) {
    return 2 * erand48(seed) - 1;
}

static glaise_pose random_pose(unsigned short seed[3], double distance) {
    double q[4];
    for (int i = 0; i < 4; i++) {
        q[i] = uniform(seed);
    }
    double y = uniform(seed), angle = GLAISE_PI * uniform(seed), out = sqrt(1 - y * y);
    return (glaise_pose){
        glaise_vec3_scale((glaise_vec3){out * cos(angle), y, out * sin(angle)}, distance),
        glaise_quat_normalize((glaise_quat){q[0], q[1], q[2], q[3]})};
}

static bool keep(void *user, const glaise_crossing *pair) {
    scene *s = user;
    s->found[s->count++] = *pair;
    return s->count < ROOM;
}

// Gives 0 or 1 unless `all`.
static size_t query(scene *s, int pose, bool peer, bool all) {
    glaise_pose a = s->a[pose], b = s->b[pose];
    if (peer) {
        return all ? fcl_mesh_contacts(s->theirs, a, s->theirs, b, NULL, 0)
                   : fcl_meshes_cross(s->theirs, a, s->theirs, b);
    }
    s->count = 0;
    return glaise_collide_triangles(s->ours, a, s->ours, b, all ? keep : NULL, s);
}

static int compare_keys(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

// Returns the number of crossing pairs.
static size_t check_answers(scene *s, int pose) {
    static glaise_pair pairs[ROOM];
    static uint64_t ours[ROOM], theirs[ROOM];
    size_t count = query(s, pose, false, true), matched = 0;
    size_t contacts = fcl_mesh_contacts(s->theirs, s->a[pose], s->theirs, s->b[pose], pairs, ROOM);
    bool same = count < ROOM && contacts < ROOM &&
                query(s, pose, false, false) == query(s, pose, true, false);
    for (size_t i = 0; same && i < count; i++) {
        ours[i] = (uint64_t)s->found[i].triangle_a << 32 | s->found[i].triangle_b;
    }
    for (size_t i = 0; same && i < contacts; i++) {
        theirs[i] = (uint64_t)pairs[i].a << 32 | pairs[i].b;
    }
    qsort(ours, same ? count : 0, sizeof *ours, compare_keys);
    qsort(theirs, same ? contacts : 0, sizeof *theirs, compare_keys);
    for (size_t i = 0; same && i < contacts; i++) {
        if (i == 0 || theirs[i] != theirs[i - 1]) {
            same = matched < count && ours[matched++] == theirs[i];
        }
    }
    if (!same || matched != count) {
        bench_fail("Glaise and FCL disagree about which triangles cross");
    }
    return count;
}

// The median time of one query in microseconds: ours, then FCL's.
static void race(scene *s, bool all, double medians[2]) {
    double times[2][RUNS];
    int queries = all ? POSES : POSES * YES_OR_NO_REPEATS;
    for (int run = 0; run < 2 * RUNS; run++) {
        double start = now();
        for (int i = 0; i < queries; i++) {
            query(s, i % POSES, run % 2, all);
        }
        times[run % 2][run / 2] = (now() - start) * 1000 / queries;
    }
    medians[0] = median(times[0]);
    medians[1] = median(times[1]);
}

void bench_colliding(void) {
    static scene s;
    glaise_mesh *mesh = bench_bumpy_ball();
    must(glaise_collider_from_mesh(mesh, &s.ours, &bench_error));
    s.theirs = fcl_mesh_create(mesh);
    unsigned short seed[3] = {1, 2, 3};
    size_t colliding = 0, pairs = 0;
    for (int i = 0; i < POSES; i++) {
        s.a[i] = random_pose(seed, 0);
        s.b[i] = random_pose(seed, 103 + 30 * uniform(seed));
        size_t count = check_answers(&s, i);
        colliding += count > 0;
        pairs += count;
    }
    double us[2];
    race(&s, false, us);
    report("meshes cross, yes or no: times as fast", us[1] / us[0], AT_LEAST, 1.5,
           "%.1f us against FCL's %.1f; %zu of %d collide", us[0], us[1], colliding, POSES);
    race(&s, true, us);
    report("meshes cross, all contacts: times as fast", us[1] / us[0], AT_LEAST, 3,
           "%.0f us against FCL's %.0f; the same %zu pairs", us[0], us[1], pairs);
    fcl_mesh_destroy(s.theirs);
    glaise_collider_destroy(s.ours);
    glaise_mesh_destroy(mesh);
}
