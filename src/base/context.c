#include "base/context.h"

#include "base/def.h"
#include "base/error.h"
#include "base/pool.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int usable_cores(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        cores = CPU_COUNT(&allowed);
    }
#endif
    return cores < 1 ? 1 : cores > GLAISE_MAX_THREADS ? GLAISE_MAX_THREADS : (int)cores;
}

static bool may_use_avx2(void) {
#ifdef GLAISE_HAS_AVX2
    const char *choice = getenv("GLAISE_SIMD");
    return !(choice && strcmp(choice, "scalar") == 0) && __builtin_cpu_supports("avx2") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}

glaise_status glaise_context_create(const glaise_context_def *def, glaise_context **context,
                                    glaise_error *error) {
    *context = NULL;
    glaise_context_def settings = glaise_context_defaults();
    TRY(DEF_READ(&settings, def, error));
    if (settings.threads < 0 || settings.threads > GLAISE_MAX_THREADS) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "cannot use %d threads: give 1 to %d, or 0 for every core", settings.threads,
                    GLAISE_MAX_THREADS);
    }
    glaise_context *made = calloc(1, sizeof *made);
    if (!made) {
        return fail_memory(error);
    }
    made->threads = settings.threads ? settings.threads : usable_cores();
    made->avx2 = !settings.portable && may_use_avx2();
    made->memory_limit = settings.memory_limit;
    made->pool = pool_create(made->threads);
    if (!made->pool) {
        free(made);
        return FAIL(error, GLAISE_ERROR_MEMORY,
                    "the system could not start the threads: use fewer");
    }
    *context = made;
    return GLAISE_OK;
}

void glaise_context_destroy(glaise_context *context) {
    if (context) {
        pool_destroy(context->pool);
        free(context);
    }
}

size_t glaise_context_memory_used(const glaise_context *context) {
    return atomic_load(&context->memory_used);
}

int glaise_context_threads(const glaise_context *context) {
    return context->threads;
}

const char *glaise_context_simd(const glaise_context *context) {
    return context->avx2 ? "avx2" : "scalar";
}

const char *glaise_version(void) {
    return GLAISE_VERSION_TEXT;
}
