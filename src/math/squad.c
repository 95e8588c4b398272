#include "base/error.h"

#include <glaise/rotation.h>

// `q` or its negative, whichever is on the side of `near`.
static glaise_quat beside(glaise_quat q, glaise_quat near) {
    bool flip = glaise_quat_multiply(q, glaise_quat_inverse(near)).w < 0;
    return flip ? (glaise_quat){-q.x, -q.y, -q.z, -q.w} : q;
}

// SLERP between the quaternions as they are. One that chose the short arc would jump whenever its
// two ends, which move, drew more than a half turn apart.
static glaise_quat along_arc(glaise_quat a, glaise_quat b, double t) {
    glaise_quat turn = glaise_quat_multiply(b, glaise_quat_inverse(a));
    glaise_vec3 axis = {turn.x, turn.y, turn.z};
    double angle = 2 * atan2(glaise_vec3_norm(axis), turn.w);
    return glaise_quat_multiply(glaise_quat_from_axis_angle(axis, angle * t), a);
}

static glaise_quat squad(glaise_quat a, glaise_quat p, glaise_quat q, glaise_quat b, double t) {
    return along_arc(along_arc(a, b, t), along_arc(p, q, t), 2 * t * (1 - t));
}

glaise_quat glaise_quat_squad(glaise_quat a, glaise_quat p, glaise_quat q, glaise_quat b,
                              double t) {
    b = beside(b, a);
    return squad(a, beside(p, a), beside(q, b), b, t);
}

glaise_status glaise_rotation_keys_check(const glaise_rotation_key *keys, size_t count,
                                         glaise_error *error) {
    if (!keys || count == 0) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "a path of rotations needs at least one key");
    }
    for (size_t i = 0; i < count; i++) {
        const glaise_rotation_key *key = &keys[i];
        glaise_quat q = key->rotation;
        if (!isfinite(key->time - keys[0].time) || (i > 0 && !(key->time > keys[i - 1].time))) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT,
                        "the time of key %zu of %zu must be finite, and later than the one before",
                        i + 1, count);
        }
        if (!(fabs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-6)) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT,
                        "the rotation of key %zu of %zu must be a unit quaternion", i + 1, count);
        }
        if (!(fabs(key->tension) <= 1 && fabs(key->continuity) <= 1 && fabs(key->bias) <= 1)) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT,
                        "the tension, continuity and bias of key %zu of %zu must be from -1 to 1",
                        i + 1, count);
        }
    }
    return GLAISE_OK;
}

static glaise_vec3 turn_of(const glaise_rotation_key *keys, size_t span) {
    return glaise_quat_angular_velocity(keys[span].rotation, keys[span + 1].rotation, 1);
}

// Kochanek and Bartels' tangent at a key, as a turn over the whole of a span that it bounds.
static glaise_vec3 tangent(const glaise_rotation_key *keys, size_t count, size_t at, size_t span) {
    const glaise_rotation_key *key = &keys[at];
    size_t before = at > 0 ? at - 1 : at;
    size_t after = at + 1 < count ? at : at - 1;
    double corner = at == span ? key->continuity : -key->continuity;
    glaise_vec3 sum = glaise_vec3_add_scaled(
        glaise_vec3_scale(turn_of(keys, before), (1 + corner) * (1 + key->bias)),
        turn_of(keys, after), (1 - corner) * (1 - key->bias));
    double both =
        (keys[before + 1].time - keys[before].time) + (keys[after + 1].time - keys[after].time);
    return glaise_vec3_scale(sum,
                             (1 - key->tension) * (keys[span + 1].time - keys[span].time) / both);
}

// SQUAD leaves `a` with the span's own turn plus twice the turn to `p`, and likewise reaches `b`.
static void find_controls(const glaise_rotation_key *keys, size_t count, size_t span, glaise_quat b,
                          glaise_quat *p, glaise_quat *q) {
    glaise_vec3 turn = turn_of(keys, span);
    *p = glaise_quat_spin(keys[span].rotation,
                          glaise_vec3_sub(tangent(keys, count, span, span), turn), 0.5);
    *q = glaise_quat_spin(b, glaise_vec3_sub(turn, tangent(keys, count, span + 1, span)), 0.5);
}

glaise_quat glaise_rotation_keys_at(const glaise_rotation_key *keys, size_t count, double time) {
    if (count == 0) {
        return glaise_quat_identity();
    }
    if (count == 1 || !(time > keys[0].time)) {
        return keys[0].rotation;
    }
    if (time >= keys[count - 1].time) {
        return keys[count - 1].rotation;
    }
    size_t span = 0;
    for (size_t end = count - 1; end - span > 1;) {
        size_t middle = span + (end - span) / 2;
        *(keys[middle].time <= time ? &span : &end) = middle;
    }
    glaise_quat a = keys[span].rotation, b = beside(keys[span + 1].rotation, a), p, q;
    find_controls(keys, count, span, b, &p, &q);
    return squad(a, p, q, b, (time - keys[span].time) / (keys[span + 1].time - keys[span].time));
}
