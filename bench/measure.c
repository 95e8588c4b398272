#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

glaise_context *bench_context;
glaise_error bench_error;

void bench_fail(const char *reason) {
    fprintf(stderr, "glaise-bench: %s\n", reason);
    exit(1);
}

void must(glaise_status status) {
    if (status != GLAISE_OK) {
        bench_fail(bench_error.message);
    }
}

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double quantile(double *samples, size_t count, double share) {
    qsort(samples, count, sizeof *samples, ascending);
    return samples[lround(share * (double)(count - 1))];
}

size_t bench_remesh(glaise_mesher *mesher, const glaise_clay *clay) {
    const glaise_patch *patches;
    size_t count;
    must(glaise_mesher_update(mesher, clay, &patches, &count, &bench_error));
    return count;
}

glaise_clay *bench_clay(glaise_shape shape) {
    glaise_clay_def def = glaise_clay_defaults();
    def.cell = 1;
    glaise_clay *clay;
    must(glaise_clay_create(bench_context, &def, &clay, &bench_error));
    must(glaise_clay_add(clay, &shape, 0, NULL, &bench_error));
    return clay;
}

glaise_clay *bench_ball(double radius) {
    return bench_clay(glaise_sphere((glaise_vec3){0, 0, 0}, radius));
}
