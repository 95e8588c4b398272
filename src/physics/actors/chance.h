// Random numbers that depend only on a seed and on what they are for, never on the order of work.
#pragma once

#include <glaise/math.h>

typedef struct chance {
    uint64_t state;
} chance;

/// SplitMix64.
static inline uint64_t chance_bits(chance *c) {
    uint64_t z = c->state += UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
    return z ^ z >> 31;
}

static inline chance chance_for(uint64_t seed, uint64_t owner, uint64_t occasion) {
    chance c = {seed};
    c.state = chance_bits(&c) ^ owner;
    c.state = chance_bits(&c) ^ occasion;
    c.state = chance_bits(&c);
    return c;
}

/// From -1 to 1.
static inline double chance_signed(chance *c) {
    return (double)(chance_bits(c) >> 11) * 0x1p-52 - 1;
}

/// Evenly within the unit ball.
static inline glaise_vec3 chance_in_ball(chance *c) {
    glaise_vec3 point;
    do {
        point.x = chance_signed(c);
        point.y = chance_signed(c);
        point.z = chance_signed(c);
    } while (glaise_vec3_dot(point, point) > 1);
    return point;
}
