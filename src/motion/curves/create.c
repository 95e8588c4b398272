// From each kind's control points to Bezier segments.
#include "base/def.h"
#include "base/error.h"
#include "base/memory.h"
#include "motion/curves/curve.h"

#include <stdlib.h>

// Squares of lengths stay finite.
static const double FARTHEST = 1e100;

static glaise_status check_point(const glaise_curve_def *def, size_t i, glaise_error *error) {
    if (!(glaise_vec3_norm(def->points[i]) <= FARTHEST) ||
        (def->kind == GLAISE_CURVE_HERMITE && !(glaise_vec3_norm(def->tangents[i]) <= FARTHEST))) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "point %zu of the curve, and any tangent, must be finite and within %g", i + 1,
                    FARTHEST);
    }
    glaise_tcb tcb = def->kind == GLAISE_CURVE_TCB ? def->tcb[i] : (glaise_tcb){0};
    if (!(fabs(tcb.tension) <= 1 && fabs(tcb.continuity) <= 1 && fabs(tcb.bias) <= 1)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "point %zu of the curve needs a tension, continuity and bias from -1 to 1",
                    i + 1);
    }
    return GLAISE_OK;
}

static glaise_status check(const glaise_curve_def *def, glaise_error *error) {
    if ((unsigned)def->kind >= GLAISE_CURVE_KIND_COUNT) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "%d is not a kind of curve", (int)def->kind);
    }
    if (!def->points || def->count == 0) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "a curve needs at least one point");
    }
    if (def->count > GLAISE_MAX_CURVE_POINTS || def->chords == 0 ||
        def->chords > GLAISE_MAX_CURVE_CHORDS) {
        return FAIL(error, GLAISE_ERROR_LIMIT,
                    "a curve may have %d points and 1 to %d chords, and this has %zu and %zu",
                    GLAISE_MAX_CURVE_POINTS, GLAISE_MAX_CURVE_CHORDS, def->count, def->chords);
    }
    if (def->kind == GLAISE_CURVE_BEZIER && def->count % 3 != (def->closed ? 0 : 1)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "%s points, not %zu",
                    def->closed ? "a closed Bezier curve has 3, 6, 9 or more"
                                : "an open Bezier curve has 4, 7, 10 or more",
                    def->count);
    }
    if (def->kind == GLAISE_CURVE_HERMITE && !def->tangents) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "a Hermite curve needs a tangent at each point");
    }
    if (def->kind == GLAISE_CURVE_TCB && !def->tcb) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "a TCB curve needs a tension, continuity and bias at each point");
    }
    for (size_t i = 0; i < def->count; i++) {
        TRY(check_point(def, i, error));
    }
    return GLAISE_OK;
}

// The steps into and out of a point. An open curve runs on straight beyond its ends.
typedef struct steps {
    glaise_vec3 in, out;
} steps;

static steps steps_at(const glaise_curve_def *def, size_t i) {
    size_t n = def->count;
    steps s = {glaise_vec3_sub(def->points[i], def->points[(i + n - 1) % n]),
               glaise_vec3_sub(def->points[(i + 1) % n], def->points[i])};
    return def->closed ? s : (steps){i == 0 ? s.out : s.in, i + 1 == n ? s.in : s.out};
}

static glaise_vec3 mix(steps s, double in, double out) {
    return glaise_vec3_add(glaise_vec3_scale(s.in, in), glaise_vec3_scale(s.out, out));
}

// Each step takes as long as the root of its length. Beside a repeated point the curve rests.
static glaise_vec3 centripetal_tangent(steps s, bool leaving) {
    double in = sqrt(glaise_vec3_norm(s.in)), out = sqrt(glaise_vec3_norm(s.out));
    if (in == 0 || out == 0) {
        return glaise_vec3_make(0, 0, 0);
    }
    double own = (leaving ? out : in) / (in + out);
    return mix(s, own * out / in, own * in / out);
}

// At point i, for the segment that leaves it or the one that arrives.
static glaise_vec3 tangent_at(const glaise_curve_def *def, size_t i, bool leaving) {
    steps s = steps_at(def, i);
    switch (def->kind) {
    case GLAISE_CURVE_HERMITE:
        return def->tangents[i];
    case GLAISE_CURVE_POLYLINE:
        return leaving ? s.out : s.in;
    case GLAISE_CURVE_TCB: {
        glaise_tcb k = def->tcb[i];
        double slack = (1 - k.tension) / 2, corner = leaving ? k.continuity : -k.continuity;
        return mix(s, slack * (1 + k.bias) * (1 + corner), slack * (1 - k.bias) * (1 - corner));
    }
    case GLAISE_CURVE_CATMULL_ROM:
        return def->centripetal ? centripetal_tangent(s, leaving) : mix(s, 0.5, 0.5);
    default:
        return mix(s, 0.5, 0.5);
    }
}

// A B-spline has Catmull-Rom's tangents, at joins that are drawn towards their neighbours.
static glaise_vec3 join_at(const glaise_curve_def *def, size_t i) {
    return def->kind == GLAISE_CURVE_B_SPLINE
               ? glaise_vec3_add(def->points[i], mix(steps_at(def, i), -1.0 / 6, 1.0 / 6))
               : def->points[i];
}

static cubic segment_from(const glaise_curve_def *def, size_t i) {
    const glaise_vec3 *p = def->points;
    if (def->count == 1 && !def->closed) {
        return (cubic){{*p, *p, *p, *p}};
    }
    if (def->kind == GLAISE_CURVE_BEZIER) {
        return (cubic){{p[3 * i], p[3 * i + 1], p[3 * i + 2], p[(3 * i + 3) % def->count]}};
    }
    size_t next = (i + 1) % def->count;
    glaise_vec3 from = join_at(def, i), to = join_at(def, next);
    glaise_vec3 out = glaise_vec3_scale(tangent_at(def, i, true), 1.0 / 3);
    glaise_vec3 in = glaise_vec3_scale(tangent_at(def, next, false), 1.0 / 3);
    return (cubic){{from, glaise_vec3_add(from, out), glaise_vec3_sub(to, in), to}};
}

glaise_status glaise_curve_create(const glaise_curve_def *def, glaise_curve **curve,
                                  glaise_error *error) {
    *curve = NULL;
    glaise_curve_def own = glaise_curve_defaults();
    TRY(DEF_READ(&own, def, error));
    TRY(check(&own, error));
    size_t count = own.kind == GLAISE_CURVE_BEZIER ? own.count / 3 : own.count - !own.closed;
    count += count == 0;
    size_t bytes =
        sizeof(glaise_curve) + count * sizeof(cubic) + (count * own.chords + 1) * sizeof(double);
    glaise_curve *made = own.context ? memory_take(own.context, bytes) : malloc(bytes);
    if (!made) {
        return own.context ? memory_exhausted(own.context, error) : fail_memory(error);
    }
    void *table = made->segments + count;
    *made = (glaise_curve){own.context, bytes, count, own.chords, own.closed, table};
    for (size_t i = 0; i < count; i++) {
        made->segments[i] = segment_from(&own, i);
    }
    curve_measure(made);
    *curve = made;
    return GLAISE_OK;
}

void glaise_curve_destroy(glaise_curve *curve) {
    if (curve && curve->context) {
        memory_return(curve->context, curve, curve->bytes);
    } else {
        free(curve);
    }
}
